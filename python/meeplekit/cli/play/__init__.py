"""Play in the terminal or the browser, with people and bots in any seats; or follow a real game.

A seat is human, human:NAME, a level (beginner, easy, medium, hard or expert),
another built-in bot such as mcts:simulations=400, or your own as my_bot.py:Name.
With no seats, you play first against medium; a record is resumed with its own
players. Type help during the game. It is saved after every move.

examples:
  meeplekit play --browser
  meeplekit play five_tribes human hard --browser
  meeplekit play grand_carnival human:Ana easy human:Bo --save sunday.txt
  meeplekit play sunday.txt
  meeplekit play al_cabohne --follow --seat 1
  meeplekit play five_tribes --follow --browser
"""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

import meeplekit as mk
from meeplekit.cli import arguments
from meeplekit.cli.play import browser

if TYPE_CHECKING:
    from meeplekit._table.session import Session
    from meeplekit._table.web.screen import Screen

HELP = "play in the terminal or the browser, or follow a real game"


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_game_or_file(parser, optional=True)
    parser.set_defaults(misuse=parser.error)
    parser.add_argument("seats", nargs="*", default=[], metavar="seat", help="one for each player")
    parser.add_argument(
        "--seed",
        type=int,
        help="fixes the deal, draws and bots (default: random); "
        "with --follow, samples any open facts that a typed position lacks",
    )
    parser.add_argument(
        "--save",
        type=Path,
        metavar="FILE",
        help="a new file for the game (default: the one resumed, or GAME-DATE-TIME.txt)",
    )
    arguments.add_colour(parser)
    browser.add_arguments(parser, "play by clicking; with no game, choose one in the lobby")
    parser.add_argument(
        "--follow", action="store_true", help="enter a game played elsewhere, and get advice"
    )
    parser.add_argument(
        "--seat", type=int, metavar="N", help="for --follow: yours (default: 0, or the one to move)"
    )


def run(options: argparse.Namespace) -> int:
    from meeplekit.cli.play.leaving import play_and_save
    from meeplekit.cli.play.opening import open_session

    browser.check(options)
    if options.game is None:
        _lobby(options)
        return 0
    session = open_session(options)
    if options.browser:
        browser.serve(_screen(session, options), options, options.save)
    else:
        from meeplekit.cli.play.terminal import Terminal

        terminal = Terminal(session, arguments.wants_colour(options))
        if options.save is not None:
            session.saver.save_as(options.save)
        play_and_save(terminal.run, [session], browser=False)
    return 0


def _screen(session: Session, options: argparse.Namespace) -> Screen:
    from meeplekit._support.files import check_output
    from meeplekit._table.web.following.table import FollowedTable, new_table
    from meeplekit._table.web.table import Table

    if not session.following:
        return Table(session)
    if arguments.is_file(options.game):
        return FollowedTable(session)
    if options.save is not None:
        session.saver.check_new(options.save)
        check_output(options.save, None)
    return new_table(session.state.game, session.viewer or 0, options.save)


def _lobby(options: argparse.Namespace) -> None:
    from meeplekit._table.web.lobby import Lobby

    if not options.browser:
        options.misuse(
            f"name a game ({', '.join(mk.GAMES)}) or a file, or choose in the lobby with --browser"
        )
    for name in ("players", "option", "seed", "save", "follow", "seat"):
        if (given := getattr(options, name)) not in (None, []) and given is not False:
            raise mk.InvalidInput(f"--{name} goes with a game; name one, or leave it to the lobby")
    browser.serve(Lobby(), options)
