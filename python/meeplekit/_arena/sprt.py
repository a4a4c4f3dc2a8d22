"""A sequential probability ratio test, which stops a match as soon as it has its answer."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from meeplekit._arena.match import Played
from meeplekit._arena.ratings import expected_score
from meeplekit._native import InvalidInput

Verdict = Literal["H0", "H1"]

_MAX_ELO = 1000
# The squared errors of one deal won and one lost. Without them, a few deals that end alike would
# seem to have no variance, and would end the test.
_PRIOR_SQUARES = 0.5


@dataclass(frozen=True)
class SPRT:
    """Tests whether the first bot is `elo1` stronger than its rivals (H1), or only `elo0` (H0).

    `alpha` is the chance of accepting H1 when H0 holds, and `beta` that of the opposite error.
    """

    elo0: float = 0.0
    elo1: float = 20.0
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        limits = {"elo0": (-_MAX_ELO, _MAX_ELO), "elo1": (-_MAX_ELO, _MAX_ELO)}
        for name, (low, high) in (limits | {"alpha": (0, 0.5), "beta": (0, 0.5)}).items():
            value = getattr(self, name)
            if not isinstance(value, Real) or not low < float(value) < high:
                raise InvalidInput(f"{name} must be between {low} and {high}, not {value!r:.60}")
            object.__setattr__(self, name, float(value))
        if self.elo0 >= self.elo1:
            raise InvalidInput(f"elo0 must be less than elo1, not {self.elo0:g} and {self.elo1:g}")

    @property
    def bounds(self) -> tuple[float, float]:
        """Wald's bounds: the test accepts H0 at the first, and H1 at the second."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def llr(self, scores: ArrayLike) -> NDArray[np.float64]:
        """The log-likelihood ratio after each deal, from the first bot's mean score in each.

        Scores run from 0 to 1, along the last axis.
        """
        values = np.atleast_1d(np.asarray(scores, np.float64))
        deals = np.arange(1, values.shape[-1] + 1)
        return np.asarray(self._llr(deals, values.cumsum(-1), np.square(values).cumsum(-1)))

    def _llr(self, deals: Any, total: Any, squares: Any) -> Any:
        """Of normal scores, with the likeliest variance under each hypothesis."""
        about0, about1 = (
            _PRIOR_SQUARES + squares - 2 * mean * total + deals * mean**2
            for mean in map(expected_score, (self.elo0, self.elo1))
        )
        return deals / 2 * np.log(about0 / about1)


SPRT.__module__ = "meeplekit"  # so that a pickle names only the public API


class Trial:
    """A test under way. It takes the deals in order, so it ends alike however games finish."""

    def __init__(self, test: SPRT, players: int) -> None:
        self.test, self._players = test, players
        self.llr = 0.0
        self.verdict: Verdict | None = None
        self._deals, self._total, self._squares = 0, 0.0, 0.0

    @property
    def games(self) -> int:
        """How many it has counted."""
        return self._deals * self._players

    def read(self, finished: Mapping[int, Played]) -> None:
        """Counts each next deal whose games have all finished."""
        low, high = self.test.bounds
        while self.verdict is None:
            # The first bot sits in seat 0 in a deal's first game, and moves on by one.
            games = [finished.get(self.games + seat) for seat in range(self._players)]
            if not all(games):
                return
            score = sum(_score(at, seat) for seat, at in enumerate(games) if at) / self._players
            self._deals += 1
            self._total += score
            self._squares += score**2
            self.llr = float(self.test._llr(self._deals, self._total, self._squares))
            self.verdict = "H1" if self.llr >= high else "H0" if self.llr <= low else None


def _score(game: Played, seat: int) -> float:
    """The share of its rivals that the seat finished ahead of, a tie counting half."""
    margins = game.margins()
    mine = margins.pop(seat)
    return sum((mine > other) + (mine == other) / 2 for other in margins) / len(margins)
