"""Positions set up for one rule at a time, all on the same tiles."""

import meeplekit as mk
from support import offered, play

#  0  1  2  3  4  5
#  6  7  8  9 10 11
# 12 13 14 15 16 17
# 18 19 20 21 22 23
# 24 25 26 27 28 29
TILES = """
     v  6  6  s  l  o
     v  s  o  l  s  v
     s  o  s 10  o  l
    12  s  v  6  s  o
     o  l 15  6  s  v
"""
VILLAGE, SACRED_PLACE, SMALL_MARKET, OASIS, LARGE_MARKET = 6, 1, 7, 8, 9
VILLAGES = [0, 6, 11, 20, 29]
OASES = [5, 8, 13, 16, 23, 24]

GOODS = ["ivory", "jewels", "gold", "papyrus", "silk", "spice", "fish", "wheat", "pottery"]
ROW = ["fish", "wheat", "fakir", "pottery", "silk", "spice", "papyrus", "gold", "fakir"]
DJINN_ROW = ["Haurvatat", "Jafaar", "Shamhat"]
# A sowing that stays legal in the far corner, so that a test's move does not end the game.
SPARE = {28: "g", 29: "g"}
TRIBES = {"y": "vizier", "w": "elder", "g": "merchant", "b": "builder", "r": "assassin"}


def position(*players, meeples=SPARE, options=None, explicit=False, **fields):
    """Player 0 is about to lift, unless `fields` differ. There are at least two players."""
    players = [*players, {}, {}][: max(2, len(players))]
    game = mk.load_game("five_tribes", players=len(players), **(options or {}))
    owned = {djinn for player in players for djinn in player.get("djinns", [])}
    defaults = {
        "phase": "lifting",
        "tiles": TILES,
        "meeples": {str(tile): pile for tile, pile in meeples.items()},
        "row": ROW,
        "djinn_row": [djinn for djinn in DJINN_ROW if djinn not in owned],
        "players": players,
    }
    state = mk.position(game, defaults | fields, seed=0)
    return state.with_chance("explicit") if explicit else state


def auction(*players, **fields):
    """The start of a round."""
    return position(*players, phase="bidding", **fields)


def arrive(pile, end, *players, others=SPARE, **fields):
    """Player 0 has just sown the first meeple of `pile` onto `end`, which held the rest."""
    start = end + 1 if end + 1 not in others else end + 6
    assert start not in others
    state = position(*players, meeples={start: pile[0], end: pile[1:], **others}, **fields)
    play(state, f"lift {start}", f"land {TRIBES[pile[0]]} on {end}")
    return state


def selling(*players, **fields):
    """Player 0 has reached the sale."""
    return position(*players, phase="sale", **fields)


def choices(state, prefix=""):
    """The texts of the legal actions that start with `prefix`."""
    return {text for text in offered(state) if text.startswith(prefix)}


def targets(state):
    return sorted(int(text.removeprefix("target ")) for text in choices(state, "target "))


def odds(state):
    return {state.action_to_string(action): chance for action, chance in state.chance_outcomes()}


def table(state):
    return state.view(None)


def seat(state, player=0):
    return table(state)["players"][player]


def gold(state):
    return [player["gold"] for player in table(state)["players"]]


def piles(state):
    """The piles that are not empty, by tile."""
    return {tile: pile for tile, pile in enumerate(table(state)["meeples"]) if pile}


def one_each(goods):
    return dict.fromkeys(goods, 1)


def empty_the_deck(*held):
    """The discards that leave no card to draw, given those held elsewhere."""
    box = dict(zip([*GOODS, "fakir"], [2, 2, 2, 4, 4, 4, 6, 6, 6, 18], strict=True))
    for card in held:
        box[card] -= 1
    return {card: count for card, count in box.items() if count}


def all_djinns_but(*names):
    return [name for name in DJINN_POINTS if name not in names]


DJINN_POINTS = {
    "Al-Amin": 5,
    "Anun-Nak": 8,
    "Ba'al": 6,
    "Boaz": 6,
    "Bouraq": 6,
    "Echidna": 4,
    "Enki": 8,
    "Hagis": 10,
    "Haurvatat": 8,
    "Iblis": 8,
    "Jafaar": 6,
    "Kandicha": 6,
    "Kumarbi": 6,
    "Lamia": 10,
    "Leta": 4,
    "Marid": 6,
    "Monkir": 6,
    "Nekir": 6,
    "Shamhat": 6,
    "Sibittis": 4,
    "Sloar": 8,
    "Utug": 4,
}
