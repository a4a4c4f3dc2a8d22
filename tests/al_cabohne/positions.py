"""Positions for the rule tests. Chance is explicit, so a test names each card drawn."""

import meeplekit as mk
from support import play

SOLO = {"players": 1}

# Crops that the tests' own beans (blue, kidney, fire, puff) leave alone.
QUIET_BOSSES = {"al": {"runner": 1}, "don": {"french": 1}, "joe": {"broad": 1}}


def position(phase, options=None, *, fields=None, hand=(), me=None, other=None, **keys):
    """Seat 0's turn at `phase`.

    With a `deck`, the cards not named are the mafia's coins or, if those are given, the discards.
    """
    game = mk.load_game("al_cabohne", **(options or {}))
    seats = [{"fields": fields or {}, "hand": list(hand), **(me or {})}]
    bosses = QUIET_BOSSES | keys.pop("bosses", {})
    if game.num_players() == 2:
        seats.append({"hand": [], **(other or {})})
        del bosses["joe"]
    keys = {"phase": phase, "turn": 3, "players": seats, "bosses": bosses, **keys}
    if "deck" in keys and "mafia_coins" not in keys:
        keys.setdefault("discards", [])
    return mk.position(game, keys, chance="explicit")


def before_setup(**options):
    return mk.load_game("al_cabohne", **options).new_initial_state(chance="explicit")


def draw(state, *beans):
    play(state, *(f"draw {bean}" for bean in beans))


def seen(state, key):
    """One key of the whole position."""
    return state.view(None)[key]


def own(state, key, seat=0):
    """One key of a seat."""
    return seen(state, "players")[seat][key]


def crop(state, boss):
    return seen(state, "bosses")[boss]
