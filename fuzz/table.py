"""Requests to the browser's table, under Atheris: `make fuzz`. They go to the application in
this process, through no socket.

An input is a byte that picks the game, and then a request to a line: `COMMAND BODY`, after any
`Header:value` words. `$` in a body stands for the page's version.
"""

import asyncio
import sys
import tempfile
from contextlib import chdir

import atheris

with atheris.instrument_imports(include=["meeplekit"]):
    import meeplekit as mk
    from meeplekit._table import session as _session
    from meeplekit._table.session.courses import Dealt
    from meeplekit._table.web.room import Room
    from meeplekit._table.web.server import application
    from meeplekit._table.web.table import Table

TOKEN, PORT = "token", 8000
LOOP = asyncio.new_event_loop()


def send(app, line, version):
    """The status of the reply. An exception in the application is raised."""
    headers, (word, _, body) = {b"host": b"127.0.0.1:%d" % PORT}, line.partition(b" ")
    while b":" in word:
        name, _, value = word.partition(b":")
        headers[name.lower()] = value
        word, _, body = body.partition(b" ")
    path = word.decode(errors="replace")
    scope = {
        "type": "http",
        "method": "POST" if body else "GET",
        "path": path if path.startswith("/") else f"/{TOKEN}/{path}",
        "query_string": b"",
        "headers": list(headers.items()),
    }
    replies = []

    async def receive():
        return {"type": "http.request", "body": body.replace(b"$", b"%d" % version)}

    async def reply(message):
        replies.append(message)

    LOOP.run_until_complete(app(scope, receive, reply))
    return replies[0]["status"]


def request_all(data):
    """The status of each reply."""
    game = mk.load_game(mk.GAMES[sum(data[:1]) % len(mk.GAMES)])
    record = mk.Record(game.new_initial_state(seed=0))
    session = _session.Session(Dealt(record), record.names, {})
    room = Room(Table(session))
    app, statuses = application(room, TOKEN), []
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for line in data[1:].split(b"\n")[:40]:
            before = room.page(), record.history()
            statuses.append(status := send(app, line, room.version))
            assert status < 500
            assert status == 200 or (room.page(), record.history()) == before
        if (path := session.saver.path) is not None:
            assert mk.Record.load(path) == record
    return statuses


if __name__ == "__main__":
    _session.HINT_SECONDS = 0.001
    atheris.Setup(sys.argv, request_all)
    atheris.Fuzz()
