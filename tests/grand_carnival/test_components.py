"""The components file, and a user's own laid over it."""

import json
import tomllib
from importlib.resources import files

import pytest

import meeplekit as mk
from meeplekit.grand_carnival import SHAPES
from support import offered, walk

from .tables import fairground, table

SHIPPED = (files("meeplekit") / "data" / "grand_carnival.toml").read_text()
MY_BOX = """
[board]
entrances = ["b1", "g1"]

[attractions]
"###/.#." = 1

[scoring]
barker = 2

[tricks.early_bird]
requirement = "foundations"
at_least = 6
ability = "turn_foundations"
"""
CARD = {"requirement": "tickets", "at_least": 1, "ability": "pass_guests"}


def load(components, **options):
    return mk.load_game("grand_carnival", components=components, **options)


def test_the_options_carry_every_value_of_the_shipped_file():
    shipped = tomllib.loads(SHIPPED)
    assert load(None).options["components"] == {**shipped, "trick_deck": list(shipped["tricks"])}


def test_the_box_holds_84_tiles_and_52_attractions():
    components = load(None).options["components"]
    assert sum(components["foundations"].values()) == 84
    assert sum(components["attractions"].values()) == 52


def test_the_shipped_file_draws_each_shape_rightly():
    lines = [line.split() for line in SHIPPED.splitlines()]
    assert {line[0]: line[-1] for line in lines if line and line[0] in SHAPES} == SHAPES


def test_a_file_changes_only_what_it_gives():
    expected = load(None).options["components"]
    expected["board"]["entrances"] = ["b1", "g1"]
    expected["attractions"]["t4"] = 1
    expected["scoring"]["barker"] = 2
    expected["tricks"]["early_bird"] = tomllib.loads(MY_BOX)["tricks"]["early_bird"]
    expected["trick_deck"].append("early_bird")
    expected["stand_ins"].remove("board.entrances")
    expected["stand_ins"].remove("scoring.barker")
    assert load(tomllib.loads(MY_BOX)).options["components"] == expected


