"""The work that every game is timed on, here and in OpenSpiel alike."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

import meeplekit as mk
from meeplekit.bench.case import Case

_DEALS = range(8)
_PERFT_RUNS = 20_000
_CLONES = 1000


def playouts(game: mk.Game, games_a_deal: int = 25, threads: int = 1) -> Case:
    """Uniformly random games from fixed deals."""
    deals = [game.new_initial_state(seed=seed) for seed in _DEALS]

    def call() -> int:
        return sum(
            mk.playouts(deal, games_a_deal, seed, threads).decisions
            for seed, deal in enumerate(deals)
        )

    return Case("random playouts", "decisions", call(), call, games=games_a_deal * len(deals))


def perft(game: mk.Game) -> Case:
    """Perft from a fixed deal, deep enough to hide the call."""
    state, depth = game.new_initial_state(seed=0), 1
    while (runs := mk.perft(state, depth)) < _PERFT_RUNS:
        depth += 1
    return Case(f"perft, depth {depth}", "runs", runs, lambda: mk.perft(state, depth))


def python_loop(starts: Sequence[Any]) -> Case:
    """Random games stepped from Python, on our states or OpenSpiel's."""

    rng = random.Random(0)
    # Drawn beforehand, so that the loop times the engine rather than `random`.
    picks = [rng.randrange(1 << 20) for _ in range(10_000)]

    def call() -> int:
        steps = 0
        for start in starts:
            state = start.clone()
            while legal := state.legal_actions():
                state.apply_action(legal[picks[steps] % len(legal)])
                steps += 1
        return steps

    return Case("Python loop", "steps", call(), call)


def clones(state: Any) -> Case:
    """`clone` called from Python."""

    def call() -> None:
        for _ in range(_CLONES):
            state.clone()

    return Case("clone", "calls", _CLONES, call)


def cases(game: mk.Game) -> list[Case]:
    """The rows that every game has."""
    deals = [game.new_initial_state(seed=seed) for seed in _DEALS]
    return [perft(game), playouts(game), python_loop(deals), clones(deals[0])]
