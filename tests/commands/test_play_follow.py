"""`meeplekit play --follow`."""

import re
from pathlib import Path

import pytest

import meeplekit as mk
from support import ROOT

from .samples import POSITIONS, dealt, played

MANUAL = ROOT / "docs" / "following.md"


@pytest.fixture(autouse=True)
def quick_advice(monkeypatch):
    monkeypatch.setattr("meeplekit._table.session.HINT_SECONDS", 0.002)


def seen_by(seat, record):
    """A line for each turn, as that seat sees it."""
    lines = []
    for turn in record.turns():
        state, texts = turn.before, []
        for action in turn.actions:
            texts.append(state.public_text(action, seat))
            state.apply_action(action)
        lines.append("; ".join(texts))
    return lines


@pytest.mark.parametrize("name", mk.GAMES)
def test_a_whole_game_is_followed_in_two_sittings_with_advice_on_each_turn(run, name):
    record = played(dealt(name, rules="published"))
    lines = seen_by(1, record)
    first = run("play", name, "--follow", "--seat", 1, "--save", "table.json", typed=lines[:9])
    assert first.out.endswith("To go on: meeplekit play table.json\n")
    second = run("play", "table.json", typed=lines[9:])
    assert (first.code, first.err, second.code, second.err) == (0, "", 0, "")
    assert mk.Follower.load("table.json").state.view(1) == record.state.view(1)
    assert re.search(r"Winners?: ", second.out)
    mine = [turn for turn in record.turns()[9:] if turn.player == 1]
    advised = re.findall(r"^Advice, \d+% to win: ", second.out, re.MULTILINE)
    assert len(advised) == sum(len(turn.before.legal_actions()) > 1 for turn in mine)


def test_what_cannot_have_happened_is_refused_and_a_slip_is_undone(run):
    typed = ["fire, blue", "draw ?", "puff; draw gold", "runner", "undo", "hint", "kidney"]
    code, _, err = run("play", "al_cabohne", "--follow", typed=typed)
    [path] = Path().glob("al_cabohne-*.json")
    assert (code, mk.Follower.load(path).seen) == (0, ["draw fire", "draw blue", "draw kidney"])
    assert "draw ?" in err and "draw gold" in err and "only when the decision is yours" in err


def test_a_typed_position_is_followed_from_the_seat_to_move(run):
    out = run(
        "play", POSITIONS["five_tribes"], "--follow", "--save", "t.json", typed=["lift 14"]
    ).out
    assert "Advice" in out and mk.Follower.load("t.json").seen == ["lift 14"]
    code, _, err = run("play", "t.json", "--follow", "--seat", 1)
    assert code == 1 and "follows seat 0, not 1" in err


def test_a_carnival_is_followed_to_its_winner_with_a_real_box(run):
    box = {"foundations": {"ww/ww": 20, "ss/ss": 20}}
    record = mk.Record(dealt("grand_carnival", components=box))
    while not record.state.is_terminal():
        record.apply_action(record.state.heuristic_action())
    lines = seen_by(0, record)
    first = run("play", "grand_carnival", "--follow", "--save", "t.json", typed=lines[:30])
    second = run("play", "t.json", typed=lines[30:])
    assert (first.err, second.err) == ("", "") and "stand-ins for board.entrances" in first.out
    assert "Advice" in second.out and "Winner" not in second.out
    Path("box.toml").write_text(
        re.sub(r"(?s).*(\[scoring.*?)\n\n.*", r"\1", second.out).replace("?", "1")
    )
    assert re.search("Winners?: ", run("play", "t.json", "--option", "components=box.toml").out)


def test_a_game_goes_on_under_the_option_that_a_refusal_names(run):
    deal = [
        "fire, Blaue Bohne",
        "Feuerbohne, puff bean, PUFFBOHNE, kidney, kidney",
        "?, ?, ?, ?, ?",
    ]
    err = run("play", "al_cabohne", "--follow", "--save", "t.json", typed=[*deal, "draw broad"]).err
    assert "the option opener_plants=false would allow it" in " ".join(err.split())
    before = Path("t.json").read_bytes()
    ran = run("play", "t.json", "--option", "opener_plants=false", typed=["draw broad"])
    [path] = Path().glob("al_cabohne-*.json")
    assert (ran.err, Path("t.json").read_bytes()) == ("", before)
    assert mk.Follower.load(path).seen == [*mk.Follower.load("t.json").seen, "draw broad"]
    assert mk.Follower.load(path).game.options["mafia_gifts"]


