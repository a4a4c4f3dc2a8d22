"""Time move generation and play on one core, beside OpenSpiel if it is installed."""

from __future__ import annotations

import argparse
import json
from typing import TYPE_CHECKING

import meeplekit as mk
from meeplekit._terminal import progress_bar, table

if TYPE_CHECKING:
    from meeplekit.bench import Report, Row

HELP = "time move generation and play on this machine"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", help=f"only this one of {', '.join(mk.GAMES)}")
    parser.add_argument("--seconds", type=float, default=13.0, help="time in all (default: 13)")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def run(options: argparse.Namespace) -> int:
    from meeplekit import bench

    with progress_bar(1, "rows") as bar:

        def show(done: int, total: int, label: str) -> None:
            bar.total = total
            bar.set_postfix_str(label, refresh=False)
            bar.update(done - bar.n)

        report = bench.run(options.game, options.seconds, show)
    print(json.dumps(report, indent=2) if options.json else _describe(report))
    return 0


def _describe(report: Report) -> str:
    build, rows = report["build"], report["rows"]
    compared = any("open_spiel" in row for row in rows)
    header = ["work", "per second", "", "spread", "OpenSpiel" if compared else "", "", ""]
    cells, game = [header], ""
    for row in rows:
        if row["game"] != game:
            game = row["game"]
            cells += [[""] * len(header), [game] + [""] * (len(header) - 1)]
        cells.append(_cells(row))
        if "games_per_second" in row:
            work = f"    {row['per_game']:.0f} {row['unit']} a game"
            cells.append([work, _rate(row["games_per_second"]), "games", "", "", "", ""])
    title = f"meeplekit {build['version']}, Python {report['python']}, CPU path {build['cpu']}"
    if not build["optimised"]:
        title += " (a debug build: these figures are far too low)"
    note = (
        "OpenSpiel has none of these games: each is shown beside its nearest one."
        if compared
        else "To see OpenSpiel beside these figures: pip install open_spiel"
    )
    return f"{title}\n\n{table(cells, '<><><>>')}\n\n{note}"


def _cells(row: Row) -> list[str]:
    spread = (row["high"] - row["low"]) / 2 / row["per_second"]
    ours = [f"  {row['work']}", _rate(row["per_second"]), row["unit"], f"{spread:.0%}"]
    if "open_spiel" not in row:
        return [*ours, "", "", ""]
    theirs = row["open_spiel"]
    return [*ours, theirs["game"], _rate(theirs["per_second"]), f"{row['ratio']:.1f}x"]


def _rate(rate: float) -> str:
    for scale, suffix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if rate >= scale:
            return f"{rate / scale:.1f} {suffix}"
    return f"{rate:.1f}  "
