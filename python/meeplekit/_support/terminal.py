"""Tables and progress for people at a terminal."""

from __future__ import annotations

import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

_BAR = "{l_bar}{bar}| {n_fmt}/{total_fmt}{unit} [{elapsed}<{remaining}, {rate_fmt}{postfix}]"
_LOG_SECONDS = 30


def table(rows: Sequence[Sequence[str]], align: str) -> str:
    """The rows in columns, each aligned by its "<" or ">"."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(_padded, row, align, widths)).rstrip() for row in rows)


def _padded(text: str, side: str, width: int) -> str:
    padding = " " * (width - _width(text))
    return text + padding if side == "<" else padding + text


def _width(text: str) -> int:
    """In a terminal's cells: a Chinese character takes two, and a combining accent none."""
    from wcwidth import wcswidth

    return int(wcswidth(printable(text)))


def columns(items: Sequence[str], width: int) -> str:
    """The items down as many columns as fit in `width`."""
    fitting = max(1, (width + 2) // (max(map(_width, items)) + 2))
    height = -(-len(items) // fitting)
    rows = [list(items[first::height]) for first in range(height)]
    return table([row + [""] * (len(rows[0]) - len(row)) for row in rows], "<" * len(rows[0]))


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that no terminal obeys them."""
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)


def progress_bar(
    total: float | None, unit: str, shown: bool | None = None, **settings: Any
) -> tqdm[NoReturn]:
    """tqdm's bar, with any of its settings. By default it is shown in a terminal or a notebook."""
    stream = _Stderr()
    watched = stream.isatty() or "ipykernel" in sys.modules
    defaults: dict[str, Any] = {
        "bar_format": _BAR if total else None,
        "disable": not (watched if shown is None else shown),
        "dynamic_ncols": True,
        "leave": not stream.isatty(),
        # A log would keep every redrawing.
        "mininterval": 0.1 if watched else _LOG_SECONDS,
        "miniters": 1,
    }
    return _bar_class()(total=total, unit=f" {unit}", file=stream, **defaults | settings)


@cache
def _bar_class() -> type[tqdm[NoReturn]]:
    """Without tqdm's own thread and lock: the one is unsafe in a program that forks, and making
    the other would fix multiprocessing's start method before the program could choose it.
    """
    from tqdm.auto import tqdm

    return type("Bar", (tqdm,), {"monitor_interval": 0, "_lock": threading.RLock()})


class _Stderr:
    """Standard error, which may be closed or full: no work should stop for its bar."""

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr, name)

    def _try(self, method: str, *arguments: str) -> Any:
        with suppress(OSError, ValueError, AttributeError):
            return getattr(sys.stderr, method)(*arguments)

    def write(self, text: str) -> None:
        self._try("write", text)

    def flush(self) -> None:
        self._try("flush")

    def isatty(self) -> bool:
        return bool(self._try("isatty"))
