"""The same results wherever the games run, and a clean end there."""

import itertools
import multiprocessing
import os
import re
import signal
import subprocess
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import cloudpickle
import pytest

import meeplekit as mk

from . import bots as bots_module
from .bots import BEANS, Dice, assert_same, posix, start_python

BOTS = ["mcts:simulations=10", "random"]


@pytest.mark.parametrize("bots", [BOTS, [Dice(), lambda s: s.legal_actions()[-1]]])
def test_workers_and_threads_give_the_results_of_one_process(bots):
    expected = mk.arena(BEANS, bots, games=10, seed=3)
    assert_same(mk.arena(BEANS, bots, games=10, seed=3, workers=2), expected)
    with ThreadPoolExecutor(3) as pool:
        assert_same(mk.arena(BEANS, bots, games=10, seed=3, executor=pool), expected)
    assert mk.arena(BEANS, bots, games=10, seed=4).actions != expected.actions


def test_one_bot_in_two_seats_gives_the_results_of_one_process():
    bots = [mk.make_bot("random")] * 2
    assert (
        mk.arena(BEANS, bots, 4, workers=2, seed=0).actions
        == mk.arena(BEANS, bots, 4, seed=0).actions
    )


def test_spawned_processes_give_the_results_of_one_process():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert_same(
            mk.arena(BEANS, BOTS, 6, executor=pool, seed=0), mk.arena(BEANS, BOTS, 6, seed=0)
        )


def test_a_broken_executor_keeps_the_finished_games():
    all_submitted = threading.Event()

    class Failing(ThreadPoolExecutor):
        jobs = 0

        def submit(self, *job):
            self.jobs += 1
            if self.jobs < 4:
                return super().submit(*job)
            all_submitted.set()
            return super().submit(self.fail)

        def fail(self):
            raise ConnectionError("the worker is gone")

    # The worker waits, as jobs hold several games once some have been timed.
    pool = Failing(1, initializer=all_submitted.wait, initargs=[60])
    with pool, pytest.raises(mk.ArenaError, match="the worker is gone") as caught:
        mk.arena(BEANS, BOTS, games=4, executor=pool, seed=0)
    assert caught.value.result.games == 3


SLOW_ARENA = """
import multiprocessing, os, sys, time
import meeplekit as mk

def slow(state):
    os.write(1, b"thinking\\n")
    while sys.argv[2] == "stubborn":
        try:
            time.sleep(600)
        except BaseException:
            pass
    return mk.search(state, seconds=600).action

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    try:
        bot = (lambda state: slow(state)) if sys.argv[3] == "threads" else slow
        mk.arena(mk.load_game("five_tribes"), [bot, bot], workers=2)
    except KeyboardInterrupt:
        sys.exit(130)
"""


@posix
@pytest.mark.parametrize(
    ("how", "ending"),
    [
        ("fork searching processes", "ctrl-c"),
        ("fork searching processes", "kill"),
        ("spawn searching processes", "ctrl-c"),
        ("spawn searching processes", "kill"),
        ("fork stubborn processes", "ctrl-c"),
        ("fork stubborn threads", "ctrl-c"),
    ],
)
def test_workers_stop_in_mid_move_with_their_arena(how, ending, tmp_path):
    script = tmp_path / "slow.py"
    script.write_text(SLOW_ARENA)
    with start_python(script, *how.split()) as run:
        try:
            assert run.stdout.readline() == run.stdout.readline() == "thinking\n"
            if ending == "ctrl-c":
                os.killpg(run.pid, signal.SIGINT)
            else:
                run.kill()
            _, errors = run.communicate(timeout=30)  # the pipes close with the last worker
        except BaseException:
            os.killpg(run.pid, signal.SIGKILL)
            raise
    assert run.returncode == (130 if ending == "ctrl-c" else -signal.SIGKILL)
    assert "Traceback" not in errors


NOTEBOOK = """
import multiprocessing, sys
import meeplekit as mk

def last(state):
    return state.legal_actions()[PICK]

PICK, game = -1, mk.load_game("al_cabohne")
alone = mk.arena(game, [last, "random"], 4, 0, progress=True)
multiprocessing.set_start_method(sys.argv[1])
print(mk.arena(game, [last, "random"], 4, 0, workers=2).actions == alone.actions)
"""


@posix
@pytest.mark.parametrize("arguments", [("-c", NOTEBOOK, "forkserver"), ("-", "spawn")])
def test_a_bot_that_no_file_holds_plays_in_new_processes(arguments):
    with start_python(*arguments, stdin=subprocess.PIPE) as run:
        out, errors = run.communicate(NOTEBOOK, timeout=60)
    assert out == "True\n", errors


def crash(state):
    os._exit(7)


def test_a_worker_that_dies_is_reported():
    with pytest.raises(mk.ArenaError, match="its process ended with code 7"):
        mk.arena(BEANS, [crash, "random"], workers=2, seed=0)
    assert not multiprocessing.active_children()


# With this seed, of its first four games `Hanger` hangs in game 1 alone.
SEED = 5


class Hanger(Dice):
    """Hangs in the games that it starts in seat 1 with an odd seed."""

    def __init__(self, hang):
        self.hang = hang

    def restart(self, seed):
        super().restart(seed)
        self.odd = seed % 2

    def step(self, state):
        if self.odd and state.current_player() == 1 and state.turn_number() > 3:
            self.hang()
        return super().step(state)


