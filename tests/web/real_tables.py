"""Real tables, and what a person at one would enter."""

import json
from collections import Counter

import meeplekit as mk
from meeplekit._table.web.following.table import new_table
from meeplekit._table.web.room import Room


def printed(name, **options):
    return mk.load_game(name, rules="published", **options)


def played(name, seed=7, **options):
    record = mk.Record(printed(name, **options).new_initial_state(seed))
    while not record.state.is_terminal():
        record.apply_action(record.state.heuristic_action())
    return record


def seen(turn, seat):
    """The texts of a turn, as that seat sees it."""
    state, texts = turn.before.clone(), []
    for action in turn.actions:
        texts.append(state.public_text(action, seat))
        state.apply_action(action)
    return texts


def cards(counts):
    return [*Counter(counts).elements()]


def opening_pieces(state, seat):
    """What to click in each field of the opening form, in the form's order."""
    view = state.view(seat)
    if state.game.name == "al_cabohne":
        bosses = {boss: cards(crop) for boss, crop in view["bosses"].items()}
        return bosses | {"hand": view["players"][seat]["hand"]}
    if state.game.name == "grand_carnival":
        offer = cards(view["attractions"])
        sizes = {f"size {size}": [one for one in offer if one[1] == size] for size in "345"}
        tricks = [trick["name"] for trick in view["tricks"]]
        return {"tricks": tricks, **sizes, "railyard": view["railyard"]}
    kinds = [kind.split()[-1] if "sacred" in kind else kind[0] for kind in view["tiles"]]
    return {
        **{f"tile {tile}": [kind] for tile, kind in enumerate(kinds)},
        **{f"meeples {tile}": [*pile] for tile, pile in enumerate(view["meeples"])},
        "row": view["row"],
        "djinn_row": view["djinn_row"],
        "bid_order": [*map(str, view["bid_order"])],
    }


def opening_texts(state, seat):
    texts = {name: " ".join(pieces) for name, pieces in opening_pieces(state, seat).items()}
    return texts | {"seat": f"Player {seat}", "players": str(state.game.num_players())}


class Visitor:
    """Makes the page's requests, with no server between."""

    def __init__(self, screen):
        self.room = Room(screen)

    @classmethod
    def setting_up(cls, name, **texts):
        visitor = cls(new_table(printed(name)))
        visitor.send("enter", texts=texts)
        return visitor

    @classmethod
    def at(cls, state, seat):
        """Following a game from its opening table."""
        visitor = cls.setting_up(state.game.name, **opening_texts(state, seat))
        visitor.send("submit")
        return visitor

    @property
    def follower(self):
        """As it is saved."""
        return mk.Follower.load(self.room.screen.session.saver.path)

    def page(self):
        return json.loads(self.room.page())

    def send(self, command, **fields):
        return json.loads(self.room.call(command, {"version": self.room.version, **fields}))

    def choose(self, label):
        labels = [choice["label"] for choice in self.page()["choices"]]
        return self.send("choose", choice=labels.index(label))

    def fields(self):
        return {one["name"]: one for part in self.page()["sections"] for one in part["fields"]}
