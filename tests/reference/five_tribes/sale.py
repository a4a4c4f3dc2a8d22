"""Selling goods, a card at a time."""

from functools import partial

from . import components as box
from .scoring import goods_value

_ORDER = list(box.GOODS)


def goods_to_sell(table):
    """The goods held that do not come before the last one sold."""
    first = max(map(_ORDER.index, table.turn.sold), default=0)
    cards = table.mover.cards()
    return {f"sell {good}": partial(_sell, table, good) for good in _ORDER[first:] if cards[good]}


def _sell(table, good):
    sold = table.turn.sold
    before = goods_value(sold.values())
    sold[good] += 1
    table.discard(good)
    table.mover.gold += goods_value(sold.values()) - before
    if sold[good] > 1:
        table.note("two sets sold")
