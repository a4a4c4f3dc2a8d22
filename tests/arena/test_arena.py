"""The arena: fairness, statistics, starts, rows and faults."""

import csv
import io
import json
import math
import pickle
import re
import signal
import sys
import types

import numpy as np
import pytest

import meeplekit as mk
from meeplekit._experiments.arena.intervals import mean_interval, rate_interval
from meeplekit._experiments.arena.ratings import elo_of
from meeplekit.cli import main
from support import every_variant, run_python

from .bots import BEANS, RANDOM, STORED, Dice, Stopper, assert_same, by_key, first_action

BOTS = ["mcts:simulations=10", "random"]


@pytest.mark.parametrize(("name", "players"), [("five_tribes", 3), ("al_cabohne", 1)])
def test_each_deal_is_played_from_every_seat(name, players):
    game = mk.load_game(name, players=players)
    result = mk.arena(game, [first_action, "random", "random"][:players], games=4 * players, seed=0)
    assert len(set(result.seeds)) == 4
    for deal in range(4):
        rows = slice(deal * players, (deal + 1) * players)
        assert len(set(result.seeds[rows])) == 1
        assert np.sort(result.seats[rows], axis=0).T.tolist() == [list(range(players))] * players
    for row in range(result.games):
        state = game.new_initial_state(seed=result.seeds[row])
        for action in result.actions[row]:
            if state.current_player() == result.seats[row, 0]:
                assert action == first_action(state)
            state.apply_action(action)
        assert result.scores[row].tolist() == [state.scores()[s] for s in result.seats[row]]
        assert result.returns[row].tolist() == [state.returns()[s] for s in result.seats[row]]


@pytest.mark.parametrize("name", mk.GAMES)
@pytest.mark.parametrize("bot", ["greedy", "mcts:simulations=100"])
def test_the_bots_beat_random_play(name, bot):
    result = mk.arena(mk.load_game(name), ["random", bot], games=6, seed=0)
    assert result.ahead[1, 0] >= 5 / 6 and result.ahead[0, 0] == 0
    assert result.mean_scores.tolist() == result.scores.mean(axis=0).tolist()
    assert np.all(result.intervals[:, 0] <= result.win_rates)
    assert np.all(result.intervals[:, 1] >= result.win_rates)


class Stepped:
    """A built-in bot that the arena must step from Python, on resampled states."""

    def __init__(self, name):
        self.name, self.bot = name, mk.make_bot(name)
        self.step, self.restart = self.bot.step, self.bot.restart


@pytest.mark.parametrize("game", every_variant())
def test_games_in_rust_are_those_stepped_from_python(game, monkeypatch):
    bots = ["mcts:simulations=3", "greedy", "random", "random"][: game.num_players()]
    for lineup, games in ((bots, 1), (["random"] * len(bots), 8)):
        expected = mk.arena(game, list(map(Stepped, lineup)), games, seed=0)
        with monkeypatch.context() as patch:
            patch.delattr(type(mk.make_bot("random")), "step")
            assert_same(mk.arena(game, lineup, games, seed=0), expected)


def test_a_bot_cannot_cheat():
    seen = []

    def peek(state):
        seen.append(state.clone())
        action = first_action(state)
        state.apply_action(action)  # spoils only its own copy
        return action

    result = mk.arena(BEANS, [peek, peek], games=1, seed=0)
    true, same_hand = BEANS.new_initial_state(seed=result.seeds[0]), 0
    for given, action in zip(seen, result.actions[0], strict=True):
        assert given.view(true.current_player()) == true.view(true.current_player())
        assert json.loads(given.to_json())["chance"]["seed"] != str(result.seeds[0])
        same_hand += given == true
        true.apply_action(action)
    assert same_hand < len(seen) / 4


def test_intervals_have_their_textbook_values():
    alone = np.arange(10)
    wins = np.array([1.0] * 8 + [0.0] * 2)
    assert rate_interval(wins, alone) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert rate_interval(np.ones(10), alone) == pytest.approx((0.7225, 1), abs=1e-4)
    assert mean_interval(alone * 1.0, alone) == pytest.approx((2.334, 6.666), abs=2e-3)
    # A game repeated on one deal adds no knowledge.
    assert mean_interval(alone.repeat(2) * 1.0, alone.repeat(2)) == mean_interval(
        alone * 1.0, alone
    )
    assert rate_interval(wins.repeat(2), alone.repeat(2)) == rate_interval(wins, alone)


