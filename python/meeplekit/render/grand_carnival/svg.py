"""The Grand Carnival as a picture: what the players share, and a fairground for each."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import SupportsIndex

from meeplekit.grand_carnival import DAYS, SHAPES, TrickView, View
from meeplekit.render import parts
from meeplekit.render.canvas import MUTED, PAPER, WHITE, Canvas, Picture, shorten, wrap
from meeplekit.render.grand_carnival import icons
from meeplekit.render.grand_carnival.fairground import HEIGHT, WIDTH, draw_fairground
from meeplekit.render.grand_carnival.marks import Marks, find_marks
from meeplekit.render.parts import GAP, PADDING, TIMES
from meeplekit.render.scene import Scene

_INSIDE = WIDTH - 2 * PADDING
_SHAPES_ACROSS = 6
# (column, row) of each seat's panel, by the number of players. The shared one is at (0, 0).
_PLACES = {
    2: [(1, 0), (2, 0)],
    3: [(1, 0), (0, 1), (1, 1)],
    4: [(1, 0), (2, 0), (1, 1), (2, 1)],
}
_MEANINGS = [
    (icons.MALLET, "bare site"),
    (icons.GUEST, "guest"),
    (icons.BARKER, "barker"),
    (icons.TICKET, "ticket"),
    (icons.NO_TICKET, "room for a ticket"),
]


def draw(
    scene: Scene[View],
    *,
    cells: SupportsIndex | Iterable[str] | None = None,
    path: Iterable[SupportsIndex | str] | None = None,
    seat: SupportsIndex | None = None,
) -> Picture:
    """The table as the scene shows it, with `cells` and `path` marked on the board of `seat`."""
    view, canvas = scene.view, Canvas()
    marks, components = find_marks(scene, cells, path, seat), scene.game.options["components"]
    shared, needed = _shared(view, scene.game.card_texts, marks, scene.bare)
    tall = max(HEIGHT, needed)
    parts.panel(canvas, 0, 0, WIDTH, tall)
    canvas.spot("shared", 0, 0, WIDTH, tall)
    canvas.place(shared, PADDING, 0)
    places = _PLACES[len(view["players"])]
    for owner, (player, (column, row)) in enumerate(zip(view["players"], places, strict=True)):
        active = owner == view["player"] and view["phase"] != "deal"
        panel = parts.seat_panel(scene, owner, WIDTH, tall, active)
        own = marks if owner == marks.seat else Marks(owner)
        panel.place(draw_fairground(player, components["board"], own), 0, 0)
        canvas.place(panel, column * (WIDTH + GAP), row * (tall + GAP))
    width, height = column * (WIDTH + GAP) + WIDTH, (row + 1) * (tall + GAP) + 20
    parts.legend(canvas, height - 10, _MEANINGS)
    status = [DAYS[view["round"] - 1], f"round {view['round']} of {len(DAYS)}", view["phase"]]
    caption = [step.text for step in scene.steps]
    return parts.sheet(scene, "The Grand Carnival", status, canvas, (width, height), caption)


def _shared(view: View, cards: Mapping[str, str], marks: Marks, bare: bool) -> tuple[Canvas, float]:
    """The railyard, the offer, the Tricks and the supply; and the height of them all."""
    canvas = Canvas()
    _railyard(canvas, view, marks.position)
    parts.label(canvas, 0, 120, "Attractions")
    for place, (shape, copies) in enumerate(view["attractions"].items()):
        x, y = 51 * (place % _SHAPES_ACROSS), 131 + 46 * (place // _SHAPES_ACROSS)
        canvas.spot(f"shape {shape}", x, y - 1, 50, 46)
        icons.draw_shape(canvas, SHAPES[shape], x + 25, y + 15, 8)
        named = f"{shape} {TIMES}{copies}" if copies > 1 else shape
        text = f"{copies} left" if bare else named
        canvas.text(x + 25, y + 36, text, 10, MUTED, "middle")
        if shape == marks.shape:
            parts.ring(canvas, x, y - 1, 50, 46)
    top: float = 143 + 46 * max(3, -(-len(view["attractions"]) // _SHAPES_ACROSS))
    parts.label(canvas, 0, top, "Supply")
    for x, icon, count in [
        (80, icons.GUEST, view["guest_supply"]),
        (150, icons.BARKER, view["barker_supply"]),
    ]:
        canvas.icon(icon, x, top, 0.85)
        canvas.text(x + 14, top, str(count), 13, bold=True)
    if view["tricks"]:
        parts.label(canvas, 0, top + 26, "Tricks of the Trade")
    top += 38
    for trick in view["tricks"]:
        top += _trick(canvas, top, trick, cards[trick["name"]]) + 5
    return canvas, top + 6


def _railyard(canvas: Canvas, view: View, taken: int | None) -> None:
    parts.label(canvas, 0, 20, f"Railyard ({sum(view['discards'].values())} discarded)")
    canvas.rect(2, 34, 52, 52, rx=3, fill="#7d6b55")
    canvas.text(28, 54, str(sum(view["pile"].values())), 15, WHITE, "middle", bold=True)
    canvas.text(28, 71, "blind", 10, WHITE, "middle")
    for position in range(1, 6):
        x = 62 * position - 60
        canvas.spot(f"railyard {position}", x, 34, 52, 52)
        if 0 <= position - 2 < len(view["railyard"]):
            icons.draw_tile(canvas, view["railyard"][position - 2], x, 34, 26)
        elif position > 1:
            parts.vacancy(canvas, x, 34, 52, 52)
        canvas.text(x + 26, 98, str(position), 11, MUTED, "middle")
        if position == taken:
            parts.ring(canvas, x - 3, 31, 58, 58)


def _trick(canvas: Canvas, y: float, trick: TrickView, text: str) -> float:
    """A card, with a badge for each holder and a struck one for each who missed it."""
    lines = wrap(text.split(), _INSIDE - 16, 11)
    height = 28 + 14 * len(lines)
    canvas.rect(0, y, _INSIDE, height, rx=6, fill=PAPER)
    canvas.spot(f"trick {trick['name']}", 0, y, _INSIDE, height)
    seats = sorted(trick["claimed_by"] + trick["closed_to"])
    name = shorten(trick["name"].replace("_", " "), _INSIDE - 20 - 20 * len(seats), 12, bold=True)
    canvas.text(8, y + 13, name, 12, bold=True)
    for row, line in enumerate(lines):
        canvas.text(8, y + 30 + 14 * row, line, 11, MUTED)
    for place, seat in enumerate(seats):
        x = _INSIDE + 6 - 20 * (len(seats) - place)
        if seat in trick["claimed_by"]:
            parts.badge(canvas, x, y + 13, seat, 9)
        else:
            canvas.circle(x, y + 13, 8, fill="none", stroke=MUTED)
            canvas.text(x, y + 13, str(seat), 10, MUTED, "middle")
            canvas.line([(x - 6, y + 19), (x + 6, y + 7)], stroke=MUTED)
    return height
