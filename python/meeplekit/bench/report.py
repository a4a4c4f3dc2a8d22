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

    #: The game that was timed.
    game: str
    #: What the rate counts, such as decisions.
    unit: str
    #: The median rate.
    per_second: float
    #: The 5th percentile of the samples.
    low: float
    #: The 95th percentile of the samples.
    high: float
    #: How many samples were taken.
    samples: int
    #: For whole games: how many were played a second.
    games_per_second: NotRequired[float]
    #: For whole games: the units in each.
    per_game: NotRequired[float]


class Change(TypedDict):
    """A row beside the same work in an earlier report."""

    #: The earlier report's median rate.
    old_per_second: float
    #: The new rate over the earlier one.
    ratio: float
    #: Whether the two differ by more than their noise.
    verdict: Literal["faster", "slower", "same"]


class Row(Figure):
    """One kind of work, with OpenSpiel's rate for the like if it is installed."""

    #: What was timed.
    work: str
    #: The like work in OpenSpiel's nearest game.
    open_spiel: NotRequired[Figure]
    #: Our rate over OpenSpiel's.
    ratio: NotRequired[float]
    #: From `compare`: how it stands to the earlier report.
    change: NotRequired[Change]


class Machine(TypedDict):
    processor: str
    architecture: str
    cores: int | None


class Report(TypedDict):
    """All that `meeplekit bench --json` prints."""

    #: Always "meeplekit bench".
    format: str
    #: The version of this format.
    version: int
    #: When the run ended, in ISO 8601.
    date: str
    #: Its `processor`, `architecture` and `cores`.
    machine: Machine
    #: As `build_info` gives it.
    build: dict[str, Any]
    #: The version of Python.
    python: str
    #: The version of numpy.
    numpy: str
    #: The operating system.
    platform: str
    #: The rate of fixed work that uses none of meeplekit, which shows how fast the machine was.
    control: float
    #: A row for each game and kind of work.
    rows: list[Row]


def this_machine() -> Machine:
    processor = platform.processor()
    with suppress(OSError, KeyError):  # on Linux, `platform` gives only the architecture
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = {key.strip(): at for key, _, at in (line.partition(": ") for line in lines)}[
            "model name"
        ]
    return Machine(processor=processor, architecture=platform.machine(), cores=os.cpu_count())
