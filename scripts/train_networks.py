"""Trains the shipped networks again, to the last bit: `make networks`."""

import argparse
import os
import shlex
import sys
from pathlib import Path

from meeplekit.cli import main as meeplekit

FOLDER = Path(__file__).parent.parent / "python" / "meeplekit" / "data" / "networks"

# For each number of players: the one whose network it goes on from, and its games.
RECIPES = {
    "five_tribes": {2: (None, 45_000), 3: (2, 5000), 4: (3, 5000)},
    "grand_carnival": {2: (None, 130_000), 3: (2, 4000), 4: (3, 4000)},
    "al_cabohne": {2: (None, 100_000), 1: (2, 25_000)},
}


def commands(name, players):
    """Those that lead to one network, as its file names them."""
    start, games = RECIPES[name][players]
    last = f"meeplekit train {name} --players {players} --games {games} --seed 1"
    return [*(commands(name, start) if start else []), last]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=RECIPES, action="append", help="default: all")
    parser.add_argument("--folder", type=Path, default=FOLDER)
    options = parser.parse_args()
    for name in options.game or RECIPES:
        for players, (start, _) in RECIPES[name].items():
            words = shlex.split(commands(name, players)[-1])[1:]
            words += ["--workers", str(os.cpu_count() or 1)]
            words += ["--output", str(options.folder / f"{name}_{players}.safetensors")]
            if start:
                words += ["--start", str(options.folder / f"{name}_{start}.safetensors")]
            if code := meeplekit(words):
                sys.exit(code)


if __name__ == "__main__":
    main()
