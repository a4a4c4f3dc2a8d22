"""Set-up, clean-up, shortages and the draws of djinns' powers.

A draw is `{text: (count, effect)}`.
"""

from collections import Counter
from functools import partial

from . import components as box


def due(table):
    """The draw that must come next, if any. Call `reshuffle` first."""
    pile, receive = _wanted(table)
    if pile is None:
        return {}
    return {
        f"draw {name}".lower(): (count, partial(receive, table, name))
        for name, count in _contents(table, pile).items()
        if count
    }


def reshuffle(table):
    """Make the discards the new pile if a draw is due from an empty one."""
    pile, _ = _wanted(table)
    if pile == "cards" and not table.deck.total():
        table.deck, table.discards = table.discards, Counter()
        table.note("cards reshuffled")
        _count_hidden_cards(table)
    elif pile == "djinns" and not table.djinn_deck:
        table.djinn_deck, table.djinn_discards = table.djinn_discards, set()
        table.note("djinns reshuffled")
        table.turn.offer |= table.turn.hidden_offer
        table.turn.hidden_offer = set()


def cards_left(table):
    return table.deck.total() + table.discards.total()


def djinns_left(table):
    return len(table.djinn_deck) + len(table.djinn_discards)


def _count_hidden_cards(table):
    """With the pile gone, all can tell the hidden cards, unless they could lie either way."""
    holders = [player for player in table.players if player.hidden_cards.total()]
    if len(holders) > 1 and len(table.players) > 2:
        table.note("hidden cards outlast a reshuffle")
        return
    for player in holders:
        player.known_cards, player.hidden_cards = player.cards(), Counter()
        table.note("hidden cards counted")


def _wanted(table):
    """The pile to draw from and what becomes of the thing drawn."""
    if table.phase == "setup":
        if len(table.tiles) < len(box.GRID):
            return "tiles", _lay_tile
        if table.bag.total():
            return "bag", _deal_meeple
    if table.phase in ("setup", "clean-up"):
        if len(table.row) < box.ROW_LENGTH and cards_left(table):
            return "cards", _reveal_card
        if len(table.djinn_row) < box.DJINN_ROW_LENGTH and djinns_left(table):
            return "djinns", _reveal_djinn
    if table.phase == "setup" and any(_contents(table, "markers").values()):
        return "markers", _queue_marker
    if table.turn.draws:
        if "Anun-Nak" in table.turn.pending:
            return "bag", _conjure_meeple
        if "Sibittis" in table.turn.pending:
            return "djinns", _offer_djinn
        if table.turn.pending & {"Sloar", "Kandicha"}:
            return "cards", _take_hidden_card
    return None, None


def _contents(table, pile):
    if pile == "tiles":
        return {kind: copies - table.tiles.count(kind) for kind, (copies, *_) in box.TILES.items()}
    if pile == "bag":
        return {tribe: table.bag[tribe] for tribe in box.MEEPLES}
    if pile == "cards":
        return {card: table.deck[card] for card in box.CARDS}
    if pile == "djinns":
        return dict.fromkeys(sorted(table.djinn_deck), 1)
    seats = len(table.players)
    return {
        f"marker {seat}": box.markers_each(seats) - table.bid_order.count(seat)
        for seat in range(seats)
    }


def _lay_tile(table, kind):
    table.tiles.append(kind)


def _deal_meeple(table, tribe):
    dealt = sum(box.MEEPLES.values()) - table.bag.total()
    table.bag[tribe] -= 1
    table.piles[dealt // 3][tribe] += 1


def _reveal_card(table, card):
    table.deck[card] -= 1
    table.row.append(card)


def _reveal_djinn(table, djinn):
    table.djinn_deck.remove(djinn)
    table.djinn_row.add(djinn)


def _queue_marker(table, marker):
    table.bid_order.append(int(marker.removeprefix("marker ")))


def _conjure_meeple(table, tribe):
    turn = table.turn
    table.bag[tribe] -= 1
    table.piles[turn.target][tribe] += 1
    turn.draws -= 1
    if not turn.draws:
        turn.pending, turn.target = set(), None


def _offer_djinn(table, djinn):
    table.djinn_deck.remove(djinn)
    table.turn.hidden_offer.add(djinn)
    table.turn.draws -= 1


def _take_hidden_card(table, card):
    turn = table.turn
    table.deck[card] -= 1
    table.mover.hidden_cards[card] += 1
    turn.draws = min(turn.draws - 1, cards_left(table))
    if not turn.draws:
        turn.pending = set()
