"""Positions in the engine's schema, and what each player knows of them."""

from collections import Counter

from .components import BOX, PASSES, THIRD_FIELD_PRICE, Card, Position


def earlier_decks(position):
    """The decks that have been replaced. The last one never is."""
    return range(min(position.run_outs, PASSES - 1))


def was_seen(position, card):
    """All see each card that is drawn from a turned deck."""
    return position.options.new_deck == "turned" and card.deck > 0


def is_unseen(position, card):
    """Whether counting cards leaves an opponent's card in doubt."""
    return card.deck not in earlier_decks(position) and not was_seen(position, card)


def seat_view(position, player, show_hand):
    seat = {
        "fields": dict(player.fields),
        "third_field": player.third_field,
        "coins": len(player.coins),
        "last_coins": [] if player.third_field else player.coins[-THIRD_FIELD_PRICE:],
        "hand_size": len(player.hand),
        "old_cards": [
            dict(Counter(card.bean for card in player.hand if card.deck == deck))
            for deck in earlier_decks(position)
        ],
    }
    if show_hand:
        seat["hand"] = [card.bean for card in player.hand]
    if position.options.new_deck == "turned":
        seat["known_cards"] = [card.bean for card in player.hand if was_seen(position, card)]
    return seat


def view(position, observer):
    coin_cards = Counter(position.mafia_coins)
    for player in position.players:
        coin_cards.update(player.coins)
    result = {
        "phase": position.phase,
        "turn": position.turn,
        "active": position.active,
        "drawn": position.drawn,
        "run_outs": position.run_outs,
        "players": [
            seat_view(position, player, show_hand=observer in (None, seat))
            for seat, player in enumerate(position.players)
        ],
        "bosses": {b.name: {b.bean: b.cards} if b.bean else {} for b in position.bosses},
        "mafia_coins": len(position.mafia_coins),
        "table": dict(position.table),
        "discards": list(position.discards),
        "coin_cards": dict(coin_cards),
        "deck_size": position.deck.total(),
    }
    if position.options.new_deck == "turned":
        result["deck_order"] = list(position.deck_order)
    if observer is None:
        result["deck"] = dict(position.deck)
    else:
        unseen = position.deck.copy()
        for seat, player in enumerate(position.players):
            if seat != observer:
                unseen.update(c.bean for c in player.hand if is_unseen(position, c))
        result["unseen"] = dict(unseen)
    return result


def read(whole, options):
    """The position of which `whole` is the `view(None)`."""
    position = Position(options)
    for key in ("phase", "turn", "active", "drawn", "run_outs"):
        setattr(position, key, whole[key])
    position.deck = Counter(whole["deck"])
    position.deck_order = list(whole.get("deck_order", []))
    position.table = Counter(whole["table"])
    position.discards = list(whole["discards"])
    for boss in position.bosses:
        for bean, cards in whole["bosses"][boss.name].items():
            boss.bean, boss.cards = bean, cards

    # Only the latest coins can ever be spent, so it does not matter who holds which other.
    spare = Counter(whole["coin_cards"])
    spare.subtract(bean for seat in whole["players"] for bean in seat["last_coins"])
    position.mafia_coins = list(spare.elements())
    for player, seat in zip(position.players, whole["players"], strict=True):
        player.third_field = seat["third_field"]
        player.fields = Counter(seat["fields"])
        older = seat["coins"] - len(seat["last_coins"])
        player.coins = [position.mafia_coins.pop() for _ in range(older)] + seat["last_coins"]
        decks = [
            deck for deck, old in enumerate(seat["old_cards"]) for _ in Counter(old).elements()
        ]
        decks += [len(seat["old_cards"])] * (len(seat["hand"]) - len(decks))
        player.hand = [Card(*card) for card in zip(seat["hand"], decks, strict=True)]
    return position


def check_conserved(view, options):
    """Assert that a whole position holds the box's 116 cards, each in a lawful place."""
    seats = view["players"]
    assert len(seats) == options.get("players", 2)
    cards = Counter(view["discards"])
    for counts in (view["deck"], view["table"], view["coin_cards"], *view["bosses"].values()):
        cards.update(counts)
    for seat in seats:
        cards.update(seat["fields"])
        cards.update(seat["hand"])
        assert seat["hand_size"] == len(seat["hand"])
        assert len(seat["fields"]) <= (3 if seat["third_field"] else 2)
    assert cards == Counter(BOX)
    assert view["deck_size"] == sum(view["deck"].values())
    assert Counter(view.get("deck_order") or view["deck"]) == Counter(view["deck"])
    coins = view["mafia_coins"] + sum(seat["coins"] for seat in seats)
    assert coins == sum(view["coin_cards"].values())
    crops = [bean for crop in view["bosses"].values() for bean in crop]
    assert len(crops) == len(set(crops))
