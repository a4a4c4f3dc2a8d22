"""The replay page as a file. test_browser.py uses it."""

import html
import re

import pytest

import meeplekit as mk
from meeplekit.render.page import replay_page
from meeplekit.render.page.frames import split_frames
from render.pictures import random_record


@pytest.mark.parametrize("name", mk.GAMES)
def test_the_steps_hold_all_that_was_played_after_the_deal(name):
    record = random_record(mk.load_game(name), 1)
    deal, *turns = record.turns()
    *frames, last = split_frames(record)
    state = deal.after
    for frame in frames:
        assert frame.state == state
        state.apply_actions(frame.actions)
    assert last.state == state == record.state
    assert "; ".join(frame.text for frame in frames) == "; ".join(turn.text for turn in turns)
    assert {frame.number for frame in frames} == {turn.number for turn in turns}


@pytest.mark.parametrize(
    ("name", "players"), [("five_tribes", 4), ("grand_carnival", 4), ("al_cabohne", 2)]
)
def test_a_whole_game_is_small_and_refers_to_nothing_outside(name, players):
    page = replay_page(random_record(mk.load_game(name, players=players), 1))
    assert len(page.encode()) < 400_000
    assert set(re.findall(r"\w+://[\w./]+", page)) == {"http://www.w3.org/2000/svg"}
    assert not re.search(r"src=|url\(|@import|<link", page)


@pytest.mark.parametrize(
    ("coins", "mafia", "result"),
    [
        ([9, 4], 5, "Game over: Ana wins."),
        ([4, 4], 5, "Game over: the mafia wins."),
        ([4, 5], 5, "Game over: Bo and the mafia share the win."),
    ],
)
def test_the_result_is_told(coins, mafia, result):
    players = [{"coins": count} for count in coins]
    fields = {"phase": "over", "players": players, "mafia_coins": mafia}
    record = mk.Record(mk.position(mk.load_game("al_cabohne"), fields), ["Ana", "Bo"])
    assert result in html.unescape(replay_page(record))


@pytest.mark.parametrize("chance", ["seeded", "explicit"])
def test_a_record_with_no_turn_has_a_page(chance):
    record = mk.Record(mk.load_game("five_tribes").new_initial_state(seed=1, chance=chance))
    assert "The record ends here, unfinished." in replay_page(record)
