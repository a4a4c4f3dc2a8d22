"""Everything on the table, and the small acts that several chapters share."""

from collections import Counter
from dataclasses import dataclass, field

from . import components as box


@dataclass
class Player:
    camels: int
    gold: int = box.STARTING_GOLD
    meeples: Counter = field(default_factory=Counter)
    djinns: set = field(default_factory=set)
    known_cards: Counter = field(default_factory=Counter)
    hidden_cards: Counter = field(default_factory=Counter)

    def cards(self):
        return self.known_cards + self.hidden_cards

    def fakirs(self):
        return self.known_cards["fakir"] + self.hidden_cards["fakir"]

    def possible_fakirs(self):
        """The most fakirs that an onlooker must allow for."""
        return self.known_cards["fakir"] + self.hidden_cards.total()


@dataclass
class Turn:
    """The half-made turn; the fields are those of the view."""

    hand: Counter = field(default_factory=Counter)
    at: int | None = None
    came_from: int | None = None
    end: int | None = None
    tribe: str | None = None
    collected: int = 0
    used: set = field(default_factory=set)
    pending: set = field(default_factory=set)
    target: int | None = None
    opponent: int | None = None
    draws: int = 0
    sold: Counter = field(default_factory=Counter)
    offer: set = field(default_factory=set)
    hidden_offer: set = field(default_factory=set)


class Table:
    """A position, starting before the deal."""

    def __init__(self, players, finish_round, optional_claim, match_own_drops):
        self.finish_round = finish_round
        self.optional_claim = optional_claim
        self.match_own_drops = match_own_drops
        self.players = [Player(box.camels_each(players)) for _ in range(players)]
        self.phase = "setup"
        self.round = 1
        self.last_round = False
        self.bid_order = []
        self.turn_order = []
        self.bids = []
        self.tiles = []
        self.piles = [Counter() for _ in box.GRID]
        self.owners = {}
        self.pieces = {"palm": [], "palace": []}
        self.bag = Counter(box.MEEPLES)
        self.row = []
        self.deck = Counter(box.CARDS)
        self.discards = Counter()
        self.djinn_row = set()
        self.djinn_deck = set(box.DJINNS)
        self.djinn_discards = set()
        self.turn = Turn()
        # The rules that have fired, so that tests can tell what their games have covered.
        self.fired = Counter()

    @property
    def seat(self):
        """Whose bid or turn it is."""
        if self.phase in ("setup", "clean-up", "over"):
            return None
        return self.bid_order[0 if self.phase == "bidding" else -1]

    @property
    def mover(self):
        return self.players[self.seat]

    def note(self, rule):
        self.fired[rule] += 1

    def discard(self, card, count=1):
        """The mover spends cards, known ones first."""
        mover = self.mover
        for _ in range(count):
            if mover.known_cards[card]:
                mover.known_cards[card] -= 1
            else:
                mover.hidden_cards[card] -= 1
                self.note("hidden card spent")
            self.discards[card] += 1

    def can_pay(self, payment, fakirs):
        elders_due, fakirs_due = box.PAYMENTS[payment]
        return self.mover.meeples["elder"] >= elders_due and fakirs >= fakirs_due

    def pay(self, payment):
        elders, fakirs = box.PAYMENTS[payment]
        self.mover.meeples["elder"] -= elders
        self.bag["elder"] += elders
        self.discard("fakir", fakirs)

    def trigger(self, djinn):
        """Ba'al, Marid, Monkir and Nekir pay 1 for their owner's deed, 2 for an opponent's."""
        for player in self.players:
            if djinn in player.djinns:
                own = player is self.mover
                player.gold += 1 if own else 2
                self.note(f"{djinn} pays for {'its owner' if own else 'an opponent'}")

    def acquire(self, djinn):
        self.trigger("Ba'al")  # First, so that Ba'al does not pay for itself.
        self.mover.djinns.add(djinn)

    def place_camel(self, tile):
        self.owners[tile] = self.seat
        self.mover.camels -= 1
        if not self.mover.camels:
            self.last_round = True
            self.note("last camel")

    def pieces_left(self, piece):
        return box.PIECES[piece] - len(self.pieces[piece])

    def place_piece(self, piece, tile):
        self.pieces[piece].append(tile)
        if piece == "palace":
            self.trigger("Monkir")

    def blue_tiles_around(self, tile):
        """Blue tiles in the 3 x 3 block, its centre included."""
        return sum(box.TILES[self.tiles[other]][2] for other in [tile, *box.AROUND[tile]])