def test_pairs_that_cancel_their_luck_narrow_the_interval():
    """As fastchess gives for these counts of pairs with 0 to 2 points."""
    pairs = np.repeat([[0, 0], [0, 0.5], [0, 1], [0.5, 1], [1, 1]], [10, 100, 346, 85, 12], axis=0)
    low, high = map(elo_of, rate_interval(pairs.ravel(), np.arange(553).repeat(2)))
    assert (high - low) / 2 == pytest.approx(10.2, abs=0.05)


def test_intervals_cover_the_truth_when_deals_matter():
    rng, deals, covered = np.random.default_rng(0), np.arange(50).repeat(2), 0
    for _ in range(1000):
        wins = rng.random(100) < rng.beta(0.7, 0.3, 50).repeat(2)
        low, high = rate_interval(wins, deals)
        covered += low <= 0.7 <= high
    assert 930 <= covered <= 980


@pytest.mark.parametrize("play", [mk.arena, mk.tournament])
def test_without_a_seed_each_run_has_fresh_luck_and_gives_its_seed(play):
    first, second = (play(BEANS, ["random", by_key], 2) for _ in range(2))
    assert first.seeds != second.seeds and f"seed {first.seed}" in str(first)
    assert_same(play(BEANS, ["random", by_key], 2, first.seed), first)


def test_the_default_games_are_whole_deals():
    assert mk.arena(mk.load_game("five_tribes", players=3), ["random"] * 3).games == 201


