"""A table of The Grand Carnival."""

from __future__ import annotations

import itertools
from typing import Any

import meeplekit as mk
from meeplekit._table.session.unknowns import lacking_tricks
from meeplekit._table.web.forms.form import (
    Form,
    Palette,
    Token,
    pictured,
    seat_choices,
    seat_palette,
)
from meeplekit._table.web.forms.games import Entered, counted, listed, seat_title
from meeplekit.grand_carnival import DAYS, SHAPES, PlayerView, View, cell_name
from meeplekit.render.canvas import Canvas
from meeplekit.render.grand_carnival import icons

_FACE_UP, _IN_PLAY, _SIDE, _LARGEST = 4, 3, 8, 5
_EMPTY_SLOT, _TICKET = "../..", "ticket"
_MID_TURN = ("phase", "number", "tile", "shape", "orientation", "guest")


def tile_icon(tile: str) -> Canvas:
    canvas = Canvas()
    icons.draw_tile(canvas, tile, -18, -18, 18)
    return canvas


def shape_icon(shape: str) -> Canvas:
    canvas = Canvas()
    icons.draw_shape(canvas, SHAPES[shape], 0, 0, 7.5)
    return canvas


_ROWS = ["ww", "sw", "ws", "ss"]
_TILES = [f"{top}/{bottom}" for bottom, top in itertools.product(_ROWS, repeat=2)]
TILES = Palette("tile", [Token(tile, tile, "", tile_icon(tile)) for tile in _TILES])
CELLS = Palette("cell", [Token(name, name) for name in map(cell_name, range(64))], columns=_SIDE)
_BUILDING = Palette(
    "cell", [*CELLS.tokens, Token(_TICKET, _TICKET, "", pictured(icons.TICKET))], columns=_SIDE
)
SHAPES_BY_SIZE = {
    size: Palette(
        f"shape of size {size}",
        [Token(shape, shape, "", shape_icon(shape)) for shape in SHAPES if shape[1] == str(size)],
    )
    for size in range(1, _LARGEST + 1)
}
_NUMBERS = Palette("number", [Token(str(n), n) for n in range(1, 6)], letters=True)
_ENTRANCES = Palette("entrance", [Token(side, side) for side in ("left", "right")])


def table(form: Form, game: mk.Game, view: View, own: int, opening: bool) -> Entered:
    """Asks for the table, with `view` as what the fields hold at first."""
    fields: dict[str, Any] = {"tricks": _tricks(form, game, view, opening)}
    form.section("Attractions on offer", "Player 0 has the first turn." * opening)
    box, offer = game.options["components"], listed(view["attractions"])
    dealt = box["supply"]["attractions_per_size"][game.player_counts.index(game.num_players())]
    shapes = []
    for size, palette in SHAPES_BY_SIZE.items():
        count = min(dealt, sum(box["attractions"][token.value] for token in palette.tokens))
        if opening and len(palette.tokens) == 1:
            shapes += [palette.tokens[0].value] * count
        else:
            shapes += form.tokens(
                f"size {size}", f"Size {size}", palette, offer, least=count * opening, most=count
            )
    fields["attractions"] = counted(shapes)
    form.section("Railyard", "s is a construction site and w a walkway; the top row first.", 1)
    railyard = form.tokens(
        "railyard",
        "Positions 2 to 5",
        TILES,
        view["railyard"],
        least=_FACE_UP if _is_between_turns(view) else 0,
        most=_FACE_UP,
    )
    if len(railyard) == _FACE_UP or not _is_between_turns(view):
        fields["railyard"] = railyard
    if not opening:
        discards = form.tokens("discards", "Discarded tiles", TILES, listed(view["discards"]))
        fields["discards"] = counted(discards)
        form.section("The turn")
        days = {day: number for number, day in enumerate(DAYS, 1)}
        fields["round"] = form.choice("round", "Day", days, view["round"])
        seats = seat_choices(game.num_players())
        fields["player"] = form.choice("player", "To move", seats, view["player"] or 0)
        if not _is_between_turns(view):  # as a typed position may have started
            fields |= {key: value for key, value in view.items() if key in _MID_TURN}
        fields["players"] = [
            _fairground(form, player, seat, own) for seat, player in enumerate(view["players"])
        ]
    return Entered(fields, {"railyard": railyard})


