"""Two questions about Five Tribes: what is the first bid worth, and what is each djinn?"""

import argparse
from functools import partial

import numpy as np

import meeplekit as mk
from meeplekit.five_tribes import DJINN_POINTS, DJINNS

GAME = mk.load_game("five_tribes", players=2)


def gift(djinn: str | None, seed: int) -> mk.State:
    """A deal in which seat 0 has that djinn from the start."""
    return mk.position(GAME, {"players": [{"djinns": [djinn] if djinn else []}, {}]}, seed)


def leads(result: mk.ArenaResult, column: str, value: object) -> np.ndarray:
    """In each deal, the mean lead of the players whose rows have that value in that column."""
    points = [row["score"] if row[column] == value else -row["score"] for row in result.rows()]
    return np.reshape(points, (-1, 4)).sum(axis=1) / 2


def summary(samples: np.ndarray) -> str:
    reach = 1.96 * samples.std(ddof=1) / np.sqrt(len(samples))
    return f"{samples.mean():+6.1f} ± {reach:4.1f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="greedy", help="plays both seats")
    parser.add_argument("--deals", type=int, default=50, help="for each question")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0, help="every question gets the same deals")
    options = parser.parse_args()

    def play(djinn: str | None) -> mk.ArenaResult:
        bots, start = [options.bot] * 2, partial(gift, djinn)
        result = mk.arena(GAME, bots, 2 * options.deals, options.seed, options.workers, start=start)
        if result.interrupted:
            raise KeyboardInterrupt
        return result

    print(f"{'':12} {'lead':>6} ± 95%   printed points")
    print(f"{'first to bid':12}", summary(leads(play(None), "moved_first", True)))
    for djinn, points in zip(DJINNS, DJINN_POINTS, strict=True):
        print(f"{djinn:12}", summary(leads(play(djinn), "seat", 0)), f"{points:3}")
