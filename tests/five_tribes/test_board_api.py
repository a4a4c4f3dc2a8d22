"""Boards and sowings as Python values: conversions, indexing, long calls and bad input."""

import copy
import gc
import pickle
import random
import re

import numpy as np
import pytest

import meeplekit as mk
from meeplekit import five_tribes
from meeplekit.bench.five_tribes import MIDDLE_GAMES, OPENINGS, TOWERS
from meeplekit.five_tribes import COLOURS, Board, Sowing, Sowings
from support import run_python

EMPTY_ROW = "- - - - - -\n"
BOARD = MIDDLE_GAMES[0]
WIDE = Board.from_text("rrrrrrrrrrrr - - - - -\n" + EMPTY_ROW * 3 + "- - - - y y")
LISTS = pytest.mark.parametrize("board", [BOARD, WIDE], ids=["narrow", "wide"])


def refused(message):
    return pytest.raises(mk.InvalidInput, match=re.escape(message))


def counts_with(place, value):
    counts = np.zeros((30, 5), int)
    counts[place] = value
    return counts


def test_text_is_read_loosely_and_written_one_way():
    board = Board.from_text("\r\n  ry\t-  - - - bgw \r\n\n" + EMPTY_ROW * 4)
    assert board.to_text() == str(board) == ("yr - - - - wgb\n" + EMPTY_ROW * 4).strip()
    assert board.counts.dtype == np.uint8
    assert board.counts[[0, 5]].tolist() == [[1, 0, 0, 0, 1], [0, 1, 1, 1, 0]]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_may_end_in_any_way(end):
    assert Board.from_text(BOARD.to_text().replace("\n", end) + end) == BOARD


@pytest.mark.parametrize("board", [BOARD, *TOWERS])
def test_a_board_is_a_value(board):
    twins = [
        Board.from_text(board.to_text()),
        Board.from_counts(board.counts),
        Board.from_counts(board.counts.tolist()),
        Board.from_counts(np.asfortranarray(board.counts)),
        eval(repr(board)),
        pickle.loads(pickle.dumps(board)),
        copy.deepcopy(board),
    ]
    board.counts[:] = 0
    assert {*twins} == {board}
    assert board != OPENINGS[0]
    assert board != board.to_text()


@LISTS
def test_a_sowing_is_a_value(board):
    move = board.sowings()[3]
    assert {eval(repr(move)), pickle.loads(pickle.dumps(move))} == {move}
    assert Sowing(np.uint8(move.start), np.array(move.path), move.colours) == move
    assert move.end == move.path[-1]
    assert move != board.sowings()[4]


def test_a_sowing_reads_as_words():
    assert str(Sowing(0, (1, 7), "wy")) == "lift 0, elder on 1, vizier on 7"


def test_rows_are_packed_as_documented():
    assert BOARD.sowings().array.shape == (BOARD.count_sowings(),)
    assert WIDE.sowings().array.shape == (WIDE.count_sowings(), 2)
    right_white, down_yellow = 8 * 2 + 1 + 1, 8 * 3 + 0 + 1
    row = 14 | down_yellow << 5 | right_white << 10
    assert list(Sowings.from_array([row])) == [Sowing(14, (15, 21), "wy")]


@LISTS
def test_the_array_is_a_read_only_view_that_outlives_its_list(board):
    moves = board.sowings()
    array, kept = moves.array, moves.array.copy()
    assert np.shares_memory(array, moves.array)
    with pytest.raises(ValueError, match="read-only"):
        array[0] = 0
    with pytest.raises(ValueError, match="WRITEABLE"):
        array.flags.writeable = True
    del moves
    gc.collect()
    OPENINGS[0].sowings()
    assert np.array_equal(array, kept)


@LISTS
def test_unpack_agrees_with_indexing(board):
    moves = board.sowings()
    rows = moves.unpack()
    assert len(rows) == len(moves)
    assert rows.path.shape == rows.colours.shape == (len(moves), rows.length.max())
    for i in range(0, len(moves), 37):
        move, padding = moves[i], [-1] * (rows.path.shape[1] - len(moves[i].path))
        assert (rows.start[i], rows.end[i], rows.length[i]) == (
            move.start,
            move.end,
            len(move.path),
        )
        assert rows.path[i].tolist() == [*move.path, *padding]
        assert rows.colours[i].tolist() == [*map(COLOURS.index, move.colours), *padding]
        assert COLOURS[rows.colour[i]] == move.colours[-1]


