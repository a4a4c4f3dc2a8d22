"""The sowing kernels' answers: known counts, and brute force on seeded boards."""

import random
from collections import Counter
from itertools import islice

import numpy as np
import pytest

import meeplekit as mk
from meeplekit import five_tribes
from meeplekit.bench.five_tribes import MIDDLE_GAMES, OPENINGS, TALL_PILES, TOWERS
from meeplekit.five_tribes import COLOURS, Board
from reference import sowing as plain
from support import run_python

OPENING = Board.from_text("""
    wyy gwy grw bbg gry wwy
    ggw grw rrr bgy bby rry
    ryy rww bbr bgw bry rwy
    www bgy brw bbr gry bgw
    rwy bgw grw bgg bbw ggy
""")


def board_of(piles):
    """The board with these piles by tile, and no others."""
    return Board.from_counts([[piles.get(t, "").count(c) for c in COLOURS] for t in range(30)])


def piles_of(board):
    return plain.parse(board.to_text())


def random_board(seed, tiles, tallest, colours, height=0):
    """Piles of 1 to `tallest` on some tiles; with `height`, one more pile of just that many."""
    rng = random.Random(seed)
    palette = rng.sample(COLOURS, colours)
    heights = {tile: rng.randint(1, tallest) for tile in rng.sample(range(30), tiles)}
    if height:
        heights[rng.randrange(30)] = height
    return board_of({tile: rng.choices(palette, k=n) for tile, n in heights.items()})


def triples(moves):
    return [(move.start, move.path, move.colours) for move in moves]


def outcomes(board, moves):
    after = board.after(moves)
    rows = np.column_stack(
        [after.counts.reshape(-1, 150), after.end, after.colour, after.collected]
    )
    return [row.tobytes() for row in rows]


# (tiles, tallest, colours, one pile's height): each way of listing and of counting has some.
SHAPES = [
    (30, 3, 5),
    (12, 4, 5),
    (8, 5, 5),
    (4, 2, 4, 6),
    (6, 2, 3, 7),
    (3, 2, 2, 9),
    (2, 1, 1, 12),
]
SEEDED = [
    pytest.param(random_board(seed, *shape), id=f"{'-'.join(map(str, shape))}-seed{seed}")
    for shape in SHAPES
    for seed in range(3)
]


@pytest.mark.parametrize(
    ("board", "sowings", "distinct", "landings"),
    [
        (OPENING, 1248, 1248, 328),
        (board_of({14: "byw", 13: "y"}), 5, 5, 2),
        (board_of({14: "rrrr"}), 0, 0, 0),
        (board_of({14: "rygb", 16: "r"}), 36, 36, 1),
        (board_of({14: "rrygb", 15: "r"}), 493, 361, 5),
        (board_of({0: "rrrrr"}), 6, 4, 2),
        (board_of({14: "rrygbw"}), 1440, 720, 8),
        (board_of({14: "rrrryygb"}), 102900, 37284, 30),
        (board_of({}), 0, 0, 0),
    ],
)
def test_known_move_counts(board, sowings, distinct, landings):
    assert board.count_sowings() == len(board.sowings()) == board.perft(1) == sowings
    assert len(board.sowings(distinct=True)) == distinct
    assert board.landings().shape == (landings, 3)


def test_a_loop_makes_its_own_match():
    board = board_of({0: "rrrrr"})
    after = board.after(five_tribes.Sowing(0, (1, 7, 6, 0, 1), "rrrrr"))
    assert (after.end[0], COLOURS[after.colour[0]], after.collected[0]) == (1, "r", 2)
    assert Board.from_counts(after.counts[0]) == board_of({0: "r", 6: "r", 7: "r"})


def test_ending_on_the_start_takes_eight_meeples():
    def ends_on_start(height):
        return 14 in board_of({14: "r" * height}).landings()[:, 1]

    assert [height for height in range(1, 11) if ends_on_start(height)] == [8, 10]


@pytest.mark.parametrize("board", SEEDED)
def test_lists_counts_and_landings_match_brute_force(board):
    expected = sorted(plain.sowings(piles_of(board)))
    listed = triples(board.sowings())
    assert sorted(listed) == expected
    assert [start for start, _, _ in listed] == [start for start, _, _ in expected]
    assert board.count_sowings() == len(expected)
    ends = {(start, path[-1], colours[-1]) for start, path, colours in expected}
    assert plain.landings(piles_of(board)) == ends
    ordered = sorted((start, COLOURS.index(colour), end) for start, end, colour in ends)
    assert board.landings().tolist() == [[start, end, colour] for start, colour, end in ordered]


