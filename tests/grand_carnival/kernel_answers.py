"""What the kernels say about a list of boards.

The CPU path is fixed when the extension loads, so `test_kernels.py` runs this file as a script,
once a path. It reads the questions from standard input and prints the answers, both as JSON.
"""

import json
import sys

import numpy as np

import meeplekit as mk
from meeplekit import grand_carnival


def in_one_batch(shape, boards):
    """`placements_many`, split into a list a board."""
    cells, offsets = grand_carnival.placements_many(shape, np.array(boards, dtype=np.uint64))
    return [part.tolist() for part in np.split(cells, offsets[1:-1].astype(np.intp))]


def in_a_game(shape, free):
    """The cell sets that the game's own move generation offers for a shape."""
    marks = "".join("s" if free >> cell & 1 else "w" for cell in range(64))
    mine = {"board": [marks[start : start + 8] for start in range(0, 64, 8)], "entrances": []}
    fields = {"players": [mine], "attractions": {shape: 1}, "guest_supply": 0}
    # A full board with no guests leaves nothing to do but build.
    state = mk.position(mk.load_game("grand_carnival", tricks=[]), fields, seed=0)
    last = state.legal_actions()[-1]
    if state.action_to_string(last) == "pass":
        return []
    states = [state.child(last)]
    while states[0].current_player() == 0:
        states = [state.child(action) for state in states for action in state.legal_actions()]
    return [state.fairground(0).attractions[0].cells for state in states]


def answers(shapes, boards, walks):
    """The kernels' answers, as plain lists."""
    return {
        "cpu": mk.build_info()["cpu"],
        "placements": [[grand_carnival.placements(s, b).tolist() for b in boards] for s in shapes],
        "placements_many": [in_one_batch(shape, boards) for shape in shapes],
        "game": [[in_a_game(shape, free) for free in boards] for shape in shapes],
        "reachable": [grand_carnival.reachable(*walk) for walk in walks],
        "diagonal": [grand_carnival.reachable(*walk, diagonal=True) for walk in walks],
        "guest_paths": [grand_carnival.guest_paths(*walk).tolist() for walk in walks],
    }


if __name__ == "__main__":
    print(json.dumps(answers(**json.load(sys.stdin))))
