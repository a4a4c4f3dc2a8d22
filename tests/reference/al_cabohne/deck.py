"""Everything that draws cards: the set-up, the deal, the reveal, the draw and the reshuffle."""

from collections import Counter

from .components import PASSES, Card, take_one
from .harvest import feed

DRAWING_PHASES = ("setup", "deal", "reveal", "draw")


def make_new_deck(position):
    position.deck = Counter(position.discards)
    if position.options.new_deck == "turned":
        position.deck_order = position.discards
    position.discards = []


def run_out(position):
    position.run_outs += 1
    if position.run_outs < PASSES:
        make_new_deck(position)


def has_stopped(position):
    """By the summary, nothing more is played once the deck has run out for the third time."""
    return position.options.run_out == "last_card" and position.run_outs == PASSES


def supply_card(position):
    """A card is needed: make a new deck if there is none, and say whether one can be had."""
    if position.options.run_out == "last_card" and not position.deck:
        # Its running out was counted with its last card, when there were no discards.
        make_new_deck(position)
    while not position.deck and position.run_outs < PASSES:
        run_out(position)
    return bool(position.deck)


def undealt_players(position):
    return [p for p in position.players if len(p.hand) < position.options.hand_size]


def reveal_is_complete(position):
    by_cards = position.options.reveal == "cards"
    return (position.table.total() if by_cards else len(position.table)) >= 3


def draw(position, bean):
    card = Card(bean, position.run_outs)
    take_one(position.deck, bean)
    del position.deck_order[:1]
    if position.options.run_out == "last_card" and not position.deck:
        run_out(position)
    match position.phase:
        case "setup":
            feed(position, position.boss_growing(bean) or position.empty_bosses()[0], bean)
        case "deal":
            undealt_players(position)[0].hand.append(card)
        case "reveal":
            turn_up(position, bean)
        case "draw":
            position.player.hand.append(card)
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
