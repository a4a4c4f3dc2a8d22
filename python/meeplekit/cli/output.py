"""What several commands print and write."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Sequence
from pathlib import Path

import meeplekit as mk
from meeplekit._records.record.result import winner_names
from meeplekit._support.files import Output, check_output
from meeplekit._support.terminal import printable, table


def seat_name(names: Sequence[str], seat: int) -> str:
    """A player as the boards call them, with their name."""
    label = f"player {seat}"
    return label if names[seat] == label else f"{label} ({printable(names[seat])})"


def standings(state: mk.State, names: Sequence[str]) -> str:
    """The points by category and, once it is over, who won. It counts hidden cards."""
    points = state.score_breakdown()
    rows = [["", *(category.replace("_", " ") for category in points[0])]]
    rows += [[seat_name(names, seat), *map(str, line.values())] for seat, line in enumerate(points)]
    if (house := state.house_score()) is not None:
        rows.append([f"the {state.game.house}", *[""] * (len(points[0]) - 1), str(house)])
    text = table(rows, "<" + ">" * len(points[0]))
    if not state.is_terminal():
        return text
    winners = winner_names(state, [seat_name(names, seat) for seat in range(len(names))])
    return f"{text}\nWinner{'s' * (len(winners) > 1)}: {' and '.join(winners)}."


def wrapped(text: str, lead: str = "", width: int | None = None) -> list[str]:
    """The text after `lead`, broken between words and indented as far, for this terminal."""
    return textwrap.wrap(
        printable(text),
        width or shutil.get_terminal_size().columns,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_on_hyphens=False,
    )


def page_path(record: Path, name: str, suffix: str = ".html") -> Path:
    """Where `--html` may write: at `name`, or else beside the record."""
    page = Path(name) if name else record.with_suffix(suffix)
    if page.exists() and page.samefile(record):
        raise mk.InvalidInput(f"{page} is the record itself; give --html another name")
    check_output(page, Output.PAGE)
    return page
