"""The kernels against brute force, on every CPU path that this machine runs."""

import json
import os
import random
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import meeplekit as mk
from meeplekit import grand_carnival
from reference.grand_carnival import grid
from reference.grand_carnival.components import SHAPES

FULL = 2**64 - 1
FILE_A = 0x0101010101010101
FILE_H = FILE_A << 7
RIM = FILE_A | FILE_H | 0xFF | 0xFF << 56
# A shift that forgets an edge joins file h to file a, or rank 1 to rank 8.
EDGES = [
    *(0, FULL, RIM, FULL ^ RIM, FULL ^ FILE_A, FULL ^ FILE_H, 0xAA55AA55AA55AA55),
    *(FILE_A | FILE_H, FILE_A * 0b11000011, FILE_A * 0b11100111, FILE_A * 0b10001111),
    *(0xFFFF00000000FFFF, 0xFFFFFF0000FFFFFF, 0xFF << 56, 0x1F << 59, 0b11111 << 5, 1 | 1 << 63),
]


def random_cells(rng, share):
    return sum(1 << cell for cell in range(64) if rng.random() < share)


@cache
def questions():
    rng = random.Random(3)
    boards = EDGES + [random_cells(rng, share) for share in (0.3, 0.5, 0.7, 0.85) * 6]
    walks = [(cell, FULL, 2) for cell in range(64)]
    walks += [(cell, RIM, 13) for cell in range(64)]
    walks += [(cell, FILE_A | FILE_H, 9) for cell in range(64)]
    walks += [(cell, random_cells(rng, 0.55), rng.randint(1, 13)) for cell in [*range(64)] * 3]
    walks += [(cell, FULL, 7) for cell in (0, 7, 27, 56, 63)]
    return {"shapes": list(SHAPES), "boards": boards, "walks": walks}


@cache
def brute_placements():
    boards = [grid.from_bits(free) for free in questions()["boards"]]
    return [
        [list(map(grid.to_bits, grid.placements(drawing, free))) for free in boards]
        for drawing in SHAPES.values()
    ]


def brute_walks():
    for cell, open_cells, steps in questions()["walks"]:
        yield grid.CELLS[cell], grid.from_bits(open_cells), steps


@cache
def brute_paths():
    tables = []
    for start, open_cells, steps in brute_walks():
        paths = sorted(grid.guest_paths(start, open_cells, steps))
        tables.append([[*map(grid.cell_number, p), *[-1] * (steps - len(p))] for p in paths])
    return tables


