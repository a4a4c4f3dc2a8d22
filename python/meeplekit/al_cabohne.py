"""Al Cabohne: its classes, its components and the keys of its views."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from meeplekit._native.al_cabohne import (
    BEANOMETERS,
    BEANS,
    BOSS_PRICES,
    BOSSES,
    COPIES,
    PRINTED_NAMES,
    Game,
    State,
    harvest_value,
    score,
)

__all__ = [
    "BEANOMETERS",
    "BEANS",
    "BOSSES",
    "BOSS_PRICES",
    "COPIES",
    "PRINTED_NAMES",
    "Bean",
    "Boss",
    "Counts",
    "Game",
    "PlayerView",
    "State",
    "View",
    "harvest_value",
    "score",
]

#: One of `BEANS`.
Bean: TypeAlias = Literal["blue", "kidney", "fire", "puff", "broad", "french", "runner"]
#: One of `BOSSES`.
Boss: TypeAlias = Literal["al", "don", "joe"]
#: Cards by bean. A bean with none is left out.
Counts: TypeAlias = dict[Bean, int]


class PlayerView(TypedDict):
    """What one seat has."""

    #: The cards planted. Left out: none.
    fields: Counts
    #: Whether the player has three fields. Left out: only in the solo game.
    third_field: bool
    #: The coins earned and not spent. Left out: as many as `last_coins`, or 0.
    coins: int
    #: The beans of the latest four coins, the latest last, which pay for the third field; empty
    #: once there is one. Left out: sampled.
    last_coins: list[Bean]
    #: How many cards are in the hand. Left out: the length of `hand`, or the option.
    hand_size: int
    #: For each earlier deck (`run_outs` of them, two at most), the first deck first: the cards from
    #: it that are still in the hand, where they lie in front. Left out: none.
    old_cards: list[Counts]
    #: The hand, front card first; absent for the opponent. Left out: sampled.
    hand: NotRequired[list[Bean]]
    #: Only with `new_deck="turned"`: the cards of the hand behind those from the first deck, in
    #: order. Left out: as `hand` implies, or sampled.
    known_cards: NotRequired[list[Bean]]


class View(TypedDict):
    """What `State.view` gives. `meeplekit.position` takes any of its keys.

    In a position, the deck is given by `deck`, `unseen`, `deck_order`, `deck_size`, or `run_outs`
    3, which leaves it empty.
    """

    #: As `State.phase` gives it. Left out: "leftovers"; on turn 1 with no field planted and a clear
    #: table, the first turn's start.
    phase: str
    #: 0 in "setup" and "deal", then 1, 2 and so on. Left out: `active` + 1.
    turn: int
    #: The seat whose turn it is or, once over, was; 0 in "setup" and "deal". Left out: as `turn`
    #: implies, or 0.
    active: int
    #: 1 between the two cards of "draw", else 0. Left out: 0.
    drawn: int
    #: How often the deck has run out, 0 to 3. Left out: 0, or 3 in "over".
    run_outs: int
    #: What each seat has. As input, the list may stop short.
    players: list[PlayerView]
    #: Each boss's field, as in `{"al": {"blue": 3}, "don": {}}`. Left out: one sampled card each;
    #: if only some are named, the others are empty.
    bosses: dict[Boss, Counts]
    #: The mafia's coins. Left out: as `coin_cards` implies; the cards left over, if the deck and
    #: `discards` are given; else 0.
    mafia_coins: int
    #: The piles on the table. Left out: none.
    table: Counts
    #: The discards, top card last. Left out: the cards left over, shuffled, if the deck is given;
    #: else none.
    discards: list[Bean]
    #: The cards that are coins, the mafia's included. Left out: sampled from the cards named
    #: nowhere else.
    coin_cards: Counts
    #: How many cards are in the deck. Left out: the rest.
    deck_size: int
    #: The deck's cards, only in `view(None)`. Left out: the rest.
    deck: NotRequired[Counts]
    #: Only in a player's view: the deck, and the opponent's hand less its `old_cards` and
    #: `known_cards`. Left out: the rest.
    unseen: NotRequired[Counts]
    #: Only with `new_deck="turned"`: the deck, next card first; empty until the first run-out. Left
    #: out: the deck, shuffled.
    deck_order: NotRequired[list[Bean]]
