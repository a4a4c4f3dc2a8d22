"""Draws positions. Each game's drawing gets a view alone, so it cannot show a secret."""

from __future__ import annotations

from importlib import import_module

from meeplekit._native import State
from meeplekit.render.colour import Text
from meeplekit.render.svg import to_svg

__all__ = ["to_svg", "to_text"]


def to_text(state: State, player: int | None = None, *, colour: bool = False) -> str:
    """The text board behind `State.to_text`; `colour` adds ANSI colours for a terminal."""
    game = state.game
    text: Text = import_module(f"{__name__}.{game.name}.text").draw(state.view(player), game)
    return text.ansi() if colour else str(text)
