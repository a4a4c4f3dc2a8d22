"""One player's fairground, from the entrances up to the big top."""

from __future__ import annotations

import math

from meeplekit.grand_carnival import BIG_TOP, LEFT_ENTRANCE, PlayerView, cell_index, cell_name
from meeplekit.render import parts
from meeplekit.render.canvas import ACCENT, INK, MUTED, PAPER, RULE, WHITE, Canvas, Point
from meeplekit.render.grand_carnival import icons
from meeplekit.render.grand_carnival.marks import Marks

_CELL = 36
_BOARD = 8 * _CELL
_LEFT, _TOP = 26, 84
_BOTTOM = _TOP + _BOARD
WIDTH, HEIGHT = _LEFT + _BOARD + 16, _BOTTOM + 98
_AWNING, _ENTRANCE = _TOP - 26, _BOTTOM + 33


def draw_fairground(player: PlayerView, layout: dict[str, list[str]], marks: Marks) -> Canvas:
    """What goes in a player's panel. `layout` says where the entrances and the big top join."""
    canvas = Canvas()
    entries = [cell_index(name) for name in layout["entrances"]]
    _grounds(canvas, player["board"])
    _big_top(canvas, player["big_top"], [cell_index(name) for name in layout["big_top"]])
    for entry in entries:
        x = _centre(entry)[0]
        canvas.rect(x - 16, _ENTRANCE - 16, 32, 32, rx=6, fill=icons.WALKWAY, stroke="#a89a7e")
    for attraction in player["attractions"]:
        cells = [cell_index(name) for name in attraction["cells"]]
        _attraction(canvas, cells, INK, 1.2)
        for place, cell in enumerate(cells):
            ticket = icons.TICKET if place < attraction["tickets"] else icons.NO_TICKET
            canvas.icon(ticket, *_centre(cell))
    _placements(canvas, marks)
    _route(canvas, marks.route, entries)
    for icon, names in [(icons.GUEST, player["guests"]), (icons.BARKER, player["barkers"])]:
        for name in names:
            canvas.icon(icon, *_centre(cell_index(name)))
    for side, entry in zip(("left", "right"), entries, strict=True):
        canvas.spot(f"{side} entrance", _centre(entry)[0] - 16, _ENTRANCE - 16, 32, 32)
        if side in player["entrances"]:
            canvas.icon(icons.GUEST, _centre(entry)[0], _ENTRANCE)
    _footer(canvas, player, marks)
    return canvas


def _corner(cell: int) -> Point:
    return _LEFT + cell % 8 * _CELL, _TOP + cell // 8 * _CELL


def _centre(cell: int) -> Point:
    x, y = _corner(cell)
    return x + _CELL / 2, y + _CELL / 2


def _grounds(canvas: Canvas, board: list[str]) -> None:
    canvas.rect(_LEFT, _TOP, _BOARD, _BOARD, fill="#fbf9f4", stroke=RULE)
    for cell in range(64):
        canvas.spot(cell_name(cell), *_corner(cell), _CELL, _CELL)
    for line in range(8):
        x, y = _centre(9 * line)
        canvas.text(_LEFT - 11, y, str(8 - line), 10, MUTED, "middle")
        canvas.text(x, _BOTTOM + 8, "abcdefgh"[line], 10, MUTED, "middle")
    for row in range(0, 8, 2):
        for column in range(0, 8, 2):
            tile = "/".join(line[column : column + 2] for line in board[row : row + 2])
            x, y = _corner(8 * row + column)
            if "." in tile:
                parts.vacancy(canvas, x + 4, y + 4, 2 * _CELL - 8, 2 * _CELL - 8)
            else:
                icons.draw_tile(canvas, tile, x, y, _CELL)


def _big_top(canvas: Canvas, guests: int, gates: list[int]) -> None:
    canvas.rect(_LEFT, _AWNING - 15, _BOARD, 30, rx=6, fill="#fbe3dd", stroke="#d6473c")
    canvas.spot("big top", _LEFT, _AWNING - 15, _BOARD, 30)
    canvas.icon(icons.TENT, _LEFT + 20, _AWNING)
    canvas.text(_LEFT + 40, _AWNING, "Big top", 12, bold=True)
    canvas.text(_LEFT + _BOARD - 10, _AWNING, parts.counted(guests, "guest"), 12, anchor="end")
    arrows = "".join(f"M{_centre(gate)[0]:g} {_TOP - 8}l5 6h-10z" for gate in gates)
    canvas.path(arrows, fill="#d6473c")


