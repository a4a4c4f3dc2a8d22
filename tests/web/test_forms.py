"""Setting a real table up, and entering a box."""

import random
import re
from pathlib import Path

import pytest

import meeplekit as mk
from meeplekit._table.web.forms.setup import SetUp
from meeplekit._table.web.lobby import Lobby

from .real_tables import Visitor, opening_texts, played, printed

TABLES = [(name, count) for name in mk.GAMES for count in mk.load_game(name).player_counts]


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_an_opening_table_is_entered_and_saved_at_once(name, players):
    state = printed(name, players=players).new_initial_state(3)
    follower = Visitor.at(state, players - 1).follower
    assert (follower.game, follower.player) == (state.game, players - 1)
    assert follower.state.view(players - 1) == state.view(players - 1)


@pytest.mark.parametrize("name", mk.GAMES)
def test_the_form_says_all_of_a_table_in_mid_game(name):
    blank = printed(name).new_initial_state(chance="explicit")
    for turn in played(name).turns()[12::9]:
        shown = SetUp(turn.before, 1, {}, {}).form.sections
        texts = {field.name: field.text for section in shown for field in section.fields}
        if texts.get("phase", "bidding") not in ("bidding", "a turn begins"):
            continue
        views = [SetUp(blank, 0, texts, {}).follower().state.view(1), turn.before.view(1)]
        for view in views:
            # A tile may have been turned since it left the pile, and nobody counts bean turns.
            for key in ["pile", "turn", "last_round", *["unseen"] * bool(view.get("run_outs"))]:
                view.pop(key, None)
            for player in view["players"]:
                player.pop("old_cards", None)
        assert views[0] == views[1]


def test_words_are_read_as_people_type_them():
    texts = {"stage": "in mid-game", "al": "3 Feuer", "don": "BLUE,", "hand": " pu, ru  2 kid "}
    texts |= {"fields 1": "2 broad", "coins 1": "fi fr", "discards": "bl pu", "hand size 1": "7"}
    visitor = Visitor.setting_up("al_cabohne", **texts)
    visitor.send("submit")
    view = visitor.follower.state.view(0)
    assert view["bosses"] == {"al": {"fire": 3}, "don": {"blue": 1}}
    assert view["players"][0]["hand"] == ["puff", "runner", "kidney", "kidney"]
    assert (view["players"][1]["last_coins"], view["deck_size"]) == (["fire", "french"], 95)


@pytest.mark.parametrize(
    ("name", "texts", "cause"),
    [
        ("five_tribes", {"tile 0": "15", "tile 1": "15"}, "only 1 of 'sacred place 15'"),
        ("five_tribes", {f"meeples {n}": "yyy" for n in range(6)}, "the box's 16 viziers"),
        ("five_tribes", {"meeples 4": "wg"}, "Meeples, 4: needs 1 more"),
        ("five_tribes", {"meeples 4": "wgx"}, "'x' is no meeple"),
        ("five_tribes", {"tile 3": "1"}, "'1' is no kind of tile"),
        ("five_tribes", {"djinn_row": "ja ja ut"}, "Jafaar"),
        ("five_tribes", {"row": "f"}, "'f' could be fish or fakir"),
        ("five_tribes", {"bid_order": "0001"}, "player 0 has no more markers"),
        ("five_tribes", {"bid_order": ""}, "all 4 markers"),
        ("five_tribes", {"stage": "in mid-game", "gold 1": "1e3"}, "no whole number"),
        ("grand_carnival", {"size 5": "5 x5"}, "5 attractions of the shape x5"),
        ("grand_carnival", {"railyard": "swss"}, "needs 3 more"),
        ("grand_carnival", {"tricks": "juggling"}, "'juggling' is no Trick"),
        ("grand_carnival", {"stage": "in mid-game", "guests 1": "c2"}, "Player 1, guests: cannot"),
        ("grand_carnival", {"stage": "in mid-game", "attraction 0 of 0": "t"}, "1 to 5 cells"),
        ("al_cabohne", {"al": "fire", "don": "fire"}, "another boss grows fire"),
        ("al_cabohne", {"hand": "fire 5"}, "a count goes before its bean"),
        ("al_cabohne", {"hand_size": "99"}, "hand_size"),
        ("al_cabohne", {"stage": "in mid-game", "discards": "30 puff"}, "the box has 16"),
    ],
)
def test_an_impossible_table_is_refused_with_the_cause_and_stays(name, texts, cause):
    texts = opening_texts(printed(name).new_initial_state(3), 0) | texts
    visitor = Visitor.setting_up(name, **texts)
    with pytest.raises(mk.InvalidInput, match=re.escape(cause)):
        visitor.send("submit")
    assert texts.items() <= {key: one["text"] for key, one in visitor.fields().items()}.items()
    assert not [*Path().iterdir()]


