"""Whole Five Tribes sowings in plain Python: the kernels' reference and their speed baseline.

A board is a list of 30 piles, each a string of colour letters.
"""

from collections import Counter
from functools import cache
from math import factorial, prod

COLOURS = "ywgbr"
NEIGHBOURS = [
    [b for b in range(30) if abs(a // 6 - b // 6) + abs(a % 6 - b % 6) == 1] for a in range(30)
]


def parse(text):
    """The piles of a board's text."""
    return [pile.strip("-") for pile in text.split()]


def paths(start, steps):
    """Every walk of that many steps that never goes straight back, without its start."""
    walks = [(start, tile) for tile in NEIGHBOURS[start]]
    for _ in range(steps - 1):
        walks = [(*walk, to) for walk in walks for to in NEIGHBOURS[walk[-1]] if to != walk[-2]]
    return [walk[1:] for walk in walks]


def orders(pile):
    """Every order in which to drop a pile; like meeples are interchangeable."""
    if len(pile) == 1:
        return [pile]
    return [first + rest for first in set(pile) for rest in orders(pile.replace(first, "", 1))]


def sowings(piles, match_own_drops=True):
    """Yield every legal sowing as (start, path, colours)."""
    for start, pile in enumerate(piles):
        if not pile:
            continue
        every_order = orders(pile)
        for path in paths(start, len(pile)):
            end = path[-1]
            standing = piles[end] if end != start else ""
            revisited = match_own_drops and path.count(end) > 1
            for colours in every_order:
                last = colours[-1]
                if last in standing or (
                    revisited and (end, last) in zip(path[:-1], colours[:-1], strict=True)
                ):
                    yield start, path, colours


def landings(piles, match_own_drops=True):
    """The set of (start, end, colour) that some sowing has."""
    found = set()
    for start, pile in enumerate(piles):
        for path in paths(start, len(pile)) if pile else ():
            end = path[-1]
            for colour in pile:
                standing = end != start and colour in piles[end]
                if standing or (match_own_drops and path.count(end) > 1 and pile.count(colour) > 1):
                    found.add((start, end, colour))
    return found


def after(piles, start, path, colours):
    """(piles after collecting, end tile, colour, number collected)."""
    piles = list(piles)
    piles[start] = ""
    for tile, colour in zip(path, colours, strict=True):
        piles[tile] += colour
    end, colour = path[-1], colours[-1]
    collected = piles[end].count(colour)
    piles[end] = piles[end].replace(colour, "")
    return tuple("".join(sorted(pile)) for pile in piles), end, colour, collected


def perft(piles, depth, match_own_drops=True):
    """The number of runs of exactly `depth` sowings."""
    if depth == 0:
        return 1
    return sum(
        perft(after(piles, *sowing)[0], depth - 1, match_own_drops)
        for sowing in sowings(piles, match_own_drops)
    )


def count(piles, match_own_drops=True):
    """The number of sowings at any height, by following one colour's meeples step by step."""
    total, ways = 0, cache(_ways)
    for start, pile in enumerate(piles):
        for colour, held in Counter(pile).items():
            others = Counter(pile.replace(colour, ""))
            other_orders = factorial(others.total()) // prod(map(factorial, others.values()))
            for end in range(30):
                if (end // 6 + end % 6 + start // 6 + start % 6 + len(pile)) % 2 == 0:
                    matched = end != start and colour in piles[end]
                    if matched or match_own_drops:
                        total += other_orders * ways(start, end, len(pile), held - 1, matched)
    return total


def _ways(start, end, steps, spare, matched):
    """The walks to `end`, times the choices of steps that drop the colour's `spare` meeples."""

    @cache
    def onward(left, at, steps, spare, matched):
        if spare >= steps:
            return 0
        ahead = [to for to in NEIGHBOURS[at] if to != left]
        if steps == 1:
            return int(matched and end in ahead)
        total = 0
        for to in ahead:
            total += onward(at, to, steps - 1, spare, matched)
            if spare:
                total += onward(at, to, steps - 1, spare - 1, matched or to == end)
        return total

    return onward(None, start, steps, spare, matched)
