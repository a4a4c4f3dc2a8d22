"""Bots under a time limit. Only a process can be stopped whatever it is doing, so each has one."""

from __future__ import annotations

from typing import Any

from meeplekit._arena.process import Overtime, Remote, packed
from meeplekit._bots import BotSpec, make_bot
from meeplekit._native import State

# `restart` may have weights to load, so it gets the time of this many moves.
_RESTART_MOVES = 10


class TimedBot:
    """Raises `Overtime` if the bot does not answer in time, and then starts it afresh."""

    def __init__(self, spec: BotSpec, seconds: float) -> None:
        self._parcel, self._seconds = packed(_Seat(spec)), seconds
        self._remote: Remote | None = None

    def restart(self, seed: int | None) -> None:
        self._call("restart", seed, _RESTART_MOVES * self._seconds)

    def step(self, state: State) -> int:
        action: int = self._call("step", state, self._seconds)
        return action

    def close(self) -> None:
        if self._remote is not None:
            remote, self._remote = self._remote, None
            Remote.end([remote])

    def _call(self, method: str, argument: object, seconds: float) -> Any:
        self._remote = self._remote or Remote(self._parcel)
        try:
            return self._remote.call(method, argument, seconds=seconds)
        except Overtime:
            self.close()
            raise


class _Seat:
    """The bot, in its own process."""

    def __init__(self, spec: BotSpec) -> None:
        self._spec = spec

    def restart(self, seed: int | None) -> None:
        self._bot = make_bot(self._spec, seed)

    def step(self, state: State) -> int:
        return self._bot.step(state)

    def close(self) -> None:
        """A bot has nothing to close."""
