"""A position in the schema of `state.view`, written, read and audited."""

from collections import Counter
from functools import cache

from . import components as box
from .table import Player, Turn

_TRIBES = {letter: tribe for tribe, letter in box.LETTERS.items()}
_PLAIN_TURN_KEYS = ("at", "came_from", "end", "tribe", "collected", "target", "opponent", "draws")


def _letters(pile):
    return _spelled(*pile.items())


@cache  # every comparison spells every pile for every viewer
def _spelled(*counts):
    return "".join(letter * dict(counts).get(tribe, 0) for tribe, letter in box.LETTERS.items())


def _pile(letters):
    return Counter(_TRIBES[letter] for letter in letters)


def _counts(counter):
    return {name: count for name, count in counter.items() if count}


def write(table, observer):
    """What `observer` knows; with None, everything."""
    turn = table.turn
    unseen = sum((player.hidden_cards for player in table.players), table.deck)
    return {
        "phase": table.phase,
        "round": table.round,
        "last_round": table.last_round,
        "player": table.seat,
        "bid_order": list(table.bid_order),
        "turn_order": list(table.turn_order),
        "bids": list(table.bids),
        "tiles": list(table.tiles),
        "meeples": [_letters(pile) for pile in table.piles],
        "palms": sorted(table.pieces["palm"]),
        "palaces": sorted(table.pieces["palace"]),
        "bag": _counts(table.bag),
        "row": list(table.row),
        "discards": _counts(table.discards),
        "unseen_cards": _counts(unseen),
        "djinn_row": sorted(table.djinn_row),
        "djinn_discards": sorted(table.djinn_discards),
        "unseen_djinns": sorted(table.djinn_deck | turn.hidden_offer),
        "players": [
            _write_player(table, seat, observer in (None, seat))
            for seat in range(len(table.players))
        ],
        "turn": _write_turn(turn, table.seat is None or observer in (None, table.seat)),
    }


def _write_player(table, seat, secrets):
    player = table.players[seat]
    fields = {
        "gold": player.gold,
        "viziers": player.meeples["vizier"],
        "elders": player.meeples["elder"],
        "djinns": sorted(player.djinns),
        "tiles": sorted(tile for tile, owner in table.owners.items() if owner == seat),
        "camels": player.camels,
        "cards": _counts(player.known_cards),
        "hidden_count": player.hidden_cards.total(),
    }
    if secrets:
        fields["hidden_cards"] = _counts(player.hidden_cards)
    return fields


def _write_turn(turn, secrets):
    fields = {key: getattr(turn, key) for key in _PLAIN_TURN_KEYS} | {
        "hand": _letters(turn.hand),
        "used": sorted(turn.used),
        "pending": sorted(turn.pending),
        "sold": _counts(turn.sold),
        "offer": sorted(turn.offer),
        "hidden_offer_count": len(turn.hidden_offer),
    }
    if secrets:
        fields["hidden_offer"] = sorted(turn.hidden_offer)
    return fields


def read(table, view):
    """Lay out on `table` the whole position in `view`."""
    table.phase, table.round, table.last_round = view["phase"], view["round"], view["last_round"]
    for key in ("bid_order", "turn_order", "bids", "tiles", "row"):
        setattr(table, key, list(view[key]))
    table.piles = [_pile(letters) for letters in view["meeples"]]
    table.pieces = {"palm": list(view["palms"]), "palace": list(view["palaces"])}
    table.bag = Counter(view["bag"])
    table.players = [_read_player(fields) for fields in view["players"]]
    table.owners = {
        tile: seat for seat, fields in enumerate(view["players"]) for tile in fields["tiles"]
    }
    table.turn = _read_turn(view["turn"])
    hidden = sum((player.hidden_cards for player in table.players), Counter())
    table.deck = Counter(view["unseen_cards"]) - hidden
    table.discards = Counter(view["discards"])
    table.djinn_row = set(view["djinn_row"])
    table.djinn_discards = set(view["djinn_discards"])
    table.djinn_deck = set(view["unseen_djinns"]) - table.turn.hidden_offer


def _read_player(fields):
    return Player(
        camels=fields["camels"],
        gold=fields["gold"],
        meeples=Counter(vizier=fields["viziers"], elder=fields["elders"]),
        djinns=set(fields["djinns"]),
        known_cards=Counter(fields["cards"]),
        hidden_cards=Counter(fields["hidden_cards"]),
    )


def _read_turn(fields):
    return Turn(
        hand=_pile(fields["hand"]),
        sold=Counter(fields["sold"]),
        **{key: fields[key] for key in _PLAIN_TURN_KEYS},
        **{key: set(fields[key]) for key in ("used", "pending", "offer", "hidden_offer")},
    )


def check_conserved(view, options):
    """Assert that a whole position holds every piece and card of the box."""
    players, turn = view["players"], view["turn"]
    seats = options.get("players", 2)
    assert len(players) == seats

    meeples = _pile("".join(view["meeples"]) + turn["hand"]) + Counter(view["bag"])
    cards = Counter(view["row"]) + Counter(view["discards"]) + Counter(view["unseen_cards"])
    djinns = view["djinn_row"] + view["djinn_discards"] + view["unseen_djinns"] + turn["offer"]
    hidden, owned = Counter(), []
    for player in players:
        meeples.update(vizier=player["viziers"], elder=player["elders"])
        cards.update(player["cards"])
        hidden.update(player["hidden_cards"])
        djinns += player["djinns"]
        owned += player["tiles"]
        assert player["gold"] >= 0
        assert player["camels"] == box.camels_each(seats) - len(player["tiles"]) >= 0
        assert player["hidden_count"] == sum(player["hidden_cards"].values())
    assert meeples == Counter(box.MEEPLES)
    assert cards == Counter(box.CARDS)
    assert hidden <= Counter(view["unseen_cards"])
    assert sorted(djinns) == sorted(box.DJINNS)
    assert set(turn["hidden_offer"]) <= set(view["unseen_djinns"])
    assert len(owned) == len(set(owned))
    assert len(view["palms"]) <= box.PIECES["palm"]
    assert len(view["palaces"]) <= box.PIECES["palace"]

    tiles = Counter({kind: copies for kind, (copies, *_) in box.TILES.items()})
    markers = Counter(dict.fromkeys(range(seats), box.markers_each(seats)))
    for found, whole in [
        (Counter(view["tiles"]), tiles),
        (Counter(view["bid_order"] + view["turn_order"]), markers),
    ]:
        assert found <= whole if view["phase"] == "setup" else found == whole
