"""The French summary of the rules, sentence by sentence and in its order, under its preset."""

from collections import Counter

import pytest

import meeplekit as mk
from five_tribes import tables
from five_tribes.tables import (
    LARGE_MARKET,
    OASIS,
    ROW,
    SACRED_PLACE,
    SMALL_MARKET,
    SPARE,
    VILLAGE,
    choices,
    gold,
    piles,
    seat,
    table,
)
from support import play

SUMMARY = {"options": {"rules": "summary"}}
THREE = [{}, {}, {}]


def position(*players, **fields):
    return tables.position(*players, **fields, **SUMMARY)


def arrive(pile, end, *players, **fields):
    """The landing, with the tile declined if it was emptied."""
    state = tables.arrive(pile, end, *players, **fields, **SUMMARY)
    return play(state, "pass") if state.phase() == "claiming" else state


def deal(seed, players=3):
    return table(
        mk.load_game("five_tribes", rules="summary", players=players).new_initial_state(seed)
    )


def test_the_presets():
    def options(**given):
        found = mk.load_game("five_tribes", **given).options
        return found["finish_round"], found["optional_claim"]

    assert options(rules="published") == options() == (True, False)
    assert options(rules="summary") == (False, True)
    assert options(rules="summary", finish_round=True) == (True, True)


# Set-up


def test_the_tiles_are_laid_at_random_six_by_five():
    first, second = deal(1)["tiles"], deal(2)["tiles"]
    assert len(first) == 30 and first != second and Counter(first) == Counter(second)
    state = play(position(meeples={5: "y", 6: "y", 11: "y"}), "lift 5")
    assert choices(state) == {"land vizier on 11"}


def test_each_tile_gets_three_random_meeples_from_the_bag():
    assert [len(pile) for pile in deal(1)["meeples"]] == [3] * 30
    assert deal(1)["bag"] == {} and deal(1)["meeples"] != deal(2)["meeples"]


def test_a_first_order_is_set_on_the_track():
    assert len({tuple(deal(seed)["bid_order"]) for seed in range(40)}) == 6


def test_each_player_gets_fifty_gold_and_their_camels():
    assert [(player["gold"], player["camels"]) for player in deal(1)["players"]] == [(50, 8)] * 3


def test_nine_cards_and_three_djinns_lie_face_up():
    assert (len(deal(1)["row"]), len(deal(1)["djinn_row"])) == (9, 3)


# Rounds


def test_the_number_of_rounds_varies_until_a_last_camel_or_a_dead_board():
    game, rounds = mk.load_game("five_tribes", rules="summary", players=3), set()
    for seed in range(6):
        state = game.new_initial_state(seed)
        while not state.is_terminal():
            state.apply_action(state.legal_actions()[seed % len(state.legal_actions())])
        rounds.add(table(state)["round"])
        camels = [player["camels"] for player in table(state)["players"]]
        assert 0 in camels or not state.board.count_sowings()
    assert len(rounds) > 1


def test_a_round_is_bids_then_turns_then_clean_up():
    meeples = dict.fromkeys([0, 1, 4, 5, 24, 25, 28, 29], "g")
    state, phases = position(*THREE, phase="bidding", meeples=meeples, explicit=True), []
    while table(state)["round"] == 1:
        phases.append(state.phase())
        state.apply_action(state.legal_actions()[0])
    main = [phase for phase in phases if phase in ("bidding", "lifting", "clean-up")]
    assert main[:6] == ["bidding"] * 3 + ["lifting"] * 3 and set(main[6:]) == {"clean-up"}


# Bidding


def test_players_bid_once_each_in_order_and_pay_the_slots_price():
    state, bidders = position(*THREE, phase="bidding", bid_order=[2, 0, 1]), []
    for bid in ("bid 5", "bid 1", "bid 8"):
        bidders.append(state.current_player())
        play(state, bid)
    assert (bidders, gold(state), state.phase()) == ([2, 0, 1], [49, 42, 45], "lifting")


def test_a_zero_is_free_and_the_next_zero_goes_ahead():
    state = play(position(*THREE, phase="bidding"), "bid 0", "bid 0")
    assert (gold(state), table(state)["turn_order"]) == ([50] * 3, [1, 0])


def test_three_zeros_reverse_the_order():
    state = play(position(*THREE, phase="bidding"), "bid 0", "bid 0", "bid 0")
    assert [state.current_player(), *table(state)["turn_order"]] == [2, 1, 0]


def test_the_order_of_the_bids_is_that_of_play_and_of_the_next_bids():
    meeples = dict.fromkeys([0, 1, 4, 5, 24, 25, 28, 29], "y")
    state, movers = position(*THREE, phase="bidding", meeples=meeples), []
    play(state, "bid 3", "bid 8", "bid 0")
    while table(state)["round"] == 1:
        movers += [state.current_player()] * (state.phase() == "lifting")
        state.apply_action(state.legal_actions()[0])
    assert movers == table(state)["bid_order"] == [1, 0, 2]


# Moving


def test_a_player_must_move():
    assert choices(position()) == {"lift 28", "lift 29"}


def test_a_whole_pile_is_sown_a_meeple_a_tile():
    state = position(meeples={6: "ywb", 9: "y", **SPARE})
    play(state, "lift 6", "land vizier on 9", "drop builder right")
    assert piles(state) == {7: "b", 8: "w", **SPARE}


def test_no_step_is_diagonal_or_straight_back():
    state = position(meeples={14: "y", 7: "y", 21: "y", **SPARE})
    assert choices(state) == {"lift 28", "lift 29"}
    state = play(position(meeples={14: "yyy", 15: "y"}), "lift 14", "land vizier on 15")
    assert choices(state) == {"drop vizier up", "drop vizier down"}


