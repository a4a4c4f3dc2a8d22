"""Measures move generation and play on this machine, on fixed positions: `meeplekit bench`."""

from __future__ import annotations

import math
import platform
import statistics
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NotRequired, TypedDict

import meeplekit as mk
from meeplekit.bench import engine
from meeplekit.bench.case import Case, race

__all__ = ["Figure", "Report", "Row", "run"]


class Figure(TypedDict):
    """A rate: the median of the samples, with their quartiles as its spread."""

    game: str
    unit: str
    per_second: float
    low: float
    high: float
    samples: int
    games_per_second: NotRequired[float]
    per_game: NotRequired[float]


class Row(Figure):
    """One kind of work, with OpenSpiel's rate for the like if it is installed."""

    work: str
    open_spiel: NotRequired[Figure]
    ratio: NotRequired[float]


class Report(TypedDict):
    """All that `meeplekit bench --json` prints."""

    build: dict[str, Any]
    python: str
    platform: str
    rows: list[Row]


def run(
    game: str | None = None,
    seconds: float = 13.0,
    progress: Callable[[int, int, str], object] | None = None,
) -> Report:
    """Time one game, or all, on one core for about `seconds` in total.

    `progress(done, total, label)` is called before each row.
    """
    if not 0 < seconds < math.inf:
        raise mk.InvalidInput(f"seconds must be a positive number, not {seconds}")
    games = [mk.load_game(name) for name in (mk.GAMES if game is None else [game])]
    plan = [entry for loaded in games for entry in _plan(loaded)]
    share = seconds / sum(len(sides) for sides in plan)
    rows = []
    for done, sides in enumerate(plan):
        name, case = sides[0]
        if progress:
            progress(done, len(plan), f"{name}: {case.work}")
        samples = race([case for _, case in sides], share * len(sides))
        ours, *theirs = (_figure(*side, rates) for side, rates in zip(sides, samples, strict=True))
        row: Row = {"work": case.work, **ours}  # type: ignore[typeddict-item]
        for figure in theirs:
            row["open_spiel"] = figure
            row["ratio"] = ours["per_second"] / figure["per_second"]
        rows.append(row)
    return Report(
        build=mk.build_info(),
        python=platform.python_version(),
        platform=platform.platform(),
        rows=rows,
    )


def _plan(game: mk.Game) -> Iterator[list[tuple[str, Case]]]:
    """Each row as (game, case) pairs: ours, then any yardstick."""
    kernels = f"{__name__}.{game.name}"
    cases = import_module(kernels).cases() if find_spec(kernels) else []
    yardsticks = {}
    if find_spec("pyspiel"):
        from meeplekit.bench import open_spiel

        yardsticks = open_spiel.yardsticks(game.name)
    for case in [*cases, *engine.cases(game)]:
        yield [(game.name, case), *filter(None, [yardsticks.get(case.work)])]


def _figure(game: str, case: Case, rates: list[float]) -> Figure:
    low, median, high = statistics.quantiles(rates, method="inclusive")
    figure = Figure(
        game=game, unit=case.unit, per_second=median, low=low, high=high, samples=len(rates)
    )
    if case.games:
        figure["per_game"] = case.count / case.games
        figure["games_per_second"] = median / figure["per_game"]
    return figure