@LISTS
def test_a_list_indexes_like_an_array(board):
    moves = board.sowings()
    every = list(moves)
    assert [moves[-1], moves[np.int64(2)]] == [every[-1], every[2]]
    assert list(moves[50:3:-7]) == every[50:3:-7]
    assert list(moves[[5, -1, 5]]) == [every[5], every[-1], every[5]]
    assert list(moves[moves.unpack().end == 8]) == [move for move in every if move.end == 8]
    assert list(reversed(moves)) == every[::-1]
    assert random.Random(0).choice(moves) in moves
    assert not moves[[]]
    assert len(moves[:0].unpack()) == len(board.after(moves[:0])) == 0


@LISTS
def test_a_list_survives_its_array_and_pickle(board):
    moves = board.sowings()
    assert Sowings.from_array(moves.array) == pickle.loads(pickle.dumps(moves)) == moves
    assert moves[:5] != moves[1:6]


@LISTS
def test_after_takes_sowings_in_any_form(board):
    moves = board.sowings()[-3:]
    expected = board.after(moves).counts
    for form in (moves.array, list(moves), iter(moves)):
        assert np.array_equal(board.after(form).counts, expected)
    assert np.array_equal(board.after(moves[0]).counts, expected[:1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "5 lines of 6 piles; this has 0 lines"),
        (EMPTY_ROW * 6, "this has 6 lines"),
        (EMPTY_ROW * 2 + "y y y y y\n" + EMPTY_ROW * 2, "line 3: a row has 6 piles, not 5"),
        (EMPTY_ROW + "- - yxw - - -\n" + EMPTY_ROW * 3, "line 2, pile 3 (tile 8): 'x' is not"),
        ("y- - - - - -\n" + EMPTY_ROW * 4, "(tile 0): '-' is not a meeple"),
        ("\ud800 - - - - -\n" + EMPTY_ROW * 4, "line 1, pile 1"),
        (EMPTY_ROW * 4 + "- - - - - " + "r" * 300, "(tile 29): a pile holds at most 90 meeples"),
    ],
    ids=range(7),
)
def test_bad_text_names_the_place(text, message):
    with refused(message):
        Board.from_text(text)


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        (np.zeros((5, 30), np.uint8), "shape (30, 5), not (5, 30)"),
        (np.zeros((30, 5)), "array of integers, not float64"),
        ([[1], [1, 2]], "array of integers"),
        (None, "array of integers"),
        (counts_with((7, 2), -1), "counts[7, 2] must be 0 to 90, not -1"),
        (counts_with((7, 2), 256), "counts[7, 2] must be 0 to 90, not 256"),
        (counts_with(9, 19), "tile 9: a pile holds at most 90 meeples, not 95"),
        (counts_with(9, 255).astype(np.uint8), "tile 9: a pile holds at most 90 meeples, not 1275"),
    ],
)
def test_bad_counts_name_the_place(counts, message):
    with refused(message):
        Board.from_counts(counts)


@pytest.mark.parametrize("kernel", ["count_sowings", "landings", "landing_sets"])
@pytest.mark.parametrize(
    ("boards", "message"),
    [
        (BOARD.counts, "shape (n, 30, 5), not (30, 5)"),
        ([BOARD, "board"], "boards[1] must be a Board, not str"),
        ([BOARD.counts, counts_with((7, 2), -1)], "boards[1, 7, 2] must be 0 to 90"),
        ([BOARD.counts, counts_with(9, 19)], "boards[1]: tile 9: a pile holds at most 90"),
    ],
)
def test_a_bad_batch_names_the_board(kernel, boards, message):
    with refused(message):
        getattr(five_tribes, kernel)(boards)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((30, (1,), "y"), "start must be 0 to 29, not 30"),
        ((0, (1, -1), "yy"), "path[1] must be 0 to 29, not -1"),
        ((5, (6,), "y"), "path[0]: tile 6 is not beside tile 5"),
        ((0, (1, 0), "yy"), "path[1]: tile 0 is the tile just left"),
        ((0, (1, 2), "y"), "a letter for each of the path's 2 steps"),
        ((0, (1, 2), "yx"), "colours[1] must be y, w, g, b or r"),
        ((0, (), ""), "1 to 90 steps, not 0"),
        ((0, (1, 7, 6, 0) * 25, "y" * 100), "1 to 90 steps, not 100"),
    ],
)
def test_a_bad_sowing_names_the_step(arguments, message):
    with refused(message):
        Sowing(*arguments)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([-1], "row 0 is not a packed sowing: it has bits past the last step"),
        ([14 | 1 << 5, 14], "row 1 is not a packed sowing: it must have 1 to 90 steps"),
        ([31 | 1 << 5], "its start is not a tile"),
        ([0 | 1 << 5], "a step leaves the board"),
        ([14 | 1 << 10], "a step has no colour"),
        ([14 | 25 << 5 | 1 << 10], "a step goes straight back"),
        (np.zeros((1, 9), int), "1 to 8 words, not 9"),
        (np.zeros((1, 0), int), "1 to 8 words, not 0"),
        (np.zeros((1, 1, 1), int), "1 or 2 dimensions"),
        ([1.5], "array of integers"),
    ],
)
def test_bad_rows_are_refused(rows, message):
    with refused(message):
        Sowings.from_array(rows)


