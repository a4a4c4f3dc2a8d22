"""The French summary, sentence by sentence and in its order, under `rules="summary"`.

The manual's readings give the few sentences that are not played to the letter, and why.
"""

from collections import Counter

import pytest

import meeplekit as mk
from meeplekit import grand_carnival
from support import offered, play, walk

from . import tables
from .tables import ALL_SITES, AVENUES, after, choices, ends, fairground, idle, seen, tickets_on

SUMMARY = {"rules": "summary"}


def table(*fairgrounds, options=None, **fields):
    return tables.table(*fairgrounds, options=SUMMARY | (options or {}), **fields)


def start(seed=1, **options):
    return mk.load_game("grand_carnival", **SUMMARY, **options).new_initial_state(seed=seed)


def points(category, *args, **fields):
    return table(fairground(*args, **fields)).score_breakdown()[0][category]


def test_the_presets():
    def load(**options):
        return mk.load_game("grand_carnival", **options)

    assert load(rules="summary") == load(exact_steps=True, rotate_start=False) != load()
    assert load(rules="published") == load()
    assert load(rules="summary", exact_steps=False) == load(rotate_start=False)
    with pytest.raises(mk.InvalidInput, match="rules: unknown name 'house'"):
        load(rules="house")


def test_the_tiles_lie_face_down_at_1_and_one_shows_at_each_of_2_to_5():
    view = start().view(0)
    assert (sum(view["pile"].values()), len(view["railyard"])) == (80, 4)


def test_the_game_starts_on_sunday():
    assert start().to_text().startswith("The Grand Carnival, Sunday, round 1 of 7")


def test_three_tricks_are_dealt_at_random():
    deals = {tuple(trick["name"] for trick in start(seed).view(0)["tricks"]) for seed in range(9)}
    assert len(deals) > 1 and {len(set(deal)) for deal in deals} == {3}


@pytest.mark.parametrize(("players", "each"), [(2, 5), (3, 6), (4, 8)])
def test_there_are_5_6_or_8_attractions_of_each_size_and_as_many_barkers(players, each):
    view = start(players=players).view(0)
    sizes = Counter(shape[-1] for shape in Counter(view["attractions"]).elements())
    assert (sizes, view["barker_supply"]) == (dict.fromkeys("12345", each), each)


def test_the_first_player_keeps_the_token():
    states = walk(start(players=3).game, seed=0)
    starters = {}
    for state in states:
        starters.setdefault(state.view(0)["round"], state.current_player())
    assert starters == dict.fromkeys(range(1, 8), 0)


def test_each_board_has_the_numbers_1_to_5_and_a_guest_at_both_entrances():
    for seat in start().view(0)["players"]:
        assert (seat["numbers_left"], seat["entrances"]) == ([1, 2, 3, 4, 5], ["left", "right"])


@pytest.mark.parametrize("number", [1, 3, 5])
def test_the_first_turn_can_only_take_a_tile_from_the_number_down(number):
    assert offered(after(start(), f"number {number}")) == [f"take {n + 1}" for n in range(number)]


def test_the_other_tiles_slide_left_and_a_new_one_comes_at_5():
    state = table(railyard=["ss/sw", "ww/ws", "sw/sw", "ws/ws"]).with_chance("explicit")
    play(state, "number 3", "take 3", "lay a8", "draw ss/ww")
    assert state.view(0)["railyard"] == ["ss/sw", "sw/sw", "ws/ws", "ss/ww"]


def test_a_blind_draw_with_the_1_may_replace_the_face_up_tiles():
    state = after(table(railyard=["ss/sw"] * 4), "number 1", "take 1", "lay a8")
    assert offered(state) == ["refresh", "keep"]
    view = after(state, "refresh").view(0)
    assert (view["discards"], len(view["railyard"])) == ({"ss/sw": 4}, 4)


def test_an_empty_pile_is_made_anew_from_the_discards():
    discards = dict.fromkeys(["sw/ww", "ws/ww", "ss/ww", "ww/sw", "sw/sw", "ws/sw"], 6)
    state = table(pile={}, discards=discards, railyard=["ss/sw"] * 4).with_chance("explicit")
    view = after(state, "number 2", "take 1").view(0)
    assert (view["pile"], view["discards"]) == (discards, {})


def test_a_tile_goes_anywhere_but_is_not_turned():
    state = after(table(railyard=["ss/sw"] * 4), "number 2", "take 2")
    assert len(choices(state, "lay")) == len(offered(state)) == 16
    assert seen(after(state, "lay e6"), "board")[2:4] == ["....ss..", "....sw.."]


def test_later_turns_choose_among_three_actions():
    state = after(table(fairground("sswsswss " * 2)), "number 2")
    assert {text.split()[0] for text in offered(state)} == {"take", "build", "move"}


def test_the_number_limits_the_size_of_an_attraction():
    assert choices(after(table(fairground(ALL_SITES)), "number 2"), "build") == {"i1", "i2"}


def test_a_number_serves_once_a_round():
    state = after(table(fairground(ALL_SITES)), "number 2", "build i1", "place a1")
    idle(state)
    assert choices(state, "number") == {"1", "3", "4", "5"}


def test_an_attraction_may_be_turned_and_flipped():
    state = after(table(fairground(ALL_SITES), attractions={"l4": 1}), "number 4", "build l4")
    assert len(choices(state, "orient")) == 8


