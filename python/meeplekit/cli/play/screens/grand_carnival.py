"""The Grand Carnival on a small screen: the mover's fairground, and what can go on it."""

from __future__ import annotations

from collections.abc import Iterator

from meeplekit.cli.play.menu import Menu
from meeplekit.cli.play.screens.blocks import WIDTH, Block, Need, beside, paragraph, shelves
from meeplekit.grand_carnival import DAYS, SHAPES, Game, PlayerView, View
from meeplekit.render.colour import Style, Text, seat
from meeplekit.render.grand_carnival.text import GROUND, draw_board, letters

_LEGEND = "+ site  . walkway  @ guest  ! barker  A attraction  * a choice"
_BOARD_WIDTH, _GAP = 21, 3


def draw(view: View, game: Game, viewer: int, menu: Menu) -> list[Block]:
    mover = viewer if view["player"] is None else view["player"]
    player, moves = view["players"][mover], [move.split(" ", 1) for move in menu.moves.values()]
    chosen = [move[1] for move in moves if move[0] in ("lay", "place", "to", "barker")]
    cells = [name for name in chosen if name != "big top"]
    board = list(draw_board(player, game.options["components"]["board"], cells))
    notes = [*_railyard(view), *_notes(view, player)]
    number = f" with number {view['number']}" if view["number"] else ""
    heading = f"The Grand Carnival, round {view['round']} of {len(DAYS)}: {view['phase']}{number}"
    return [
        paragraph(Text(heading, style=Style.BOLD), ", ", seat(f"player {mover}", mover)),
        Block(beside([board, notes], _GAP)),
        paragraph(Text(_LEGEND, style=Style.FAINT), need=Need.SPARE),
        *_pieces(view, menu),
        *(_summary(other, one) for other, one in enumerate(view["players"]) if other != mover),
    ]


def _tile(tile: str) -> list[Text]:
    return [Text(" ").join(GROUND[symbol] for symbol in row) for row in tile.split("/")]


def _shape(drawing: str, anchor: bool = False) -> list[Text]:
    marks = drawing.replace("x", "*", anchor).replace("x", "#").replace(".", " ")
    return [Text(" ".join(row), style=Style.CYAN) for row in marks.split("/")]


def _railyard(view: View) -> list[Text]:
    faces = [[Text("? ?")] * 2, *map(_tile, view["railyard"])]
    tiles = [beside([[Text(f"{place}:")], face], 1) for place, face in enumerate(faces, 1)]
    return beside([[Text("railyard")], *tiles], _GAP)


def _notes(view: View, player: PlayerView) -> Iterator[Text]:
    attractions = player["attractions"]
    built = (
        f"{letter}:{one['tickets']}/{len(one['cells'])}"
        for letter, one in zip(letters(), attractions, strict=False)
    )
    lines = [
        "",
        f"numbers {' '.join(map(str, player['numbers_left'])) or 'none'}; "
        f"big top {player['big_top']}; barkers to hire {view['barker_supply']}",
        f"tickets {sum(one['tickets'] for one in attractions)}  {' '.join(built)}",
    ]
    for trick in view["tricks"]:
        held = f"held by {', '.join(map(str, trick['claimed_by'])) or 'nobody'}"
        closed = f"; closed to {', '.join(map(str, trick['closed_to']))}"
        lines.append(f"{trick['name']}: {held}{closed if trick['closed_to'] else ''}")
    for line in lines:
        yield from Text(line).wrap(WIDTH - _BOARD_WIDTH - _GAP, "  ")


def _pieces(view: View, menu: Menu) -> Iterator[Block]:
    """The ways to turn the piece in hand, or the piece, or else the attractions on offer."""
    if view["phase"] in ("rotate", "orient"):
        figure = _tile if view["phase"] == "rotate" else _shape
        turns = ((f"{key})", figure(move.split()[1])) for key, move in menu.moves.items())
        yield Block(shelves(([Text(key), *lines] for key, lines in turns), _GAP))
    elif view["tile"]:
        yield Block(beside([[Text("Lay its top left cell on a *:")], _tile(view["tile"])], 2))
    elif view["orientation"]:
        shape = _shape(view["orientation"], anchor=True)
        yield Block(beside([[Text("Place its * on a * of the board:")], shape], 2))
    elif view["guest"]:
        yield paragraph(f"The guest who moves is at {view['guest']}.")
    else:
        offer = [
            [Text(shape, f"({copies})" * (copies > 1)), *_shape(SHAPES[shape])]
            for shape, copies in view["attractions"].items()
            if view["phase"] != "action" or f"build {shape}" in menu.moves.values()
        ]
        need = Need.ESSENTIAL if view["phase"] in ("number", "action") else Need.SPARE
        # Those of one height share a shelf.
        yield Block(shelves(sorted(offer, key=len), 2), need)


def _summary(number: int, player: PlayerView) -> Block:
    attractions = player["attractions"]
    facts = (
        f": attractions {len(attractions)}, tickets {sum(one['tickets'] for one in attractions)}, "
        f"big top {player['big_top']}, barkers {len(player['barkers'])}"
    )
    return paragraph(seat(f"player {number}", number), facts, need=Need.SPARE)
