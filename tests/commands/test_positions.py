"""Positions from files."""

import json

import pytest

import meeplekit as mk

from .samples import POSITIONS, SAVED_AS, dealt, played

every_game = pytest.mark.parametrize("name", mk.GAMES)


@pytest.fixture
def load(tmp_path):
    def from_contents(contents, **settings):
        data = contents if isinstance(contents, bytes) else contents.encode()
        (tmp_path / "table").write_bytes(data)
        return mk.load_position(tmp_path / "table", **settings)

    return from_contents


def test_the_examples_hold_what_they_say():
    tribes, carnival, beans = (mk.load_position(POSITIONS[name]).view(None) for name in mk.GAMES)
    assert (tribes["tiles"][7], tribes["meeples"][3]) == ("sacred place 12", "yyr")
    assert [seat["gold"] for seat in tribes["players"]] == [41, 52]
    assert carnival["players"][0]["attractions"][0]["shape"] == "v3"
    assert (beans["phase"], beans["active"], beans["mafia_coins"]) == ("cultivate", 0, 2)


def test_the_seed_samples_only_what_is_hidden():
    first, again, other = (mk.load_position(POSITIONS["al_cabohne"], seed) for seed in (1, 1, 2))
    hands = [[seat["hand"] for seat in state.view(None)["players"]] for state in (first, other)]
    assert first.to_json() == again.to_json()
    assert hands[0][0] == hands[1][0]
    assert hands[0][1] != hands[1][1]


@every_game
@pytest.mark.parametrize("how", SAVED_AS)
def test_however_it_was_saved(load, name, how):
    assert load(SAVED_AS[how](POSITIONS[name].read_text())) == mk.load_position(POSITIONS[name])
    state = played(dealt(name), 20).state
    indented = json.dumps(json.loads(state.to_json()), indent=1)
    assert load(SAVED_AS[how](indented)).to_json() == state.to_json()


@every_game
def test_any_letter_case_and_curly_quotes(load, name):
    text, expected = POSITIONS[name].read_text(), mk.load_position(POSITIONS[name])
    assert load(text.upper()) == load(text.title()) == expected
    assert load(text.replace(' "', " “").replace('["', "[“").replace('"', "”")) == expected


def test_true_and_false_in_any_case_but_not_in_text(load, tmp_path):
    (tmp_path / "TRUE").write_text("[scoring]\nbarker = 7")
    game = load('game = "grand_carnival"\n[options]\nexact_steps = TRUE\ncomponents = "TRUE"').game
    assert game.options["exact_steps"] is True
    assert game.options["components"]["scoring"]["barker"] == 7  # found beside the position


@pytest.mark.parametrize(
    "text, players",
    [
        ('game = "Five Tribes"', 2),
        ('game = "five_tribes"\nplayers = 4', 4),
        ('game = "five_tribes"\n[[players]]\n[[players]]\n[[players]]', 3),
        ('game = "al_cabohne"\n[options]\nplayers = 1\n[[players]]\ncoins = 2', 1),
    ],
)
def test_the_number_of_players(load, text, players):
    assert load(text).game.num_players() == players


def test_a_record_gives_its_last_position(load):
    record = played(dealt("five_tribes"), 20)
    assert load(record.to_text()).to_json() == record.state.to_json()


@pytest.mark.parametrize(
    "text, message",
    [
        ("\n", "the file is empty"),
        ("turn = 1", "a position starts with a line such as game ="),
        ('game = "chess"', "game: unknown name 'chess'"),
        ('game = "al_cabohne"\nturn = ', "line 2: 'turn =': not valid TOML"),
        ('game = "al_cabohne"\nphase = cultivate', "text in quotes"),
        ('game = "al_cabohne"\nversion = 2', "version 2 is from a newer meeplekit"),
        ('game = "al_cabohne"\nturn = 1\nTurn = 2', "turn: is given twice"),
        ('game = "al_cabohne"\ntabel = {}', "unknown key 'tabel'; did you mean 'table'?"),
        ('game = "al_cabohne"\nturn = 2026-01-01', "turn: cannot be of type date"),
        ('game = "al_cabohne"\noptions = 3', "options: must be a table"),
        ('game = "al_cabohne"\n[options]\nname = "x"', "unknown key 'name'"),
        ('game = "al_cabohne"\n[[players]]\ncoins = 1', "players: has one table"),
        ('game = "al_cabohne"\n[players]\ncoins = 1', "double brackets"),
        ('game = "al_cabohne"\nplayers = 1\n[options]\nplayers = 2', "the options say otherwise"),
        ('game = "five_tribes"\n[[players]]\n[[players]]\ngold = -1', "players[1].gold: must be"),
        ('{"format": "meeplekit state", ', "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n\x00\x81", "not text"),
    ],
)
def test_a_fault_names_the_file_the_place_and_the_cause(load, tmp_path, text, message):
    with pytest.raises(mk.InvalidInput) as caught:
        load(text)
    assert str(caught.value).startswith(f"{tmp_path / 'table'}: ")
    assert message in str(caught.value)
