"""Positions from files: saved states, records, and tables typed in TOML."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from meeplekit._loading import game_with
from meeplekit._native import Follower, Game, InvalidInput, State, position
from meeplekit._records.record import Record
from meeplekit._records.record.reading import is_record
from meeplekit._records.typed import read_heading
from meeplekit._support.files import StrPath, naming, read_text, tidy_text
from meeplekit._support.toml import parse_toml, tidied

#: Of the typed position's own keys. The others are those of a view.
VERSION = 1

# So many samples agree on a fact that was left out, at even odds, once in eight million times.
_SAMPLES = 24
# The keys of views that nobody can read off a table: what lies face down, or follows from others.
_NOT_OPEN = {
    *("bag", "unseen_cards", "unseen_djinns", "last_round", "pile"),
    *("unseen", "deck_order", "known_cards", "old_cards", "coin_cards", "last_coins"),
}


class TypedPosition(NamedTuple):
    """Part of a view, from the file at `path`."""

    path: StrPath
    game: Game
    fields: dict[str, Any]

    def sample(self, seed: int | None, chance: Literal["seeded", "explicit"] = "seeded") -> State:
        with naming(self.path):
            return position(self.game, self.fields, seed, chance)

    def require_open_facts(self, seat: int) -> None:
        """Refuse to go on if anything that `seat` can see would have to be sampled."""
        worlds = [self.sample(seed, "explicit") for seed in range(_SAMPLES)]
        if missing := _open_differences(worlds, seat):
            raise InvalidInput(
                f"{self.path}: the advice would rest on open facts that are missing: {missing}; "
                "add them, or ask for a sample of them with --seed N"
            )


def load_position(path: StrPath, seed: int | None = 0) -> State:
    """The position in a file: one typed in TOML, a saved state, or the last of a record or of a
    followed game.

    What a typed position leaves out gets its start value, follows from the rest, or is sampled by
    `seed`. A fault raises `InvalidInput` with the file, the line or the key, and the cause.
    """
    return position_in(read_file(path), seed)


def position_in(found: State | Record | Follower | TypedPosition, seed: int | None) -> State:
    """`load_position`, of what `read_file` gave."""
    if isinstance(found, TypedPosition):
        return found.sample(seed)
    return found if isinstance(found, State) else found.state


def position_to_advise(path: StrPath, seed: int | None) -> State:
    """`load_position`, but what the mover can see is sampled only if there is a `seed`."""
    found = read_file(path)
    state = position_in(found, seed or 0)
    if (mover := state.current_player()) < 0:
        return state
    if isinstance(found, TypedPosition) and seed is None:
        if found.sample(0, "explicit").is_chance_node():
            raise InvalidInput(
                f"{path}: the advice would rest on a draw that is due; "
                "give the position after it, or ask for a sample with --seed N"
            )
        found.require_open_facts(mover)
    elif isinstance(found, Follower) and mover != found.player:
        if seed is not None:
            return state.resample(found.player, seed)
        worlds = [state.resample(found.player, sample) for sample in range(_SAMPLES)]
        if missing := _open_differences(worlds, mover):
            raise InvalidInput(
                f"{path}: player {mover} is to move, and player {found.player} has not seen "
                f"{missing}; ask for a sample with --seed N"
            )
    return state


def read_file(path: StrPath, rules: str | None = None) -> State | Record | Follower | TypedPosition:
    """What a file holds, told by its text and not by its name.

    `rules` is the preset for a typed position that names none.
    """
    text = read_text(path)
    with naming(path):
        if not (plain := tidy_text(text).strip()):
            raise InvalidInput("the file is empty")
        if is_record(plain):
            return Record.from_text(text)
        if plain.startswith("{"):
            return (Follower if _is_follower(plain) else State).from_json(plain)
    table = parse_toml(text, path)
    with naming(path):
        name, options, fields = read_heading(table, Path(path).parent, "a position", VERSION)
        fields = tidied(fields)
        _count_players(fields, options)
        return TypedPosition(path, game_with(name, {"rules": rules} | options), fields)


def _is_follower(text: str) -> bool:
    """By its key "format". Either reader words a fault in the JSON alike."""
    with suppress(ValueError, RecursionError):
        entries = {key.strip().lower(): value for key, value in json.loads(text).items()}
        return str(entries.get("format")).strip().lower().endswith("follower")
    return False


def _open_differences(worlds: list[State], seat: int) -> str:
    """The keys of that seat's view on which the worlds differ, as a list in words."""

    def differing(place: str, values: list[Any]) -> Iterator[str]:
        if all(value == values[0] for value in values):
            return
        if place == "players":
            for index, seats in enumerate(zip(*values, strict=True)):
                yield from in_tables(f"players[{index}].", list(seats))
        elif place == "turn" and isinstance(values[0], dict):
            yield from in_tables("turn.", values)
        else:
            yield place

    def in_tables(prefix: str, tables: list[Any]) -> Iterator[str]:
        for key in (key for key in tables[0] if key not in _NOT_OPEN):
            yield from differing(prefix + key, [table.get(key) for table in tables])

    return ", ".join(in_tables("", [world.view(seat) for world in worlds]))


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