@pytest.mark.parametrize("board", SEEDED)
def test_after_matches_brute_force(board):
    moves = board.sowings()
    moves = moves[:: len(moves) // 100 + 1]
    after = board.after(moves)
    for row, move in enumerate(triples(moves)):
        piles, *landing = plain.after(piles_of(board), *move)
        assert Board.from_counts(after.counts[row]) == board_of(dict(enumerate(piles)))
        assert [after.end[row], COLOURS[after.colour[row]], after.collected[row]] == landing


@pytest.mark.parametrize("board", SEEDED)
def test_distinct_keeps_each_outcome_once(board):
    kept = outcomes(board, board.sowings(distinct=True))
    assert sorted(kept) == sorted(set(outcomes(board, board.sowings())))


@pytest.mark.parametrize("board", SEEDED)
def test_chunks_make_up_the_list(board):
    whole = board.sowings().array
    for size in (len(whole) // 500 + 1, 999, 10**30):
        chunks = [chunk.array for chunk in board.iter_sowings(chunk=size)]
        assert all(len(chunk) == size for chunk in chunks[:-1])
        assert all(0 < len(chunk) <= size for chunk in chunks)
        assert np.array_equal(np.concatenate([whole[:0], *chunks]), whole)


@pytest.mark.parametrize("board", TALL_PILES)
def test_long_lists_hold_each_legal_sowing_once(board):
    moves = board.sowings()
    rows = moves.array.reshape(len(moves), -1)
    rows = rows[np.lexsort(rows.T)]
    assert (rows[1:] != rows[:-1]).any(axis=1).all()
    assert len(board.after(moves.array)) == len(moves) == plain.count(piles_of(board))


@pytest.mark.parametrize(
    ("piles", "bits"),
    [
        ({8: "yywgbrrr", 9: "r", 20: "yw", 14: "g"}, 16),
        ({14: "ywgbr" * 4 + "yw", 15: "yw", 2: "r", 21: "b"}, 64),
        ({0: "y" * 28 + "rr", 29: "y" * 29 + "rr", 7: "r"}, 32),
        ({15: "y" * 60 + "r", 8: "yr", 0: "y"}, 64),
        ({9: "ywgbr" * 8, 10: "ywg"}, 128),
        ({14: "r" * 90}, 100),
    ],
)
def test_counts_of_tall_piles_are_exact(piles, bits):
    board = board_of(piles)
    assert board.count_sowings() == plain.count(piles_of(board)) > 2**bits


@pytest.mark.parametrize("pile", ["ywgbr" * 18, "r" * 90, "y" + "wg" * 11, "yy" + "r" * 22])
@pytest.mark.parametrize("start", [0, 14])
def test_the_tallest_piles_stream_legal_sowings_at_once(start, pile):
    board = board_of({start: pile})
    moves = [move for chunk in islice(board.iter_sowings(300), 3) for move in chunk]
    assert len(set(moves)) == 900
    for move in moves:
        walk = (move.start, *move.path)
        assert all(b in plain.NEIGHBOURS[a] for a, b in zip(walk, move.path, strict=False))
        assert all(a != b for a, b in zip(walk, walk[2:], strict=False))
        assert Counter(move.colours) == Counter(pile)
        assert plain.after(piles_of(board), move.start, move.path, move.colours)[3] >= 2


def test_pinned_perft():
    assert [OPENING.perft(depth) for depth in range(4)] == [1, 1248, 1958440, 4338293567]
    assert MIDDLE_GAMES[2].perft(2) == 8105145


@pytest.mark.parametrize(
    "piles",
    [
        {7: "yw", 8: "yyw", 9: "wg", 13: "g", 14: "ywg", 15: "y"},
        {0: "rrrrr", 1: "r", 7: "y", 8: "ry"},
    ],
)
def test_perft_matches_brute_force(piles):
    board = board_of(piles)
    expected = [plain.perft(piles_of(board), depth) for depth in range(4)]
    assert [board.perft(depth) for depth in range(4)] == expected
    assert expected[3] > 0
    assert board.perft(10**30) == 0


def test_batches_agree_with_single_boards():
    boards = [*OPENINGS, board_of({}), *MIDDLE_GAMES, *TALL_PILES]
    counts = np.array([board.counts for board in boards])
    landings = [[i, *row] for i, board in enumerate(boards) for row in board.landings().tolist()]
    for batch in (boards, counts, counts.astype(int), counts.tolist(), np.asfortranarray(counts)):
        assert five_tribes.count_sowings(batch).tolist() == [b.count_sowings() for b in boards]
        assert five_tribes.landings(batch).tolist() == landings
        bits = five_tribes.landing_sets(batch)[..., None] >> np.arange(32) & 1
        assert np.argwhere(bits)[:, [0, 1, 3, 2]].tolist() == landings


def test_a_batch_of_counts_stays_exact_past_64_bits():
    boards = [OPENING, *TOWERS]
    assert five_tribes.count_sowings(boards[:1]).dtype == np.int64
    assert five_tribes.count_sowings(boards).tolist() == [b.count_sowings() for b in boards]


def test_an_empty_batch():
    for batch in ([], np.zeros((0, 30, 5), np.uint8)):
        assert five_tribes.count_sowings(batch).shape == (0,)
        assert five_tribes.landings(batch).shape == (0, 4)
        assert five_tribes.landing_sets(batch).shape == (0, 30, 5)


def test_every_cpu_path_gives_the_same_bytes():
    code = """
import hashlib, meeplekit as mk
from meeplekit.bench.five_tribes import *
digest = hashlib.sha256()
for board in OPENINGS + MIDDLE_GAMES + TALL_PILES:
    digest.update(board.sowings().array.tobytes() + board.landings().tobytes())
    digest.update(b"%d" % board.count_sowings())
print(mk.build_info()["cpu"], digest.hexdigest(), OPENINGS[0].perft(2))
"""
    paths = mk.build_info()["cpu_paths"]
    answers = [run_python(code, MEEPLEKIT_CPU=path).split() for path in paths]
    assert answers == [[path, answers[0][1], "1958440"] for path in paths]
