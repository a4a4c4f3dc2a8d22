"""The table in the browser answers a click within 50 ms, saving included, whatever a bot does."""

import http.client
import itertools
import json
import threading
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest

import meeplekit as mk
from meeplekit._table.session import Session
from meeplekit._table.session.courses import Dealt
from meeplekit._table.web.room import Room
from meeplekit._table.web.server import serving
from meeplekit._table.web.table import Table
from meeplekit.bench.case import Case

BUDGET = Case("the budget", "clicks", 1, lambda: time.sleep(0.050))


def late_record(name):
    """The fullest table, a few turns from its end, when the log and the file are longest."""
    game = mk.load_game(name, players=max(mk.load_game(name).player_counts))
    record = mk.Record(game.new_initial_state(seed=0))
    while not record.state.is_terminal():
        record.apply_action(record.state.heuristic_action())
    length = sum(len(turn.actions) for turn in record.turns()[:-4])
    while len(record.history()) > length:
        record.undo()
    return record


@pytest.mark.parametrize("thinking", [False, True], ids=["idle", "beside a search"])
@pytest.mark.parametrize("name", mk.GAMES)
def test_click(gate, tmp_path, monkeypatch, name, thinking):
    monkeypatch.chdir(tmp_path)
    record = late_record(name)
    session, stop = Session(Dealt(record), record.names, {}), threading.Event()
    room, state = Room(Table(session)), record.state
    # A move and its undoing, by turns: each changes the game, saves it and draws the page anew.
    requests = itertools.cycle([("choose", {"choice": 0}), ("undo", {})])

    def think():
        while thinking and not stop.is_set():
            mk.search(state, seconds=0.2)

    def click():
        command, fields = next(requests)
        if session.awaited() is not None:
            room.call("ready", {"version": room.version})
        client.request("POST", url.path + command, json.dumps({"version": room.version, **fields}))
        reply = client.getresponse()
        assert reply.status == 200 and reply.read()

    bot = threading.Thread(target=think)
    with serving(room) as address:
        url = urlsplit(address)
        with closing(http.client.HTTPConnection(url.netloc)) as client:
            bot.start()
            try:
                label = f"{name} click{' beside a search' * thinking} / a budget of 50 ms"
                gate(label, Case("a click", "clicks", 1, click), BUDGET, floor=1, target=1)
            finally:
                stop.set()
                bot.join()
