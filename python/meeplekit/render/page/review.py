"""The page of a review: a replay with win chances, marks, verdicts and the better turns."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from meeplekit._playing.review import words
from meeplekit._records.record.result import shown_names
from meeplekit.render.canvas import escape
from meeplekit.render.page.chart import Dot
from meeplekit.render.page.frames import split_frames
from meeplekit.render.page.layout import Step, Verdicts, lay_out, told

if TYPE_CHECKING:
    from meeplekit import Game, RatedTurn, Review, ReviewedTurn
    from meeplekit._records.parts import Part

# Chess's signs, so that the marks differ in more than colour.
_MARKS = {
    "inaccuracy": ("?!", "#2a6fb0"),
    "mistake": ("?", "#b35c00"),
    "blunder": ("??", "#c0261c"),
}
_NOT_SERVED = "To play it again, open this game with: meeplekit review FILE --browser"


def review_page(review: Review, served: bool = False) -> str:
    """The HTML behind `Review.to_html`. Where the table has `served` it, turns can be replayed."""
    game, names, verdicts = review.game, review.names, Verdicts()
    viewer = None if review.follower is None else review.follower.player
    turns, steps = {turn.number: turn for turn in review.turns}, list[Step]()
    for frame in split_frames(review._source()):
        happened = told(frame, names, viewer)
        turn, part = turns.get(frame.number), sum(at.frame.number == frame.number for at in steps)
        if turn is not None and part < len(turn.parts):
            steps.append(_judged(frame, happened, turn, part, review, served))
            if steps[-1].tag and turn.mark is not None:
                verdicts.dots.append(Dot(turn.player, len(steps) - 1, _MARKS[turn.mark][1]))
        # The end has no verdict. Nor has a turn that is broken off, or a followed game's rival's.
        elif steps and (viewer is not None or not frame.state.is_terminal()):
            steps.append(Step(frame, steps[-1].values, _paragraph(happened)))
        else:
            chances = _percentages(frame.state.win_chances(), game)
            steps.append(Step(frame, chances, _paragraph(happened)))
    steps[-1].note += _paragraph(review.verdict())
    for row in review.summary():
        badges = [_badge(mark, row[mark]) for mark in _MARKS if row[mark]]
        verdicts.tallies.append("".join(badges))
        verdicts.grades.append(_grade(row))
    return lay_out(game, names, steps, verdicts, viewer)


def _judged(
    frame: Part, happened: str, turn: ReviewedTurn, part: int, review: Review, served: bool
) -> Step:
    choice, names = turn.parts[part], shown_names(review.names)
    mark = turn.mark if choice.played is turn.played else None
    tag = "" if mark is None else _badge(mark)
    note = _paragraph(words.cost(choice, turn)) + _option("played", choice.played, happened, tag)
    step = Step(frame, _percentages(choice.played.win_chances or [], review.game), note, tag)
    if mark or words.has_better(choice):
        step.better = choice.best.actions
        step.note += _option("better", choice.best, words.better(choice, names))
        step.note += _paragraph(words.gain(choice, names))
        if served:
            where = f'data-number="{turn.number}" data-part="{part}"'
            step.note += f'<button class="again" {where}>Play it again</button>'
    if choice is turn.parts[-1]:
        step.note += _paragraph(words.luck(turn, names))
    if mark and not served:
        step.note += f'<p class="aside">{_NOT_SERVED}</p>'
    return step


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def _option(kind: str, turn: RatedTurn, text: str, tag: str = "") -> str:
    inside = f"<b>{kind.capitalize()}: {turn.win_chance:.0%} to win{tag}</b>{escape(text)}"
    return f'<button class="{kind}" title="Draw it (B)">{inside}</button>'


def _badge(mark: str, count: int | None = None) -> str:
    sign, colour = _MARKS[mark]
    text = sign if count is None else f"{sign} {count}"
    return f'<span class="mark" title="{mark}" style="background:{colour}">{text}</span>'


def _grade(row: dict[str, Any]) -> str:
    skill = f"{row['skill']}: {row['points_lost']:.1f} points lost, " if row["turns"] else ""
    return f'<span class="aside">{f"{skill}luck".capitalize()} {row["luck"]:+.1f}</span>'


def _percentages(chances: list[float], game: Game) -> list[int]:
    house = [] if game.house is None else [max(0.0, 1 - sum(chances))]
    return [round(100 * chance) for chance in (*chances, *house)]
