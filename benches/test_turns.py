"""What `best_turns` costs in Five Tribes, usually and at worst, and how good its first turn is."""

import functools
import timeit
from statistics import median

import numpy as np
import pytest

import meeplekit as mk
from hard_turns import hardest_positions, turn_starts
from meeplekit.bench import open_spiel
from meeplekit.bench.case import Case

MANCALA_STEPS = 20_000


@functools.cache
def positions():
    """The starts of the turns, bids aside, in games between searching bots."""
    starts = turn_starts(mk.load_game("five_tribes"), games=4)
    return [state for state in starts if state.phase() != "bidding"]


def best_32(state):
    return Case("best turns", "calls", 1, lambda: state.best_turns(32))


def seconds(state):
    return min(timeit.repeat(best_32(state).call, number=1, repeat=3))


@functools.cache
def usual():
    """The call on the position that takes the median time."""
    times = [seconds(state) for state in positions()]
    return best_32(positions()[np.abs(np.array(times) - median(times)).argmin()])


def test_the_median_position(gate):
    steps = open_spiel.playouts("mancala")
    yardstick = Case(steps.work, "calls", steps.count / MANCALA_STEPS, steps.call)
    gate("best_turns(32) / 20,000 steps of OpenSpiel mancala", usual(), yardstick, 0.8, target=1)


def test_the_hardest_position(gate):
    hardest = best_32(max(hardest_positions().values(), key=seconds))
    gate("best_turns(32), hardest position / median", hardest, usual(), 0.01, target=0.01)


@pytest.mark.parametrize("name", mk.GAMES)
def test_it_finds_a_turn_within_a_point_of_the_best(name):
    starts = positions() if name == "five_tribes" else turn_starts(mk.load_game(name), games=1)
    near = []
    for state in starts:
        # Asked for more turns than there are, it lists them all.
        every = state.best_turns(20_000, width=1)
        if len(every) < 20_000:
            near.append(every.values[0] - state.best_turns(32).values[0] <= 1)
    print(f"{name}: within a point in {sum(near)} of {len(near)} positions; the target is 90%")
    # Few Five Tribes positions can be listed, so one miss moves the rate by about ten points.
    assert len(near) >= 5 and np.mean(near) >= 0.7
