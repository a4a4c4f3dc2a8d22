"""The score pad, and the names printed on the cards."""

import pytest

import meeplekit as mk
from meeplekit import al_cabohne
from support import play, walk

from .positions import own, position, seen


def test_a_pad_sells_the_fields():
    players = [{"name": "Zoë", "coins": 11, "fields": {"fire": 6, "blue": 3}}, {}]
    assert al_cabohne.score(players, mafia={"coins": 9, "fields": {"runner": 4}}) == [
        {"name": "Zoë", "coins": 11, "fields": 2, "total": 13},
        {"coins": 0, "fields": 0, "total": 0},
        {"name": "mafia", "coins": 9, "fields": 2, "total": 11},
    ]


@pytest.mark.parametrize("players", [1, 2])
def test_a_pad_agrees_with_the_game(players):
    for state in list(walk(mk.load_game("al_cabohne", players=players), seed=3))[::7]:
        view = state.view(None)
        seats = [{"coins": seat["coins"], "fields": seat["fields"]} for seat in view["players"]]
        crops = {bean: cards for crop in view["bosses"].values() for bean, cards in crop.items()}
        *lines, mafia = al_cabohne.score(seats, {"coins": view["mafia_coins"], "fields": crops})
        assert (lines, mafia["total"]) == (state.score_breakdown(), state.mafia_score())


@pytest.mark.parametrize(
    ("players", "mafia", "message"),
    [
        ([{"coins": -1}], None, r"players\[0\].coins: must be 0 to 116, not -1"),
        ([{"gold": 1}], None, "unknown key 'gold'"),
        ([{}, {}, {}], None, "players: must have 1 to 2 items"),
        ([{"fields": dict.fromkeys(al_cabohne.BEANS[:4], 1)}], None, "4 beans cannot grow in 3"),
        ([{"fields": {"runner": 7}}] * 2, None, "14 runner cards, but the box has 13"),
        ([{"fields": dict.fromkeys(al_cabohne.BEANS[:3], 116)}], None, "116 blue cards"),
        ([{"coins": 60}], {"coins": 57}, "mafia: makes 117 cards"),
        ([{}, {}], {"fields": {"blue": 1, "fire": 1, "puff": 1}}, "3 beans cannot grow in 2"),
        ([{}], {"fields": {"blue": 8}}, "al would have sold 8 blue"),
        ([{}], {"fields": {"blue": 6, "fire": 6}}, "don would have sold 6 fire"),
        ([{"fields": {"fire": 1, "Feuerbohne": 2}}], None, "Feuerbohne: is given twice"),
    ],
)
def test_an_impossible_count_is_refused(players, mafia, message):
    with pytest.raises(mk.InvalidInput, match=message):
        al_cabohne.score(players, mafia)


@pytest.mark.parametrize(
    ("printed", "bean"),
    [
        ("Blaue Bohne", "blue"),
        ("Kidneybohne", "kidney"),
        ("feuerbohne", "fire"),
        ("PUFFBOHNE", "puff"),
        ("Saubohne", "broad"),
        ("Brechbohne", "french"),
        ("Stangenbohne", "runner"),
    ],
)
def test_printed_names_are_read_wherever_a_bean_is_typed(printed, bean):
    assert al_cabohne.harvest_value(printed, 6) == al_cabohne.harvest_value(bean, 6) > 0
    assert al_cabohne.score([{"fields": {printed: 6}}]) == al_cabohne.score([{"fields": {bean: 6}}])
    state = position("plant", hand=[printed], fields={printed: 1}, discards=[printed])
    play(state, f"plant {printed}", "reveal")
    assert (own(state, "fields"), seen(state, "discards")) == ({bean: 2}, [bean])
    assert state.string_to_action(f"draw {printed}") == al_cabohne.BEANS.index(bean)
