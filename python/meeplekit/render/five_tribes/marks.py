"""What a highlighted or half-made turn of Five Tribes touches."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from meeplekit.five_tribes import COLOURS, TRIBES, Board, Sowing, View
from meeplekit.render.scene import Scene, Step, blamed_on

COLUMNS, ROWS = 6, 5
LETTERS = dict(zip(TRIBES, COLOURS, strict=True))
_DIRECTIONS = {"up": -COLUMNS, "left": -1, "right": 1, "down": COLUMNS}


class Drop(NamedTuple):
    """One step of a sowing, and the meeple left on `tile`."""

    source: int
    tile: int
    letter: str


@dataclass
class Marks:
    """The things to point out."""

    drops: list[Drop] = field(default_factory=list)
    #: The words on each marked tile.
    tiles: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    #: Places in the row of cards, from 0.
    cards: set[int] = field(default_factory=set)
    #: In lower case, as actions name them.
    djinns: set[str] = field(default_factory=set)


def find_marks(scene: Scene[View]) -> Marks:
    """The marks of the turn under way, then those of the highlight."""
    marks, turn = Marks(), scene.view["turn"]
    for tile, word in [(turn["at"], "hand"), (turn["end"], "land"), (turn["target"], "target")]:
        if tile is not None:
            marks.tiles[tile].append(word)
    if isinstance(scene.move, Sowing):
        _mark_sowing(marks, scene.move, scene.view)
    for step in scene.steps:
        match step.text.split():
            case ["lift" | "target" as word, number] | ["land" as word, _, "on", number]:
                marks.tiles[int(number)].append(word)
            case ["kill", tribe, "on", number]:
                marks.tiles[int(number)].append(f"kill {LETTERS[tribe]}")
            case ["buy", _, *places]:
                marks.cards.update(int(place) - 1 for place in places[::2])
            case ["summon", djinn, *_]:
                marks.djinns.add(djinn)
        marks.drops += _drops(step)
    return marks


def _mark_sowing(marks: Marks, sowing: Sowing, view: View) -> None:
    piles = [pile or "-" for pile in view["meeples"]]
    rows = (" ".join(piles[first : first + COLUMNS]) for first in range(0, len(piles), COLUMNS))
    with blamed_on("highlight"):
        Board.from_text("\n".join(rows)).after(sowing)
    marks.tiles[sowing.start].append("lift")
    marks.tiles[sowing.end].append("land")
    marks.drops += map(Drop, (sowing.start, *sowing.path), sowing.path, sowing.colours)


def _drops(step: Step[View]) -> list[Drop]:
    """The drops that an action makes: its own, and the forced ones that are played after it.

    No action names the forced ones, so they are traced from the meeples that appear.
    """
    turn, later = step.before["turn"], step.after["turn"]
    at, came_from = turn["at"], turn["came_from"]
    if at is None:
        return []
    appeared = _meeples(step.after) - _meeples(step.before)
    dropped = Counter(turn["hand"]) - Counter(later["hand"])
    first: list[Drop] = []
    match step.text.split():
        case ["land", tribe, "on", number]:
            landing = int(number), LETTERS[tribe]
        case [_, tribe, direction]:
            assert turn["end"] is not None and turn["tribe"] is not None
            landing = turn["end"], LETTERS[turn["tribe"]]
            first = [Drop(at, at + _DIRECTIONS[direction], LETTERS[tribe])]
    finished = later["at"] is None
    if finished:
        appeared[landing] += dropped.total() - appeared.total()  # those were collected at once

    def ways(drops: list[Drop]) -> Iterator[list[Drop]]:
        held = dropped - Counter(drop.letter for drop in drops)
        source, here = drops[-1][:2] if drops else (came_from, at)
        if held:
            for tile, letter in appeared - Counter(drop[1:] for drop in drops):
                if letter in held and tile != source and _adjacent(here, tile):
                    yield from ways([*drops, Drop(here, tile, letter)])
        elif drops[-1][1:] == landing if finished else here == later["at"]:
            yield drops

    return next(ways(first))


def _meeples(view: View) -> Counter[tuple[int, str]]:
    return Counter((tile, letter) for tile, pile in enumerate(view["meeples"]) for letter in pile)


def _adjacent(one: int, other: int) -> bool:
    return abs(one // COLUMNS - other // COLUMNS) + abs(one % COLUMNS - other % COLUMNS) == 1