def _attraction(canvas: Canvas, cells: list[int], edge: str, thickness: float) -> None:
    outline = icons.polyomino([divmod(cell, 8) for cell in cells], _LEFT, _TOP, _CELL, 4)
    icons.draw_piece(canvas, outline, icons.ATTRACTION_COLOURS[len(cells) - 1], edge, thickness)


def _placements(canvas: Canvas, marks: Marks) -> None:
    if marks.slot is not None:
        x, y = _corner(marks.slot)
        if marks.tile:
            icons.draw_tile(canvas, marks.tile, x, y, _CELL)
        parts.ring(canvas, x, y, 2 * _CELL, 2 * _CELL)
        parts.tag(canvas, x + _CELL, y + _CELL, "lay")
    if marks.built:
        _attraction(canvas, marks.built, ACCENT, 4)
        parts.tag(canvas, *_centre(marks.built[len(marks.built) // 2]), "build")
    for cell in marks.cells:
        x, y = _corner(cell)
        canvas.rect(x + 2, y + 2, _CELL - 4, _CELL - 4, rx=7, fill=ACCENT, opacity=0.25)
        parts.ring(canvas, x + 2, y + 2, _CELL - 4, _CELL - 4)
    for cell in marks.tickets:
        parts.tag(canvas, *_centre(cell), "+1")
    if marks.barker is not None:
        canvas.icon(icons.BARKER, *_centre(marks.barker), opacity=0.6)
        parts.ring(canvas, *_corner(marks.barker), _CELL, _CELL, dashed=True)


def _route(canvas: Canvas, route: list[int], entries: list[int]) -> None:
    """A ring on a guest's start, and an arrow along its way."""
    points: list[Point] = []
    for place in route:
        if place == BIG_TOP:
            points.append((points[-1][0] if points else _LEFT + _BOARD / 2, _AWNING + 14))
        elif place >= LEFT_ENTRANCE:
            points.append((_centre(entries[place - LEFT_ENTRANCE])[0], _ENTRANCE))
        else:
            points.append(_centre(place))
    if len(points) > 1:
        canvas.line(points, stroke=WHITE, stroke_width=8)
        canvas.line(points, stroke=ACCENT, stroke_width=4)
        (from_x, from_y), (x, y) = points[-2:]
        angle = round(math.degrees(math.atan2(y - from_y, x - from_x)))
        transform = f"translate({x:g} {y:g})rotate({angle})"
        canvas.path("M9 0L-7-9V9z", fill=ACCENT, transform=transform)
    if points:
        canvas.circle(*points[0], 16, fill="none", stroke=ACCENT, stroke_width=3)


def _footer(canvas: Canvas, player: PlayerView, marks: Marks) -> None:
    """The five numbers, whatever is in hand, and the tickets."""
    y = HEIGHT - 24
    for number in range(1, 6):
        x, unused = _LEFT + 30 * number - 17, number in player["numbers_left"]
        canvas.spot(f"number {number}", x - 14, y - 14, 28, 28)
        canvas.circle(x, y, 12, fill=INK if unused else PAPER)
        canvas.text(x, y, str(number), 13, WHITE if unused else MUTED, "middle", bold=unused)
        if number == marks.number:
            canvas.circle(x, y, 14, fill="none", stroke=ACCENT, stroke_width=3)
        elif not unused:
            canvas.line([(x - 8, y + 8), (x + 8, y - 8)], stroke=MUTED)
    if marks.tile and marks.slot is None:
        icons.draw_tile(canvas, marks.tile, 196, y - 18, 18)
        parts.ring(canvas, 193, y - 21, 42, 42, dashed=True)
    if marks.drawing and not marks.built:
        icons.draw_shape(canvas, marks.drawing, 214, y, 7)
        parts.ring(canvas, 193, y - 21, 42, 42, dashed=True)
    tickets = sum(attraction["tickets"] for attraction in player["attractions"])
    canvas.icon(icons.TICKET, WIDTH - 52, y)
    canvas.text(WIDTH - 37, y, str(tickets), 14, bold=True)
