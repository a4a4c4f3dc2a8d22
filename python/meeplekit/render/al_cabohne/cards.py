"""The cards of Al Cabohne. Each is drawn from its top left corner."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from meeplekit.al_cabohne import Bean
from meeplekit.render import parts
from meeplekit.render.al_cabohne.counting import cards_for
from meeplekit.render.canvas import INK, MUTED, WHITE, Canvas, Icon

WIDE, TALL = 58, 100
#: For each bean, its own colour and its card's.
COLOURS: dict[Bean, tuple[str, str]] = {
    "blue": ("#3572c9", "#dbe8fa"),
    "kidney": ("#8e2a3c", "#f3dadf"),
    "fire": ("#ec6a1e", "#fde3cf"),
    "puff": ("#e8c33d", "#fbf3cd"),
    "broad": ("#a9825a", "#eee3d5"),
    "french": ("#4c9a42", "#def0d8"),
    "runner": ("#8059b8", "#e8dff5"),
}
#: It takes the fill of whatever uses it.
BEAN = Icon(
    "bean",
    f'<path d="M2-15C12-16 14-6 11 3C8 13-2 18-9 14C-15 10-12 3-7 0C-2-3-8-14 2-15z" '
    f'stroke="{INK}"/><path d="M3-11Q8-10 8-4" fill="none" stroke="#fff" stroke-width="2" '
    'opacity=".6"/>',
)
HAT = Icon(
    "hat",
    f'<path d="M-8 2L-6-8Q-3-10 0-7Q3-10 6-8L8 2L14 1Q12 8 0 8T-14 1z" fill="{INK}"/>'
    '<path d="M-7.5 0Q0 3 7.5 0" fill="none" stroke="#fff" stroke-width="1.5"/>',
)


def face(canvas: Canvas, x: float, y: float, bean: Bean, cards: int | None = None) -> None:
    """One card, or a stack of `cards` with their number."""
    colour, ground = COLOURS[bean]
    for depth in reversed(range(min(cards or 1, 3))):
        canvas.rect(x + 2 * depth, y + 2 * depth, WIDE, TALL, rx=6, fill=ground, stroke=colour)
    canvas.icon(BEAN, x + WIDE / 2, y + 36, fill=colour)
    canvas.text(x + WIDE / 2, y + 69, bean, 12, anchor="middle")
    canvas.icon(_beanometer(bean), x + WIDE / 2, y + 88)
    if cards is not None:
        canvas.text(x + 6, y + 11, str(cards), 14, bold=True)


@functools.cache
def _beanometer(bean: Bean) -> Icon:
    """The cards that pay one to four coins, each number over that many dots."""
    canvas = Canvas()
    canvas.rect(-27, -10, 54, 20, rx=4, fill=WHITE, opacity=0.75)
    for coins in range(1, 5):
        x = 13 * (coins - 2.5)
        canvas.text(x, -3, str(cards_for(bean, coins)), 10, anchor="middle", bold=True)
        for coin in range(coins):
            canvas.circle(x + 2.8 * (coin - (coins - 1) / 2), 6, 1.3, fill="#a87708")
    return Icon(f"beanometer-{bean}", canvas.elements())


def back(canvas: Canvas, x: float, y: float, text: str, marked: bool = False) -> None:
    """A face-down card. If it is to be `marked`, its text makes way."""
    canvas.rect(x, y, WIDE, TALL, rx=6, fill="#4b4f58")
    canvas.rect(x + 5, y + 5, WIDE - 10, TALL - 10, rx=3, fill="none", stroke="#8d929c")
    canvas.text(x + WIDE / 2, y + TALL / 2 - 30 * marked, text, 18, WHITE, "middle", bold=True)


def empty(canvas: Canvas, x: float, y: float, text: str = "") -> None:
    """A place for cards."""
    parts.vacancy(canvas, x, y, WIDE, TALL)
    if text:
        canvas.text(x + WIDE / 2, y + TALL / 2, text, 11, MUTED, "middle")


def mark(canvas: Canvas, x: float, y: float, words: Sequence[str]) -> None:
    """Highlights a card, with the last few things that happen to it."""
    if words:
        parts.ring(canvas, x - 1, y - 1, WIDE + 2, TALL + 2)
    shown = words if len(words) <= 3 else ["\N{HORIZONTAL ELLIPSIS}", *words[-2:]]
    for row, word in enumerate(shown):
        parts.tag(canvas, x + WIDE / 2, y + 40 + 15 * (row - (len(shown) - 1) / 2), word)
