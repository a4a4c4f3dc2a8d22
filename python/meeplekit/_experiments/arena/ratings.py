"""Elo ratings by the Bradley-Terry model, from who finished ahead of whom."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from meeplekit._experiments.arena.intervals import student_t

Floats = NDArray[np.float64]

_ELO = 400 / math.log(10)
# Each bot is given this many drawn games, shared among its rivals. So ratings are finite even for
# a bot that loses every game, and tied together even where bots have not met.
_VIRTUAL_DRAWS = 1.0
_MAX_STEPS = 200


def expected_score(elo: float) -> float:
    """The mean score, from 0 to 1, of a bot that is so much stronger than its rival."""
    return 1 / (1 + math.exp(-elo / _ELO))


def elo_of(score: float) -> float:
    """The inverse of `expected_score`."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return _ELO * math.log(score / (1 - score))


class Meetings(NamedTuple):
    """A row for each deal, which is the unit that is independent of the others."""

    #: Deals x places: the bot in each place at the table.
    tables: NDArray[np.int64]
    #: Deals x places x places: how often two were compared, and how often the first of them
    #: finished ahead, a tie counting half.
    counts: Floats
    points: Floats

    def by_bot(self, values: Floats, bots: int) -> Floats:
        """Bots x bots: the sums of deals x places x places."""
        pairs = self.tables[:, :, None] * bots + self.tables[:, None, :]
        sums = np.bincount(pairs.ravel(), values.ravel(), bots * bots)
        return sums.reshape(bots, bots).astype(np.float64)


class Ratings:
    """The likeliest ratings, with a mean of 0, and their cluster-robust covariance.

    The pickle of a tournament's result names this class and holds its fields.
    """

    def __init__(self, meetings: Meetings, bots: int) -> None:
        prior = (1 - np.eye(bots)) * _VIRTUAL_DRAWS / (bots - 1)
        counts = meetings.by_bot(meetings.counts, bots) + prior
        points = (meetings.by_bot(meetings.points, bots) + prior / 2).sum(axis=1)
        strengths = np.zeros(bots)
        for _ in range(_MAX_STEPS):
            chances = _chances(strengths)
            inverse = _centred_inverse(_laplacian(counts * chances * chances.T))
            step = inverse @ (points - (counts * chances).sum(axis=1))
            # Newton's method, in steps short enough not to overshoot.
            strengths += step / max(1.0, np.abs(step).max())
            if np.abs(step).max() < 1e-10:
                break
        self.elo: Floats = _ELO * strengths

        expected = meetings.counts * _chances(strengths[meetings.tables])
        errors = (meetings.points - expected).sum(axis=2)
        scatter = meetings.by_bot(errors[:, :, None] * errors[:, None, :], bots)
        counted = meetings.tables[meetings.counts.any(axis=(1, 2))]
        spare = len(counted) - (bots - 1)
        # The virtual draws count too, or a bot that lost every game would seem exactly known.
        scatter = scatter * len(counted) / max(spare, 1) + _laplacian(prior / 4)
        self._covariance = _ELO**2 * inverse @ scatter @ inverse
        deals = np.array([(counted == bot).any(axis=1).sum() for bot in range(bots)])
        self._freedom = np.minimum(deals - 1, spare)

    def interval(self, bot: int, rival: int | None = None) -> tuple[float, float]:
        """The 95% interval of a rating, or of its lead over a rival's."""
        contrast = np.zeros(len(self.elo))
        contrast[bot] = 1
        if rival is not None:
            contrast[rival] -= 1
        freedom = int(self._freedom[[bot, bot if rival is None else rival]].min())
        if freedom < 1:
            return -math.inf, math.inf
        centre = float(contrast @ self.elo)
        reach = student_t(freedom) * math.sqrt(contrast @ self._covariance @ contrast)
        return centre - reach, centre + reach


def _chances(strengths: NDArray[Any]) -> Floats:
    """Of each finishing ahead of each other, along the last axis."""
    return np.asarray(1 / (1 + np.exp(strengths[..., None, :] - strengths[..., :, None])))


def _laplacian(weights: Floats) -> Floats:
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)


def _centred_inverse(laplacian: Floats) -> Floats:
    """Its inverse among vectors with a mean of 0: only differences of ratings mean anything."""
    mean = 1 / len(laplacian)
    return np.asarray(np.linalg.inv(laplacian + mean) - mean, np.float64)
