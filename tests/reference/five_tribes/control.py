"""What follows when meeples leave the board: the test for the end, and the camel."""

from functools import partial

from . import draws, paths


def take_stock(table, tile):
    """Follow up a collection or a finished kill on `tile` (None for an opponent's meeples)."""
    if not table.last_round and paths.is_dead(table):
        table.last_round = True
        table.note("no sowing left")
    if tile is None or table.piles[tile].total() or tile in table.owners:
        _go_on(table)
    elif not table.mover.camels:
        table.note("no camel to claim with")
        _go_on(table)
    else:
        table.phase, table.turn.target = "claiming", tile


def choices(table):
    claim = {"claim": partial(_claim, table)}
    return claim | {"pass": partial(_decline, table)} if table.optional_claim else claim


def _claim(table):
    table.place_camel(table.turn.target)
    table.note("claim by sowing" if table.turn.tribe else "claim by a kill")
    _go_on(table)


def _decline(table):
    table.note("claim declined")
    _go_on(table)


def _go_on(table):
    turn = table.turn
    turn.target = None
    if turn.tribe == "builder":
        table.phase = "builders"
    elif turn.tribe == "assassin":
        table.phase = "assassins"
    else:
        if turn.tribe == "merchant":
            _take_merchants_cards(table)
        open_tile_action(table)


def _take_merchants_cards(table):
    count = table.turn.collected
    if len(table.row) < count:
        table.note("merchants find a short row")
    table.mover.known_cards.update(table.row[:count])
    del table.row[:count]


def open_tile_action(table):
    turn = table.turn
    turn.tribe, turn.collected = None, 0
    table.phase = "tile action"
    if turn.draws and draws.cards_left(table):
        turn.pending = {"Kandicha"}
    else:
        turn.draws = 0
