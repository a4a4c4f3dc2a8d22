"""The Grand Carnival: its classes, its kernels and the shape of its views.

A cell is `8 * row + column`, with row 0 at the big top's side: a8 is 0 and h1 is 63. A cell set is
an int with those bits. `SHAPES` gives a drawing for the name of each of the 21 shapes, and
`DAYS` the name of each round.
"""

from typing import Literal, TypedDict

from meeplekit._native.grand_carnival import (
    BIG_TOP,
    DAYS,
    LEFT_ENTRANCE,
    RIGHT_ENTRANCE,
    SHAPES,
    Attraction,
    Fairground,
    Game,
    State,
    cell_index,
    cell_name,
    cell_names,
    cell_set,
    guest_paths,
    placements,
    placements_many,
    reachable,
    score,
)

__all__ = [
    "BIG_TOP",
    "DAYS",
    "LEFT_ENTRANCE",
    "RIGHT_ENTRANCE",
    "SHAPES",
    "Attraction",
    "AttractionView",
    "Fairground",
    "Game",
    "PlayerView",
    "State",
    "TrickView",
    "View",
    "cell_index",
    "cell_name",
    "cell_names",
    "cell_set",
    "guest_paths",
    "placements",
    "placements_many",
    "reachable",
    "score",
]


class AttractionView(TypedDict):
    """An attraction on a board."""

    shape: str
    cells: list[str]
    tickets: int


class PlayerView(TypedDict):
    """One seat's fairground."""

    #: Rank 8 first: "s" a construction site, built on or not, "w" a walkway, "." an empty slot.
    board: list[str]
    attractions: list[AttractionView]
    guests: list[str]
    barkers: list[str]
    #: Those at which a guest waits.
    entrances: list[Literal["left", "right"]]
    big_top: int
    numbers_left: list[int]


class TrickView(TypedDict):
    """A Trick of the Trade in play, with the seats that hold it and those that missed it."""

    name: str
    claimed_by: list[int]
    closed_to: list[int]


class View(TypedDict):
    """What `State.view` gives, and `meeplekit.position` takes."""

    phase: str
    round: int
    #: Whose turn it is; None once the game is over.
    player: int | None
    #: The number covered this turn.
    number: int | None
    #: The tile in hand.
    tile: str | None
    #: The attraction in hand, and how it is turned.
    shape: str | None
    orientation: str | None
    #: Where the guest who is about to move stands.
    guest: str | None
    #: The face-up tiles, from position 2 up.
    railyard: list[str]
    pile: dict[str, int]
    discards: dict[str, int]
    #: The copies on offer, by shape.
    attractions: dict[str, int]
    guest_supply: int
    barker_supply: int
    tricks: list[TrickView]
    players: list[PlayerView]
