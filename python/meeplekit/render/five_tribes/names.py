"""The components of Five Tribes by the names that a view gives them, for every drawing."""

from __future__ import annotations

from meeplekit import five_tribes

COLUMNS, ROWS = 6, 5
TILES = COLUMNS * ROWS

#: The turn track, by what each slot costs. The first plays first.
SLOTS = (18, 12, 8, 5, 3, 1, 0, 0, 0)

LETTERS = dict(zip(five_tribes.TRIBES, five_tribes.COLOURS, strict=True))
VALUES = dict(zip(five_tribes.TILE_KINDS, five_tribes.TILE_VALUES, strict=True))
POINTS = dict(zip(five_tribes.DJINNS, five_tribes.DJINN_POINTS, strict=True))
TEXTS = dict(zip(five_tribes.DJINNS, five_tribes.DJINN_TEXTS, strict=True))


def plain_kind(kind: str) -> str:
    """A kind of tile without the value that tells sacred places apart."""
    return kind.rstrip("0123456789 ")


def is_blue(kind: str) -> bool:
    return plain_kind(kind) in ("village", "sacred place")
