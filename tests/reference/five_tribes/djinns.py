"""The paid powers. The free ones sit with the rules that they change."""

from collections import Counter
from functools import partial

from . import components as box
from . import draws, tiles, tribes

ANY_TIME = ("Anun-Nak", "Bouraq", "Enki", "Leta", "Sibittis", "Sloar", "Utug")
# Djinn: (the piece it adds, the kind of tile that takes it)
BUILDERS = {"Bouraq": ("palace", "village"), "Enki": ("palm", "oasis")}
RELOCATORS = {"palace": "Hagis", "palm": "Lamia"}


def powers(table, fakirs):
    """Each `use` open at this moment of the turn to a mover with that many fakirs."""
    names = list(ANY_TIME)
    if table.phase == "builders":
        names.append("Echidna")
    elif table.phase == "assassins":
        names.append("Iblis")
    elif table.phase == "tile action" and (piece := tiles.piece_due(table)):
        names.append(RELOCATORS[piece])
    return _uses(table, names, fakirs)


def resolution(table):
    """The choices that finish the pending power."""
    turn = table.turn
    if "Iblis" in turn.pending:
        return tribes.assassinations(table)
    if "Sibittis" in turn.pending:
        offer = sorted(turn.offer | turn.hidden_offer)
        return {f"keep {djinn.lower()}": partial(_keep, table, djinn) for djinn in offer}
    if "Anun-Nak" in turn.pending:
        return _targets(table, _open_tiles(table, meeples=False), _fill)
    if turn.pending & {"Leta", "Utug"}:
        return _targets(table, _open_tiles(table, meeples="Utug" in turn.pending), _settle)
    for djinn, (piece, kind) in BUILDERS.items():
        if djinn in turn.pending:
            return _building_sites(table, piece, kind)
    return _targets(table, box.AROUND[turn.end], _relocate)


def _uses(table, names, fakirs):
    return {
        f"use {djinn.lower()} paying {payment}": partial(_use, table, djinn, payment)
        for djinn in names
        if djinn in table.mover.djinns and djinn not in table.turn.used
        for payment in box.POWER_COSTS[djinn]
        if table.can_pay(payment, fakirs)
        and _has_effect(table, djinn, fakirs - box.PAYMENTS[payment][1])
    }


def _has_effect(table, djinn, fakirs_left):
    if djinn == "Anun-Nak":
        return table.bag.total() and _open_tiles(table, meeples=False)
    if djinn in BUILDERS:
        return table.pieces_left(BUILDERS[djinn][0])
    if djinn in ("Leta", "Utug"):
        return table.mover.camels and _open_tiles(table, meeples=djinn == "Utug")
    if djinn == "Sibittis":
        return draws.djinns_left(table)
    if djinn == "Iblis":
        return tribes.kills(table, fakirs_left)
    return True


def _open_tiles(table, meeples):
    """The tiles with no camel, palm or palace, and with or without meeples."""
    taken = {*table.owners, *table.pieces["palm"], *table.pieces["palace"]}
    return [
        tile
        for tile in box.GRID
        if tile not in taken and (table.piles[tile].total() > 0) == meeples
    ]


def _use(table, djinn, payment):
    turn = table.turn
    table.pay(payment)
    table.note(djinn)
    turn.used.add(djinn)
    turn.sold = Counter()
    if djinn != "Echidna":
        turn.pending.add(djinn)
    if djinn == "Sloar":
        turn.draws = 1
    elif djinn == "Sibittis":
        turn.draws = min(3, draws.djinns_left(table))
        if turn.draws < 3:
            table.note("Sibittis draws short")


def _targets(table, candidates, effect):
    return {f"target {tile}": partial(_aim, table, effect, tile) for tile in candidates}


def _aim(table, effect, tile):
    table.turn.pending = set()
    effect(table, tile)


def _building_sites(table, piece, kind):
    def build(table, tile):
        table.place_piece(piece, tile)

    sites = [tile for tile in box.GRID if table.tiles[tile] == kind]
    relocator = RELOCATORS[piece]
    if relocator in table.turn.pending:
        return _targets(table, sorted({near for site in sites for near in box.AROUND[site]}), build)
    return _targets(table, sites, build) | _uses(table, [relocator], table.mover.fakirs())


def _fill(table, tile):
    turn = table.turn
    turn.pending, turn.target, turn.draws = {"Anun-Nak"}, tile, min(3, table.bag.total())


def _settle(table, tile):
    table.place_camel(tile)


def _relocate(table, tile):
    tiles.place(table, tiles.piece_due(table), tile)


def _keep(table, djinn):
    turn = table.turn
    table.acquire(djinn)
    table.djinn_discards |= (turn.offer | turn.hidden_offer) - {djinn}
    turn.pending, turn.offer, turn.hidden_offer = set(), set(), set()
