"""Bots under a time limit. Only a process can be stopped whatever it is doing, so each has one."""

from __future__ import annotations

import warnings
from dataclasses import dataclass, replace
from typing import Any

from meeplekit._experiments.arena.match import Match, has_memory
from meeplekit._experiments.arena.parcel import Parcel, pickles_by_name
from meeplekit._experiments.arena.process import Overtime, Remote, packed
from meeplekit._native import InvalidInput, State
from meeplekit._playing.bots import BotSpec, make_bot

# `restart` may have weights to load, so it gets the time of this many moves.
_RESTART_MOVES = 10


@dataclass(frozen=True)
class Sealed:
    """A bot on its way to a process of its own. No worker in between runs any of its code."""

    parcel: Parcel
    has_memory: bool


def with_sealed_bots(match: Match) -> Match:
    sealed: dict[int, Any] = {}
    for bot, name in zip(match.bots, match.names, strict=True):
        if hasattr(bot, "step_many") and not hasattr(bot, "step"):
            raise InvalidInput(
                f"move_seconds times each move by itself, so {name!r:.60} needs step as well as "
                "step_many"
            )
        try:
            sealed[id(bot)] = Sealed(packed(_Seat(bot), [bot]), has_memory(bot))
        except Exception as error:
            cause = f"{name!r:.60} cannot be sent to one: {error}"
            lead = f"with move_seconds each bot runs in a process of its own, but {cause}"
            if not pickles_by_name(bot):
                raise InvalidInput(lead) from None
            warnings.warn(
                f"{lead}. It plays in this one, where a late move loses but is waited for; to "
                "have it stopped, make such things at the top level of a module",
                stacklevel=5,
            )
    return replace(match, bots=tuple(sealed.get(id(bot), bot) for bot in match.bots))


class TimedBot:
    """Raises `Overtime` if the bot does not answer in time, and then starts it afresh."""

    def __init__(self, bot: Sealed, seconds: float) -> None:
        self._parcel, self._seconds = bot.parcel, seconds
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
