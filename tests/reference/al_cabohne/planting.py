"""Tribute, and planting from the hand and from the table."""

from .components import take_one
from .harvest import feed


def bosses_owed(position):
    return [boss for boss in position.bosses if boss.bean in position.player.fields]


def pay_tribute(position):
    for boss in bosses_owed(position):
        take_one(position.player.fields, boss.bean)
        feed(position, boss, boss.bean)


def has_place(player, bean):
    return bean in player.fields or len(player.fields) < (3 if player.third_field else 2)


def front_card_plantings(position):
    bean = position.player.hand[0].bean
    return [f"plant {bean}"] if has_place(position.player, bean) else []


def pile_plantings(position):
    return [f"plant {bean} pile" for bean in position.table if has_place(position.player, bean)]


def plant_front_card(position):
    position.player.fields[position.player.hand.pop(0).bean] += 1


def plant_pile(position, bean):
    position.player.fields[bean] += position.table.pop(bean)


def discard_pile(position, bean):
    position.discards.extend([bean] * position.table.pop(bean))
