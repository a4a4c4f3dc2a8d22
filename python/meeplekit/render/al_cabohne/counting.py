"""Readings of the components and of a view that both drawings need."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence

from meeplekit.al_cabohne import BEANOMETERS, BEANS, BOSS_PRICES, BOSSES, Bean, Boss, PlayerView


def cards_for(bean: Bean, coins: int) -> int:
    """The cards that pay 1 to 4 coins."""
    return BEANOMETERS[BEANS.index(bean)][coins - 1]


def sells_at(boss: Boss, bean: Bean) -> int:
    """The cards that are worth his price."""
    return cards_for(bean, BOSS_PRICES[BOSSES.index(boss)])


def runs_of(cards: Iterable[Bean]) -> list[tuple[Bean, int]]:
    """Each run of like cards, with its length."""
    return [(bean, len([*run])) for bean, run in itertools.groupby(cards)]


def known_hand(player: PlayerView) -> Sequence[Bean | None]:
    """The hand from the front, with None for each card that the view does not place."""
    known = player.get("hand", player.get("known_cards", []))
    return [*[None] * (player["hand_size"] - len(known)), *known]
