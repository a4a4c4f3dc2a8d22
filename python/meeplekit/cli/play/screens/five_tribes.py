"""Five Tribes on a small screen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from meeplekit._table.session.notation import SOWING_HELP
from meeplekit.cli.play.menu import Menu
from meeplekit.cli.play.screens.blocks import Block, Need, paragraph
from meeplekit.five_tribes import DJINNS, Game, View
from meeplekit.render.colour import Style, Text, seat
from meeplekit.render.five_tribes.names import COLUMNS, POINTS, TILES, is_blue
from meeplekit.render.five_tribes.text import CELL_WIDTH, TRIBE_STYLES, counted, meeples, tile_label

_LONGEST_PILE = 5
_LEGEND = "y vizier, w elder, g merchant, b builder, r assassin; @ camel, * palm, # palace"


def draw(view: View, game: Game, viewer: int, menu: Menu) -> list[Block]:
    words = {word for move in menu.moves.values() for word in move.split()}
    on_the_board = view["phase"] != "tile action" or bool(words & {"target", "place"})
    last = " (the last)" * view["last_round"]
    heading = Text(f"Five Tribes, round {view['round']}{last}: {view['phase']}", style=Style.BOLD)
    cards = ", ".join(f"{place}:{card}" for place, card in enumerate(view["row"], 1))
    djinns = ", ".join(f"{djinn} {POINTS[djinn]}" for djinn in view["djinn_row"])
    blocks = [
        paragraph(heading, "; ", _order(view)),
        Block(_grid(view), Need.ESSENTIAL if on_the_board else Need.WANTED),
        paragraph(Text(_LEGEND, style=Style.FAINT), need=Need.SPARE),
        paragraph(
            f"cards {cards or 'none'}", need=Need.ESSENTIAL if "buy" in words else Need.WANTED
        ),
        paragraph(f"djinns {djinns or 'none'}", need=Need.WANTED),
        *_players(view, viewer),
        *_turn(view),
    ]
    for djinn in (djinn for djinn in DJINNS if djinn.lower() in words):
        need = Need.USEFUL if djinn in view["players"][viewer]["djinns"] else Need.ESSENTIAL
        blocks.append(paragraph(f"{djinn}: {game.card_texts[djinn]}", need=need))
    if view["phase"] == "lifting":
        blocks.append(paragraph(f"A whole sowing is typed as: {SOWING_HELP}", need=Need.SPARE))
    return blocks


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def _order(view: View) -> str:
    if view["phase"] != "bidding":
        return f"next: {_listed(view['turn_order']) or 'the bids'}"
    bids = zip(view["turn_order"], view["bids"], strict=True)
    return _listed(f"player {player} bid {bid}" for player, bid in bids) or "no bids yet"


def _pile(pile: str) -> Text:
    """Each meeple's letter; in a tall pile, each tribe's with its count."""
    if len(pile) <= _LONGEST_PILE:
        return meeples(pile)
    runs = Counter(pile).items()
    return Text(*(Text(f"{letter}{count}", style=TRIBE_STYLES[letter]) for letter, count in runs))


def _tile(view: View, tile: int) -> tuple[Text, Text]:
    label = tile_label(view, tile)
    blue = tile < len(view["tiles"]) and is_blue(view["tiles"][tile])
    camels = [seat(f"@{n}", n) for n, one in enumerate(view["players"]) if tile in one["tiles"]]
    built = "*" * view["palms"].count(tile) + "#" * view["palaces"].count(tile)
    pieces = Text(" ").join(filter(None, [_pile(view["meeples"][tile]), *camels, built]))
    number = Text(f"{tile:2} ", style=Style.BOLD)
    return (
        number + Text(label, style=Style.FAINT | Style.BLUE if blue else Style.FAINT),
        " " * min(3, CELL_WIDTH - len(pieces)) + pieces,
    )


def _grid(view: View) -> list[Text]:
    tiles, rule = [_tile(view, tile) for tile in range(TILES)], Text("|", style=Style.FAINT)
    return [
        rule.join(tile[line].ljust(CELL_WIDTH) for tile in tiles[first : first + COLUMNS])
        for first in range(0, TILES, COLUMNS)
        for line in range(2)
    ]


def _players(view: View, viewer: int) -> Iterator[Block]:
    for number, player in enumerate(view["players"]):
        hidden = counted(player.get("hidden_cards", {})) or player["hidden_count"]
        facts = [
            f"gold {player['gold']}, y {player['viziers']}, w {player['elders']}, "
            f"camels {player['camels']}",
            _listed(player["djinns"]),
            counted(player["cards"]),
            f"hidden: {hidden}" if hidden else "",
        ]
        name, text = seat(f"player {number}", number), "; ".join(filter(None, facts))
        yield paragraph(name, f": {text}", need=Need.ESSENTIAL if number == viewer else Need.USEFUL)


def _turn(view: View) -> Iterator[Block]:
    turn = view["turn"]
    facts: list[tuple[object, str | Text]] = [
        (turn["hand"], Text("holding ", _pile(turn["hand"]), f" over tile {turn['at']}")),
        (turn["came_from"] is not None, f"came from tile {turn['came_from']}"),
        (turn["end"] is not None, f"landing on tile {turn['end']}"),
        (turn["tribe"], f"with {turn['collected'] or 'the'} {turn['tribe']}s"),
        (turn["pending"], f"using {_listed(turn['pending'])}"),
        (turn["sold"], f"sold {counted(turn['sold'])}"),
    ]
    if told := [text for holds, text in facts if holds]:
        yield paragraph("this turn: ", Text("; ").join(told))
