"""Play one random game of each title, and show how it ended."""

import random

import meeplekit as mk

rng = random.Random(0)
for name in mk.GAMES:
    state = mk.load_game(name, players=2).new_initial_state(seed=7)
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    print(state)
    print(f"scores {state.scores()}, winners {state.winners()}\n")
