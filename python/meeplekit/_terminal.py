"""Tables and progress for people at a terminal."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Sequence

_BAR = 24


def table(rows: Sequence[Sequence[str]], align: str) -> str:
    """The rows in columns, each aligned by its "<" or ">"."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    cells = (zip(row, align, widths, strict=True) for row in rows)
    lines = ("  ".join(f"{text:{side}{width}}" for text, side, width in row) for row in cells)
    return "\n".join(line.rstrip() for line in lines)


def columns(items: Sequence[str], width: int) -> str:
    """The items down as many columns as fit in `width`."""
    fitting = max(1, (width + 2) // (max(map(len, items)) + 2))
    height = -(-len(items) // fitting)
    rows = [list(items[first::height]) for first in range(height)]
    return table([row + [""] * (len(rows[0]) - len(row)) for row in rows], "<" * len(rows[0]))


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that no terminal obeys them."""
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)


class Progress:
    """A bar on standard error; in a log, a line for each tenth of the work instead."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._tenths = -1

    def __call__(self, done: int, total: int, label: str = "") -> None:
        filled, tenths = _BAR * done // total, 10 * done // total
        line = f"[{'#' * filled:.<{_BAR}}] {done}/{total} {label}".rstrip()
        if self._live:
            sys.stderr.write(f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K")
        elif tenths > self._tenths:
            sys.stderr.write(f"{line}\n")
        self._tenths = tenths
        sys.stderr.flush()

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            sys.stderr.write("\r\x1b[K")
