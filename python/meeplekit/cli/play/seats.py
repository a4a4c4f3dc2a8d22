"""Who sits where. In a record, a bot goes by its settings and a person by any other name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import meeplekit as mk
from meeplekit._table.session import PERSON, Session
from meeplekit.cli.bots import load_bot, names_code
from meeplekit.cli.play.console import warn

DEFAULT_BOT = "mcts:simulations=20000"


class Seats(NamedTuple):
    names: list[str]
    bots: dict[int, mk.Bot]


def typed_seats(seats: Sequence[str], game: mk.Game, person: int = 0) -> Seats:
    """From the command line, which may load code. With none, one person sits among bots."""
    count = game.num_players()
    seats = seats or [PERSON if seat == person else DEFAULT_BOT for seat in range(count)]
    if len(seats) != count:
        raise mk.InvalidInput(f"this game has {count} seats: name all or none, not {len(seats)}")
    return _gathered([_typed(seat.strip()) for seat in seats])


def recorded_seats(names: Sequence[str]) -> Seats:
    """From a record, which never loads code."""
    seats = _gathered([(name, _bot_named(name)) for name in names])
    for seat, name in enumerate(names):
        if seat not in seats.bots and (names_code(name) or name.startswith(("mcts:", "greedy:"))):
            warn(
                f"seat {seat} goes to a person, as {name!r:.80} cannot be loaded from a record; "
                "to have a bot there, name the seats after the file"
            )
    return seats


def seats_to_resume(session: Session) -> list[str]:
    """What must follow the file on the command line: nothing, unless a bot is the user's own."""
    if not any(names_code(session.names[seat]) for seat in session.bots):
        return []
    return [
        name if seat in session.bots or name == PERSON else f"{PERSON}:{name}"
        for seat, name in enumerate(session.names)
    ]


def _gathered(seats: Sequence[tuple[str, mk.Bot | None]]) -> Seats:
    bots = {seat: bot for seat, (_, bot) in enumerate(seats) if bot is not None}
    return Seats([name for name, _ in seats], bots)


def _bot_named(name: str) -> mk.Bot | None:
    try:
        return mk.make_bot(name)
    except mk.InvalidInput:
        return None


def _typed(seat: str) -> tuple[str, mk.Bot | None]:
    kind, _, name = (part.strip() for part in seat.partition(":"))
    if kind.lower() == PERSON:
        if _bot_named(name):
            raise mk.InvalidInput(f"{name!r} is a bot's name; give the person another")
        return name or PERSON, None
    if names_code(seat):
        return seat, mk.make_bot(load_bot(seat))
    try:
        # The settings keep their case, as one may be a path.
        return kind.lower() + seat[len(kind) :], mk.make_bot(seat)
    except mk.InvalidInput as error:
        raise mk.InvalidInput(f"{error}; a person is {PERSON} or {PERSON}:NAME") from None
