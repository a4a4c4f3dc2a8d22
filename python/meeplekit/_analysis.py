"""The best whole turns in a position."""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass, field

from meeplekit._native import InvalidInput, Searcher, State
from meeplekit._record.turns import SEPARATOR

DEFAULT_SECONDS = 2.0
MAX_TOP = 1000

# The turns that the search tried most are ranked by their mean result, less about one standard
# error: without that, a lucky turn with three visits would come first.
_CANDIDATES = 32
_DOUBT = 0.1


@dataclass(frozen=True)
class RatedTurn:
    """The rest of a turn, or its part up to a draw, as a search rates it. A notebook draws it."""

    actions: list[int]
    #: The actions as text, such as "number 3; take 2; lay c2".
    text: str
    #: From 0 to 1 for the mover, where 0.5 is level with the best rival. It is no probability.
    value: float
    #: How many simulations the value rests on.
    visits: int
    #: The position that the actions apply to.
    before: State = field(repr=False)

    def to_svg(self) -> str:
        """The position as the player to move sees it, with this turn highlighted."""
        return self.before.to_svg(self.before.current_player(), highlight=self.actions)

    _repr_svg_ = to_svg


def analyse(
    state: State,
    *,
    top: int = 5,
    seconds: float | None = None,
    simulations: int | None = None,
    seed: int | None = 0,
    threads: int = 1,
) -> list[RatedTurn]:
    """Up to `top` whole turns for the player to move, the best first, from what that player knows.

    The search stops after `seconds` or `simulations`, whichever comes first: by default, after two
    seconds. A turn's value is its mean result, less a margin that shrinks as its visits grow.
    """
    if not 1 <= operator.index(top) <= MAX_TOP:
        raise InvalidInput(f"top must be 1 to {MAX_TOP}, not {top}")
    if seconds is None and simulations is None:
        seconds = DEFAULT_SECONDS
    searcher = Searcher(simulations, seconds, seed, threads)
    searcher.search(state)
    turns = [
        RatedTurn(
            actions,
            SEPARATOR.join(map(state.action_to_string, actions)),
            max(0.0, mean - _DOUBT / math.sqrt(visits)),
            visits,
            state.clone(),
        )
        for actions, mean, visits in searcher.best_turns(state, max(top, _CANDIDATES))
    ]
    return sorted(turns, key=lambda turn: -turn.value)[:top]
