"""What a highlighted or half-made turn of The Grand Carnival touches."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from meeplekit._native import Game, InvalidInput
from meeplekit.grand_carnival import (
    BIG_TOP,
    LEFT_ENTRANCE,
    RIGHT_ENTRANCE,
    SHAPES,
    View,
    cell_index,
    cell_names,
    cell_set,
    reachable,
)
from meeplekit.render.grand_carnival.icons import squares
from meeplekit.render.scene import Scene, Step, blamed_on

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
        _mark_step(marks, step, scene.game)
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


def _mark_step(marks: Marks, step: Step[View], game: Game) -> None:
    match step.text.split(" ", 1):
        case ["number", number]:
            marks.number = int(number)
        case ["take", position]:
            marks.position = int(position)
            # What the seed holds for a blind draw is not for the picture to give away.
            marks.tile = step.after["tile"] if marks.position > 1 else None
        case ["draw", tile] if step.before["phase"] == "draw":
            marks.tile = tile
        case ["rotate", tile]:
            marks.tile = tile
        case ["lay", slot]:
            marks.slot = cell_index(slot)
        case ["build", shape]:
            marks.shape, marks.drawing = shape, SHAPES[shape]
        case ["orient", drawing]:
            marks.drawing = drawing
        case ["place", cell]:
            offsets = [8 * row + column for row, column in squares(marks.drawing or "")]
            marks.built = [cell_index(cell) + offset - offsets[0] for offset in offsets]
        case ["move", place]:
            marks.route = [_place(place)]
        case ["to", place]:
            marks.route = find_route(step.before, game, marks.route[0], _place(place))
        case ["barker", cell]:
            marks.barker = cell_index(cell)


def find_route(view: View, game: Game, start: int, end: int) -> list[int]:
    """A shortest route for a legal move of the guest in hand. An action names only its end."""
    options = game.options
    ways = _ways(view, options["components"])
    distance, frontier = {end: 0}, [end]
    for place in frontier:
        for source, onward in ways.items():
            if place in onward and source not in distance:
                distance[source] = distance[place] + 1
                frontier.append(source)

    def routes(route: list[int], steps: int) -> Iterator[list[int]]:
        if route[-1] == end:
            yield from [route] * (steps == 0)
            return
        for place in ways[route[-1]]:
            if distance.get(place, steps) < steps and place not in route:
                yield from routes([*route, place], steps - 1)

    fewest = (view["number"] or 1) if options["exact_steps"] else 1
    return next(route for steps in range(fewest, BIG_TOP) for route in routes([start], steps))


def _ways(view: View, components: dict[str, Any]) -> dict[int, list[int]]:
    """The places that are one step on from each place, for the player to move."""
    seat = view["player"] or 0
    player = view["players"][seat]
    held = (trick["name"] for trick in view["tricks"] if seat in trick["claimed_by"])
    abilities = {components["tricks"][name]["ability"] for name in held}
    grounds = "ws" if "walk_on_sites" in abilities else "w"
    blocked = [cell for built in player["attractions"] for cell in built["cells"]]
    blocked += player["barkers"] + player["guests"]
    laid = enumerate("".join(player["board"]))
    passable = sum(1 << cell for cell, ground in laid if ground in grounds) & ~cell_set(blocked)
    if "pass_guests" in abilities:
        passable |= cell_set(player["guests"])
    diagonal = "diagonal_steps" in abilities
    onward = {cell: cell_names(reachable(cell, passable, 1, diagonal)) for cell in range(64)}
    ways = {cell: [*map(cell_index, names)] for cell, names in onward.items()}
    for gate in components["board"]["big_top"]:
        ways[cell_index(gate)].append(BIG_TOP)
    entries = components["board"]["entrances"]
    for entrance, name in zip((LEFT_ENTRANCE, RIGHT_ENTRANCE), entries, strict=True):
        ways[entrance] = [cell_index(name)] if passable & cell_set([name]) else []
    return ways
