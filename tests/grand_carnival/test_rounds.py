"""Set-up, the numbers, passing and the order of turns."""

import random
from collections import Counter

import pytest

import meeplekit as mk
from support import offered, play

from .tables import ALL_SITES, after, choices, fairground, idle, seen, table

TRICKS = {
    "diagonal_tickets",
    "walk_on_sites",
    "resize_attraction",
    "diagonal_steps",
    "turn_foundations",
    "pass_guests",
}


def dealt(seed=0, **options):
    return mk.load_game("grand_carnival", **options).new_initial_state(seed=seed).view(0)


def turns_of(seed=0, **options):
    """The (round, seat) of each turn of a random game, and its last state."""
    state = mk.load_game("grand_carnival", **options).new_initial_state(seed=seed)
    rng = random.Random(seed)
    turns = []
    while not state.is_terminal():
        if state.phase() == "number":
            turns.append((state.view(0)["round"], state.current_player()))
        state.apply_action(rng.choice(state.legal_actions()))
    return turns, state


@pytest.mark.parametrize(("players", "each"), [(2, 5), (3, 6), (4, 8)])
def test_set_up_depends_on_the_player_count(players, each):
    view = dealt(players=players)
    sizes = Counter(int(shape[1]) for shape in Counter(view["attractions"]).elements())
    assert sizes == dict.fromkeys([1, 2, 3, 4, 5], each)
    assert view["barker_supply"] == each
    assert view["guest_supply"] == 30 - 2 * players


def test_each_player_starts_with_an_empty_board_and_two_waiting_guests():
    untouched = {
        "board": ["........"] * 8,
        "attractions": [],
        "guests": [],
        "barkers": [],
        "entrances": ["left", "right"],
        "big_top": 0,
        "numbers_left": [1, 2, 3, 4, 5],
    }
    assert dealt(players=3)["players"] == [untouched] * 3


def test_the_84_tiles_are_six_of_each_mixed_pattern_with_four_face_up():
    view = dealt()
    tiles = Counter(view["pile"]) + Counter(view["railyard"])
    assert len(view["railyard"]) == 4
    assert list(tiles.values()) == [6] * 14
    assert not {"ss/ss", "ww/ww"} & set(tiles)


def test_the_box_has_52_attractions():
    everything = {"supply": {"attractions_per_size": [20, 20, 20]}}
    assert dealt(components=everything)["attractions"] == {
        **dict.fromkeys(["i1", "i2"], 10),
        **dict.fromkeys(["i3", "v3"], 5),
        **dict.fromkeys(["i4", "l4", "o4", "t4", "z4"], 2),
        **{f"{letter}5": 1 for letter in "filnptuvwxyz"},
    }


def test_three_different_tricks_are_drawn_at_random():
    draws = [{trick["name"] for trick in dealt(seed)["tricks"]} for seed in range(20)]
    assert {len(names) for names in draws} == {3}
    assert set().union(*draws) == TRICKS


@pytest.mark.parametrize("names", [[], ["pass_guests"], ["pass_guests", "walk_on_sites"]])
def test_option_tricks_names_the_cards_or_none(names):
    assert sorted(trick["name"] for trick in dealt(tricks=names)["tricks"]) == names


def test_option_tricks_takes_three_at_most():
    with pytest.raises(mk.InvalidInput, match="tricks"):
        dealt(tricks=sorted(TRICKS)[:4])


def test_one_player_is_refused_because_the_solo_rules_are_unknown():
    with pytest.raises(mk.InvalidInput, match="solo"):
        dealt(players=1)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_player_takes_exactly_35_turns(players):
    turns, state = turns_of(players=players)
    assert Counter(seat for _, seat in turns) == dict.fromkeys(range(players), 35)
    assert Counter(day for day, _ in turns) == dict.fromkeys(range(1, 8), 5 * players)
    assert state.current_player() == mk.TERMINAL


def test_the_start_player_moves_on_one_seat_each_round():
    turns, _ = turns_of(players=3)
    first, second, third = [0, 1, 2] * 5, [1, 2, 0] * 5, [2, 0, 1] * 5
    assert [seat for _, seat in turns] == (first + second + third) * 2 + first


def test_option_rotate_start_false_keeps_the_start_player():
    turns, _ = turns_of(players=3, rotate_start=False)
    assert [seat for _, seat in turns] == [0, 1, 2] * 35


def test_a_number_is_used_once_a_round_in_any_order():
    state = after(table(), "number 4", "take 2", "lay a8")
    idle(state)
    assert set(offered(state)) == {"number 1", "number 2", "number 3", "number 5"}


def test_all_numbers_return_with_the_next_round():
    state = table(fairground(numbers_left=[]), fairground(numbers_left=[3]), player=1)
    idle(state)
    assert state.view(0)["round"] == 4
    assert seen(state, "numbers_left", 0) == seen(state, "numbers_left", 1) == [1, 2, 3, 4, 5]


def test_a_number_with_no_action_is_not_offered_and_nobody_passes_by_choice():
    state = table(fairground(ALL_SITES), attractions={"t4": 1})
    assert set(offered(state)) == {"number 4", "number 5"}


def test_a_player_with_no_action_passes_and_covers_the_lowest_number():
    state = table(fairground(ALL_SITES, numbers_left=[2, 3]), attractions={"t4": 1})
    assert list(offered(state)) == ["pass"]
    play(state, "pass")
    assert seen(state, "numbers_left") == [3]
    assert state.current_player() == 1


def test_a_turn_is_one_action():
    state = table(fairground("..ws.... ..ws...."))
    play(state, "number 5")
    assert all(choices(state, verb) for verb in ["take", "build", "move"])
    play(state, "build i1", "place d1")
    assert (state.current_player(), state.phase()) == (1, "number")
