"""What is in the box. The values are typed in anew, so they also check the package's TOML file."""

from collections import Counter
from functools import cache
from itertools import product

from .grid import figure_of, orientations

ROUNDS = 7
NUMBERS = (1, 2, 3, 4, 5)
SIZES = (1, 2, 3, 4, 5)
FACE_UP = 4
TRICKS_IN_PLAY = 3

SHAPES = {
    "i1": "#",
    "i2": "##",
    "i3": "###",
    "v3": "##/#.",
    "i4": "####",
    "l4": "###/#..",
    "o4": "##/##",
    "t4": "###/.#.",
    "z4": "##./.##",
    "f5": ".##/##./.#.",
    "i5": "#####",
    "l5": "#./#./#./##",
    "n5": ".#/.#/##/#.",
    "p5": "##/##/#.",
    "t5": "###/.#./.#.",
    "u5": "#.#/###",
    "v5": "#../#../###",
    "w5": "#../##./.##",
    "x5": ".#./###/.#.",
    "y5": ".#/##/.#/.#",
    "z5": "##./.#./.##",
}
SIZE = {shape: len(figure_of(drawing)) for shape, drawing in SHAPES.items()}
TILES = [f"{a}{b}/{c}{d}" for a, b, c, d in product("sw", repeat=4)]


def _trick(requirement, at_least, ability):
    return ability, {"requirement": requirement, "at_least": at_least, "ability": ability}


BOX = {
    "board": {"entrances": ["c1", "f1"], "big_top": [file + "8" for file in "abcdefgh"]},
    "supply": {"guests": 30, "barkers": [5, 6, 8], "attractions_per_size": [5, 6, 8]},
    "foundations": {tile: 6 if "s" in tile and "w" in tile else 0 for tile in TILES},
    "attractions": {shape: {1: 10, 2: 10, 3: 5, 4: 2, 5: 1}[SIZE[shape]] for shape in SHAPES},
    "scoring": {
        "sets": [6, 9, 12, 15, 18],
        "further": [2, 3, 4, 5, 6],
        "variety": 22,
        "tickets": 12,
        "tickets_needed": 15,
        "barker": 3,
        "big_top": 4,
        "mallet": -1,
    },
    "tricks": dict(
        [
            _trick("tickets", 5, "diagonal_tickets"),
            _trick("tickets_on_one_attraction", 3, "walk_on_sites"),
            _trick("attractions_without_tickets", 5, "resize_attraction"),
            _trick("guests_past_halfway", 2, "diagonal_steps"),
            _trick("neighbours_of_one_attraction", 2, "turn_foundations"),
            _trick("barkers", 2, "pass_guests"),
        ]
    ),
}


def _laid_over(base, changes):
    merged = dict(base)
    for key, value in changes.items():
        merged[key] = _laid_over(base.get(key, {}), value) if isinstance(value, dict) else value
    return merged


def box_with(components):
    """The box, with a dict of overrides laid over it key by key."""
    box = _laid_over(BOX, components or {})
    box.setdefault("trick_deck", list(box["tricks"]))
    return box


def copies_of_size(box, size):
    """The box's attractions of one size."""
    return +Counter({shape: n for shape, n in box["attractions"].items() if SIZE[shape] == size})


def attractions_in_play(box, players, size):
    """How many attractions of one size a game uses."""
    wanted = box["supply"]["attractions_per_size"][players - 2]
    return min(wanted, copies_of_size(box, size).total())


@cache
def shape_of(figure):
    """The name of the shape that a normalised figure is an orientation of."""
    return next(shape for shape, drawing in SHAPES.items() if figure in orientations(drawing))
