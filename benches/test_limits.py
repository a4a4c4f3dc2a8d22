"""How far we are from what the machine allows, and how work grows with its size."""

from itertools import islice

import pytest

import meeplekit as mk
from meeplekit.bench.case import Case
from meeplekit.bench.five_tribes import TOWERS

STATE = mk.load_game("five_tribes").new_initial_state(seed=0)
CALLS = 1000


@pytest.mark.parametrize(("method", "floor"), [("legal_actions", 0.17), ("clone", 0.17)])
def test_a_call_against_an_empty_one(gate, method, floor):
    def calls(method):
        def call():
            for _ in range(CALLS):
                method()

        return Case("calls", "calls", CALLS, call)

    ours, empty = calls(getattr(STATE, method)), calls(STATE._nothing)
    gate(f"{method} / an empty PyO3 method", ours, empty, floor)


def playouts(size):
    return Case("playouts", "games", size, lambda: mk.playouts(STATE, size))


def simulations(size):
    return Case("search", "simulations", size, lambda: mk.search(STATE, size))


def streamed(chunks):
    def call():
        return sum(map(len, islice(TOWERS[0].iter_sowings(), chunks)))

    return Case("streamed", "sowings", call(), call)


@pytest.mark.parametrize(("work", "usual"), [(playouts, 1000), (simulations, 400), (streamed, 8)])
def test_ten_times_the_size(gate, work, usual):
    # Linear time is a ratio of 1, and quadratic time one of 0.1.
    gate(
        f"{work.__name__} at ten times the size / usual", work(10 * usual), work(usual), floor=0.35
    )
