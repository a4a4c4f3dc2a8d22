"""CPU time against 0.1.0, for `greedy` and for batched search.

Usage: python benches/against_release.py PYTHON, where PYTHON has meeplekit 0.1.0 installed.
Each version runs this file in a process of its own, in turns, and its best time counts.
"""

import json
import random
import subprocess
import sys
import time

import numpy as np

import meeplekit as mk

ROUNDS, ROOTS, SIMULATIONS, GREEDY_GAMES = 3, 256, 32, 3


def greedy_games():
    game, start = mk.load_game("five_tribes"), time.process_time()
    for seed in range(GREEDY_GAMES):
        state, bot = game.new_initial_state(seed), mk.make_bot("greedy")
        while not state.is_terminal():
            state.apply_action(bot.step(state))
    return GREEDY_GAMES / (time.process_time() - start)


def free_leaves(name):
    """Leaves a second in self-play from positions of every stage, with a free evaluator."""
    game, rng, states = mk.load_game(name), random.Random(0), []
    for seed in range(20):
        state = game.new_initial_state(seed)
        while legal := state.legal_actions():
            states += [state.clone()] * (len(legal) > 1)
            state.apply_action(rng.choice(legal))
    states = rng.sample(states, ROOTS)
    priors = np.ones((ROOTS, game.num_distinct_actions()), np.float32)
    values, leaves = np.zeros((ROOTS, 2), np.float32), []

    def evaluator(observations, masks):
        leaves.append(len(masks))
        return priors[: len(masks)], values[: len(masks)]

    def rate():
        leaves.clear()
        start = time.process_time()
        if hasattr(mk, "Forest"):
            mk.Forest(states, evaluator).search(SIMULATIONS)
        else:
            mk.search_many(states, SIMULATIONS, evaluator)
        return sum(leaves) / (time.process_time() - start)

    return max(rate() for _ in range(10))


def rates():
    rows = {
        f"{name} Forest / search_many, leaves (target 1.5x)": free_leaves(name) for name in mk.GAMES
    }
    return {**rows, "five_tribes greedy, games (target 30x)": greedy_games()}


def main():
    if sys.argv[1:] == ["--rates"]:
        return print(json.dumps(rates()))
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    runs = {sys.executable: [], sys.argv[1]: []}
    for _ in range(ROUNDS):
        for python, found in runs.items():
            found.append(json.loads(subprocess.check_output([python, __file__, "--rates"])))
    for row in runs[sys.executable][0]:
        ours, theirs = (max(run[row] for run in found) for found in runs.values())
        print(f"{row}: {ours:,.1f} a second against {theirs:,.1f}, {ours / theirs:.2f}x")


if __name__ == "__main__":
    main()
