"""The Grand Carnival: its classes, its kernels and the keys of its views.

A cell is `8 * row + column`, with row 0 at the big top's side: a8 is 0 and h1 is 63. A cell set is
an int with those bits.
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

    #: The name of its shape. Left out: that of the cells.
    shape: str
    #: The cells that it covers.
    cells: list[str]
    #: How many tickets it has. Left out: 0.
    tickets: int


class PlayerView(TypedDict):
    """One seat's fairground. Cells are listed by name, in the order of their numbers."""

    #: Eight strings, rank 8 first: "s" a construction site, built on or not, "w" a walkway, "." an
    #: empty slot. Left out: empty.
    board: list[str]
    #: The attractions built, ordered by first cell. Left out: none.
    attractions: list[AttractionView]
    #: The cells on which a guest stands. Left out: none.
    guests: list[str]
    #: The cells on which a barker stands. Left out: none.
    barkers: list[str]
    #: The entrances at which a guest waits. Left out: both.
    entrances: list[Literal["left", "right"]]
    #: How many guests are in the big top. Left out: 0.
    big_top: int
    #: The unused numbers, ascending, without the one covered this turn. All five return when a
    #: round begins, and none is left when the game is over. Left out: the highest, as many as the
    #: turn order needs.
    numbers_left: list[int]


class TrickView(TypedDict):
    """A Trick of the Trade in play. As input, its bare name will do."""

    #: The card's name.
    name: str
    #: The seats that hold it, ascending.
    claimed_by: list[int]
    #: The seats that can no longer claim it, ascending.
    closed_to: list[int]


class View(TypedDict):
    """What `State.view` gives, the same for every player. `meeplekit.position` takes any key.

    Tables of counts leave out zeros, and a key that does not apply in this phase is None.
    """

    #: As `State.phase` gives it. Left out: "number".
    phase: str
    #: From 1 to 7. Left out: 1, or 7 once the game is over.
    round: int
    #: Whose turn it is: 0 in the deal, None once the game is over. Left out: the next seat whose
    #: `numbers_left` is given, or else the round's start player.
    player: int | None
    #: The number covered this turn. It must be given from the phase "action" on.
    number: int | None
    #: The tile in hand, in "rotate" and "lay", where it must be given.
    tile: str | None
    #: The attraction in hand, in "orient", where it must be given, and in "place".
    shape: str | None
    #: How that attraction is turned, in "place", where it must be given.
    orientation: str | None
    #: The guest chosen in "walk", where it must be given: a cell, "left entrance" or "right
    #: entrance".
    guest: str | None
    #: The face-up tiles, from position 2 up. Left out: drawn.
    railyard: list[str]
    #: The face-down tiles' counts. Left out: the rest of the box.
    pile: dict[str, int]
    #: The discarded tiles' counts. Left out: none.
    discards: dict[str, int]
    #: The copies on offer, by shape. Left out: dealt, allowing for those built.
    attractions: dict[str, int]
    #: The guests yet to arrive. Left out: the rest of the box, or 0 if a player's entrances are
    #: both empty.
    guest_supply: int
    #: The barkers yet to be placed. Left out: the rest of the box.
    barker_supply: int
    #: The Tricks in play, up to three, in the deck's order. Left out: the option's, or drawn;
    #: unclaimed.
    tricks: list[TrickView]
    #: A fairground for each seat. As input, the list may stop short.
    players: list[PlayerView]
