"""The short scripts in `examples/` run. Those that learn are in `learning/`."""

import runpy
import sys

import pytest

from support import ROOT


@pytest.fixture
def output(capsys, monkeypatch):
    def run(script, *arguments):
        monkeypatch.setattr(sys, "argv", [script, *arguments])
        runpy.run_path(str(ROOT / "examples" / script), run_name="__main__")
        return capsys.readouterr().out

    return run


def row(table, name):
    return next(line for line in table.splitlines() if line.startswith(name)).split()


def test_random_game(output):
    assert output("random_game.py").count("winners") == 3


def test_own_bot(output):
    assert row(output("own_bot.py"), "flat_")[1] == "100.0%"


def test_two_ply_beats_random_play(output):
    assert row(output("two_ply.py", "--games=6"), "TwoPly")[1] == "100.0%"


def test_beam_search_scores_like_a_good_player(output):
    mean_score = float(row(output("beam_search.py", "--games=4"), "BeamSearch")[5])
    assert mean_score > 40  # greedy play scores about 56, and random play under 10


def test_ismcts_finishes_ahead_of_random_play(output):
    assert row(output("ismcts.py", "--games=2"), "ISMCTS")[-4] == "100.0%"


def test_tournament_ranks_random_play_last(output):
    last = row(output("tournament.py", "--games=2"), "4.")
    assert last[1] == "random" and last[-4:-2] == ["0%", "0%"]


def test_the_study_finds_a_djinn_worth_about_its_points_in_random_play(output):
    table = output("study.py", "--bot=random", "--deals=50")
    leads = [float(line.split()[-4]) - int(line.split()[-1]) for line in table.splitlines()[2:]]
    assert len(leads) == 22 and 0 < sum(leads) / 22 < 10
