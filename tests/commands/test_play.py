"""`meeplekit play`, through its input and output."""

import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import meeplekit as mk

from .samples import POSITIONS, dealt, played

FAST_MCTS = "mcts:simulations=20"


def saved():
    """The only game in the current folder, which is then removed."""
    [path] = Path().glob("*.txt")
    record = mk.Record.load(path)
    path.unlink()
    return record


def texts(record):
    return [turn.text for turn in record.turns() if turn.player != mk.CHANCE]


@pytest.mark.parametrize("name", mk.GAMES)
def test_a_whole_game_by_numbers(run, name):
    code, out, err = run("play", name, "random", "--seed", 1, "human:Zoë", typed=["1"] * 900)
    record = saved()
    assert (code, err, record.names) == (0, "", ("random", "Zoë"))
    assert record.state.is_terminal()
    assert re.search(r"Winners?: ", out)
    assert "\x1b" not in out


def test_by_default_a_person_has_the_move_against_mcts(run):
    Path("table.toml").write_text('game = "al_cabohne"\nturn = 2')
    assert run("play", "table.toml").code == 0
    assert saved().names == ("mcts:simulations=20000", "human")


@pytest.mark.parametrize(
    "line",
    [
        "sow 14 13 7 gg",
        " SOW 14, 13, 7, GG",
        "sow 14 13g 7g",
    ],
)
def test_a_whole_sowing_on_one_line(run, line):
    text = POSITIONS["five_tribes"].read_text().replace("ywr  wr ", "ywr  wg ")
    Path("table.toml").write_text(text.replace("ggrr", "grr"))
    assert run("play", "table.toml", "human", "human", typed=[line]).err == ""
    meeples = saved().state.view(0)["meeples"]
    assert (meeples[14], meeples[13], meeples[7]) == ("", "wggr", "w")


