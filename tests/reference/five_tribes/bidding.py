"""Bidding for turn order."""

from functools import partial

from . import components as box
from . import rounds, sale
from .table import Turn
from .wording import with_fakirs


def choices(table):
    bids = _affordable_bids(table)
    if bids and not table.turn.sold:
        return bids
    return (bids | sale.goods_to_sell(table)) or {"pass": partial(_go_last, table)}


def _affordable_bids(table):
    mover = table.mover
    fakirs = mover.fakirs() if "Kumarbi" in mover.djinns else 0
    bids = {}
    for rung, slot in enumerate(box.SLOTS):
        if table.bids.count(slot) >= (box.ZERO_SLOTS if slot == 0 else 1):
            continue
        for spent in range(min(fakirs, rung) + 1):
            price = box.SLOTS[rung - spent]
            if price <= mover.gold:
                bids[with_fakirs(f"bid {slot}", spent)] = partial(_bid, table, slot, price, spent)
    return bids


def _bid(table, slot, price, fakirs):
    table.mover.gold -= price
    table.discard("fakir", fakirs)
    if fakirs:
        table.note("Kumarbi")
    if table.turn.sold:
        table.note("goods sold to bid")
    # Behind the dearer bids only: of the zero bids, the latest plays first.
    _move_marker(table, sum(other > slot for other in table.bids), slot)


def _go_last(table):
    table.note("no bid affordable")
    _move_marker(table, len(table.turn_order), 0)


def _move_marker(table, place, slot):
    table.turn_order.insert(place, table.bid_order.pop(0))
    table.bids.insert(place, slot)
    table.turn = Turn()
    if not table.bid_order:
        table.bids = []
        rounds.start_turn(table)