def test_the_last_meeple_must_find_its_colour_and_the_player_picks_which():
    state = play(position(meeples={14: "ywb", 15: "y", 13: "w", 8: "r"}), "lift 14")
    assert choices(state) == {"land vizier on 15", "land elder on 13"}


# The tribes


def test_the_last_meeple_is_taken_back_with_all_of_its_colour():
    state = arrive("yyyw", SMALL_MARKET)
    assert (seat(state)["viziers"], piles(state)[SMALL_MARKET]) == (3, "w")


def test_viziers_only_score():
    state = play(arrive("yy", SMALL_MARKET), "pass")
    assert state.scores() == [50 + 2 + 10, 50]


def test_elders_score_and_summon_djinns():
    state = arrive("ww", SACRED_PLACE)
    assert state.score_breakdown()[0]["elders"] == 4
    assert seat(play(state, "summon jafaar paying two elders"))["djinns"] == ["Jafaar"]


def test_merchants_bring_a_card_each():
    assert seat(arrive("ggg", OASIS))["cards"] == Counter(ROW[:3])


@pytest.mark.parametrize(("text", "earned"), [("build", 3 * 4), ("build with 1 fakir", 4 * 4)])
def test_builders_and_fakirs_earn_for_each_blue_tile_of_the_nine(text, earned):
    state = play(arrive("bbb", SMALL_MARKET, {"cards": {"fakir": 1}}), text)
    assert gold(state)[0] == 50 + earned


def test_assassins_reach_as_far_as_they_and_the_fakirs_number():
    def reach(fakirs):
        others = dict.fromkeys([2, 3, 4], "w") | SPARE
        return choices(arrive("rr", 0, {"cards": {"fakir": fakirs}}, others=others), "kill")

    assert reach(0) == {"kill elder on 2"}
    assert reach(1) == {"kill elder on 2", "kill elder on 3"}


def test_assassins_may_kill_in_front_of_a_player_instead():
    state = play(arrive("rr", 0, {}, {"viziers": 2}), "kill vizier of player +1")
    assert seat(state, 1)["viziers"] == 1


# Control


@pytest.mark.parametrize(("answer", "owned"), [("claim", [OASIS]), ("pass", [])])
def test_an_emptied_tile_may_be_taken(answer, owned):
    assert seat(play(tables.arrive("yy", OASIS, **SUMMARY), answer))["tiles"] == owned


@pytest.mark.parametrize(("answer", "owned"), [("claim", [0, 2]), ("pass", [0])])
def test_a_tile_emptied_by_a_kill_may_be_taken_as_a_second(answer, owned):
    state = tables.arrive("rr", 0, others={2: "w", **SPARE}, **SUMMARY)
    assert seat(play(state, "claim", "kill elder on 2", answer))["tiles"] == owned


# The tile's action, the sale and clean-up


def test_a_palm_or_a_palace_is_compulsory():
    assert table(arrive("yy", OASIS))["palms"] == [OASIS]
    assert table(arrive("yy", VILLAGE))["palaces"] == [VILLAGE]


@pytest.mark.parametrize(
    ("tile", "verb"), [(SACRED_PLACE, "summon"), (SMALL_MARKET, "buy"), (LARGE_MARKET, "buy")]
)
def test_a_djinn_or_a_purchase_is_optional(tile, verb):
    assert {text.split()[0] for text in choices(arrive("ww", tile))} == {verb, "pass"}


def test_a_set_of_different_goods_sells_for_more_the_larger_it_is():
    state, earned = position({"cards": dict.fromkeys(tables.GOODS[:4], 1)}, phase="sale"), []
    for good in tables.GOODS[:4]:
        earned.append(gold(play(state, f"sell {good}"))[0] - 50)
    assert earned == [1, 3, 7, 13]


def test_clean_up_restocks_the_cards_and_the_djinns():
    state = position({"cards": {"fish": 1}}, phase="sale", turn_order=[], row=ROW[:2], djinn_row=[])
    view = table(play(state, "end turn"))
    assert (view["row"][:2], len(view["row"]), len(view["djinn_row"])) == (ROW[:2], 9, 3)


# The end


def test_the_game_ends_with_the_turn_of_a_last_camel():
    state = tables.arrive("yy", OASIS, {"tiles": list(range(12, 22))}, **SUMMARY)
    assert table(state)["turn_order"] and play(state, "claim").is_terminal()


def test_the_game_ends_with_the_turn_that_leaves_no_move():
    state = arrive("yy", OASIS, others={})
    assert table(state)["turn_order"] and state.is_terminal()


def test_everything_is_added_up_and_the_most_points_win():
    rich = {"gold": 7, "viziers": 1, "elders": 1, "djinns": ["Boaz"], "tiles": [OASIS]}
    rich["cards"] = {"fish": 1, "silk": 1}
    pieces = {"palms": [OASIS, VILLAGE], "palaces": [OASIS, VILLAGE]}
    state = position(rich, {"gold": 44}, phase="over", **pieces)
    assert list(state.score_breakdown()[0].values()) == [7, 11, 2, 6, 8, 3, 5, 3, 45]
    assert state.winners() == [0]


def test_two_players_have_two_turns_a_round_two_markers_and_three_more_camels():
    view = deal(1, players=2)
    assert sorted(view["bid_order"]) == [0, 0, 1, 1]
    assert [player["camels"] for player in view["players"]] == [8 + 3] * 2
    state = play(position(phase="bidding"), "bid 0", "bid 1", "bid 3", "bid 5")
    assert [state.current_player(), *table(state)["turn_order"]] == [1, 0, 1, 0]
