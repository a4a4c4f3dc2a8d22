"""A round robin: every bot meets every other on the same deals, from both seats."""

import argparse
from itertools import combinations

import numpy as np

import meeplekit as mk

BOTS = ["random", "greedy", "mcts:simulations=50", "mcts:simulations=400"]


def round_robin(game: mk.Game, games: int, workers: int) -> np.ndarray:
    """How often the row's bot finishes ahead of the column's."""
    ahead = np.full((len(BOTS), len(BOTS)), np.nan)
    for pair in combinations(range(len(BOTS)), 2):
        result = mk.arena(game, [BOTS[bot] for bot in pair], games, seed=0, workers=workers)
        if result.interrupted:
            raise KeyboardInterrupt
        ahead[pair], ahead[pair[::-1]] = result.ahead[0, 1], result.ahead[1, 0]
    return ahead


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=mk.GAMES, default="al_cabohne")
    parser.add_argument("--games", type=int, default=40, help="for each pair")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()

    ahead = round_robin(mk.load_game(options.game), options.games, options.workers)
    means = np.nanmean(ahead, axis=1)
    order = np.argsort(-means)
    print(f"{'ahead of':>24}", *(f"{place + 1:5}" for place in range(len(BOTS))), " mean")
    for place, bot in enumerate(order, 1):
        rates = ("    -" if bot == rival else f"{ahead[bot, rival]:5.0%}" for rival in order)
        print(f"{place} {BOTS[bot]:22}", *rates, f"{means[bot]:5.0%}")
