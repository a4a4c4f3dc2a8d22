"""Seats as the command line names them."""

from __future__ import annotations

from collections.abc import Sequence

import meeplekit as mk
from meeplekit._playing.levels import LEVELS
from meeplekit._table.session import Session
from meeplekit._table.session.seats import PERSON, Seats, person, recorded_seats
from meeplekit.cli.bots import load_bot, names_code
from meeplekit.cli.play.console import warn


def typed_seats(seats: Sequence[str], game: mk.Game, own: int = 0) -> Seats:
    """They may load code. With none, one person has the seat `own`, among bots."""
    count = game.num_players()
    if not seats:
        return Seats.among_bots(own, count)
    if len(seats) != count:
        raise mk.InvalidInput(f"this game has {count} seats: name all or none, not {len(seats)}")
    return Seats.of([_typed(seat.strip()) for seat in seats])


def resumed_seats(record: mk.Record) -> Seats:
    """Those of the record, which never loads code."""
    seats = recorded_seats(record, open_files=True)
    for seat, name in enumerate(record.names):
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


def _typed(seat: str) -> tuple[str, mk.Bot | None]:
    kind, _, name = (part.strip() for part in seat.partition(":"))
    if kind.lower() == PERSON:
        return person(name)
    if names_code(seat):
        return seat, mk.make_bot(load_bot(seat))
    try:
        bot = mk.make_bot(seat)
    except mk.InvalidInput as error:
        raise mk.InvalidInput(f"{error}; a person is {PERSON} or {PERSON}:NAME") from None
    # The settings keep their case, as one may be a path. A level has none.
    return kind.lower() + ("" if kind.lower() in LEVELS else seat[len(kind) :]), bot