@pytest.mark.parametrize(
    "saved",
    [
        MY_BOX.encode(),
        MY_BOX.replace("\n", "\r\n").encode("utf-8-sig"),
        MY_BOX.replace("\n", "\r\n").encode("utf-16"),
        MY_BOX.upper().encode(),
        MY_BOX.replace("###/.#.", " .X / xx / .X ").encode(),
    ],
    ids=["plain", "windows", "utf-16", "capitals", "turned"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    path = tmp_path / "box.toml"
    path.write_bytes(saved)
    assert load(path) == load(str(path)) == load(tomllib.loads(MY_BOX)) != load(None)


def test_the_stand_ins_are_named():
    assert load(None).stand_ins == (
        "board.entrances",
        "board.big_top",
        "supply.guests",
        "foundations",
        "scoring.sets",
        "scoring.further",
        "scoring.barker",
        "scoring.big_top",
        "tricks.turn_foundations",
        "tricks.pass_guests",
    )


def test_typing_in_a_value_strikes_its_stand_in_even_if_it_is_the_same():
    typed = tomllib.loads(SHIPPED)
    del typed["stand_ins"]
    game = load(typed)
    assert game.stand_ins == ()
    assert mk.load_game("grand_carnival", **game.options).stand_ins == ()


@pytest.mark.parametrize(
    "part", [{"foundations": {"ss/sw": 5}}, {"tricks": {"pass_guests": {"at_least": 3}}}]
)
def test_a_stand_in_stays_while_part_of_it_is_in_use(part):
    assert load(part).stand_ins == load(None).stand_ins


def test_a_trick_that_cannot_come_into_play_is_no_stand_in():
    for game in [load(None, tricks=["pass_guests"]), load({"trick_deck": ["pass_guests"]})]:
        assert [key for key in game.stand_ins if "tricks" in key] == ["tricks.pass_guests"]


def test_a_saved_state_carries_its_components():
    game = load(tomllib.loads(MY_BOX), tricks=["early_bird"])
    state = list(walk(game, 1))[100]
    loaded = mk.State.from_json(state.to_json())
    assert (loaded, loaded.game.stand_ins) == (state, game.stand_ins)


def test_a_saved_state_ignores_the_defaults_of_the_version_that_opens_it():
    saved = json.loads(load(None, tricks=[]).new_initial_state(seed=1).to_json())
    components = saved["options"]["components"]
    # As if a later version had corrected one value and added a card.
    components["scoring"]["barker"] = 1
    components["trick_deck"].remove("walk_on_sites")
    del components["tricks"]["walk_on_sites"]
    assert json.loads(mk.State.from_json(json.dumps(saved)).to_json()) == saved


def test_components_do_not_change_the_action_ids():
    game, plain = load({"attractions": {"x5": 0}, "trick_deck": []}), load(None)
    assert game.action_layout() == plain.action_layout()
    assert game.observation_layout() == plain.observation_layout()


def test_the_score_values_count():
    board = fairground("sswsswss 1sBsswss", tickets={1: 1}, big_top=2)
    values = {"barker": 7, "big_top": 10, "mallet": -2, "tickets_needed": 1, "tickets": 5}
    state = table(board, options={"components": {"scoring": values}})
    assert state.scores()[0] == 7 + 2 * 10 - 2 * (11 + 12) + 5


def test_there_is_room_for_14_tricks():
    game = load({"tricks": {f"card_{n}": CARD for n in range(8)}})
    draws = offered(game.new_initial_state(chance="explicit"))
    assert (len(draws), draws[-1]) == (14, "trick card_7")


@pytest.mark.parametrize(
    "components",
    [
        {
            "supply": {"guests": 8, "barkers": [0] * 3, "attractions_per_size": [0] * 3},
            "foundations": {"ss/ww": 0, "ww/ss": 0, "ws/sw": 2},
            "trick_deck": [],
        },
        {
            "supply": {"guests": 100, "barkers": [20] * 3, "attractions_per_size": [20] * 3},
            "foundations": {"ss/ss": 85, "ww/ww": 86},
            "attractions": dict.fromkeys(SHAPES, 20),
            "scoring": {"sets": [100] * 5, "further": [100] * 5, "mallet": -20},
        },
    ],
    ids=["least", "most"],
)
def test_games_at_the_caps_play_to_the_end(components):
    for state in walk(load(components, players=4), 2):
        if state.turn_number() % 20 == 0:
            assert mk.State.from_json(state.to_json()) == state
    assert state.turn_number() == 140


@pytest.mark.parametrize(
    ("components", "message"),
    [
        ({"scorring": {}}, r"components: unknown key 'scorring'; did you mean 'scoring'"),
        ({"scoring": {"barkers": 2}}, r"components\.scoring: unknown key 'barkers'"),
        ({"scoring": {"variety": 101}}, r"scoring\.variety: must be 0 to 100, not 101"),
        ({"scoring": {"mallet": 1}}, r"scoring\.mallet: must be -20 to 0, not 1"),
        ({"scoring": {"sets": [1, 2]}}, r"scoring\.sets: must have 5 items, not 2"),
        ({"supply": {"barkers": [5, -1, 8]}}, r"supply\.barkers\[1\]: must be 0 to 20, not -1"),
        ({"supply": {"guests": 7}}, r"supply\.guests: must be 8 to 100"),
        ({"attractions": {"#.#": 1}}, r"attractions: '#\.#' is disconnected"),
        ({"attractions": {"#./.#": 1}}, r"attractions: '#\./\.#' is disconnected"),
        ({"attractions": {"######": 1}}, r"attractions: '######' has 6 cells"),
        ({"attractions": {"q4": 1}}, r"attractions: 'q4' is not a shape"),
        ({"attractions": {"t4": 21}}, r"attractions\.t4: must be 0 to 20"),
        ({"attractions": {"t4": 1, "###/.#.": 2}}, r"the shape t4 is given twice"),
        ({"attractions": ["t4"]}, r"attractions: must be a table"),
        ({"foundations": {"ss/s": 1}}, r"foundations: unknown key 'ss/s'"),
        ({"foundations": {"ss/ss": 172}}, r"foundations: must come to 68 to 255 tiles, not 256"),
        ({"foundations": {"ss/ww": 0, "ww/ss": 0, "ws/sw": 1}}, r"tiles, not 67"),
        ({"board": {"entrances": ["c2", "f1"]}}, r"board\.entrances: must be two cells of rank 1"),
        ({"board": {"entrances": ["f1", "c1"]}}, r"from left to right"),
        ({"board": {"entrances": ["c1", "i1"]}}, r"entrances\[1\]: 'i1' is not a cell"),
        ({"board": {"big_top": []}}, r"board\.big_top: must be one or more cells of rank 8"),
        ({"board": {"big_top": ["a7"]}}, r"board\.big_top: must be one or more cells of rank 8"),
        ({"tricks": {"mine": {"at_least": 1}}}, r"tricks\.mine\.requirement: is missing"),
        ({"tricks": {"mine": {**CARD, "ability": "fly"}}}, r"mine\.ability: unknown name 'fly'"),
        ({"tricks": {"a; b": CARD}}, r"tricks: 'a; b' is not a name"),
        ({"tricks": {"mine": CARD, "MINE": CARD}}, r"tricks\.MINE: is given twice"),
        ({"tricks": {f"card_{n}": CARD for n in range(9)}}, r"tricks: makes 15 cards"),
        ({"trick_deck": ["pass_guests"] * 2}, r"trick_deck\[1\]: is given twice"),
        ({"stand_ins": ["everything"]}, r"stand_ins\[0\]: unknown name 'everything'"),
    ],
)
def test_bad_components_are_refused_by_key(components, message):
    with pytest.raises(mk.InvalidInput, match=message):
        load(components)


def test_the_option_tricks_may_be_text_as_on_a_command_line():
    both = load(None, tricks=["walk_on_sites", "pass_guests"])
    assert load(None, tricks="pass_guests, walk_on_sites") == both
    assert load(None, tricks="none") == load(None, tricks=[]) != load(None)


def test_the_guests_of_version_1_are_a_stand_in_and_those_that_you_count_are_not():
    stored = load(None).options["components"]
    del stored["version"]
    stored["stand_ins"].remove("supply.guests")
    assert load(stored) == load(None)
    counted = load({"supply": {"guests": 30}})
    assert "supply.guests" not in load(counted.options["components"]).stand_ins
    assert mk.State.from_json(counted.new_initial_state(0).to_json()).game == counted
    with pytest.raises(mk.InvalidInput, match="version: 3 is from a newer meeplekit"):
        load({"version": 3})
