"""Shapes as people draw them, wherever one is read."""

import pytest

import meeplekit as mk
from meeplekit import grand_carnival

from .tables import ALL_SITES, fairground, table

FULL = 2**64 - 1


def test_a_u_drawn_with_a_space_has_168_placements():
    assert len(grand_carnival.placements("# #/###", FULL)) == 168


@pytest.mark.parametrize(
    ("drawing", "shape"),
    [
        # Spaces as gaps.
        ("# #/###", "u5"),
        (" # /###", "t4"),
        (" #/###/ #", "x5"),
        ("##/ ##", "z4"),
        (" #./###", "t4"),
        ("\n    ##\n     ##\n    ", "z4"),
        ("x\N{NO-BREAK SPACE}x\r\nxxx\r\n", "u5"),
        # Spaces that only spread a drawing out, or pad it.
        ("# #", "i2"),
        ("# #/# #", "o4"),
        ("# # #\n  #", "t4"),
        ("# # #/. # .", "t4"),
        ("#\t#\t#\n#\t.\t#", "u5"),
        ("### / .#.", "t4"),
        ("##.\n      .##", "z4"),
        ("##\n      ##", "o4"),
        ("# / #", "i2"),
        ("  ###  ", "i3"),
    ],
)
def test_every_reader_takes_a_drawing_for_what_it_shows(drawing, shape):
    expected = grand_carnival.placements(shape, FULL).tolist()
    assert grand_carnival.placements(drawing, FULL).tolist() == expected
    assert grand_carnival.placements_many(drawing, [FULL])[0].tolist() == expected
    game = mk.load_game("grand_carnival", components={"attractions": {drawing: 7}})
    assert game.options["components"]["attractions"][shape] == 7
    assert table(attractions={drawing: 1}).view(0)["attractions"] == {shape: 1}
    held = table(fairground(ALL_SITES), phase="place", number=5, orientation=drawing)
    assert held.view(0)["shape"] == shape


@pytest.mark.parametrize(
    ("drawing", "message"),
    [
        ("## / ##", "ambiguous"),
        ("### / #", "ambiguous"),
        ("# #/ # ", "disconnected"),
        ("## #/#", "disconnected"),
    ],
)
def test_spaces_that_leave_the_shape_in_doubt_are_refused(drawing, message):
    with pytest.raises(mk.InvalidInput, match=message):
        grand_carnival.placements(drawing, FULL)


def test_a_board_with_spaces_for_empty_slots_is_refused():
    with pytest.raises(mk.InvalidInput, match=r"board\[6\]: must be 8 of s"):
        table({"board": ["........"] * 6 + ["  ws    "] * 2})
