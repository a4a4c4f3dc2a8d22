"""Positions from files: saved states, records, and tables typed in TOML."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from meeplekit._files import StrPath, naming, read_text, tidy_text
from meeplekit._loading import game_with
from meeplekit._native import Follower, InvalidInput, State, position
from meeplekit._record import Record
from meeplekit._record.reading import is_record
from meeplekit._toml import parse_toml, tidied
from meeplekit._typed import read_heading

#: Of the typed position's own keys. The others are those of a view.
VERSION = 1


def load_position(path: StrPath, seed: int | None = 0) -> State:
    """The position in a file: one typed in TOML, a saved state, or the last of a record or of a
    followed game.

    What a typed position leaves out gets its start value, follows from the rest, or is sampled by
    `seed`. A fault raises `InvalidInput` with the file, the line or the key, and the cause.
    """
    found = load_file(path, seed)
    return found if isinstance(found, State) else found.state


def load_file(path: StrPath, seed: int | None = 0) -> State | Record | Follower:
    """What a file holds, told by its text and not by its name."""
    text = read_text(path)
    with naming(path):
        if not (plain := tidy_text(text).strip()):
            raise InvalidInput("the file is empty")
        if is_record(plain):
            return Record.from_text(text)
        if plain.startswith("{"):
            return (Follower if '"meeplekit follower"' in plain else State).from_json(plain)
    table = parse_toml(text, path)
    with naming(path):
        return _typed_position(table, Path(path).parent, seed)


def _typed_position(table: dict[str, Any], folder: Path, seed: int | None) -> State:
    name, options, fields = read_heading(table, folder, "a position", VERSION)
    fields = tidied(fields)
    _count_players(fields, options)
    return position(game_with(name, options), fields, seed)


def _count_players(fields: dict[str, Any], options: dict[str, Any]) -> None:
    """Sets the option `players` from the key of that name: a number, or a table for each seat."""
    players = fields.get("players")
    if isinstance(players, int):
        if options.setdefault("players", fields.pop("players")) != players:
            raise InvalidInput(f"players: is {players}, but the options say otherwise")
    elif isinstance(players, dict):
        raise InvalidInput("players: start each seat's table with [[players]], in double brackets")
    elif isinstance(players, list) and players and "players" not in options:
        if len(players) == 1:
            # A solo game, or an opponent who was left out?
            raise InvalidInput(
                "players: has one table; add a [[players]] line for each other seat, "
                "or give their number as players = N under [options]"
            )
        options["players"] = len(players)