@pytest.mark.parametrize(
    "line, message",
    [
        ("lift 99", "no such action"),
        ("lift 1", "'lift 1': "),
        ("lift 14; land vizier on 2", "'land vizier on 2': "),
        ("0", "numbered 1 to"),
        ("9" * 5000, "numbered 1 to"),
        ("", "type a move"),
        ("sow 14", "give the tile to lift"),
        ("sow 14 13 7 zz", "'sow 14 13 7 zz': "),
        ("sow 14 0 1 gg", "'sow 14 0 1 gg': "),
        ("hnit", "did you mean 'hint'?"),
        ("undo", "no move of yours"),
        ("save gone/game.txt", "No such file"),
        ("save a\0b", "null"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_asks_again(run, line, message):
    code, _, err = run("play", POSITIONS["five_tribes"], typed=[line, "Lift  14"])
    assert code == 0
    assert message in err
    assert texts(saved()) == ["lift 14"]


def test_a_line_cannot_move_for_the_next_player(run):
    line = "number 2, move c2, to c3"
    err = run("play", POSITIONS["grand_carnival"], typed=[f"{line}, number 1"]).err
    assert "your turn is over" in err
    assert texts(saved()) == []


def test_a_wrong_guess_at_a_draw_does_not_take_the_draw_back(run):
    line = "number 2; take 1; lay c2"
    assert "'lay c2'" in run("play", POSITIONS["grand_carnival"], typed=[line]).err
    assert saved().state.phase() == "lay"


def test_help_and_hint_change_nothing_and_quit_stops(run, monkeypatch):
    monkeypatch.setattr("meeplekit.cli.play.session._HINT_SECONDS", 0.02)
    code, out, err = run("play", POSITIONS["al_cabohne"], typed=["help", "HINT", "quit", "1"])
    assert (code, err, texts(saved())) == (0, "", [])
    assert "take back" in out
    assert re.search(r"^1\.  0\.\d{3} ", out, re.MULTILINE)


@pytest.mark.parametrize("name", mk.GAMES)
@pytest.mark.parametrize("chance", ["seeded", "explicit"])
def test_undo_and_resume_keep_the_future(run, name, chance):
    Path("start.json").write_text(dealt(name).with_chance(chance, 4).to_json())
    start = ("play", "start.json", "human", FAST_MCTS)
    run(*start, typed=["1"] * 14)
    straight = saved()
    assert {turn.player for turn in straight.turns()} >= {0, 1}
    run(*start, typed=["1"] * 12 + ["undo"] * 9 + ["1"] * 11)
    assert saved() == straight
    run(*start, "--save", "game.txt", typed=["1"] * 7)
    run("play", "game.txt", typed=["undo"] + ["1"] * 8)
    assert saved() == straight


def test_undo_takes_back_a_whole_line(run):
    typed = ["number 2; move c2; to c3", "undo"]
    assert (
        "player 1 (random): "
        in run("play", POSITIONS["grand_carnival"], "human", "random", typed=typed).out
    )
    assert texts(saved()) == []


def test_a_person_sees_nothing_of_the_other_hand_or_the_deck(run):
    """The bot has two fires or one, in a hand that it must give from."""
    seen = set()
    for hand in (["fire", "blue", "fire"], ["fire", "blue", "blue"], ["blue", "fire", "fire"]):
        fields = {"phase": "gift", "turn": 2, "bosses": {"al": {"blue": 1}}}
        fields |= {"players": [{"hand": ["puff"]}, {"hand": hand}]}
        for seed in range(4):
            state = mk.position(mk.load_game("al_cabohne"), fields, seed)
            Path("start.json").write_text(state.to_json())
            seen.add(run("play", "start.json", "human", "random", "--save", "g.txt").out)
            gift = texts(saved())[0]
            assert re.match(r"give (1st|2nd) fire; draw", gift)
    [out] = seen
    assert "player 1 (random): give fire from the hand\n" in out


def test_bots_get_a_resampled_state(run, monkeypatch):
    given = []

    def spy(state):
        given.append(state.clone())
        return state.legal_actions()[-1]

    bot = mk.make_bot(spy)
    monkeypatch.setattr("meeplekit.cli.play.table.bot_named", {"random": bot}.get)
    run("play", "al_cabohne", "random", "human", "--seed", 7)
    assert given[0].view(0) == dealt("al_cabohne").view(0)
    assert given[0] != dealt("al_cabohne")


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("five_tribes human Ana", "a person is human or human:NAME"),
        ("five_tribes human human:Greedy", "is a bot's name"),
        ("five_tribes human", "players: must be 2 to 4"),
        ("five_tribes --save game.txt", "exists already"),
        ("five_tribes --save gone/game.txt", "No such file"),
        ("game.txt human", "has 2 seats"),
        ("game.txt --seed 1", "takes no --seed"),
    ],
)
def test_bad_arguments_are_refused_before_the_game(run, arguments, message):
    record = played(dealt("al_cabohne"), 5)
    record.save("game.txt")
    code, out, err = run("play", *arguments.split())
    assert (code, out, saved()) == (1, "", record)
    assert message in err


def test_save_names_the_file_from_then_on(run):
    run("play", POSITIONS["five_tribes"], typed=["save My Game.txt", "lift 14"])
    assert texts(mk.Record.load("My Game.txt")) == ["lift 14"]


def test_a_second_interrupt_does_not_stop_the_saving(run, monkeypatch):
    def interrupted(function):
        def call(*arguments, **settings):
            signal.raise_signal(signal.SIGINT)
            return function(*arguments, **settings)

        return call

    monkeypatch.setattr(mk.Record, "save", interrupted(mk.Record.save))
    monkeypatch.setattr(mk, "analyse", interrupted(mk.analyse))
    for ending, code in [(["hint"], 130), ([], 0)]:
        assert run("play", POSITIONS["five_tribes"], typed=["lift 14", *ending]).code == code
        assert texts(saved()) == ["lift 14"]


def test_a_game_that_no_folder_takes_is_printed(run, monkeypatch):
    def refuse(*_):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr(mk.Record, "save", refuse)
    err = run("play", POSITIONS["five_tribes"], typed=["lift 14"]).err
    assert texts(mk.Record.from_text(err[err.index("meeplekit record") :])) == ["lift 14"]


class Terminal:
    """The command in a pseudo-terminal."""

    def __init__(self, *arguments, **environment):
        self._screen, inner = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "meeplekit", "play", *map(str, arguments)],
            stdin=inner,
            stdout=inner,
            stderr=inner,
            env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment,
        )
        os.close(inner)

    def read_to(self, end):
        shown = b""
        while end.encode() not in shown:
            assert select.select([self._screen], [], [], 60)[0], shown
            shown += os.read(self._screen, 1 << 16)
        return shown.decode()

    def type(self, line):
        os.write(self._screen, f"{line}\n".encode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._screen)


in_a_terminal = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")


@in_a_terminal
@pytest.mark.parametrize("stop, no_color", [("SIGINT", ""), ("SIGHUP", "1")])
def test_an_interrupt_while_a_bot_thinks_saves_the_game(run, stop, no_color):
    seats = ("human", "mcts:seconds=600")
    with Terminal(POSITIONS["grand_carnival"], *seats, NO_COLOR=no_color) as terminal:
        assert ("\x1b[33m" in terminal.read_to("(human)> ")) == (not no_color)
        terminal.type("number 2; move c2; to c3")
        terminal.read_to("(human): number 2")
        terminal.process.send_signal(getattr(signal, stop))
        assert "meeplekit play grand_carnival-" in terminal.read_to("interrupted")
        assert terminal.process.wait(60) == 130
    assert texts(saved()) == ["number 2; move c2; to c3"]


@in_a_terminal
def test_the_screen_is_cleared_between_two_people_with_secrets(run):
    with Terminal(POSITIONS["al_cabohne"], "human:Ana", "human:Bo", NO_COLOR="1") as terminal:
        terminal.read_to("(Ana)> ")
        terminal.type("end turn")
        between = terminal.read_to("press Enter").partition("\x1b[3J")[2]
        assert "player 0 (Ana): end turn" in between
        assert "(front)" not in between
        terminal.type("")
        assert "7 hidden" in terminal.read_to("(Bo)> ")
