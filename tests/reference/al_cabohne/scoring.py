"""The end of the game: every field is sold, and the most coins wins."""

from .harvest import harvest_value


def breakdown(player):
    coins = len(player.coins)
    fields = sum(harvest_value(bean, cards) for bean, cards in player.fields.items())
    return {"coins": coins, "fields": fields, "total": coins + fields}


def mafia_score(position):
    fields = sum(harvest_value(boss.bean, boss.cards) for boss in position.bosses if boss.bean)
    return len(position.mafia_coins) + fields


def shares(position):
    """Each player's share of the win; the mafia takes its share too."""
    players = [breakdown(player)["total"] for player in position.players]
    everyone = [*players, mafia_score(position)]
    best = max(everyone)
    return [1 / everyone.count(best) if score == best else 0.0 for score in players]
