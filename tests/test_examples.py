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


def test_own_term(output):
    table = output("own_term.py", "--games=2", "--search=mcts:simulations=10")
    assert float(row(table, "with the term")[7]) > 0.75 * float(row(table, "without")[5])


def test_own_bot(output):
    assert row(output("own_bot.py"), "flat_")[1] == "100.0%"


@pytest.mark.parametrize(
    ("script", "bot", "share"),
    [
        ("alpha_beta.py", "AlphaBeta", 0.75),
        ("beam_search.py", "BeamSearch", 0.75),
        ("expectimax.py", "Expectimax", 0.7),
    ],
)
def test_a_search_holds_its_own_against_a_searching_opponent(output, script, bot, share):
    # The draws of one deal decide too much in the games that have many.
    games = {"AlphaBeta": 2, "BeamSearch": 4, "Expectimax": 6}[bot]
    table = output(script, f"--games={games}", "--opponent=mcts:simulations=50")
    ours, theirs = (float(row(table, name)[5]) for name in (bot, "mcts"))
    assert ours > share * theirs  # of the mean score; random play gets under 0.3


def test_ismcts_finishes_ahead_of_random_play(output):
    assert row(output("ismcts.py", "--games=2"), "ISMCTS")[-4] == "100.0%"


def test_tournament_ranks_random_play_last(output):
    last = row(output("tournament.py", "--games=2"), "4.")
    assert last[1] == "random" and last[-4:-2] == ["0%", "0%"]


def test_the_study_finds_a_djinn_worth_about_its_points_in_random_play(output):
    table = output("study.py", "--bot=random", "--deals=50")
    leads = [float(line.split()[-4]) - int(line.split()[-1]) for line in table.splitlines()[2:]]
    assert len(leads) == 22 and 0 < sum(leads) / 22 < 10


@pytest.mark.parametrize("command", ["self_play.py", "tournament.py --svg self_play.npz"])
def test_an_example_replaces_no_file(command, output, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "self_play.npz").write_text("work")
    with pytest.raises(SystemExit):
        output(*command.split())
    assert "self_play.npz exists" in capsys.readouterr().err
    assert (tmp_path / "self_play.npz").read_text() == "work"
