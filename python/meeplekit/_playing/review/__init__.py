"""A game's turns, each against the best one that a search finds; and the luck of its draws."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from itertools import groupby

from meeplekit._native import Follower, InvalidInput, Network, Searcher, State
from meeplekit._playing.analysis.rating import Budget, rated_turns
from meeplekit._playing.luck import luck_of_turns
from meeplekit._playing.review.result import Choice, Review, ReviewedTurn
from meeplekit._records.parts import Part, split_parts
from meeplekit._records.record import Record
from meeplekit._records.record.turns import SEPARATOR, goes_on
from meeplekit._support.seeds import checked_seed
from meeplekit._support.terminal import progress_bar

__all__ = ["Choice", "Review", "ReviewedTurn", "review"]

#: By default a game gets this long, and no turn more than `_TURN_SECONDS`.
GAME_SECONDS = 40.0
_TURN_SECONDS = 1.0


def review(
    record: Record | Follower,
    seconds: float | None = None,
    *,
    simulations: int | None = None,
    seed: int | None = 0,
    threads: int = 1,
    network: Network | None = None,
    names: Iterable[str] | None = None,
    progress: bool | None = None,
    report: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge each turn of a record, or of a follower's player, by what its player knew.

    `seconds` and `simulations` are for each turn; by default the whole game gets 40 seconds, and
    no turn more than one. `names` are what the review calls the seats. `progress` shows a bar; by
    default, in a terminal or a notebook. `report(done, turns)` is called after each turn.
    """
    if not isinstance(record, Record | Follower):
        raise InvalidInput(f"record must be a Record or a Follower, not {record!r:.60}")
    if not isinstance(network, Network | None):
        raise InvalidInput(f"network must be a Network, not {network!r:.60}")
    game = record.clone() if isinstance(record, Follower) else Record.from_text(record.to_text())
    if names is None and isinstance(game, Record):
        names = game.names
    names = Record(game.state, names).names
    parts = split_parts(game)
    viewer = game.player if isinstance(game, Follower) else None
    turns = _turns_to_judge(parts, game.state, viewer)
    if seconds is None and simulations is None:
        seconds = min(_TURN_SECONDS, GAME_SECONDS / max(1, len(turns)))
    budget, rng = Budget.checked(simulations, seconds), random.Random(checked_seed(seed))
    luck = luck_of_turns(game.game, parts, network)
    reviewed: list[ReviewedTurn] = []
    with progress_bar(len(turns), "turns", progress) as bar:
        for text, turn in turns:
            choices = []
            for part in turn:
                share = budget.share(1 / len(turn))
                searcher = Searcher(*share, rng.getrandbits(64), threads, evaluator=network)
                choices.append(_judged(searcher, part.state, part.decisions))
            number, player = turn[0].number, turn[0].player
            reviewed.append(ReviewedTurn(number, player, text, choices, luck[number].tolist()))
            bar.update()
            if report is not None:
                report(len(reviewed), len(turns))
    total = luck.sum(axis=0).tolist()
    if isinstance(game, Follower):
        return Review(None, reviewed, total, names, game)
    return Review(game, reviewed, total, names)


def _turns_to_judge(
    parts: list[Part], end: State, viewer: int | None
) -> list[tuple[str, list[Part]]]:
    """Each one's text and parts, but for a part that an unfinished game breaks off."""
    turns = []
    for number, run in groupby(parts, lambda part: part.number):
        turn = list(run)
        text, last = SEPARATOR.join(part.text for part in turn), turn[-1]
        if (
            last is parts[-1]
            and len(last.decisions) == len(last.steps)
            and goes_on(last.state, end)
        ):
            turn.pop()
        if number > 0 and turn and viewer in (None, last.player):
            turns.append((text, turn))
    return turns


def _judged(searcher: Searcher, state: State, played: list[int]) -> Choice:
    rated = [turn for turn, _ in rated_turns(searcher, state, 1, [played])]
    return Choice(next(turn for turn in rated if turn.actions == played), rated[0])
