"""A record replays exactly, is read however it was saved, and names any fault."""

import pickle
import re
from pathlib import Path

import pytest

import meeplekit as mk

from .samples import SAVED_AS, dealt, played

# Written by version 1 of the format, which must be read for ever.
FROZEN = sorted((Path(__file__).parent / "records").glob("*.txt"))

BEANS = """\
meeplekit record 1
game: al_cabohne
rules version: 1
option players: 2
option hand_size: 2
option opener_plants: false
option reveal: "piles"
option mafia_gifts: false
option protect_single_cards: false
name 0: "Zoë"

deal: draw blue; draw fire; draw puff; draw puff; draw runner; draw broad; draw kidney
deal: draw french; draw runner

1. player 0: plant french pile; end turn; draw broad; draw broad
2. player 1: plant runner pile; discard kidney pile; plant runner
"""
# Options that a record leaves out are written with their defaults.
WRITTEN = BEANS.replace("name 0", 'option new_deck: "shuffled"\noption run_out: "needed"\nname 0')

every_game = pytest.mark.parametrize("name", mk.GAMES)


def fault(text):
    with pytest.raises(mk.InvalidInput) as caught:
        mk.Record.from_text(text)
    return str(caught.value)


def test_the_text_means_what_it_says_and_is_written_back_unchanged():
    record = mk.Record.from_text(BEANS)
    view = record.state.view(None)
    assert record.names == ("Zoë", "player 1")
    assert view["bosses"] == {"al": {"blue": 1}, "don": {"fire": 1}}
    assert [seat["hand"] for seat in view["players"]] == [["puff"] * 2 + ["broad"] * 2, ["broad"]]
    assert [seat["fields"] for seat in view["players"]] == [{"french": 1}, {"runner": 2}]
    assert [(turn.number, turn.player) for turn in record.turns()] == [(0, -1), (1, 0), (2, 1)]
    assert record.to_text() == WRITTEN == mk.Record.from_text(WRITTEN).to_text()


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.stem)
def test_records_of_version_1_are_still_read(path):
    record = mk.Record.load(path)
    assert f"scores: {record.state.scores()}" in path.read_text("utf-8")
    assert record.state.chance == "seeded"


@every_game
@pytest.mark.parametrize("skipped", [0, 30])
def test_a_record_keeps_the_game_and_its_future(name, skipped):
    start = played(dealt(name), skipped).state
    for actions in (0, 25, 10_000):
        record = played(start, actions)
        copy = mk.Record.from_text(record.to_text())
        assert copy == record == pickle.loads(pickle.dumps(record))
        assert copy.state.to_json() == record.state.to_json()
        assert ("\nstart " in record.to_text()) == (skipped > 0)


@every_game
@pytest.mark.parametrize("skipped", [0, 30])
@pytest.mark.parametrize("seed_line", ["", "seed: 8"])
def test_the_draws_decide_and_not_the_seed(name, skipped, seed_line):
    record = played(played(dealt(name), skipped).state)
    copy = mk.Record.from_text(record.to_text().replace("seed: 7", seed_line))
    assert (copy.state, copy.history()) == (record.state, record.history())
    assert copy.state.chance == "explicit"


@every_game
def test_an_explicit_game_is_recorded_up_to_any_step(name):
    game = mk.load_game(name)
    for steps in (0, 3, 170):
        record = played(game.new_initial_state(chance="explicit"), steps)
        assert mk.Record.from_text(record.to_text()).state == record.state


@every_game
def test_turns_join_up_and_each_is_one_line(name):
    record = played(dealt(name))
    state, lines = record.start, record.to_text().splitlines()
    for turn in record.turns():
        assert turn.before == state
        state.apply_actions(turn.actions)
        assert turn.after == state
        assert turn.number == 0 or f"{turn.number}. player {turn.player}: {turn.text}" in lines
    assert state == record.state


def test_own_components_travel_in_the_record():
    card = {"requirement": "foundations", "at_least": 2, "ability": "turn_foundations"}
    box = {"scoring": {"mallet": -3}, "tricks": {"Early_Bird": card}}
    record = played(dealt("grand_carnival", components=box, tricks=["early_bird"]))
    assert mk.Record.from_text(record.to_text()).game == record.game


def test_undo_and_refusals_leave_no_trace():
    record = played(dealt("al_cabohne"), 9)
    before, future = record.to_text(), record.state.to_json()
    action = record.state.legal_actions()[-1]
    with pytest.raises(mk.IllegalAction):
        record.apply_actions([action, 169])
    record.state.apply_action(action)
    record.apply_action(action)
    assert record.undo() == action
    assert (record.to_text(), record.state.to_json()) == (before, future)
    with pytest.raises(mk.IllegalAction, match="nothing to undo"):
        mk.Record(dealt("al_cabohne")).undo()


@pytest.mark.parametrize(
    "name", ['<b>"A" # \\ B</b>', " two\nlines\r", "\x1b[2J\u2028", "", "雪 “x”", "a\u200bb"]
)
def test_any_name_comes_back(name, tmp_path):
    mk.Record(dealt("al_cabohne"), [name, "Bo"]).save(tmp_path / "game.txt")
    assert mk.Record.load(tmp_path / "game.txt").names == (name, "Bo")


