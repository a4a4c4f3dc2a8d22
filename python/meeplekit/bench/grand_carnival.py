"""The Grand Carnival's kernels, called from Python."""

from __future__ import annotations

import random

import numpy as np
from numpy.typing import NDArray

from meeplekit import grand_carnival
from meeplekit.bench.case import Case

OPEN_BOARD = 2**64 - 1
#: Where a guest starts: the four cells of the long diagonal from a corner to the middle.
STARTS = (0, 9, 18, 27)


def boards(count: int) -> NDArray[np.uint64]:
    """Fixed cell sets that hold about three cells in four."""
    rng = random.Random(0)
    return np.array([rng.getrandbits(64) | rng.getrandbits(64) for _ in range(count)], np.uint64)


def placements() -> Case:
    """Every way to lay each of the 21 shapes on an open board, one call a shape."""
    shapes, kernel = list(grand_carnival.SHAPES), grand_carnival.placements

    def call() -> int:
        return sum([len(kernel(shape, OPEN_BOARD)) for shape in shapes])

    return Case("placements, open board", "placements", call(), call)


def placements_many(count: int = 256) -> Case:
    """The same on many broken boards, one call a shape."""
    shapes, free = list(grand_carnival.SHAPES), boards(count)

    def call() -> int:
        return sum([len(grand_carnival.placements_many(shape, free)[0]) for shape in shapes])

    return Case(f"placements_many, {count} boards", "placements", call(), call)


def reachable(steps: int = 5) -> Case:
    """The cells within reach of each cell of a broken board."""
    open_cells, kernel = int(boards(1)[0]), grand_carnival.reachable

    def call() -> None:
        for cell in range(64):
            kernel(cell, open_cells, steps)

    return Case(f"reachable, {steps} steps", "calls", 64, call)


def guest_paths(steps: int = 8) -> Case:
    """Every path of a guest on an open board: 8 steps are a 5 with three barkers."""
    kernel = grand_carnival.guest_paths

    def call() -> int:
        return sum([len(kernel(start, OPEN_BOARD, steps)) for start in STARTS])

    return Case(f"guest_paths, {steps} steps", "paths", call(), call)


def cases() -> list[Case]:
    """The game's own rows of `meeplekit bench`."""
    return [placements(), placements_many(), reachable(), guest_paths()]
