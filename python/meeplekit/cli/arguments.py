"""Arguments that several commands take."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

import meeplekit as mk
from meeplekit._loading import game_with


def add_game(parser: argparse.ArgumentParser) -> None:
    """The game, `--players` and `--option`."""
    parser.add_argument("game", help=f"one of {', '.join(mk.GAMES)}")
    add_options(parser)


def add_game_or_file(parser: argparse.ArgumentParser, optional: bool = False) -> None:
    """As `add_game`, where a file may stand for the game. `names_file` tells which it is."""
    kinds = "a record, a saved state or a typed position"
    games = f"one of {', '.join(mk.GAMES)}; or a file: {kinds}"
    parser.add_argument("game", nargs="?" if optional else None, help=games)
    add_options(parser)


def names_file(arguments: argparse.Namespace) -> bool:
    """Whether the argument `game` is a file, which then takes no options."""
    found = is_file(arguments.game)
    if found and (arguments.players is not None or arguments.option):
        raise mk.InvalidInput(
            f"{Path(arguments.game)} has its own options, so it takes no --players or --option"
        )
    return found


def is_file(game: str) -> bool:
    """Whether a file stands for the game. A game's own name is never one."""
    path = Path(game)
    return game not in mk.GAMES and bool(path.suffix or path.parent.name or path.is_file())


def add_after(parser: argparse.ArgumentParser) -> None:
    """`--after`, for `state_after`."""
    parser.add_argument(
        "--after", type=int, metavar="N", help="take a record's position after turn N, or 0"
    )


def state_after(record: mk.Record, number: int) -> mk.State:
    """The position after the record's turn of that number; for 0, before its first."""
    states = [turn.before for turn in record.turns() if turn.player != mk.CHANCE] + [record.state]
    if not 0 <= number < len(states):
        raise mk.InvalidInput(f"--after must be 0 to {len(states) - 1} here, not {number}")
    return states[number]


def add_colour(parser: argparse.ArgumentParser) -> None:
    """`--colour`, for `wants_colour`."""
    parser.add_argument(
        "--colour",
        "--color",
        type=str.lower,
        choices=["auto", "always", "never"],
        default="auto",
        metavar="WHEN",
        help="always, never, or auto: in a terminal, unless NO_COLOR is set (default)",
    )


def wants_colour(arguments: argparse.Namespace) -> bool:
    """Whether to colour a board. As no-color.org asks, the option overrides the environment."""
    if arguments.colour != "auto":
        return bool(arguments.colour == "always")
    return sys.stdout.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"


def within(least: int, most: int) -> Callable[[str], int]:
    """An argument's type: a whole number in that range."""

    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be {least} to {most}, not {text}")
        return int(text)

    return number


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", type=int, help="the number of players")
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a rule option, such as finish_round=false; may be repeated",
    )


def load_game(
    arguments: argparse.Namespace,
    players: int | None = None,
    inherited: Mapping[str, str] | None = None,
) -> mk.Game:
    """The game that the arguments ask for.

    `players` is the default for `--players`, and `inherited` has defaults for `--option`.
    """
    options = typed_options(arguments, players)
    if inherited:
        preset = game_with(arguments.game, {}).presets.get(str(options.get("rules")).lower(), {})
        options = {key: _value(at) for key, at in inherited.items() if key not in preset} | options
    return game_with(arguments.game, options)


def typed_options(arguments: argparse.Namespace, players: int | None = None) -> dict[str, object]:
    """`--players` and each `--option`, for `game_with`."""
    options: dict[str, object] = {}
    if (count := players if arguments.players is None else arguments.players) is not None:
        options["players"] = count
    for option in arguments.option:
        name, equals, value = (part.strip() for part in option.partition("="))
        if not equals:
            raise mk.InvalidInput(f"--option takes a rule option as NAME=VALUE, not {option!r}")
        options[name.lower()] = _value(value)
    if arguments.players not in (None, options.get("players")):
        raise mk.InvalidInput("--players and --option players differ; give one of them")
    return options


def _value(text: str) -> object:
    """A number, true or false, a list such as [a,b], or else the text."""
    if text.startswith("[") and text.endswith("]"):
        items = [item.strip(" '\"") for item in text[1:-1].split(",") if item.strip()]
        return [_value(item) if item.isdecimal() else item for item in items]
    try:
        return json.loads(text.lower())
    except (ValueError, RecursionError):
        return text
