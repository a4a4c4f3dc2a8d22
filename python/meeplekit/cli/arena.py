"""Play bots against each other, each deal from every seat, and report who is better.

A bot is random, greedy, or mcts with settings, such as mcts:simulations=400.
Ctrl-C reports the games that had finished.

examples:
  meeplekit arena five_tribes mcts:simulations=400 greedy --games 100 --workers 4
  meeplekit arena al_cabohne greedy random --save games --json
"""

from __future__ import annotations

import argparse
import warnings
from pathlib import Path

import meeplekit as mk
from meeplekit.cli import arguments

HELP = "play bots against each other"


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_game(parser)
    parser.add_argument("bots", nargs="+", metavar="bot", help="one for each seat")
    parser.add_argument("--games", type=int, default=200, help="how many (default: 200)")
    parser.add_argument("--seed", type=int, default=0, help="fixes every game (default: 0)")
    parser.add_argument("--workers", type=int, default=1, help="processes (default: 1)")
    parser.add_argument(
        "--save", type=Path, metavar="FOLDER", help="write each game's record there"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def run(options: argparse.Namespace) -> int:
    game = arguments.load_game(options, players=len(options.bots))
    if options.save is not None:
        from meeplekit._arena.saving import prepare_folder

        prepare_folder(options.save)  # now, rather than after hours of play

    def report(result: mk.ArenaResult) -> None:
        try:
            print(result.to_json() if options.json else result)
        finally:
            if options.save is not None:
                result.save(options.save)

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
