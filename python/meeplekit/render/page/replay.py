"""The page of a replay."""

from __future__ import annotations

from typing import TYPE_CHECKING

from meeplekit.render.canvas import escape
from meeplekit.render.page.frames import split_frames
from meeplekit.render.page.layout import Step, lay_out, told

if TYPE_CHECKING:
    from meeplekit import Record


def replay_page(record: Record) -> str:
    """HTML that steps through a record by keys or a slider, with a chart of the scores.

    Each step shows the whole position, hidden cards included, with the next move highlighted
    and told in words.
    """
    steps = []
    for frame in split_frames(record):
        scores, house = frame.state.scores(), frame.state.house_score()
        values = scores if house is None else [*scores, house]
        steps.append(Step(frame, values, f"<p>{escape(told(frame, record.names))}</p>"))
    return lay_out(record.game, record.names, steps)
