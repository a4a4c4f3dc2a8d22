"""`match_own_drops=False`: the end tile must hold the last colour before the move."""

import json
import pickle
import shutil

import pytest

import meeplekit as mk
from five_tribes.drivers import compare
from five_tribes.tables import SPARE, position
from five_tribes.test_board import SHAPES, board_of, outcomes, piles_of, random_board, triples
from meeplekit import five_tribes
from meeplekit.five_tribes import COLOURS, Board, Sowing
from reference import sowing as plain
from support import ROOT, offered, play

STRICT = {"match_own_drops": False}
GAME = mk.load_game("five_tribes", **STRICT)
STORED = ROOT / "tests" / "stored" / "0.2.0"
LOOP = Sowing(0, (1, 7, 6, 0, 1), "rrrrr")


def strict(board):
    return Board.from_counts(board.counts, **STRICT)


def check_kernels(board):
    expected = sorted(plain.sowings(piles_of(board), **STRICT))
    assert sorted(triples(board.sowings())) == expected
    assert board.count_sowings() == len(expected)
    ends = {(start, path[-1], COLOURS.index(colours[-1])) for start, path, colours in expected}
    assert set(map(tuple, board.landings().tolist())) == ends
    return expected


# The game


def test_a_pile_that_could_match_only_itself_stays():
    meeples = {0: "rrrrr", **SPARE}
    assert offered(position(meeples=meeples)) == ["lift 0", "lift 28", "lift 29"]
    assert offered(position(meeples=meeples, options=STRICT)) == ["lift 28", "lift 29"]


def test_earlier_drops_on_a_true_match_are_collected_too():
    state = position(meeples={0: "yyyyy", 1: "y", **SPARE}, options=STRICT)
    assert offered(play(state.clone(), "lift 0")) == ["land vizier on 1"]
    state.apply_actions(state.sowing_actions(Sowing(0, LOOP.path, "yyyyy")))
    assert state.view(0)["players"][0]["viziers"] == 3


def test_a_sowing_never_ends_on_its_start():
    for options, allowed in [(None, True), (STRICT, False)]:
        state = play(position(meeples={14: "r" * 8, 16: "r"}, options=options), "lift 14")
        assert ("land assassin on 14" in offered(state)) == allowed


def test_the_end_is_triggered_when_only_loops_are_left():
    for options, ends in [(None, False), (STRICT, True)]:
        state = position(meeples={0: "rrrrr", 28: "y", 29: "y"}, options=options)
        assert play(state, "lift 28", "land vizier on 29").view(0)["last_round"] == ends
    assert offered(position(meeples={0: "rrrrr"}, options=STRICT)) == ["pass"]


@pytest.mark.parametrize(
    ("options", "meeples", "texts"),
    [
        (STRICT, {0: "rrrrr", **SPARE}, ["lift 0"]),
        (STRICT, {0: "rrrrr", 3: "r"}, ["lift 0", "land assassin on 1"]),
        (None, {0: "rrrrr"}, ["pass"]),
    ],
)
def test_a_refusal_that_the_option_would_lift_names_it(options, meeples, texts):
    play(position(meeples=meeples, options=None if options else STRICT), *texts)
    with pytest.raises(mk.IllegalAction, match="match_own_drops"):
        play(position(meeples=meeples, options=options), *texts)


def test_other_refusals_do_not():
    for texts in (["lift 5"], ["pass"], ["lift 0", "land assassin on 10"]):
        with pytest.raises(mk.IllegalAction) as refusal:
            play(position(meeples={0: "rrrrr", 3: "r", 5: "y"}, options=STRICT), *texts)
        assert "match_own_drops" not in str(refusal.value)


def test_a_whole_sowing_is_refused_wherever_it_is_given():
    state = position(meeples={0: "rrrrr", 3: "r"}, options=STRICT)
    for give in (
        state.sowing_actions,
        state.board.after,
        lambda move: state.to_svg(highlight=move),
    ):
        with pytest.raises(mk.Error, match=r"last assassin on tile 1 .* option match_own_drops"):
            give(LOOP)
    twice_round = Sowing(0, (1, 7, 6, 0) * 2, "r" * 8)
    with pytest.raises(mk.InvalidInput, match="match_own_drops"):
        strict(board_of({0: "r" * 8})).after(twice_round)


@pytest.mark.parametrize(
    "fields",
    [
        {"phase": "landing", "turn": {"hand": "rrrrr", "at": 0}},
        {"phase": "sowing", "turn": {"hand": "rrrrr", "at": 0, "end": 1, "tribe": "assassin"}},
        {"meeples": {0: "rrrrr"}, "last_round": False},
    ],
)
def test_a_typed_position_that_needs_a_loop_is_refused(fields):
    position(**fields)
    with pytest.raises(mk.InvalidInput, match="match_own_drops"):
        position(options=STRICT, **fields)


def test_whole_games_against_the_model():
    fired = compare("piler", {"players": 2, **STRICT}, seed=2)
    fired += compare("towers", {"players": 3, **STRICT}, seed=3)
    assert fired["pile of ten or more"] and fired["own drop collected"]
    assert not fired["matching one's own drop"] and not fired["landing on the start"]


