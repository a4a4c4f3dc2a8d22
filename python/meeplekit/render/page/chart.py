"""The chart of a replay's scores, or of a review's win chances."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from meeplekit.render.canvas import ACCENT, MUTED, RULE, WHITE, Canvas

_WIDTH, _HEIGHT = 340, 190
_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 312, 14, 174
_BADGE = 8
# So that the lines differ in more than colour.
_DASHES = ("none", "7 5", "1 4", "9 5 1 5")


class Series(NamedTuple):
    """One line: its badge's text, whose it is, and the score at each step."""

    mark: str
    name: str
    colour: str
    scores: list[int]


class Dot(NamedTuple):
    """A mark on one line at one step."""

    line: int
    step: int
    colour: str


def draw_chart(series: list[Series], percent: bool = False, dots: Iterable[Dot] = ()) -> str:
    """An SVG whose `#cursor` page.js moves across `#plot`."""
    scores = [0, 100] if percent else [score for line in series for score in line.scores]
    least, most = min(scores), max(*scores, min(scores) + 1)
    ticks: Iterator[int] = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
    tick = next(tick for tick in ticks if 5 * tick >= most - least)
    low, high = tick * math.floor(least / tick), tick * math.ceil(most / tick)

    def height(score: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (score - low) / (high - low), 1)

    canvas = Canvas()
    canvas.rect(_LEFT, _TOP, _RIGHT - _LEFT, _BOTTOM - _TOP, id="plot", fill=WHITE)
    for score in range(low, high + 1, tick):
        canvas.line([(_LEFT, height(score)), (_RIGHT, height(score))], stroke=RULE)
        canvas.text(_LEFT - 5, height(score), f"{score}{'%' * percent}", 10, MUTED, "end")
    canvas.line([(_LEFT, _TOP - 6), (_LEFT, _BOTTOM + 6)], id="cursor", stroke=ACCENT)
    across = (_RIGHT - _LEFT) / max(1, len(series[0].scores) - 1)
    for line, dashes in zip(series, _DASHES, strict=False):
        points = [
            (round(_LEFT + across * step, 1), height(n)) for step, n in enumerate(line.scores)
        ]
        canvas.line(points, stroke=line.colour, stroke_width=2, stroke_dasharray=dashes)
    for dot in dots:
        x, y = _LEFT + across * dot.step, height(series[dot.line].scores[dot.step])
        canvas.circle(x, y, 4.5, fill=dot.colour, stroke=WHITE, stroke_width=1.5)

    # Each line's badge stands at its end, moved as little as keeps the badges apart.
    y = -_HEIGHT
    for place, line in enumerate(sorted(series, key=lambda line: -line.scores[-1])):
        lowest = _BOTTOM - 2 * _BADGE * (len(series) - 1 - place)
        y = min(max(height(line.scores[-1]), y + 2 * _BADGE), lowest)
        canvas.circle(_RIGHT + 13, y, _BADGE, fill=line.colour)
        canvas.text(_RIGHT + 13, y, line.mark, 10, WHITE, "middle", bold=True)
    what = "chances to win" if percent else "scores"
    return canvas.document(_WIDTH, _HEIGHT, f"The {what} through the game")
