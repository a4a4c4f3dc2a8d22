"""The page of a review: a replay with win chances, marks and the better turns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from meeplekit._records.record.result import shown_names
from meeplekit.render.canvas import escape
from meeplekit.render.page.chart import Dot
from meeplekit.render.page.frames import Frame, split_frames
from meeplekit.render.page.layout import Step, Verdicts, lay_out, told

if TYPE_CHECKING:
    from meeplekit import Choice, RatedTurn, Record, Review

# Chess's signs, so that the marks differ in more than colour.
_MARKS = {
    "inaccuracy": ("?!", "#2a6fb0"),
    "mistake": ("?", "#b35c00"),
    "blunder": ("??", "#c0261c"),
}
# A smaller loss is within the search's noise.
_LEAST_SHOWN = 0.01


def review_page(review: Review) -> str:
    """The HTML behind `Review.to_html`."""
    record, verdicts = review.record, Verdicts()
    frames = split_frames(record)
    choices = [(turn, part) for turn in review.turns for part in turn.parts]
    steps: list[Step] = []
    for frame, (turn, part) in zip(frames, choices, strict=False):
        tag = ""
        if turn.mark is not None and part.played is turn.played:
            tag = _badge(turn.mark, f"{turn.loss:.0%}")
            verdicts.dots.append(Dot(turn.player, len(steps), _MARKS[turn.mark][1]))
        steps.append(_judged(frame, part, tag, record))
    # The end has no verdict, and nor has a turn that the record breaks off.
    for frame in frames[len(steps) :]:
        note = f"<p>{escape(told(frame, record.names))}</p>"
        if steps and not frame.state.is_terminal():
            steps.append(Step(frame, steps[-1].values, note))
        else:
            steps.append(Step(frame, _percentages(frame.state.win_chances(), record), note))
    for row in review.summary():
        badges = [_badge(mark, str(row[mark])) for mark in _MARKS if row[mark]]
        verdicts.tallies.append("".join(badges))
    return lay_out(record, steps, verdicts)


def _judged(frame: Frame, part: Choice, tag: str, record: Record) -> Step:
    played = _option("played", part.played, told(frame, record.names), tag)
    step = Step(frame, _percentages(part.played.win_chances or [], record), played, tag)
    if part.loss < _LEAST_SHOWN and not tag:
        step.note += "<p>Nothing clearly better was found.</p>"
    else:
        words = part.best.describe(shown_names(record.names)) or part.best.text
        step.note += _option("better", part.best, words)
        step.better = part.best.actions
    return step


def _option(kind: str, turn: RatedTurn, words: str, tag: str = "") -> str:
    inside = f"<b>{kind.capitalize()} {turn.win_chance:.0%}</b><span>{escape(words)}</span>{tag}"
    return f'<button class="{kind}" title="Draw it (B)">{inside}</button>'


def _badge(mark: str, amount: str) -> str:
    sign, colour = _MARKS[mark]
    return f'<span class="mark" title="{mark}" style="background:{colour}">{sign} {amount}</span>'


def _percentages(chances: list[float], record: Record) -> list[int]:
    house = [] if record.game.house is None else [max(0.0, 1 - sum(chances))]
    return [round(100 * chance) for chance in (*chances, *house)]
