"""Players that steer a game towards its rare rules. Each is a `choose` for `support.lockstep`."""

from dataclasses import dataclass

from reference.grand_carnival.components import SIZE
from reference.grand_carnival.fairground import ENTRANCES, WALKWAY
from reference.grand_carnival.grid import cell_named, fits, neighbours
from reference.grand_carnival.guests import BIG_TOP, place_named, ticket_takers


def uniform(model, texts, rng):
    """Any legal action."""
    return rng.choice(texts)


@dataclass(frozen=True)
class Planner:
    """Lays avenues from the entrances to the big top, and follows its tastes along them."""

    lay: float = 3
    blind: float = 0
    build: float = 0
    tickets: float = 0
    progress: float = 0
    arrivals: float = 0
    barkers: float = 2

    def __call__(self, model, texts, rng):
        return max(texts, key=lambda text: self._rate(model, text) + rng.random())

    def _rate(self, model, text):
        fair = model.fair
        match text.split(" ", 1):
            case ["take", "1"]:
                return self.lay + self.blind
            case ["take", position]:
                tile = model.railyard[int(position) - 2]
                return self.lay + max(_suits(model, tile, slot) for slot in fair.empty_slots()) / 2
            case ["lay", slot]:
                return 3 * _suits(model, model.tile, cell_named(slot))
            case ["refresh"]:
                return self.blind
            case ["build", shape]:
                is_new = all(built.size != SIZE[shape] for built in fair.attractions)
                return self.build * (SIZE[shape] + 1 if is_new else 0.5)
            case ["place", first]:
                ways = fits(model.figure, fair.free_sites())
                cells = next(cells for cells in ways if min(cells) == cell_named(first))
                rim = {beside for cell in cells for beside in neighbours(cell)}
                return 2 * len(rim & fair.walkways & _avenues(model))
            case ["move", name]:
                start = place_named(name)
                ends = model.walks.ends(fair, start, model.number)
                return max(self._rate_move(fair, start, end) for end in ends)
            case ["to", name]:
                return 2 * self._rate_move(fair, model.guest, place_named(name))
            case ["barker", name]:
                return -2 if cell_named(name) in _avenues(model) else self.barkers
        return 0

    def _rate_move(self, fair, start, end):
        tickets = sum(1 if built.tickets else 2 for built in ticket_takers(fair, end))
        return (
            self.tickets * tickets
            + self.progress * (_height(end) - _height(start))
            + self.arrivals * (start in ENTRANCES)
        )


def _avenues(model):
    return {(row, column) for row in range(8) for _, column in model.walks.leads_into.values()}


def _suits(model, tile, slot):
    """How well a tile on a slot keeps the avenues open and the rest fit to build on."""
    avenues = _avenues(model)
    rating = slot[0] / 6
    for row, line in enumerate(tile.split("/"), slot[0]):
        for column, kind in enumerate(line, slot[1]):
            if (row, column) in avenues:
                rating += 1 if kind == WALKWAY else -4
            elif kind != WALKWAY:
                rating += 0.5
    return rating


def _height(place):
    if place in ENTRANCES:
        return 0
    return 11 if place == BIG_TOP else 8 - place[0]


DRIVERS = {
    "uniform": uniform,
    "ticket_seller": Planner(build=2, tickets=2, progress=0.2),
    "parade": Planner(build=0.5, progress=1.2, tickets=0.3, arrivals=1),
    "crowd": Planner(build=1, progress=1, tickets=1, arrivals=4),
    "gambler": Planner(lay=6, blind=6, build=1, barkers=-1),
}
