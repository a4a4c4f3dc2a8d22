"""The action of the tile where the sowing ended."""

from functools import partial
from itertools import combinations

from . import components as box

PIECE_OF = {"village": "palace", "oasis": "palm"}
# Market: (price, cards bought, cards to choose from)
MARKETS = {"small market": (3, 1, 3), "large market": (6, 2, 6)}


def piece_due(table):
    """The palace or palm that the end tile calls for, if the supply has one."""
    piece = PIECE_OF.get(table.tiles[table.turn.end])
    return piece if piece and table.pieces_left(piece) else None


def choices(table):
    if piece := piece_due(table):
        return {f"place {piece}": partial(place, table, piece, table.turn.end)}
    return purchases(table, table.mover.fakirs()) | {"pass": partial(_pass, table)}


def purchases(table, fakirs):
    """What a market or a sacred place offers to a mover with that many fakirs."""
    kind = table.tiles[table.turn.end]
    if kind in MARKETS:
        return _market(table, *MARKETS[kind])
    if kind in PIECE_OF:
        return {}
    return {
        f"summon {djinn.lower()} paying {payment}": partial(_summon, table, djinn, payment)
        for djinn in sorted(table.djinn_row)
        for payment in box.DEAR
        if table.can_pay(payment, fakirs)
    }


def place(table, piece, tile):
    table.place_piece(piece, tile)
    _finish(table)


def _market(table, price, bought, reach):
    on_sale = range(len(table.row[:reach]))
    if not on_sale or table.mover.gold < price:
        return {}
    offers = {}
    for places in combinations(on_sale, min(bought, len(on_sale))):
        numbers = " and ".join(str(place + 1) for place in places)
        noun = "card" if len(places) == 1 else "cards"
        offers[f"buy {noun} {numbers}"] = partial(_buy, table, places, price)
    return offers


def _buy(table, places, price):
    table.mover.gold -= price
    for place in reversed(places):
        table.mover.known_cards[table.row.pop(place)] += 1
    table.note(f"{len(places)} bought at a {table.tiles[table.turn.end]}")
    _finish(table)


def _summon(table, djinn, payment):
    table.pay(payment)
    table.djinn_row.remove(djinn)
    table.acquire(djinn)
    table.note(f"summons for {payment}")
    _finish(table)


def _pass(table):
    if piece := PIECE_OF.get(table.tiles[table.turn.end]):
        table.note(f"no {piece} left")
    _finish(table)


def _finish(table):
    table.turn.end = None
    table.phase = "sale"
