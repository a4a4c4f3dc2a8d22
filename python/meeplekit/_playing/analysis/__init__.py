"""The best whole turns in a position."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, SupportsIndex

from meeplekit._native import InvalidInput, Searcher, State
from meeplekit._playing.analysis.rating import rated_turns
from meeplekit._playing.analysis.replies import expected_reply
from meeplekit._playing.analysis.turn import RatedTurn
from meeplekit._records.record.reading import play_text
from meeplekit._records.record.turns import goes_on
from meeplekit._support.files import naming
from meeplekit._support.seeds import checked_seed

if TYPE_CHECKING:
    from meeplekit._native import _Evaluator, _Reward

__all__ = ["RatedTurn", "analyse"]

DEFAULT_SECONDS = 2.0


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
    Half goes to finding turns, and half to rating each against the same luck; a solved ending takes
    less. The turns in `include`, as ids or as text, are listed however they rank; one that stops
    short is finished. `evaluator`, `leaves` and `reward` are as in `search`.
    """
    if not isinstance(state, State):
        raise TypeError(f"state must be a State, not {state!r:.60}")
    if isinstance(include, str):
        raise InvalidInput(f"include is a list of turns, such as [{include!r:.60}]")
    if seconds is None and simulations is None:
        seconds = DEFAULT_SECONDS
    seed = checked_seed(seed)
    searcher = Searcher(
        simulations, seconds, seed, threads, evaluator=evaluator, leaves=leaves, reward=reward
    )

    def best_turn(world: State) -> list[int]:
        return world.best_turns(1, evaluator=evaluator, reward=reward)[0][0]

    # With nobody to move, the search's own refusal says why.
    asked = [_actions(state, turn) for turn in include] if state.current_player() >= 0 else []
    return [
        replace(turn, reply=expected_reply(turn, reply, best_turn, seed))
        for turn, reply in rated_turns(searcher, state, top, asked)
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
