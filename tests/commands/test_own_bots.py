"""A user's bot on the command line."""

import copy
import pickle
import sys
from pathlib import Path

import pytest

import meeplekit as mk
from meeplekit.cli import bots

STATE = mk.load_game("five_tribes").new_initial_state(seed=0)
SOURCE = """
from dataclasses import dataclass

def last(state):
    return state.legal_actions()[-1]

@dataclass
class Last:
    seed: int = 0
    def restart(self, seed):
        self.seed = seed
    def step(self, state):
        return last(state)

class Wide(Last):
    def step_many(self, states):
        return [last(state) for state in states]

class Needy(Last):
    def __init__(self, depth): ...

def factory():
    return Last()

ready, number = Last(), 3
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("kit").mkdir()
    for path in ("my_bot.py", "kit/inner.py"):
        Path(path).write_text(SOURCE)
    yield
    for name, module in list(sys.modules.items()):
        known = getattr(module, "__dict__", {})
        if str(tmp_path) in str(known.get("__file__") or known.get("__path__")):
            del sys.modules[name]


@pytest.mark.parametrize("source", ["my_bot.py", "./kit/inner.py", "my_bot", "kit.inner"])
@pytest.mark.parametrize("name", ["last", "Last", "Wide", "factory", "ready"])
def test_a_function_a_class_a_factory_or_an_object_plays(source, name):
    bot = bots.load_bot(f"{source}:{name}")
    for twin in (bot, pickle.loads(pickle.dumps(bot)), copy.deepcopy(bot)):
        assert mk.make_bot(twin).step(STATE) == STATE.legal_actions()[-1]
        assert twin.name == f"{source}:{name}"
        assert hasattr(twin, "step_many") == (name == "Wide")


@pytest.mark.parametrize(
    "text", ["greedy", "mcts:simulations", "mtcs:seconds=1", "greedy:network=a.py", "human:Ana"]
)
def test_other_names_are_left_as_they_are(text):
    assert bots.load_bot(text) == text


def test_two_versions_of_a_bot_keep_their_own_modules(monkeypatch):
    monkeypatch.setitem(sys.modules, "blocked", None)  # as some libraries stop an import
    for version, pick in (("old", 0), ("new", -1)):
        Path(version).mkdir()
        Path(version, "taste.py").write_text(f"PICK = {pick}")
        Path(version, "bot.py").write_text(
            "import taste\nplay = lambda state: state.legal_actions()[taste.PICK]"
        )
    old, new = bots.load_bot("old/bot.py:play"), bots.load_bot("new/bot.py:play")
    legal = STATE.legal_actions()
    assert (old.step(STATE), new.step(STATE)) == (legal[0], legal[-1])


@pytest.mark.parametrize(
    ("text", "source", "message"),
    [
        ("gone.py:Bot", "", "there is no file .*gone.py"),
        ("gone.away:Bot", "", "No module named 'gone'$"),
        ("my_bot.py", "", "as in my_bot.py:Name"),
        ("my_bot.py:Neddy", "", "my_bot.py has no 'Neddy'; did you mean 'Needy'"),
        ("my_bot.py:number", "", "a bot is a name, a function, or an object"),
        ("my_bot.py:Needy", "", "making the bot raised TypeError.*'depth'"),
        ("bad.py:Bot", "\n1 / 0", r"raised ZeroDivisionError: .*bad.py, line 2\)"),
        ("bad.py:Bot", "def (", r"raised SyntaxError: .*bad.py, line 1\)"),
        ("bad.py:Bot", "raise SystemExit(3)", "raised SystemExit: 3"),
        ("bad:Bot", "raise OSError('\\x1b[2J')", r"raised OSError: \\x1b\[2J"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused_with_the_cause(text, source, message):
    Path("bad.py").write_text(source)
    with pytest.raises(mk.InvalidInput, match=message):
        bots.load_bot(text)
