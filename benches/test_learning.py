"""Batched steps and batched search, against what OpenSpiel offers for the same work."""

import functools
import os
import random
from types import SimpleNamespace

import numpy as np
import pytest
from open_spiel.python import rl_environment, vector_env
from open_spiel.python.algorithms import mcts

import meeplekit as mk
from meeplekit.bench import open_spiel
from meeplekit.bench.case import Case

every_game = pytest.mark.parametrize("name", mk.GAMES)

GAMES = 1024
ROOTS, SIMULATIONS = 256, 100


@functools.cache
def all_through(name):
    """States from every stage of random games, shuffled."""
    env, parts = mk.VectorEnv(mk.load_game(name), 128, seed=0), []
    for step in range(1600):
        env.step(env.random_actions())
        if step % 20 == 0:
            parts.append(mk.States(env))
    states = mk.States.concatenate(parts)
    return states[np.random.default_rng(0).permutation(len(states))]


def steps(name, games=GAMES, reuse=False, then=None, **settings):
    """Random steps into fresh arrays, or into the same ones; `then` gets the observations."""
    env = mk.VectorEnv(mk.load_game(name), games, seed=0, **settings)
    first = env.reset(states=all_through(name)[:games])
    repeats = max(1, 10 * GAMES // games)

    def call():
        for _ in range(repeats):
            batch = env.step(env.random_actions(), first if reuse else None)
            if then:
                then(batch.observations)

    return Case("batched steps", "steps", repeats * games, call)


def their_steps():
    """The same on oware, whose observation is 14 numbers. More games do not make it faster."""
    games, repeats, rng = 64, 20, random.Random(0)
    env = vector_env.SyncVectorEnv([rl_environment.Environment("oware") for _ in range(games)])
    latest, outputs = env.reset(), [SimpleNamespace() for _ in range(games)]

    def call():
        nonlocal latest
        for _ in range(repeats):
            for output, step in zip(outputs, latest, strict=True):
                seen = step.observations
                output.action = rng.choice(seen["legal_actions"][seen["current_player"]])
            latest, *_ = env.step(outputs, reset_if_done=True)

    return Case("batched steps", "steps", repeats * games, call)


@every_game
def test_vector_env(gate, name):
    gate(f"{name} VectorEnv / OpenSpiel oware", steps(name), their_steps(), floor=35, target=80)


@every_game
def test_ten_times_the_games(gate, name):
    large, usual = (steps(name, games, reuse=True) for games in (10 * GAMES, GAMES))
    gate(f"{name} VectorEnv of 10,240 / 1,024, with out=", large, usual, floor=0.35, target=0.85)


@every_game
def test_scaled_steps(gate, name):
    scale = mk.load_game(name).observation_scale()
    ours, by_numpy = steps(name, scaled=True), steps(name, then=lambda counts: counts * scale)
    gate(f"{name} scaled steps / int16, scaled in numpy", ours, by_numpy, floor=1, target=1.3)


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
def test_two_threads(gate):
    two, one = (steps("five_tribes", 10 * GAMES, reuse=True, threads=n) for n in (2, 1))
    gate("VectorEnv of 10,240, 2 threads / 1", two, one, floor=0.9, target=1.8, threads=2)


def our_leaves(game):
    """PUCT from roots all through a game. The evaluator costs nothing, on both sides."""
    env, roots = mk.VectorEnv(game, 1, seed=0), []
    while len(roots) < ROOTS:
        roots += env.states()
        for _ in range(5):
            env.step(env.random_actions())
    priors = np.ones((ROOTS, game.num_distinct_actions()), np.float32)
    values, leaves = np.zeros((ROOTS, game.num_players()), np.float32), []

    def evaluator(observations, masks):
        leaves.append(len(masks))
        return priors[: len(masks)], values[: len(masks)]

    def call():
        leaves.clear()
        mk.search_many(roots, SIMULATIONS, evaluator)
        return sum(leaves)

    return Case("PUCT", "leaves", call(), call)


class FreeEvaluator(mcts.Evaluator):
    """Reads what a network needs of each leaf, once, and answers without one."""

    leaves = 0

    def evaluate(self, state):
        self.leaves += 1
        state.observation_tensor(), state.legal_actions_mask()
        return 0.0, 0.0

    def prior(self, state):
        legal = state.legal_actions()
        return [(action, 1 / len(legal)) for action in legal]


def their_leaves():
    """The search of OpenSpiel's Python AlphaZero, the one that takes a Python network."""
    root, evaluator = open_spiel.first_decision("oware"), FreeEvaluator()
    rng, rule = np.random.RandomState(0), mcts.SearchNode.puct_value
    bot = mcts.MCTSBot(root.get_game(), 1.5, SIMULATIONS, evaluator, False, rng, rule)

    def call():
        evaluator.leaves = 0
        bot.mcts_search(root)
        return evaluator.leaves

    return Case("PUCT", "leaves", call(), call)


@every_game
def test_search_many(gate, name):
    ours = our_leaves(mk.load_game(name))
    gate(f"{name} search_many / OpenSpiel Python PUCT on oware", ours, their_leaves(), floor=4)
