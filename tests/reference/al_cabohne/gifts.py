"""Gifts to the bosses: owed to an empty one, and free under `mafia_gifts`."""

from collections import Counter

from .harvest import feed


def ordinal(number):
    suffix = "th" if 11 <= number <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def card_names(hand):
    """Each card's name in an action, front first: "1st fire", "1st blue", "2nd fire"."""
    seen = Counter()
    names = []
    for card in hand:
        seen[card.bean] += 1
        names.append(f"{ordinal(seen[card.bean])} {card.bean}")
    return names


def takers(position, bean):
    """The boss who grows `bean` or, if none does, every empty boss."""
    grower = position.boss_growing(bean)
    return [grower] if grower else position.empty_bosses()


def gift_may_be_owed(position):
    """Only public facts count here: whether a card suits is the player's secret."""
    return bool(position.empty_bosses() and position.player.hand)


def owed_gifts(position):
    hand = position.player.hand
    return [
        f"give {name}"
        for name, card in zip(card_names(hand), hand, strict=True)
        if not position.boss_growing(card.bean)
    ]


def free_gifts(position):
    hand = position.player.hand
    piles = [
        f"give {bean} pile to {boss.name}"
        for bean in position.table
        for boss in takers(position, bean)
    ]
    cards = [
        f"give {name}"
        for name, card in zip(card_names(hand), hand, strict=True)
        if takers(position, card.bean)
    ]
    return piles + cards


def give_card(position, name):
    hand = position.player.hand
    bean = hand.pop(card_names(hand).index(name)).bean
    feed(position, takers(position, bean)[0], bean)


def give_pile(position, bean, boss_name):
    boss = next(boss for boss in position.bosses if boss.name == boss_name)
    feed(position, boss, bean, position.table.pop(bean))
