"""The cards in the box and what lies on the table."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

BOX = {"blue": 20, "kidney": 19, "fire": 18, "puff": 16, "broad": 16, "french": 14, "runner": 13}

# The cards needed for 1, 2, 3 and 4 coins.
BEANOMETERS = {
    "blue": (4, 6, 8, 10),
    "kidney": (5, 6, 7, 8),
    "fire": (3, 6, 8, 9),
    "puff": (4, 5, 6, 7),
    "broad": (3, 5, 7, 8),
    "french": (3, 5, 6, 7),
    "runner": (3, 4, 5, 6),
}

# The coins at which each boss sells, in the order in which bosses are served.
SELLS_AT = {"al": 3, "don": 2, "joe": 1}

THIRD_FIELD_PRICE = 4
PASSES = 3


@dataclass(frozen=True)
class Options:
    players: int = 2
    hand_size: int = 5
    opener_plants: bool = False
    reveal: str = "piles"
    mafia_gifts: bool = False
    protect_single_cards: bool = False
    new_deck: str = "shuffled"
    run_out: str = "needed"


def options_under(rules=None, **given):
    """The options of a preset, with those that are given laid over them."""
    presets = {
        None: {},
        "summary": {"new_deck": "turned", "run_out": "last_card"},
        "published": {
            "hand_size": 7 if given.get("players") == 1 else 5,
            "opener_plants": True,
            "reveal": "cards",
            "mafia_gifts": True,
            "protect_single_cards": True,
        },
    }
    return Options(**presets[rules] | given)


class Card(NamedTuple):
    """A card in a hand, and the deck it came from: 0 before the first reshuffle."""

    bean: str
    deck: int


@dataclass
class Player:
    third_field: bool
    fields: Counter = field(default_factory=Counter)
    hand: list = field(default_factory=list)
    coins: list = field(default_factory=list)  # Beans, the latest last.


@dataclass
class Boss:
    name: str
    bean: str | None = None
    cards: int = 0


class Position:
    """Where every card is, and whose step it is."""

    def __init__(self, options):
        self.options = options
        self.solo = options.players == 1
        self.players = [Player(third_field=self.solo) for _ in range(options.players)]
        self.bosses = [Boss(name) for name in SELLS_AT if self.solo or name != "joe"]
        self.mafia_coins = []
        self.deck = Counter(BOX)
        self.deck_order = []  # Of a deck that was turned over, the next card first.
        self.discards = []  # The top card last.
        self.table = Counter()
        self.run_outs = 0
        self.phase = "setup"
        self.turn = 0
        self.active = 0
        self.drawn = 0

    @property
    def player(self):
        """The player whose turn it is."""
        return self.players[self.active]

    def boss_growing(self, bean):
        """The boss who grows `bean`, or None."""
        return next((boss for boss in self.bosses if boss.bean == bean), None)

    def empty_bosses(self):
        return [boss for boss in self.bosses if boss.bean is None]


def take_one(counts, bean):
    """Remove one card from a Counter, leaving no zero behind."""
    counts[bean] -= 1
    if not counts[bean]:
        del counts[bean]