def test_the_tricks_that_we_lack_are_told_and_can_be_left_out():
    texts = opening_texts(printed("grand_carnival").new_initial_state(3), 0) | {"tricks": "walk"}
    visitor = Visitor.setting_up("grand_carnival", **texts)
    assert any("lacks 8 of the box's 14" in part["note"] for part in visitor.page()["sections"])
    visitor.send("submit")
    assert [one["name"] for one in visitor.follower.state.view(0)["tricks"]] == ["walk_on_sites"]


def test_a_box_is_entered_once_and_leaves_no_stand_in():
    opening = opening_texts(printed("grand_carnival").new_initial_state(3), 0)
    visitor = Visitor.setting_up("grand_carnival", **opening)
    visitor.send("box")
    visitor.send("enter", texts={"trick 0": "Early Bird"})
    fields = visitor.fields()
    texts = {name: "6" for name, field in fields.items() if field["kind"] == "number"}
    assert not any(fields[name]["text"] for name in texts)  # no stand-in passes for a true value
    texts |= {name: "barkers" for name in fields if name.endswith("requirement")}
    texts |= {"board.entrances": "g1 b1", "board.big_top": "d8 e8", "supply.guests": "40"}
    visitor.send("enter", texts=texts | {"file": "Zoë"})
    visitor.send("submit")
    visitor.send("submit")
    game = printed("grand_carnival", components="Zoë.toml")
    box = game.options["components"]
    assert visitor.follower.game == game and not game.stand_ins
    assert (box["board"]["entrances"], box["scoring"]["sets"]) == (["b1", "g1"], [6] * 5)
    assert game.card_texts["early_bird"].startswith("Needs 6 barkers")
    assert "Zoë.toml" in Visitor.setting_up("grand_carnival").fields()["box"]["choices"]


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"file": "mine"}, "mine.toml exists already"),
        ({"file": "link.toml"}, "link.toml exists already"),
        ({"file": "../box"}, "may hold letters"),
        ({"scoring.barker": "101"}, "scoring.barker"),
        ({"scoring.barker": ""}, "nothing has been entered"),
        ({"scoring.sets 2": "9"}, "Size 1: is needed too"),
        ({"board.entrances": "c1"}, "board.entrances"),
        ({"trick 0": "pass guests"}, "another Trick has that name"),
    ],
)
def test_a_box_that_is_refused_writes_nothing(texts, cause):
    Path("mine.toml").write_text("my notes")
    Path("link.toml").symlink_to("elsewhere.toml")
    visitor = Visitor(Lobby())
    visitor.send("box")
    visitor.send("enter", texts={"scoring.barker": "2"} | texts)
    with pytest.raises(mk.InvalidInput, match=cause):
        visitor.send("submit")
    assert sorted(map(str, Path().iterdir())) == ["link.toml", "mine.toml"]
    assert Path("mine.toml").read_text() == "my notes"


@pytest.mark.parametrize("name", mk.GAMES)
def test_whatever_is_entered_can_be_drawn(name):
    luck = random.Random(0)
    for _ in range(6):
        visitor = Visitor.setting_up(name, stage="in mid-game")
        page = visitor.page()
        for share in (0.05, 0.5):
            texts = {}
            for field in (one for part in page["sections"] for one in part["fields"]):
                words = field["choices"] or ["0", "3", "-1", "9999", "x"]
                if field["kind"] == "tokens":
                    words = [one["text"] for one in page["palettes"][field["palette"]]["tokens"]]
                    words = [" ".join(luck.choices(words, k=luck.choice([1, 1, 2, 5, 30])))]
                if luck.random() < share:
                    texts[field["name"]] = luck.choice(words)
            page = visitor.send("enter", texts=texts)
            assert page["picture"]["markup"]
