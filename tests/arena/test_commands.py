"""`meeplekit arena` and `meeplekit tournament`."""

import json
import sys
from pathlib import Path

import pytest

import meeplekit as mk
from meeplekit.cli import main
from support import ROOT

from .bots import BEANS, RANDOM, first_action, posix, start_python

BOT = """
class Bot:
    def restart(self, seed):
        print("a new game")
    def step(self, state):
        return state.legal_actions()[0]
"""


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("mine.py").write_text(BOT)
    return lambda line, *more: (main([*line.split(), *map(str, more)]), *capsys.readouterr())


def test_a_tournament_matches_the_function(run):
    files = "--seed 0 --json --csv out/rows.csv --svg chart.svg"
    code, out, _ = run(
        f"tournament al_cabohne =a=random b=mine.py:Bot random --games 8 --challenger b {files}"
    )
    league = mk.tournament(
        BEANS, {"=a": "random", "b": first_action, "random": "random"}, 8, challenger="b", seed=0
    )
    assert (code, out.strip()) == (0, league.to_json())
    assert Path("chart.svg").read_text() == league.to_svg()
    assert Path("out/rows.csv").read_text().count('"\'=a"') == 4


def test_a_command_without_a_seed_has_fresh_luck_but_resumes_its_journal(run):
    line = "arena al_cabohne random random --games 4 --json --csv rows.csv"
    first, again, other = (json.loads(run(line, "--journal", name)[1]) for name in "aab")
    assert again == first | {"resumed": 4} and other["seed"] != first["seed"]


EDITOR = """
def play(state):
    open("start.toml", "w").write("no position")
    return state.legal_actions()[0]
"""


def test_the_start_is_read_once(run):
    Path("start.toml").write_text('game = "al_cabohne"')
    Path("editor.py").write_text(EDITOR)
    code, out, _ = run("arena al_cabohne editor.py:play random --games 6 --start start.toml")
    assert code == 0 and "6 games" in out


def test_a_bots_settings_are_not_a_name(run):
    out = run(
        "arena al_cabohne mcts:simulations=2 a=mcts:simulations=2,horizon=1 --games 1 --json"
    )[1]
    assert [bot["name"] for bot in json.loads(out)["bots"]] == ["mcts:simulations=2", "a"]


@pytest.mark.parametrize(
    ("words", "test"),
    [
        ("", mk.SPRT()),
        ("-50 50", mk.SPRT(-50, 50)),
        ("0,90,0.1,0.2", mk.SPRT(0, 90, 0.1, 0.2)),
        ("elo1=80 beta=0.1", mk.SPRT(elo1=80, beta=0.1)),
    ],
)
def test_a_sequential_test_matches_the_function(run, words, test):
    code, out, _ = run(f"arena al_cabohne random random --seed 0 --sprt {words}")
    assert (code, out.strip()) == (0, str(mk.arena(BEANS, RANDOM, stop=test, seed=0)))
    assert " accepted: random leads by" in out


def test_games_start_from_a_position_each_with_its_own_future(run):
    position = ROOT / "examples" / "positions" / "al_cabohne.toml"
    start = mk.load_position(position)
    bots = " random" * start.game.num_players()
    assert run(f"arena al_cabohne{bots} --games 4 --save games --start", position)[0] == 0
    records = [mk.Record.load(path) for path in sorted(Path("games").iterdir())]
    mover = start.current_player()
    assert all(at.start.view(mover)["bosses"] == start.view(mover)["bosses"] for at in records)
    assert len({json.loads(at.state.to_json())["chance"]["seed"] for at in records}) >= 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("arena al_cabohne random random --sprt 20", "--sprt takes ELO0 ELO1"),
        ("arena al_cabohne random random --sprt 0 x", "--sprt takes ELO0 ELO1"),
        ("arena al_cabohne random random --sprt 5 0", "elo0 must be less than elo1"),
        ("arena al_cabohne random random --journal j --csv ./j", "is given for two things"),
        ("arena al_cabohne random random --csv .", "is a folder"),
        ("arena al_cabohne random random --journal .", "is not a file"),
        ("arena al_cabohne random random --journal mine.py", "is not a journal"),
        ("arena al_cabohne random random --csv mine.py", "is not a table of games"),
        ("tournament al_cabohne random greedy --svg mine.py", "is not a chart of ratings"),
        ("arena al_cabohne a=random a=greedy", "two bots are called 'a'"),
        ("tournament al_cabohne random mine.py:Bit", "did you mean 'Bot'?"),
    ],
)
def test_bad_input_is_named_before_any_game(run, line, message):
    code, out, err = run(line)
    assert (
        (code, out) == (1, "") and message in err and "games/" not in err and " games [" not in err
    )
    assert Path("mine.py").read_text() == BOT


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bot_that_raises_is_shown_its_line(run, workers):
    Path("clumsy.py").write_text("def play(state):\n    return 1 / 0")
    code, _, err = run("arena al_cabohne clumsy.py:play random --workers", workers)
    assert code == 1 and 'clumsy.py", line 2, in play' in err
    assert "bot 0 (clumsy.py:play) raised ZeroDivisionError" in err.splitlines()[-1]


def test_a_file_in_the_place_of_the_folder_is_refused_before_any_game(run):
    code, out, err = run("arena al_cabohne random random --csv games --save games")
    assert (code, out) == (1, "") and "games is given for two things" in err


SPAWNING = """
import multiprocessing, sys
from meeplekit.cli import main
multiprocessing.set_start_method("spawn")
sys.exit(main(sys.argv[1:]))
"""


@posix
def test_users_bots_play_in_spawned_workers(run):
    Path("kit").mkdir()
    Path("kit/bots.py").write_text(BOT)
    line = "arena al_cabohne mine.py:Bot kit.bots:Bot --games 4 --workers 2 --seed 0 --json"
    with start_python("-c", SPAWNING, *line.split()) as process:
        out, errors = process.communicate(timeout=60)
    expected = mk.arena(BEANS, [first_action] * 2, 4, seed=0)
    assert json.loads(out)["scores"] == expected.scores.tolist(), errors


def test_leads_are_printed_where_they_add_little_or_are_asked_for(run, monkeypatch):
    result = mk.arena(BEANS, RANDOM, 4, seed=0)
    line = "arena al_cabohne random random --games 4 --seed 0"
    assert run(line)[1] == f"{result}\n"
    assert run(f"{line} --leads --json")[1] == f"{result.to_json(leads=True)}\n"
    assert json.loads(result.to_json(leads=True))["bots"][1]["lead"] == result.leads[1]
    monkeypatch.setattr("meeplekit._experiments.arena.leads.seconds_needed", lambda games: 0)
    assert f"{result.leads[0]:+.2f}  {result.lead_intervals[0, 0]:+.2f} to" in run(line)[1]
    assert run(f"{line} --no-leads")[1] == f"{result}\n"
