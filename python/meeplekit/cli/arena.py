"""Play bots against each other, each deal from every seat, and report who is better.

A bot is random, greedy, or mcts with settings, such as mcts:simulations=400.
Ctrl-C reports the games that had finished.
"""

from __future__ import annotations

import argparse
import warnings

import meeplekit as mk
from meeplekit.cli import arguments

HELP = "play bots against each other"


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_game(parser)
    parser.add_argument("bots", nargs="+", metavar="bot", help="one for each seat")
    parser.add_argument("--games", type=int, default=200, help="how many (default: 200)")
    parser.add_argument("--seed", type=int, default=0, help="fixes every game (default: 0)")
    parser.add_argument("--workers", type=int, default=1, help="processes (default: 1)")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def run(options: argparse.Namespace) -> int:
    game = arguments.load_game(options, players=len(options.bots))

    def report(result: mk.ArenaResult) -> None:
        print(result.to_json() if options.json else result)

    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "interrupted after")  # the report says so
            result = mk.arena(
                game, options.bots, options.games, options.seed, options.workers, progress=True
            )
    except mk.ArenaError as error:
        if error.result:
            report(error.result)
        raise
    report(result)
    if result.interrupted:
        raise KeyboardInterrupt
    return 0
