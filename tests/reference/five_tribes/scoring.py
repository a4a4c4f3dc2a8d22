"""Final scoring."""

from . import components as box


def goods_value(counts):
    """The worth of goods, given as a count for each kind: take the largest set, and repeat."""
    counts = list(counts)
    return sum(
        box.SET_VALUES[sum(count > taken for count in counts)]
        for taken in range(max(counts, default=0))
    )


def breakdown(table, seat):
    player = table.players[seat]
    djinns = player.djinns
    viziers = player.meeples["vizier"]
    outranked = sum(other.meeples["vizier"] < viziers for other in table.players)
    owned = [tile for tile, owner in table.owners.items() if owner == seat]
    palms = sum(tile in owned for tile in table.pieces["palm"])
    points = {
        "gold": player.gold,
        "viziers": viziers * (3 if "Jafaar" in djinns else 1) + 10 * outranked,
        "elders": player.meeples["elder"] * (4 if "Shamhat" in djinns else 2),
        "djinns": sum(box.DJINNS[djinn] for djinn in djinns),
        "tiles": sum(box.TILES[table.tiles[tile]][1] for tile in owned),
        "palms": palms * (5 if "Haurvatat" in djinns else 3),
        "palaces": 5 * sum(tile in owned for tile in table.pieces["palace"]),
        "goods": _hand_value(player),
    }
    return points | {"total": sum(points.values())}


def _hand_value(player):
    cards = player.cards()
    counts = [cards[good] for good in box.GOODS]
    if "Al-Amin" in player.djinns:
        # A wild of the scarcest kind joins the largest set that has room.
        for _ in range(cards["fakir"] // 2):
            counts[counts.index(min(counts))] += 1
    return goods_value(counts)
