"""The arena: fairness, statistics, faults, and the same results wherever it runs."""

import json
import multiprocessing
import os
import random
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import meeplekit as mk
from meeplekit._arena.intervals import mean_interval, rate_interval
from meeplekit.cli import main

BEANS = mk.load_game("al_cabohne")
BOTS = ["mcts:simulations=10", "random"]


def first_action(state):
    return state.legal_actions()[0]


def user_bots():
    """Classes of a user's own, made in a function so that Dask sends them by value."""

    class Dice:
        def restart(self, seed):
            self.rng = random.Random(seed)

        def step(self, state):
            return self.rng.choice(state.legal_actions())

    class Saboteur(Dice):
        """Plays as `Dice` does, but kills its process once, when it starts its fifth game."""

        def __init__(self, folder):
            self.folder = folder

        def restart(self, seed):
            super().restart(seed)
            (self.folder / str(seed)).touch()
            if len(list(self.folder.iterdir())) >= 5 and not (self.folder / "killed").exists():
                (self.folder / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)

    return Dice, Saboteur


def assert_same(result, expected):
    assert result.actions == expected.actions and not result.interrupted
    assert np.array_equal(result.scores, expected.scores)
    assert np.array_equal(result.intervals, expected.intervals)


@pytest.mark.parametrize(("name", "players"), [("five_tribes", 3), ("al_cabohne", 1)])
def test_each_deal_is_played_from_every_seat(name, players):
    game = mk.load_game(name, players=players)
    result = mk.arena(game, [first_action, "random", "random"][:players], games=4 * players)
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
    result = mk.arena(mk.load_game(name), ["random", bot], games=6)
    assert result.ahead[1, 0] >= 5 / 6 and result.ahead[0, 0] == 0
    assert result.mean_scores.tolist() == result.scores.mean(axis=0).tolist()
    assert np.all(result.intervals[:, 0] <= result.win_rates)
    assert np.all(result.intervals[:, 1] >= result.win_rates)


def test_a_bot_cannot_cheat():
    seen = []

    def peek(state):
        seen.append(state.clone())
        action = first_action(state)
        state.apply_action(action)  # spoils only its own copy
        return action

    result = mk.arena(BEANS, [peek, peek], games=1)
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


def test_intervals_cover_the_truth_when_deals_matter():
    rng, deals, covered = np.random.default_rng(0), np.arange(50).repeat(2), 0
    for _ in range(1000):
        wins = rng.random(100) < rng.beta(0.7, 0.3, 50).repeat(2)
        low, high = rate_interval(wins, deals)
        covered += low <= 0.7 <= high
    assert 930 <= covered <= 980


def test_results_are_a_table_or_json():
    result = mk.arena(BEANS, BOTS, games=2, seed=5)
    assert all(word in str(result) for word in (*BOTS, "2 games", "the mafia"))
    data = json.loads(result.to_json(), parse_constant=pytest.fail)
    assert data["scores"] == result.scores.tolist()
    assert [bot["mean_score"] for bot in data["bots"]] == result.mean_scores.tolist()


@pytest.mark.parametrize("bots", [BOTS, [user_bots()[0](), lambda s: s.legal_actions()[-1]]])
def test_workers_and_threads_give_the_results_of_one_process(bots):
    expected = mk.arena(BEANS, bots, games=10, seed=3)
    assert_same(mk.arena(BEANS, bots, games=10, seed=3, workers=2), expected)
    with ThreadPoolExecutor(3) as pool:
        assert_same(mk.arena(BEANS, bots, games=10, seed=3, executor=pool), expected)
    assert mk.arena(BEANS, bots, games=10, seed=4).actions != expected.actions


def test_one_bot_in_two_seats_gives_the_results_of_one_process():
    bots = [mk.make_bot("random")] * 2
    assert mk.arena(BEANS, bots, 4, workers=2).actions == mk.arena(BEANS, bots, 4).actions


def test_spawned_processes_give_the_results_of_one_process():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert_same(mk.arena(BEANS, BOTS, 6, executor=pool), mk.arena(BEANS, BOTS, 6))


def test_a_dask_cluster_outlives_a_killed_worker(tmp_path):
    from distributed import Client, LocalCluster

    dice, saboteur = user_bots()
    expected = mk.arena(BEANS, [BOTS[0], dice()], games=16)
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **settings) as cluster, Client(cluster) as client:
        bots = [BOTS[0], saboteur(Path(tmp_path))]
        assert_same(mk.arena(BEANS, bots, games=16, executor=client.get_executor()), expected)
        assert (tmp_path / "killed").exists()
        assert_same(mk.arena(BEANS, [BOTS[0], dice()], games=16, executor=client), expected)


def test_a_broken_executor_keeps_the_finished_games():
    class Failing(ThreadPoolExecutor):
        jobs = 0

        def submit(self, *job):
            self.jobs += 1
            return super().submit(*job) if self.jobs < 4 else super().submit(self.fail)

        def fail(self):
            time.sleep(0.2)
            raise ConnectionError("the worker is gone")

    with Failing(1) as pool, pytest.raises(mk.ArenaError, match="the worker is gone") as caught:
        mk.arena(BEANS, BOTS, games=4, executor=pool)
    assert caught.value.result.games == 3


def test_ctrl_c_keeps_the_finished_games():
    class Impatient(user_bots()[0]):
        games = 0

        def restart(self, seed):
            super().restart(seed)
            self.games += 1
            if self.games == 4:
                signal.raise_signal(signal.SIGINT)

    with pytest.warns(UserWarning, match="interrupted after 3 of 100 games"):
        result = mk.arena(BEANS, [Impatient(), "random"], games=100)
    assert result.interrupted and "stopped early" in str(result)
    assert result.actions == mk.arena(BEANS, [user_bots()[0](), "random"], games=3).actions


SLOW_ARENA = """
import multiprocessing, os, sys
import meeplekit as mk

def slow(state):
    os.write(1, b"thinking\\n")
    return mk.search(state, seconds=600).action

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    try:
        mk.arena(mk.load_game("five_tribes"), [slow, slow], workers=2)
    except KeyboardInterrupt:
        sys.exit(130)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("start", ["fork", "spawn"])
@pytest.mark.parametrize("ending", ["ctrl-c", "kill"])
def test_workers_stop_in_mid_move_with_their_arena(start, ending, tmp_path):
    script = tmp_path / "slow.py"
    script.write_text(SLOW_ARENA)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, script, start], start_new_session=True, **pipes) as run:
        try:
            assert run.stdout.readline() == run.stdout.readline() == b"thinking\n"
            if ending == "ctrl-c":
                os.killpg(run.pid, signal.SIGINT)
            else:
                run.kill()
            _, errors = run.communicate(timeout=30)  # the pipes close with the last worker
        except BaseException:
            os.killpg(run.pid, signal.SIGKILL)
            raise
    assert run.returncode == (130 if ending == "ctrl-c" else -signal.SIGKILL)
    assert b"Traceback" not in errors


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (lambda: 9999, "played 9999, which is illegal: 9999 is not an action"),
        (lambda: None, "played None, which is illegal"),
    ],
)
def test_a_faulty_bot_is_reported_with_its_seed_and_move(fault, message, workers):
    def clumsy(state):
        return fault() if state.turn_number() > 5 else first_action(state)

    with pytest.raises(mk.BotError, match=re.escape(f"bot 1 (clumsy) {message}")) as caught:
        mk.arena(BEANS, ["random", clumsy], workers=workers)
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
