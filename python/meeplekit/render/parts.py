"""The furniture that the pictures of all games share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from meeplekit.render.canvas import (
    ACCENT,
    INK,
    MUTED,
    RULE,
    WHITE,
    Canvas,
    Icon,
    Picture,
    shorten,
    text_width,
    wrap,
)
from meeplekit.render.scene import Scene

#: Always shown with the seat's number.
SEAT_COLOURS = ("#0b7480", "#b8530f", "#6748a8", "#4a5a23")
GAP, PADDING = 12, 12
#: Where a panel's contents start, under its heading.
PANEL_TOP = 42
DOT = " \N{MIDDLE DOT} "
TIMES = "\N{MULTIPLICATION SIGN}"
COIN = Icon(
    "coin",
    '<circle r="8" fill="#efc443" stroke="#8f6c10"/><circle r="4.5" fill="none" stroke="#8f6c10"/>',
)

_MARGIN, _HEADER, _LINE = 16, 52, 19


def counted(number: int, noun: str) -> str:
    """Such as "1 coin" or "2 coins"."""
    return f"{number} {noun}{'s' * (number != 1)}"


def label(canvas: Canvas, x: float, y: float, text: str) -> None:
    """The small heading of a part of the table."""
    canvas.text(x, y, text, 11, MUTED, bold=True)


def badge(canvas: Canvas, x: float, y: float, seat: int, radius: float = 10) -> None:
    """A seat's number on its colour."""
    canvas.circle(x, y, radius, fill=SEAT_COLOURS[seat])
    canvas.text(x, y, str(seat), 1.2 * radius, WHITE, "middle", bold=True)


def panel(canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    """A white ground for a part of the table."""
    canvas.rect(x, y, width, height, rx=8, fill=WHITE, stroke=RULE)


def seat_panel(
    scene: Scene[Any],
    seat: int,
    width: float,
    height: float,
    active: bool,
    spare: float = 0,
    points: str = "",
) -> Canvas:
    """A panel headed by a player's name and points, with a pointer if it is their turn.

    The heading leaves `spare` room at its right. `points` stands in for the scene's scores.
    """
    canvas = Canvas(f"player {seat}")
    panel(canvas, 0, 0, width, height)
    canvas.spot("", 0, 0, width, height)
    left, right = PADDING + 28, width - PADDING - spare
    badge(canvas, PADDING + 10, 21, seat)
    if active:
        colour = SEAT_COLOURS[seat]
        canvas.rect(0, 0, width, height, rx=8, fill="none", stroke=colour, stroke_width=2.5)
        canvas.path("M0 13l9 8l-9 8z", fill=colour)
    if not points and scene.scores is not None:
        points = counted(scene.scores[seat], "point")
    if points:
        canvas.text(right, 21, points, 13, anchor="end")
        right -= text_width(points, 13) + 10
    canvas.text(left, 21, shorten(scene.names[seat], right - left, 14, bold=True), 14, bold=True)
    return canvas


def vacancy(canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    """The place of something that is not there."""
    canvas.rect(x, y, width, height, rx=6, fill="none", stroke="#b9ad98", stroke_dasharray="3 4")


def chips(
    canvas: Canvas, x: float, y: float, width: float, items: Iterable[tuple[str, str]]
) -> float:
    """Rows of (text, fill) labels from a top left corner. Gives the height that they took."""
    across, rows = width, 0
    for text, fill in items:
        wide = round(text_width(text, 11)) + 10
        if across + wide > width:
            across, rows = 0, rows + 1
        top = y + 21 * (rows - 1)
        canvas.rect(x + across, top, wide, 18, rx=5, fill=fill)
        canvas.spot(f"chip {text}", x + across, top, wide, 18)
        canvas.text(x + across + wide / 2, top + 9, text, 11, anchor="middle")
        across += wide + 3
    return 21 * rows


def legend(canvas: Canvas, y: float, entries: Iterable[tuple[Icon, str]]) -> None:
    """Icons in a row, each with its meaning."""
    x = 12.0
    for icon, meaning in entries:
        canvas.icon(icon, x, y, 0.8)
        canvas.text(x + 14, y, meaning, 11, MUTED)
        x += round(text_width(meaning, 11)) + 36


def ring(
    canvas: Canvas, x: float, y: float, width: float, height: float, dashed: bool = False
) -> None:
    """Highlights a rectangle."""
    dashes = {"stroke_dasharray": "6 6"} if dashed else {}
    canvas.rect(x, y, width, height, rx=7, fill="none", stroke=ACCENT, stroke_width=3, **dashes)


def tag_width(text: str) -> float:
    """The width of a `tag`."""
    return round(text_width(text, 10, bold=True)) + 8


def tag(canvas: Canvas, x: float, y: float, text: str) -> None:
    """Says what a highlight means, about a point."""
    width = tag_width(text)
    canvas.rect(x - width / 2, y - 7.5, width, 15, rx=7, fill=ACCENT, stroke=WHITE)
    canvas.text(x, y, text, 10, WHITE, "middle", bold=True)


def sheet(
    scene: Scene[Any],
    title: str,
    status: Sequence[str],
    body: Canvas,
    size: tuple[float, float],
    caption: Sequence[str],
) -> Picture:
    """The finished picture: a heading, the body, and the highlighted actions in words."""
    width, height = size
    canvas = Canvas()
    if scene.bare:
        canvas.place(body, GAP, GAP)
        canvas.spot("sheet", 0, 0, width + 2 * GAP, height + 2 * GAP)
        return Picture(canvas.document(width + 2 * GAP, height + 2 * GAP, title), canvas.spots)
    canvas.text(_MARGIN, 28, title, 20, bold=True)
    if scene.viewer is not None:
        status = [*status, f"as player {scene.viewer} sees it"]
    room = width - text_width(title, 20, bold=True) - GAP
    canvas.text(_MARGIN + width, 29, shorten(DOT.join(status), room, 13), 13, MUTED, "end")
    canvas.place(body, _MARGIN, _HEADER)
    bottom = _HEADER + height
    if lines := wrap(caption, width - 2 * PADDING, 13, DOT):
        tall = _LINE * len(lines) + 12
        canvas.rect(_MARGIN, bottom + GAP, width, tall, rx=8, fill="#fbe9f5", stroke=ACCENT)
        for row, line in enumerate(lines):
            canvas.text(_MARGIN + PADDING, bottom + GAP + 6 + _LINE * (row + 0.5), line, 13, INK)
        bottom += GAP + tall
    whole = width + 2 * _MARGIN, bottom + _MARGIN
    canvas.spot("sheet", 0, 0, *whole)
    return Picture(canvas.document(*whole, f"{title}: {', '.join(status)}"), canvas.spots)
