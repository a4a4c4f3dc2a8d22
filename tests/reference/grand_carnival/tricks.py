"""Tricks of the Trade: their requirements, and the window for claiming them."""

from dataclasses import dataclass, field

from .fairground import SLOTS
from .grid import neighbours


def _most_neighbours(fair):
    most = 0
    for attraction in fair.attractions:
        rim = {beside for cell in attraction.cells for beside in neighbours(cell)}
        rim -= attraction.cells
        most = max(most, sum(not rim.isdisjoint(other.cells) for other in fair.attractions))
    return most


REQUIREMENTS = {
    "tickets": lambda fair: fair.tickets(),
    "tickets_on_one_attraction": lambda fair: max((a.tickets for a in fair.attractions), default=0),
    "attractions_without_tickets": lambda fair: sum(a.tickets == 0 for a in fair.attractions),
    "guests_past_halfway": lambda fair: fair.big_top + sum(row <= 3 for row, _ in fair.guests),
    "neighbours_of_one_attraction": _most_neighbours,
    "barkers": lambda fair: len(fair.barkers),
    "attractions": lambda fair: len(fair.attractions),
    "foundations": lambda fair: len(SLOTS) - len(fair.empty_slots()),
    "guests_in_big_top": lambda fair: fair.big_top,
}


@dataclass
class Trick:
    """A card in play."""

    name: str
    requirement: str
    at_least: int
    ability: str
    claimed_by: set = field(default_factory=set)
    closed_to: set = field(default_factory=set)

    def is_met(self, fair):
        """Whether a fairground meets or passes the requirement."""
        return REQUIREMENTS[self.requirement](fair) >= self.at_least

    def check(self, seat, fair):
        """Claim the card or miss it, as this seat's turn ends."""
        if seat in self.claimed_by or seat in self.closed_to:
            return
        if self.is_met(fair):
            self.claimed_by.add(seat)
            fair.abilities.add(self.ability)
        elif self.claimed_by:
            self.closed_to.add(seat)

    def view(self):
        """The card in the engine's schema."""
        return {
            "name": self.name,
            "claimed_by": sorted(self.claimed_by),
            "closed_to": sorted(self.closed_to),
        }
