"""Positions judged a second, beside Stockfish's nodes and GNU Backgammon's evaluations.

Those play other games with other networks, so this shows a scale, and no ranking. It needs the
programs `stockfish` and `gnubg` on the path (Debian has both, in /usr/games). All take turns on one
core, and each figure is a median.
"""

import json
import re
import statistics
import subprocess
import time
from functools import partial

import meeplekit as mk
from networks import calls, real_games

TURNS = 5


def reported(command, typed, pattern):
    said = subprocess.run(command.split(), input=typed, capture_output=True, text=True, check=True)
    return float(re.search(pattern, said.stdout + said.stderr)[1])


def ours(name):
    call, positions = calls(name, json.dumps(real_games(name)))["children"]

    def rate():
        start = time.perf_counter()
        for _ in range(20):
            call()
        return 20 * positions / (time.perf_counter() - start)

    return rate


def main():
    stockfish = "stockfish bench 16 1 10 default depth NNUE", "", r"Nodes/second *: (\d+)"
    gnubg = "gnubg -t -q -r", "calibrate 100\n", r"(\d+) static evaluations/second"
    rows = {f"{name}, States.evaluate on children": ours(name) for name in mk.GAMES}
    rows["Stockfish, nodes of its search"] = partial(reported, *stockfish)
    rows["GNU Backgammon, evaluations"] = partial(reported, *gnubg)
    turns = [[rate() for rate in rows.values()] for _ in range(TURNS)]
    for row, rates in zip(rows, zip(*turns, strict=True), strict=True):
        print(f"{row:48}{statistics.median(rates):10,.0f}")


if __name__ == "__main__":
    main()
