"""`mk.review` and `meeplekit review`. render/test_browser.py has its page."""

import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import meeplekit as mk
from support import ROOT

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
        "Turn 1, player 0 (Zoë\\x1b[2J): blunder, 100% and 21.0 points lost\n  played   0%  lift 28"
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


def test_with_several_rivals_a_verdict_says_whom_the_points_are_lost_to():
    record = mk.arena(mk.load_game("al_cabohne"), ["random"] * 2, games=1, seed=0).record(0)
    turn = mk.review(record, simulations=10).mistakes()[0]
    assert " points against the others' mean" in turn.verdict(record.names)


def test_marks_still_come_when_the_game_is_decided():
    view = last_turn().view(None)
    view["players"][1]["gold"] += 150
    record = mk.Record(mk.position(last_turn().game, view), ["Ann", "Bo"])
    record.apply_actions(ending(28).history())
    review = mk.review(record, simulations=300)
    [turn] = review.turns
    best = turn.best.before.clone()
    best.apply_actions(turn.best.actions)
    (mine, theirs), (could, rivals) = record.state.scores(), best.scores()
    assert (turn.loss, turn.mark) == (0, "blunder")
    assert turn.points_lost == (could - rivals) - (mine - theirs) == 21
    verdict = turn.verdict(record.names)
    assert verdict.startswith(
        "A blunder: it loses 21.0 points, in a game that was as good as lost."
    )
    assert "Better: Ann lifts" in verdict and f"scores {could - mine} more at once" in verdict
    assert [(row["points_lost"], row["skill"]) for row in review.summary()] == [
        (21, "novice"),
        (0, None),
    ]


def beans(decisions):
    record = mk.Record(dealt("al_cabohne"), ["Ann", "Bo"])
    for count in range(decisions):
        record.apply_action(random.Random(count).choice(record.state.legal_actions()))
    return record


def luck_by_hand(turn):
    """Against other futures of each of its draws."""
    state, luck, is_drawing = turn.before.clone(), np.zeros(2), False
    for action in turn.actions:
        if state.is_chance_node() and not is_drawing:
            luck -= mk.States([state] * 1000).with_chance("seeded", 1).evaluate().mean(axis=0)
        is_drawing = state.is_chance_node()
        state.apply_action(action)
        if is_drawing and not state.is_chance_node():
            luck += state.evaluate()
    return luck


def test_luck_is_what_the_draws_brought_beyond_their_expectation():
    record, calls = beans(40), []
    review = mk.review(record, simulations=5, report=lambda *call: calls.append(call))
    deal, *turns = map(luck_by_hand, record.turns())
    count = len(review.turns)
    assert np.array([turn.luck for turn in review.turns]) == pytest.approx(
        np.array(turns[:count]), abs=0.15
    )
    assert [row["luck"] for row in review.summary()] == pytest.approx(deal + sum(turns), abs=0.5)
    assert abs(np.array(turns)).max() > 0.5
    assert calls == [(done + 1, count) for done in range(count)]
    assert "Skill was worth" in review.verdict()


@pytest.mark.parametrize("seeded", [True, False])
def test_each_part_of_a_turn_can_be_played_again(seeded):
    record = beans(30)
    if not seeded:
        record, history = mk.Record(record.start, record.names), record.history()
        record.apply_actions(history)
    review = mk.review(record, simulations=5)
    for turn in review.turns:
        for part, choice in enumerate(turn.parts):
            again = review.record_before(turn.number, part)
            assert again.state.with_chance("explicit") == choice.played.before
            again.apply_actions(choice.played.actions)
            assert again.history() == record.history()[: len(again.history())]
        assert review.record_before(turn.number).state.key() == turn.played.before.key()
    assert review.record == record and again.names == record.names
    for place, cause in [((0, 0), "turn 0 was not reviewed"), ((1, 9), "part must be 0 to")]:
        with pytest.raises(mk.InvalidInput, match=cause):
            review.record_before(*place)


def followed(record, player):
    follower, state = mk.Follower(record.start, player), record.start
    for action in record.history():
        follower.apply(state.public_text(action, player))
        state.apply_action(action)
    return follower


@pytest.mark.parametrize("name", mk.GAMES)
def test_a_followed_game_is_reviewed_from_its_seat(name, run):
    record = played(dealt(name), 10_000 if name == "al_cabohne" else 24)
    follower = followed(record, 1)
    review = mk.review(follower, simulations=5, names=["Ann", "You"])
    own = [turn for turn in mk.review(record, simulations=1).turns if turn.player == 1]
    assert [turn.number for turn in review.turns] == [turn.number for turn in own]
    for turn, true in zip(review.turns, own, strict=True):
        assert [part.played.before.key(1) for part in turn.parts] == [
            part.played.before.key(1) for part in true.parts
        ]
    assert [row["turns"] for row in review.summary()] == [0, len(own)]
    assert pickle.loads(pickle.dumps(review)) == review
    again = review.record_before(own[-1].number, 0).state
    assert (again.chance, again.key(1)) == ("seeded", own[-1].parts[0].played.before.key(1))
    follower.save("table.json")
    code, out, _ = run("review", "table.json", "--simulations", 1, "--html")
    assert code == 0 and "Player 1: " in out and "Player 0: " not in out
    page = Path("table.review.html").read_text("utf-8")
    assert name != "al_cabohne" or ("as player 1 sees it" in page and " wins." not in page)


def test_a_draw_that_went_unseen_has_no_luck():
    follower = mk.Follower(mk.load_game("al_cabohne").new_initial_state(chance="explicit"), 1)
    follower.apply("draw blue; draw fire;" + "draw ?;" * 5 + "draw puff;" * 5)
    follower.apply("draw kidney; draw french; draw runner; plant kidney pile; end turn")
    before = mk.review(follower).luck
    follower.apply("draw ?; draw ?")
    assert mk.review(follower).luck == before
    follower.apply(follower.options()[0])
    while follower.state.current_player() == 1:
        follower.apply(follower.options()[-1])
    while follower.state.is_chance_node():
        follower.apply(follower.options()[0])
    assert mk.review(follower, simulations=1).luck != before


def test_one_position_is_refused(run):
    Path("state.json").write_text(last_turn().to_json())
    code, _, err = run("review", "state.json")
    assert code != 0 and "no turns to review" in err


def test_a_review_that_an_earlier_release_pickled_opens_whole():
    stored = pickle.loads((ROOT / "tests/stored/0.2.0/review.pickle").read_bytes())
    review = stored["review"]
    deal, *turns = map(luck_by_hand, review.record.turns())
    assert [turn.loss for turn in review.turns] == stored["losses"]
    assert review.turns[0].luck == pytest.approx(turns[0], abs=0.25)
    assert review.luck == pytest.approx(deal + sum(turns), abs=0.5)
    assert mk.Review(review.record, review.turns) == review
    with pytest.raises(mk.InvalidInput, match="record must be a Record"):
        mk.Review(None, review.turns)
    for text, parts, fault in [("", [], "parts"), (0, review.turns[0].parts, "text")]:
        with pytest.raises(mk.InvalidInput, match=f"{fault} must be"):
            mk.ReviewedTurn(1, 0, text, parts)
    assert "Ann: " in review.to_html() and len(review.rows()) == len(review.turns) > 1
