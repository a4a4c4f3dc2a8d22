"""Drawing a position, against a fixed budget."""

import random
import time

import pytest

import meeplekit as mk
from meeplekit.bench.case import Case

BUDGET_SECONDS = 0.020


def late_turns(name):
    """The turns of the last third of a random game."""
    fullest = max(mk.load_game(name).player_counts)
    game, rng = mk.load_game(name, players=fullest), random.Random(0)
    record = mk.Record(game.new_initial_state(seed=0))
    while not record.state.is_terminal():
        record.apply_action(rng.choice(record.state.legal_actions()))
    turns = record.turns()
    return turns[2 * len(turns) // 3 :]


@pytest.mark.parametrize("name", mk.GAMES)
def test_drawing(gate, name):
    turn = max(late_turns(name), key=lambda turn: len(turn.actions))
    ours = Case("to_svg", "pictures", 1, lambda: turn.before.to_svg(highlight=turn.actions))
    budget = Case("the budget", "pictures", 1, lambda: time.sleep(BUDGET_SECONDS))
    gate(f"{name} picture / a budget of 20 ms", ours, budget, floor=1, target=1)
