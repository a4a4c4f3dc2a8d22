"""The work of a bot or a learner: search, best turns, and many states at once."""

from __future__ import annotations

import random

import meeplekit as mk
from meeplekit.bench.case import Case

_SIMULATIONS = 100
_BATCH = 256


def turn_starts(game: mk.Game, count: int) -> list[mk.State]:
    """Positions with a choice, spread through a game. Its play is random, because a bot's would
    change from one version to the next, and the work with it.
    """
    state, rng, starts = game.new_initial_state(seed=0), random.Random(0), dict[int, mk.State]()
    while legal := state.legal_actions():
        if len(legal) > 1:
            starts.setdefault(state.turn_number(), state.clone())
        state.apply_action(legal[int(rng.random() * len(legal))])
    found = list(starts.values())
    return [found[len(found) * (2 * at + 1) // (2 * count)] for at in range(count)]


def search(game: mk.Game) -> Case:
    """The default search."""
    states = turn_starts(game, 3)

    def call() -> int:
        return sum(mk.search(state, _SIMULATIONS).simulations for state in states)

    return Case("search", "simulations", call(), call)


def best_turns(game: mk.Game) -> Case:
    states = turn_starts(game, 6)
    return Case("best_turns(8)", "calls", len(states), lambda: [at.best_turns(8) for at in states])


def children(game: mk.Game) -> Case:
    """Every child of a batch of states."""
    batch = mk.States(turn_starts(game, _BATCH))
    return Case("States.children", "states", len(batch.children().states), batch.children)


def observations(game: mk.Game) -> Case:
    batch = mk.States(turn_starts(game, _BATCH))
    return Case("States.observations", "states", len(batch), batch.observations)


def vector_env(game: mk.Game) -> Case:
    """Random steps with observations and masks, once the games have drifted apart."""
    env = mk.VectorEnv(game, _BATCH, seed=0)
    out = env.reset()

    def call() -> None:
        env.step(env.random_actions(), out)

    for _ in range(1000):
        call()
    return Case("VectorEnv.step", "steps", _BATCH, call)


def cases(game: mk.Game) -> list[Case]:
    """The rows that every game has."""
    return [make(game) for make in (search, best_turns, children, observations, vector_env)]
