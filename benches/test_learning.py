"""Batched steps and batched search, against what OpenSpiel offers for the same work."""

import random
from types import SimpleNamespace

import numpy as np
import pytest
from open_spiel.python import rl_environment, vector_env
from open_spiel.python.algorithms import mcts

import meeplekit as mk
from meeplekit.bench import open_spiel
from meeplekit.bench.case import Case

pytestmark = pytest.mark.parametrize("name", mk.GAMES)

GAMES = 1024
ROOTS, SIMULATIONS = 256, 100


def our_steps(game):
    """Random steps into fresh arrays. A call is long enough to hold every phase of a game."""
    env, steps = mk.VectorEnv(game, GAMES), 50
    for _ in range(2000):  # until the slots are spread over whole games
        env.step(env.random_actions())

    def call():
        for _ in range(steps):
            env.step(env.random_actions())

    return Case("batched steps", "steps", steps * GAMES, call)


def their_steps():
    """The same on oware, whose observation is 14 numbers. More games do not make it faster."""
    games, steps, rng = 64, 20, random.Random(0)
    env = vector_env.SyncVectorEnv([rl_environment.Environment("oware") for _ in range(games)])
    latest, outputs = env.reset(), [SimpleNamespace() for _ in range(games)]

    def call():
        nonlocal latest
        for _ in range(steps):
            for output, step in zip(outputs, latest, strict=True):
                seen = step.observations
                output.action = rng.choice(seen["legal_actions"][seen["current_player"]])
            latest, *_ = env.step(outputs, reset_if_done=True)

    return Case("batched steps", "steps", steps * games, call)


def test_vector_env(gate, name):
    ours = our_steps(mk.load_game(name))
    gate(f"{name} VectorEnv / OpenSpiel oware", ours, their_steps(), floor=20, target=40)


def our_leaves(game):
    """PUCT from roots all through a game. The evaluator costs nothing, on both sides."""
    env, roots = mk.VectorEnv(game, 1), []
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


def test_search_many(gate, name):
    ours = our_leaves(mk.load_game(name))
    gate(f"{name} search_many / OpenSpiel Python PUCT on oware", ours, their_leaves(), floor=4)
