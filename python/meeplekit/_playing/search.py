"""One search from one state."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from meeplekit._native import Searcher, SearchResult, State

if TYPE_CHECKING:
    from meeplekit._native import _Evaluator


def search(
    state: State,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int | None = 0,
    threads: int = 1,
    *,
    policy: Literal["heuristic", "random"] = "heuristic",
    horizon: int | None = None,
    priors: bool | None = None,
    exploration: float = 1.5,
    memory_mb: int = 256,
    evaluator: _Evaluator | None = None,
    leaves: int | None = None,
    reward: Literal["win", "score", "margin"] = "win",
) -> SearchResult:
    """Information-set Monte Carlo tree search, from what the player to move knows.

    It stops after `simulations` or `seconds`, whichever comes first. Each of `threads` grows its
    own tree with a share of the simulations, and together they stop growing at `memory_mb`.
    A simulation looks at most `horizon` turns ahead, and plays by `policy` outside the tree. With
    `priors`, each action's evaluation guides the search. By default the heuristic policy has priors
    and the game's own horizon, and the random policy has none and plays to the end. With those
    defaults, The Grand Carnival and Al Cabohne race the best whole turns in place of a tree.

    `evaluator` is a `Network`, or a function `(observations, masks) -> (priors, values)`. A
    function takes the place of playouts, and gets up to `leaves` positions a call; `exploration`
    is then PUCT's constant, and a finished game is worth its `reward`.
    """
    searcher = Searcher(
        simulations,
        seconds,
        seed,
        threads,
        policy,
        horizon,
        priors,
        exploration,
        memory_mb,
        evaluator=evaluator,
        leaves=leaves,
        reward=reward,
    )
    return searcher.search(state)
