"""The page of a review: a replay with win chances, marks and the better turns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from meeplekit._record.result import shown_names
from meeplekit.render.canvas import escape
from meeplekit.render.page.chart import Dot
from meeplekit.render.page.frames import Frame, split_frames
from meeplekit.render.page.layout import Step, Verdicts, lay_out, told

if TYPE_CHECKING:
    from meeplekit import Choice, RatedTurn, Record, Review, ReviewedTurn

# Chess's signs, so that the marks differ in more than colour.
_MARKS = {
    "inaccuracy": ("?!", "#2a6fb0"),
    "mistake": ("?", "#b35c00"),
    "blunder": ("??", "#c0261c"),
}


def review_page(review: Review) -> str:
    """The HTML behind `Review.to_html`."""
    record, verdicts = review.record, Verdicts()
    frames = split_frames(record)
    choices = [(turn, part) for turn in review.turns for part in turn.parts]
    steps = []
    for frame, (turn, part) in zip(frames, choices, strict=False):
        steps.append(step := _judged(frame, turn, part, record))
        if turn.mark is not None and part.played is turn.played:
            sign, colour = _MARKS[turn.mark]
            label = f'title="{turn.mark}" style="background:{colour}"'
            step.tag = f'<span class="mark" {label}>{sign} {turn.loss:.0%}</span>'
            verdicts.dots.append(Dot(turn.player, len(steps) - 1, colour))
    # The end has no verdict, and nor has a turn that the record breaks off.
    for frame in frames[len(steps) :]:
        note = f"<p>{escape(told(frame, record.names))}</p>"
        if steps and not frame.state.is_terminal():
            steps.append(Step(frame, steps[-1].values, note))
        else:
            steps.append(Step(frame, _percentages(frame.state.win_chances(), record), note))
    for row in review.summary():
        counts = [f"{row[mark]}{sign}" for mark, (sign, _) in _MARKS.items()]
        title = "inaccuracies, mistakes and blunders"
        verdicts.tallies.append(f'<small title="{title}">{" &nbsp;".join(counts)}</small>')
    return lay_out(record, steps, verdicts)


def _judged(frame: Frame, turn: ReviewedTurn, part: Choice, record: Record) -> Step:
    played = _option("played", "Played", part.played, told(frame, record.names))
    step = Step(frame, _percentages(part.played.win_chances or [], record), played)
    # Less than the page can show as a difference is within the search's noise.
    if part.loss < 0.01:
        step.note += "<p>Nothing clearly better was found.</p>"
        return step
    words = part.best.describe(shown_names(record.names)) or part.best.text
    step.note += _option("better", "Better", part.best, words)
    if turn.mark is not None:
        step.note += f"<p>Turn {turn.number} gives away {turn.loss:.0%}: {turn.mark}.</p>"
    step.better = part.best.actions
    return step


def _option(kind: str, label: str, turn: RatedTurn, words: str) -> str:
    label = f"<b>{label} {turn.win_chance:.0%}</b>"
    return (
        f'<button class="{kind}" title="Draw it (B)">{label}<span>{escape(words)}</span></button>'
    )


def _percentages(chances: list[float], record: Record) -> list[int]:
    house = [] if record.game.house is None else [max(0.0, 1 - sum(chances))]
    return [round(100 * chance) for chance in (*chances, *house)]
