"""The games of a match, each a function of the match and its index alone."""

from __future__ import annotations

import operator
import random
import traceback
from array import array
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass

from meeplekit._bots import BotSpec, make_bot
from meeplekit._native import Game, IllegalAction, State
from meeplekit._seeds import derive


@dataclass(frozen=True)
class Played:
    """A finished game. Scores and shares of the win are in the bots' order."""

    index: int
    scores: list[int]
    returns: list[float]
    house_score: int | None
    actions: array[int]


@dataclass(frozen=True)
class Fault:
    """A game that a bot spoiled."""

    index: int
    bot: int
    what: str
    actions: list[int]
    state: State
    trace: str = ""
    #: Only in the process where it was raised, as not every exception can be pickled.
    cause: Exception | None = None


@dataclass(frozen=True)
class Match:
    """Games 0, 1, ... between the same bots. Each run of one game per seat shares a deal."""

    game: Game
    bots: tuple[BotSpec, ...]
    names: tuple[str, ...]
    seed: int

    def deal_seed(self, index: int) -> int:
        return derive(self.seed, "deal", index // len(self.bots))

    def seats(self, index: int) -> list[int]:
        """Each bot's seat in that game."""
        return [(bot + index) % len(self.bots) for bot in range(len(self.bots))]

    def play(self, index: int, stopped: Callable[[], bool] = bool) -> Played | Fault:
        """Play one game, asking before each move whether it is still wanted."""
        state, seats = self.game.new_initial_state(seed=self.deal_seed(index)), self.seats(index)
        worlds = random.Random(derive(self.seed, "worlds", index))
        bots, actions = {}, array("H")
        while not state.is_terminal():
            if stopped():
                raise CancelledError
            seat = state.current_player()
            bot, world_seed = seats.index(seat), worlds.getrandbits(64)
            trace, cause = "", None
            try:
                if bot not in bots:
                    bots[bot] = make_bot(self.bots[bot], derive(self.seed, "bot", index, bot))
                action = bots[bot].step(state.resample(seat, world_seed))
            except Exception as error:
                what, trace, cause = f"raised {error!r}", traceback.format_exc(), error
            else:
                try:
                    state.apply_action(action)
                    actions.append(operator.index(action))
                    continue
                except (IllegalAction, TypeError) as refusal:
                    what = f"played {action!r:.60}, which is illegal: {refusal}"
            world = state.resample(seat, world_seed)
            return Fault(index, bot, what, actions.tolist(), world, trace, cause)
        scores, returns = state.scores(), state.returns()
        return Played(
            index,
            [scores[seat] for seat in seats],
            [returns[seat] for seat in seats],
            state.house_score(),
            actions,
        )
