"""Exact, very fast engines for Five Tribes, The Grand Carnival and Al Cabohne."""

from importlib import import_module
from typing import TYPE_CHECKING

from meeplekit._loading import load_game
from meeplekit._native import (
    CHANCE,
    GAMES,
    TERMINAL,
    Batch,
    Children,
    Error,
    Follower,
    Forest,
    Game,
    IllegalAction,
    InvalidInput,
    Network,
    OutOfMemory,
    Playouts,
    SearchBatch,
    SearchResult,
    State,
    States,
    Symmetry,
    Turns,
    VectorEnv,
    __version__,
    build_info,
    perft,
    playouts,
    position,
    search_many,
)
from meeplekit._search import search

__all__ = [
    "CHANCE",
    "GAMES",
    "SPRT",
    "TERMINAL",
    "ArenaError",
    "ArenaResult",
    "Batch",
    "Bot",
    "BotError",
    "Children",
    "Choice",
    "CurvePoint",
    "Error",
    "Follower",
    "Forest",
    "Game",
    "IllegalAction",
    "InvalidInput",
    "Network",
    "OutOfMemory",
    "Playouts",
    "RatedTurn",
    "Record",
    "Review",
    "ReviewedTurn",
    "SearchBatch",
    "SearchResult",
    "State",
    "States",
    "Symmetry",
    "TournamentResult",
    "Turn",
    "Turns",
    "VectorEnv",
    "__version__",
    "analyse",
    "arena",
    "build_info",
    "load_game",
    "load_journal",
    "load_position",
    "make_bot",
    "perft",
    "playouts",
    "position",
    "review",
    "search",
    "search_many",
    "tournament",
    "train",
]

# The heavier parts are imported on first use, so that `import meeplekit` stays light.
_LAZY = {
    "_analysis": ("RatedTurn", "analyse"),
    "_arena": (
        "SPRT",
        "ArenaError",
        "ArenaResult",
        "BotError",
        "TournamentResult",
        "arena",
        "load_journal",
        "tournament",
    ),
    "_bots": ("Bot", "make_bot"),
    "_positions": ("load_position",),
    "_record": ("Record", "Turn"),
    "_review": ("Choice", "Review", "ReviewedTurn", "review"),
    "_train": ("CurvePoint", "train"),
}
_SUBMODULES = (*GAMES, "adapters", "bench")

if TYPE_CHECKING:
    from meeplekit._analysis import RatedTurn, analyse
    from meeplekit._arena import (
        SPRT,
        ArenaError,
        ArenaResult,
        BotError,
        TournamentResult,
        arena,
        load_journal,
        tournament,
    )
    from meeplekit._bots import Bot, make_bot
    from meeplekit._positions import load_position
    from meeplekit._record import Record, Turn
    from meeplekit._review import Choice, Review, ReviewedTurn, review
    from meeplekit._train import CurvePoint, train
else:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return import_module(f"{__name__}.{name}")
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*__all__, *_SUBMODULES})
