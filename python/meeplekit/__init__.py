"""Exact, very fast engines for Five Tribes, The Grand Carnival and Al Cabohne."""

from importlib import import_module
from typing import TYPE_CHECKING

from meeplekit import _methods  # noqa: F401 (it completes the engine's classes)
from meeplekit._loading import load_game
from meeplekit._migrations.modules import leave_forwarders as _leave_forwarders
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
    PointsEvaluator,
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
from meeplekit._playing.search import search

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
    "PointsEvaluator",
    "RatedTurn",
    "Record",
    "Review",
    "ReviewedTurn",
    "SearchBatch",
    "SearchResult",
    "SelfPlayData",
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
    "self_play",
    "tournament",
    "train",
]

# The heavier parts are imported on first use, so that `import meeplekit` stays light.
_LAZY = {
    "_playing.analysis": ("RatedTurn", "analyse"),
    "_experiments.arena": (
        "SPRT",
        "ArenaError",
        "ArenaResult",
        "BotError",
        "TournamentResult",
        "arena",
        "load_journal",
        "tournament",
    ),
    "_playing.bots": ("Bot", "make_bot"),
    "_records.positions": ("load_position",),
    "_records.record": ("Record", "Turn"),
    "_playing.review": ("Choice", "Review", "ReviewedTurn", "review"),
    "_experiments.self_play": ("SelfPlayData", "self_play"),
    "_experiments.train": ("CurvePoint", "train"),
}
_SUBMODULES = (*GAMES, "adapters", "bench")

_leave_forwarders()

if TYPE_CHECKING:
    from meeplekit._experiments.arena import (
        SPRT,
        ArenaError,
        ArenaResult,
        BotError,
        TournamentResult,
        arena,
        load_journal,
        tournament,
    )
    from meeplekit._experiments.self_play import SelfPlayData, self_play
    from meeplekit._experiments.train import CurvePoint, train
    from meeplekit._playing.analysis import RatedTurn, analyse
    from meeplekit._playing.bots import Bot, make_bot
    from meeplekit._playing.review import Choice, Review, ReviewedTurn, review
    from meeplekit._records.positions import load_position
    from meeplekit._records.record import Record, Turn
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
