"""Five Tribes: its classes, its kernels, its components and the shape of its views.

`TRIBES`, `CARDS`, `DJINNS` and `TILE_KINDS` are in the order that observations and chance outcomes
use. `DJINN_POINTS` and `TILE_VALUES` give the printed points of the last two, and `DJINN_TEXTS`
what each djinn does.
"""

from typing import NotRequired, TypedDict

from meeplekit._native.five_tribes import (
    CARDS,
    DJINN_POINTS,
    DJINN_TEXTS,
    DJINNS,
    TILE_KINDS,
    TILE_VALUES,
    TRIBES,
    Game,
    State,
    score,
)
from meeplekit._native.sowing import (
    COLOURS,
    MAX_SOWINGS,
    Afterstates,
    Board,
    Sowing,
    SowingChunks,
    Sowings,
    Unpacked,
    count_sowings,
    landing_sets,
    landings,
)

__all__ = [
    "CARDS",
    "COLOURS",
    "DJINNS",
    "DJINN_POINTS",
    "DJINN_TEXTS",
    "MAX_SOWINGS",
    "TILE_KINDS",
    "TILE_VALUES",
    "TRIBES",
    "Afterstates",
    "Board",
    "Game",
    "PlayerView",
    "Sowing",
    "SowingChunks",
    "Sowings",
    "State",
    "TurnView",
    "Unpacked",
    "View",
    "count_sowings",
    "landing_sets",
    "landings",
    "score",
]


class PlayerView(TypedDict):
    """What one seat has."""

    gold: int
    viziers: int
    elders: int
    djinns: list[str]
    #: The tiles that carry their camels.
    tiles: list[int]
    #: The camels not yet placed.
    camels: int
    #: The cards that everyone knows them to hold.
    cards: dict[str, int]
    #: How many more cards they hold.
    hidden_count: int
    #: Those cards, for their holder alone.
    hidden_cards: NotRequired[dict[str, int]]


class TurnView(TypedDict):
    """The half-made turn."""

    #: The meeples still to drop, and the latest two tiles of their path.
    hand: str
    at: int | None
    came_from: int | None
    #: The landing's tile and tribe, each until its action is done.
    end: int | None
    tribe: str | None
    collected: int
    #: The powers paid for, and those being resolved.
    used: list[str]
    pending: list[str]
    #: The tile being claimed, filled by Anun-Nak, or awaiting Iblis's second kill.
    target: int | None
    #: The player awaiting Iblis's second kill.
    opponent: int | None
    #: The draws still due to a djinn.
    draws: int
    #: The goods of the sale under way.
    sold: dict[str, int]
    #: What Sibittis drew: the djinns that all know, and those that only the mover does.
    offer: list[str]
    hidden_offer_count: int
    hidden_offer: NotRequired[list[str]]


class View(TypedDict):
    """What a player knows. Tables of counts leave out zeros."""

    phase: str
    round: int
    last_round: bool
    #: Whose bid or turn it is.
    player: int | None
    #: The markers' players on each track, and, while bidding, what those of `turn_order` bid.
    bid_order: list[int]
    turn_order: list[int]
    bids: list[int]
    #: Each tile's kind, and its meeples as letters.
    tiles: list[str]
    meeples: list[str]
    #: A tile number for each piece.
    palms: list[int]
    palaces: list[int]
    bag: dict[str, int]
    #: The face-up cards, front first.
    row: list[str]
    discards: dict[str, int]
    #: The pile and all hidden cards together.
    unseen_cards: dict[str, int]
    djinn_row: list[str]
    djinn_discards: list[str]
    #: The pile and the hidden offer together.
    unseen_djinns: list[str]
    players: list[PlayerView]
    turn: TurnView
