"""The Grand Carnival as text."""

from __future__ import annotations

import itertools
import string
from collections.abc import Iterator, Sequence

from meeplekit.grand_carnival import DAYS, Game, PlayerView, TrickView, View, cell_index
from meeplekit.render import colour
from meeplekit.render.colour import Style, Text
from meeplekit.render.rows import WIDTH, labelled

_LABEL = 10
_FILES = "abcdefgh"
_SITE, _WALKWAY = Text("+", style=Style.YELLOW), Text(".", style=Style.GREEN)
_GUEST = Text("@", style=Style.BOLD | Style.MAGENTA)
_BARKER = Text("!", style=Style.BOLD | Style.RED)
_STAR = Text("*", style=Style.BOLD)
GROUND = {"s": _SITE, "w": _WALKWAY, ".": Text(" ")}
_ATTRACTION_STYLES = (Style.CYAN, Style.BLUE, Style.BOLD)
_KEY = Text(
    *(_SITE, " site  ", _WALKWAY, " walkway  ", _GUEST, " guest  ", _BARKER, " barker  "),
    "A-Z attraction (tickets/size)",
)


def draw(view: View, game: Game) -> Text:
    """The table as the view shows it."""
    layout = game.options["components"]["board"]
    lines: list[Text | str] = [*Text(_heading(view), style=Style.BOLD).wrap(WIDTH), ""]
    lines += _stock(view, game)
    for seat, player in enumerate(view["players"]):
        mark = " (to move)" if seat == view["player"] and view["phase"] != "deal" else ""
        board = list(draw_board(player, layout))
        notes = list(_notes(player, WIDTH - len(board[1]) - 3))
        lines += ["", colour.seat(f"Player {seat}", seat) + mark]
        for row, note in itertools.zip_longest(board, [Text(), *notes], fillvalue=Text()):
            lines.append(row.ljust(len(board[1]) + 3) + note if note else row)
    return Text("\n").join([*lines, "", _KEY])


def _heading(view: View) -> str:
    chosen = [
        view["number"] and f"number {view['number']}",
        view["tile"] and f"tile {view['tile']}",
        view["shape"],
        view["orientation"],
        view["guest"] and f"guest at {view['guest']}",
    ]
    details = ", ".join(str(part) for part in chosen if part)
    day = f"{DAYS[view['round'] - 1]}, round {view['round']} of {len(DAYS)}"
    heading = f"The Grand Carnival, {day}: {view['phase']}"
    return f"{heading} ({details})" if details else heading


def _row(label: str, items: Sequence[Text | str]) -> list[Text]:
    return labelled(label.ljust(_LABEL), items)


def _stock(view: View, game: Game) -> Iterator[Text]:
    tiles = [f"{position}: " + _tile(tile) for position, tile in enumerate(view["railyard"], 2)]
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
        yield from _row("" if index else "Tricks", [_trick(trick, game.card_texts[trick["name"]])])


def _tile(tile: str) -> Text:
    styles = {"s": Style.YELLOW, "w": Style.GREEN}
    return Text(*(Text(symbol, style=styles.get(symbol)) for symbol in tile))


def _trick(trick: TrickView, text: str) -> Text:
    claims = [
        f"{words} {' and '.join(map(str, seats))}"
        for words, seats in [("held by", trick["claimed_by"]), ("closed to", trick["closed_to"])]
        if seats
    ]
    holders = f" ({', '.join(claims)})" if claims else ""
    return Text(trick["name"], style=Style.BOLD) + f"{holders}: {text}"


def letters() -> Iterator[Text]:
    """What a board calls its attractions, in their order."""
    capitals, styles = itertools.cycle(string.ascii_uppercase), itertools.cycle(_ATTRACTION_STYLES)
    return (Text(letter, style=style) for letter, style in zip(capitals, styles, strict=True))


def draw_board(
    player: PlayerView, layout: dict[str, list[str]], starred: Sequence[str] = ()
) -> Iterator[Text]:
    """The cells in a frame that is open towards the big top and the entrances."""
    cells = [GROUND[symbol] for symbol in "".join(player["board"])]
    built = (attraction["cells"] for attraction in player["attractions"])
    figures = [(_GUEST, player["guests"]), (_BARKER, player["barkers"]), (_STAR, starred)]
    for mark, names in [*zip(letters(), built, strict=False), *figures]:
        for name in names:
            cells[cell_index(name)] = mark
    entrances = {
        name[0]: _GUEST if side in player["entrances"] else Text("^")
        for side, name in zip(("left", "right"), layout["entrances"], strict=True)
    }
    yield _edge({name[0]: Text("^") for name in layout["big_top"]})
    for row in range(8):
        yield Text(f"{8 - row} | ", Text(" ").join(cells[8 * row : 8 * row + 8]), " |")
    yield _edge(entrances)
    yield Text(f"    {' '.join(_FILES)}")


def _edge(openings: dict[str, Text]) -> Text:
    return Text("  +-", Text("-").join(openings.get(file, "-") for file in _FILES), "-+")


def _notes(player: PlayerView, width: int) -> Iterator[Text]:
    attractions = player["attractions"]
    rows: dict[str, Sequence[Text | str]] = {
        "numbers": [str(number) for number in player["numbers_left"]],
        "big top": [str(player["big_top"])],
        "tickets": [str(sum(attraction["tickets"] for attraction in attractions))],
        "built": [
            letter + f" {attraction['tickets']}/{len(attraction['cells'])}"
            for letter, attraction in zip(letters(), attractions, strict=False)
        ],
    }
    for label, items in rows.items():
        yield from labelled(label.ljust(len("numbers  ")), items, width)
