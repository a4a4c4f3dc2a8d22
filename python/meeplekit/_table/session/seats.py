"""Who sits where.

In a record, a level is a bot if it is marked as one, another built-in bot goes by its settings,
and any other name is a person's.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import meeplekit as mk
from meeplekit._migrations import records
from meeplekit._playing.levels import LEVELS

#: The name of a person who gave none.
PERSON = "human"
DEFAULT_BOT = "medium"


class Seats(NamedTuple):
    """A name for each seat, and a bot for those that no person plays."""

    names: list[str]
    bots: dict[int, mk.Bot]

    @classmethod
    def of(cls, seats: Sequence[tuple[str, mk.Bot | None]]) -> Seats:
        bots = {seat: bot for seat, (_, bot) in enumerate(seats) if bot is not None}
        return cls([name for name, _ in seats], bots)

    @classmethod
    def among_bots(cls, own: int, players: int) -> Seats:
        """One person, and the default level in each other seat."""
        seats = range(players)
        return cls.of(
            [person("") if at == own else (DEFAULT_BOT, mk.make_bot(DEFAULT_BOT)) for at in seats]
        )

    def reordered(self, order: Sequence[int]) -> Seats:
        """`order` has the present seat of whoever is to sit in each."""
        return Seats.of([(self.names[seat], self.bots.get(seat)) for seat in order])

    def with_person_in(self, seat: int) -> Seats:
        """A bot there changes places with the first person, or else leaves."""
        if seat not in self.bots:
            return self
        order = [*range(len(self.names))]
        for own in (own for own in order if own not in self.bots):
            order[seat], order[own] = own, seat
            return self.reordered(order)
        return Seats.of(
            [person("") if at == seat else (self.names[at], self.bots[at]) for at in order]
        )

    def write_into(self, record: mk.Record) -> None:
        record.names = self.names
        record._levels = {
            seat: self.names[seat] for seat in self.bots if self.names[seat] in LEVELS
        }

    def labels(self) -> list[str]:
        """The names as a sentence has them, with the seat's number if they tell nobody apart."""
        short = [
            _bot_label(name) if seat in self.bots else name for seat, name in enumerate(self.names)
        ]
        labels = []
        for seat, name in enumerate(short):
            shared = short.count(name) > 1
            if shared and seat in self.bots and name.endswith(" bot"):
                name = f"{name} {seat}"
            elif shared or name in ("", PERSON, f"player {seat}"):
                name = f"Player {seat}"
            labels.append(name)
        return labels


def person(name: str) -> tuple[str, None]:
    """The seat of a person with that name, if a record could tell it from a bot's."""
    if _names_a_file(name) or _bot_named(name):
        raise mk.InvalidInput(f"{name!r:.80} is a bot's name; give the person another")
    return name or PERSON, None


def recorded_seats(record: mk.Record, open_files: bool) -> Seats:
    """Never loads code, and a bot's network only with `open_files`. A person sits in for those."""
    seats: list[tuple[str, mk.Bot | None]] = []
    for seat, name in enumerate(record.names):
        if record._levels.get(seat) == name and name in LEVELS:
            seats.append((name, mk.make_bot(name)))
        else:
            seats.append(
                (name, None if _names_a_file(name) and not open_files else _bot_named(name))
            )
    return Seats.of(seats)


def _names_a_file(name: str) -> bool:
    return re.match(r"(?s)\s*(mcts|greedy)\s*:.*network", name.lower()) is not None


def _bot_named(name: str) -> mk.Bot | None:
    """People were called "easy" and "expert" before any bot was, so those are not looked up."""
    if name.partition(":")[0].strip().lower() in LEVELS:
        return None
    try:
        return mk.make_bot(records.bot(name))
    except mk.InvalidInput:
        return None


def _bot_label(name: str) -> str:
    """Without its settings or its file."""
    if name in LEVELS:
        return f"{name.capitalize()} bot"
    short = re.sub(r":\s*\w+\s*=.*", "", name).rpartition(":")[2]
    return "Search bot" if short == "mcts" else short
