"""Work to time, and the timing of it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter

LEAST_SAMPLES = 3
_SAMPLE_SECONDS = 0.01


@dataclass(frozen=True)
class Case:
    """`call` does `count` of `unit`, the same work each time, in a few milliseconds at most."""

    work: str
    unit: str
    count: float
    call: Callable[[], object]
    #: For playouts, the games in one call.
    games: int | None = None


def race(cases: Sequence[Case], seconds: float) -> list[list[float]]:
    """Samples of each case's rate. The cases take turns, so that a noisy spell slows them alike."""
    samples: list[list[float]] = [[] for _ in cases]
    end = perf_counter() + seconds
    while len(samples[0]) < LEAST_SAMPLES or perf_counter() < end:
        for case, rates in zip(cases, samples, strict=True):
            rates.append(sample(case))
    return samples


def sample(case: Case) -> float:
    """The rate over a hundredth of a second."""
    start, calls, elapsed = perf_counter(), 0, 0.0
    while elapsed < _SAMPLE_SECONDS:
        case.call()
        calls, elapsed = calls + 1, perf_counter() - start
    return case.count * calls / elapsed
