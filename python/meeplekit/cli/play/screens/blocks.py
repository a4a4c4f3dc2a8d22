"""The parts that a screen is made of."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from meeplekit.render.colour import Text

WIDTH = 79


class Need(Enum):
    """How much a decision needs a block. Those lower in this list are left out first."""

    ESSENTIAL = auto()
    WANTED = auto()
    USEFUL = auto()
    #: Gives way even to the log above the screen.
    SPARE = auto()


class Block(NamedTuple):
    lines: list[Text]
    need: Need = Need.ESSENTIAL


def paragraph(*parts: str | Text, need: Need = Need.ESSENTIAL) -> Block:
    return Block(Text(*parts).wrap(WIDTH, "  "), need)


def beside(figures: Sequence[Sequence[Text]], gap: int) -> list[Text]:
    """Figures side by side, with their tops level."""
    widths = [max(map(len, figure), default=0) for figure in figures]
    return [
        Text(" " * gap).join(
            (figure[row] if row < len(figure) else Text()).ljust(width)
            for figure, width in zip(figures, widths, strict=True)
        )
        for row in range(max(map(len, figures), default=0))
    ]


def shelves(figures: Iterable[Sequence[Text]], gap: int) -> list[Text]:
    """Figures side by side, in as many rows as they need."""
    rows: list[list[Sequence[Text]]] = []
    for figure in figures:
        if rows and len(beside([*rows[-1], figure], gap)[0]) <= WIDTH:
            rows[-1].append(figure)
        else:
            rows.append([figure])
    return [line for row in rows for line in beside(row, gap)]
