"""The Five Tribes sowing kernels, against plain Python and against the limits of the machine."""

from collections import deque
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from meeplekit import five_tribes
from meeplekit.bench import five_tribes as kernels
from meeplekit.bench.case import Case
from meeplekit.bench.five_tribes import MIDDLE_GAMES, OPENINGS, TALL_PILES, TOWERS
from reference import sowing as plain

POSITIONS = {"openings": OPENINGS, "middle games": MIDDLE_GAMES, "tall piles": TALL_PILES}
LOW = OPENINGS + MIDDLE_GAMES


def in_python(case, boards, work):
    """The work of `case`, done by `work` on each board's plain piles."""
    piles = [plain.parse(board.to_text()) for board in boards]
    return replace(case, call=lambda: [work(each) for each in piles])


def generate(piles):
    deque(plain.sowings(piles), maxlen=0)


def outcomes(piles):
    return {plain.after(piles, *sowing) for sowing in plain.sowings(piles)}


@pytest.mark.parametrize(
    ("name", "floor", "target"),
    [("openings", 250, 500), ("middle games", 800, None), ("tall piles", 250, None)],
)
def test_sowings(gate, name, floor, target):
    ours = kernels.sowings(name, POSITIONS[name])
    theirs = in_python(ours, POSITIONS[name], generate)
    gate(f"sowings, {name} / plain Python", ours, theirs, floor, target)


@pytest.mark.parametrize(
    ("name", "floor", "target"),
    [("openings", 0.05, 0.2), ("middle games", 0.15, None), ("tall piles", 0.05, 0.1)],
)
def test_sowings_against_a_plain_write(gate, name, floor, target):
    ours = kernels.sowings(name, POSITIONS[name])
    room = np.empty(sum(board.sowings().array.nbytes for board in POSITIONS[name]), np.uint8)
    write = replace(ours, call=lambda: room.fill(1))  # one memset, with nothing to allocate
    gate(f"sowings, {name} / writing as many bytes", ours, write, floor, target)


def test_distinct_sowings(gate):
    boards = MIDDLE_GAMES[:4]

    def listed():
        return sum(len(board.sowings(distinct=True)) for board in boards)

    ours = Case("distinct", "sowings", listed(), listed)
    gate("distinct sowings / plain Python", ours, in_python(ours, boards, outcomes), floor=800)


def test_streamed_sowings(gate):
    def streamed():
        return sum(len(chunk.array) for chunk in islice(TOWERS[0].iter_sowings(), 4))

    ours = Case("streamed", "sowings", streamed(), streamed)
    # Plain Python cannot start on such a pile, so its rate is taken on the openings.
    theirs = in_python(kernels.sowings("openings", OPENINGS), OPENINGS, generate)
    gate("sowings streamed from a pile of 23 / plain Python", ours, theirs, floor=250)


def test_landings(gate):
    ours = kernels.landings(LOW)
    gate("landings / plain Python", ours, in_python(ours, LOW, plain.landings), floor=450)


def test_counts_of_low_piles(gate):
    ours = kernels.counts("openings", OPENINGS)
    gate("count_sowings, openings / plain Python", ours, in_python(ours, OPENINGS, generate), 800)


def test_counts_of_tall_piles(gate):
    boards = TALL_PILES[2:]
    ours = kernels.counts("tall piles", boards)
    gate(
        "count_sowings, tall piles / plain Python",
        ours,
        in_python(ours, boards, plain.count),
        25_000,
    )


def test_boards_after_sowing(gate):
    ours = kernels.outcomes(OPENINGS)
    gate("boards after sowing / plain Python", ours, in_python(ours, OPENINGS, outcomes), floor=250)


def test_perft(gate):
    sparse = five_tribes.Board.from_counts(OPENINGS[0].counts * (np.arange(30) < 12)[:, None])
    ours = kernels.perft(sparse)
    theirs = in_python(ours, [sparse], lambda piles: plain.perft(piles, 2))
    gate("board perft / plain Python", ours, theirs, floor=7000)


@pytest.mark.parametrize(
    ("kernel", "method", "floor"),
    [("count_sowings", "count_sowings", 1.2), ("landing_sets", "landings", 3)],
)
def test_batches(gate, kernel, method, floor):
    batch = np.array([board.counts for board in LOW * 64])
    batched, single = getattr(five_tribes, kernel), getattr(five_tribes.Board, method)
    ours = Case(kernel, "boards", len(batch), lambda: batched(batch))
    theirs = replace(ours, call=lambda: [single(five_tribes.Board.from_counts(c)) for c in batch])
    gate(f"{kernel} of 1,024 boards / a call a board", ours, theirs, floor)
