"""Time move generation, play and search on one core, beside OpenSpiel if it is installed.

examples:
  meeplekit bench --json > old.json
  meeplekit bench --compare old.json
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING, Any

import meeplekit as mk
from meeplekit._support.terminal import printable, progress_bar, table

if TYPE_CHECKING:
    from meeplekit.bench import Report, Row

HELP = "time move generation, play and search on this machine"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", help=f"only this one of {', '.join(mk.GAMES)}")
    parser.add_argument("--seconds", type=float, default=13.0, help="time in all (default: 13)")
    parser.add_argument("--compare", metavar="OLD.json", help="show changes since that --json")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def run(options: argparse.Namespace) -> int:
    from meeplekit import bench

    old = None if options.compare is None else bench.load(options.compare)
    with progress_bar(1, "rows", bar_format="{l_bar}{bar}| [{elapsed}<{remaining}]") as bar:
        report = bench.run(
            options.game, options.seconds, lambda _done, total, _label: bar.update(1 / (total + 1))
        )
    if old is not None:
        report = bench.compare(report, old)
    if options.json:
        print(json.dumps(report, indent=2))
    else:
        print(_describe(report) if old is None else _describe_changes(report, old))
    return 0


def _describe(report: Report) -> str:
    compared = any("open_spiel" in row for row in report["rows"])
    header = ["work", "per second", "", "spread", "OpenSpiel" if compared else "", "", ""]
    note = (
        "OpenSpiel has none of these games: each is shown beside its nearest one."
        if compared
        else "To see OpenSpiel beside these figures: pip install open_spiel"
    )
    return f"{_title(report)}\n\n{_by_game(report, header, _lines, '<><><>>')}\n\n{note}"


def _describe_changes(report: Report, old: Report) -> str:
    header = ["work", "per second", "", "spread", "before", "change", ""]
    verdicts = [row["change"]["verdict"] for row in report["rows"] if "change" in row]
    counts = ", ".join(f"{verdicts.count(word)} {word}" for word in ("faster", "slower"))
    notes = [f"{counts}, and {verdicts.count('same')} within the noise."]
    if "control" in old:
        drift = report["control"] / old["control"] - 1
        notes.append(
            f"On work that is not meeplekit's, the machine's speed changed by {drift:+.0%}."
        )
    else:
        notes.append("The earlier report understates its spread, so some changes may be noise.")
    if old.get("machine", report["machine"]) != report["machine"]:
        notes.append("The two reports are from different machines.")
    body = _by_game(report, header, _change_lines, "<><>>><")
    return "\n".join([f"now:    {_title(report)}", f"before: {_title(old)}", "", body, "", *notes])


def _title(report: Mapping[str, Any]) -> str:
    """An earlier report may lack any of these."""
    build = report["build"]
    parts = [
        f"meeplekit {build.get('version')}",
        f"Python {report.get('python')}",
        f"CPU path {build.get('cpu')}",
        report.get("machine", {}).get("processor"),
        str(report.get("date", ""))[:10],
    ]
    warning = "" if build.get("optimised") else " (a debug build: these figures are far too low)"
    return printable(", ".join(str(part) for part in parts if part)) + warning


def _by_game(
    report: Report, header: list[str], lines: Callable[[Row], Iterable[list[str]]], align: str
) -> str:
    cells = [header]
    for game, rows in groupby(report["rows"], lambda row: row["game"]):
        cells += [[], [game], *(line for row in rows for line in lines(row))]
    return table([line + [""] * (len(header) - len(line)) for line in cells], align)


def _own_cells(row: Row) -> list[str]:
    spread = (row["high"] - row["low"]) / 2 / row["per_second"]
    return [f"  {row['work']}", _rate(row["per_second"]), row["unit"], f"{spread:.0%}"]


def _lines(row: Row) -> Iterator[list[str]]:
    cells = _own_cells(row)
    if theirs := row.get("open_spiel"):
        cells += [theirs["game"], _rate(theirs["per_second"]), f"{row['ratio']:.1f}x"]
    yield cells
    if "games_per_second" in row:
        work = f"    {row['per_game']:.0f} {row['unit']} a game"
        yield [work, _rate(row["games_per_second"]), "games"]


def _change_lines(row: Row) -> Iterator[list[str]]:
    cells = _own_cells(row)
    if change := row.get("change"):
        verdict = "" if change["verdict"] == "same" else change["verdict"]
        cells += [_rate(change["old_per_second"]), f"{change['ratio'] - 1:+.0%}", verdict]
    yield cells


def _rate(rate: float) -> str:
    for scale, suffix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if rate >= scale:
            return f"{rate / scale:.1f} {suffix}"
    return f"{rate:.1f}  "
