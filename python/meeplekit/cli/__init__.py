"""The `meeplekit` command. Each subcommand is a module with `HELP`, `configure` and `run`."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import meeplekit as mk
from meeplekit._support.terminal import printable
from meeplekit.cli import (
    analyse,
    arena,
    bench,
    perft,
    play,
    replay,
    review,
    score,
    tournament,
    train,
)

# These import what is heavy inside `run`, so that the command starts quickly.
_COMMANDS = {
    "play": play,
    "analyse": analyse,
    "review": review,
    "replay": replay,
    "score": score,
    "arena": arena,
    "tournament": tournament,
    "train": train,
    "perft": perft,
    "bench": bench,
}
_SPELLINGS = {"analyze": "analyse"}

_FAILED = 1
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit code."""
    for stream in (sys.stdin, sys.stdout):
        # An accented name or a stray byte must not end a game in a terminal of another encoding.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # or else it prints escape codes
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    try:
        code: int = _COMMANDS[options.command].run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more at exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except (mk.Error, OSError) as error:
        cause = "\n".join(map(printable, str(error).split("\n")))
        print(f"meeplekit {options.command}: {cause}", file=sys.stderr)
        return _FAILED
    except KeyboardInterrupt:
        print(f"\nmeeplekit {options.command}: interrupted", file=sys.stderr)
        return _INTERRUPTED
    return code


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # it may echo an argument


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="meeplekit", description=mk.__doc__, epilog="Each command has its own --help."
    )
    parser.add_argument("--version", action="version", version=f"meeplekit {mk.__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in _COMMANDS.items():
        subparser = commands.add_parser(
            name,
            help=command.HELP,
            description=command.__doc__,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.configure(subparser)
    name = _SPELLINGS.get(arguments[0].lower(), arguments[0].lower()) if arguments else ""
    if name not in _COMMANDS:
        return parser.parse_args(arguments)
    # Only a parser without subcommands lets options come between the game and its seats.
    return commands.choices[name].parse_intermixed_args(
        arguments[1:], argparse.Namespace(command=name)
    )
