"""`mk.review` and `meeplekit review`. render/test_browser.py has its page."""

import json
import pickle
from pathlib import Path

import pytest

import meeplekit as mk

from .samples import dealt, last_turn, played


def ending(start):
    """The record of the last turn of a game, played from that tile."""
    record = mk.Record(last_turn(), ["Zoë\x1b[2J", "Bo"])
    record.apply_action(record.state.string_to_action(f"lift {start}"))
    while legal := record.state.legal_actions():
        record.apply_action(legal[0])
    return record


def test_a_win_that_is_thrown_away_is_a_blunder():
    review = mk.review(ending(28), simulations=300)
    [turn] = review.turns
    assert (turn.number, turn.player, turn.loss, turn.mark) == (1, 0, 1, "blunder")
    assert turn.played.text == turn.text
    assert turn.best.text.startswith("lift 0; land elder on 1")
    assert turn.win_chances == [0, 1]
    assert (review.mistakes(), review.mistakes(player=1)) == ([turn], [])
    assert [row["blunder"] for row in review.summary()] == [1, 0]
    assert pickle.loads(pickle.dumps(review)) == review


def test_a_turn_that_wins_loses_nothing():
    [turn] = mk.review(ending(0), simulations=300).turns
    assert (turn.loss, turn.mark, turn.win_chances) == (0, None, [1, 0])


@pytest.mark.parametrize("name", mk.GAMES)
def test_each_turn_of_a_game_is_judged(name):
    record = played(dealt(name))
    review = mk.review(record, simulations=12)
    turns = record.turns()[1:]
    assert [(t.number, t.player, t.text) for t in review.turns] == [
        (t.number, t.player, t.text) for t in turns
    ]
    for turn, true in zip(review.turns, turns, strict=True):
        decisions = [text for text in true.text.split("; ") if not text.startswith("draw ")]
        assert "; ".join(part.played.text for part in turn.parts) == "; ".join(decisions)
        assert 0 <= turn.loss <= 1
        assert all(part.best.value >= part.played.value for part in turn.parts)
    assert review.mistakes(), "random play has some"


def test_a_turn_is_judged_without_hindsight():
    """Neither the other hand nor the cards that came change the verdict on player 0's turn."""
    state, verdicts = dealt("al_cabohne", opener_plants=True), []
    for world in (state.resample(0, 1), state.resample(0, 2)):
        record = mk.Record(world)
        while not record.turns() or "draw" not in record.turns()[-1].text:
            record.apply_action(record.state.legal_actions()[-1])
        [turn] = mk.review(record, simulations=200).turns
        verdicts.append((turn.text, (turn.best.text, turn.loss, turn.win_chances)))
    (text, verdict), (other_text, other_verdict) = verdicts
    assert text != other_text
    assert verdict == other_verdict


@pytest.mark.parametrize(("actions", "turns"), [(0, 0), (4, 4), (5, 4)])
def test_a_turn_that_the_record_breaks_off_is_left_out(actions, turns):
    review = mk.review(played(dealt("five_tribes"), actions), simulations=5)
    assert len(review.turns) == turns
    assert "The record ends here, unfinished." in review.to_html()


def test_the_command_tells_the_mistakes_and_writes_a_page(run):
    ending(28).save("game.txt")
    code, out, _ = run("review", "game.txt", "--simulations", 300, "--html")
    assert code == 0
    assert out.startswith(
        "Turn 1, player 0 (Zoë\\x1b[2J): blunder, 100% lost\n  played   0%  lift 28"
    )
    assert "  better 100%  lift 0; land elder on 1" in out
    review = mk.review(mk.Record.load("game.txt"), simulations=300)
    assert Path("game.review.html").read_text("utf-8") == review.to_html()
    found = json.loads(run("review", "game.txt", "--simulations", 300, "--json").out)
    assert (found["turns"], found["players"]) == (review.rows(), review.summary())


def test_progress_is_shown_when_asked_for(capsys):
    mk.review(played(dealt("five_tribes"), 3), simulations=5, progress=True)
    assert "3/3 turns" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"record": "game.txt"}, "record must be a Record"),
        ({"seconds": -1}, "seconds must be .* not -1"),
        ({"simulations": 0}, "simulations must be"),
        ({"network": len}, "network must be a Network"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(mk.InvalidInput, match=message):
        mk.review(**{"record": ending(0)} | arguments)
