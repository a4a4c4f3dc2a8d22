"""`meeplekit play`, through its input and output."""

import ctypes
import re
import signal
import sys
import tempfile
from pathlib import Path
from unittest.mock import Mock

import pytest

import meeplekit as mk
from meeplekit._support.files import replace_file
from meeplekit.cli.play.console import Console

from .samples import POSITIONS, dealt, played
from .terminal import Terminal, in_a_terminal

WRITE = "meeplekit._table.session.saving.replace_file"
UP = "\x1b[A"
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


def test_by_default_a_person_has_the_move_against_medium(run):
    Path("table.toml").write_text('game = "al_cabohne"\nturn = 2')
    assert run("play", "table.toml").code == 0
    assert saved().names == ("medium", "human")


def test_a_level_is_resumed_as_a_bot_and_its_namesake_as_a_person(run):
    run("play", "grand_carnival", "human:easy", "Easy", "--save", "game.txt", typed=["1"] * 2)
    text = Path("game.txt").read_text()
    assert text.startswith("meeplekit record 2\n") and 'name 0: "easy"\nbot 1: "easy"\n' in text
    out = run("play", "game.txt", typed=["1"] * 3).out
    assert "\neasy (0) " in out and "\nEasy bot (1) covers " in out
    record = mk.Record.load("game.txt")
    assert record.to_text().startswith(text.partition("1. player")[0])
    record.names = ["easy", "Bo"]
    assert record.to_text().startswith("meeplekit record 1\n") and "bot 1" not in record.to_text()


@pytest.mark.parametrize("name", ["easy", "Expert", "hard:"])
def test_a_person_in_an_old_record_stays_a_person(run, name):
    Path("old.txt").write_text(
        f'meeplekit record 1\ngame: grand_carnival\nname 0: "{name}"\nname 1: "greedy"\nseed: 1\n'
    )
    for _ in range(2):  # as it was, and as it is saved now
        code, _, err = run("play", "old.txt")
        record = mk.Record.load("old.txt")
        assert (code, err, record.names, texts(record)) == (0, "", (name, "greedy"), [])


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
    monkeypatch.setattr("meeplekit._table.session.HINT_SECONDS", 0.02)
    code, out, err = run("play", POSITIONS["al_cabohne"], typed=["help", "HINT", "quit", "1"])
    assert (code, err, texts(saved())) == (0, "", [])
    assert "take back" in out
    assert len(re.findall(r"^ +\d+% to win", out, re.MULTILINE)) == 3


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
    out = run("play", POSITIONS["grand_carnival"], "human", "random", typed=typed).out
    assert "\nrandom (1) covers " in out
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
    assert re.search(r"^random \(1\) gives .*fire", out, re.MULTILINE)


def test_bots_get_a_resampled_state(run, monkeypatch):
    given = []

    def spy(state):
        given.append(state.clone())
        return state.legal_actions()[-1]

    bot = mk.make_bot(spy)
    monkeypatch.setattr("meeplekit.make_bot", lambda _: bot)
    run("play", "al_cabohne", "random", "random", "--seed", 7)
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
        ("five_tribes human gone.py:Bot", "there is no file"),
        ("five_tribes --port 8000", "go with --browser"),
        ("five_tribes --seat 1", "goes with --follow"),
        ("five_tribes --follow --browser --save .", "exists already"),
        ("five_tribes human human --follow", "takes no seats"),
        ("five_tribes --follow --seat 2", "player"),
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

    monkeypatch.setattr(WRITE, interrupted(replace_file))
    for typed, code in [(["lift 14"], 130), ([], 0)]:
        assert run("play", POSITIONS["five_tribes"], typed=typed).code == code
        assert texts(saved()) == typed


def test_a_game_that_no_folder_takes_is_printed(run, monkeypatch):
    def refuse(*_):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr(WRITE, refuse)
    code, _, err = run("play", POSITIONS["five_tribes"], typed=["lift 14"])
    record = err[err.index("meeplekit record") : err.index("meeplekit play: ")]
    assert (code, texts(mk.Record.from_text(record))) == (1, ["lift 14"])
    assert "Read-only file system" in err and not [*Path().iterdir()]


def test_a_folder_that_takes_no_file_sends_the_game_to_the_temporary_files(run, monkeypatch):
    def only_there(path, text):
        if path.parent.name != "temporary":
            raise OSError(28, "No space left on device")
        replace_file(path, text)

    Path("temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", "temporary")
    monkeypatch.setattr(WRITE, only_there)
    code, _, err = run("play", POSITIONS["five_tribes"], typed=["lift 14"])
    [path] = Path().glob("**/*.txt")
    assert (code, texts(mk.Record.load(path))) == (0, ["lift 14"])
    assert "No space left" in err and str(path) in err


