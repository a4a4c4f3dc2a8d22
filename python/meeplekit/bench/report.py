"""What a run of the benchmark found, and on what."""

from __future__ import annotations

import os
import platform
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NotRequired, TypedDict

FORMAT = "meeplekit bench"
#: Rises when the format changes; every older one must still be read. 0.1.0 wrote no version.
VERSION = 1


class Figure(TypedDict):
    """A rate: the median of samples from all through the run, nine in ten of which lay between
    `low` and `high`.
    """

    game: str
    unit: str
    per_second: float
    low: float
    high: float
    samples: int
    games_per_second: NotRequired[float]
    per_game: NotRequired[float]


class Change(TypedDict):
    """A row beside the same work in an earlier report."""

    old_per_second: float
    ratio: float
    verdict: Literal["faster", "slower", "same"]


class Row(Figure):
    """One kind of work, with OpenSpiel's rate for the like if it is installed."""

    work: str
    open_spiel: NotRequired[Figure]
    ratio: NotRequired[float]
    change: NotRequired[Change]


class Machine(TypedDict):
    processor: str
    architecture: str
    cores: int | None


class Report(TypedDict):
    """All that `meeplekit bench --json` prints."""

    format: str
    version: int
    date: str
    machine: Machine
    build: dict[str, Any]
    python: str
    numpy: str
    platform: str
    #: The rate of fixed work that uses none of meeplekit, which shows how fast the machine was.
    control: float
    rows: list[Row]


def this_machine() -> Machine:
    processor = platform.processor()
    with suppress(OSError, KeyError):  # on Linux, `platform` gives only the architecture
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = {key.strip(): at for key, _, at in (line.partition(": ") for line in lines)}[
            "model name"
        ]
    return Machine(processor=processor, architecture=platform.machine(), cores=os.cpu_count())
