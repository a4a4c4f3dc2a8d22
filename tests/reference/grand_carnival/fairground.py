"""One player's board: its foundations and attractions, and who stands where."""

from dataclasses import dataclass, field

from .components import NUMBERS
from .grid import SIDE, cell_names

SITE, WALKWAY = "s", "w"
SLOTS = [(row, column) for row in range(0, SIDE, 2) for column in range(0, SIDE, 2)]
ENTRANCES = ("left entrance", "right entrance")


def quarter_turns(tile):
    """The distinct ways that a tile can lie."""
    found = set()
    for _ in range(4):
        top_left, top_right, _, bottom_left, bottom_right = tile
        tile = f"{bottom_left}{top_left}/{bottom_right}{top_right}"
        found.add(tile)
    return found


@dataclass
class Attraction:
    """An attraction that has been built."""

    shape: str
    cells: frozenset
    tickets: int = 0

    @property
    def size(self):
        return len(self.cells)


@dataclass
class Fairground:
    """Everything in front of one player."""

    sites: set = field(default_factory=set)
    walkways: set = field(default_factory=set)
    attractions: list = field(default_factory=list)
    guests: set = field(default_factory=set)
    barkers: set = field(default_factory=set)
    waiting: set = field(default_factory=lambda: set(ENTRANCES))
    big_top: int = 0
    numbers_left: set = field(default_factory=lambda: set(NUMBERS))
    abilities: set = field(default_factory=set)

    def empty_slots(self):
        """The top left cells of the slots that have no tile."""
        return [slot for slot in SLOTS if slot not in self.sites and slot not in self.walkways]

    def lay(self, tile, slot):
        """Put a tile on a slot."""
        for row, line in enumerate(tile.split("/"), slot[0]):
            for column, kind in enumerate(line, slot[1]):
                (self.sites if kind == SITE else self.walkways).add((row, column))

    def bare_sites(self):
        """The construction sites whose mallet shows, guest or no guest."""
        return self.sites.difference(*(attraction.cells for attraction in self.attractions))

    def free_sites(self):
        """Where an attraction may go."""
        return self.bare_sites() - self.guests

    def vacant_walkways(self):
        """Where a barker may go."""
        return self.walkways - self.guests - self.barkers

    def tickets(self):
        """The tickets on all attractions."""
        return sum(attraction.tickets for attraction in self.attractions)

    def view(self):
        """The fairground in the engine's schema."""
        ground = dict.fromkeys(self.sites, SITE) | dict.fromkeys(self.walkways, WALKWAY)
        lines = range(SIDE)
        return {
            "board": ["".join([ground.get((r, c), ".") for c in lines]) for r in lines],
            "attractions": [
                {"cells": cell_names(built.cells), "tickets": built.tickets, "shape": built.shape}
                for built in sorted(self.attractions, key=lambda built: min(built.cells))
            ],
            "guests": cell_names(self.guests),
            "barkers": cell_names(self.barkers),
            "entrances": [entrance.split()[0] for entrance in sorted(self.waiting)],
            "big_top": self.big_top,
            "numbers_left": sorted(self.numbers_left),
        }
