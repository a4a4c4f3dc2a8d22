"""Arguments that several commands take."""

from __future__ import annotations

import argparse
import json

import meeplekit as mk


def add_game(parser: argparse.ArgumentParser) -> None:
    """The game, `--players` and `--option`."""
    parser.add_argument("game", help=f"one of {', '.join(mk.GAMES)}")
    add_options(parser)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", type=int, help="the number of players")
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a rule option, such as finish_round=false; may be repeated",
    )


def load_game(arguments: argparse.Namespace, players: int | None = None) -> mk.Game:
    """The game that the arguments ask for; `players` is the default for `--players`."""
    options: dict[str, object] = {}
    if (count := players if arguments.players is None else arguments.players) is not None:
        options["players"] = count
    for option in arguments.option:
        name, equals, value = (part.strip() for part in option.partition("="))
        if not equals or name == "name":
            raise mk.InvalidInput(f"--option takes a rule option as NAME=VALUE, not {option!r}")
        options[name.lower()] = _value(value)
    return mk.load_game(arguments.game, **options)


def _value(text: str) -> object:
    """A number, true or false, a list such as [a,b], or else the text."""
    if text.startswith("[") and text.endswith("]"):
        return [item.strip(" '\"") for item in text[1:-1].split(",") if item.strip()]
    try:
        return json.loads(text.lower())
    except (ValueError, RecursionError):
        return text
