"""Games and files for the tests of records and commands."""

import codecs
import random

import meeplekit as mk
from support import ROOT

POSITIONS = {name: ROOT / "examples" / "positions" / f"{name}.toml" for name in mk.GAMES}

#: Ways in which people save and type a text, none of which changes its meaning.
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: codecs.BOM_UTF8 + text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "no last newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: f"\n{text}".replace("\n", "\n\n").encode(),
    "stray spaces": lambda text: f" {text}".replace("\n", " \t\n  ").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
}


def played(state, actions=10_000, names=None, seed=0):
    """The record of that many random actions from `state`, or of all up to the end."""
    record, rng = mk.Record(state, names), random.Random(seed)
    while actions and (legal := record.state.legal_actions()):
        record.apply_action(rng.choice(legal))
        actions -= 1
    return record


def dealt(name, seed=7, **options):
    return mk.load_game(name, **options).new_initial_state(seed)


def last_turn():
    """The last turn of a game, which only taking the five elders and their tile can win."""
    fields = {"phase": "lifting", "last_round": True, "bid_order": [1, 1, 0, 0], "turn_order": []}
    fields["tiles"] = {"1": "sacred place 15", "28": "large market", "29": "large market"}
    fields["meeples"] = {"0": "w", "1": "wwww", "28": "b", "29": "b"}
    fields["players"] = [{"gold": 0}, {"gold": 20}]
    return mk.position(mk.load_game("five_tribes"), fields)
