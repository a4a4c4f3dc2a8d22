"""`meeplekit play --follow`."""

import re
from pathlib import Path

import pytest

import meeplekit as mk

from .samples import POSITIONS, dealt, played


@pytest.fixture(autouse=True)
def quick_advice(monkeypatch):
    monkeypatch.setattr("meeplekit._session.HINT_SECONDS", 0.002)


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
    record = played(dealt(name))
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
