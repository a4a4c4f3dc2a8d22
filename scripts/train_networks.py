"""Trains the shipped networks again, to the last bit: `make networks`."""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from meeplekit.cli import main as meeplekit

FOLDER = Path(__file__).parent.parent / "python" / "meeplekit" / "data" / "networks"

TRIBES = ["2 --games 40000 --seed 1", "3 --games 3000 --seed 1", "4 --games 3000 --seed 1"]
CARNIVAL = [
    "2 --games 130000 --seed 1",
    "2 --games 24000 --varied 0.25 --seed 2",
    "3 --games 5000 --varied 0.25 --seed 1",
    "4 --games 5000 --varied 0.25 --seed 1",
]
BEANS = ["2 --games 12000 --guided 0.5 --seed 1", "2 --games 5000 --guided 0.25 --seed 2"]
SOLO_BEANS = "1 --games 5500 --guided 0.5 --seed 1"

# The runs that lead to each network, each going on from the one before. A run starts with its
# number of players.
RECIPES = {
    "five_tribes": {2: TRIBES[:1], 3: TRIBES[:2], 4: TRIBES},
    "grand_carnival": {2: CARNIVAL[:2], 3: CARNIVAL[:3], 4: CARNIVAL},
    "al_cabohne": {2: BEANS, 1: [BEANS[0], SOLO_BEANS]},
}


def commands(name, players):
    """As the network's file names them."""
    return [f"meeplekit train {name} --players {run}" for run in RECIPES[name][players]]


def trained(lines, done, folder):
    """The file that these commands lead to. `done` has those of earlier calls."""
    if lines not in done:
        words = [*lines[-1].split()[1:], "--workers", str(os.cpu_count() or 1)]
        if lines[:-1]:
            words += ["--start", str(trained(lines[:-1], done, folder))]
        done[lines] = Path(folder, f"{len(done)}.safetensors")
        print(lines[-1], flush=True)
        if code := meeplekit([*words, "--output", str(done[lines])]):
            sys.exit(code)
    return done[lines]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=RECIPES, action="append", help="default: all")
    parser.add_argument("--folder", type=Path, default=FOLDER, help="default: the package's")
    options, done = parser.parse_args(), {}
    options.folder.mkdir(parents=True, exist_ok=True)
    # A run that is stopped leaves the shipped file as it was.
    with tempfile.TemporaryDirectory() as drafts:
        for name in options.game or RECIPES:
            for players in RECIPES[name]:
                path = trained(tuple(commands(name, players)), done, drafts)
                shutil.copyfile(path, options.folder / f"{name}_{players}.safetensors")


if __name__ == "__main__":
    main()
