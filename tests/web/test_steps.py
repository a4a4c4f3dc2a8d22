"""A bot's turn, played back step by step in a player's words."""

import re
from importlib.resources import files

import pytest

import meeplekit as mk
from meeplekit._table.web.room import Room
from meeplekit._table.web.table import Table
from meeplekit.render.words import in_plain_words

from .tables import dealt, late, secret_twins, session_of

NOTATION = r"[sw]{2}/[sw]{2}|x[./]*/|\b[i-z][1-5]\b|_|mcts"


def played_back(table):
    """The page at each step of the turn that a bot has to make."""
    room, pages = Room(table), []
    table.host.pace = 1e-9
    while True:
        table.work()()()
        table.changed()
        if table.page()["status"] != "playing":
            return pages
        pages.append(table.page())
        with pytest.raises(mk.InvalidInput):
            room.call("hint", {"version": 0})


def scripted(*texts):
    moves = iter(texts)
    return lambda state: state.string_to_action(next(moves))


def test_a_sowing_is_shown_a_meeple_at_a_time():
    fields = {"phase": "lifting", "tiles": {"13": "small market"}, "row": ["fish", "silk"]}
    fields["meeples"] = {"7": "ywg", "13": "y", "28": "g", "29": "g"}
    state = mk.position(mk.load_game("five_tribes"), fields)
    sowing = state.sowing_actions(mk.five_tribes.Sowing(7, [8, 14, 13], "wgy"))
    bot = scripted(*map(state.action_to_string, sowing), "buy card 2", "end turn")
    table = Table(session_of(state, bot, "human"))
    pages = played_back(table)
    lift, first, second, last, buy = (page["prompt"].removeprefix("random ") for page in pages)
    assert lift == "lifts a vizier, an elder and a merchant from tile 7."
    assert (first, second) == ("drops an elder on tile 8.", "drops a merchant on tile 14.")
    assert "collects 2 viziers" in last and buy.startswith("buys silk for 3 gold")
    assert [page["scores"][0] for page in pages] == ["50", "50", "50", "68", "66"]
    assert len({page["picture"]["markup"] for page in pages}) == 5
    assert ["buys" in page["log"][-1]["text"] for page in pages] == [False] * 4 + [True]


@pytest.mark.parametrize("name", mk.GAMES)
def test_the_last_turns_of_a_game_are_played_back_whole_and_in_words(name):
    table = Table(session_of(late(name, "", "easy", 4), "beginner", "mcts:simulations=5"))
    while not table.session.state.is_terminal():
        pages = played_back(table)
        assert pages[-1]["log"] == table.page()["log"] or table.session.state.is_terminal()
        assert all(page["prompt"] and not page["choices"] for page in pages)
    assert table.page()["status"] == "over"
    assert [seat["name"] for seat in table.page()["seats"]] == ["Beginner bot", "Search bot"]
    assert not re.search(NOTATION, " ".join(entry["text"] for entry in table.page()["log"]))


@pytest.mark.parametrize("name", ["al_cabohne", "five_tribes"])
def test_no_step_shows_a_hidden_card(name):
    bot, states = secret_twins()[name]
    shown = [played_back(Table(session_of(state, "human", bot))) for state in states]
    first, *others = ([page | {"file": None} for page in pages] for pages in shown)
    assert first and all(pages == first for pages in others)


def test_the_steps_can_be_skipped_or_undone_from_any_of_their_pages():
    for command, turns in [("skip", 2), ("undo", 0)]:
        room = Room(table := Table(session_of(dealt("grand_carnival"), "human", "easy")))
        room.call("play", {"version": 0, "line": "number 2; take 2; lay c2"})
        room.call("pace", {"version": 1, "pace": "slow"})
        table.work()()()
        with room._lock:
            room._changed()
        assert table.page()["status"] == "playing"
        room.call(command, {"version": 1})
        assert (table.page()["status"], len(table.page()["log"])) == ("turn", turns)


def test_notation_is_reworded_but_not_in_a_name():
    def describe(names):
        return (
            f"{names[0]} takes ws/ss from position 3; holds the tile as ss/ws; lays ss/ws on c4. "
            f"{names[1]} holds the attraction as x../xxx/..x; builds f5 on f5 and f4; gains a "
            "ticket, for the i3 at f5. The railyard gains ww/ws, ss/ww and ws/ws."
        )

    assert in_plain_words(mk.load_game("grand_carnival"), describe, ["ws/ws", "a_b"]) == (
        "ws/ws takes a tile with 3 sites from position 3; turns the tile; lays the tile on c4. "
        "a_b turns the attraction; builds a size-5 attraction on f5 and f4; gains a "
        "ticket, for the size-3 attraction at f5. The railyard gains 3 tiles."
    )


@pytest.mark.parametrize("name", mk.GAMES)
def test_each_game_has_its_help(name):
    page = files("meeplekit._table.web") / "static" / f"help-{name}.html"
    assert page.read_text(encoding="utf-8").startswith(f"<h2>{mk.load_game(name).title}</h2>")
