"""Whole games that are steered through the rare rules, for tests that look at every step."""

import functools
import random

import meeplekit as mk
from five_tribes.drivers import DRIVERS, EVERY_OPTION, rigged_deal
from reference.five_tribes import Model
from support import offered, random_action

GAMES = [
    ("spendthrift", 8),
    ("spendthrift", 0),
    ("hoarder", 4),
    ("djinns", 1),
    ("djinns", 7),
    ("killers", 0),
    ("killers", 5),
    ("killers", 9),
    ("empty decks", 0),
    ("empty decks", 4),
    ("empty decks", 8),
    ("last pieces", 2),
    ("last pieces", 5),
    ("last pieces", 1),
]


@functools.cache
def steps():
    """(state, action) for each step of those games, draws included."""
    found = []
    for seed, (driver, number) in enumerate(GAMES):
        (weigh, rigs), options, rng = DRIVERS[driver], EVERY_OPTION[number], random.Random(seed)
        game = mk.load_game("five_tribes", **options)
        state, model = game.new_initial_state(chance="explicit"), Model(**options)
        if rigs:
            state = mk.position(game, rigged_deal(rigs, options, seed), chance="explicit")
            model = Model.from_view(state.view(None), **options)
        while not state.is_terminal():
            if state.is_chance_node():
                action = random_action(state, rng)
            else:
                weights = [weigh(model.table, text) for text in offered(state)]
                action = rng.choices(state.legal_actions(), weights)[0]
            found.append((state, action))
            model.apply(state.action_to_string(action))
            state = state.child(action)
    return found
