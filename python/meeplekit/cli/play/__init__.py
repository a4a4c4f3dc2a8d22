"""Play in the terminal, with people and bots in any seats.

A seat is human, human:NAME, random, greedy, or mcts with settings, such as
mcts:simulations=400. With no seats, you play first against mcts; a record is resumed
with its own players. Type help during the game. However it ends, the game is saved.

examples:
  meeplekit play five_tribes
  meeplekit play grand_carnival human:Ana greedy human:Bo --save sunday.txt
  meeplekit play sunday.txt
"""

from __future__ import annotations

import argparse
from pathlib import Path

import meeplekit as mk
from meeplekit.cli import arguments

HELP = "play in the terminal, against bots or people"


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_game_or_file(parser)
    parser.add_argument("seats", nargs="*", default=[], metavar="seat", help="one for each player")
    parser.add_argument("--seed", type=int, help="fixes the deal, draws and bots (default: random)")
    parser.add_argument(
        "--save",
        type=Path,
        metavar="FILE",
        help="a new file for the record (default: the one resumed, or GAME-DATE-TIME.txt)",
    )
    arguments.add_colour(parser)


def run(options: argparse.Namespace) -> int:
    from meeplekit.cli.play.saving import Saver
    from meeplekit.cli.play.session import Session
    from meeplekit.cli.play.table import Table

    record, resumed = _record(options)
    saver = Saver(record, resumed)
    if options.save is not None:
        saver.save_as(options.save)
    Session(Table(record), saver, arguments.wants_colour(options)).run()
    return 0


def _record(options: argparse.Namespace) -> tuple[mk.Record, Path | None]:
    """The game to play, and the file that it is resumed from."""
    from meeplekit._positions import load_file
    from meeplekit.cli.play.seats import seat_names

    if not arguments.names_file(options):
        game = arguments.load_game(options, players=len(options.seats) or None)
        return mk.Record(
            game.new_initial_state(options.seed), seat_names(options.seats, game)
        ), None
    found = load_file(options.game, options.seed)
    if isinstance(found, mk.State):
        mover = max(found.current_player(), 0)
        return mk.Record(found, seat_names(options.seats, found.game, mover)), None
    if options.seed is not None:
        raise mk.InvalidInput("a record goes on with its own luck, so it takes no --seed")
    if options.seats:
        found.names = seat_names(options.seats, found.game)
    return found, Path(options.game)
