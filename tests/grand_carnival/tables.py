"""Set up a position of The Grand Carnival from a picture."""

import meeplekit as mk
from support import offered, play

# Two avenues, from the entrances at c1 and f1 to the big top.
AVENUES = "sswsswss " * 8
ALL_SITES = "ssssssss " * 8
ALL_WALKWAYS = "wwwwwwww " * 8


def fairground(picture="", tickets=None, **fields):
    """A fairground whose lowest ranks are drawn, from the top down and split by white space.

    `s` is a site, `w` a walkway and `.` an empty slot; `G` is a guest and `B` a barker on a
    walkway, and `g` a guest on a site. A digit is an attraction: `tickets` maps it to its tickets.
    """
    ranks = picture.split()
    ranks = ["." * 8] * (8 - len(ranks)) + ranks
    marks = {
        f"{file}{8 - row}": mark
        for row, rank in enumerate(ranks)
        for file, mark in zip("abcdefgh", rank, strict=True)
    }

    def cells(wanted):
        return [cell for cell, mark in marks.items() if mark in wanted]

    ground = str.maketrans("GBg123456789", "wwssssssssss")
    return {
        "board": [rank.translate(ground) for rank in ranks],
        "attractions": [
            {"cells": cells(digit), "tickets": (tickets or {}).get(int(digit), 0)}
            for digit in "123456789"
            if cells(digit)
        ],
        "guests": cells("Gg"),
        "barkers": cells("B"),
        **fields,
    }


def table(*fairgrounds, holding=(), options=None, **fields):
    """Seat 0 to move in round 3, with no Tricks but those that it is `holding`."""
    options = {"tricks": list(holding), **(options or {})}
    game = mk.load_game("grand_carnival", **options)
    if holding:
        others = list(range(1, game.num_players()))
        fields["tricks"] = [{"name": n, "claimed_by": [0], "closed_to": others} for n in holding]
    return mk.position(game, {"round": 3, "players": list(fairgrounds), **fields}, seed=1)


def seen(state, key, seat=0):
    """One field of a seat's fairground."""
    return state.view(0)["players"][seat][key]


def tickets_on(state, *cells):
    """The tickets on seat 0's attractions that cover these cells."""
    built = seen(state, "attractions")
    return [next(a["tickets"] for a in built if cell in a["cells"]) for cell in cells]


def after(state, *texts):
    """A copy of the state, with these actions played."""
    state = state.clone()
    play(state, *texts)
    return state


def choices(state, verb):
    """What follows `verb` in the legal actions that start with it."""
    return {text.removeprefix(f"{verb} ") for text in offered(state) if text.startswith(f"{verb} ")}


def ends(state, number, guest):
    """Where a guest may end a move of this strength."""
    state = after(state, f"number {number}")
    return (
        choices(after(state, f"move {guest}"), "to") if guest in choices(state, "move") else set()
    )


def idle(state):
    """Spend the lowest number on a blind tile, which meets none of the box's Tricks."""
    turn = state.turn_number()
    while state.turn_number() == turn and not state.is_terminal():
        state.apply_action(state.legal_actions()[-1 if state.phase() == "refresh" else 0])
