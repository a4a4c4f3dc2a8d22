"""Lifting a pile, sowing it and collecting."""

from collections import Counter
from functools import partial

from . import components as box
from . import control, paths


def lifts(table):
    choices = {f"lift {tile}": partial(_lift, table, tile) for tile in paths.liftable(table)}
    return choices or {"pass": partial(_skip_sowing, table)}


def landings(table):
    return {
        f"land {tribe} on {end}": partial(_aim, table, end, tribe)
        for end, tribe in paths.landings(table, table.turn.at, table.turn.hand)
    }


def drops(table):
    turn = table.turn
    return {
        f"drop {tribe} {direction}": partial(_drop, table, tribe, tile)
        for tribe in +turn.hand
        for direction, tile in box.STEPS[turn.at].items()
        if tile != turn.came_from and _keeps_landing(table, tribe, tile)
    }


def _keeps_landing(table, tribe, tile):
    turn = table.turn
    steps = turn.hand.total() - 1
    if not steps:
        return tile == turn.end
    in_hand = turn.hand[turn.tribe] - (tribe == turn.tribe)
    standing = table.piles[turn.end][turn.tribe] + (tribe == turn.tribe and tile == turn.end)
    return paths.can_land(tile, turn.at, steps, turn.end, in_hand, standing)


def _skip_sowing(table):
    table.note("turn without a sowing")
    table.phase = "sale"


def _lift(table, tile):
    table.turn.hand, table.piles[tile] = table.piles[tile], Counter()
    table.turn.at = tile
    table.phase = "landing"
    if table.turn.hand.total() >= 10:
        table.note("pile of ten or more")


def _aim(table, end, tribe):
    table.turn.end, table.turn.tribe = end, tribe
    table.phase = "sowing"
    if end == table.turn.at:
        table.note("landing on the start")
    if not table.piles[end][tribe]:
        table.note("matching one's own drop")


def _drop(table, tribe, tile):
    turn = table.turn
    turn.hand[tribe] -= 1
    if turn.hand.total() and (tile, tribe) == (turn.end, turn.tribe):
        table.note("own drop collected")
    table.piles[tile][tribe] += 1
    turn.came_from, turn.at = turn.at, tile
    if tile in table.owners and "Marid" in table.players[table.owners[tile]].djinns:
        table.trigger("Marid")
    if not turn.hand.total():
        _collect(table)


def _collect(table):
    turn = table.turn
    turn.at = turn.came_from = None
    turn.collected = table.piles[turn.end].pop(turn.tribe)
    assert turn.collected >= 2, "the last meeple must find its own colour"
    keeper = table.mover.meeples if turn.tribe in box.KEPT_TRIBES else table.bag
    keeper[turn.tribe] += turn.collected
    control.take_stock(table, turn.end)
