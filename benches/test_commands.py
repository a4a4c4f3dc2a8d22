"""A command starts in under 0.3 s."""

import subprocess
import sys
from pathlib import Path

import pytest

import meeplekit as mk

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


@pytest.mark.parametrize("name", COMMANDS)
def test_start(benchmark, tmp_path, name):
    mk.Record(mk.load_game("five_tribes").new_initial_state(seed=0)).save(tmp_path / "game.txt")
    command = [sys.executable, "-m", "meeplekit", *COMMANDS[name]]

    def start():
        subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True, check=True)

    benchmark.group = "a command, from start to end"
    benchmark.pedantic(start, rounds=7, warmup_rounds=1)
    assert benchmark.stats["min"] < LIMIT_SECONDS
