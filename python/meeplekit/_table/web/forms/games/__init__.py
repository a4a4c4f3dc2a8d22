"""A module for each game, whose function `table` asks for what lies on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple


class Entered(NamedTuple):
    """A table, as far as it has been entered."""

    #: For `mk.position`.
    fields: dict[str, Any]
    #: The keys of the view that the engine would complete by sampling, as they are to be drawn.
    drawn: dict[str, Any]


def listed(counts: Mapping[Any, int]) -> list[Any]:
    return [*Counter(counts).elements()]


def counted(things: Iterable[Any]) -> dict[Any, int]:
    return dict(Counter(things))


def seat_title(seat: int, own: int) -> str:
    return f"Player {seat}{' (you)' * (seat == own)}"
