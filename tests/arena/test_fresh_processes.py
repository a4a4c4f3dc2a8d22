"""A user's code never runs in a forked child, and yet plays there as it does in its parent."""

import os
import sys
from pathlib import Path

import pytest

import meeplekit as mk

from .bots import BEANS, RANDOM, start_python

# A forked child has the pool but not its thread, and waits for ever.
LIBRARY = """
from concurrent.futures import ThreadPoolExecutor

POOL, WEIGHTS = ThreadPoolExecutor(1), {"pick": 0}

def train():
    POOL.submit(WEIGHTS.update, pick=-1).result()

def play(state):
    return POOL.submit(state.legal_actions).result(timeout=20)[WEIGHTS["pick"]]
"""
MATCHES = """
print("trained", train())
game = mk.load_game("al_cabohne")
alone = mk.arena(game, [bot, "random"], 2)
for settings in SETTINGS:
    print(mk.arena(game, [bot, "random"], 2, alone.seed, **settings).actions == alone.actions)
"""
CACHED = """
import functools
from library import play, train

@functools.cache
def zero(depth):
    return depth and zero(depth - 1)

def bot(state):
    return play(state) + zero(2)
"""
BY_PATH = """
import importlib.util, sys
spec = importlib.util.spec_from_file_location("models.latest", "library.py")
sys.modules["models"] = type(sys)("models")
library = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(library)
bot, train = library.play, library.train
"""
LOCKED = """
import library, threading
library.WEIGHTS["lock"] = threading.Lock()
bot, train = library.play, library.train
"""
WORKERS, TIMED = "{'workers': 2}", "{'move_seconds': 30}"
BOTH = "{'workers': 2, 'move_seconds': 30}"
POOL = "{'executor': ProcessPoolExecutor(1)}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("library.py").write_text(LIBRARY)


def run(*arguments):
    with start_python(*arguments) as process:
        return process.communicate(timeout=120)


@pytest.mark.parametrize(
    ("bot", "guarded", "settings"),
    [
        (CACHED, False, [BOTH, POOL]),
        (BY_PATH, False, [TIMED]),
        (LIBRARY + "bot = play", True, [WORKERS, TIMED]),
        (LIBRARY + "bot = play", False, [WORKERS, TIMED]),
        (LOCKED, False, [WORKERS]),
    ],
    ids=["library", "loaded by path", "guarded script", "bare script", "weights that stay"],
)
def test_a_bot_with_a_pool_of_threads_plays_with_its_trained_weights(bot, guarded, settings):
    matches = MATCHES.replace("SETTINGS", f"[{', '.join(settings)}]")
    if guarded:
        matches = 'if __name__ == "__main__":' + matches.replace("\n", "\n    ")
    imports = "import meeplekit as mk\nfrom concurrent.futures import ProcessPoolExecutor"
    Path("script.py").write_text("\n".join([imports, bot, matches]))
    out, errors = run("script.py")
    assert out == "trained None\n" + "True\n" * len(settings), errors
    assert ("It plays in this one" in errors) == (bot.startswith(LIBRARY) and not guarded)


LATE = """
import threading, time
import meeplekit as mk

LOCK = threading.Lock()

def late(state):
    with LOCK:
        time.sleep(0.2)

result = mk.arena(mk.load_game("al_cabohne", players=2), [late, late], 1, move_seconds=0.1)
print(result.forfeits.sum())
"""


def test_a_bot_that_cannot_leave_its_process_still_loses_on_time():
    assert run("-c", LATE)[0] == "1\n"


EDITOR = """
import time

def play(state):
    open(__file__, "a").write("# edited")
    time.sleep(600)
"""


def test_a_bots_file_that_is_edited_during_the_run_does_not_play():
    Path("editor.py").write_text(EDITOR)
    line = "-m meeplekit arena al_cabohne editor.py:play random --games 2 --move-seconds 1"
    assert "the file has changed since the run began" in run(*line.split())[1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_built_in_bots_start_by_a_fork(monkeypatch):
    forks, fork = [], os.fork
    monkeypatch.setattr("multiprocessing.get_start_method", lambda allow_none: None)
    monkeypatch.setattr(os, "fork", lambda: forks.append(1) or fork())
    assert mk.arena(BEANS, RANDOM, 4, workers=2).games == 4 and len(forks) == 2


WHERE = """
import os
import library

def bot(state):
    open("pids", "a").write(f"{os.getpid()} ")
    return library.play(state)

import meeplekit as mk
library.train()
mk.arena(mk.load_game("al_cabohne"), [bot, "random"], 2, workers=2)
print(str(os.getpid()) in open("pids").read().split())
"""


def test_a_librarys_pool_does_not_keep_a_bot_from_the_workers():
    out, errors = run("-c", WHERE)
    assert out == "False\n", errors
