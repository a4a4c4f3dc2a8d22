"""A journal resumes with the bots that began it, and with no others."""

import json
import os
import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import meeplekit as mk
from meeplekit._experiments.arena.digest import digest

from .bots import BEANS, STORED, Dice, start_python

JOURNAL = Path("run.jsonl")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(bot, games=2, **settings):
    return mk.arena(BEANS, {"mine": bot, "random": "random"}, games, journal=JOURNAL, **settings)


def assert_refused(bot):
    before = JOURNAL.read_bytes()
    with pytest.raises(mk.InvalidInput, match=r"run.jsonl: the bot 'mine' has changed.*anyway"):
        play(bot)
    assert JOURNAL.read_bytes() == before


def other_network():
    data = bytearray(mk.Network.default(BEANS).to_bytes())
    data[-4] ^= 1
    return mk.Network.from_bytes(data)


def test_a_changed_network_is_refused_until_it_is_resumed_anyway():
    bot, file = "greedy:network=new.safetensors", Path("new.safetensors")
    mk.Network.default(BEANS).save(file)
    assert [play(bot).resumed, play(bot).resumed] == [0, 2]
    file.write_bytes(other_network().to_bytes())
    assert_refused(bot)
    assert "From the journal: 2 of the 4 games." in str(play(bot, 4, resume_anyway=True))
    assert play(bot, 4).resumed == 4
    file.write_bytes(mk.Network.default(BEANS).to_bytes())
    assert_refused(bot)


def test_an_evaluator_and_the_release_are_part_of_a_built_in_bot(monkeypatch):
    network = mk.Network.load(STORED / "0.2.0" / "network.safetensors")
    play(mk.make_bot("greedy", evaluator=network))
    assert play(mk.make_bot("greedy", seed=5, evaluator=network)).resumed == 2
    assert_refused("greedy")
    monkeypatch.setattr(mk, "__version__", "99.0.0")
    assert_refused(mk.make_bot("greedy", evaluator=network))


class Picker(Dice):
    def __init__(self, weights):
        self.weights, self.seen, self.luck = weights, {}, random.Random()
        self.lock, self.pool = threading.Lock(), ThreadPoolExecutor()

    def step(self, state):
        self.seen[state.key()] = self.pool.submit(super().step, state).result()
        return self.seen[state.key()]


def test_an_objects_settings_count_and_its_memories_do_not():
    play(bot := Picker(np.zeros(3)))
    assert [play(bot, 4).resumed, play(bot, 4).resumed] == [2, 4]
    assert play(Picker(np.zeros(3)), 4).resumed == 4
    assert_refused(Picker(np.ones(3)))
    bot.weights[1] = 1
    assert_refused(bot)


class Tree(Dice):
    def __init__(self, depth):
        self.depth, self.visits, self.last = depth, 0, None

    def step(self, state):
        def note(node):
            self.last = node

        note(root := SimpleNamespace())
        root.depth = 0
        root.depth += 1
        self.visits += 1
        return state.legal_actions()[0]


def test_a_setting_counts_though_a_node_has_an_attribute_of_its_name():
    (used := Tree(1)).step(BEANS.new_initial_state(0))
    assert digest(used) == digest(Tree(1)) != digest(Tree(2))


def test_whatever_holds_a_value_shows_its_change():
    def scale(factor, state):
        return factor

    holders = [
        lambda value: lambda state: value,
        lambda value: lambda state, value=value: value,
        lambda value: partial(scale, value),
        lambda value: cache(lambda state: value),
        lambda value: Picker({"depth": [value, threading.Lock()]}).step,
        lambda value: type("Bot", (Dice,), {"depth": value})(),
        lambda value: type("Bot", (Dice,), {"depth": property(lambda self: value)})(),
        lambda value: mk.make_bot("mcts", evaluator=lambda *_: value),
    ]
    for holder in holders:
        assert digest(holder(1)) == digest(holder(1)) != digest(holder(2))


FILES = {
    "script.py": """
import argparse, dataclasses
import meeplekit as mk
import helper

options = argparse.Namespace(games=2, pick=0)
WORDS = {"a", "b", "c", "d"}

@dataclasses.dataclass
class Bot:
    depth: int = 1
    def restart(self, seed):
        import late
    def step(self, state):
        return helper.choose(state, options.pick * len(WORDS))

game = mk.load_game("al_cabohne")
print(mk.arena(game, [Bot(), "random"], options.games, journal="run.jsonl").resumed)
""",
    "helper.py": "SHIFT = 0\ndef choose(s, at=0):\n    return s.legal_actions()[at - SHIFT]\n",
    "late.py": "DEPTH = 1\n",
    "mine.py": "from helper import choose\ndef bot(state):\n    return choose(state)\n",
}


def run(*arguments, edits=()):
    for name, text in FILES.items():
        for old, new in edits:
            text = text.replace(old, new)
        Path(name).write_text(text)
    environment = os.environ | {"PYTHONHASHSEED": "random"}
    with start_python("-B", *arguments, env=environment) as process:
        return "".join(process.communicate(timeout=60))


def test_a_script_resumes_until_what_its_bot_uses_is_edited():
    assert run("script.py") == "0\n"
    harmless = [("games=2", "games=4"), ("options =", "\n\noptions ="), ('l")', 'l", batch=9)')]
    assert run("script.py", edits=harmless) == "2\n"
    for edit in [("pick=0", "pick=1"), ("* len", "// len"), ("H = 1", "H = 2")]:
        assert "the bot 'Bot' has changed" in run("script.py", edits=[edit])


def test_a_command_resumes_until_its_bots_files_are_edited():
    line = f"-m meeplekit arena al_cabohne mine.py:bot random --games 2 --journal {JOURNAL}".split()
    assert "From the journal" not in run(*line) and "From the journal: 2" in run(*line)
    for edit in [("SHIFT = 0", "SHIFT = 1"), ("def bot", "# A note.\ndef bot")]:
        assert re.search("'mine.py:bot' has changed.*--resume-anyway", run(*line, edits=[edit]))
    assert "From the journal: 2" in run(*line, "--resume-anyway", edits=[edit])
    assert json.loads(JOURNAL.read_text().splitlines()[0])["version"] == 2
