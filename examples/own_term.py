"""Add a term of your own to the shipped network's value, and test it in the arena.

The idea on trial: in Five Tribes, points in hand are safer than points that are only forecast.
"""

import argparse

import numpy as np

import meeplekit as mk

WEIGHT = 0.1


def bird_in_the_hand(states: mk.States) -> np.ndarray:
    """Final points, states x players. The states are worlds that the mover cannot rule out."""
    scores = states.scores()
    return states.evaluate() + WEIGHT * (scores - scores.mean(axis=1, keepdims=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--search", default="mcts:simulations=50")
    options = parser.parse_args()
    mine = mk.make_bot(options.search, evaluator=mk.PointsEvaluator(bird_in_the_hand))
    bots = {"with the term": mine, "without": options.search}
    print(mk.arena(mk.load_game("five_tribes"), bots, options.games, seed=0))
