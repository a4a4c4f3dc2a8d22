"""The lobby, and what a finished game leads to."""

import os
import re
import tempfile
import threading
from pathlib import Path
from unittest.mock import Mock

import pytest

import meeplekit as mk
from meeplekit._table.web.lobby import LISTED, Lobby
from meeplekit.cli import main

from .tables import Client, dealt, late, served

SEATS = [{"name": " Ana "}, {"level": "easy"}]


@pytest.fixture
def client():
    with served(Lobby()) as client:
        yield client


def refusal(client, command, **fields):
    before = client.page()
    status, text = client.request(command, {"version": before["version"], **fields})
    assert status == 400 and client.page() == before
    return text


def folder():
    """Its files, but for the draft of one that a bot's turn is being saved to."""
    return {path: path.read_bytes() for path in Path().iterdir() if path.suffix != ".tmp"}


def test_each_offer_starts_its_game(client):
    for offer in client.page()["games"]:
        name, seats = offer["name"], [{"name": ""}] * offer["players"]
        for preset in offer["presets"]:
            switches = {switch: switch in preset["on"] for switch in offer["switches"]}
            for rules in ({"preset": preset["name"]}, switches):
                client.send("start", game=name, rules=rules, seats=seats)
                assert client.session.state.game == mk.load_game(name, rules=preset["name"] or None)
                client.send("lobby")
    assert not folder()


def test_a_game_is_saved_listed_and_resumed_with_its_seats(client):
    Path("box.toml").write_text("[Scoring]\nbarker = 7")
    Path("pyproject.toml").write_text('[project]\nname = "x"')
    Path("notes.txt").write_text("milk")
    assert [offer["boxes"] for offer in client.page()["games"]] == [[], ["box.toml"], []]
    client.send("start", game="grand_carnival", rules={"box": "box.toml"}, seats=SEATS)
    client.choose("Number 3")
    client.send("lobby")
    [saved] = client.send("saved", skip=0)["games"]
    assert (saved["names"], saved["stage"]) == (["Ana", "Easy bot"], "Sunday, day 1 of 7")
    client.send("resume", file=saved["file"])
    assert client.turns() == ["number 3"] and [*client.session.bots] == [1]
    assert client.session.state.game.options["components"]["scoring"]["barker"] == 7


def test_the_list_comes_in_parts_and_tells_what_is_wrong_with_a_file(client):
    for number in range(LISTED + 1):
        mk.Record(dealt("al_cabohne")).save(f"{number}.txt")
        os.utime(f"{number}.txt", (number, number))
    Path("torn.txt").write_text("meeplekit record 1\ngame: chess")
    first, rest = (client.send("saved", skip=skip) for skip in (0, LISTED))
    assert "line 2" in first["games"][0]["fault"] and first["more"] and not rest["more"]
    assert [game["file"] for game in rest["games"]] == ["1.txt", "0.txt"]
    assert "line 2" in refusal(client, "resume", file="torn.txt")
    assert client.send("saved", skip=10**99) == {"games": [], "more": False}
    Path("0.txt").rename(spaced := "game\N{NARROW NO-BREAK SPACE}2.TXT")
    assert client.send("resume", file=spaced)["file"] == spaced


def test_a_bad_form_is_refused_with_the_cause(client):
    Path("box.toml").write_text("[scoring]\nbarker = true")
    for fields, cause in [
        ({"game": "chess"}, "chess"),
        ({"seats": SEATS[:1]}, "players"),
        ({"seats": [{"name": "greedy"}, SEATS[1]]}, "a bot's name"),
        ({"seats": [{"name": "mcts:network=n"}, SEATS[1]]}, "a bot's name"),
        ({"seats": [{"name": "x" * 1001}, SEATS[1]]}, "at most 1000"),
        ({"seats": [SEATS[0], {"level": "bot.py:Bot"}]}, "one of the levels"),
        ({"seats": [SEATS[0], {"level": 3}]}, "seats (list)"),
        ({"rules": {"preset": "mine"}}, "mine"),
        ({"rules": {"components": "box.toml"}}, "no rule 'components'"),
        ({"rules": {"box": "box.toml"}}, "box.toml: "),
    ]:
        form = {"game": "grand_carnival", "rules": {}, "seats": SEATS} | fields
        assert cause in refusal(client, "start", **form), fields


def test_only_the_folders_own_files_are_opened(tmp_path, monkeypatch):
    mk.Record(dealt("al_cabohne")).save("outside.txt")
    Path("outside.toml").write_text("[scoring]\nbarker = 7")
    (tmp_path / "games").mkdir()
    monkeypatch.chdir("games")
    for suffix in (".txt", ".toml"):
        Path(f"link{suffix}").symlink_to(f"../outside{suffix}")
    with served(Lobby()) as client:
        assert client.send("saved", skip=0)["games"] == client.page()["games"][1]["boxes"] == []
        for stem in ("../outside", tmp_path / "outside", "link", "a\0"):
            assert "this folder has no" in refusal(client, "resume", file=f"{stem}.txt")
            form = {"game": "grand_carnival", "rules": {"box": f"{stem}.toml"}, "seats": SEATS}
            assert "this folder has no" in refusal(client, "start", **form)