@pytest.mark.parametrize(
    ("hang", "workers"),
    [(lambda: time.sleep(600), 2), (lambda: re.match("(a+)+b", "a" * 99), 1)],
    ids=["asleep", "holding the GIL"],
)
def test_a_hung_bot_costs_one_game(hang, workers, tmp_path):
    # Long enough that no honest move is late, even on a busy machine.
    settings = {"games": 4, "seed": SEED, "move_seconds": 3, "journal": tmp_path / "journal"}
    result = mk.arena(BEANS, [Hanger(hang), "random"], workers=workers, **settings)
    assert result.forfeits.nonzero() == ([1], [0]) and result.returns[1].tolist() == [0, 1]
    assert result.seconds[1, 0] >= 3 and not result.record(1).state.is_terminal()
    assert "Lost on time by Hanger: 1 game." in str(result)
    others = mk.arena(BEANS, [Dice(), "random"], 4, SEED)
    assert [result.actions[row] for row in (0, 2, 3)] == [others.actions[row] for row in (0, 2, 3)]
    wins = sum(others.scores[row, 1] > others.scores[row, 0] for row in (0, 2, 3))
    assert result.ahead[1, 0] == (wins + 1) / 4
    assert_same(mk.arena(BEANS, [Hanger(hang), "random"], **settings), result)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(
    ("bot", "message"),
    [(lambda state: 1 / 0, "raised ZeroDivisionError"), (crash, "its process ended with code 7")],
)
def test_a_timed_bot_that_fails_is_reported(bot, message):
    with pytest.raises(mk.BotError, match=message):
        mk.arena(BEANS, [bot, "random"], move_seconds=30, seed=0)


def test_a_timed_bot_must_fit_in_a_process():
    lock = threading.Lock()
    with pytest.raises(mk.InvalidInput, match="'<lambda>' cannot be sent to one"):
        mk.arena(BEANS, [lambda state: lock, "random"], move_seconds=1, seed=0)


@pytest.fixture(scope="module")
def client():
    from distributed import Client, LocalCluster

    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    cloudpickle.register_pickle_by_value(bots_module)
    with LocalCluster(n_workers=2, **settings) as cluster, Client(cluster) as client:
        yield client
    cloudpickle.unregister_pickle_by_value(bots_module)


def test_dask_never_answers_from_an_earlier_run(client, tmp_path):
    weights = tmp_path / "weights"

    def reader(state):
        return state.legal_actions()[int(weights.read_text())]

    for pick, executor in [(0, client), (-1, client), (0, client.get_executor(pure=True))] * 2:
        weights.write_text(str(pick))
        result = mk.arena(BEANS, [reader, "random"], 2, executor=executor, seed=0)
        assert_same(result, mk.arena(BEANS, [reader, "random"], 2, seed=0))


def test_dask_gets_the_bots_once(client):
    bot = Dice()
    bot.weights = os.urandom(1 << 20)
    sent, submit = [], client.submit

    def counting(*task, **settings):
        sent.append(len(cloudpickle.dumps(task)))
        return submit(*task, **settings)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(client, "submit", counting)
        result = mk.arena(BEANS, [bot, "random"], 20, executor=client.get_executor(), seed=0)
    assert_same(result, mk.arena(BEANS, [bot, "random"], 20, seed=0))
    assert 1 << 20 < sum(sent) < 2 << 20


def test_dask_cancels_its_jobs_at_once(client, tmp_path):
    cancelled, cancel = [], client.cancel
    submitted, submit, many = itertools.count(), client.submit, tmp_path / "many are waiting"

    def counting(*task, **settings):
        if next(submitted) == 50:
            many.touch()
        return submit(*task, **settings)

    def failing(state):
        while not many.exists():
            time.sleep(0.01)
        raise ValueError

    with pytest.MonkeyPatch.context() as patch, pytest.raises(mk.BotError):
        patch.setattr(client, "submit", counting)
        patch.setattr(client, "cancel", lambda jobs: [cancelled.append(len(jobs)), cancel(jobs)])
        mk.arena(BEANS, [failing, "random"], 2000, executor=client, seed=0)
    assert len(cancelled) == 1 and cancelled[0] > 2
    bots_module.wait_until(lambda: not client.cluster.scheduler.tasks)


def test_a_time_limit_holds_on_dask(client):
    result = mk.arena(
        BEANS, [lambda _: time.sleep(600), "random"], 1, executor=client, move_seconds=1, seed=0
    )
    assert result.forfeits.tolist() == [[True, False]]


def test_a_dask_cluster_outlives_a_killed_worker(client, tmp_path):
    class Saboteur(Dice):
        """Kills its process once, when it starts its fifth game."""

        name = "Dice"

        def restart(self, seed):
            super().restart(seed)
            (tmp_path / str(seed)).touch()
            if len(list(tmp_path.iterdir())) >= 5 and not (tmp_path / "killed").exists():
                (tmp_path / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)

    result = mk.arena(
        BEANS, [BOTS[0], Saboteur()], games=16, executor=client.get_executor(), seed=0
    )
    assert_same(result, mk.arena(BEANS, [BOTS[0], Dice()], games=16, seed=0))
    assert (tmp_path / "killed").exists()