def test_a_name_in_quotes_keeps_its_unusual_spaces(tmp_path):
    name = "Zoë\N{NO-BREAK SPACE}de\N{IDEOGRAPHIC SPACE}Vries"
    text = BEANS.replace(" ", "\N{NO-BREAK SPACE}").replace("Zoë", name)
    (tmp_path / "game.txt").write_text(text, "utf-8")
    assert mk.Record.load(tmp_path / "game.txt").names[0] == name


@pytest.mark.parametrize("names", ["Ana", ["Ana", 3], ["Ana", "o" * 1001]])
def test_bad_names_are_refused(names):
    with pytest.raises(mk.InvalidInput, match="name"):
        mk.Record(dealt("al_cabohne"), names)


@pytest.mark.parametrize("how", SAVED_AS)
def test_however_it_was_saved(how, tmp_path):
    (tmp_path / "game.txt").write_bytes(SAVED_AS[how](BEANS))
    assert mk.Record.load(tmp_path / "game.txt").to_text() == WRITTEN


@every_game
def test_any_letter_case(name):
    record = played(played(dealt(name), 30).state, 20)
    assert mk.Record.from_text(record.to_text().upper()) == record


@pytest.mark.parametrize(
    "old, new",
    [
        ('"Zoë"', "Zoë"),
        ('"Zoë"', "“Zoë”  # she deals"),
        ('"piles"', "“piles”"),
        ('"piles"', "piles"),
        ("meeplekit", "# Sunday: at home\nmeeplekit"),
        ("end turn;", "end  turn ;  # why?\nplayer 0:"),
        ("2. player 1", "Player 1 "),
        ("rules version: 1\noption players: 2\n", ""),
        ("plant french", "plant\u200b french"),
    ],
)
def test_however_it_was_typed(old, new):
    written = mk.Record.from_text(BEANS.replace(old, new)).to_text()
    assert re.sub(r"^#.*\n|  #.*", "", written) == WRITTEN


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("record 1", "record 3", "line 1: format version 3 is from a newer meeplekit"),
        ("version: 1", "version: 99\noption new: 1", "line 3: rules version 99 is from a newer"),
        ("meeplekit record 1", "hello", "line 1: not a record"),
        ("game: al_cabohne\n", "", "the line 'game: NAME' is missing"),
        ("al_cabohne", "chess", "line 2: game: unknown name 'chess'"),
        ("players: 2", "players: 5", "options.players: must be 1 to 2, not 5"),
        ("players: 2", "players: [2", "line 4: '[2' is not a JSON value"),
        ("name 0", "name 2", "line 10: the seats are 0 to 1, not 2"),
        ('"Zoë"', '"Zoë', "line 10: the name"),
        ("name 0", "game", "line 10: 'game' is given twice"),
        ("name 0", "colour", "line 10: unknown label 'colour'"),
        ('name 0: "Zoë"', "seed: -1", "line 10: seed must be a whole number"),
        ('name 0: "Zoë"', "start turn: 3", "start: phase: must be given in full"),
        ("plant french", "plant frensh", "line 15: 'plant frensh pile': no such action; did you"),
        ("plant french", "plant \ud800", "line 15: 'plant ? pile': no such action"),
        ("plant french", "plant blue", "line 15: 'plant blue pile': "),
        ("; draw broad\n2", "\n2", "line 16: 'plant runner pile': not the draw that is due"),
        (
            "draw kidney",
            "draw kidny",
            "line 12: 'draw kidny': not the draw that is due, such as 'draw kidney'",
        ),
        ("2. player 1", "2. player 0", "line 16: 'plant runner pile': player 1 is to move"),
        ("2. player 1", "3. player 1", "line 16: 'plant runner pile': this is turn 2, not turn 3"),
        ("1. player 0", "deal", "line 15: 'plant french pile': the deal is over"),
        ("plant runner\n", "plant runner\nscores: [0, 0]", "line 17: scores are given, but"),
    ],
)
def test_a_fault_names_its_place_and_its_cause(old, new, message):
    assert fault(BEANS.replace(old, new)).startswith(message)


def test_a_finished_game_is_checked_to_its_end():
    text = played(dealt("al_cabohne")).to_text()
    assert "the scores are" in fault(re.sub("scores: .*", "scores: [99, 0]", text))
    assert "'end turn': the game is over" in fault(f"{text}player 0: end turn")
    assert "it is empty" in fault(" \n")


def test_a_record_cannot_make_us_read_another_file(tmp_path):
    (tmp_path / "box.toml").write_text("")
    text = f'meeplekit record 1\ngame: grand_carnival\noption components: "{tmp_path}/box.toml"'
    assert "components" in fault(text)


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "game.txt").write_text("meeplekit record 1")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match=r"game\.txt"):
        mk.Record.from_text(BEANS).save(tmp_path / "game.txt")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["meeplekit record 1"]