def test_an_attraction_stays_on_the_board_and_off_empty_slots_and_walkways():
    state = after(table(fairground("ss..swss ww..wwww")), "number 2", "build i2", "orient xx")
    assert choices(state, "place") == {"a2", "g2"}


def test_a_turn_builds_one_attraction_however_small():
    state = after(table(fairground(ALL_SITES)), "number 4", "build i1", "place a1")
    assert state.current_player() == 1


@pytest.mark.parametrize("number", [1, 2, 5])
def test_a_guest_moves_as_many_cells_as_the_number(number):
    assert ends(table(fairground(AVENUES)), number, "left entrance") == {f"c{number}"}


def test_each_attraction_beside_the_end_gains_a_ticket_but_none_at_a_corner():
    state = table(fairground("s1w2swss s3wsswss"))
    play(state, "number 2", "move left entrance", "to c2")
    assert tickets_on(state, "b2", "d2", "b1") == [1, 1, 0]


def test_an_attraction_holds_as_many_tickets_as_it_has_cells():
    state = table(fairground("11w22wss sswsswss", {1: 2, 2: 1}))
    play(state, "number 2", "move left entrance", "to c2")
    assert tickets_on(state, "b2", "d2") == [2, 2]


def test_after_five_turns_each_the_next_day_brings_the_numbers_back():
    state = start()
    for _ in range(10):
        idle(state)
    assert "Monday" in state.to_text() and seen(state, "numbers_left", 1) == [1, 2, 3, 4, 5]


def test_five_tickets_earn_tickets_on_diagonal_attractions():
    state = table(
        fairground("11w22wss 11ws3wss", {1: 3, 2: 1}), options={"tricks": ["diagonal_tickets"]}
    )
    play(state, "number 1", "move left entrance", "to c1")
    assert tickets_on(state, "b1", "d2") == [4, 1]
    assert state.view(0)["tricks"][0]["claimed_by"] == [0]
    idle(state)
    play(state, "number 2", "move right entrance", "to f2")
    assert tickets_on(state, "e2", "e1") == [2, 1]


def test_the_others_have_one_turn_to_reach_a_claimed_trick():
    met = fairground("111s22ss ssssssss", {1: 3, 2: 2})
    state = table(met, met, {}, round=1, options={"players": 3, "tricks": ["diagonal_tickets"]})
    for _ in range(3):
        idle(state)
    [trick] = state.view(0)["tricks"]
    assert (trick["claimed_by"], trick["closed_to"]) == ([0, 1], [2])


@pytest.mark.parametrize("obstacle", ["s", "G", "B"])
def test_guests_keep_to_walkways_and_pass_no_guest_or_barker(obstacle):
    state = table(fairground(f"sswsswss sswsswss ss{obstacle}sswss sswsswss"))
    assert ends(state, 3, "left entrance") == set()


def test_guests_do_not_step_diagonally():
    assert ends(table(fairground("swswswss sswsswss")), 2, "left entrance") == set()


def test_two_empty_entrances_get_new_guests_and_allow_a_barker():
    state = table(fairground("sswsswss " * 2, entrances=["left"]))
    play(state, "number 2", "move left entrance", "to c2")
    assert seen(state, "entrances") == ["left", "right"]
    assert offered(state) == ["barker f2", "barker c1", "barker f1", "no barker"]


def test_each_barker_allows_one_more_step():
    state = table(fairground("sswsswss " * 7 + "BswsswsB"))
    assert ends(state, 2, "left entrance") == {"c2", "c3", "c4"}


def test_a_guest_in_the_big_top_stays_there_and_scores():
    state = table(fairground("ssGsswss " + "sswsswss " * 7))
    play(state, "number 1", "move c8", "to big top")
    assert (seen(state, "guests"), seen(state, "big_top")) == ([], 1)
    assert state.score_breakdown()[0]["big_top"] > 0


def test_the_game_ends_after_saturday():
    *_, last, over = walk(start().game, seed=0)
    assert grand_carnival.DAYS[last.view(0)["round"] - 1] == "Saturday"
    assert (over.is_terminal(), over.turn_number()) == (True, 70)


def test_sets_need_three_with_tickets_and_grow_with_their_number_and_size():
    small, large, each = "1s2s3s4s ssssssss", "1s2s3sss 1s2s3sss", dict.fromkeys((1, 2, 3), 1)
    assert points("sets", small, {1: 1, 2: 1}) == 0
    assert 0 < points("sets", small, each) < points("sets", small, each | {4: 1})
    assert points("sets", small, each) < points("sets", large, each)


def test_a_ticketed_attraction_of_each_size_scores_22():
    board, each = "12233344 55555s44", dict.fromkeys(range(1, 6), 1)
    assert (points("variety", board, each), points("variety", board, each | {3: 0})) == (22, 0)


def test_15_tickets_score_12():
    board, full = "12233344 55555s44", {size: size for size in range(1, 6)}
    assert (points("tickets", board, full), points("tickets", board, full | {5: 4})) == (12, 0)


def test_each_barker_scores():
    assert points("barkers", "BBssssss ssssssss") == 2 * points("barkers", "Bsssssss ssssssss") > 0


def test_each_visible_mallet_large_or_small_costs_a_point():
    assert points("mallets", "s1...... sw......") == -(15 + 2)


def test_the_highest_total_wins():
    state = table(fairground(big_top=1), fairground(big_top=2), phase="over", round=7)
    assert state.returns() == [0, 1]
