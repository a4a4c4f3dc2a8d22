"""Holds the rules' and the batches' speed against another build, such as the latest release.

Usage: python benches/against_release.py PYTHON [--instructions], where PYTHON has that build.
Each build runs this file in a process of its own. By default they take turns, and each row's best
CPU time counts. With `--instructions`, valgrind counts those, which no other work disturbs.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import meeplekit as mk
from meeplekit.bench import engine, five_tribes, grand_carnival, thinking

ROUNDS, SAMPLES = 5, 7


def rows():
    """Each row's call, which does the same work in every version. A search's need not."""
    calls = {f"five_tribes: {case.work}": case.call for case in five_tribes.cases()}
    calls |= {f"grand_carnival: {case.work}": case.call for case in grand_carnival.cases()}
    for game in map(mk.load_game, mk.GAMES):
        batches = [thinking.children, thinking.observations, thinking.vector_env]
        for case in engine.cases(game) + [make(game) for make in batches]:
            calls[f"{game.name}: {case.work}"] = case.call
        deal, batch = game.new_initial_state(seed=0), mk.States(thinking.turn_starts(game, 256))
        calls[f"{game.name}: heuristic playouts"] = lambda deal=deal: mk.playouts(
            deal, 20, policy="heuristic"
        )
        calls[f"{game.name}: States.evaluate"] = batch.evaluate
    return calls


def seconds(call):
    start, calls = time.process_time(), 0
    while (spent := time.process_time() - start) < 0.005:
        call()
        calls += 1
    return spent / calls


def report_seconds():
    calls = rows()
    samples = [[seconds(call) for call in calls.values()] for _ in range(SAMPLES)]
    print(json.dumps(dict(zip(calls, map(min, zip(*samples, strict=True)), strict=True))))


def run_between_marks():
    """Callgrind writes a file at each `getppid`, so every second file holds one row."""
    calls = rows()
    for call in calls.values():
        call()
        os.getppid()
        for _ in range(3):
            call()
        os.getppid()
    print(json.dumps(list(calls)))


def timed(pythons):
    runs = [[ask([python, __file__, "--seconds"]) for python in pythons] for _ in range(ROUNDS)]
    return [
        {row: min(run[row] for run in side) for row in side[0]} for side in zip(*runs, strict=True)
    ]


def counted(python):
    with tempfile.TemporaryDirectory() as folder:
        tool = ["--tool=callgrind", "--dump-before=getppid", f"--callgrind-out-file={folder}/part"]
        names = ask(["valgrind", "--quiet", *tool, python, __file__, "--marks"])
        parts = [Path(folder, f"part.{2 * row + 2}").read_text() for row in range(len(names))]
    totals = [int(re.search(r"^totals: (\d+)", part, re.MULTILINE)[1]) for part in parts]
    return dict(zip(names, totals, strict=True))


def ask(command):
    steady = os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output(command, env=steady))


def main():
    if worker := {"--seconds": report_seconds, "--marks": run_between_marks}.get(sys.argv[-1]):
        return worker()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--instructions", action="store_true")
    args = parser.parse_args()
    pythons = [sys.executable, args.python]
    ours, theirs = map(counted, pythons) if args.instructions else timed(pythons)
    ratios = {row: ours[row] / theirs[row] for row in ours}
    ratios["all rows, geometric mean"] = statistics.geometric_mean(ratios.values())
    for row, ratio in ratios.items():
        print(f"{row:52}{ratio - 1:+7.1%}")


if __name__ == "__main__":
    main()
