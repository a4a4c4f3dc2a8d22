"""The requests that a page makes, and those that it must not."""

import contextlib
import json
import re
import signal
import socket
import subprocess
import sys
import threading
from http.client import HTTPConnection
from pathlib import Path

import pytest

import meeplekit as mk
from meeplekit._table.web.server import MAX_BODY_BYTES
from meeplekit.cli import main

from .tables import Client, dealt, secret_twins, served


@pytest.fixture
def client():
    with served(dealt("grand_carnival"), "human", "human") as client:
        yield client


UNDO = {"version": 1}


def test_only_the_whole_address_from_its_own_page_is_answered(client):
    before, host = client.choose("Number 3"), client.url.netloc
    other = client.url.path[:-2] + "\x7e/"
    for path, headers, reason in [
        ("/", {}, "whole address"),
        ("/undo", {}, "whole address"),
        (f"{other}undo", {}, "whole address"),
        ("/%C3%A9%00/undo", {}, "whole address"),
        ("undo", {"Host": "example.com"}, "only at 127.0.0.1"),
        ("undo", {"Host": f"example.com:{client.url.port}"}, "only at 127.0.0.1"),
        ("undo", {"Host": "localhost.example.com"}, "only at 127.0.0.1"),
        ("undo", {"Origin": "http://example.com"}, "only its own page"),
        ("undo", {"Origin": "http://127.0.0.1:1"}, "only its own page"),
        ("undo", {"Origin": "null"}, "only its own page"),
    ]:
        for body in (UNDO, None):
            status, text = client.request(path, body, **headers)
            assert status == 403 and reason in text, (path, headers)
    assert client.page() == before
    assert client.request("undo", UNDO, Origin=f"http://{host}")[0] == 200


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1", "[::1]:9000"])
def test_a_port_may_be_forwarded_under_another_number(client, host):
    client.choose("Number 3")
    assert client.request("undo", UNDO, Host=host, Origin=f"http://{host}")[0] == 200


def test_it_serves_whatever_was_set_for_other_servers(monkeypatch):
    monkeypatch.setenv("WEB_CONCURRENCY", "")
    with served(dealt("al_cabohne"), "human", "human") as client:
        assert client.page()["version"] == 0


def test_it_stops_quietly_during_a_half_sent_request(caplog):
    with served(dealt("al_cabohne"), "human", "human") as client:
        line = HTTPConnection(client.url.netloc, timeout=60)
        line.request("POST", f"{client.url.path}undo", "{", {"Content-Length": "99"})
        client.page()  # once this is answered, the server has the earlier request
    with contextlib.closing(line):
        assert (line.getresponse().status, caplog.text) == (409, "")


def test_each_table_has_its_own_token(client):
    with served(dealt("al_cabohne"), "human", "human") as second:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", second.address)
        assert client.request(f"{second.url.path}page")[0] == 403


def test_a_bad_request_changes_nothing_and_gets_the_reason(client):
    before = client.choose("Number 3")
    for path, body, status, reason in [
        ("choose", {"version": 0, "choice": 2}, 409, "moved on"),  # the same click again
        ("choose", {"version": 2, "choice": 0}, 409, "moved on"),
        ("choose", {"version": 1, "choice": -1}, 400, "numbered 0 to 2"),
        ("choose", {"version": 1, "choice": 10**99}, 400, "numbered 0 to 2"),
        ("choose", {"version": True, "choice": 0}, 400, "version (int), choice (int)"),
        ("choose", {"version": 1, "choice": "0"}, 400, "choice (int)"),
        ("choose", {"version": 1}, 400, "choice (int)"),
        ("undo", {"version": 1, "more": 1}, 400, "just: version (int)"),
        ("undo", "[1]", 400, "JSON object"),
        ("undo", "", 400, "not JSON"),
        ("undo", b"\xff\xfe{", 400, "not JSON"),
        ("undo", "[" * 4000, 400, "not JSON"),
        ("play", {"version": 1, "line": "take 5"}, 400, "'take 5': "),
        ("play", {"version": 1, "line": "take 2; lay b2"}, 400, "lay b2"),
        ("play", {"version": 1, "line": "take 1; lay c2"}, 400, "a draw or another turn comes"),
        ("play", {"version": 1, "line": " ; "}, 400, "type a move"),
        ("play", {"version": 1, "line": "\ud800"}, 400, "no such action"),
        ("ready", UNDO, 400, "nobody is waiting"),
        ("recall", {"version": 1, "turn": 0}, 400, "no turn 0"),
        ("review", UNDO, 400, "not over"),
        ("rematch", UNDO, 400, "not over"),
        ("pace", {"version": 1, "pace": "x"}, 400, "slow, normal"),
        ("close", UNDO, 400, "no request 'close'"),
        ("work", UNDO, 400, "no request 'work'"),
        ("undo", None, 405, "Not Allowed"),
        ("../server.py", None, 404, "Not Found"),
        ("undo", json.dumps(UNDO).ljust(MAX_BODY_BYTES + 1), 413, "Too Large"),
    ]:
        answer = client.request(path, body)
        assert answer[0] == status and reason in answer[1], (path, body, answer)
        assert client.page() == before
    assert client.turns() == ["number 3"]
    assert client.request("undo", json.dumps(UNDO).ljust(MAX_BODY_BYTES))[0] == 200


