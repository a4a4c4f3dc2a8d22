"""Exact, very fast engines for Five Tribes, The Grand Carnival and Al Cabohne."""

from importlib import import_module
from typing import TYPE_CHECKING

from meeplekit._loading import load_game
from meeplekit._native import (
    CHANCE,
    GAMES,
    TERMINAL,
    Error,
    Game,
    IllegalAction,
    InvalidInput,
    Playouts,
    State,
    __version__,
    build_info,
    perft,
    playouts,
    position,
)

__all__ = [
    "CHANCE",
    "GAMES",
    "TERMINAL",
    "Error",
    "Game",
    "IllegalAction",
    "InvalidInput",
    "Playouts",
    "State",
    "__version__",
    "build_info",
    "load_game",
    "perft",
    "playouts",
    "position",
]

_SUBMODULES = (*GAMES, "bench")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import the heavier parts on first use, so that `import meeplekit` stays light."""
        if name in _SUBMODULES:
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
