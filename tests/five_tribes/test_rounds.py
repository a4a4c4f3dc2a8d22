"""Set-up, clean-up, shortages and the end of the game."""

from collections import Counter

import pytest

import meeplekit as mk
from five_tribes.tables import (
    DJINN_ROW,
    OASIS,
    ROW,
    SACRED_PLACE,
    SPARE,
    all_djinns_but,
    arrive,
    auction,
    choices,
    empty_the_deck,
    gold,
    odds,
    position,
    seat,
    selling,
    table,
)
from support import play

LAST_TURN = {"bid_order": [1, 0, 1, 0], "turn_order": []}
ONE_CAMEL_LEFT = {"tiles": list(range(12, 22))}
STOP_AT_ONCE = {"finish_round": False}


def clean_up(*players, **fields):
    """The round's last turn has just ended, and the draws are the caller's."""
    state = arrive("yy", OASIS, *players, explicit=True, **LAST_TURN, **fields)
    if choices(state, "end turn"):
        play(state, "end turn")
    return state


@pytest.mark.parametrize(("players", "camels", "markers"), [(2, 11, 2), (3, 8, 1), (4, 8, 1)])
def test_the_deal(players, camels, markers):
    view = table(mk.load_game("five_tribes", players=players).new_initial_state(seed=1))
    assert Counter(view["tiles"]) == {
        "village": 5,
        "sacred place 6": 4,
        "sacred place 10": 1,
        "sacred place 12": 1,
        "sacred place 15": 1,
        "oasis": 6,
        "small market": 8,
        "large market": 4,
    }
    assert [len(pile) for pile in view["meeples"]] == [3] * 30
    assert Counter("".join(view["meeples"])) == {"y": 16, "w": 20, "g": 18, "b": 18, "r": 18}
    assert (view["bag"], len(view["row"]), len(view["djinn_row"])) == ({}, 9, 3)
    assert Counter(view["row"]) + Counter(view["unseen_cards"]) == empty_the_deck()
    assert Counter(view["bid_order"]) == dict.fromkeys(range(players), markers)
    assert {(player["gold"], player["camels"]) for player in view["players"]} == {(50, camels)}


def test_two_players_markers_fall_in_any_order():
    game = mk.load_game("five_tribes", players=2)
    orders = {tuple(table(game.new_initial_state(seed=seed))["bid_order"]) for seed in range(80)}
    assert len(orders) == 6


def test_the_rows_wait_for_the_end_of_the_round():
    state = arrive("yy", OASIS, row=ROW[:2], djinn_row=["Utug"])
    assert state.current_player() == 1
    assert (table(state)["row"], table(state)["djinn_row"]) == (ROW[:2], ["Utug"])


def test_clean_up_adds_cards_behind_and_then_djinns():
    state = clean_up(row=ROW[:7], djinn_row=["Utug"])
    assert odds(state)["draw ivory"] == pytest.approx(2 / 47)
    play(state, "draw ivory", "draw fish")
    assert odds(state)["draw enki"] == pytest.approx(1 / 21)
    play(state, "draw enki", "draw boaz")
    assert table(state)["row"] == [*ROW[:7], "ivory", "fish"]
    assert table(state)["djinn_row"] == ["Boaz", "Enki", "Utug"]
    assert (state.phase(), table(state)["round"]) == ("bidding", 2)


def test_discards_are_reshuffled_only_when_the_pile_runs_out():
    state = clean_up(row=ROW[:7], discards=empty_the_deck(*ROW[:7], "ivory"))
    assert odds(state) == {"draw ivory": 1}
    play(state, "draw ivory")
    assert table(state)["discards"] == {}
    assert odds(state)["draw fakir"] == pytest.approx(17 / 46)


def test_an_emptied_pile_waits_for_the_next_draw_to_be_reshuffled():
    discards = empty_the_deck(*ROW[:8], "ivory")
    state = clean_up(row=ROW[:8], discards=discards)
    play(state, "draw ivory")
    assert (state.phase(), table(state)["discards"]) == ("bidding", discards)


def test_the_row_stays_short_when_no_card_is_left():
    state = clean_up({}, {"cards": empty_the_deck("fish", "silk")}, row=["fish"])
    play(state, "draw silk")
    assert (state.phase(), table(state)["row"]) == ("bidding", ["fish", "silk"])


def test_a_sold_good_comes_back_after_a_reshuffle():
    players = {"cards": {"ivory": 1}}, {"cards": empty_the_deck("ivory")}
    state = selling(*players, row=[], **LAST_TURN)
    play(state, "sell ivory")
    assert table(state)["row"] == ["ivory"]


def test_discarded_djinns_are_reshuffled():
    state = clean_up(djinn_row=DJINN_ROW[:2], djinn_discards=all_djinns_but(*DJINN_ROW[:2]))
    assert (len(odds(state)), table(state)["djinn_discards"]) == (20, [])


def test_the_djinn_row_stays_short_when_no_djinn_is_left():
    state = clean_up({}, {"djinns": all_djinns_but("Utug")}, djinn_row=[])
    play(state, "draw utug")
    assert (state.phase(), table(state)["djinn_row"]) == ("bidding", ["Utug"])


