"""What a highlighted or half-made turn of Five Tribes touches."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from meeplekit.five_tribes import Board, Sowing, View
from meeplekit.render.five_tribes.names import COLUMNS, LETTERS
from meeplekit.render.scene import Scene, blamed_on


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
    djinns: set[str] = field(default_factory=set)


def find_marks(scene: Scene[View]) -> Marks:
    """The marks of the turn under way, then those of the highlight."""
    marks, turn = Marks(), scene.view["turn"]
    for tile, word in [(turn["at"], "hand"), (turn["end"], "land"), (turn["target"], "target")]:
        if tile is not None:
            marks.tiles[tile].append(word)
    if isinstance(scene.move, Sowing):
        _mark_sowing(marks, scene.move, scene)
    # Where each card that is still in the row lies in the picture.
    places = list(range(len(scene.view["row"])))
    for effect in (effect for step in scene.steps for effect in step.effects):
        match effect:
            case {"kind": "lift" | "target" as word, "tile": tile}:
                marks.tiles[tile].append(word)
            case {"kind": "aim", "tile": tile}:
                marks.tiles[tile].append("land")
            case {"kind": "drop", "source": source, "tile": tile, "tribe": tribe}:
                marks.drops.append(Drop(source, tile, LETTERS[tribe]))
            case {"kind": "kill", "tile": int(tile), "tribe": tribe}:
                marks.tiles[tile].append(f"kill {LETTERS[tribe]}")
            case {"kind": "take_card", "place": place}:
                marks.cards.add(places.pop(place))
            case {"kind": "summon", "djinn": djinn}:
                marks.djinns.add(djinn)
    return marks


def _mark_sowing(marks: Marks, sowing: Sowing, scene: Scene[View]) -> None:
    piles = [pile or "-" for pile in scene.view["meeples"]]
    rows = (" ".join(piles[first : first + COLUMNS]) for first in range(0, len(piles), COLUMNS))
    board = Board.from_text("\n".join(rows), scene.game.options["match_own_drops"])
    with blamed_on("highlight"):
        board.after(sowing)
    marks.tiles[sowing.start].append("lift")
    marks.tiles[sowing.end].append("land")
    marks.drops += map(Drop, (sowing.start, *sowing.path), sowing.path, sowing.colours)
