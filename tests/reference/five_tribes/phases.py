"""What each phase offers, and whether it is asked or played for the player.

Choices are `{action text: effect}`.
"""

from functools import partial

from . import bidding, control, djinns, rounds, sale, sowing, tiles, tribes

_WITH_POWERS = ("lifting", "builders", "assassins", "tile action", "sale")


def _sale_choices(table):
    return sale.goods_to_sell(table) | {"end turn": partial(rounds.end_turn, table)}


_CHOICES = {
    "bidding": bidding.choices,
    "lifting": sowing.lifts,
    "landing": sowing.landings,
    "sowing": sowing.drops,
    "claiming": control.choices,
    "builders": tribes.builds,
    "assassins": tribes.assassinations,
    "tile action": tiles.choices,
    "sale": _sale_choices,
}


def choices(table):
    if table.turn.pending:
        return djinns.resolution(table)
    offered = _CHOICES[table.phase](table)
    if table.phase in _WITH_POWERS:
        offered |= djinns.powers(table, table.mover.fakirs())
    return offered


def is_asked(table, offered):
    """Whether an onlooker, who cannot see hidden cards, must allow that the mover has a choice."""
    if len(offered) > 1 or table.turn.pending or table.phase in ("bidding", "lifting", "landing"):
        return True
    if table.phase not in _WITH_POWERS:
        return False
    fakirs = table.mover.possible_fakirs()
    if djinns.powers(table, fakirs):
        return True
    if table.phase == "builders":
        return fakirs > 0
    if table.phase == "assassins":
        return bool(tribes.kills(table, fakirs))
    if table.phase == "tile action":
        return bool(tiles.purchases(table, fakirs))
    return table.mover.hidden_cards.total() > 0
