"""Who sits where. In a record, a bot goes by its settings and a person by any other name."""

from __future__ import annotations

from collections.abc import Sequence

import meeplekit as mk

PERSON = "human"
DEFAULT_BOT = "mcts:simulations=20000"


def seat_names(seats: Sequence[str], game: mk.Game, person: int = 0) -> tuple[str, ...]:
    """The names for the command's seats. With none, one person sits at `person`, among bots."""
    count = game.num_players()
    if not seats:
        return tuple(PERSON if seat == person else DEFAULT_BOT for seat in range(count))
    if len(seats) != count:
        raise mk.InvalidInput(f"this game has {count} seats: name all or none, not {len(seats)}")
    return tuple(map(_name, seats))


def bot_named(name: str) -> mk.Bot | None:
    """The bot that goes by this name; None for a person."""
    try:
        return mk.make_bot(name)
    except mk.InvalidInput:
        return None


def _name(seat: str) -> str:
    kind, _, name = (part.strip() for part in seat.partition(":"))
    if kind.lower() == PERSON:
        if bot_named(name):
            raise mk.InvalidInput(f"{name!r} is a bot's name; give the person another")
        return name or PERSON
    try:
        mk.make_bot(seat)
    except mk.InvalidInput as error:
        raise mk.InvalidInput(f"{error}; a person is {PERSON} or {PERSON}:NAME") from None
    return seat.strip().lower()
