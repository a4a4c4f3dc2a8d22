"""The players and the winners, as sentences name them."""

from __future__ import annotations

from collections.abc import Sequence

from meeplekit._native import State
from meeplekit._records.record.writing import default_name


def shown_names(names: Sequence[str]) -> list[str]:
    """A record's names for `describe`. Two seats with one name, such as a bot's, are told apart."""
    shown = [
        name.capitalize() if name == default_name(seat) else name for seat, name in enumerate(names)
    ]
    return [
        name if name.strip() and shown.count(name) == 1 else f"{name} ({seat})".strip()
        for seat, name in enumerate(shown)
    ]


def winner_names(state: State, names: Sequence[str]) -> list[str]:
    """The names of all who share the win, the house's last; none until the game is over."""
    house = [f"the {state.game.house}"] if state.house_wins() else []
    return [*(names[seat] for seat in state.winners()), *house]


def game_over(state: State, names: Sequence[str]) -> str:
    """Who won, as a sentence."""
    winners = winner_names(state, names)
    return f"Game over: {' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}."
