"""The Grand Carnival's kernels, against the baseline CPU path and the plain-Python reference."""

from dataclasses import replace

import pytest

import meeplekit as mk
from meeplekit._native import grand_carnival as native
from meeplekit.bench import grand_carnival as rows
from meeplekit.bench.case import Case
from reference.grand_carnival import grid
from reference.grand_carnival.components import SHAPES

OPEN_CELLS = grid.from_bits(rows.OPEN_BOARD)


def like(ours, call):
    """A baseline for one of our cases, checked to find as many results."""
    assert call() == ours.count
    return replace(ours, call=call)


def plain_placements(boards):
    return sum(len(grid.placements(shape, free)) for shape in SHAPES.values() for free in boards)


def test_placement_masks(gate):
    widest = mk.build_info()["cpu"]
    if widest == "baseline":
        pytest.skip("this machine has no wider CPU path")
    boards, repeats = rows.boards(256), 20

    def masks(path):
        def call():
            return native._time_placement_masks(boards, repeats, path)[1]

        return Case("placement masks", "boards", len(boards) * repeats, call)

    ours, baseline = masks(widest), masks("baseline")
    assert ours.call() == baseline.call() == rows.placements_many(len(boards)).count
    gate("grand_carnival placement masks / baseline CPU path", ours, baseline, floor=1.8, target=2)


def test_placements(gate):
    ours = rows.placements()
    plain = like(ours, lambda: plain_placements([OPEN_CELLS]))
    gate("grand_carnival placements / plain Python", ours, plain, floor=200)


def test_placements_many(gate):
    count = 32
    ours, boards = (
        rows.placements_many(count),
        list(map(grid.from_bits, rows.boards(count).tolist())),
    )
    plain = like(ours, lambda: plain_placements(boards))
    gate("grand_carnival placements_many / plain Python", ours, plain, floor=800)


@pytest.mark.parametrize(("steps", "floor"), [(5, 50), (8, 130), (10, 130)])
def test_guest_paths(gate, steps, floor):
    ours, starts = rows.guest_paths(steps), [grid.CELLS[start] for start in rows.STARTS]
    plain = like(ours, lambda: sum(len(grid.guest_paths(s, OPEN_CELLS, steps)) for s in starts))
    name = f"grand_carnival guest_paths, {steps} steps / plain Python"
    gate(name, ours, plain, floor, target=max(floor, 100))
