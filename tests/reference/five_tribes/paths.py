"""Which sowings are legal."""

from functools import cache

from . import components as box


@cache
def _walk_exists(at, came_from, steps, end, visits):
    """Is there a walk of `steps` that never turns back, stops on `end` and enters it `visits`
    times or more?"""
    if not steps:
        return at == end and not visits
    return any(
        _walk_exists(tile, at, steps - 1, end, max(0, visits - (tile == end)))
        for tile in box.STEPS[at].values()
        if tile != came_from
    )


def can_land(at, came_from, steps, end, in_hand, standing):
    """Can a sowing finish on `end` with a tribe, of which it holds `in_hand` meeples, and of
    which `standing` are there already?"""
    # With none standing there, the sowing must first bring the match itself.
    visits = 1 if standing else 2
    return in_hand >= visits and _walk_exists(at, came_from, steps, end, visits)


def landings(table, start, hand):
    """Each (end, tribe) for `hand`, lifted from `start`, whose own pile is ignored."""
    steps = hand.total()
    for tribe, in_hand in (+hand).items():
        for end in box.GRID:
            standing = 0 if end == start else table.piles[end].get(tribe, 0)
            if not standing and not table.match_own_drops:
                continue
            if can_land(start, None, steps, end, in_hand, standing):
                yield end, tribe


def liftable(table):
    """Each tile whose pile has a legal sowing."""
    return (tile for tile, pile in enumerate(table.piles) if any(landings(table, tile, pile)))


def is_dead(table):
    return next(liftable(table), None) is None
