"""Tables to play at, and a client that talks to one as its page does."""

import contextlib
import http.client
import json
import threading
from urllib.parse import urlsplit

import meeplekit as mk
from meeplekit._table.session import Session
from meeplekit._table.web.room import Room
from meeplekit._table.web.screen import Screen
from meeplekit._table.web.server import serving
from meeplekit._table.web.table import Table
from meeplekit.cli.play.seats import typed_seats


def dealt(name, seed=7, **options):
    return mk.load_game(name, **options).new_initial_state(seed)


def session_of(start, *seats):
    """From a state or a record. A seat is as on the command line, or else a function."""
    record = start if isinstance(start, mk.Record) else mk.Record(start)
    seated = typed_seats([s if isinstance(s, str) else "random" for s in seats], record.game)
    seated.bots.update({seat: mk.make_bot(bot) for seat, bot in enumerate(seats) if callable(bot)})
    return Session.dealt(record, seated)


def late(name, person, level, turns):
    """A record of a person in seat 0 against a level, so many turns before its end.

    It holds only the game's last turns, to be quick to review. In those the person plays badly.
    """
    whole = mk.Record(dealt(name))
    while not (state := whole.state).is_terminal():
        whole.apply_action(state.heuristic_action())
    record = mk.Record(whole.turns()[-8].before.with_chance("seeded", 1))
    while not (state := record.state).is_terminal():
        poor = state.current_player() == 0
        record.apply_action(state.legal_actions()[0] if poor else state.heuristic_action())
    played = record.turns()
    while len(record.history()) > sum(len(turn.actions) for turn in played[: len(played) - turns]):
        record.undo()
    typed_seats([f"human:{person}", level], record.game).write_into(record)
    return record


@contextlib.contextmanager
def served(start, *seats):
    """A `Client` of a running room, with a screen or else a table of `session_of`."""
    room = Room(start if isinstance(start, Screen) else Table(session_of(start, *seats)))
    bots = threading.Thread(target=room.run)
    try:
        with serving(room) as address:
            bots.start()
            yield Client(address, room)
    finally:
        bots.join()


class Client:
    def __init__(self, address, room=None):
        self.address, self.room = address, room
        self.url = urlsplit(address)

    @property
    def session(self):
        return self.room.sessions[-1]

    def request(self, path, body=None, **headers):
        """(status, text). A path that starts with a slash leaves out the token."""
        path = path if path.startswith("/") else self.url.path + path
        body = json.dumps(body) if isinstance(body, dict) else body
        with contextlib.closing(http.client.HTTPConnection(self.url.netloc, timeout=60)) as line:
            line.request("GET" if body is None else "POST", path, body, headers)
            self.reply = line.getresponse()
            return self.reply.status, self.reply.read().decode()

    def json(self, path, body=None):
        status, text = self.request(path, body)
        assert status == 200, text
        return json.loads(text)

    def page(self):
        """The page, once nothing goes on by itself."""
        page = self.json("page")
        while page["status"] in ("thinking", "playing", "reviewing"):
            page = self.json(f"page?after={page['version']}")
        return page

    def send(self, command, **fields):
        return self.json(command, {"version": self.json("page")["version"], **fields})

    def choose(self, label):
        labels = [choice["label"] for choice in self.page()["choices"]]
        return self.send("choose", choice=labels.index(label))

    def turns(self):
        """The text of each turn in the file that the game is saved in."""
        record = mk.Record.load(self.session.saver.path)
        return [turn.text for turn in record.turns() if turn.player != mk.CHANCE]


def secret_twins():
    """(bot, states), where seat 0 cannot tell the states apart, nor once the bot has moved."""
    hands = (["fire", "blue", "fire"], ["fire", "blue", "blue"], ["blue", "fire", "fire"])
    gift = {"phase": "gift", "turn": 2, "bosses": {"al": {"blue": 1}}}
    beans = [
        mk.position(
            mk.load_game("al_cabohne"),
            gift | {"players": [{"hand": ["puff"]}, {"hand": hand}]},
            seed,
        )
        for seed, hand in enumerate(hands)
    ]
    sale = {"phase": "sale", "player": 1, "turn_order": [0, 0, 1], "bid_order": [1]}
    sale |= {"players": [{}, {"djinns": ["Sloar"], "cards": {"fakir": 1}}]}
    table = mk.position(mk.load_game("five_tribes"), sale, 0)

    def last_move(state):
        return state.legal_actions()[-1]

    return {
        "al_cabohne": (last_move, beans),
        "five_tribes": (last_move, [table.with_chance("seeded", seed) for seed in range(4)]),
    }
