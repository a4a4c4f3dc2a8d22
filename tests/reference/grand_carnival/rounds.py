"""Set-up, rounds and the steps of a turn.

Each phase has a method `_offer_PHASE`, which maps the text of every legal action to what it does.
"""

from collections import Counter
from functools import partial

from . import guests, scoring
from .components import (
    FACE_UP,
    NUMBERS,
    ROUNDS,
    SHAPES,
    SIZE,
    TRICKS_IN_PLAY,
    attractions_in_play,
    box_with,
    copies_of_size,
)
from .fairground import ENTRANCES, Attraction, Fairground, quarter_turns
from .grid import cell_name, drawing_of, fits, orientations
from .tricks import Trick

CHANCE, TERMINAL = -1, -4


class Model:
    """A game of The Grand Carnival, from before the deal."""

    def __init__(
        self,
        players=2,
        tricks=None,
        rotate_start=None,
        exact_steps=None,
        components=None,
        rules="published",
    ):
        to_the_letter = {"summary": True, "published": False}[rules]
        rotate_start = not to_the_letter if rotate_start is None else rotate_start
        exact_steps = to_the_letter if exact_steps is None else exact_steps
        self.box = box = box_with(components)
        self.rotate_start = rotate_start
        self.walks = guests.Walks(box["board"], exact_steps)
        self.fairs = [Fairground() for _ in range(players)]
        self.guest_supply = box["supply"]["guests"] - len(ENTRANCES) * players
        self.barker_supply = box["supply"]["barkers"][players - 2]
        self.pile = +Counter(box["foundations"])
        self.discards = Counter()
        self.railyard = []
        # Sizes 1 and 2 have one shape each, so there is nothing to draw.
        self.on_offer = Counter({f"i{n}": attractions_in_play(box, players, n) for n in (1, 2)})
        self.sizes_to_deal = [
            size for size in (3, 4, 5) for _ in range(attractions_in_play(box, players, size))
        ]
        self.tricks = []
        self.tricks_to_deal = min(TRICKS_IN_PLAY, len(box["trick_deck"])) if tricks is None else 0
        for name in tricks or ():
            self._add_trick(name)
        self.phase = "deal"
        self.round = 1
        self.seat = 0
        self.number = self.tile = self.shape = self.figure = self.guest = None
        self._offered = None

    @property
    def fair(self):
        """The fairground of the player whose turn it is."""
        return self.fairs[self.seat]

    def current_player(self):
        """A seat, `CHANCE` or `TERMINAL`."""
        if self.phase == "over":
            return TERMINAL
        return CHANCE if self.phase in ("deal", "draw", "refill") else self.seat

    def legal_actions(self):
        """The texts of the legal actions, or of the outcomes at a chance node."""
        if self.current_player() == CHANCE:
            return list(self.chance_outcomes())
        return list(self._offers())

    def chance_outcomes(self):
        """Each outcome's text with its weight; nothing unless chance is to move."""
        if self.current_player() != CHANCE:
            return {}
        if self.tricks_to_deal:
            dealt = [trick.name for trick in self.tricks]
            return {f"trick {name}": 1 for name in self.box["trick_deck"] if name not in dealt}
        if self.sizes_to_deal:
            left = copies_of_size(self.box, self.sizes_to_deal[0]) - self.on_offer
            return {f"deal {shape}": copies for shape, copies in left.items()}
        return {f"draw {tile}": copies for tile, copies in self.pile.items() if copies}

    def apply(self, text):
        """Play one action or outcome."""
        assert text in self.legal_actions(), f"{text!r} is not legal in the phase {self.phase}"
        if self.current_player() == CHANCE:
            self._resolve(*text.split())
        else:
            self._offers()[text]()
        self._offered = None

    def score_breakdown(self):
        """Each seat's points by category, were the game to end now."""
        return [scoring.breakdown(fair, self.box["scoring"]) for fair in self.fairs]

    def scores(self):
        """Each seat's total."""
        return [pad["total"] for pad in self.score_breakdown()]

    def view(self, player=None):
        """The position in the engine's schema. Nothing is hidden from any player."""
        return {
            "phase": self.phase,
            "round": self.round,
            "player": self.seat,
            "number": self.number,
            "tile": self.tile,
            "shape": self.shape,
            "orientation": self.figure and drawing_of(self.figure),
            "guest": self.guest and guests.place_name(self.guest),
            "railyard": list(self.railyard),
            "pile": dict(+self.pile),
            "discards": dict(self.discards),
            "attractions": dict(+self.on_offer),
            "guest_supply": self.guest_supply,
            "barker_supply": self.barker_supply,
            "tricks": [trick.view() for trick in self.tricks],
            "players": [fair.view() for fair in self.fairs],
        }

    def _offers(self):
        if self._offered is None:
            self._offered = getattr(self, f"_offer_{self.phase}")()
        return self._offered

    # Chance

    def _resolve(self, kind, name):
        if kind == "trick":
            self.tricks_to_deal -= 1
            self._add_trick(name)
        elif kind == "deal":
            self.sizes_to_deal.pop(0)
            self.on_offer[name] += 1
        else:
            self.pile[name] -= 1
            if self.phase == "draw":
                self._hold(name)
            else:
                self._turn_up(name)

    def _add_trick(self, name):
        self.tricks.append(Trick(name, **self.box["tricks"][name]))
        self.tricks.sort(key=lambda trick: self.box["trick_deck"].index(trick.name))

    def _await_tile(self, phase):
        self.phase = phase
        if self.pile.total() == 0:
            self.pile, self.discards = self.discards, Counter()

    def _turn_up(self, tile):
        self.railyard.append(tile)
        if len(self.railyard) < FACE_UP:
            self._await_tile(self.phase)
        elif self.phase == "deal":
            self.phase = "number"
        else:
            self._end_turn()

    # The number and the action

    def _offer_number(self):
        usable = [n for n in sorted(self.fair.numbers_left) if any(self._actions_at(n))]
        return {f"number {n}": partial(self._cover, n) for n in usable} or {"pass": self._pass}

    def _cover(self, number):
        self.fair.numbers_left.remove(number)
        self.number = number
        self.phase = "action"

    def _pass(self):
        self.fair.numbers_left.remove(min(self.fair.numbers_left))
        self._end_turn()

    def _offer_action(self):
        return dict(self._actions_at(self.number))

    def _actions_at(self, number):
        fair = self.fair
        if fair.empty_slots():
            for position in range(1, number + 1):
                yield f"take {position}", partial(self._take, position)
        for shape in +self.on_offer:
            if SIZE[shape] <= number and self._fitting(shape):
                yield f"build {shape}", partial(self._build, shape)
        for start in [*sorted(fair.guests), *sorted(fair.waiting)]:
            if self.walks.ends(fair, start, number):
                yield f"move {guests.place_name(start)}", partial(self._choose_guest, start)

    # Laying a foundation

    def _take(self, position):
        if position == 1:
            self._await_tile("draw")
        else:
            self._hold(self.railyard.pop(position - 2))

    def _hold(self, tile):
        self.tile = tile
        may_turn = "turn_foundations" in self.fair.abilities and len(quarter_turns(tile)) > 1
        self.phase = "rotate" if may_turn else "lay"

    def _offer_rotate(self):
        turns = sorted(quarter_turns(self.tile))
        return {f"rotate {tile}": partial(self._rotate, tile) for tile in turns}

    def _rotate(self, tile):
        self.tile = tile
        self.phase = "lay"

    def _offer_lay(self):
        return {f"lay {cell_name(s)}": partial(self._lay, s) for s in self.fair.empty_slots()}

    def _lay(self, slot):
        self.fair.lay(self.tile, slot)
        self.tile = None
        if len(self.railyard) < FACE_UP:
            self._await_tile("refill")
        elif self.number == 1:
            self.phase = "refresh"
        else:
            self._end_turn()

    def _offer_refresh(self):
        return {"refresh": self._refresh, "keep": self._end_turn}

    def _refresh(self):
        self.discards.update(self.railyard)
        self.railyard = []
        self._await_tile("refill")

    # Building an attraction

    def _fitting(self, shape):
        free = self.fair.free_sites()
        return [figure for figure in orientations(SHAPES[shape]) if any(fits(figure, free))]

    def _build(self, shape):
        self.on_offer[shape] -= 1
        self.shape = shape
        self.phase = "orient"
        figures = orientations(SHAPES[shape])
        if len(figures) == 1:
            self._orient(figures[0])

    def _offer_orient(self):
        figures = self._fitting(self.shape)
        return {f"orient {drawing_of(f)}": partial(self._orient, f) for f in figures}

    def _orient(self, figure):
        self.figure = figure
        self.phase = "place"

    def _offer_place(self):
        ways = fits(self.figure, self.fair.free_sites())
        return {f"place {cell_name(min(cells))}": partial(self._place, cells) for cells in ways}

    def _place(self, cells):
        self.fair.attractions.append(Attraction(self.shape, frozenset(cells)))
        self.shape = self.figure = None
        self._end_turn()

    # Moving a guest

    def _choose_guest(self, start):
        self.guest = start
        self.phase = "walk"

    def _offer_walk(self):
        ends = sorted(self.walks.ends(self.fair, self.guest, self.number), key=guests.place_name)
        return {f"to {guests.place_name(end)}": partial(self._walk, end) for end in ends}

    def _walk(self, end):
        fair = self.fair
        guests.move(fair, self.guest, end)
        self.guest = None
        arrivals = () if fair.waiting else ENTRANCES[: self.guest_supply]
        fair.waiting.update(arrivals)
        self.guest_supply -= len(arrivals)
        if arrivals and self.barker_supply and fair.vacant_walkways():
            self.phase = "barker"
        else:
            self._end_turn()

    def _offer_barker(self):
        cells = sorted(self.fair.vacant_walkways())
        offers = {f"barker {cell_name(cell)}": partial(self._hire, cell) for cell in cells}
        return {**offers, "no barker": self._end_turn}

    def _hire(self, cell):
        self.barker_supply -= 1
        self.fair.barkers.add(cell)
        self._end_turn()

    # The end of a turn

    def _end_turn(self):
        for trick in self.tricks:
            trick.check(self.seat, self.fair)
        self.number = None
        self.phase = "number"
        if any(fair.numbers_left for fair in self.fairs):
            self.seat = (self.seat + 1) % len(self.fairs)
        elif self.round < ROUNDS:
            self.round += 1
            self.seat = (self.round - 1) % len(self.fairs) if self.rotate_start else 0
            for fair in self.fairs:
                fair.numbers_left = set(NUMBERS)
        else:
            self.phase = "over"
            self.seat = None

    def _offer_over(self):
        return {}