@pytest.mark.parametrize("command", [["analyse", "--simulations=9"], ["play", "--follow"]])
@pytest.mark.parametrize(
    ("name", "cut", "missing"),
    [
        ("five_tribes", r"(djinn_)?row = .*", "row, djinn_row"),
        ("five_tribes", r'tiles = """[^"]*"""', "tiles"),
        (
            "grand_carnival",
            r"(attractions = \{|tricks|railyard).*",
            "railyard, attractions, tricks",
        ),
        ("al_cabohne", r"(hand|bosses) = .*", "players[0].hand, bosses"),
    ],
)
def test_no_advice_rests_on_open_facts_that_were_not_given(run, command, name, cut, missing):
    assert run(*command, POSITIONS[name]).code == 0
    Path("t.toml").write_text(re.sub(f"(?m)^{cut}", "", POSITIONS[name].read_text()))
    files, ran = sorted(Path().iterdir()), run(*command, "t.toml")
    assert (ran.code, ran.out, sorted(Path().iterdir())) == (1, "", files)
    assert f"missing: {missing}; add them" in ran.err
    assert run(*command, "t.toml", "--seed", 0).code == 0


def test_a_draw_that_is_due_in_a_typed_position_is_not_made_up(run):
    Path("t.toml").write_text(POSITIONS["al_cabohne"].read_text().replace("cultivate", "draw"))
    assert "a draw that is due" in run("analyse", "t.toml").err
    run("play", "t.toml", "--follow", "--seat", 0, "--save", "t.json", typed=["puff"])
    follower = mk.Follower.load("t.json")
    assert follower.seen == ["draw puff"] and follower.game.options["mafia_gifts"]


def test_a_rival_is_not_advised_from_a_guessed_hand(run):
    mk.Follower(mk.load_position(POSITIONS["al_cabohne"]), 1).save("t.json")
    assert "player 1 has not seen players[0].hand" in run("analyse", "t.json").err
    assert run("analyse", "t.json", "--seed", 1, "--simulations", 9).code == 0


def test_a_file_is_a_follower_by_its_format_alone(run):
    state = dealt("al_cabohne")
    Path("f.json").write_text(mk.Follower(state, 0).to_json().replace("meeplekit f", "Meeplekit F"))
    assert mk.load_position("f.json").view(0) == state.view(0)
    Path("s.json").write_text(state.to_json().replace('"al_cabohne"', '"meeplekit follower"'))
    assert "game: unknown name" in run("analyse", "s.json").err


def test_no_winner_rests_on_cards_that_were_never_seen(run):
    fields = {"phase": "over", "players": [{}, {"hidden_cards": {"ivory": 1}}]}
    state = mk.position(mk.load_game("five_tribes"), fields)
    for seat in (0, 1):
        mk.Follower(state, seat).save(f"{seat}.json")
    blind, seeing = run("play", "0.json").out, run("play", "1.json").out
    assert "never saw the cards of player 1" in blind and "Winner" not in blind
    assert "Winner: player 1." in seeing


def test_a_trick_that_our_deck_lacks_can_be_left_out(run):
    typed = ["diagonal tickets", "juggling"]
    err = run("play", "grand_carnival", "--follow", "--save", "t.json", typed=typed).err
    assert "tricks=NAME,NAME" in err
    run("play", "t.json", "--option", "tricks=diagonal tickets", "--save", "u.json", typed=["i3"])
    assert mk.Follower.load("u.json").seen == ["deal i3"]


def test_a_meeples_letter_means_that_meeple_and_no_letter_shifts(run):
    tiles = ["a"] * 5 + ["b"] * 4 + ["c", "d", "e"] + ["f"] * 6 + ["g"] * 8 + ["h"] * 4
    typed = [*tiles, "b", "wgb", "Y, r", "draw rr", "yyy " * 5, "y", "w", "a"]
    ran = run("play", "five_tribes", "--follow", "--save", "t.json", typed=typed)
    view = mk.Follower.load("t.json").state.view(0)
    assert view["tiles"][4:7] == ["village", "sacred place 6", "sacred place 6"]
    assert view["tiles"][-1] == "large market"
    assert view["meeples"][:9] == ["wgb", "ybr", "yrr", "yyy", "yyy", "yyy", "yyy", "yyw", ""]
    assert "b) draw builder" in ran.out and "holds none" in " ".join(ran.err.split())


def test_the_tricks_that_we_lack_are_told_at_the_start(run):
    out = " ".join(run("play", "grand_carnival", "--follow").out.split())
    assert "lacks 8 of the box's 14 Tricks of the Trade: all but diagonal tickets, walk on" in out


def test_the_manuals_session_is_what_the_command_does(run):
    session = re.search(r"(?s)```text\n\$ meeplekit (.*?)```", MANUAL.read_text())[1]
    command, *lines = session.splitlines()
    ran = run(*command.split(), typed=re.findall(r"(?m)^[\w ]+> (.*)", session))
    refusal = ran.err.splitlines()
    assert refusal and set(refusal) <= set(lines)
    printed = iter(ran.out.splitlines())
    for line in (line for line in lines if line not in refusal):
        assert any(one.startswith(line.removesuffix("...")) for one in printed), line
