"""`replay`, `perft`, `arena --save`, and what all commands share."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import meeplekit as mk

from .samples import POSITIONS, dealt, played

every_game = pytest.mark.parametrize("name", mk.GAMES)


@pytest.mark.parametrize("command", ["play", "analyse", "review", "replay", "arena", "perft"])
def test_help_has_examples_and_misuse_exits_with_2(run, command):
    assert f"  meeplekit {command} " in run(command, "--help").out
    code, out, err = run(command)
    assert (code, out, err[:6]) == (2, "", "usage:")


def test_version(run):
    assert run("--version") == (0, f"meeplekit {mk.__version__}\n", "")


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("replay gone.txt", "gone.txt: cannot be read"),
        ("analyse .", "cannot be read"),
        ("play gone.txt", "gone.txt: cannot be read"),
        ("perft five_tribs 1", "did you mean 'five_tribes'?"),
        ("perft five_tribes 1 --seed -1", "seed must be"),
        ("perft game.txt 1 --players 3", "has its own options"),
        ("analyse game.txt", "the game is over"),
        ("analyse game.txt --after 999", "--after must be 0 to"),
        ("analyse game.txt --after 0 --top 0", "top must be 1 to"),
        ("analyse game.txt --after 0 --turn dance", "include: 'dance': no such action"),
        ("analyse game.txt --after 0 --bot gone.py:Bot", "there is no file"),
        ("analyse game.txt --after 0 --evaluator gone.safetensors", "gone.safetensors"),
        ("review game.txt --seconds 0", "seconds must be"),
        ("review game.txt --html game.txt", "is the record itself"),
        ("review game.txt --html gone/page.html", "there is no such folder"),
        ("replay game.txt --html game.txt", "is the record itself"),
        ("replay game.txt --html gone/page.html", "no such folder"),
        ("arena al_cabohne random --save game.txt", "is a file"),
    ],
)
def test_a_fault_goes_to_standard_error_and_changes_nothing(run, arguments, message):
    record = played(dealt("al_cabohne"))
    record.save("game.txt")
    code, out, err = run(*arguments.split())
    assert (code, out) == (1, "")
    assert message in err
    assert [path.read_text() for path in Path().iterdir()] == [record.to_text()]


def test_light_commands_do_not_import_numpy():
    arguments = ["perft", str(POSITIONS["five_tribes"]), "1"]
    script = f"import sys, meeplekit.cli as c; c.main({arguments}); exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


@every_game
@pytest.mark.parametrize("chance", ["seeded", "explicit"])
def test_perft_is_split_by_first_move(run, name, chance):
    state = mk.load_game(name).new_initial_state(3, chance)
    arguments = ("perft", name, 3, "--seed", 3, "--chance", chance)
    found = json.loads(run(*arguments, "--json").out)
    split = {state.action_to_string(a): mk.perft(state.child(a), 2) for a in state.legal_actions()}
    assert (found["moves"], found["total"]) == (split, mk.perft(state, 3))
    lines = [f"{text}: {count}" for text, count in [*split.items(), ("total", found["total"])]]
    assert run(*arguments).out.splitlines() == lines


def test_perft_of_a_file(run):
    assert run("perft", POSITIONS["grand_carnival"], 0).out == "total: 1\n"
    assert run("perft", POSITIONS["grand_carnival"], 1).out.endswith("number 5: 1\ntotal: 3\n")


@every_game
def test_replay(run, name):
    record = played(dealt(name), names=["<b>Zoë\x1b[2J", "Bo"])
    record.save("game.txt")
    turns, state = record.turns()[1:], record.state
    out = run("replay", "game.txt").out
    assert out.startswith(str(state))
    assert f"{len(turns)} turns replayed, to the end" in out
    assert "player 0 (<b>Zoë\\x1b[2J)" in out
    assert run("replay", "game.txt", "--after", 4).out.startswith(str(turns[3].after))
    found = json.loads(run("replay", "game.txt", "--json").out)
    assert (found["scores"], found["winners"]) == (state.scores(), state.winners())
    assert [turn["text"] for turn in found["turns"]] == [turn.text for turn in turns]


@every_game
def test_replay_tells_each_turn_in_words(run, name):
    record = played(dealt(name), 60, names=["Zoë\x1b[2J", "Bo"])
    record.save("game.txt")
    turns = record.turns()[1:]
    words = [turn.describe(names=["Zoë\\x1b[2J", "Bo"]) for turn in turns]
    log = run("replay", "game.txt", "--log").out.split("\n\n")[0]
    assert " ".join(log.split()) == " ".join(f"{n}. {told}" for n, told in enumerate(words, 1))
    assert max(map(len, log.splitlines())) <= 80
    found = json.loads(run("replay", "game.txt", "--json").out)["turns"]
    assert [row["description"] for row in found] == [turn.describe() for turn in turns]
    assert [row["effects"] for row in found] == [turn.effects() for turn in turns]


def test_a_turn_is_told_without_what_the_player_did_not_see():
    turn = played(dealt("al_cabohne"), 20).turns()[1]
    drawn = {
        seat: [effect["bean"] for effect in turn.effects(seat) if effect["kind"] == "draw"]
        for seat in (0, 1)
    }
    assert drawn == {0: turn.after.view(0)["players"][0]["hand"][-2:], 1: [None, None]}
    assert turn.describe(1) != turn.describe(0) == turn.describe()


@pytest.mark.parametrize(
    ("coins", "winners"),
    [([9, 4], "Winner: player 0."), ([4, 5], "Winners: player 1 and the mafia.")],
)
def test_replay_names_the_winners(run, coins, winners):
    fields = {"phase": "over", "players": [{"coins": n} for n in coins], "mafia_coins": 5}
    mk.Record(mk.position(mk.load_game("al_cabohne"), fields)).save("game.txt")
    assert winners in run("replay", "game.txt").out


@pytest.mark.parametrize("command", ["replay", "analyse --simulations 9", "review --simulations 9"])
def test_a_name_in_a_record_never_loads_code(run, command):
    Path("bot.py").write_text("open('loaded', 'w').close()")
    played(dealt("al_cabohne"), 6, ["bot.py:Bot", "bot:Bot"]).save("game.txt")
    assert run(*command.split(), "game.txt").code == 0
    assert not Path("loaded").exists()


def test_replay_writes_a_page_beside_the_record(run):
    played(dealt("al_cabohne"), 12, ["Zoë", "Bo"]).save("game.txt")
    assert "unfinished.\nWrote game.html" in run("replay", "game.txt", "--html").out
    assert "<svg" in Path("game.html").read_text("utf-8")


def test_arena_saves_each_game_and_spares_earlier_ones(run):
    arguments = ("arena", "al_cabohne", "greedy", "random", "--games", 4, "--save", "a/b", "--json")
    found = json.loads(run(*arguments).out)
    paths = sorted(Path("a/b").iterdir())
    assert [path.name for path in paths] == [f"game-000{index}.txt" for index in range(4)]
    for path, seats, scores in zip(paths, found["seats"], found["scores"], strict=True):
        record = mk.Record.load(path)
        assert [record.names[seat] for seat in seats] == ["greedy", "random"]
        assert [record.state.scores()[seat] for seat in seats] == scores
    code, out, err = run(*arguments)
    assert (code, out) == (1, "")
    assert "holds saved games already" in err


def test_an_arena_of_three_names_the_seats():
    bots = ["random", "Random", "RANDOM"]
    result = mk.arena(mk.load_game("grand_carnival", players=3), bots, games=2, seed=0)
    assert result.record(1).names == ("RANDOM", "random", "Random")


@every_game
def test_colour_adds_nothing_but_colour(name):
    state = mk.load_position(POSITIONS[name])
    text = state.to_text(0, colour=True)
    assert re.sub(r"\x1b\[[\d;]+m", "", text) == state.to_text(0)
    piece = {"five_tribes": "31mr", "grand_carnival": "33m+", "al_cabohne": "31mfire"}[name]
    assert text.count(f"\x1b[{piece}\x1b[0m") >= 3


@pytest.mark.skipif(sys.platform == "win32", reason="no file can have such a name")
def test_replay_prints_a_path_as_text(run):
    played(dealt("al_cabohne"), 5).save("\x1b[2J.txt")
    out = run("replay", "\x1b[2J.txt", "--html").out
    assert "\x1b" not in out and "\\x1b[2J.txt: " in out and "Wrote \\x1b[2J.html." in out
