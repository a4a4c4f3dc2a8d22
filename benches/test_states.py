"""Batches of states, against the Python loops that they replace."""

import functools

import numpy as np
import pytest

import meeplekit as mk
from meeplekit.bench import open_spiel
from meeplekit.bench.case import Case

every_game = pytest.mark.parametrize("name", mk.GAMES)

STATES = 1000


@functools.cache
def positions(name):
    """Decisions from all through games between searching bots."""
    game, bot, states = mk.load_game(name), mk.make_bot("mcts:simulations=20"), []
    while len(states) < STATES:
        state = game.new_initial_state(seed=len(states))
        while not state.is_terminal():
            states.append(state)
            state = state.child(bot.step(state))
    return states[:STATES]


def sides(name, batched, looped):
    states = positions(name)
    batch = mk.States(states)
    count = len(batch.children())
    return (
        Case("children", "children", count, lambda: batched(batch)),
        Case("children", "children", count, lambda: looped(states)),
    )


@every_game
def test_children(gate, name):
    def looped(states):
        return [state.child(action) for state in states for action in state.legal_actions()]

    cases = sides(name, mk.States.children, looped)
    gate(f"{name} States.children / a Python loop", *cases, floor=4, target=4)


@every_game
def test_children_with_their_observations(gate, name):
    def batched(batch):
        return batch.children().states.observations(0)

    def looped(states):
        return [
            state.child(action).observation(0)
            for state in states
            for action in state.legal_actions()
        ]

    cases = sides(name, batched, looped)
    gate(f"{name} children and observations / a Python loop", *cases, floor=2.2, target=2.5)


@every_game
def test_the_network(gate, name):
    batch = mk.States(positions(name))
    ours = Case("evaluate", "positions", len(batch), batch.evaluate)
    label = f"{name} network / a step of OpenSpiel's mancala playouts"
    gate(label, ours, open_spiel.playouts("mancala"), floor=0.02)


def test_ten_times_the_batch(gate):
    usual = mk.States(positions("five_tribes"))
    batches = usual[np.arange(10 * STATES) % STATES], usual
    cases = [Case("children", "children", len(it.children()), it.children) for it in batches]
    gate("States.children at ten times the size / usual", *cases, floor=0.16, target=0.77)
