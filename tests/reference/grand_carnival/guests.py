"""Moving a guest. A place is a cell, one of `ENTRANCES`, or `BIG_TOP`."""

from functools import cache

from .fairground import ENTRANCES
from .grid import cell_name, cell_named, neighbours

BIG_TOP = "big top"


def place_name(place):
    """A place as the game's actions name it."""
    return place if isinstance(place, str) else cell_name(place)


def place_named(name):
    """The inverse of `place_name`."""
    return name if name in (*ENTRANCES, BIG_TOP) else cell_named(name)


class Walks:
    """Where guests may go, on the box's board and under the option `exact_steps`."""

    def __init__(self, board, exact_steps):
        self.leads_into = dict(zip(ENTRANCES, map(cell_named, board["entrances"]), strict=True))
        self.below_big_top = set(map(cell_named, board["big_top"]))
        self.exact_steps = exact_steps

    def ends(self, fair, start, number):
        """The places where the guest at `start` may end a move of strength `number`."""
        passable = fair.walkways - fair.barkers | {BIG_TOP}
        if "walk_on_sites" in fair.abilities:
            passable |= fair.bare_sites()
        if "pass_guests" not in fair.abilities:
            passable -= fair.guests
        diagonal = "diagonal_steps" in fair.abilities

        @cache
        def steps_from(place):
            return passable.intersection(self._next_to(place, diagonal))

        most = number + len(fair.barkers)
        if self.exact_steps:
            reached = _ends_of_paths(start, steps_from, number, most)
        else:
            reached = _within({start}, steps_from, most)
        return reached - fair.guests - {start}

    def _next_to(self, place, diagonal):
        if place == BIG_TOP:
            return ()
        if place in ENTRANCES:
            return (self.leads_into[place],)
        beside = neighbours(place, diagonal)
        return (*beside, BIG_TOP) if place in self.below_big_top else beside


def _within(starts, steps_from, steps, avoiding=()):
    """The places at most `steps` steps from one of `starts`."""
    seen = frontier = set(starts)
    for _ in range(steps):
        frontier = set().union(*map(steps_from, frontier)).difference(seen, avoiding)
        seen = seen | frontier
    return seen


def _ends_of_paths(start, steps_from, least, most):
    """The ends of the paths of `least` to `most` steps that revisit no place.

    Only the first `least` steps are listed. The rest may as well be a shortest way round those,
    and a shortest way revisits nothing.
    """
    at_best = cache(lambda place, steps: _within({place}, steps_from, steps))
    ends = set()

    def extend(before, here):
        # With diagonal steps there are thousands of paths, and most can add no new end.
        if ends.union(before) >= at_best(here, most - len(before)):
            return
        if len(before) == least:
            ends.update(_within({here}, steps_from, most - least, before))
        else:
            for place in steps_from(here).difference(before):
                extend((*before, here), place)

    extend((), start)
    return ends


def ticket_takers(fair, end):
    """The attractions that gain a ticket from a move that ends at `end`."""
    if end == BIG_TOP:
        return []
    beside = neighbours(end, "diagonal_tickets" in fair.abilities)
    return [
        attraction
        for attraction in fair.attractions
        if attraction.tickets < attraction.size and not attraction.cells.isdisjoint(beside)
    ]


def move(fair, start, end):
    """Move a guest and hand out the tickets."""
    (fair.waiting if start in ENTRANCES else fair.guests).remove(start)
    if end == BIG_TOP:
        fair.big_top += 1
    else:
        fair.guests.add(end)
    for attraction in ticket_takers(fair, end):
        attraction.tickets += 1