def test_after_refuses_what_the_board_does_not_allow():
    legal = WIDE.sowings()[0]
    with refused("sowing 1 is not legal on this board: it drops 'w', but tile 28 holds 'y'"):
        WIDE.after([legal, Sowing(28, (29,), "w")])
    with refused("tile 27 holds no vizier for its last meeple to join"):
        WIDE.after(Sowing(28, (27,), "y"))
    with refused("sowing 0 is not legal on this board"):
        WIDE.after(BOARD.sowings())
    with refused("moves[1] must be a Sowing, not int"):
        WIDE.after([legal, 3])
    with refused("moves must be sowings or their packed array, not NoneType"):
        WIDE.after(None)


def test_bad_indices_and_sizes():
    moves = BOARD.sowings()
    for index in (len(moves), -len(moves) - 1, 10**30, -(10**30), [0, len(moves)]):
        with pytest.raises(IndexError, match=f"out of range for {len(moves)} sowings"):
            moves[index]
    for index in ([True], [0.5], np.zeros((2, 2), int)):
        with refused(f"a row of integers, or of {len(moves)} booleans"):
            moves[index]
    with refused("chunk must be 1 to"):
        BOARD.iter_sowings(chunk=0)
    with refused("depth must not be negative"):
        BOARD.perft(-1)
    with refused("a pile of 90, which could never finish"):
        Board.from_counts(np.full((30, 5), 18)).perft(9)


@pytest.mark.parametrize("distinct", [False, True])
@pytest.mark.parametrize("board", [Board.from_counts(counts_with(14, 2)), *TOWERS])
def test_a_list_past_the_limit_is_refused_with_its_count(board, distinct):
    assert board.count_sowings() > five_tribes.MAX_SOWINGS == 20_000_000
    with pytest.raises(mk.InvalidInput, match=f"has {board.count_sowings()} sowings.*iter_sowings"):
        board.sowings(distinct=distinct)


def test_streaming_keeps_memory_flat():
    growth = run_python("""
import resource, sys
from itertools import islice
from meeplekit.bench.five_tribes import TOWERS
chunks, peaks = TOWERS[0].iter_sowings(), []
for count in (10, 100):
    sum(map(len, islice(chunks, count)))
    peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
print(peaks[1] / peaks[0])
""")
    assert float(growth) < 1.2  # keeping the chunks would add 100 MB


@pytest.mark.parametrize(
    "call",
    ["OPENINGS[0].perft(6)", "TOWERS[0].perft(2)", "sum(map(len, TOWERS[0].iter_sowings()))"],
)
def test_endless_calls_release_the_gil_and_stop_on_ctrl_c(call):
    # The timer's thread can only send the signal if the call lets go of the GIL.
    code = f"""
import signal, threading
from meeplekit.bench.five_tribes import OPENINGS, TOWERS
try:
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    {call}
except KeyboardInterrupt:
    print(OPENINGS[0].perft(1))
"""
    assert run_python(code) == "1248\n"


def test_a_board_may_start_with_a_byte_order_mark():
    board = mk.load_game("five_tribes").new_initial_state(seed=0).board
    assert Board.from_text("\ufeff" + board.to_text()) == board


def test_landings_are_wide_enough_for_arithmetic():
    start, end, _ = mk.load_game("five_tribes").new_initial_state(seed=0).board.landings().T
    assert (start * 30 + end).max() > 29 * 30
