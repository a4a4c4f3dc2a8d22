"""Evaluators for the tests of search."""

import numpy as np


def scrambled(game):
    """An evaluator whose answer is a fixed, wild function of the whole observation."""
    shape = (*game.observation_shape(), game.num_distinct_actions() + game.num_players())
    weights = np.random.default_rng(0).integers(1, 1000, shape).astype(float)

    def evaluator(observations, masks):
        outputs = (observations @ weights % 101 + 1) / 101  # whole numbers, so exact in any order
        return np.split(outputs, [game.num_distinct_actions()], axis=1)

    return evaluator


def recording(evaluator):
    """The evaluator, and a list that gains the arguments of each of its calls."""
    calls = []

    def record(observations, masks):
        calls.append((observations, masks))
        return evaluator(observations, masks)

    return record, calls