def test_the_last_camel_goes_on_the_end_tile_and_the_round_goes_on():
    state = position(ONE_CAMEL_LEFT, meeples={0: "r", 1: "r", 2: "y", **SPARE})
    play(state, "lift 0", "land assassin on 1", "kill vizier on 2")
    assert seat(state)["tiles"] == [1, *ONE_CAMEL_LEFT["tiles"]]
    assert table(state)["last_round"]
    assert (state.phase(), state.current_player()) == ("lifting", 1)


def test_the_last_camel_but_one_ends_nothing():
    state = arrive("yy", OASIS, {"tiles": list(range(12, 21))}, **LAST_TURN)
    assert (state.phase(), table(state)["last_round"]) == ("bidding", False)


@pytest.mark.parametrize(("players", "owned"), [(2, 10), (3, 7), (4, 7)])
def test_the_last_camel_ends_the_game_with_the_round(players, owned):
    seats = [{"tiles": list(range(12, 12 + owned))}, *[{}] * (players - 1)]
    order = [1, 0, 1, 0] if players == 2 else [*range(1, players), 0]
    state = arrive("yy", OASIS, *seats, row=ROW[:2], bid_order=order, turn_order=[])
    assert state.is_terminal()
    assert (table(state)["palms"], table(state)["row"]) == ([OASIS], ROW[:2])


def test_a_player_without_camels_plays_a_second_turn_but_claims_nothing():
    others = {0: "w", 6: "w", **SPARE}
    order = {"bid_order": [1, 1, 0], "turn_order": [0]}
    state = arrive("yy", OASIS, ONE_CAMEL_LEFT, others=others, **order)
    play(state, "lift 0", "land elder on 6")
    assert (seat(state)["elders"], table(state)["palaces"]) == (2, [6])
    assert 6 not in seat(state)["tiles"]
    assert state.is_terminal()


def test_a_board_without_a_sowing_ends_the_game_with_the_round():
    state = auction({}, {}, {}, meeples={0: "y", 1: "y", 10: "w"})
    play(state, "bid 5", "bid 3", "bid 1", "lift 0", "land vizier on 1")
    assert table(state)["last_round"]
    for player in (1, 2):
        assert (state.current_player(), choices(state)) == (player, {"pass"})
        play(state, "pass")
    assert state.is_terminal()
    assert gold(state) == [45, 47, 49]


def test_no_auction_is_held_for_a_dead_board():
    assert arrive("yy", OASIS, others={}, **LAST_TURN).is_terminal()


def test_a_kill_can_leave_the_board_without_a_sowing():
    state = arrive("rr", SACRED_PLACE, others={0: "y", 6: "y"})
    assert not table(state)["last_round"]
    play(state, "kill vizier on 0")
    assert table(state)["last_round"]


def test_a_kill_cannot_undo_the_end():
    state = arrive("rr", SACRED_PLACE, others={0: "yw", 6: "yg"}, **LAST_TURN)
    assert table(state)["last_round"]
    play(state, "kill elder on 0")
    assert state.is_terminal()


def test_the_end_is_not_tested_in_mid_sowing():
    state = position(meeples={0: "yw", 2: "y", 7: "wb"})
    play(state, "lift 0", "land vizier on 2")
    assert not table(state)["last_round"]


def test_a_player_without_a_sowing_may_use_powers_and_sell():
    state = position({"djinns": ["Enki"], "elders": 1, "cards": {"fish": 1}}, meeples={})
    assert choices(state) == {"pass", "use enki paying elder"}
    play(state, "pass", "use enki paying elder", f"target {OASIS}", "sell fish")
    assert (gold(state), table(state)["palms"]) == ([51, 50], [OASIS])


def test_anun_nak_restores_a_move_but_the_end_stays_triggered():
    state = position(
        {"djinns": ["Anun-Nak"]},
        meeples={0: "w", 1: "w", 10: "y"},
        bid_order=[1, 0, 0],
        turn_order=[1],
        explicit=True,
    )
    play(state, "lift 0", "land elder on 1", "use anun-nak paying elder", "target 11")
    play(state, "draw vizier", "draw builder", "draw builder")
    assert table(state)["last_round"]
    play(state, "lift 10", "land vizier on 11")
    assert state.is_terminal()


@pytest.mark.parametrize(
    ("player", "others"), [(ONE_CAMEL_LEFT, SPARE), ({}, {})], ids=["last camel", "no sowing"]
)
def test_without_finish_round_the_game_ends_with_the_turn(player, others):
    player = {**player, "cards": {"fish": 1}}
    state = arrive("yy", OASIS, player, others=others, options=STOP_AT_ONCE)
    assert (table(state)["palms"], choices(state)) == ([OASIS], {"sell fish", "end turn"})
    play(state, "end turn")
    assert state.is_terminal()


def test_without_finish_round_an_ordinary_turn_ends_nothing():
    assert arrive("yy", OASIS, options=STOP_AT_ONCE).current_player() == 1


def test_declining_the_last_camel_keeps_the_game_going():
    state = arrive("yy", OASIS, ONE_CAMEL_LEFT, options={"optional_claim": True}, **LAST_TURN)
    play(state, "pass")
    assert (state.phase(), table(state)["last_round"]) == ("bidding", False)
