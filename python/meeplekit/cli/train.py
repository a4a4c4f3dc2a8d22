"""Train a network by self-play, from nothing or on from another.

The file gets the network so far every half minute. To go on after a stop, name it as --start.

examples:
  meeplekit train al_cabohne --minutes 1 --output beans.safetensors
  meeplekit train five_tribes --players 3 --games 20000 --workers 8 --start default
  meeplekit train grand_carnival --option components=mine.toml --start default
  meeplekit arena al_cabohne greedy:network=beans.safetensors greedy
"""

from __future__ import annotations

import argparse
import warnings
from pathlib import Path

import meeplekit as mk
from meeplekit._terminal import printable
from meeplekit.cli import arguments
from meeplekit.cli.interrupts import Interrupts

HELP = "train a network by self-play"


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_game(parser)
    parser.add_argument("--minutes", type=float, help="stop after this time (default: 10)")
    parser.add_argument(
        "--games", type=int, help="stop after so many games; the result then repeats from the seed"
    )
    parser.add_argument("--seed", type=int, default=0, help="fixes the run (default: 0)")
    parser.add_argument("--workers", type=int, default=1, help="threads that play (default: 1)")
    parser.add_argument(
        "--batch", type=int, default=64, help="games between spells of learning (default: 64)"
    )
    parser.add_argument(
        "--guided",
        type=float,
        default=0,
        metavar="SHARE",
        help="the share of seats that follow the playout policy (default: 0)",
    )
    parser.add_argument(
        "--varied",
        type=float,
        default=0,
        metavar="SHARE",
        help="the share of games with other score values, drawn at random (default: 0)",
    )
    parser.add_argument(
        "--start", metavar="FILE", help="go on from this network; 'default' is the shipped one"
    )
    parser.add_argument(
        "-o",
        "--output",
        "--path",
        type=Path,
        metavar="FILE",
        help="where the network goes (default: GAME_PLAYERS.safetensors, if that is new)",
    )
    parser.add_argument("--quiet", action="store_true", help="show no progress and no curve")


def run(options: argparse.Namespace) -> int:
    game, path = arguments.load_game(options), options.output
    if path is None:
        path = Path(f"{game.name}_{game.num_players()}.safetensors")
        if path.exists() and path.resolve() != Path(options.start or "").resolve():
            raise mk.InvalidInput(f"{path} exists; go on from it with --start, or name an --output")
    recording = warnings.catch_warnings(record=True, action="always", category=UserWarning)
    with Interrupts(), recording as caught:
        network = mk.train(
            game,
            options.minutes,
            options.games,
            options.seed,
            options.workers,
            start=mk.Network.default(game) if options.start == "default" else options.start,
            path=path,
            batch=options.batch,
            guided=options.guided,
            varied=options.varied,
            progress=not options.quiet,
        )
    print(printable(f"{path}: a network for {game.name}, after {network.games} games"))
    if any("interrupted" in str(warning.message) for warning in caught):
        raise KeyboardInterrupt
    return 0
