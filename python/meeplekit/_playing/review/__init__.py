"""A game's turns, each against the best one that a search finds."""

from __future__ import annotations

import random

from meeplekit._native import InvalidInput, Network
from meeplekit._playing.analysis.judge import Budget, Judge
from meeplekit._playing.review.result import Choice, Review, ReviewedTurn
from meeplekit._records.record import Record
from meeplekit._records.record.turns import Part, Turn, goes_on, split_parts
from meeplekit._support.seeds import checked_seed
from meeplekit._support.terminal import progress_bar

__all__ = ["Choice", "Review", "ReviewedTurn", "review"]

#: By default a game gets this long, and no turn more than `_TURN_SECONDS`.
GAME_SECONDS = 40.0
_TURN_SECONDS = 1.0
_CANDIDATES = 4


def review(
    record: Record,
    seconds: float | None = None,
    *,
    simulations: int | None = None,
    seed: int | None = 0,
    threads: int = 1,
    network: Network | None = None,
    progress: bool | None = None,
) -> Review:
    """Judge each turn of a record by what its player knew, without hindsight.

    `seconds` and `simulations` are for each turn; by default the whole game gets 40 seconds, and
    no turn more than one. `progress` shows a bar; by default, in a terminal or a notebook.
    """
    if not isinstance(record, Record):
        raise InvalidInput(f"record must be a Record, as Record.load gives, not {record!r:.60}")
    if not isinstance(network, Network | None):
        raise InvalidInput(f"network must be a Network, not {network!r:.60}")
    record = Record.from_text(record.to_text())
    turns = [(turn, parts) for turn in record.turns() if (parts := _whole_parts(turn))]
    if seconds is None and simulations is None:
        seconds = min(_TURN_SECONDS, GAME_SECONDS / max(1, len(turns)))
    budget, rng = Budget.checked(simulations, seconds), random.Random(checked_seed(seed))
    reviewed: list[ReviewedTurn] = []
    with progress_bar(len(turns), "turns", progress) as bar:
        for turn, parts in turns:
            choices = []
            for part in parts:
                judge = Judge(part.before, rng.getrandbits(64), threads=threads, evaluator=network)
                choices.append(_judged(judge, part.decisions, budget.share(1 / len(parts))))
            reviewed.append(ReviewedTurn(turn.number, turn.player, turn.text, choices))
            bar.update()
    return Review(record, reviewed)


def _whole_parts(turn: Turn) -> list[Part]:
    """The turn's parts, but for one that an unfinished record breaks off."""
    parts = split_parts(turn)
    if parts and not parts[-1].draws and goes_on(turn.before, turn.after):
        parts.pop()
    return parts


def _judged(judge: Judge, played: list[int], budget: Budget) -> Choice:
    third = budget.share(1 / 3)
    rated = judge.rate([played, *judge.find(_CANDIDATES, third)], third)
    if rated[0].actions != played:
        # The first of several is partly first by luck, so the loss comes from a rematch.
        rated = judge.rate([played, rated[0].actions], third)
    return Choice(next(turn for turn in rated if turn.actions == played), rated[0])
