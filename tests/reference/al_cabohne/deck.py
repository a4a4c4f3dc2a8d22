"""Everything that draws cards: the set-up, the deal, the reveal, the draw and the reshuffle."""

from collections import Counter

from .components import PASSES, Card, take_one
from .harvest import feed

DRAWING_PHASES = ("setup", "deal", "reveal", "draw")


def supply_card(position):
    """A card is needed: reshuffle if there is none, and say whether one can be had."""
    while not position.deck and position.run_outs < PASSES:
        position.run_outs += 1
        if position.run_outs < PASSES:
            position.deck = Counter(position.discards)
            position.discards = []
    return bool(position.deck)


def undealt_players(position):
    return [p for p in position.players if len(p.hand) < position.options.hand_size]


def reveal_is_complete(position):
    by_cards = position.options.reveal == "cards"
    return (position.table.total() if by_cards else len(position.table)) >= 3


def draw(position, bean):
    take_one(position.deck, bean)
    match position.phase:
        case "setup":
            feed(position, position.boss_growing(bean) or position.empty_bosses()[0], bean)
        case "deal":
            undealt_players(position)[0].hand.append(Card(bean, position.run_outs))
        case "reveal":
            turn_up(position, bean)
        case "draw":
            position.player.hand.append(Card(bean, position.run_outs))
            position.drawn += 1


def turn_up(position, bean):
    if boss := position.boss_growing(bean):
        feed(position, boss, bean)
    else:
        position.table[bean] += 1


def chain_discards(position):
    discards = position.discards
    while discards and (position.boss_growing(discards[-1]) or discards[-1] in position.table):
        turn_up(position, discards.pop())
