"""`meeplekit score`."""

import json
from pathlib import Path

import pytest

import meeplekit as mk
from support import ROOT

PADS = ROOT / "examples" / "pads"
HEAD = 'game = "five_tribes"\n'


def score(run, text, *flags, encoding="utf-8"):
    Path("pad.toml").write_text(text, encoding=encoding)
    return run("score", "pad.toml", *flags)


def test_a_pad_has_a_column_for_each_player(run):
    assert run("score", PADS / "five_tribes.toml").out.splitlines() == [
        "         Ana  Ben",
        "gold      41   63",
        "viziers   25    3",
        "elders     4    8",
        "djinns    14    5",
        "tiles     41   28",
        "palms      9    0",
        "palaces    5   15",
        "goods     14   21",
        "total    153  143",
        "Winner: Ana.",
    ]


@pytest.mark.parametrize("name", mk.GAMES)
def test_each_game_has_a_pad_with_its_own_categories(run, name):
    box = ["--option", "components.stand_ins=[]"] * (name == "grand_carnival")
    sheet = json.loads(run("score", PADS / f"{name}.toml", "--json", *box).out)
    game = mk.load_game(name)
    totals = {line["name"]: line["points"]["total"] for line in sheet["lines"]}
    assert sheet["winners"] == [who for who in totals if totals[who] == max(totals.values())]
    assert list(sheet["lines"][0]["points"]) == list(game.new_initial_state(0).score_breakdown()[0])
    assert game.house is None or sheet["lines"][-1]["name"] == game.house


def test_a_carnival_has_no_winner_until_the_values_of_the_box_are_given(run):
    pad = (PADS / "grand_carnival.toml").read_text()
    ran = score(run, pad)
    rows = [line.split() for line in ran.out.splitlines()]
    assert ran.code == 0 and "Winner" not in ran.out
    assert ["variety", "22", "0"] in rows and ["total", "?", "?"] in rows
    sheet = json.loads(score(run, pad, "--json").out)
    assert sheet["winners"] == []
    assert sheet["needs"] == ["scoring.sets", "scoring.barker", "scoring.big_top"]

    blanks = ran.out[ran.out.index("[options") :]
    Path("box.toml").write_text(blanks.replace("options.components.", "").replace("?", "20"))
    values = ["sets=[20,20,20,20,20]", "barker=20", "big_top=20"]
    for filled in (
        score(run, pad + blanks.replace("?", "20")),
        score(run, pad, "--option", "components=box.toml"),
        score(run, pad, *(f"--option=components.scoring.{value}" for value in values)),
    ):
        assert filled.out.split()[-5:] == ["total", "105", "94", "Winner:", "Ada."]


def test_nobody_wins_al_cabohne_without_the_mafia_being_counted(run):
    ran = score(run, 'game = "al_cabohne"\n[[players]]\ncoins = 1\n')
    assert (ran.code, ran.out) == (1, "") and "add its counts under [mafia]" in ran.err
    with pytest.raises(mk.InvalidInput, match="mafia: is missing"):
        mk.load_game("al_cabohne").score_pad([{"coins": 1}])


def test_tied_players_without_names_share_the_win(run):
    ran = score(run, HEAD + "[[players]]\ngold = 4\n[[players]]\nelders = 2\n")
    assert ran.out.endswith("Winners: player 0 and player 1.\n")


def test_a_pad_is_read_as_people_type_it(run):
    text = "Game = “Five Tribes”\r\n\r\n[[Players]]\r\nName = “Zoë\xa0B”\r\nGOLD\xa0= 4\r\n"
    (line,) = json.loads(score(run, text, "--json", encoding="utf-16").out)["lines"]
    assert (line["name"], line["points"]["total"]) == ("Zoë\xa0B", 4)


def test_a_name_stays_text(run):
    ran = score(run, HEAD + '[[players]]\nname = "\\u001b[2J\\nAna"\n')
    assert "\x1b" not in ran.out and ran.out.endswith("Winner: \\x1b[2J\\nAna.\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a score pad starts with a line such as game ="),
        ("version = 2\n" + HEAD, "version 2 is from a newer meeplekit"),
        (HEAD, "start each player's counts with [[players]]"),
        (HEAD + "[players]\ngold = 1", "in double brackets"),
        (HEAD + "[[player]]\ngold = 1", "unknown key 'player'; did you mean 'players'"),
        (HEAD + "[[players]]\n[mafia]\ncoins = 1", "unknown key 'mafia'"),
        (HEAD + "[[players]]\n" * 5, "players: must have 1 to 4 items, not 5"),
        (HEAD + "[options]\nplayers = 3\n[[players]]", "the pad has 1, but the options say 3"),
        (HEAD + "[[players]]\nviziers = 17", "players[0].viziers: must be 0 to 16, not 17"),
        (HEAD + "[[players]]\nviziers = 9\n" * 2, "players[1].viziers: makes 18 among the"),
        (HEAD + "[[players]]\nname = 7", "players[0].name: must be text, not 7"),
        (HEAD + '[[players]]\nname = "Al"\n' * 2, "players[1].name: is another player's"),
    ],
)
def test_a_bad_pad_is_refused_with_the_file_and_the_cause(run, text, cause):
    ran = score(run, text)
    assert (ran.code, ran.out) == (1, "")
    assert ran.err.startswith("meeplekit score: pad.toml: ") and cause in ran.err
