"""The methods of the engine's classes that need this package: files, bots by name, and displays.

They are added from here, so that the engine never calls back into Python's side but to draw. Their
types are in the engine's stubs.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from meeplekit._loading import load_game
from meeplekit._native import (
    Batch,
    Children,
    Error,
    Follower,
    Forest,
    Game,
    Network,
    Playouts,
    SearchBatch,
    SearchResult,
    States,
    Turns,
    VectorEnv,
)
from meeplekit._native.sowing import SowingChunks

if TYPE_CHECKING:
    from meeplekit._support.files import StrPath


def _added_to(owner: type) -> Callable[[type], None]:
    def add(methods: type) -> None:
        for name, method in vars(methods).items():
            if callable(function := getattr(method, "__func__", method)):
                function.__qualname__ = f"{owner.__name__}.{name}"
                setattr(owner, name, method)

    return add


@_added_to(Game)
class _Game:
    def __reduce__(self: Any) -> tuple[Any, ...]:
        # A pickle names only the public API, so that it opens in later versions.
        return partial(load_game, self.name, **self.options), ()


@_added_to(Network)
class _Network:
    def save(self: Any, /, path: StrPath) -> None:
        """Writes a safetensors file, so that it is either whole or as it was."""
        from meeplekit._support.files import write_bytes

        write_bytes(path, self.to_bytes())


@_added_to(Follower)
class _Follower:
    def save(self: Any, /, path: StrPath) -> None:
        """Writes `to_json` to a file, whole or not at all."""
        from meeplekit._support.files import write_text

        write_text(path, self.to_json())

    @classmethod
    def load(cls: Any, path: StrPath) -> Any:
        """`from_json` of a file, in any common encoding."""
        from meeplekit._support.files import naming, read_text

        text = read_text(path)
        with naming(path):
            return cls.from_json(text)


@_added_to(States)
class _States:
    def bot_actions(self: Any, /, bot: Any, seed: Any = 0, threads: Any = 1) -> Any:
        """int64: the action of a built-in bot, such as "greedy", from each mover's view.

        Each state needs a mover. The bot plans anew at each step of a turn, where one from
        `make_bot` follows its plan, so `arena` is faster for whole games. The levels up to "medium"
        run in Python on one thread, and overlook other turns at each step.
        """
        import numpy as np

        from meeplekit._playing.bots import engine_of, make_bot
        from meeplekit._playing.levels import OverlookingBot, first_actions

        if isinstance(bot := make_bot(bot) if isinstance(bot, str) else bot, OverlookingBot):
            return np.array(first_actions(bot.name, self, seed), np.int64)
        return self._engine_actions(engine_of(bot), seed, threads)


@_added_to(VectorEnv)
class _VectorEnv:
    def bot_actions(self: Any, /, bot: Any, seed: Any = 0, threads: Any = None) -> Any:
        """`States.bot_actions` of its games. Without `threads` it takes the environment's."""
        return States(self).bot_actions(bot, seed, self._threads if threads is None else threads)

    def __repr__(self: Any) -> str:
        return f"<meeplekit.VectorEnv {self.game.name}, {len(self)} games, seed {self.seed}>"


@_added_to(Forest)
class _Forest:
    def __repr__(self: Any) -> str:
        try:
            return f"<meeplekit.Forest {self.states.game.name}, {len(self)} trees>"
        except Error:  # as in a debugger that has stopped in the evaluator
            return "<meeplekit.Forest, searching>"


@_added_to(SowingChunks)
class _SowingChunks:
    def __repr__(self) -> str:
        return "<SowingChunks: an iterator of Sowings>"


def _as_text(result: object) -> str:
    from meeplekit.render.results import table_of

    return table_of(result).text()


def _as_html(result: object) -> str:
    from meeplekit.render.results import table_of

    return table_of(result).html()


for _result in (Batch, Children, Playouts, SearchBatch, SearchResult, Turns):
    for _name, _method in (("__repr__", _as_text), ("_repr_html_", _as_html)):
        setattr(_result, _name, _method)
