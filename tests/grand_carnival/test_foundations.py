"""Laying a foundation: the railyard, the blind draw, the refresh and the discards."""

import pytest

from support import offered, play

from .tables import ALL_SITES, ALL_WALKWAYS, after, choices, fairground, seen, table

RAILYARD = ["ss/sw", "sw/ww", "ws/sw", "ww/ss"]


def yard(*fairgrounds, **fields):
    """A table with a known railyard, where the test makes the draws."""
    return table(*fairgrounds, railyard=RAILYARD, **fields).with_chance("explicit")


def late(**fields):
    """`yard` with only the slot a8 left to fill, so that a few tiles make a whole pile."""
    return yard(fairground("..wwwwww " * 2 + "wwwwwwww " * 6), fairground(ALL_WALKWAYS), **fields)


def odds(state):
    return {state.action_to_string(outcome): p for outcome, p in state.chance_outcomes()}


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5])
def test_a_tile_comes_from_a_position_numbered_n_or_lower(number):
    state = after(yard(), f"number {number}")
    assert choices(state, "take") == set("12345"[:number])


def test_a_tile_is_laid_unturned():
    state = after(yard(), "number 2", "take 2")
    assert state.phase() == "lay"
    play(state, "lay e6")
    assert seen(state, "board")[2:4] == ["....ss..", "....sw.."]


def test_a_tile_goes_on_any_empty_slot():
    state = after(yard(fairground("..ws..sw ..ws..ww")), "number 2", "take 2")
    slots = {file + rank for file in "aceg" for rank in "8642"}
    assert choices(state, "lay") == slots - {"c2", "g2"}


def test_a_full_board_takes_no_tile():
    assert choices(after(yard(fairground(ALL_SITES)), "number 5"), "take") == set()


def test_the_tiles_above_slide_down_and_a_new_one_is_turned_up_at_position_5():
    state = after(yard(), "number 4", "take 3")
    assert state.view(0)["tile"] == "sw/ww"
    assert not state.is_chance_node()
    play(state, "lay a8", "draw ws/ws")
    assert state.view(0)["railyard"] == ["ss/sw", "ws/sw", "ww/ss", "ws/ws"]
    assert state.current_player() == 1


def test_a_blind_draw_follows_the_pile():
    state = after(late(pile={"ws/ws": 3, "ss/ww": 1}, discards={"sw/sw": 4}), "number 1", "take 1")
    assert odds(state) == {"draw ws/ws": 0.75, "draw ss/ww": 0.25}


def test_all_see_a_blind_draw_before_it_is_placed():
    state = after(yard(), "number 3", "take 1", "draw ws/ws")
    assert state.phase() == "lay"
    assert state.view(0)["tile"] == state.view(1)["tile"] == "ws/ws"


def test_a_blind_draw_above_1_leaves_the_railyard_and_gives_no_refresh():
    state = after(yard(), "number 2", "take 1", "draw ws/ws", "lay a8")
    assert state.view(0)["railyard"] == RAILYARD
    assert state.current_player() == 1


def test_after_a_blind_draw_with_1_the_railyard_may_be_kept():
    state = after(yard(), "number 1", "take 1", "draw ws/ws", "lay a8")
    assert set(offered(state)) == {"refresh", "keep"}
    play(state, "keep")
    assert state.view(0)["railyard"] == RAILYARD
    assert state.current_player() == 1


def test_a_refresh_discards_all_four_tiles_and_turns_up_new_ones():
    new = ["ww/ws", "ss/ww", "ww/ws", "sw/ss"]
    state = after(yard(), "number 1", "take 1", "draw ws/ws", "lay a8", "refresh")
    play(state, *(f"draw {tile}" for tile in new))
    assert state.view(0)["railyard"] == new
    assert state.view(0)["discards"] == dict.fromkeys(RAILYARD, 1)
    assert state.current_player() == 1


def test_building_with_1_gives_no_refresh():
    state = after(yard(fairground("..ws.... ..ws....")), "number 1", "build i1", "place d1")
    assert state.current_player() == 1


@pytest.mark.parametrize("texts", [["take 1"], ["take 2", "lay a8"]], ids=["blind", "refill"])
def test_an_empty_pile_is_rebuilt_from_the_discards(texts):
    state = after(late(pile={}, discards={"ws/ws": 1, "ss/ww": 3}), "number 2", *texts)
    assert odds(state) == {"draw ws/ws": 0.25, "draw ss/ww": 0.75}
    assert state.view(0)["discards"] == {}


def test_a_refresh_that_empties_the_pile_shuffles_its_own_four_tiles_back_in():
    state = late(pile={"ws/ws": 2}, discards={"ss/ww": 4})
    play(state, "number 1", "take 1", "draw ws/ws", "lay a8", "refresh")
    assert odds(state) == {"draw ws/ws": 1}
    play(state, "draw ws/ws")
    assert odds(state) == {"draw ss/ww": 0.5, **{f"draw {tile}": 0.125 for tile in RAILYARD}}
