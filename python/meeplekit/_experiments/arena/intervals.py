"""95% intervals. Games that share a deal are not independent, so deals are counted."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Z = 1.959964
# Student's t by degrees of freedom, where the series below is too rough.
_SMALL_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}
# Where nearly all deals are split, the few others tell little of how common they are. So the deals'
# squared errors are taken to sum to at least this, which keeps 95% for a Poisson count of them.
_LEAST_SQUARES = 2.0


def mean_interval(values: NDArray[Any], deals: NDArray[np.int64]) -> tuple[float, float]:
    """Student's interval for the mean; unbounded with a single deal."""
    variance, count = _variance_of_mean(values, deals)
    if count < 2:
        return -math.inf, math.inf
    mean, reach = float(values.mean()), student_t(count - 1) * math.sqrt(variance)
    return mean - reach, mean + reach


def rate_interval(values: NDArray[Any], deals: NDArray[np.int64]) -> tuple[float, float]:
    """Wilson's interval for the mean of values from 0 to 1.

    Its sample size is that which the spread between deals implies. That is more than the games
    where playing a deal from every seat cancels its luck.
    """
    rate, (variance, count) = float(values.mean()), _variance_of_mean(values, deals)
    spread = rate * (1 - rate)
    size = min(max(spread / variance, count), len(values)) if variance > 0 else count
    size = max(size, spread / math.hypot(variance, _LEAST_SQUARES / count**2))
    centre = rate + _Z**2 / (2 * size)
    reach = _Z * math.sqrt(spread / size + _Z**2 / (4 * size**2))
    low, high = ((centre + side * reach) / (1 + _Z**2 / size) for side in (-1, 1))
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))


def _variance_of_mean(values: NDArray[Any], deals: NDArray[np.int64]) -> tuple[float, int]:
    """The cluster-robust variance, and the number of deals."""
    sums = np.bincount(np.unique(deals, return_inverse=True)[1], values - values.mean())
    count = len(sums)
    return float(sums @ sums) / len(values) ** 2 * count / max(count - 1, 1), count


def student_t(freedom: int) -> float:
    """The 97.5% quantile of Student's t, by its Cornish-Fisher series."""
    series = _Z + 2.372272 / freedom + 2.822499 / freedom**2 + 2.555850 / freedom**3
    return _SMALL_T.get(freedom, series)
