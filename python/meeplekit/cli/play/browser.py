"""Shows a screen in the browser, until the page or the terminal ends it."""

from __future__ import annotations

import argparse
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import meeplekit as mk
from meeplekit.cli import arguments

if TYPE_CHECKING:
    from meeplekit._table.web.screen import Screen


def add_arguments(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("--browser", action="store_true", help=purpose)
    parser.add_argument(
        "--port", type=arguments.within(0, 65535), help="for --browser (default: a free one)"
    )
    parser.add_argument(
        "--no-open", action="store_true", help="for --browser: only print its address"
    )


def check(options: argparse.Namespace) -> None:
    if not options.browser and (options.port is not None or options.no_open):
        raise mk.InvalidInput("--port and --no-open go with --browser")


def serve(screen: Screen, options: argparse.Namespace, save: Path | None = None) -> None:
    """The screen's game goes to `save` once the server runs, so a port in use leaves no file."""
    import webbrowser

    from meeplekit._table.web.room import Room
    from meeplekit.cli.play.leaving import play_and_save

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

    room = Room(screen)
    with serving(room, options.port or 0) as address:
        if save is not None and screen.session is not None:
            screen.session.saver.save_as(save)
        play_and_save(play, room.sessions, browser=True)