@pytest.fixture(scope="module", params=["baseline", "avx2"])
def answers(request):
    paths = ["baseline", "avx2"]
    if paths.index(request.param) > paths.index(mk.build_info()["cpu"]):
        pytest.skip(f"this machine does not run {request.param}")
    run = subprocess.run(
        [sys.executable, Path(__file__).with_name("kernel_answers.py")],
        input=json.dumps(questions()),
        env={**os.environ, "MEEPLEKIT_CPU": request.param},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    found = json.loads(run.stdout)
    assert found["cpu"] == request.param
    return found


@pytest.mark.parametrize("source", ["placements", "placements_many", "game"])
def test_placements_match_brute_force_in_order(answers, source):
    for shape, found, expected in zip(SHAPES, answers[source], brute_placements(), strict=True):
        for free, cells, brute in zip(questions()["boards"], found, expected, strict=True):
            assert cells == brute, f"{shape} on {free:#018x}"


@pytest.mark.parametrize("diagonal", [False, True])
def test_reachable_matches_brute_force(answers, diagonal):
    found = answers["diagonal" if diagonal else "reachable"]
    for cells, walk in zip(found, brute_walks(), strict=True):
        assert grid.from_bits(cells) == grid.reachable(*walk, diagonal), walk


def test_guest_paths_match_brute_force_in_order(answers):
    for walk, found, brute in zip(
        questions()["walks"], answers["guest_paths"], brute_paths(), strict=True
    ):
        assert found == brute, walk


def test_an_open_board_has_3577_placements():
    counts = {shape: len(grand_carnival.placements(shape, FULL)) for shape in SHAPES}
    assert (counts["x5"], counts["i5"], counts["p5"]) == (36, 64, 336)
    assert sum(counts.values()) == 3577


def test_a_shape_may_be_drawn_in_any_orientation():
    for shape, drawing in SHAPES.items():
        expected = grand_carnival.placements(shape, FULL).tolist()
        for drawn in [drawing, *map(grid.drawing_of, grid.orientations(drawing))]:
            assert grand_carnival.placements(drawn, FULL).tolist() == expected, drawn


@pytest.mark.parametrize("end", ["/", "\n", "\r\n", "\r"])
def test_a_drawings_rows_may_end_in_any_way(end):
    squares = grand_carnival.placements(f"##{end}##{end}", 2**64 - 1)
    assert squares.tolist() == grand_carnival.placements("o4", 2**64 - 1).tolist()


def test_paths_from_the_middle_are_the_self_avoiding_walks_of_the_square_lattice():
    paths = grand_carnival.guest_paths(27, FULL, 3)
    assert np.bincount((paths >= 0).sum(axis=1)).tolist() == [0, 4, 12, 36]


def test_the_longest_paths_on_an_open_board_end_on_the_reachable_cells():
    paths = grand_carnival.guest_paths(0, FULL, 13)
    ends = np.take_along_axis(paths, (paths >= 0).sum(axis=1, keepdims=True) - 1, axis=1)
    assert np.unique(ends).tolist() == list(range(1, 63))
    assert grand_carnival.reachable(0, FULL, 13) == FULL ^ 1 ^ 1 << 63
    assert grand_carnival.reachable(0, FULL, 14) == FULL ^ 1


def test_results_have_the_documented_types_even_when_empty():
    for free in (0, FULL):
        cells = grand_carnival.placements("t4", free)
        paths = grand_carnival.guest_paths(9, free, 4)
        assert (cells.dtype, cells.ndim) == (np.uint64, 1)
        assert (paths.dtype, paths.shape[1:]) == (np.int8, (4,))
    cells, offsets = grand_carnival.placements_many("t4", np.array([], dtype=np.uint64))
    assert (cells.tolist(), offsets.tolist()) == ([], [0])


def test_no_steps_reach_nothing():
    assert grand_carnival.reachable(9, FULL, 0) == 0
    assert len(grand_carnival.guest_paths(9, FULL, 0)) == 0


def test_one_kernels_numpy_results_go_into_another():
    square = grand_carnival.placements("o4", FULL)[0]
    step = grand_carnival.guest_paths(0, square, 1).min()
    assert grand_carnival.cell_names(grand_carnival.reachable(step, square, 1)) == ["a8", "b7"]


def test_a_batch_may_be_a_strided_view():
    boards = np.array([FULL, 0, 0b11, 0], dtype=np.uint64)[::2]
    cells, offsets = grand_carnival.placements_many("i2", boards)
    assert (offsets.tolist(), cells[-1]) == ([0, 112, 113], 0b11)


def test_cells_and_their_names():
    for number, cell in enumerate(grid.CELLS):
        assert grand_carnival.cell_name(number) == grid.cell_name(cell)
        assert grand_carnival.cell_index(grid.cell_name(cell)) == number
    assert grand_carnival.cell_set(["h1", "c4", "a8"]) == 1 | 1 << 34 | 1 << 63
    assert grand_carnival.cell_names(1 | 1 << 34 | 1 << 63) == ["a8", "c4", "h1"]


@pytest.mark.parametrize(
    ("kernel", "arguments", "cause"),
    [
        ("placements", ("q5", FULL), "q5"),
        ("placements", ("#.#", FULL), "#.#"),
        ("placements", ("######", FULL), "######"),
        ("placements", ("", FULL), "shape"),
        ("placements", ("i2", -1), "free"),
        ("placements", ("i2", 2**64), "free"),
        ("reachable", (64, FULL, 1), "cell"),
        ("reachable", (-1, FULL, 1), "cell"),
        ("reachable", (0, -1, 1), "open_cells"),
        ("reachable", (0, FULL, -1), "steps"),
        ("guest_paths", (64, FULL, 1), "cell"),
        ("guest_paths", (0, FULL, 14), "steps"),
        ("cell_index", ("i9",), "i9"),
        ("cell_name", (64,), "cell"),
    ],
)
def test_bad_input_is_refused_with_its_cause(kernel, arguments, cause):
    with pytest.raises(mk.InvalidInput, match=cause):
        getattr(grand_carnival, kernel)(*arguments)