def test_a_file_that_changed_meanwhile_is_left_alone(run, monkeypatch):
    played(dealt("five_tribes"), 0).save("game.txt")
    theirs, lines = played(dealt("five_tribes"), 30), iter(["bid 3", "bid 5", "bid 8", "quit"])

    def read(*_):
        if (line := next(lines)) == "bid 5":
            theirs.save("game.txt")
        return line

    monkeypatch.setattr(Console, "read", read)
    code, out, err = run("play", "game.txt")
    assert (code, mk.Record.load("game.txt")) == (0, theirs)
    assert texts(mk.Record.load("game-2.txt")) == ["bid 3", "bid 5", "bid 8"]
    assert err == "game.txt was changed by something else, so this game is now in game-2.txt\n"
    assert out.endswith("meeplekit play game-2.txt\n")


def test_a_users_bot_plays_but_is_never_loaded_from_a_record(run):
    Path("my_bot.py").write_text(
        "open('loaded', 'w').close()\ndef Last(state):\n    return state.legal_actions()[-1]"
    )
    seats = ["my_bot.py:Last", "human:Ana"]
    code, out, _ = run("play", "grand_carnival", *seats, "--seed", 1, "--save", "g.txt")
    assert code == 0 and "\nLast (0) covers " in out
    assert out.endswith(f"meeplekit play g.txt {' '.join(seats)}\n")
    assert texts(mk.Record.load("g.txt"))[0].startswith("number 5; take 5; lay g2")

    Path("my_bot.py").rename("other.py")
    Path("loaded").unlink()
    played(dealt("grand_carnival"), 0, ["other.py:Last", "Ana"]).save("h.txt")
    code, out, err = run("play", "h.txt")
    assert "seat 0 goes to a person" in err and "player 0 (other.py:Last)> " in out
    assert not Path("loaded").exists()


@pytest.mark.parametrize(
    "body, message",
    [("return 9999", "9999"), ("raise KeyError('oops')", "oops"), ("raise SystemExit(3)", "3")],
)
def test_a_bot_that_fails_ends_the_command_with_the_game_saved(run, body, message):
    Path("bad_bot.py").write_text(f"def bot(state):\n    {body}")
    seats, line = ["human", "bad_bot.py:bot"], "number 2; move c2; to c3"
    code, _, err = run("play", POSITIONS["grand_carnival"], *seats, typed=[line])
    assert (code, texts(saved())) == (1, [line])
    assert "the bot bad_bot.py:bot" in err and message in err


def test_on_windows_escape_codes_are_switched_on_and_history_is_cleared(run, monkeypatch):
    windll, colorama = Mock(), Mock()
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        out = run("play", "al_cabohne", "--save", "Ana's game.txt").out
        Console(list).wipe()
    assert out.endswith("""meeplekit play "Ana's game.txt"\n""")
    colorama.just_fix_windows_console.assert_called_once_with()
    windll.kernel32.ExpungeConsoleCommandHistoryW.assert_called_once()


@in_a_terminal
@pytest.mark.parametrize("stop, no_color", [("SIGINT", ""), ("SIGHUP", "1")])
def test_an_interrupt_while_a_bot_thinks_saves_the_game(run, stop, no_color):
    seats = ("human", "mcts:seconds=600")
    with Terminal(POSITIONS["grand_carnival"], *seats, NO_COLOR=no_color) as terminal:
        assert ("\x1b[33m" in terminal.read_to("(human)> ")) == (not no_color)
        terminal.type("number 2; move c2; to c3")
        terminal.read_to("Player 0 covers")
        terminal.process.send_signal(getattr(signal, stop))
        assert "meeplekit play grand_carnival-" in terminal.read_to("interrupted")
        assert terminal.process.wait(60) == 130
    assert texts(saved()) == ["number 2; move c2; to c3"]


@in_a_terminal
def test_the_screen_is_cleared_between_two_people_with_secrets(run):
    with Terminal(POSITIONS["al_cabohne"], "human:Ana", "human:Bo", NO_COLOR="1") as terminal:
        terminal.read_to("(Ana)> ")
        terminal.type("end turn")
        between = terminal.read_to("press Enter. ").partition("\x1b[3J")[2]
        assert between == "Hand over to player 1 (Bo), and press Enter. "
        terminal.type(UP)
        shown = terminal.read_to("(Bo)> ")
        assert "Ana (0) " in shown and "7 hidden" in shown and "end turn\r\n" not in shown
        terminal.type(f"{UP}{UP}{UP}oops")
        assert "'oops'" in terminal.read_to("(Bo)> ")


@in_a_terminal
def test_a_game_that_is_killed_has_a_file_from_the_first_move(run):
    with Terminal("five_tribes", "human:Ana", "human:Bo") as terminal:
        terminal.read_to(")> ")
        terminal.type("5")
        assert "as in 'bid 5'" in " ".join(terminal.read_to(")> ").split())
        terminal.type("d")
        terminal.read_to(")> ")
    assert texts(saved()) == ["bid 5"]


@pytest.mark.parametrize("kind", ["greedy", "mcts"])
def test_a_recorded_bot_whose_network_is_gone_is_not_dropped_in_silence(run, kind):
    mk.Record(dealt("al_cabohne"), [f"{kind}:network=gone.safetensors", "Ana"]).save("game.txt")
    assert "seat 0 goes to a person" in run("play", "game.txt").err
