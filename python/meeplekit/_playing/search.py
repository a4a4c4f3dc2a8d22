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
    """The best turn for the player to move, from what they know. The state is left as it is.

    It stops after `simulations` or `seconds`, whichever comes first, or once it has `proven` its
    answer. One of the two is needed; `seconds` alone also stops at 100 million simulations. With a
    budget of simulations, the same `seed` and `threads` give the same result. Threads share the
    simulations; at most two for each core run at a time, and one solves an ending. It looks at most
    `horizon` turns ahead, this one included, and keeps at most `memory_mb`. `exploration` weighs
    the exploration bonus: in the tree, it is PUCT's constant.

    By default, and with a `Network` or a `PointsEvaluator` as the `evaluator`, it is the plan
    search, over whole turns. `policy="random"` and `priors=False` call for the tree, with playouts
    by that policy. So does a function `(observations, masks) -> (priors, values)`, to which a
    finished game is worth its `reward`. It gets up to `leaves` positions a call: by default a
    sixteenth of the simulations, up to 16.

    An argument that would have no effect is refused: `reward` and `leaves` without such a function,
    and `policy` and `priors` with one.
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
