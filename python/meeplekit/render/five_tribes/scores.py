"""The points that a player can count for themselves."""

from __future__ import annotations

from collections import Counter
from typing import Any

from meeplekit import five_tribes
from meeplekit.five_tribes import PlayerView, View
from meeplekit.render.five_tribes.names import VALUES


def open_points(view: View) -> list[dict[str, int]]:
    """Each seat's `score_breakdown`, without the cards that the view does not show."""
    lines = five_tribes.score([_pad_line(view, player) for player in view["players"]])
    return [{key: line[key] for key in line if key != "name"} for line in lines]


def hides_cards(player: PlayerView) -> bool:
    return player["hidden_count"] > 0 and "hidden_cards" not in player


def _pad_line(view: View, player: PlayerView) -> dict[str, Any]:
    cards, tiles = Counter(player["cards"]) + Counter(player.get("hidden_cards")), player["tiles"]
    return {
        "gold": player["gold"],
        "viziers": player["viziers"],
        "elders": player["elders"],
        "djinns": player["djinns"],
        "tiles": [VALUES[view["tiles"][tile]] for tile in tiles],
        "palms": sum(tile in tiles for tile in view["palms"]),
        "palaces": sum(tile in tiles for tile in view["palaces"]),
        "fakirs": cards.pop("fakir", 0),
        "goods": dict(cards),
    }
