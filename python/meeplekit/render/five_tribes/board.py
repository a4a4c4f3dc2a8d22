"""The thirty tiles of Five Tribes, and a sowing across them."""

from __future__ import annotations

from collections import Counter

from meeplekit.five_tribes import View
from meeplekit.render import parts
from meeplekit.render.canvas import ACCENT, MUTED, WHITE, Canvas, Point, shorten
from meeplekit.render.five_tribes import icons
from meeplekit.render.five_tribes.marks import Drop, Marks
from meeplekit.render.five_tribes.names import COLUMNS, ROWS, TILES, VALUES, is_blue, plain_kind

_WIDE, _TALL, _GAP = 120, 104, 5
WIDTH, HEIGHT = COLUMNS * (_WIDE + _GAP) - _GAP, ROWS * (_TALL + _GAP) - _GAP
_MIDDLE = 56
_PER_ROW = 4
GROUNDS = {
    "village": "#d9e7f3",
    "sacred place": "#c5d5f0",
    "oasis": "#e6ebc6",
    "small market": "#f6e3c3",
    "large market": "#f2d3b3",
}
# Arrowheads by the step that they point along, with room for a number and a letter.
_ARROWS = {
    1: "m-15-9h22l10 9l-10 9h-22z",
    -1: "m15-9h-22l-10 9l10 9h22z",
    COLUMNS: "m-14-9h28v15l-14 9l-14-9z",
    -COLUMNS: "m-14 9h28v-15l-14-9l-14 9z",
}


def draw_board(view: View, marks: Marks) -> Canvas:
    """The tiles with all that stands on them. A sowing's trail runs under the pieces."""
    canvas = Canvas()
    kinds = [plain_kind(kind) for kind in view["tiles"]]
    canvas.spot("board", 0, 0, WIDTH, HEIGHT)
    for tile in range(TILES):
        canvas.spot(f"tile {tile}", *_corner(tile), _WIDE, _TALL)
        if tile < len(kinds):
            ground = GROUNDS[kinds[tile]]
            canvas.rect(*_corner(tile), _WIDE, _TALL, rx=7, fill=ground, stroke="#c4b8a2")
        else:
            parts.vacancy(canvas, *_corner(tile), _WIDE, _TALL)
    turn = view["turn"]
    trail = [turn["came_from"], marks.drops[0].source if marks.drops else turn["at"]]
    trail += [drop.tile for drop in marks.drops]
    if len(points := [_centre(tile) for tile in trail if tile is not None]) > 1:
        canvas.line(points, stroke=ACCENT, stroke_width=12, opacity=0.3)
    for tile, kind in enumerate(kinds):
        canvas.place(_tile(view, tile, kind), *_corner(tile))
    for tile, words in marks.tiles.items():
        x, y = _corner(tile)
        parts.ring(canvas, x, y, _WIDE, _TALL, dashed="land" not in words)
        text = shorten(", ".join(words), _WIDE - 12, 10, bold=True)
        parts.tag(canvas, x + 4 + parts.tag_width(text) / 2, y, text)
    _arrows(canvas, marks.drops)
    return canvas


def _corner(tile: int) -> Point:
    return tile % COLUMNS * (_WIDE + _GAP), tile // COLUMNS * (_TALL + _GAP)


def _centre(tile: int) -> Point:
    x, y = _corner(tile)
    return x + _WIDE / 2, y + _MIDDLE


def _tile(view: View, tile: int, kind: str) -> Canvas:
    canvas = Canvas()
    canvas.text(6, 16, str(tile), 11, bold=True)
    canvas.text(24, 16, kind, 10, MUTED)
    canvas.icon(icons.BLUE_TILE if is_blue(kind) else icons.RED_TILE, _WIDE - 14, 16)
    canvas.text(_WIDE - 14, 16, str(VALUES[view["tiles"][tile]]), 11, WHITE, "middle", bold=True)
    _pile(canvas, view["meeples"][tile])
    x, y = 14, _TALL - 13
    for icon, tiles in [(icons.PALM, view["palms"]), (icons.PALACE, view["palaces"])]:
        if count := tiles.count(tile):
            canvas.icon(icon, x, y)
            if count > 1:
                canvas.text(x + 10, y + 3, str(count), 11, bold=True)
            x += 20 + 8 * len(str(count)) * (count > 1)
    for seat, player in enumerate(view["players"]):
        if tile in player["tiles"]:
            colour = parts.SEAT_COLOURS[seat]
            canvas.rect(_WIDE - 44, y - 9, 40, 18, rx=9, fill=colour)
            canvas.icon(icons.CAMEL, _WIDE - 31, y, 0.75, fill=WHITE)
            canvas.text(_WIDE - 14, y, str(seat), 12, WHITE, "middle", bold=True)
    return canvas


def _pile(canvas: Canvas, pile: str) -> None:
    """Each meeple; or, where they would not fit, one of each tribe over its count."""
    if len(pile) > 2 * _PER_ROW:
        counts = Counter(pile)
        for place, (letter, count) in enumerate(counts.items()):
            x = _WIDE / 2 + 21 * (place - (len(counts) - 1) / 2)
            canvas.icon(icons.MEEPLES[letter], x, _MIDDLE - 8)
            canvas.text(x, _MIDDLE + 13, str(count), 11, anchor="middle", bold=True)
        return
    half = (len(pile) + 1) // 2
    rows = [(pile, 0)] if len(pile) <= _PER_ROW else [(pile[:half], -14), (pile[half:], 12)]
    for row, down in rows:
        for place, letter in enumerate(row):
            x = _WIDE / 2 + 22 * (place - (len(row) - 1) / 2)
            canvas.icon(icons.MEEPLES[letter], x, _MIDDLE + down)


def _arrows(canvas: Canvas, drops: list[Drop]) -> None:
    """An arrow on each edge crossed, with the step's number and the meeple that it drops."""
    crossings = Counter(frozenset(drop[:2]) for drop in drops)
    drawn: Counter[frozenset[int]] = Counter()
    for number, (source, tile, letter) in enumerate(drops, 1):
        edge = frozenset((source, tile))
        # A path that loops crosses an edge again, so its arrows share the edge's length.
        place = drawn[edge] - (crossings[edge] - 1) / 2
        drawn[edge] += 1
        x, y = _centre(min(edge))
        if abs(tile - source) == 1:
            x, y = x + (_WIDE + _GAP) / 2, y + place * min(21, _TALL / crossings[edge])
        else:
            x, y = x + place * min(31, _WIDE / crossings[edge]), y + _TALL - _MIDDLE - 4
        fill, ink = icons.TRIBE_COLOURS[letter]
        outline = f"M{x:g} {y:g}{_ARROWS[tile - source]}"
        canvas.path(outline, fill=fill, stroke=ACCENT, stroke_width=2)
        canvas.text(x, y, f"{number}{letter}", 11, ink, "middle", bold=True)
