"""The search's rated turns, for `analyse` and `review`."""

from __future__ import annotations

from typing import NamedTuple

from meeplekit._native import Searcher, State
from meeplekit._playing.analysis.turn import RatedTurn
from meeplekit._records.record.turns import text_of

_LEAST_SECONDS = 1e-6


class Budget(NamedTuple):
    """When a search stops: at whichever comes first."""

    simulations: int | None
    seconds: float | None

    @classmethod
    def checked(cls, simulations: int | None, seconds: float | None) -> Budget:
        """A caller's budget, refused here so that the error quotes the whole and not a share."""
        Searcher(simulations, seconds)
        return cls(simulations, seconds)

    def share(self, fraction: float) -> Budget:
        """That part of it, but never nothing."""
        simulations, seconds = self
        return Budget(
            None if simulations is None else max(1, int(simulations * fraction)),
            None if seconds is None else max(_LEAST_SECONDS, seconds * fraction),
        )


def rated_turns(
    searcher: Searcher, state: State, top: int, include: list[list[int]]
) -> list[tuple[RatedTurn, list[int]]]:
    """The turns, the best first, each with the actions of the reply that the search expects."""
    rated, ahead = [], state.with_chance("explicit")
    for found in searcher.analyse(state, top, include):
        reply = found.pop("reply")
        turn = RatedTurn(text=text_of(ahead, found["actions"]), before=state.clone(), **found)
        rated.append((turn, reply))
    return rated
