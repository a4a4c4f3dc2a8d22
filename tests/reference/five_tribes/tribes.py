"""The builders' and the assassins' actions."""

from functools import partial

from . import components as box
from . import control
from .wording import with_fakirs


def builds(table):
    return {
        with_fakirs("build", fakirs): partial(_build, table, fakirs)
        for fakirs in range(table.mover.fakirs() + 1)
    }


def _build(table, fakirs):
    turn = table.turn
    income = (turn.collected + fakirs) * table.blue_tiles_around(turn.end)
    table.mover.gold += 2 * income if "Echidna" in turn.used else income
    table.discard("fakir", fakirs)
    if fakirs:
        table.note("fakirs build")
    control.open_tile_action(table)


def kills(table, fakirs):
    """Each kill within reach of the assassins and that many fakirs."""
    turn = table.turn
    choices = {}
    for tile in box.GRID:
        needed = max(0, box.distance(turn.end, tile) - turn.collected)
        if needed <= fakirs:
            choices |= _kills_on_tile(table, tile, needed)
    for seat in range(len(table.players)):
        if seat != table.seat and "Boaz" not in table.players[seat].djinns:
            choices |= _kills_of_opponent(table, seat)
    return choices


def assassinations(table):
    """What the assassins may do: the kill is compulsory unless it would cost fakirs."""
    turn = table.turn
    if turn.target is not None:
        return _kills_on_tile(table, turn.target, 0)
    if turn.opponent is not None:
        return _kills_of_opponent(table, turn.opponent)
    choices = kills(table, table.mover.fakirs())
    if not kills(table, 0):
        choices["pass"] = partial(_spare, table)
    return choices


def _kills_on_tile(table, tile, fakirs):
    return {
        f"kill {tribe} on {tile}": partial(_kill_on_tile, table, tribe, tile, fakirs)
        for tribe in +table.piles[tile]
    }


def _kills_of_opponent(table, seat):
    offset = (seat - table.seat) % len(table.players)
    return {
        f"kill {tribe} of player +{offset}": partial(_kill_of_opponent, table, tribe, seat)
        for tribe in +table.players[seat].meeples
    }


def _spare(table):
    table.note("no kill")
    table.turn.pending = set()
    control.open_tile_action(table)


def _kill_on_tile(table, tribe, tile, fakirs):
    table.discard("fakir", fakirs)
    if fakirs:
        table.note("fakirs extend a kill")
    table.piles[tile][tribe] -= 1
    _dispose_of(table, tribe, tile)
    if _iblis_strikes_again(table) and table.piles[tile].total():
        table.turn.target = tile
        table.note("Iblis kills twice on a tile")
    else:
        _finish_kills(table, tile)


def _kill_of_opponent(table, tribe, seat):
    held = table.players[seat].meeples
    held[tribe] -= 1
    _dispose_of(table, tribe, None)
    if _iblis_strikes_again(table) and held.total():
        table.turn.opponent = seat
        table.note("Iblis kills twice at an opponent's")
    else:
        _finish_kills(table, None)


def _iblis_strikes_again(table):
    turn = table.turn
    return "Iblis" in turn.pending and turn.target is None and turn.opponent is None


def _dispose_of(table, tribe, tile):
    mover = table.mover
    if "Kandicha" not in mover.djinns:
        table.bag[tribe] += 1
        return
    table.note(f"Kandicha's {tribe}")
    keeper = mover.meeples if tribe in box.KEPT_TRIBES else table.bag
    keeper[tribe] += 1
    if tribe == "merchant":
        table.turn.draws += 1
    elif tribe == "builder":
        mover.gold += table.blue_tiles_around(tile)


def _finish_kills(table, tile):
    turn = table.turn
    turn.pending = set()
    turn.target = turn.opponent = turn.tribe = None
    turn.collected = 0
    table.trigger("Nekir")
    control.take_stock(table, tile)
