"""A review's verdicts, in words. Each function takes names as `shown_names` gives them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from meeplekit._playing.review.grades import INACCURACY, INACCURACY_POINTS
from meeplekit.render.words import in_plain_words

if TYPE_CHECKING:
    from meeplekit import Choice, RatedTurn, Review, ReviewedTurn

# Smaller differences are within the search's noise: in chances, and in inaccuracies' worth.
_LEAST_CHANCE, _LEAST_WORTH = 0.01, 0.25


def has_better(choice: Choice) -> bool:
    """Whether the best turn is enough better to be shown."""
    return choice.loss >= _LEAST_CHANCE or choice.points_lost >= _least_points(choice)


def cost(choice: Choice, turn: ReviewedTurn) -> str:
    """What that part of the turn gave away. The part that lost most has the turn's mark."""
    mark = turn.mark if choice.played is turn.played else None
    if not (mark or has_better(choice)):
        return "Nothing clearly better was found."
    played, best = choice.played.win_chance or 0.0, choice.best.win_chance or 0.0
    losses = []
    if choice.points_lost >= 0.05:
        game = choice.played.before.game
        field = " against the others' mean" * (game.num_players() + bool(game.house) > 2)
        losses.append(f"loses {choice.points_lost:.1f} points{field}")
    if choice.loss >= _LEAST_CHANCE:
        losses.append(f"takes the chance to win from {best:.0%} to {played:.0%}")
    words = f"{_with_article(mark) if mark else 'Not the best'}: it {' and '.join(losses)}"
    if best < INACCURACY or played > 1 - INACCURACY:
        words += f", in a game that was as good as {'lost' if best < INACCURACY else 'won'}"
    if mark and sum(map(has_better, turn.parts)) > 1:
        words += f". The whole turn loses {turn.points_lost:.1f} points and {turn.loss:.0%}"
    return f"{words}."


def gain(choice: Choice, names: Sequence[str]) -> str:
    """What the better turn brings, at once and by the end; empty if nothing can be said."""
    played, best, sentences = _scored(choice.played), _scored(choice.best), []
    total = best.pop("total") - played["total"]
    changes = sorted(((best[key] - played[key], key) for key in best), reverse=True)
    listed = ", ".join(f"{key.replace('_', ' ')} {by:+}" for by, key in changes if by)
    if listed:
        amount = f"{abs(total)} {'more' if total > 0 else 'less'}" if total else "as much"
        sentences.append(f"The better turn scores {amount} at once ({listed}).")
    ends = list(zip(names, choice.best.points or (), choice.played.points or (), strict=False))
    if choice.best.house_points is not None and choice.played.house_points is not None:
        house = f"the {choice.best.before.game.house}"
        ends.append((house, choice.best.house_points, choice.played.house_points))
    shifts = [
        f"{abs(by):.1f} {'more' if by > 0 else 'fewer'} points for {name}"
        for name, better, worse in ends
        if abs(by := better - worse) >= _least_points(choice)
    ]
    if shifts:
        subject = "it" if sentences else "the better turn"
        sentences.append(f"By the end, {subject} should mean {_and(shifts)}.")
    return " ".join(sentences)


def turn_verdict(turn: ReviewedTurn, names: Sequence[str]) -> str:
    """The cost of the turn; and of the part that lost most, any better turn and its gain."""
    worst = turn._worst()
    if not (turn.mark or has_better(worst)):
        return cost(worst, turn)
    return f"{cost(worst, turn)} Better: {better(worst, names)} {gain(worst, names)}".strip()


def better(choice: Choice, names: Sequence[str]) -> str:
    best = choice.best
    return in_plain_words(best.before.game, best.describe, names) or f"{best.text}."


def luck(turn: ReviewedTurn, names: Sequence[str]) -> str:
    """What the turn's draws brought; empty if that is little."""
    least = _least_points(turn.parts[0])
    shifts = [
        f"{name} {by:+.1f}" for name, by in zip(names, turn.luck, strict=True) if abs(by) >= least
    ]
    return f"Luck of this turn's draws, in points: {', '.join(shifts)}." if shifts else ""


def game_verdict(review: Review, names: Sequence[str]) -> str:
    """Each judged player's skill and luck, and which of the two told more."""
    rows, sentences = review.summary(), []
    for name, row in zip(names, rows, strict=True):
        if row["turns"]:
            luck = f"{'brought' if row['luck'] >= 0 else 'cost'} {abs(row['luck']):.1f}"
            sentences.append(
                f"{name}: {row['skill']} play, which gave away {row['points_lost']:.1f} points; "
                f"the draws {luck}."
            )
    if len(rows) == len(sentences) == 2:
        skill = rows[1]["points_lost"] - rows[0]["points_lost"]
        fortune = rows[0]["luck"] - rows[1]["luck"]
        sentences.append(
            f"Skill was worth {abs(skill):.1f} points to {names[skill < 0]}, "
            f"and luck {abs(fortune):.1f} to {names[fortune < 0]}."
        )
    return " ".join(sentences)


def _least_points(choice: Choice) -> float:
    return _LEAST_WORTH * INACCURACY_POINTS[choice.played.before.game.name]


def _scored(turn: RatedTurn) -> dict[str, int]:
    """The mover's own points after it, which hold no secret of another's."""
    after = turn.before.with_chance("explicit")
    after.apply_actions(turn.actions)
    return after.score_breakdown()[turn.player]


def _with_article(mark: str) -> str:
    return f"{'An' if mark == 'inaccuracy' else 'A'} {mark}"


def _and(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]
