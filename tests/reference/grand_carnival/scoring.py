"""The score pad."""

from .components import SIZES


def _sets_and_variety(sizes, points):
    sets = 0
    for size in SIZES:
        count = sizes.count(size)
        if count >= 3:
            sets += points["sets"][size - 1] + (count - 3) * points["further"][size - 1]
    return sets, points["variety"] if set(sizes) == set(SIZES) else 0


def _resizings(sizes):
    """Each way to count one attraction as a size larger or smaller."""
    for index, size in enumerate(sizes):
        for other in (size - 1, size + 1):
            if other in SIZES:
                yield [*sizes[:index], other, *sizes[index + 1 :]]


def breakdown(fair, points):
    """One fairground's points by category, with the total."""
    sizes = [attraction.size for attraction in fair.attractions if attraction.tickets]
    choices = [sizes]
    if "resize_attraction" in fair.abilities:
        choices += _resizings(sizes)
    # On a tie, the choice that scores variety is the one shown.
    sets, variety = max(
        (_sets_and_variety(choice, points) for choice in choices),
        key=lambda scored: (sum(scored), scored[1]),
    )
    pad = {
        "sets": sets,
        "variety": variety,
        "tickets": points["tickets"] if fair.tickets() >= points["tickets_needed"] else 0,
        "barkers": points["barker"] * len(fair.barkers),
        "big_top": points["big_top"] * fair.big_top,
        "mallets": points["mallet"] * (len(fair.bare_sites()) + len(fair.empty_slots())),
    }
    return {**pad, "total": sum(pad.values())}
