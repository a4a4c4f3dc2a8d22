"""The Grand Carnival as text."""

from __future__ import annotations

import itertools
import string
import textwrap
from collections.abc import Iterator
from typing import Any

from meeplekit.grand_carnival import Game, PlayerView, TrickView, View, cell_index

_WIDTH = 80
_LABEL = 10
_FILES = "abcdefgh"
_GROUND = {"s": "+", "w": ".", ".": " "}
_KEY = "+ site  . walkway  @ guest  ! barker  A-Z attraction (tickets/size)"
# Stands for a space at which a line must not break.
_TIE = "\N{NO-BREAK SPACE}"


def draw(view: View, game: Game) -> str:
    """The table as the view shows it."""
    components = game.options["components"]
    lines = [_heading(view), "", *_stock(view, components["tricks"])]
    for seat, player in enumerate(view["players"]):
        mark = " (to move)" if seat == view["player"] and view["phase"] != "deal" else ""
        board = list(_board(player, components["board"]))
        notes = list(_notes(player, _WIDTH - len(board[1]) - 3))
        lines += ["", f"Player {seat}{mark}"]
        for row, note in itertools.zip_longest(board, ["", *notes], fillvalue=""):
            lines.append(f"{row:{len(board[1])}}   {note}".rstrip())
    return "\n".join([*lines, "", _KEY]).replace(_TIE, " ")


def _heading(view: View) -> str:
    chosen = [
        view["number"] and f"number {view['number']}",
        view["tile"] and f"tile {view['tile']}",
        view["shape"],
        view["orientation"],
        view["guest"] and f"guest at {view['guest']}",
    ]
    details = ", ".join(str(part) for part in chosen if part)
    heading = f"The Grand Carnival, round {view['round']} of 7: {view['phase']}"
    return f"{heading} ({details})" if details else heading


def _row(label: str, items: list[str], width: int = _WIDTH, indent: int = _LABEL) -> list[str]:
    text = ", ".join(item.replace(" ", _TIE) for item in items) or "none"
    return textwrap.wrap(
        text, width, initial_indent=label.ljust(indent), subsequent_indent=" " * indent
    )


def _stock(view: View, cards: dict[str, Any]) -> Iterator[str]:
    tiles = [f"{position}: {tile}" for position, tile in enumerate(view["railyard"], 2)]
    yield from _row("Railyard", [f"1: {sum(view['pile'].values())} face down", *tiles])
    offer = view["attractions"].items()
    yield from _row("On offer", [f"{copies} x {shape}" for shape, copies in offer])
    supply = {
        "guests": view["guest_supply"],
        "barkers": view["barker_supply"],
        "discarded tiles": sum(view["discards"].values()),
    }
    yield from _row("Supply", [f"{what} {count}" for what, count in supply.items()])
    for index, trick in enumerate(view["tricks"]):
        yield from _row("" if index else "Tricks", list(_trick(trick, cards[trick["name"]])))


def _trick(trick: TrickView, card: dict[str, Any]) -> Iterator[str]:
    yield trick["name"]
    if card["ability"] != trick["name"]:
        yield f"gives {card['ability']}"
    yield f"for {card['at_least']} {card['requirement'].replace('_', ' ')}"
    for words, seats in [("held by", trick["claimed_by"]), ("closed to", trick["closed_to"])]:
        if seats:
            yield f"{words} {' and '.join(map(str, seats))}"


def _letters() -> Iterator[str]:
    return itertools.cycle(string.ascii_uppercase)


def _board(player: PlayerView, layout: dict[str, list[str]]) -> Iterator[str]:
    """The cells in a frame that is open towards the big top and the entrances."""
    cells = [_GROUND[symbol] for symbol in "".join(player["board"])]
    marks = [
        *zip(
            _letters(), (attraction["cells"] for attraction in player["attractions"]), strict=False
        ),
        ("@", player["guests"]),
        ("!", player["barkers"]),
    ]
    for mark, names in marks:
        for name in names:
            cells[cell_index(name)] = mark
    gates = {name[0]: "^" for name in layout["big_top"]}
    entrances = {
        name[0]: "@" if side in player["entrances"] else "^"
        for side, name in zip(("left", "right"), layout["entrances"], strict=True)
    }
    yield f"  +-{'-'.join(gates.get(file, '-') for file in _FILES)}-+"
    for row in range(8):
        yield f"{8 - row} | {' '.join(cells[8 * row : 8 * row + 8])} |"
    yield f"  +-{'-'.join(entrances.get(file, '-') for file in _FILES)}-+"
    yield f"    {' '.join(_FILES)}"


def _notes(player: PlayerView, width: int) -> Iterator[str]:
    attractions = player["attractions"]
    built = [
        f"{letter} {attraction['tickets']}/{len(attraction['cells'])}"
        for letter, attraction in zip(_letters(), attractions, strict=False)
    ]
    for label, items in [
        ("numbers", [str(number) for number in player["numbers_left"]]),
        ("big top", [str(player["big_top"])]),
        ("tickets", [str(sum(attraction["tickets"] for attraction in attractions))]),
        ("built", built),
    ]:
        yield from _row(label, items, width, len("numbers  "))