def _is_between_turns(view: View) -> bool:
    return view["phase"] in ("deal", "number")


def _tricks(form: Form, game: mk.Game, view: View, opening: bool) -> list[dict[str, Any]]:
    lacking = lacking_tricks(game)
    advice = "Deal from those that it has, or leave the others out here."
    form.section("Tricks of the Trade", f"{lacking} {advice}" if lacking else "", 1)
    deck = Palette("Trick", [Token(name, name, text) for name, text in game.card_texts.items()])
    held = {trick["name"]: trick for trick in view["tricks"]}
    names = form.tokens("tricks", "In play", deck, held, most=_IN_PLAY)
    if len(set(names)) < len(names):
        form.refuse("tricks", "a Trick is given twice")
    seats, tricks = seat_palette(game.num_players()), []
    for name in dict.fromkeys(names):
        trick: dict[str, Any] = {"name": name, "claimed_by": [], "closed_to": []}
        start: Any = held.get(name, trick)
        for key in () if opening else ("claimed_by", "closed_to"):
            label = f"{name} is {key}".replace("_", " ").capitalize()
            trick[key] = form.tokens(f"{name} {key}", label, seats, start[key])
        tricks.append(trick)
    return tricks


def _fairground(form: Form, player: PlayerView, seat: int, own: int) -> dict[str, Any]:
    def tokens(key: str, label: str, palette: Palette, start: list[Any]) -> list[Any]:
        panel = f"player {seat}"
        return form.tokens(f"{key} {seat}", label, palette, start, spot=panel, places=panel)

    title, board = seat_title(seat, own), [""] * _SIDE
    form.section(f"{title}: foundations", "With the big top at the top.", _SIDE // 2)
    for row, column in itertools.product(range(0, _SIDE, 2), repeat=2):
        slot = cell_name(_SIDE * row + column)
        laid = "/".join(line[column : column + 2] for line in player["board"][row : row + 2])
        spot = f"player {seat} {slot}"
        [tile] = form.tokens(spot, slot, TILES, [laid], most=1, spot=spot) or [_EMPTY_SLOT]
        board[row] += tile[:2]
        board[row + 1] += tile[3:]

    form.section(f"{title}: attractions", "The cells of each, and a ticket for each that it has.")
    starts = [one["cells"] + [_TICKET] * one["tickets"] for one in player["attractions"]]
    attractions = []
    for place in itertools.count():
        start = starts[place] if place < len(starts) else []
        words = tokens(f"attraction {place} of", f"Attraction {place + 1}", _BUILDING, start)
        cells = [*dict.fromkeys(word for word in words if word != _TICKET)]
        if 1 <= len(cells) <= _LARGEST:
            attractions.append({"cells": cells, "tickets": words.count(_TICKET)})
        elif words:
            form.refuse(f"attraction {place} of {seat}", f"covers 1 to {_LARGEST} cells")
        elif place >= len(starts) and not form.was_edited(f"attraction {place + 1} of {seat}"):
            break

    form.section(f"{title}: figures and numbers")
    return {
        "board": board,
        "attractions": attractions,
        "guests": tokens("guests", "Guests", CELLS, player["guests"]),
        "barkers": tokens("barkers", "Barkers", CELLS, player["barkers"]),
        "entrances": tokens("entrances", "Entrances with a guest", _ENTRANCES, player["entrances"]),
        "numbers_left": tokens("numbers", "Numbers not covered", _NUMBERS, player["numbers_left"]),
        "big_top": form.number(f"big top {seat}", "Guests in the big top", player["big_top"]),
    }
