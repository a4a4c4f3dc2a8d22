"""A command starts in under 0.3 s."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

import meeplekit as mk
from meeplekit.bench.case import Case

LIMIT_SECONDS = 0.3
POSITION = Path(__file__).parents[1] / "examples" / "positions" / "five_tribes.toml"

# Each does the least work that takes it through all of its imports and its first output.
COMMANDS = {
    "version": ["--version"],
    "perft": ["perft", "five_tribes", "1"],
    "replay": ["replay", "game.txt"],
    "play": ["play", "game.txt"],
    "analyse": ["analyse", str(POSITION), "--simulations", "1", "--top", "1"],
    "arena": ["arena", "al_cabohne", "random", "random", "--games", "1"],
}
# A busy machine slows a command but not a sleep, so these leave room. The arena imports numpy.
FLOORS = {"version": 1, "perft": 1, "replay": 0.8, "play": 0.8, "analyse": 0.8, "arena": 0.4}


@pytest.mark.parametrize("name", COMMANDS)
def test_start(gate, tmp_path, name):
    mk.Record(mk.load_game("five_tribes").new_initial_state(seed=0)).save(tmp_path / "game.txt")
    command = [sys.executable, "-m", "meeplekit", *COMMANDS[name]]

    def start():
        subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True, check=True)

    ours = Case(name, "starts", 1, start)
    budget = Case("the budget", "starts", 1, lambda: time.sleep(LIMIT_SECONDS))
    gate(f"meeplekit {name} / a budget of 0.3 s", ours, budget, FLOORS[name], target=1)
