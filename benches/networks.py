"""How fast networks judge and learn, against another build such as release 0.2.0.

Usage: python benches/networks.py PYTHON, where PYTHON has that build. Each build runs this file in
a process of its own, on the same positions of real play. They take turns, and a row's ratio is the
median over the turns. A miss of a target ends with an error.
"""

import json
import random
import statistics
import subprocess
import sys
import time
from functools import cache

import numpy as np

import meeplekit as mk

GAMES, TURNS = 12, 9
TARGETS = {"children": 2, "unrelated": 1.5, "best_turns": 1.8, "self-play": 1.8, "features": 1}
TRAINING_GAMES = {"five_tribes": 24, "grand_carnival": 24, "al_cabohne": 4}


def real_games(name):
    """The actions of some games of `greedy`."""
    bots = ["greedy", "greedy"]
    result = mk.arena(mk.load_game(name), bots, 2 * GAMES, seed=0, progress=False)
    return [
        [seed, list(actions)] for seed, actions in zip(result.seeds, result.actions, strict=True)
    ][::2]


@cache
def calls(name, games):
    """For each row, its call and how many things it does."""
    game, states, starts = mk.load_game(name), [], []
    for seed, actions in json.loads(games):
        state, turn = game.new_initial_state(seed), None
        for action in actions:
            if len(state.legal_actions()) > 1:
                states.append(state)
                starts += [state] * (turn != (turn := state.turn_number()))
            state = state.child(action)
    children, turns = mk.States(states[::3]).children().states, mk.States(starts[::12])
    unrelated = mk.States(random.Random(0).sample(states, 1000))
    features = unrelated.evaluate  # what the row is held against, in a build without it
    if hasattr(unrelated, "features"):
        out = np.empty_like(unrelated.features())
        features = lambda: unrelated.features(out=out)  # noqa: E731
    network, count = mk.Network.default(game), TRAINING_GAMES[name]
    play = getattr(mk._native, "play_for_training", None) or mk._native.self_play
    return {
        "children": (children.evaluate, len(children)),
        "unrelated": (unrelated.evaluate, len(unrelated)),
        "best_turns": (lambda: turns.best_turns(16, width=8), len(turns)),
        "self-play": (lambda: play(game, network, 0, 0, count, (0, 0)), count),
        "features": (features, len(unrelated)),
    }


def serve():
    for name, games, row in map(json.loads, sys.stdin):
        call, count = calls(name, games)[row]
        start = time.process_time()
        call()
        print(count / (time.process_time() - start), flush=True)


def rate(worker, *request):
    print(json.dumps(request), file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def main():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    commands = [[sys.executable, __file__], [sys.argv[1], "-I", __file__]]
    workers, misses = [subprocess.Popen([*words, "--serve"], **pipes) for words in commands], []
    for name in mk.GAMES:
        games = json.dumps(real_games(name))
        for row, target in TARGETS.items():
            turns = [[rate(worker, name, games, row) for worker in workers] for _ in range(TURNS)]
            ratio = statistics.median(ours / theirs for ours, theirs in turns)
            ours = statistics.median(ours for ours, _ in turns)
            print(f"{name:16}{row:12}{ours:10,.0f} a second{ratio:7.2f}x", flush=True)
            misses += [f"{name}, {row}"] * (ratio < target)
    if misses:
        sys.exit(f"missed: {'; '.join(misses)}")


if __name__ == "__main__":
    serve() if sys.argv[-1] == "--serve" else main()