def test_the_bots_play_only_legal_sowings():
    state = position(meeples={0: "yyyyyyyy", 14: "wwwwww", 28: "g", 29: "g"}, options=STRICT)
    for spec in ("greedy", "mcts:simulations=50"):
        assert state.action_to_string(mk.make_bot(spec, seed=0).step(state)) in (
            "lift 28",
            "lift 29",
        )


def test_both_presets_allow_loops():
    for rules in ("published", "summary"):
        assert mk.load_game("five_tribes", rules=rules).options["match_own_drops"] is True
        assert not mk.load_game("five_tribes", rules=rules, **STRICT).options["match_own_drops"]


def test_the_reading_is_saved_and_mirrored():
    state = position(meeples={0: "rrrrr", **SPARE}, options=STRICT)
    for copy in (mk.State.from_json(state.to_json()), pickle.loads(pickle.dumps(state))):
        assert copy == state and copy.game == GAME and not copy.board.match_own_drops
    assert state.key() != position(meeples={0: "rrrrr", **SPARE}).key()
    assert offered(mk.Symmetry(GAME, "left_right").apply(state)) == ["lift 24", "lift 25"]


def test_a_default_game_has_the_keys_and_saved_options_of_0_2_0():
    state = mk.load_game("five_tribes").new_initial_state(seed=7)
    assert state.key() == 15734013204154274087
    assert "match_own_drops" not in json.loads(state.to_json())["options"]


def test_a_board_of_0_2_0_is_of_the_default_game():
    board = pickle.loads((STORED / "board.pickle").read_bytes())
    assert board == mk.load_game("five_tribes").new_initial_state(seed=7).board


def test_a_journal_of_0_2_0_goes_on_in_the_default_game_alone(tmp_path):
    def resume(game):
        given = {"seed": 3, "start": game.new_initial_state, "journal": path, "progress": False}
        return mk.arena(game, ["random", "random"], 4, **given)

    path = shutil.copy(STORED / "journal_five_tribes.jsonl", tmp_path)
    with pytest.raises(mk.InvalidInput, match="option match_own_drops True where this one has F"):
        resume(GAME)
    assert resume(mk.load_game("five_tribes")).resumed == 2


# The board


@pytest.mark.parametrize("pile", ["yyyyy", "yyyrr", "yyyyyr"])
def test_a_pile_and_one_vizier_on_every_pair_of_tiles(pile):
    # The other starts are mirror images of these.
    for start in (0, 1, 2, 6, 7, 8, 12, 13, 14):
        for other in range(30):
            meeples = {other: "y", start: pile}
            state = position(meeples=meeples, options=STRICT)
            lifts = {f"lift {tile}" for tile, _, _ in check_kernels(state.board)}
            assert set(offered(state)) == (lifts or {"pass"})


@pytest.mark.parametrize("shape", SHAPES[2:], ids=str)
def test_seeded_boards_match_brute_force(shape):
    board = strict(random_board(1, *shape))
    assert check_kernels(board)
    moves = board.sowings()
    assert [move for chunk in board.iter_sowings(999) for move in chunk] == list(moves)
    kept = outcomes(board, board.sowings(distinct=True))
    assert sorted(kept) == sorted(set(outcomes(board, moves)))


@pytest.mark.parametrize(
    "piles", [{8: "yywgbrrr", 9: "r", 20: "yw"}, {15: "y" * 40 + "r", 8: "yr", 0: "y"}]
)
def test_counts_of_tall_piles_are_exact(piles):
    board = board_of(piles)
    expected = plain.count(piles_of(board), **STRICT)
    assert 0 < strict(board).count_sowings() == expected < board.count_sowings()


def test_perft_keeps_the_reading_at_every_depth():
    board = strict(board_of({0: "rrrr", 1: "yr", 6: "y", 7: "y", 14: "rrrrr", 15: "r"}))
    expected = [plain.perft(piles_of(board), depth, **STRICT) for depth in range(3)]
    assert [board.perft(depth) for depth in range(3)] == expected


def test_a_batch_follows_each_board_unless_it_is_told():
    loose = board_of({0: "rrrrr"})
    both, counts = [loose, strict(loose)], [loose.counts] * 2
    for boards, given, allowed in [
        (both, {}, [1, 0]),
        (both, STRICT, [0, 0]),
        (both, {"match_own_drops": True}, [1, 1]),
        (counts, {}, [1, 1]),
        (counts, STRICT, [0, 0]),
    ]:
        assert five_tribes.count_sowings(boards, **given).tolist() == [6 * n for n in allowed]
        assert len(five_tribes.landings(boards, **given)) == 2 * sum(allowed)
        assert five_tribes.landing_sets(boards, **given).any(axis=(1, 2)).tolist() == allowed


def test_a_board_keeps_its_reading():
    loose = board_of({0: "rrrrr"})
    board = strict(loose)
    assert loose.match_own_drops and not board.match_own_drops and board != loose
    assert pickle.loads(pickle.dumps(board)) == eval(repr(board)) == board
    assert Board.from_text(loose.to_text(), **STRICT) == board