SHORT_OF_MEMORY = """
import resource
import meeplekit as mk

game = mk.load_game("al_cabohne")
mk.arena(game, ["random"] * 2, 2)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 30 * 2**20,) * 2)
try:
    mk.arena(game, ["random"] * 2, 10**7)
except mk.OutOfMemory as error:
    print(error.result.games)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_a_lack_of_memory_raises_with_the_games_so_far():
    assert int(run_python(SHORT_OF_MEMORY)) > 1000


def test_results_are_a_table_or_json():
    result = mk.arena(BEANS, BOTS, games=2, seed=5)
    assert all(word in str(result) for word in (*BOTS, "2 games", "the mafia"))
    data = json.loads(result.to_json(), parse_constant=pytest.fail)
    assert data["scores"] == result.scores.tolist()
    assert [bot["mean_score"] for bot in data["bots"]] == result.mean_scores.tolist()


def test_ctrl_c_keeps_the_finished_games():
    class Impatient(Dice):
        games = 0

        def restart(self, seed):
            super().restart(seed)
            self.games += 1
            if self.games == 4:
                signal.raise_signal(signal.SIGINT)

    with pytest.warns(UserWarning, match="interrupted after 3 of 100 games"):
        result = mk.arena(BEANS, [Impatient(), "random"], games=100, seed=0)
    assert result.interrupted and "stopped early" in str(result)
    assert result.actions == mk.arena(BEANS, [Dice(), "random"], games=3, seed=0).actions


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (lambda: 9999, "played 9999, which is illegal: 9999 is not an action"),
        (lambda: None, "played None, which is illegal"),
        (lambda: sys.exit(3), "raised SystemExit(3)"),
    ],
)
def test_a_faulty_bot_is_reported_with_its_seed_and_move(fault, message, workers):
    def clumsy(state):
        return fault() if state.turn_number() > 5 else first_action(state)

    with pytest.raises(mk.BotError, match=re.escape(f"bot 1 (clumsy) {message}")) as caught:
        mk.arena(BEANS, ["random", clumsy], workers=workers, seed=0)
    error = caught.value
    assert f"seed {error.seed}, move {len(error.actions)}" in str(error)
    state = BEANS.new_initial_state(seed=error.seed)
    state.apply_actions(error.actions)
    assert state.view(state.current_player()) == error.state.view(state.current_player())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bots": ["random"]}, "has 2 seats and needs a bot for each, not 1"),
        ({"bots": ["random", "mtcs"]}, "did you mean 'mcts'?"),
        ({"games": 0}, "games must be 1 to"),
        ({"workers": -1}, "workers must be 1 to"),
        ({"seed": -1}, "seed must be 0 to"),
        ({"executor": "dask"}, "executor must be a concurrent.futures executor"),
        ({"game": "al_cabohne"}, "game must come from load_game"),
        ({"bots": {1: "random", 2: "random"}}, "a bot's name must be text, not 1"),
        ({"batch": 0}, "batch must be 1 to"),
        ({"move_seconds": math.nan}, "move_seconds must be more than 0"),
        ({"journal": 3}, "journal must be a path"),
        ({"resume_anyway": True}, "resume_anyway needs a journal"),
        ({"stop": (0, 20)}, "stop must be an SPRT"),
        ({"start": "opening"}, "start must be a function from a seed to a state"),
        ({"start": lambda seed: None}, "start must give a state, but gave None"),
        (
            {"start": mk.load_game("al_cabohne", hand_size=7).new_initial_state},
            "its hand_size is 7, not 5",
        ),
        (
            {"start": lambda seed: mk.arena(BEANS, RANDOM, 1, seed=0).record(0).state},
            "a game that is over",
        ),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(mk.InvalidInput, match=re.escape(message)):
        mk.arena(**{"game": BEANS, "bots": BOTS, **arguments})


def test_the_command_matches_the_function(capsys):
    options = ["--games", "4", "--seed", "2", "--option", "hand_size=7", "--json"]
    assert main(["arena", "al_cabohne", "greedy", *options]) == 0
    game = mk.load_game("al_cabohne", players=1, hand_size=7)
    printed = capsys.readouterr()
    assert printed.out.strip() == mk.arena(game, ["greedy"], 4, 2).to_json()
    assert "4/4 games" in printed.err


def test_the_command_reports_a_bad_bot(capsys):
    assert main(["arena", "five_tribes", "random", "clever"]) == 1
    printed = capsys.readouterr()
    assert printed.out == "" and "unknown bot 'clever'" in printed.err


def test_a_released_result_opens_and_its_seed_gives_the_same_deals():
    old = pickle.loads((STORED / "0.1.0" / "result.pickle").read_bytes())
    assert "4 games, seed 7" in str(old) and json.loads(old.to_json())["verdict"] is None
    assert [row["score"] for row in old.rows()] == [1, 10, 0, 9, 2, 5, 3, 9]
    assert old.record(1).state.scores() == [9, 0] and math.isnan(old.rows()[0]["seconds"])
    seeds = []

    class Listener(Dice):
        def restart(self, seed):
            super().restart(seed)
            seeds.append(seed)

    new = mk.arena(BEANS, ["random", Listener()], 4, seed=7)
    assert new.seeds == old.seeds and np.array_equal(new.seats, old.seats)
    assert seeds[:2] == [10769208404843037392, 11095911169770890537]


def test_results_and_errors_pickle():
    result = mk.arena(
        BEANS, RANDOM, 4, start=lambda seed: BEANS.new_initial_state(seed // 2), seed=0
    )
    assert pickle.loads(pickle.dumps(result)).rows() == result.rows()
    with pytest.raises(mk.BotError) as caught:
        mk.arena(BEANS, [Stopper(3, ValueError), "random"], 4, seed=0)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.bot, error.result.games, str(error)) == (0, 2, str(caught.value))


def test_one_bot_in_both_seats_is_restarted_before_the_first_move_only():
    calls = []

    class Logger:
        def restart(self, seed):
            calls.append("restart")

        def step(self, state):
            calls.append("step")
            return first_action(state)

    result = mk.arena(BEANS, [Logger()] * 2, 2, seed=0)
    assert calls == [call for game in result.actions for call in ["restart"] + ["step"] * len(game)]


@pytest.mark.parametrize("game", every_variant())
def test_rows_tell_each_bots_game(game):
    import pandas

    players = game.num_players()
    result = mk.arena(game, [by_key] + ["random"] * (players - 1), 2 * players, seed=0)
    rows = result.rows()
    assert len(rows) == result.games * players
    for row in rows:
        record = result.record(row["game"])
        seat, end = row["seat"], record.state
        assert record.names[seat] == row["bot"] == result.names[row["bot_number"]]
        assert (row["score"], row["win"]) == (end.scores()[seat], end.returns()[seat])
        assert row.get("house_score") == end.house_score() and row["seconds"] > 0
        assert row["moved_first"] == (seat == record.turns()[1].player)
        points = {key[6:]: value for key, value in row.items() if key.startswith("score_")}
        assert points | {"total": row["score"]} == end.score_breakdown()[seat]
    read = pandas.read_csv(io.StringIO(result.to_csv()))
    pandas.testing.assert_frame_equal(read, pandas.DataFrame(rows))


def test_in_five_tribes_either_seat_may_move_first():
    rows = mk.arena(mk.load_game("five_tribes"), RANDOM, 20, seed=0).rows()
    assert {row["seat"] for row in rows if row["moved_first"]} == {0, 1}


def test_thinking_time_goes_to_the_bot_that_took_it(monkeypatch):
    moves = []
    monkeypatch.setattr("meeplekit._experiments.arena.play.perf_counter", moves.__len__)

    def slow(state):
        moves.append(state.current_player())  # each takes a second by that clock
        return first_action(state)

    result = mk.arena(BEANS, ["random", slow], 2, seed=0)
    assert result.seconds.tolist() == [[0, moves.count(seat)] for seat in (1, 0)]
    assert result.seconds[:, 1].all()


def test_names_stay_text():
    names = ["=cmd|'/c calc'!A0", "\x1b[2Jtwo\nlines"]
    result = mk.arena(BEANS, dict(zip(names, RANDOM, strict=True)), 2, seed=0)
    assert "\\x1b[2Jtwo\\nlines" in str(result) and len(str(result).splitlines()) == 5
    cells = [row["bot"] for row in csv.DictReader(io.StringIO(result.to_csv()))]
    assert cells[:2] == ["'=cmd|'/c calc'!A0", "\\x1b[2Jtwo\\nlines"]
    assert [row["bot"] for row in result.rows()[:2]] == names


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula_with_either_separator(separator):
    text = mk.arena(BEANS, {"a;=1+1": "random", 'b; "@x;-1': "random"}, 2).to_csv()
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert "a;'=1+1" in text and not [at for at in cells if re.match(r'[ "]*[=+@-]', at)]


@pytest.mark.parametrize("bots", [RANDOM, ["random", by_key]])
def test_start_gives_each_deal_its_position_once(bots):
    game, asked = mk.load_game("five_tribes"), []

    def handicap(seed):
        asked.append(seed)
        return mk.position(game, {"players": [{"gold": 500}, {}]}, seed)

    result = mk.arena(game, bots, 6, start=handicap, seed=0)
    assert asked == mk.arena(game, RANDOM, 6, seed=0).seeds[::2]
    assert [row["win"] for row in result.rows()] == [row["seat"] == 0 for row in result.rows()]
    assert result.record(3).start.view(None) == handicap(asked[1]).view(None)
    assert_same(mk.arena(game, bots, 6, start=handicap, workers=2, seed=0), result)


def test_a_start_with_explicit_chance_takes_the_deals_luck():
    result = mk.arena(
        BEANS, RANDOM, 4, start=lambda _: BEANS.new_initial_state(chance="explicit"), seed=0
    )
    assert_same(result, mk.arena(BEANS, RANDOM, 4, seed=0))


class Full(io.StringIO):
    def write(self, text):
        raise OSError(28, "No space left on device")


@pytest.mark.parametrize("stream", [None, Full(), "closed"])
def test_the_arena_plays_on_without_standard_error(stream, monkeypatch):
    if stream == "closed":
        (stream := io.StringIO()).close()
    monkeypatch.setattr(sys, "stderr", stream)
    assert [mk.arena(BEANS, RANDOM, 4, progress=shown, seed=0).games for shown in (True, None)] == [
        4,
        4,
    ]


def test_a_notebook_gets_a_bar_and_a_log_does_not(capsys, monkeypatch):
    mk.arena(BEANS, RANDOM, 2, seed=0)
    assert capsys.readouterr().err == ""
    monkeypatch.setitem(sys.modules, "ipykernel", types.ModuleType("ipykernel"))
    mk.arena(BEANS, RANDOM, 2, seed=0)
    assert "2/2 games" in capsys.readouterr().err


def test_a_results_record_marks_a_level_but_not_a_bot_that_shares_a_levels_name():
    game = mk.load_game("al_cabohne")
    result = mk.arena(game, {"beginner": "beginner", "easy": "random"}, games=1, seed=0)
    marked = [line for line in result.record(0).to_text().splitlines() if line.startswith("bot")]
    assert marked == ['bot 0: "beginner"']
