"""Counting the pieces of a position back into the box."""

from collections import Counter

from .components import SIZE, SIZES, TRICKS_IN_PLAY, attractions_in_play, box_with, shape_of
from .fairground import SITE, SLOTS, WALKWAY, quarter_turns
from .grid import cell_named, normalised


def check_conserved(view, options):
    """Assert that a whole position holds every piece and card, each where it may be."""
    box = box_with(options.get("components"))
    fairs = view["players"]
    assert len(fairs) == options.get("players", 2)

    guests = sum(len(f["guests"]) + len(f["entrances"]) + f["big_top"] for f in fairs)
    assert guests + view["guest_supply"] == box["supply"]["guests"]
    barkers = sum(len(fair["barkers"]) for fair in fairs)
    assert barkers + view["barker_supply"] == box["supply"]["barkers"][len(fairs) - 2]

    _check_tricks(view, box, options.get("tricks"))
    _check_tiles(view, box)
    _check_attractions(view, box)
    for fair in fairs:
        _check_fairground(fair)


def _check_tricks(view, box, named):
    names = [trick["name"] for trick in view["tricks"]]
    assert names == [name for name in box["trick_deck"] if name in names]
    if named is not None:
        assert set(names) == set(named)
    elif view["phase"] != "deal":
        assert len(names) == min(TRICKS_IN_PLAY, len(box["trick_deck"]))


def _check_tiles(view, box):
    tiles = Counter(view["pile"]) + Counter(view["discards"]) + Counter(view["railyard"])
    if view["tile"]:
        tiles[view["tile"]] += 1
    for fair in view["players"]:
        board = fair["board"]
        tiles.update(f"{board[r][c : c + 2]}/{board[r + 1][c : c + 2]}" for r, c in SLOTS)
    del tiles["../.."]
    expected = +Counter(box["foundations"])
    held = {box["tricks"][t["name"]]["ability"] for t in view["tricks"] if t["claimed_by"]}
    if "turn_foundations" in held:
        tiles, expected = _whichever_way_up(tiles), _whichever_way_up(expected)
    assert tiles == expected


def _whichever_way_up(tiles):
    return Counter(min(quarter_turns(tile)) for tile in tiles.elements())


def _check_attractions(view, box):
    shapes = Counter(view["attractions"])
    shapes.update(built["shape"] for fair in view["players"] for built in fair["attractions"])
    if view["shape"]:
        shapes[view["shape"]] += 1
    assert shapes <= Counter(box["attractions"])
    sizes = Counter(SIZE[shape] for shape in shapes.elements())
    dealt = Counter({size: attractions_in_play(box, len(view["players"]), size) for size in SIZES})
    assert sizes <= dealt if view["phase"] == "deal" else sizes == dealt


def _check_fairground(fair):
    def ground(names):
        return {fair["board"][row][column] for row, column in map(cell_named, names)}

    taken = [*fair["guests"], *fair["barkers"]]
    for built in fair["attractions"]:
        taken += built["cells"]
        assert ground(built["cells"]) == {SITE}
        assert shape_of(normalised(list(map(cell_named, built["cells"])))) == built["shape"]
        assert 0 <= built["tickets"] <= len(built["cells"])
    assert len(taken) == len(set(taken))
    assert ground(fair["barkers"]) <= {WALKWAY}
    assert ground(fair["guests"]) <= {SITE, WALKWAY}
