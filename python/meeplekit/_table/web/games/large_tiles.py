"""The tiles of Five Tribes in large print, laid over the picture's own on a phone."""

from __future__ import annotations

from collections import Counter

from meeplekit._table.web.controls import Spots
from meeplekit.five_tribes import View
from meeplekit.render.canvas import MUTED, WHITE, Box, Canvas
from meeplekit.render.five_tribes import icons
from meeplekit.render.five_tribes.board import GROUNDS
from meeplekit.render.five_tribes.names import VALUES, is_blue, plain_kind
from meeplekit.render.parts import SEAT_COLOURS

_ACROSS = 4
_TOP, _MIDDLE, _BOTTOM = 16, 52, 87


def draw_large_tiles(canvas: Canvas, view: View, spots: Spots) -> None:
    for tile in range(len(view["tiles"])):
        box = spots[f"tile {tile}"]
        canvas.place(_tile(view, tile, box), box.x, box.y)


def _tile(view: View, tile: int, box: Box) -> Canvas:
    canvas, kind, right = Canvas(), plain_kind(view["tiles"][tile]), box.width
    canvas.rect(2, 2, right - 4, box.height - 4, rx=6, fill=GROUNDS[kind])
    canvas.text(5, _TOP, str(tile), 19, bold=True)
    canvas.text(right / 2, _TOP, kind.split()[0], 16, MUTED, "middle")
    canvas.icon(icons.BLUE_TILE if is_blue(kind) else icons.RED_TILE, right - 16, _TOP, 1.4)
    canvas.text(right - 16, _TOP, str(VALUES[view["tiles"][tile]]), 18, WHITE, "middle", bold=True)

    pile = view["meeples"][tile]
    stacks = [(letter, 1) for letter in pile] if len(pile) <= _ACROSS else [*Counter(pile).items()]
    for place, (letter, count) in enumerate(stacks):
        x = right / 2 + min(28, 112 / len(stacks)) * (place - (len(stacks) - 1) / 2)
        canvas.icon(icons.MEEPLES[letter], x, _MIDDLE, 1.5)
        if count > 1:
            canvas.circle(x + 7, _MIDDLE - 13, 10, fill=WHITE, stroke=MUTED)
            canvas.text(x + 7, _MIDDLE - 13, str(count), 17, anchor="middle", bold=True)

    built = [icons.PALM] * view["palms"].count(tile) + [icons.PALACE] * view["palaces"].count(tile)
    for place, icon in enumerate(built):
        canvas.icon(icon, 18 + place * min(22, 50 / len(built)), _BOTTOM, 1.4)
    for seat, player in enumerate(view["players"]):
        if tile in player["tiles"]:
            canvas.rect(right - 52, _BOTTOM - 13, 48, 26, rx=13, fill=SEAT_COLOURS[seat])
            canvas.icon(icons.CAMEL, right - 37, _BOTTOM, fill=WHITE)
            canvas.text(right - 16, _BOTTOM, str(seat), 18, WHITE, "middle", bold=True)
    return canvas
