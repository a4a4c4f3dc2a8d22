"""Five Tribes as plain text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from meeplekit.render.colour import Style, Text, seat
from meeplekit.render.five_tribes.names import COLUMNS, LETTERS, TILES, VALUES
from meeplekit.render.rows import WIDTH

if TYPE_CHECKING:
    from meeplekit import Game
    from meeplekit.five_tribes import PlayerView, TurnView, View

CELL_WIDTH = 12
TRIBE_STYLES = {
    "y": Style.YELLOW,
    "w": Style.BOLD,
    "g": Style.GREEN,
    "b": Style.BLUE,
    "r": Style.RED,
}
_BAR = Text("|", style=Style.FAINT)


def draw(view: View, game: Game) -> Text:
    """The board, the rows and the players of a view."""
    lines = [Text(f"cards: {_listed(f'{n}:{card}' for n, card in enumerate(view['row'], 1))}")]
    lines += [Text(f"djinns: {_listed(view['djinn_row'])}"), Text(_tracks(view))]
    for number, player in enumerate(view["players"]):
        lines += _player(number, player)
    if turn := _turn(view["turn"]):
        lines.append("this turn: " + turn)
    tribes = Text(", ").join(meeples(letter) + f" {name}" for name, letter in LETTERS.items())
    heading, legend = Text(_heading(view), style=Style.BOLD), tribes + "; @n player n's camel"
    wrapped = (part for line in lines for part in line.wrap(WIDTH, "    "))
    return Text("\n").join([heading, *_grid(view), legend, *wrapped])


def meeples(pile: str) -> Text:
    """A pile's letters, each in its tribe's colour."""
    return Text(*(Text(letter, style=TRIBE_STYLES[letter]) for letter in pile))


def tile_label(view: View, tile: int) -> str:
    """Its kind in a word, and its value; "?" until it is dealt."""
    if tile >= len(view["tiles"]):
        return "?"
    kind = view["tiles"][tile]
    return f"{kind.split()[0]} {VALUES[kind]}"


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "none"


def counted(counts: Mapping[str, int]) -> str:
    """Such as "fish x2, silk"; empty if there are none."""
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in counts.items())


def _heading(view: View) -> str:
    last = " (the last)" if view["last_round"] else ""
    player = "" if view["player"] is None else f", player {view['player']}"
    return f"Five Tribes, round {view['round']}{last}: {view['phase']}{player}"


def _cell(view: View, tile: int) -> list[Text]:
    """A tile's lines: its number and kind, its meeples and camel, its palms, its palaces."""
    owners = [n for n, player in enumerate(view["players"]) if tile in player["tiles"]]
    pile = Text(" ").join(
        [meeples(view["meeples"][tile]) or "-", *(seat(f"@{n}", n) for n in owners)]
    )
    pieces = [(view["palms"].count(tile), "palm"), (view["palaces"].count(tile), "palace")]
    built = [f"   {count} {name}{'s' * (count > 1)}" for count, name in pieces if count]
    return [Text(f"{tile:2} {tile_label(view, tile)}"), "   " + pile, *map(Text, built)]


def _grid(view: View) -> list[Text]:
    cells = [_cell(view, tile) for tile in range(TILES)]
    widths = [
        max(CELL_WIDTH, *(len(line) for cell in cells[column::COLUMNS] for line in cell))
        for column in range(COLUMNS)
    ]
    rule = Text("+".join(["", *("-" * width for width in widths), ""]), style=Style.FAINT)
    lines = [rule]
    for first in range(0, TILES, COLUMNS):
        row = cells[first : first + COLUMNS]
        for line in range(max(map(len, row))):
            texts = (cell[line] if line < len(cell) else Text() for cell in row)
            lines.append(_BAR.join(["", *map(Text.ljust, texts, widths), ""]))
        lines.append(rule)
    return lines


def _tracks(view: View) -> str:
    if view["phase"] != "bidding":
        return f"to play: {_listed(view['turn_order'])}; next bids: {_listed(view['bid_order'])}"
    bids = zip(view["turn_order"], view["bids"], strict=True)
    placed = _listed(f"{player} (bid {bid})" for player, bid in bids)
    return f"to bid: {_listed(view['bid_order'])}; to play: {placed}"


def _player(number: int, player: PlayerView) -> list[Text]:
    counts = (
        f": gold {player['gold']}, viziers {player['viziers']}, "
        f"elders {player['elders']}, camels left {player['camels']}"
    )
    lines = []
    if player["cards"]:
        lines.append(f"  cards: {counted(player['cards'])}")
    if player["hidden_count"]:
        hidden = player.get("hidden_cards")
        lines.append(f"  hidden cards: {counted(hidden) if hidden else player['hidden_count']}")
    if player["djinns"]:
        lines.append(f"  djinns: {_listed(player['djinns'])}")
    return [seat(f"player {number}", number) + counts, *map(Text, lines)]


def _turn(turn: TurnView) -> Text:
    offer = turn["offer"] + turn.get("hidden_offer", ["?"] * turn["hidden_offer_count"])
    facts: list[tuple[object, str | Text]] = [
        (turn["hand"], "holding " + meeples(turn["hand"]) + f" over tile {turn['at']}"),
        (turn["came_from"] is not None, f"came from tile {turn['came_from']}"),
        (turn["end"] is not None, f"landing on tile {turn['end']}"),
        (turn["tribe"], f"with {turn['collected'] or 'the'} {turn['tribe']}s"),
        (turn["used"], f"used {_listed(turn['used'])}"),
        (turn["pending"], f"resolving {_listed(turn['pending'])}"),
        (turn["target"] is not None, f"target tile {turn['target']}"),
        (turn["opponent"] is not None, f"target player {turn['opponent']}"),
        (turn["draws"], f"{turn['draws']} to draw"),
        (turn["sold"], f"sold {counted(turn['sold'])}"),
        (offer, f"drew {_listed(offer)}"),
    ]
    return Text("; ").join(text for holds, text in facts if holds)
