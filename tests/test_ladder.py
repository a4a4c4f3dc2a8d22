"""The arithmetic and the table of `make ladder`."""

import runpy
import sys
from itertools import pairwise

import pytest

import meeplekit as mk
from support import ROOT


@pytest.fixture
def ladder():
    """The script's own globals, which `run_path` would only copy."""
    return runpy.run_path(str(ROOT / "benches" / "ladder.py"))["main"].__globals__


def test_ratings_are_summed_from_the_anchor_and_a_sweep_marks_all_beyond_it(ladder):
    steps = [
        ladder["Step"](100, 30, lower == "beginner", {lower: 0.001, upper: 0.003})
        for lower, upper in pairwise(ladder["BOTS"])
    ]
    assert ladder["table"]({"Beans": ladder["rungs"](steps)}).splitlines() == [
        "| Bot | Beans: Elo | ms a turn |",
        "|---|--:|--:|",
        "| `mcts` | +300 ± 52 | 3 |",
        "| `expert` | +200 ± 42 | 2 |",
        "| `hard` | +100 ± 30 | 2 |",
        "| `greedy` | 0 | 2 |",
        "| `medium` | -100 ± 30 | 2 |",
        "| `easy` | -200 ± 42 | 2 |",
        "| `beginner` | -300 ± 52† | 2 |",
        "| `random` | -400 ± 60† | 1 |",
        "",
        ladder["SWEPT"],
    ]


def test_each_rung_is_a_bot(ladder):
    assert [mk.make_bot(bot).name for bot in ladder["BOTS"]] == list(ladder["BOTS"])


def test_the_command_rates_real_games(ladder, monkeypatch, capsys):
    ladder["BOTS"] = ("random", "greedy")
    monkeypatch.setattr(sys, "argv", ["ladder.py", "grand_carnival", "--games", "6"])
    ladder["main"]()
    heading, _, greedy, random = (
        line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines()[:4]
    )
    assert heading == ["Bot", "The Grand Carnival: Elo", "ms a turn"]
    assert random[1].startswith("-") and random[1].endswith("†")
    assert 0 < float(random[2]) < float(greedy[2])
