"""Measures move generation, play and search on this machine: `meeplekit bench`."""

from __future__ import annotations

import math
import platform
import statistics
import zlib
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from importlib import import_module
from importlib.util import find_spec
from time import perf_counter

import numpy as np

import meeplekit as mk
from meeplekit.bench import engine, thinking
from meeplekit.bench.case import LEAST_SAMPLES, Case, sample
from meeplekit.bench.changes import compare, load
from meeplekit.bench.report import FORMAT, VERSION, Change, Figure, Report, Row, this_machine

__all__ = ["Change", "Figure", "Report", "Row", "compare", "load", "run"]


def run(
    game: str | None = None,
    seconds: float = 13.0,
    progress: Callable[[int, int, str], object] | None = None,
) -> Report:
    """Time one game, or all, on one core for about `seconds` in total.

    `progress(done, total, label)` is called once for each row, at an even pace.
    """
    if not 0 < seconds < math.inf:
        raise mk.InvalidInput(f"seconds must be a positive number, not {seconds}")
    games = [mk.load_game(name) for name in (mk.GAMES if game is None else [game])]
    plan = [entry for loaded in games for entry in _plan(loaded)]
    labels = [f"{name}: {case.work}" for (name, case), *_ in plan]
    samples: list[list[list[float]]] = [[[] for _ in sides] for sides in plan]
    control, controls, told, start = _control(), list[float](), 0, perf_counter()

    # Each round samples every row, so that a row meets all the machine's moods and not just one.
    while len(controls) < LEAST_SAMPLES or told < len(plan) or perf_counter() - start < seconds:
        controls.append(sample(control))
        for place, sides in enumerate(plan):
            if place == told and perf_counter() - start >= seconds * told / (len(plan) + 1):
                if progress:
                    progress(told, len(plan), labels[told])
                told += 1
            for (_, case), rates in zip(sides, samples[place], strict=True):
                rates.append(sample(case))
    return Report(
        format=FORMAT,
        version=VERSION,
        date=datetime.now(UTC).isoformat(timespec="seconds"),
        machine=this_machine(),
        build=mk.build_info(),
        python=platform.python_version(),
        numpy=np.__version__,
        platform=platform.platform(),
        control=statistics.median(controls),
        rows=list(map(_row, plan, samples)),
    )


def _control() -> Case:
    """Native work that no version of meeplekit changes."""
    text = " ".join(str(number**3) for number in range(1000)).encode()
    return Case("control", "calls", 1, lambda: zlib.compress(text))


def _plan(game: mk.Game) -> Iterator[list[tuple[str, Case]]]:
    """Each row as (game, case) pairs: ours, then any yardstick."""
    kernels = f"{__name__}.{game.name}"
    cases = import_module(kernels).cases() if find_spec(kernels) else []
    yardsticks = {}
    if find_spec("pyspiel"):
        from meeplekit.bench import open_spiel

        yardsticks = open_spiel.yardsticks(game.name)
    for case in [*cases, *engine.cases(game), *thinking.cases(game)]:
        yield [(game.name, case), *filter(None, [yardsticks.get(case.work)])]


def _row(sides: list[tuple[str, Case]], samples: list[list[float]]) -> Row:
    ours, *theirs = (_figure(*side, rates) for side, rates in zip(sides, samples, strict=True))
    row: Row = {"work": sides[0][1].work, **ours}  # type: ignore[typeddict-item]
    for figure in theirs:
        row["open_spiel"] = figure
        row["ratio"] = ours["per_second"] / figure["per_second"]
    return row


def _figure(game: str, case: Case, rates: list[float]) -> Figure:
    low, median, high = np.quantile(rates, [0.05, 0.5, 0.95]).tolist()
    figure = Figure(
        game=game, unit=case.unit, per_second=median, low=low, high=high, samples=len(rates)
    )
    if case.games:
        figure["per_game"] = case.count / case.games
        figure["games_per_second"] = median / figure["per_game"]
    return figure
