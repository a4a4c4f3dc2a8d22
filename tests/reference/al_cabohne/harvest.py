"""Harvests, the bosses' sales and the third field."""

from .components import BEANOMETERS, SELLS_AT, THIRD_FIELD_PRICE


def harvest_value(bean, cards):
    return sum(cards >= needed for needed in BEANOMETERS[bean])


def sell(position, bean, cards, purse):
    """As many cards as the field pays become coins; the rest are discarded."""
    coins = harvest_value(bean, cards)
    purse.extend([bean] * coins)
    position.discards.extend([bean] * (cards - coins))


def harvest(position, bean):
    player = position.player
    sell(position, bean, player.fields.pop(bean), player.coins)


def feed(position, boss, bean, cards=1):
    """Add cards to a boss's field, which he sells the moment it is worth his number."""
    boss.bean = bean
    boss.cards += cards
    if harvest_value(bean, boss.cards) >= SELLS_AT[boss.name]:
        sell(position, bean, boss.cards, position.mafia_coins)
        boss.bean, boss.cards = None, 0


def buy_third_field(position):
    player = position.player
    player.third_field = True
    for _ in range(THIRD_FIELD_PRICE):
        position.discards.append(player.coins.pop())


def free_actions(position):
    """What the player may do at any decision of their turn."""
    player = position.player
    fields = player.fields
    protected = position.options.protect_single_cards and any(n > 1 for n in fields.values())
    actions = [f"harvest {bean}" for bean, cards in fields.items() if cards > 1 or not protected]
    if not player.third_field and len(player.coins) >= THIRD_FIELD_PRICE:
        actions.append("buy third field")
    return actions
