"""One piece of work to time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    """`call` does `count` of `unit`, the same work each time, in a few milliseconds at most."""

    work: str
    unit: str
    count: float
    call: Callable[[], object]
    #: For playouts, the games in one call.
    games: int | None = None
