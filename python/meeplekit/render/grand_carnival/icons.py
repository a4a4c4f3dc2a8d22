"""The pieces of The Grand Carnival."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache

from meeplekit.render.canvas import INK, Canvas, Icon

SITE, WALKWAY = "#ecdcb8", "#a9d18a"
#: By size, from 1.
ATTRACTION_COLOURS = ("#f2c94c", "#f2994a", "#e2665c", "#5b9fe0", "#3fb8af")

#: (row, column)
Square = tuple[int, int]

MALLET = Icon(
    "mallet",
    '<path d="M-6 7L2-1" stroke="#9a7b4f" stroke-width="2.5"/>'
    '<path d="M-3-4L1-8L9 0L5 4z" fill="#9a7b4f"/>',
)
GUEST = Icon(
    "guest",
    '<path d="M-3-3a5.5 5.5 0 1 1 6 0Q8 0 8 12H-8Q-8 0-3-3z" fill="#6a2c91" stroke="#fff" '
    'stroke-width="1.2"/>',
)
BARKER = Icon(
    "barker",
    f'<path d="M-8-11H8L7 6H12V10H-12V6H-7z" fill="{INK}" stroke="#fff" stroke-width="1.2"/>'
    '<path d="M-6.5 1h13v4h-13z" fill="#e2665c"/>',
)
_TICKET = "M-10-6H10V-2a2 2 0 0 0 0 4V6H-10V2a2 2 0 0 0 0-4z"
TICKET = Icon(
    "ticket",
    f'<path d="{_TICKET}" fill="#fff" stroke="{INK}"/><path d="M-4-2H4M-4 2H4" stroke="{INK}"/>',
)
NO_TICKET = Icon("no-ticket", f'<path d="{_TICKET}" fill="{INK}" opacity=".13"/>')
TENT = Icon(
    "tent",
    '<path d="M-11 11L-10 0H10L11 11H3L0 3L-3 11z" fill="#fff" stroke="#9c2f26"/>'
    '<path d="M-13 0Q-4-3 0-10Q4-3 13 0z" fill="#d6473c" stroke="#9c2f26"/>',
)


def squares(drawing: str) -> list[Square]:
    """The cells of a shape such as "xxx/x.."."""
    rows = enumerate(drawing.split("/"))
    return [(row, column) for row, line in rows for column, mark in enumerate(line) if mark != "."]


def polyomino(cells: Collection[Square], x: float, y: float, size: float, inset: float) -> str:
    """A path that covers the cells as one piece, `inset` short of its edge."""
    outline = ""
    for row, column in cells:
        right, below = (row, column + 1) in cells, (row + 1, column) in cells
        spans = {(right, False), (False, below)}
        if right and below and (row + 1, column + 1) in cells:
            spans = {(True, True)}
        for across, down in sorted(spans):
            wide, tall = size * (1 + across) - 2 * inset, size * (1 + down) - 2 * inset
            left, top = x + column * size + inset, y + row * size + inset
            outline += f"M{left:g} {top:g}h{wide:g}v{tall:g}h{-wide:g}z"
    return outline


def draw_piece(canvas: Canvas, outline: str, fill: str, edge: str, thickness: float) -> None:
    """A `polyomino` with an edge. The second coat hides the strokes that fall inside."""
    canvas.path(outline, stroke=edge, stroke_width=2 * thickness)
    canvas.path(outline, fill=fill)


def draw_shape(canvas: Canvas, drawing: str, x: float, y: float, size: float) -> None:
    """A small attraction about a point, with its cells apart so that they can be counted."""
    cells = squares(drawing)
    left = x - size * (1 + max(column for _, column in cells)) / 2
    top = y - size * (1 + max(row for row, _ in cells)) / 2
    outline = "".join(polyomino([cell], left, top, size, 0) for cell in cells)
    canvas.path(outline, fill=ATTRACTION_COLOURS[len(cells) - 1], stroke=INK, stroke_width=0.8)


def draw_tile(canvas: Canvas, tile: str, x: float, y: float, size: float) -> None:
    """A foundation such as "ss/sw" from its top left corner, with cells of `size`."""
    canvas.icon(_foundation(tile), x + size, y + size, round(size / 36, 3))


@cache
def _foundation(tile: str) -> Icon:
    whole = 'x="-36" y="-36" width="72" height="72"'
    sites = "".join(
        f'<g transform="translate({36 * column - 18} {36 * row - 18})">'
        f'<path d="M-18-18h36v36h-36z" fill="{SITE}"/>{MALLET.markup}</g>'
        for row, column in squares(tile.replace("w", "."))
    )
    return Icon(
        f"tile-{tile.replace('/', '')}",
        f'<rect {whole} fill="{WALKWAY}"/>{sites}<path d="M0-36V36M-36 0H36" stroke="#fff"/>'
        f'<rect {whole} fill="none" stroke="#a89a7e"/>',
    )
