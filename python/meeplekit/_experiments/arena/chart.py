"""A chart of ratings: a row for each bot, with a dot on the bar of its interval."""

from __future__ import annotations

import math
from collections.abc import Mapping

from meeplekit.render.canvas import INK, MUTED, RULE, Canvas, shorten, text_width

_MARGIN, _TOP, _ROW = 20, 56, 28
_MAX_NAMES, _PLOT, _FIGURES = 260, 420, 160
_BAR = "#7fa6c4"


def draw(
    title: str, ratings: Mapping[str, float], intervals: Mapping[str, tuple[float, float]]
) -> str:
    names = min(max(text_width(name, 13) for name in ratings), _MAX_NAMES)
    left, bottom = 2 * _MARGIN + names, _TOP + _ROW * len(ratings)
    ends = [end for pair in intervals.values() for end in pair if math.isfinite(end)]
    ticks = _ticks(min([*ends, *ratings.values()]), max([*ends, *ratings.values()]))

    def x(elo: float) -> float:
        return left + _PLOT * min(max((elo - ticks[0]) / (ticks[-1] - ticks[0]), 0), 1)

    canvas = Canvas()
    canvas.text(_MARGIN, 28, title, 15, bold=True)
    for tick in ticks:
        canvas.line([(x(tick), _TOP), (x(tick), bottom)], stroke=RULE if tick else MUTED)
        canvas.text(x(tick), bottom + 12, str(tick), 11, MUTED, "middle")
    canvas.text(left + _PLOT / 2, bottom + 32, "Elo, with 95% intervals", 12, MUTED, "middle")
    for row, (name, rating) in enumerate(ratings.items()):
        y, (low, high) = _TOP + _ROW * (row + 0.5), intervals[name]
        canvas.text(left - _MARGIN, y, shorten(name, _MAX_NAMES, 13), 13, anchor="end")
        canvas.line([(x(low), y), (x(high), y)], stroke=_BAR, stroke_width=6)
        canvas.circle(x(rating), y, 5, fill=INK)
        canvas.text(left + _PLOT + 60, y, f"{rating:+.0f}", 13, anchor="end", bold=True)
        canvas.text(left + _PLOT + 70, y, f"{low:+.0f} to {high:+.0f}", 11, MUTED)
    return canvas.document(left + _PLOT + _FIGURES + _MARGIN, bottom + 52, f"Ratings: {title}")


def _ticks(low: float, high: float) -> range:
    """About eight round numbers that span both, and 0."""
    steps = (digit * 10**power for power in range(1, 20) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 8 * step)
    return range(
        min(math.floor(low / step), -1) * step, max(math.ceil(high / step), 1) * step + 1, step
    )
