"""No command loses what a person wrote: another file, a record's comments, or a name."""

import pickle
from pathlib import Path

import pytest

import meeplekit as mk
from support import ROOT

from .samples import dealt, played


def commented(record):
    """The text with a comment above and beside each line, and one at the end."""
    lines = enumerate(record.to_text().splitlines())
    noted = (f"# Above {at}: é\n{line}  # Beside #{at}" if line else "" for at, line in lines)
    return "\n".join([*noted, "# The end\n"])


def comments(text):
    return [line[line.index("# ") :] for line in text.splitlines() if "# " in line]


@pytest.mark.parametrize("name", mk.GAMES)
@pytest.mark.parametrize("actions", [40, 10_000])
def test_comments_are_written_back_where_they_were(name, actions):
    text = commented(played(dealt(name), actions, ["No.#1", "Bo"]))
    record = mk.Record.from_text(text)
    assert record.to_text() == pickle.loads(pickle.dumps(record)).to_text() == text
    while len(record.turns()) > 2:
        record.undo()
    again = mk.Record.from_text(record.to_text())
    assert again == record and comments(again.to_text()) == comments(text)


def test_comments_outlive_lines_that_are_written_otherwise():
    record = mk.Record.from_text(
        "meeplekit record 1\nGame: al cabohne\n# why\noption rules: summary # ours\n"
        "name 0: No. #1\nname 1: “A#b” # curly \x1b[2J\n"
    )
    text = record.to_text()
    assert record.names == mk.Record.from_text(text).names == ("No. #1", "A#b")
    assert comments(text) == ["# curly \\x1b[2J", "# why", "# ours"]


def test_a_resumed_game_keeps_its_comments(run):
    text = commented(played(dealt("five_tribes"), 12, ["random", "random"]))
    Path("game.txt").write_text(text, encoding="utf-8")
    assert run("play", "game.txt").code == 0
    after = Path("game.txt").read_text(encoding="utf-8")
    assert mk.Record.from_text(after).state.is_terminal()
    assert comments(after) == comments(text) and after.startswith(text[:1000])


@pytest.mark.parametrize("actions", [9, 10_000])
def test_a_file_of_several_games_says_so(actions):
    text = played(dealt("al_cabohne"), actions).to_text()
    place = f"line {len(text.splitlines()) + 1}"
    with pytest.raises(mk.InvalidInput, match=f"{place}: .* holds several games"):
        mk.Record.from_text(text * 2)


@pytest.mark.parametrize("command", [["replay"], ["review", "--simulations=10"]], ids=min)
def test_a_page_replaces_only_a_page(run, command, monkeypatch):
    played(dealt("al_cabohne"), 3).save("game.txt")
    for _ in range(2):
        assert run(*command, "game.txt", "--html", "page.html").code == 0
    Path("other.txt").write_text("work")
    monkeypatch.setattr(mk, "review", pytest.fail)
    code, out, err = run(*command, "game.txt", "--html", "other.txt")
    assert (code, out, Path("other.txt").read_text()) == (1, "", "work")
    assert "other.txt exists, and is not a page" in err


def test_a_latin_1_byte_in_a_name_is_refused_before_the_game(run):
    code, _, err = run("play", "five_tribes", "human:Zo\udceb", "random")
    assert code == 1 and "is not UTF-8" in err and not [*Path().iterdir()]


def test_a_record_with_such_a_name_still_opens(run):
    stored = ROOT / "tests" / "stored" / "0.2.0" / "latin_1_name.txt"
    assert mk.Record.load(stored).names == ("Zoë", "random")
    assert "Zoë" in run("replay", stored, "--log").out


def test_an_arena_refuses_such_a_name_before_any_game_if_it_must_save_it(run):
    bots = ("random", "Zo\udceb=random")
    code, out, err = run("arena", "al_cabohne", *bots, "--save", "games", "--journal", "run.jsonl")
    assert code == 1 and "is not UTF-8" in err and not out and not [*Path().iterdir()]


def test_stored_bots_keep_their_seats_though_a_setting_is_now_refused(run):
    Path("game.txt").write_bytes((ROOT / "tests/stored/0.2.0/idle_settings.txt").read_bytes())
    assert run("play", "game.txt").code == 0
    record = mk.Record.load("game.txt")
    assert record.state.is_terminal() and record.names[0] == "greedy:reward=margin"


def test_saved_games_tell_a_level_from_a_bot_of_its_name(run):
    run("arena", "al_cabohne", "beginner", "easy=random", "--games", 2, "--save", "games")
    assert 'bot 0: "beginner"\nname 1: "easy"' in Path("games/game-0000.txt").read_text()
    assert 'name 0: "easy"\nbot 1: "beginner"' in Path("games/game-0001.txt").read_text()


def test_two_numbers_of_players_are_refused(run):
    code, _, err = run("perft", "five_tribes", 1, "--players", 3, "--option", "players=4")
    assert code == 1 and "--players and --option players differ" in err
