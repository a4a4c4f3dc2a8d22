"""Playouts and call overhead of every game, against OpenSpiel."""

import pytest

import meeplekit as mk
from meeplekit.bench import engine, open_spiel

pytestmark = pytest.mark.parametrize("name", mk.GAMES)

# (floor, target)
PLAYOUTS = {"five_tribes": (1.4, 3), "grand_carnival": (5.3, 11), "al_cabohne": (2.9, 6)}


def test_playouts(gate, name):
    nearest = open_spiel.NEAREST[name]
    ours, theirs = engine.playouts(mk.load_game(name)), open_spiel.playouts(nearest)
    gate(f"{name} playouts / OpenSpiel {nearest}", ours, theirs, *PLAYOUTS[name])


def test_python_loop(gate, name):
    deals = [mk.load_game(name).new_initial_state(seed=seed) for seed in range(8)]
    ours, theirs = engine.python_loop(deals), open_spiel.python_loop()
    gate(f"{name} Python loop / OpenSpiel mancala", ours, theirs, floor=0.9, target=2)


def test_clone(gate, name):
    ours, theirs = engine.clones(mk.load_game(name).new_initial_state(seed=0)), open_spiel.clones()
    gate(f"{name} clone / OpenSpiel mancala", ours, theirs, floor=1.7, target=2.5)
