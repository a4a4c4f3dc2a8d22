"""OpenSpiel as a yardstick. It has none of our games, so each is held against its nearest one."""

from __future__ import annotations

import random
from statistics import fmean
from typing import Any

import pyspiel

from meeplekit.bench import engine
from meeplekit.bench.case import Case

NEAREST = {"five_tribes": "mancala", "grand_carnival": "pentago", "al_cabohne": "hearts"}

_ROLLOUTS = 100


def first_decision(name: str) -> Any:
    """A fixed state of that OpenSpiel game, after any deal."""
    state, rng = pyspiel.load_game(name).new_initial_state(), random.Random(0)
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def playouts(name: str) -> Case:
    """Random games played in C++. Every step counts, even one with a single legal action."""
    root, rng = first_decision(name), random.Random(0)

    def length() -> int:
        state, steps = root.clone(), 0
        while legal := state.legal_actions():
            state.apply_action(rng.choice(legal))
            steps += 1
        return steps

    # One simulation evaluates the root alone, by that many rollouts.
    evaluator = pyspiel.RandomRolloutEvaluator(_ROLLOUTS, 1)
    bot = pyspiel.MCTSBot(root.get_game(), evaluator, 2.0, 1, 1000, False, 1, False)
    steps = _ROLLOUTS * fmean(length() for _ in range(1000))
    return Case("random playouts", "steps", steps, lambda: bot.mcts_search(root), games=_ROLLOUTS)


def python_loop() -> Case:
    """Our Python loop on mancala, whose calls are OpenSpiel's fastest."""
    return engine.python_loop([first_decision("mancala")] * 40)


def clones() -> Case:
    """`clone` of mancala's first state, which has no history to copy."""
    return engine.clones(first_decision("mancala"))


def yardsticks(game: str) -> dict[str, tuple[str, Case]]:
    """For each of our game's rows that has one, OpenSpiel's game and the same work in it."""
    nearest = NEAREST[game]
    pairs = [(nearest, playouts(nearest)), ("mancala", python_loop()), ("mancala", clones())]
    return {case.work: (name, case) for name, case in pairs}
