"""Games of the engine against the reference model, with a count of the rules that fired.

`compare` plays one game under one of `SETTINGS`; `soak` plays as many as you have time for.
"""

import random
from collections import Counter
from dataclasses import replace

import meeplekit as mk
from reference.grand_carnival import Model, check_conserved, scoring
from reference.grand_carnival.components import SIZE, TILES
from reference.grand_carnival.grid import neighbours
from reference.grand_carnival.guests import BIG_TOP, place_named, ticket_takers
from support import lockstep

from .drivers import DRIVERS


def _early(ability, requirement="foundations", at_least=1):
    return {"requirement": requirement, "at_least": at_least, "ability": ability}


def _from_the_start(*abilities):
    """Components that give everybody these abilities with their first tile."""
    return {"tricks": {name: _early(name) for name in abilities}, "trick_deck": list(abilities)}


# Supplies so short that they run out, and an odd guest.
SCARCE = {
    "supply": {"guests": 11, "barkers": [1, 1, 2], "attractions_per_size": [1, 2, 2]},
    "attractions": {"i1": 1, "i3": 0, "v3": 1},
    "foundations": {**dict.fromkeys(TILES, 4), "ss/ss": 6, "ww/ww": 6},
}
# Another value for everything that has one.
ANOTHER_BOX = {
    "board": {"entrances": ["a1", "h1"], "big_top": ["a8", "d8", "h8"]},
    "supply": {"guests": 100, "barkers": [20, 20, 20], "attractions_per_size": [20, 14, 13]},
    "attractions": {"i1": 20, "i2": 20, "x5": 3, "o4": 9},
    "foundations": {"ss/ss": 40, "ww/ww": 12, "ws/ws": 30, "sw/sw": 30},
    "scoring": {
        "sets": [30, 1, 25, 0, 7],
        "further": [9, 20, 0, 1, 3],
        "variety": 25,
        "tickets": 7,
        "tickets_needed": 4,
        "barker": 1,
        "big_top": 11,
        "mallet": -3,
    },
    "tricks": {
        "builder": _early("resize_attraction", "attractions", 2),
        "paver": _early("turn_foundations", "foundations", 3),
        "usher": _early("resize_attraction", "guests_in_big_top", 1),
    },
    "trick_deck": ["usher", "paver", "builder"],
}
ROAMING = _from_the_start("walk_on_sites", "diagonal_steps", "pass_guests")
TRADING = _from_the_start("turn_foundations", "diagonal_tickets", "resize_attraction")

# The options of a game, but for the player count.
SETTINGS = {
    "default": {},
    "no_tricks": {"tricks": []},
    "guest_tricks": {"tricks": ["pass_guests", "walk_on_sites", "diagonal_steps"]},
    "attraction_tricks": {"tricks": ["diagonal_tickets", "resize_attraction", "turn_foundations"]},
    "fixed_start": {"rotate_start": False},
    "exact_steps": {"exact_steps": True},
    "scarce": {"components": SCARCE},
    "another_box": {"components": ANOTHER_BOX},
    "roaming": {"components": ROAMING},
    "roaming_exactly": {"components": ROAMING, "exact_steps": True},
    "trading": {"components": TRADING},
    "summary": {"rules": "summary"},
}


def compare(setting, driver, players, seed):
    """Play one game in lockstep. Gives the rules that fired, with "games" and "decisions"."""
    options = {"players": players, **SETTINGS[setting]}
    model = WatchedModel(**options)
    lockstep(mk.load_game("grand_carnival", **options), model, seed, DRIVERS[driver])
    check_conserved(model.view(), options)
    return model.fired + Counter(games=1)


def soak(seeds):
    """`compare` for each seed, which also picks the setting, the driver and the player count."""
    fired = Counter()
    for seed in seeds:
        rng = random.Random(seed)
        fired += compare(rng.choice([*SETTINGS]), rng.choice([*DRIVERS]), rng.randint(2, 4), seed)
    return fired


class WatchedModel(Model):
    """The reference model, counting in `fired` the rare rules that made a difference."""

    def __init__(self, **options):
        super().__init__(**options)
        self.fired = Counter()
        self._view = None

    def view(self, player=None):
        """Made once a position: all seats see the same, and a lockstep asks for each."""
        self._view = self._view or super().view(player)
        return self._view

    def apply(self, text):
        self.fired.update(self._rules_in(text))
        discards, supply = self.discards.total(), self.guest_supply
        super().apply(text)
        self._view = None
        if self.discards.total() < discards + 4 * (text == "refresh"):
            self.fired["reshuffle"] += 1
        if supply - self.guest_supply == 1:
            self.fired["last guest alone"] += 1
        if self.phase == "over":
            self.fired.update(self._rules_at_the_end())

    def _rules_in(self, text):
        verb, _, rest = text.partition(" ")
        if self.current_player() >= 0:
            yield "decisions"
        if text in ("pass", "refresh", "keep", "no barker", "to big top"):
            yield text
        if verb == "barker":
            yield "barker"
            if self.barker_supply == 1:
                yield "barkers run out"
        if verb == "number" and len(self.legal_actions()) < len(self.fair.numbers_left):
            yield "number with no action"
        if verb == "rotate" and rest != self.tile:
            yield "turn_foundations"
        if verb == "build":
            yield f"build size {SIZE[rest]}"
            if sum(n for shape, n in self.on_offer.items() if SIZE[shape] == SIZE[rest]) == 1:
                yield "size sells out"
        if verb == "to":
            yield from self._rules_in_move(self.guest, place_named(rest))

    def _rules_in_move(self, start, end):
        fair = self.fair
        takers = ticket_takers(fair, end)

        def reaches(changed):
            return end in self.walks.ends(changed, start, self.number)

        for ability in fair.abilities:
            without = replace(fair, abilities=fair.abilities - {ability})
            if not reaches(without) or ticket_takers(without, end) != takers:
                yield ability
        if fair.barkers and not reaches(replace(fair, barkers=set())):
            yield "barker's step"
        if len(takers) > 1:
            yield "several tickets"
        beside = () if end == BIG_TOP else neighbours(end)
        if any(a.tickets == a.size and a.cells.intersection(beside) for a in fair.attractions):
            yield "full attraction"
        if fair.waiting == {start} and not self.guest_supply:
            yield "guests run out"

    def _rules_at_the_end(self):
        for fair, pad in zip(self.fairs, self.score_breakdown(), strict=True):
            yield from (f"score {category}" for category, points in pad.items() if points)
            if scoring.breakdown(replace(fair, abilities=set()), self.box["scoring"]) != pad:
                yield "resize_attraction"
        for trick in self.tricks:
            if trick.claimed_by:
                yield f"claim by {trick.requirement}"
            if len(trick.claimed_by) > 1:
                yield "claim in the window"
            if any(trick.is_met(self.fairs[seat]) for seat in trick.closed_to):
                yield "met too late"
