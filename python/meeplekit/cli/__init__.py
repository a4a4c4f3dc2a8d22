"""The `meeplekit` command. Each subcommand is a module with `HELP`, `configure` and `run`."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence

import meeplekit as mk
from meeplekit.cli import arena, bench

# These import what is heavy inside `run`, so that the command starts quickly.
_COMMANDS = {"arena": arena, "bench": bench}

_FAILED = 1
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit code."""
    parser = argparse.ArgumentParser(prog="meeplekit", description=mk.__doc__)
    parser.add_argument("--version", action="version", version=f"meeplekit {mk.__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in _COMMANDS.items():
        command.configure(commands.add_parser(name, help=command.HELP, description=command.__doc__))
    options = parser.parse_args(arguments)
    try:
        code: int = _COMMANDS[options.command].run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more at exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except (mk.Error, OSError) as error:
        print(f"meeplekit {options.command}: {error}", file=sys.stderr)
        return _FAILED
    except KeyboardInterrupt:
        print(f"\nmeeplekit {options.command}: interrupted", file=sys.stderr)
        return _INTERRUPTED
    return code
