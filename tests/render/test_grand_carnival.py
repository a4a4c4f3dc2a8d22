"""Pictures of The Grand Carnival."""

import re
from collections import Counter

import pytest

import meeplekit as mk
from meeplekit import grand_carnival
from meeplekit.grand_carnival import cell_index, cell_name
from meeplekit.render.canvas import ACCENT
from meeplekit.render.grand_carnival.icons import GUEST, WALKWAY
from render.pictures import elements, icons, rings, texts, trail
from support import play

GAME = mk.load_game("grand_carnival")
BOARD = [
    "wwww....",
    "wsww....",
    "wsssww..",
    "wwwsww..",
    "wswwws..",
    "wsssws..",
    "wwwwww..",
    "sswssw..",
]
# The first seat's cell a8, and the size of a cell.
LEFT, TOP, CELL = 384, 136, 36


def position(game=GAME, tricks=(), **mine):
    held = [{"name": name, "claimed_by": [0]} for name in tricks]
    return mk.position(game, {"players": [{"board": BOARD, **mine}], "tricks": held}, seed=0)


def place_at(x, y):
    row, column = int((y - TOP) // CELL), int((x - LEFT) // CELL)
    return "big top" if row < 0 else "entrance" if row > 7 else cell_name(8 * row + column)


def route(picture):
    return [place_at(*point) for point in trail(picture)]


def test_a_guest_walks_around_what_is_in_its_way():
    picture = position().to_svg(highlight=["number 5", "move left entrance", "to a3"])
    assert route(picture) == ["entrance", "c1", "c2", "b2", "a2", "a3"]
    picture = position(guests=["b5"]).to_svg(highlight=["number 5", "move b5", "to big top"])
    assert route(picture) == ["b5", "a5", "a6", "a7", "a8", "big top"]


def test_the_tickets_of_a_move_are_marked():
    state = position(attractions=[{"cells": ["b3", "c3"], "tickets": 1}])
    picture = state.to_svg(highlight=["number 2", "move left entrance", "to c2"])
    [(x, y, tag)] = [at for at in elements(picture, "text") if at[2].text == "+1"]
    assert place_at(x + float(tag.get("x")), y + float(tag.get("y"))) == "c3"


def test_the_day_and_what_each_trick_does_are_shown():
    state = mk.position(GAME, {"round": 4, "tricks": ["pass_guests", "walk_on_sites"]})
    for shown in (" ".join(texts(state.to_svg())), " ".join(state.to_text().split())):
        assert "Wednesday" in shown
        assert GAME.card_texts["pass_guests"] in shown and GAME.card_texts["walk_on_sites"] in shown


def test_walkways_are_green_and_guests_purple():
    red, green, blue = bytes.fromhex(WALKWAY[1:])
    assert green > max(red, blue)
    red, green, blue = bytes.fromhex(re.search(r'fill="#(\w{6})"', GUEST.markup)[1])
    assert min(red, blue) > 2 * green
    text = position(guests=["a7"]).to_text(colour=True)
    assert "7 | \x1b[1;35m@\x1b[0m \x1b[33m+\x1b[0m \x1b[32m.\x1b[0m" in text


@pytest.mark.parametrize("shape", ["i1", "i2", "v3", "l4", "z5"])
def test_a_placement_covers_its_cells(shape):
    state = mk.position(GAME, {"players": [{"board": BOARD}], "attractions": {shape: 1}})
    placements = grand_carnival.placements(shape, state.fairground(0).free_sites)
    assert len(placements)
    for cells in placements[:6]:
        picture = state.to_svg(highlight=state.placement_actions(5, cells))
        [(x, y, piece)] = [at for at in elements(picture, "path") if at[2].get("stroke") == ACCENT]
        covered = set()
        for box in re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)", piece.get("d")):
            left, top, wide, tall = map(int, box)
            covered |= {place_at(x + left, y + top), place_at(x + left + wide, y + top + tall)}
        assert covered == set(grand_carnival.cell_names(cells))


def test_a_laid_tile_is_shown_unless_it_is_still_face_down():
    state = mk.position(GAME, {"railyard": ["ss/sw", "ww/ws", "ww/ws", "ww/ws"]})

    def added(state, *turn):
        picture = state.to_svg(highlight=turn)
        assert place_at(*(edge + 1 for edge in rings(picture)[-1][:2])) == "c2"
        return Counter(icons(picture)) - Counter(icons(state.to_svg()))

    assert added(state, "number 2", "take 2", "lay c2") == {"tile-sssw": 1}
    assert added(state, "number 2", "take 1", "lay c2") == {}
    explicit = state.with_chance("explicit")
    assert added(explicit, "number 2", "take 1", "draw sw/sw", "lay c2") == {"tile-swsw": 1}
    assert "tile-sssw" in icons(play(state, "number 2", "take 2").to_svg())  # in hand


def test_every_piece_is_shown():
    built = [{"cells": ["b6", "c6", "d6"], "tickets": 2}]
    state = position(guests=["a7", "c2"], barkers=["e3"], attractions=built, big_top=3)
    shown = Counter(icons(state.to_svg())) - Counter(icons(position().to_svg()))
    assert shown == {"guest": 2, "barker": 1, "ticket": 2, "no-ticket": 1}
    assert "3 guests" in texts(state.to_svg())


def test_the_kernels_results_can_be_marked():
    state, start = position(), cell_index("c2")
    walkways = state.fairground(0).walkways
    near = grand_carnival.reachable(start, walkways, 1)
    picture = state.to_svg(cells=near)
    assert [place_at(*ring[:2]) for ring in rings(picture)] == ["b2", "d2", "c1"]
    assert state.to_svg(cells=["b2", "d2", "c1"]) == picture
    assert min(rings(state.to_svg(cells=near, seat=1)))[0] > LEFT + 8 * CELL
    padded = grand_carnival.guest_paths(start, walkways, 3)[0]
    assert route(state.to_svg(path=[start, *padded])) == ["c2", "b2"]
    assert route(state.to_svg(path=["left entrance", "c1"])) == ["entrance", "c1"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"cells": -1}, "cells: "),
        ({"cells": ["z9"]}, "cells: .*z9"),
        ({"path": [3, 70]}, "path: .*70"),
        ({"path": ["c1", "k2"]}, "path: .*k2"),
        ({"seat": 2}, "seat: expected 0 to 1"),
        ({"seat": 1, "highlight": "number 1"}, "seat: the highlight is a turn of seat 0"),
    ],
)
def test_bad_marks_are_named(settings, message):
    with pytest.raises(mk.InvalidInput, match=message):
        position().to_svg(**settings)
