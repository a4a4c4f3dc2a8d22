"""Al Cabohne: its classes, its components and the shape of its views.

For each of `BEANS`, `PRINTED_NAMES` gives its German name, `COPIES` its cards in the box and
`BEANOMETERS` the cards that pay 1 to 4 coins. `BOSS_PRICES` gives the coins for which each of
`BOSSES` sells his field.
"""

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

Bean: TypeAlias = Literal["blue", "kidney", "fire", "puff", "broad", "french", "runner"]
Boss: TypeAlias = Literal["al", "don", "joe"]
#: Cards by bean. A bean with none is left out.
Counts: TypeAlias = dict[Bean, int]


class PlayerView(TypedDict):
    """What one seat has."""

    fields: Counts
    third_field: bool
    coins: int
    #: The latest four coins, the latest last. They pay for the third field.
    last_coins: list[Bean]
    hand_size: int
    #: For each earlier deck, the cards from it that are still in the hand.
    old_cards: list[Counts]
    #: The front card first. Absent for the opponent.
    hand: NotRequired[list[Bean]]
    #: Only with `new_deck="turned"`: the back of the hand, which came from turned decks.
    known_cards: NotRequired[list[Bean]]


class View(TypedDict):
    """What `State.view` gives, and `meeplekit.position` takes."""

    phase: str
    turn: int
    active: int
    drawn: int
    run_outs: int
    players: list[PlayerView]
    bosses: dict[Boss, Counts]
    mafia_coins: int
    table: Counts
    #: The top card last.
    discards: list[Bean]
    coin_cards: Counts
    deck_size: int
    #: Only in the whole position.
    deck: NotRequired[Counts]
    #: Only in a player's view: the deck, and what the opponent has drawn from it face down.
    unseen: NotRequired[Counts]
    #: Only with `new_deck="turned"`: the next card first; empty until a deck has been turned.
    deck_order: NotRequired[list[Bean]]