def test_a_body_of_no_stated_length_is_cut_off_too(client):
    assert client.request("undo", iter([b" " * MAX_BODY_BYTES, b"{}"]))[0] == 413


def test_the_page_may_load_nothing_from_elsewhere(client):
    assert client.request("")[0] == 200
    policy = client.reply.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert set(re.findall(r" ('.*?'|\S+:\S*?);", policy)) == {"'none'", "'self'", "data:"}


def test_the_page_stays_live_while_a_bot_thinks_and_an_undo_drops_its_turn():
    thinking, go_on = threading.Event(), threading.Event()

    def slow(state):
        thinking.set()
        assert go_on.wait(60)
        return state.legal_actions()[0]

    with served(dealt("grand_carnival"), "human", slow) as client:
        page = client.send("play", line="number 2; take 2; lay c2")
        assert (page["status"], page["choices"]) == ("thinking", []) and thinking.wait(60)
        for command, fields in [("choose", {"choice": 0}), ("hint", {})]:
            assert client.request(command, {"version": 1, **fields}) == (400, "a bot is to move")
        client.send("undo")
        client.send("play", line="number 3; take 3; lay e2")
        go_on.set()
        assert client.page()["version"] == 4
        assert [turn[:24] for turn in client.turns()[:1]] == ["number 3; take 3; lay e2"]
        assert len(client.turns()) == 2


def test_a_hint_changes_nothing_and_can_be_played(client):
    before = client.page()
    hints = client.send("hint")
    assert len(hints) == 3 and client.page() == before
    assert all(0 <= hint["chance"] <= 1 and hint["text"].startswith("Player 0 ") for hint in hints)
    client.send("play", line=hints[0]["line"])
    assert client.turns()[0].startswith(hints[0]["line"])


def test_between_two_people_with_secrets_nothing_is_sent_until_the_second_is_ready():
    with served(dealt("al_cabohne"), "human:Ana", "human:Bo") as client:
        while (page := client.page())["mover"] == 0:
            client.send("choose", choice=len(page["choices"]) - 1)
        assert (page["status"], page["prompt"]) == ("hand-over", "Hand over to Bo.")
        assert not {"picture", "log", "choices"} & page.keys()
        for command, fields in [("undo", {}), ("hint", {}), ("recall", {"turn": 1})]:
            status, text = client.request(command, {"version": page["version"], **fields})
            assert (status, text) == (400, "the screen must first be handed over")
        halves = client.send("ready")["picture"]["markup"].partition(">Bo<")
        assert ">?<" in halves[0] and ">?<" not in halves[2]
        assert client.send("undo")["prompt"] == "Hand over to Ana."


@pytest.mark.parametrize("name", ["al_cabohne", "five_tribes"])
def test_no_reply_holds_a_hidden_card(name):
    bot, states = secret_twins()[name]
    replies, games = [], set()
    for state in states:
        with served(state, "human", bot) as client:
            replies.append([client.page() | {"file": None}, client.send("recall", turn=1)])
            games.add(client.turns()[0])
    assert len(games) > 2
    assert all(reply == replies[0] for reply in replies)


def test_a_port_in_use_says_what_to_do_and_leaves_no_file(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["play", "al_cabohne", "--browser", f"--port={port}", "--save=game.txt"]) == 1
    assert f"port {port} is in use; give another, or leave out --port" in capsys.readouterr().err
    assert not [*Path().iterdir()]


def test_a_missing_extra_says_what_to_install(capsys, monkeypatch):
    monkeypatch.delitem(sys.modules, "meeplekit._table.web.server")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["play", "al_cabohne", "--browser"]) == 1
    assert re.search(r"meeplekit\[web\].*pip install starlette uvicorn", capsys.readouterr().err)


def test_the_command_opens_the_browser_and_stops_on_quit(capsys, monkeypatch):
    def visit(address):
        client = Client(address)
        client.choose("Number 3")
        client.send("quit")

    monkeypatch.setattr("webbrowser.open", visit)
    assert main(["play", "grand_carnival", "--browser", "--save", "game.txt"]) == 0
    assert "To go on: meeplekit play game.txt" in capsys.readouterr().out
    assert mk.Record.load("game.txt").turns()[-1].text == "number 3"


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_an_interrupt_stops_a_search_and_tells_the_page():
    command = "-m meeplekit play grand_carnival human mcts:seconds=600 --browser --no-open"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *command.split()], **pipes) as process:
        try:
            client = Client(process.stdout.readline().split()[-1])
            assert client.send("play", line="number 2; take 2; lay c2")["status"] == "thinking"
            with contextlib.closing(HTTPConnection(client.url.netloc, timeout=60)) as waiting:
                waiting.request("GET", f"{client.url.path}page?after=1")
                client.json("page")  # once this is answered, the server has the earlier request
                process.send_signal(signal.SIGTERM)
                assert json.load(waiting.getresponse())["closed"]
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, err.strip()) == (130, "meeplekit play: interrupted")
    *_, path, flag = out.split()
    assert flag == "--browser" and len(mk.Record.load(path).turns()) == 2
