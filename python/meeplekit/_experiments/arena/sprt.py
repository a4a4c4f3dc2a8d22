"""A sequential probability ratio test, which stops a match as soon as it has its answer."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from meeplekit._experiments.arena.match import Match, Played
from meeplekit._experiments.arena.ratings import expected_score
from meeplekit._experiments.arena.repeats import Repeats
from meeplekit._native import InvalidInput, State

Verdict = Literal["H0", "H1"]

_MAX_ELO = 1000
# With two to five players, a deal's score is a whole number of steps.
_STEPS = 120
# So many deals are imagined before the first, each won or lost, with a mean between the two
# hypotheses. Without them, a few deals that end alike would seem to have no variance.
_PRIOR_DEALS = 2
_BISECTIONS = 24
_DEALS_AT_ONCE = 1024


@dataclass(frozen=True)
class SPRT:
    """Tests whether the first bot is `elo1` stronger than its rivals (H1), or only `elo0` (H0).

    A deal is one sample: over its games, the share of rivals that the first bot finished ahead of,
    a tie counting half. Elo is logistic, so a lead of `d` is a mean share of `1 / (1 + 10 ** (-d /
    400))`. The statistic is the generalised likelihood ratio: each hypothesis gets the likeliest
    distribution of shares that has its mean, whatever its shape. Two imagined deals, won or lost
    with a mean between the hypotheses, steady its start.
    """

    #: The first bot's lead in Elo under H0.
    elo0: float = 0.0
    #: The first bot's lead in Elo under H1.
    elo1: float = 20.0
    #: The chance of accepting H1 when H0 holds.
    alpha: float = 0.05
    #: The chance of accepting H0 when H1 holds.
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
        if not np.all((values >= 0) & (values <= 1)):
            raise InvalidInput("scores must be from 0 to 1")
        steps = np.rint(values * _STEPS)
        kinds = np.union1d(steps, [0, _STEPS])
        return self._llr(kinds, np.equal.outer(kinds, steps).cumsum(-1))

    def _llr(self, kinds: NDArray[Any], counts: NDArray[Any]) -> NDArray[np.float64]:
        """`counts` has a row for each kind of score, in steps, from a deal lost to a deal won.

        Each hypothesis gets the likeliest distribution of scores that has its mean: the empirical
        likelihood, which assumes no shape, and so holds where one bot wins nearly always. That
        distribution is the counts over 1 + tilt * (score - mean), for the tilt at which they sum
        to the deals (Owen, Empirical Likelihood, 2001).
        """
        means = np.array([[expected_score(self.elo0)], [expected_score(self.elo1)]])
        weights = counts.reshape(len(kinds), 1, -1).astype(np.float64)
        weights[0] += _PRIOR_DEALS * (1 - means.mean())
        weights[-1] += _PRIOR_DEALS * means.mean()
        errors = kinds[:, None, None] / _STEPS - means
        pulls, reach = weights * errors, 1 / (2 * means * (1 - means))
        tilts = 1 / means - reach
        for _ in range(_BISECTIONS):
            reach = reach / 2
            tilts = tilts + np.copysign(reach, (pulls / (1 + tilts * errors)).sum(axis=0))
        misfit0, misfit1 = (weights * np.log1p(tilts * errors)).sum(axis=0)
        return np.asarray(misfit0 - misfit1).reshape(counts.shape[1:])


SPRT.__module__ = "meeplekit"  # so that a pickle names only the public API


class Trial:
    """A test under way. It takes the deals in order, so it ends alike however games finish."""

    def __init__(self, test: SPRT, match: Match, starts: Mapping[int, State]) -> None:
        self.test, self._players, self._repeats = test, match.players, Repeats(match, starts)
        self.llr = 0.0
        self.verdict: Verdict | None = None
        #: How many games it has read, and how many of the last deals were all repeats.
        self.games = self.stale_deals = 0
        self._counts = np.zeros(_STEPS + 1, np.int64)

    def read(self, finished: Mapping[int, Played], patience: float = math.inf) -> bool:
        """Counts each next deal whose games have all finished. True once there is a verdict, or
        `patience` deals in a row have been repeats.
        """
        low, high = self.test.bounds
        while self.verdict is None and (deals := dict(self._new_deals(finished, patience))):
            steps = np.array(list(deals.values()))
            kinds = np.union1d(np.flatnonzero(self._counts), [0, _STEPS, *steps])
            counts = self._counts[kinds, None] + np.equal.outer(kinds, steps).cumsum(-1)
            self._counts[kinds] = counts[:, -1]
            for games, llr in zip(deals, self.test._llr(kinds, counts).tolist(), strict=True):
                self.llr = llr
                if not low < llr < high:
                    self.games, self.verdict = games, "H1" if llr > 0 else "H0"
                    break
        return self.verdict is not None or self.stale_deals >= patience

    def _new_deals(
        self, finished: Mapping[int, Played], patience: float
    ) -> Iterator[tuple[int, int]]:
        """For some deals that are no repeats: the games up to its end, and its score in steps."""
        seats, count = range(self._players), 0
        while count < _DEALS_AT_ONCE and self.stale_deals < patience:
            games = [game for seat in seats if (game := finished.get(self.games + seat))]
            if len(games) < len(seats):
                return
            self.games += len(seats)
            self.stale_deals = self.stale_deals + 1 if self._repeats.is_repeat(games) else 0
            if not self.stale_deals:
                count += 1
                # The first bot sits in seat 0 in a deal's first game, and moves on by one.
                yield self.games, round(_STEPS * sum(map(_score, games, seats)) / len(seats))


def _score(game: Played, seat: int) -> float:
    """The share of its rivals that the seat finished ahead of, a tie counting half."""
    margins = game.margins()
    mine = margins.pop(seat)
    return sum((mine > other) + (mine == other) / 2 for other in margins) / len(margins)
