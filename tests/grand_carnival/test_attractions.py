"""Building an attraction."""

import pytest

import meeplekit as mk
from support import play

from .tables import ALL_SITES, after, choices, fairground, seen, table, tickets_on

ONE_OF_EACH_SIZE = {"i1": 1, "i2": 1, "v3": 1, "t4": 1, "p5": 1}
PENTOMINOES = [f"{letter}5" for letter in "filnptuvwxyz"]
SHAPES = ["i1", "i2", "i3", "v3", "i4", "l4", "o4", "t4", "z4", *PENTOMINOES]


def orientations(picture, shape):
    """A state in the phase `place` for each orientation on offer."""
    state = after(table(fairground(picture), attractions={shape: 1}), "number 5", f"build {shape}")
    if state.phase() == "place":
        return [state]
    return [state.child(action) for action in state.legal_actions()]


def ways(picture, shape):
    """The cells that each way to build a shape covers."""
    return sorted(
        " ".join(seen(state.child(action), "attractions")[0]["cells"])
        for state in orientations(picture, shape)
        for action in state.legal_actions()
    )


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5])
def test_an_attraction_has_size_n_or_less(number):
    state = after(table(fairground(ALL_SITES), attractions=ONE_OF_EACH_SIZE), f"number {number}")
    assert choices(state, "build") == set(list(ONE_OF_EACH_SIZE)[:number])


def test_a_size_can_sell_out():
    state = table(fairground(ALL_SITES), fairground(ALL_SITES), attractions={"i1": 1, "i2": 2})
    play(state, "number 1", "build i1", "place a1", "number 5")
    assert state.view(0)["attractions"] == {"i2": 2}
    assert choices(state, "build") == {"i2"}


def test_an_attraction_that_fits_nowhere_is_not_offered():
    state = table(fairground("ssww.... swww...."), attractions={"i3": 1, "v3": 1, "o4": 1})
    assert choices(after(state, "number 5"), "build") == {"v3"}


def test_an_attraction_may_be_turned():
    assert ways("ss...... ss......", "v3") == ["a2 a1 b1", "a2 b2 a1", "a2 b2 b1", "b2 a1 b1"]


def test_an_attraction_may_be_flipped_and_may_span_tiles():
    assert ways("ssww.... wssw....", "z4") == ["a2 b2 b1 c1"]
    assert ways("wssw.... ssww....", "z4") == ["b2 c2 a1 b1"]


def test_an_attraction_covers_no_walkway_and_no_empty_slot():
    assert ways("..sw.... ..ss....", "i2") == ["c1 d1", "c2 c1"]


def test_an_attraction_does_not_wrap_round_the_edge():
    assert ways("ww....ss sw....ww", "i2") == ["g2 h2"]


def test_an_attraction_may_touch_another_but_not_cover_it():
    state = after(table(fairground("1s...... 1w......")), "number 1", "build i1")
    assert choices(state, "place") == {"b2"}


def test_an_attraction_cannot_cover_a_guest():
    state = table(fairground("gs...... ww......"), holding=["walk_on_sites"])
    assert choices(after(state, "number 1", "build i1"), "place") == {"b2"}


def test_building_beside_a_guest_yields_no_ticket():
    state = after(table(fairground("Gs...... ww......")), "number 1", "build i1", "place b2")
    assert tickets_on(state, "b2") == [0]


def test_covering_a_walkway_is_refused_with_the_cell():
    state = after(table(fairground("ssws.... ssss....")), "number 2")
    play(state, "build i2", "orient xx")
    before = state.clone()
    with pytest.raises(mk.IllegalAction, match="covers a walkway at c2"):
        play(state, "place b2")
    assert state == before


def test_the_pentominoes_have_63_orientations_and_all_shapes_91():
    counts = {shape: len(orientations(ALL_SITES, shape)) for shape in SHAPES}
    assert sum(counts[shape] for shape in PENTOMINOES) == 63
    assert sum(counts.values()) == 91


def test_an_open_board_has_3577_placements():
    counts = {
        shape: sum(len(state.legal_actions()) for state in orientations(ALL_SITES, shape))
        for shape in SHAPES
    }
    assert (counts["x5"], counts["i5"], counts["p5"]) == (36, 64, 336)
    assert sum(counts.values()) == 3577
