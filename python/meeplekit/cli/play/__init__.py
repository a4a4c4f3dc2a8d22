"""Play in the terminal or the browser, with people and bots in any seats; or follow a real game.

A seat is human, human:NAME, a level (beginner, easy, medium, hard or expert),
another built-in bot such as mcts:simulations=400, or your own as my_bot.py:Name.
With no seats, you play first against medium; a record is resumed with its own
players. Type help during the game. It is saved after every move.

examples:
  meeplekit play five_tribes --browser
  meeplekit play grand_carnival human:Ana easy human:Bo --save sunday.txt
  meeplekit play sunday.txt
  meeplekit play al_cabohne --follow --seat 1
"""

from __future__ import annotations

import argparse
import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import meeplekit as mk
from meeplekit._support.terminal import printable
from meeplekit.cli import arguments

if TYPE_CHECKING:
    from meeplekit._table.session import Session

HELP = "play in the terminal or the browser, or follow a real game"


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_game_or_file(parser)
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
    parser.add_argument("--browser", action="store_true", help="play by clicking, in the browser")
    parser.add_argument(
        "--port", type=arguments.within(0, 65535), help="for --browser (default: a free one)"
    )
    parser.add_argument(
        "--no-open", action="store_true", help="for --browser: only print its address"
    )
    parser.add_argument(
        "--follow", action="store_true", help="enter a game played elsewhere, and get advice"
    )
    parser.add_argument(
        "--seat", type=int, metavar="N", help="for --follow: yours (default: 0, or the one to move)"
    )


def run(options: argparse.Namespace) -> int:
    from meeplekit.cli.play.opening import open_session

    if not options.browser and (options.port is not None or options.no_open):
        raise mk.InvalidInput("--port and --no-open go with --browser")
    session = open_session(options)
    with _browser(session, options) if options.browser else _terminal(session, options) as play:
        if options.save is not None:
            session.saver.save_as(options.save)
        _play_and_save(session, play, options.browser)
    return 0


@contextlib.contextmanager
def _terminal(session: Session, options: argparse.Namespace) -> Iterator[Callable[[], None]]:
    from meeplekit.cli.play.terminal import Terminal

    yield Terminal(session, arguments.wants_colour(options)).run


@contextlib.contextmanager
def _browser(session: Session, options: argparse.Namespace) -> Iterator[Callable[[], None]]:
    """The server starts before anything is saved, so that a port in use leaves no file."""
    import webbrowser

    from meeplekit._table.web.room import Room
    from meeplekit._table.web.table import Table

    try:
        from meeplekit._table.web.server import serving
    except ModuleNotFoundError as error:
        raise mk.InvalidInput(
            f"--browser needs the extra meeplekit[web] ({error}); "
            "install it with: pip install starlette uvicorn"
        ) from error

    def play() -> None:
        try:
            print(f"The table is at {address}\nCtrl-C saves the game and stops.", flush=True)
            if not options.no_open:  # in a thread, as some browsers return only when they close
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            room.run()
        finally:
            room.close()  # so that no click comes after the last save

    room = Room(Table(session))
    with serving(room, options.port or 0) as address:
        yield play


def _play_and_save(session: Session, play: Callable[[], None], browser: bool) -> None:
    from meeplekit.cli.interrupts import Interrupts

    with Interrupts() as interrupts:
        try:
            # An interrupt may land even here, after the end of input, and so the two blocks.
            try:
                play()
            finally:
                interrupts.hold()
        finally:
            _leave(session, browser)


def _leave(session: Session, browser: bool) -> None:
    """Save at all costs: if need be, on standard error."""
    from meeplekit.cli.play import console
    from meeplekit.cli.play.seats import seats_to_resume

    try:
        session.save()
    except OSError:
        print(
            f"Put this in a file to keep the game:\n\n{session.course.to_text()}", file=sys.stderr
        )
        raise
    for notice in session.notices:
        console.warn(notice)
    over = session.state.is_terminal() and not session.following
    advice, command = ("To see it again", "replay") if over else ("To go on", "play")
    words = ["meeplekit", command, str(session.saver.path)]
    if not over:
        words += [*seats_to_resume(session), *["--browser"] * browser]
    print(f"\nThe game is saved. {advice}: {printable(console.command_line(*words))}")
