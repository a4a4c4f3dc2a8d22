"""Marks for turns, and words for skill. The thresholds were set by hand."""

from __future__ import annotations

#: How many inaccuracies' worth a turn must lose for each mark, the worst first.
MARKS = {"blunder": 4, "mistake": 2, "inaccuracy": 1}
#: The chance to win that an inaccuracy loses.
INACCURACY = 0.05
#: The points that it loses, in each game.
INACCURACY_POINTS = {"five_tribes": 4.0, "grand_carnival": 2.0, "al_cabohne": 1.0}
#: The most that a player's mean turn loses for each word, in inaccuracies' worth of points.
SKILLS = {"excellent": 0.15, "strong": 0.25, "fair": 0.4, "casual": 0.8}


def gravity(game: str, chance: float, points: float) -> float:
    """In inaccuracies, by the graver loss, so that marks still come when the game is decided."""
    return max(chance / INACCURACY, points / INACCURACY_POINTS[game])


def skill_of(game: str, mean_points_lost: float) -> str:
    worth = mean_points_lost / INACCURACY_POINTS[game]
    return next((word for word, most in SKILLS.items() if worth <= most), "novice")
