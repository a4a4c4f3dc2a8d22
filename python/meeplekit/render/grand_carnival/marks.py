"""What a highlighted or half-made turn of The Grand Carnival touches."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from meeplekit._native import CHANCE, InvalidInput
from meeplekit.grand_carnival import (
    BIG_TOP,
    LEFT_ENTRANCE,
    RIGHT_ENTRANCE,
    SHAPES,
    View,
    cell_index,
    cell_names,
    cell_set,
)
from meeplekit.render.scene import Scene, blamed_on

_OFF_BOARD = {"left entrance": LEFT_ENTRANCE, "right entrance": RIGHT_ENTRANCE, "big top": BIG_TOP}


@dataclass
class Marks:
    """The things to point out. Places are cell numbers, entrances or the big top."""

    #: Whose fairground they are on.
    seat: int
    number: int | None = None
    #: The railyard position taken.
    position: int | None = None
    #: The tile in hand, unless it is still face down, and the first cell of the slot it goes to.
    tile: str | None = None
    slot: int | None = None
    #: The attraction in hand, its drawing, and the cells that it goes on.
    shape: str | None = None
    drawing: str | None = None
    built: list[int] = field(default_factory=list)
    #: A guest's places, its start first.
    route: list[int] = field(default_factory=list)
    #: The cells on which the move puts a ticket.
    tickets: list[int] = field(default_factory=list)
    barker: int | None = None
    #: Cells that the caller picked out.
    cells: list[int] = field(default_factory=list)


def find_marks(scene: Scene[View], cells: Any, path: Any, seat: Any) -> Marks:
    """The marks of the turn under way, of the highlight, and of the caller's own cells and path."""
    view = scene.view
    marks = Marks(view["player"] or 0, view["number"], tile=view["tile"], shape=view["shape"])
    marks.drawing = view["orientation"] or (view["shape"] and SHAPES[view["shape"]])
    if view["guest"]:
        marks.route = [_place(view["guest"])]
    for step in scene.steps:
        for effect in step.effects:
            # What the seed holds for a blind draw is not for the picture to give away.
            if effect["kind"] != "draw_tile" or step.actor == CHANCE:
                _mark(marks, effect)
    if seat is not None and operator.index(seat) != marks.seat:
        if not 0 <= seat < len(view["players"]):
            raise InvalidInput(f"seat: expected 0 to {len(view['players']) - 1}, not {seat}")
        if scene.steps:
            raise InvalidInput(f"seat: the highlight is a turn of seat {marks.seat}, not {seat}")
        marks = Marks(operator.index(seat))
    if cells is not None:
        with blamed_on("cells"):
            chosen = cell_set(cells) if isinstance(cells, Iterable) else cells
            marks.cells = [*map(cell_index, cell_names(chosen))]
    if path is not None:
        with blamed_on("path"):
            marks.route = [_place(place) for place in path if place != -1]
    return marks


def _place(place: Any) -> int:
    if isinstance(place, str):
        return _OFF_BOARD.get(place) or cell_index(place)
    if not 0 <= operator.index(place) <= BIG_TOP:
        raise InvalidInput(f"a place is from 0 to {BIG_TOP}, not {place}")
    return operator.index(place)


def _mark(marks: Marks, effect: dict[str, Any]) -> None:
    match effect:
        case {"kind": "cover" | "pass", "number": number}:
            marks.number = number
        case {"kind": "take_tile", "position": position, "tile": tile}:
            marks.position, marks.tile = position, tile
        case {"kind": "draw_tile" | "rotate", "tile": tile}:
            marks.tile = tile
        case {"kind": "lay", "slot": slot}:
            marks.slot = cell_index(slot)
        case {"kind": "take_attraction", "shape": shape}:
            marks.shape, marks.drawing = shape, SHAPES[shape]
        case {"kind": "orient", "orientation": drawing}:
            marks.drawing = drawing
        case {"kind": "build", "cells": cells}:
            marks.built = [*map(cell_index, cells)]
        case {"kind": "choose_guest", "guest": guest}:
            marks.route = [_place(guest)]
        case {"kind": "walk", "route": route}:
            marks.route = [*map(_place, route)]
        case {"kind": "ticket", "cells": cells, "tickets": tickets}:
            marks.tickets.append(cell_index(cells[tickets - 1]))
        case {"kind": "barker", "cell": cell}:
            marks.barker = cell_index(cell)
