"""How many times fewer games `leads` needs than the plain lead, and that it is unbiased.

The gain is the ratio of their variances between deals: at least 2.5 in Al Cabohne. The bias is the
mean luck that was taken out, whose interval should hold 0. A miss ends with an error.

Usage: python benches/luck.py [GAME ...] [--games 2000] [--bots greedy medium]
"""

import argparse
import time

import numpy as np

import meeplekit as mk
from meeplekit._experiments.arena.leads import game_leads

TARGETS = {"al_cabohne": 2.5}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=mk.GAMES)
    parser.add_argument("--games", type=int, default=2000, help="an even number")
    parser.add_argument("--bots", nargs=2, default=["greedy", "medium"])
    parser.add_argument("--seed", type=int, default=0)
    options, misses = parser.parse_args(), []
    for name in options.names:
        result = mk.arena(mk.load_game(name, players=2), options.bots, options.games, options.seed)
        start = time.process_time()
        leads = game_leads(result, range(result.games))[:, 0].reshape(-1, 2).mean(axis=1)
        seconds = (time.process_time() - start) / result.games
        plain = (result.scores[:, 0] - result.scores[:, 1]).reshape(-1, 2).mean(axis=1)
        gain, luck = plain.var() / leads.var(), plain - leads
        error = luck.std(ddof=1) / np.sqrt(len(luck))
        print(
            f"{name}: {gain:.2f} times fewer games; the mean luck is {luck.mean():+.3f} "
            f"± {1.96 * error:.3f} points; {1000 * seconds:.1f} ms a game",
            flush=True,
        )
        if gain < TARGETS.get(name, 0) or abs(luck.mean()) > 3 * error:
            misses.append(name)
    if misses:
        raise SystemExit(f"missed in {', '.join(misses)}")


if __name__ == "__main__":
    main()
