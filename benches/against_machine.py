"""What holds back the ratios that are under their targets: the same work with no engine in it.

Each row gives our ratio, and beside it that of a stand-in which only Python and the machine limit.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

import meeplekit as mk
from against_pgx import fill, ratio
from meeplekit._support.terminal import table
from meeplekit.bench import engine, open_spiel
from meeplekit.bench import five_tribes as kernels
from meeplekit.bench.case import Case, race
from meeplekit.five_tribes import Board
from test_learning import GAMES, steps
from test_search import search

SECONDS = 3.0
OTHER_THREAD = ThreadPoolExecutor(1)


def side_by_side(first, second):
    """Two cases that share nothing, each on a thread of its own."""

    def call():
        other = OTHER_THREAD.submit(second.call)
        first.call()
        other.result()

    return replace(first, count=first.count + second.count, call=call)


def threads(name):
    state = mk.load_game(name).new_initial_state(seed=0)

    def playouts(games, threads=1):
        return Case("playouts", "games", games, lambda: mk.playouts(state, games, threads=threads))

    half = playouts(2000)
    yield "playouts on 2 threads", playouts(4000, 2), playouts(4000), side_by_side(half, half)
    half, whole = search(name, 2000), search(name, 4000)
    yield "search on 2 threads", search(name, 4000, 2), whole, side_by_side(half, half)
    two, one = (steps(name, 10 * GAMES, reuse=True, threads=n) for n in (2, 1))
    halves = [steps(name, 5 * GAMES, reuse=True) for _ in range(2)]
    yield "VectorEnv on 2 threads", two, one, side_by_side(*halves)


def empty_loop(game):
    """`engine.python_loop`, with lists as long as the game's and methods that do nothing."""
    state, lists = game.new_initial_state(seed=0), []
    while legal := state.legal_actions():
        lists.append(legal)
        state.apply_action(legal[len(lists) % len(legal)])
    picks = list(range(1000, 1000 + len(lists)))

    def call():
        for step, known in enumerate(lists):
            state._nothing()
            legal = known.copy()
            state._nothing()
            legal[picks[step] % len(legal)]

    return Case("an empty loop", "steps", len(lists), call)


def openings():
    """Listing the openings, a plain write of their rows, and as many calls on an empty board."""
    ours, boards = kernels.sowings("openings", kernels.OPENINGS), kernels.OPENINGS
    room = np.empty(sum(board.sowings().array.nbytes for board in boards), np.uint8)
    empty = kernels.sowings(
        "empty", [Board.from_counts(np.zeros_like(boards[0].counts))] * len(boards)
    )
    return ours, replace(ours, call=lambda: room.fill(1)), replace(empty, count=ours.count)


def main():
    rows = [["", "ours", "stand-in", "which is"]]

    def add(work, ours, baseline, stand_in, which, its_baseline=None):
        rates = race([ours, baseline, stand_in, its_baseline or baseline], SECONDS)
        rows.append([work, f"{ratio(*rates[:2]):.2f}x", f"{ratio(*rates[2:]):.2f}x", which])

    for name in mk.GAMES:
        for work, *cases in threads(name):
            add(f"{name} {work} / 1", *cases, "two separate calls at once")
        large, usual = (steps(name, games, reuse=True) for games in (10 * GAMES, GAMES))
        work = f"{name} VectorEnv of 10,240 / 1,024"
        add(work, large, usual, fill(name, 10 * GAMES), "a plain fill", fill(name))
    game = mk.load_game("five_tribes")
    loop = engine.python_loop([game.new_initial_state(seed=seed) for seed in range(8)])
    add("Python loop / mancala", loop, open_spiel.python_loop(), empty_loop(game), "empty methods")
    add("sowings of openings / a plain write", *openings(), "an empty board")
    print(table(rows, "<>><"))


if __name__ == "__main__":
    main()
