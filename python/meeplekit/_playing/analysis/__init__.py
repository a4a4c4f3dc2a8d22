"""The best whole turns in a position."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, SupportsIndex

from meeplekit._native import InvalidInput, State
from meeplekit._playing.analysis.judge import Budget, Judge
from meeplekit._playing.analysis.replies import expected_reply
from meeplekit._playing.analysis.turn import RatedTurn
from meeplekit._records.record.reading import play_text
from meeplekit._records.record.turns import goes_on
from meeplekit._support.files import naming

if TYPE_CHECKING:
    from meeplekit._native import _Evaluator, _Reward

__all__ = ["RatedTurn", "analyse"]

DEFAULT_SECONDS = 2.0
MAX_TOP = 1000

# The most visited turn is not always the best, so a few are compared even if one is asked for.
_CANDIDATES = 6


def analyse(
    state: State,
    *,
    top: int = 5,
    seconds: float | None = None,
    simulations: int | None = None,
    seed: int | None = 0,
    threads: int = 1,
    include: Iterable[str | Iterable[SupportsIndex]] = (),
    evaluator: _Evaluator | None = None,
    leaves: int | None = None,
    reward: _Reward = "win",
) -> list[RatedTurn]:
    """Up to `top` whole turns for the player to move, the best first, from what that player knows.

    It stops after `seconds` or `simulations`, whichever comes first: by default, after two seconds.
    Half goes to finding turns, and half to rating each against the same luck. The turns in
    `include`, as ids or as text, are listed however they rank; one that stops short is finished.
    `evaluator`, `leaves` and `reward` are as in `search`.
    """
    if not 1 <= operator.index(top) <= MAX_TOP:
        raise InvalidInput(f"top must be 1 to {MAX_TOP}, not {top}")
    if isinstance(include, str):
        raise InvalidInput(f"include is a list of turns, such as [{include!r:.60}]")
    if seconds is None and simulations is None:
        seconds = DEFAULT_SECONDS
    half = Budget.checked(simulations, seconds).share(1 / 2)
    judge = Judge(state, seed, threads=threads, evaluator=evaluator, leaves=leaves, reward=reward)
    asked = [judge.finished(_actions(state, turn)) for turn in include]
    rated = judge.rate([*asked, *judge.find(max(top, _CANDIDATES), half)], half)
    asked_ends = set(map(judge.end_key, asked))
    return [
        replace(turn, reply=expected_reply(judge, turn))
        for rank, turn in enumerate(rated)
        if rank < top or judge.end_key(turn.actions) in asked_ends
    ]


def _actions(state: State, turn: str | Iterable[SupportsIndex]) -> list[int]:
    """The ids of a caller's turn, which must be legal and stop where the turn or a draw does."""
    if not isinstance(turn, Iterable):
        raise InvalidInput(
            f"include is a list of turns, each a text or a list of ids, not {turn!r:.60}"
        )
    texts = [text.strip() for text in turn.split(";")] if isinstance(turn, str) else []
    given: list[str | SupportsIndex] = [*filter(None, texts)] if texts else [*turn]
    ahead, actions = state.with_chance("explicit"), []
    with naming("include"):
        for action in given:
            if not goes_on(state, ahead):
                raise InvalidInput(f"{turn!r:.60} goes on past a draw or the end of the turn")
            if isinstance(action, str):
                actions.append(play_text(ahead, action))
            else:
                ahead.apply_action(action)
                actions.append(operator.index(action))
    return actions