@pytest.mark.parametrize("name", ["bot.py:Bot", "bot:Bot", "greedy:NETWORK=mine.safetensors"])
def test_a_saved_games_bot_loads_nothing(client, monkeypatch, name):
    Path("bot.py").write_text("open('ran', 'w')")
    monkeypatch.setattr(mk, "Network", network := Mock())
    mk.Record(dealt("grand_carnival"), [name, "expert"]).save("game.txt")
    before = folder()
    assert client.send("saved", skip=0)["games"][0]["names"] == [name, "expert"]
    assert "Seat 0 goes to a person" in client.send("resume", file="game.txt")["notices"][0]
    assert not client.session.bots and not network.mock_calls and folder() == before


def test_a_game_that_the_folder_cannot_take_goes_to_the_terminal(monkeypatch, capsys, tmp_path):
    def visit(address):
        client = Client(address)
        for _ in range(2):
            client.send("start", game="grand_carnival", rules={}, seats=SEATS)
            notices.extend(client.choose("Number 3")["notices"])
            client.send("lobby")
        client.send("quit")

    notices, full = [], Mock(side_effect=OSError(28, "No space left on device"))
    monkeypatch.setattr("meeplekit._table.session.saving.replace_file", full)
    monkeypatch.setattr(tempfile, "gettempdir", Mock(side_effect=AssertionError))
    monkeypatch.setattr("webbrowser.open", visit)
    assert main(["play", "--browser"]) == 1
    assert len(notices) == 2 and "No space left" in notices[0] and not folder()
    assert capsys.readouterr().err.count("1. player 0: number 3") == 2


def test_what_the_lobby_cannot_use_is_refused(capsys):
    assert main(["play", "--browser", "--seed", "0"]) == 1
    assert "--seed goes with a game" in capsys.readouterr().err
    assert main(["play", "--browser", "--follow"]) == 1
    assert "--follow goes with a game" in capsys.readouterr().err


def test_a_rematch_moves_the_seats_on_and_keeps_the_first_game(client):
    late("grand_carnival", "hard", "beginner", 0).save("game.txt")
    before = folder()
    assert client.send("resume", file="game.txt")["after"] == ["review", "rematch"]
    client.send("rematch")
    assert client.page()["mover"] == 1 and len(client.turns()) == 1
    assert mk.Record.load(client.session.saver.path).names == ("beginner", "hard")
    assert [*client.session.bots] == [0] and before.items() < folder().items()


def test_a_review_shows_its_progress_and_is_dropped_when_it_is_left(client, monkeypatch):
    go_on, dropped = threading.Event(), threading.Event()

    def review(record, report, **_):
        report(1, 9)
        assert go_on.wait(60)
        try:
            report(2, 9)
        finally:
            dropped.set()
        raise AssertionError("it went on")

    monkeypatch.setattr(mk, "review", review)
    late("al_cabohne", "Ana", "easy", 0).save("game.txt")
    page = client.send("review", file="game.txt")
    while page["progress"] != [1, 9]:
        page = client.json(f"page?after={page['version']}")
    assert client.request("document") == (400, "the review is not ready")
    assert client.send("back")["status"] == "over"
    go_on.set()
    assert dropped.wait(60) and client.send("rematch")["title"] == "Al Cabohne"


@pytest.mark.parametrize("seat", [0, 1])
def test_a_turn_of_the_review_is_played_again_by_a_person_and_judged(client, quick_review, seat):
    record = late("grand_carnival", "Ana", "beginner", 0)
    record.save("game.txt")
    before, turn = folder(), next(turn for turn in record.turns() if turn.player == seat)
    client.send("review", file="game.txt")
    assert client.page()["status"] == "review" and "Beginner bot" in client.request("document")[1]
    assert "not reviewed" in refusal(client, "again", number=999, part=0)
    page = client.send("again", number=turn.number, part=0)
    assert (page["lesson"]["text"], page["seats"][seat]["name"]) == ("Find a better turn.", "Ana")
    assert client.session.state == turn.before and [*client.session.bots] == [1 - seat]
    while client.session.state.turn_number() == turn.before.turn_number():
        page = client.send("choose", choice=0)
    while page["lesson"]["text"].startswith("Judging"):
        page = client.json(f"page?after={page['version']}")
    assert re.match("Nothing clearly better|.*: it (loses|takes) ", page["lesson"]["text"])
    assert client.send("again")["lesson"]["text"] == "Find a better turn."
    assert client.session.state == turn.before and before.items() < folder().items()
    assert client.send("back")["status"] == "review"
