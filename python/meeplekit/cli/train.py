"""Train a network by self-play, from nothing or on from another.

The file gets the network so far every half minute. After a stop, the same command resumes the run.
With --start FILE, the players and the options are that network's own, unless you give others.

examples:
  meeplekit train al_cabohne --minutes 1 --output beans.safetensors
  meeplekit train five_tribes --players 3 --games 20000 --workers 8 --start default
  meeplekit train grand_carnival --option components=mine.toml --start default
  meeplekit arena al_cabohne greedy:network=beans.safetensors greedy
"""

from __future__ import annotations

import argparse
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path

import meeplekit as mk
from meeplekit._experiments.train.settings import trained_options
from meeplekit._support.terminal import printable
from meeplekit.cli import arguments
from meeplekit.cli.interrupts import Interrupts

HELP = "train a network by self-play"


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_game(parser)
    parser.add_argument("--minutes", type=float, help="stop after this time (default: 10)")
    parser.add_argument(
        "--games", type=int, help="stop after so many games; the result then repeats from the seed"
    )
    parser.add_argument("--seed", type=int, help="fixes the run (default: random)")
    parser.add_argument("--workers", type=int, default=1, help="threads that play (default: 1)")
    parser.add_argument(
        "--batch", type=int, default=64, help="games between spells of learning (default: 64)"
    )
    parser.add_argument(
        "--layers",
        type=int,
        nargs=2,
        metavar="SIZE",
        help="the sizes of the two hidden layers (default: the start's, or 96 32)",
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
        help="the share of games under other rules and components, drawn at random (default: 0)",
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
        help="a new file for the network, or the start (default: GAME_PLAYERS.safetensors)",
    )
    parser.add_argument("--overwrite", action="store_true", help="replace whatever is there")
    parser.add_argument("--quiet", action="store_true", help="show no progress and no curve")


def run(options: argparse.Namespace) -> int:
    game, start = _game_and_start(options)
    path = options.output or Path(f"{game.name}_{game.num_players()}.safetensors")
    recording = warnings.catch_warnings(record=True, action="always", category=UserWarning)
    with Interrupts() as interrupts, recording as caught:
        try:
            network = mk.train(
                game,
                options.minutes,
                options.games,
                options.seed,
                options.workers,
                start=start,
                path=path,
                overwrite=options.overwrite,
                layers=options.layers,
                batch=options.batch,
                guided=options.guided,
                varied=options.varied,
                progress=not options.quiet,
            )
        except OSError as error:
            interrupts.hold()
            if hasattr(error, "network"):
                _rescue(error.network, error)
            raise
    trained = f"a network for {game.name}, after {network.games} games (seed {network.seed})"
    print(printable(f"{path}: {trained}"))
    if any("interrupted" in str(warning.message) for warning in caught):
        raise KeyboardInterrupt
    return 0


def _game_and_start(options: argparse.Namespace) -> tuple[mk.Game, mk.Network | None]:
    if options.start in (None, "default"):
        game = arguments.load_game(options)
        return game, mk.Network.default(game) if options.start else None
    start = mk.Network.load(options.start)
    if start.game != mk.load_game(options.game).name:
        return arguments.load_game(options), start  # for `train` to refuse
    return arguments.load_game(options, start.players, trained_options(start)), start


def _rescue(network: mk.Network, error: OSError) -> None:
    """Keeps it among the temporary files, which may be on another disk, and says so."""
    with suppress(OSError):
        path = Path(tempfile.mkdtemp(prefix="meeplekit-"), f"{network.game}.safetensors")
        network.save(path)
        raise mk.Error(f"cannot save: {error}; the network so far is in {path}")
