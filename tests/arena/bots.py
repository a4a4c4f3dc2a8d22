"""Bots of a user's own, and what the arena's tests share."""

import os
import random
import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import meeplekit as mk

STORED = Path(__file__).parents[1] / "stored"
BEANS = mk.load_game("al_cabohne")
RANDOM = ["random", "random"]

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")


def first_action(state):
    return state.legal_actions()[0]


def by_key(state):
    """A function of the mover's view, whose games vary."""
    legal = state.legal_actions()
    return legal[state.key(state.current_player()) % len(legal)]


class Dice:
    def restart(self, seed):
        self.rng = random.Random(seed)

    def step(self, state):
        return self.rng.choice(state.legal_actions())


class Stopper(Dice):
    """Plays as `Dice` does, and raises `error` as it starts its game of that number, from 1."""

    name = "Dice"

    def __init__(self, game=0, error=KeyboardInterrupt):
        self.games, self.last, self.error = 0, game, error

    def restart(self, seed):
        super().restart(seed)
        self.games += 1
        if self.games == self.last:
            raise self.error


def assert_same(result, expected):
    assert result.actions == expected.actions and not result.interrupted
    assert result.seeds == expected.seeds
    assert np.array_equal(result.scores, expected.scores)
    assert np.array_equal(result.returns, expected.returns)
    assert re.sub("\nFrom the journal: .*", "", str(result)) == str(expected)


def start_python(*arguments, **settings):
    """A process in a group of its own, with its output piped."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.Popen(command, start_new_session=True, **pipes | settings)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
