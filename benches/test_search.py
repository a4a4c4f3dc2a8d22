"""What the searches cost beside bare evaluations and playouts, and what a second thread gives."""

import os

import pytest

import meeplekit as mk
from meeplekit.bench import engine, thinking
from meeplekit.bench.case import Case

pytestmark = pytest.mark.parametrize("name", mk.GAMES)
two_cores = pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")


def search(name, simulations, threads=1):
    state = mk.load_game(name).new_initial_state(seed=0)

    def call():
        return mk.search(state, simulations, threads=threads, policy="random").decisions

    return Case("search", "decisions", call(), call)


def default_search(name, simulations, threads=1):
    states = thinking.turn_starts(mk.load_game(name), 3)

    def call():
        return sum(mk.search(state, simulations, threads=threads).decisions for state in states)

    return Case("search", "positions", call(), call)


def test_the_default_search(gate, name):
    batch = mk.States(thinking.turn_starts(mk.load_game(name), 100)).children().states
    bare = Case("States.evaluate", "positions", len(batch), batch.evaluate)
    gate(
        f"{name} search / bare evaluations", default_search(name, 300), bare, floor=0.5, target=0.7
    )


def test_tree_search(gate, name):
    state = mk.load_game(name).new_initial_state(seed=0)
    bare = Case(
        "playouts",
        "decisions",
        mk.playouts(state, 2000).decisions,
        lambda: mk.playouts(state, 2000),
    )
    gate(f"{name} tree search / bare playouts", search(name, 2000), bare, floor=0.45, target=0.6)


# A second core is often busy on a shared machine, so these floors only catch threads that hinder.


@two_cores
def test_playouts_on_two_threads(gate, name):
    two, one = (engine.playouts(mk.load_game(name), 1000, threads) for threads in (2, 1))
    gate(f"{name} playouts, 2 threads / 1", two, one, floor=0.9, target=1.8, threads=2)


@two_cores
def test_search_on_two_threads(gate, name):
    two, one = (search(name, 8000, threads) for threads in (2, 1))
    gate(f"{name} search, 2 threads / 1", two, one, floor=0.9, target=1.8, threads=2)


@two_cores
def test_the_default_search_on_two_threads(gate, name):
    two, one = (default_search(name, 1500, threads) for threads in (2, 1))
    gate(f"{name} default search, 2 threads / 1", two, one, floor=0.9, target=1.5, threads=2)
