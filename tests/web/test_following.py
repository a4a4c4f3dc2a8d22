"""Following a real game on the page, and correcting it."""

import pytest

import meeplekit as mk
from meeplekit._table.session import Session
from meeplekit._table.web.following.table import FollowedTable

from .real_tables import Visitor, opening_texts, played, printed, seen


def following(state, seat):
    return Visitor(FollowedTable(Session.followed(mk.Follower(state, seat))))


def entered(name, count, **slips):
    """A visitor who has entered so many turns from seat 0, and the true turns."""
    turns = played(name).turns()[1 : count + 1]
    visitor = Visitor.setting_up(name, **opening_texts(turns[0].before, 0) | slips)
    visitor.send("submit")
    visitor.send("play", line=";".join(text for turn in turns for text in seen(turn, 0)))
    return visitor, turns


def click_through(visitor, turn, seat):
    """Enter a turn by the page's choices alone."""
    texts, drops = seen(turn, seat), [one for one in turn.effects() if one["kind"] == "drop"]
    while texts:
        offered = visitor.room.screen._show()[1]
        if offered[0].draft is not None:
            drop = drops.pop(0)
            place = [one.draft.drops[-1] for one in offered].index((drop["tile"], drop["tribe"]))
        else:
            lines = [choice.line.split(";") for choice in offered]
            place = next(n for n, line in enumerate(lines) if texts[: len(line)] == line)
        del texts[: len([*filter(None, offered[place].line.split(";"))])]
        page = visitor.send("choose", choice=place)
    return page


@pytest.mark.parametrize("name", mk.GAMES)
def test_the_last_turns_of_a_real_game_are_clicked_to_its_end(name):
    turns = played(name).turns()[-9 if name == "five_tribes" else -4 :]
    visitor = following(turns[0].before, 1)
    for turn in turns:
        assert visitor.page()["advise"] == (turn.player == 1)
        page = click_through(visitor, turn, 1)
    assert visitor.follower.state.view(1) == turns[-1].after.view(1)
    assert page["status"] == "over"
    assert ("No winner yet" in page["prompt"]) == (name == "grand_carnival")
    assert visitor.send("recall", turn=1)["markup"]


def test_a_rival_is_offered_every_card_that_they_might_hold():
    visitor = following(printed("al_cabohne").new_initial_state(7), 1)
    labels = [choice["label"] for choice in visitor.page()["choices"]]
    assert labels == [f"Plant {bean}" for bean in mk.al_cabohne.BEANS]
    assert visitor.choose("Plant runner")["log"][0]["text"].count("runner") == 1


def test_a_rivals_sibittis_is_entered_a_djinn_at_a_time():
    fields = {"phase": "sale", "player": 1, "djinn_row": []}
    fields["players"] = [{}, {"djinns": ["Sibittis"], "elders": 2}]
    visitor = following(mk.position(printed("five_tribes"), fields), 0)
    for label in ["Use Sibittis paying two elders", "3 cards drawn", "Leta", "Boaz"]:
        assert len(visitor.choose(label)["choices"]) <= 21
    visitor.send("undo")
    visitor.choose("Utug")
    visitor.choose("Enki")
    assert visitor.follower.seen[-1] == "keep leta discarding enki and utug"


def test_an_earlier_turn_is_corrected_and_what_followed_is_kept():
    visitor, turns = entered("five_tribes", 12)
    before = visitor.follower
    was = visitor.send("correct", turn=8)["correction"]["was"].split("; ")
    assert was == seen(turns[7], 0) and visitor.follower == before
    place = next(n for n, text in enumerate(was) if text.startswith("draw"))
    other = "draw pottery" if was[place] != "draw pottery" else "draw wheat"
    assert visitor.send("play", line=";".join(was[:place]))["correction"]["begun"]
    assert visitor.follower == before
    page = visitor.send("play", line=";".join([other, *was[place + 1 :]]))
    assert page["correction"] is None and len(page["log"]) == 12
    changed = [
        new for old, new in zip(before.seen, visitor.follower.seen, strict=True) if old != new
    ]
    assert changed == [other]
    visitor.send("undo")
    assert visitor.follower == before


def test_a_slip_in_the_set_up_is_corrected_and_what_followed_is_kept():
    true = opening_texts(played("grand_carnival").turns()[1].before, 0)
    visitor, turns = entered("grand_carnival", 6, tricks="", seat="Player 1")
    visitor.send("set_up")
    assert visitor.fields()["railyard"]["text"] == true["railyard"]
    visitor.send("enter", texts={"tricks": true["tricks"], "seat": "Player 0"})
    assert visitor.send("submit")["advise"] == (turns[-1].after.current_player() == 0)
    assert visitor.follower.state.view(0) == turns[-1].after.view(0)


def test_the_deal_of_a_game_begun_in_the_terminal_is_corrected_too():
    turns = played("al_cabohne").turns()[:2]
    visitor = following(turns[0].before, 1)
    visitor.send("play", line=";".join(seen(turns[0], 1) + seen(turns[1], 1)))
    visitor.send("set_up")
    visitor.send("enter", texts={"hand": "5 puff"})
    visitor.send("submit")
    assert visitor.follower.seen == seen(turns[1], 1)
    assert visitor.follower.state.view(1)["players"][1]["hand"] == ["puff"] * 5


@pytest.mark.parametrize("ending", ["enter it again", "cancel", "drop", "correct again"])
def test_a_turn_that_no_longer_fits_waits_with_the_later_ones(ending):
    visitor, _ = entered("five_tribes", 4)
    before = visitor.follower
    visitor.send("correct", turn=2)
    visitor.send("play", line="bid 12")
    kept = visitor.follower
    visitor.send("correct", turn=1)
    waiting = visitor.send("play", line="bid 12")["correction"]
    assert (waiting["turn"], waiting["later"]) == (2, 2) and "12" in waiting["cause"]
    assert visitor.follower == kept
    if ending == "enter it again":
        visitor.send("play", line="bid 8")
        assert visitor.follower.seen == ["bid 12", "bid 8", *before.seen[2:]]
    elif ending == "correct again":
        visitor.send("correct", turn=1)
        visitor.send("play", line="bid 3")
        assert visitor.follower.seen == ["bid 3", "bid 12", *before.seen[2:]]
    else:
        assert visitor.send(ending)["correction"] is None
        assert visitor.follower.seen == (kept.seen if ending == "cancel" else ["bid 12"])


def test_a_refused_step_changes_nothing_and_its_option_is_set_in_the_set_up():
    visitor = following(mk.position(printed("al_cabohne"), {"phase": "plant"}), 1)
    visitor.send("play", line="plant puff; plant runner; reveal")
    before = visitor.follower
    for line in ["", "draw runner; draw gold"]:
        with pytest.raises(mk.Error):
            visitor.send("play", line=line)
    assert visitor.follower == before
    visitor.send("set_up")
    visitor.send("enter", texts={"protect_single_cards": "no"})
    visitor.send("submit")
    assert visitor.follower.seen == before.seen
    assert not visitor.follower.game.options["protect_single_cards"]


def test_no_winner_or_total_rests_on_cards_that_were_never_seen():
    fields = {"phase": "over", "players": [{}, {"hidden_cards": {"ivory": 1}}]}
    state = mk.position(printed("five_tribes"), fields)
    blind, seeing = following(state, 0).page(), following(state, 1).page()
    assert "never saw the cards of Player 1" in blind["prompt"]
    assert [line["total"] for line in blind["result"]["points"]] == [50, "?"]
    assert seeing["prompt"] == "Game over: Player 1 wins."
