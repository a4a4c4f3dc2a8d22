"""Five Tribes: its classes, its kernels, its components and the keys of its views."""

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

    #: Their gold. Left out: 50.
    gold: int
    #: The viziers that they hold. Left out: 0.
    viziers: int
    #: The elders that they hold. Left out: 0.
    elders: int
    #: The djinns that they own. Left out: none.
    djinns: list[str]
    #: The tiles that carry their camels. Left out: none.
    tiles: list[int]
    #: The camels not yet placed. Left out: the rest.
    camels: int
    #: The cards that everyone knows them to hold. Left out: none.
    cards: dict[str, int]
    #: How many more cards they hold. Left out: as `hidden_cards` implies, or 0.
    hidden_count: int
    #: Those hidden cards, in their holder's view alone. Left out: dealt.
    hidden_cards: NotRequired[dict[str, int]]


class TurnView(TypedDict):
    """The half-made turn. A key that does not apply is None, 0 or empty."""

    #: In "landing" and "sowing": the meeples still to drop, as letters.
    hand: str
    #: In "landing" and "sowing": the tile lifted, or last dropped on.
    at: int | None
    #: In "sowing", after a drop: the tile before `at`.
    came_from: int | None
    #: The landing tile, from `land` until the tile action is done.
    end: int | None
    #: The landing tribe, from `land` until its action is done.
    tribe: str | None
    #: How many meeples were collected, until the tribe's action is done.
    collected: int
    #: The djinns paid for with `use` this turn.
    used: list[str]
    #: The djinns being resolved: the one used (never Echidna), with Hagis or Lamia if added;
    #: Kandicha during her draws.
    pending: list[str]
    #: The tile being claimed, filled by Anun-Nak, or awaiting Iblis's second kill.
    target: int | None
    #: The player awaiting Iblis's second kill.
    opponent: int | None
    #: The draws still due to Anun-Nak, Sibittis, Sloar or Kandicha. Hers count from each kill, and
    #: lapse if no card is left.
    draws: int
    #: The goods of the sale under way. They are in `discards` already.
    sold: dict[str, int]
    #: The djinns that Sibittis drew and that all know.
    offer: list[str]
    #: How many more djinns she drew.
    hidden_offer_count: int
    #: Those hidden djinns, in the mover's view alone.
    hidden_offer: NotRequired[list[str]]


class View(TypedDict):
    """What `State.view` gives. `meeplekit.position` takes any of its keys.

    Tables of counts leave out zeros, and lists of tiles and djinns are sorted. A grid is a text of
    5 lines of 6 words, or of all 30 on one line.
    """

    #: As `State.phase` gives it. Left out: "bidding".
    phase: str
    #: From 1; it rises when "clean-up" is done. Left out: 1.
    round: int
    #: Whether the end is triggered. Left out: whether a player has no camel, or no sowing is legal.
    last_round: bool
    #: Whose bid or turn it is; None in "setup", "clean-up" and "over". Left out: as `bid_order`
    #: implies, or 0.
    player: int | None
    #: The markers' players on the bid track. The first is bidding; in a turn, the last is the
    #: mover. Left out: those not in `turn_order`, in seat order from `player`; in a turn with no
    #: `turn_order`, `[player]`.
    bid_order: list[int]
    #: The markers' players on the turn track, next to play first. Left out: those not in
    #: `bid_order`, in seat order after `player`.
    turn_order: list[int]
    #: The slots of `turn_order` during "bidding", else empty. Left out: zeros.
    bids: list[int]
    #: The 30 tiles' kinds; in "setup", those drawn. Also read: `{"7": "oasis"}` with the rest
    #: dealt, or a grid of words out of `v o s l 6 10 12 15`. Left out: dealt.
    tiles: list[str]
    #: The 30 piles as letters, "" if empty. Also read: `{"0": "w", "1": "www"}` with the rest
    #: empty, or a grid of piles, as in a `Board`'s text. Left out: dealt.
    meeples: list[str]
    #: A tile number for each palm. Left out: none.
    palms: list[int]
    #: A tile number for each palace. Left out: none.
    palaces: list[int]
    #: The meeples in the bag, by tribe. Left out: the rest.
    bag: dict[str, int]
    #: The face-up cards, front first. Left out: dealt.
    row: list[str]
    #: The discarded cards. Left out: none.
    discards: dict[str, int]
    #: The pile and all hidden cards together. Left out: the rest.
    unseen_cards: dict[str, int]
    #: The face-up djinns. Left out: dealt.
    djinn_row: list[str]
    #: The discarded djinns. Left out: none.
    djinn_discards: list[str]
    #: The pile and the hidden offer together. Left out: the rest.
    unseen_djinns: list[str]
    #: What each seat has.
    players: list[PlayerView]
    #: The half-made turn.
    turn: TurnView
