"""Judge each turn of a record, or your own in a followed game, by what its player knew.

A turn is marked by the chance to win or by the points that it gave away, and each
player gets a word for their skill, and the points that the draws brought them.

examples:
  meeplekit review game.txt
  meeplekit review game.txt --browser
  meeplekit review game.txt --html
  meeplekit review game.txt --seconds 5 --threads 4 --json
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

import meeplekit as mk
from meeplekit._records.positions import read_file
from meeplekit._support.files import write_text
from meeplekit._support.terminal import printable, table
from meeplekit.cli import output
from meeplekit.cli.play import browser

HELP = "find the mistakes in a record, and the better turns"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, help="a record or a followed game, as play and arena save them")
    add(
        "--html",
        nargs="?",
        const="",
        metavar="PAGE",
        help="write one self-contained page with the win chances and the better turns "
        "(default: beside the record, ending in .review.html)",
    )
    browser.add_arguments(parser, "open the page, where a mistake can be played again")
    add("--seconds", type=float, help="time for each turn (default: 40 shared by all, at most 1)")
    add("--simulations", type=int, metavar="N", help="so many for each turn, which repeats exactly")
    add("--threads", type=int, default=1, metavar="N", help="threads that search (default: 1)")
    add("--seed", type=int, default=0, help="for the search (default: 0)")
    add("--network", type=Path, metavar="FILE", help="judge by this network, not the shipped one")
    add("--json", action="store_true", help="print JSON instead of a list and a table")


def run(options: argparse.Namespace) -> int:
    browser.check(options)
    record = read_file(options.file)
    if not isinstance(record, mk.Record | mk.Follower):
        raise mk.InvalidInput(
            f"{options.file}: is one position, with no turns to review; analyse ranks its turns"
        )
    page = None
    if options.html is not None:
        page = output.page_path(options.file, options.html, ".review.html")
    review = mk.review(
        record,
        options.seconds,
        simulations=options.simulations,
        seed=options.seed,
        threads=options.threads,
        network=None if options.network is None else mk.Network.load(options.network),
    )
    if options.json:
        found = {"game": record.game.name, "players": review.summary(), "turns": review.rows()}
        print(json.dumps(found))
    else:
        print(*_mistakes(review), _summary(review), "", *output.wrapped(review.verdict()), sep="\n")
    if page is not None:
        write_text(page, review.to_html())
        if not options.json:
            print(printable(f"Wrote {page}."))
    if options.browser:
        from meeplekit._table.web.table import shown_review

        browser.serve(shown_review(review), options)
    return 0


def _mistakes(review: mk.Review) -> list[str]:
    from meeplekit._playing.review.words import has_better

    lines = []
    for turn in review.turns:
        if turn.mark is None:
            continue
        who = output.seat_name(review.names, turn.player)
        lost = f"{turn.loss:.0%} and {turn.points_lost:.1f} points lost"
        lines += output.wrapped(f"Turn {turn.number}, {who}: {turn.mark}, {lost}")
        for part in filter(has_better, turn.parts):
            for label, rated in ("played", part.played), ("better", part.best):
                lines += output.wrapped(rated.text, f"  {label} {rated.win_chance:>4.0%}  ")
        lines += [*output.wrapped(turn.verdict(review.names), "  "), ""]
    return lines


def _summary(review: mk.Review) -> str:
    rows = [["", "turns", "mean loss", "points lost", "?!", "?", "??", "skill", "luck"]]
    for seat, row in enumerate(review.summary()):
        lost = [f"{row['mean_loss']:.1%}", f"{row['points_lost']:.1f}"]
        marks = [str(row[mark]) for mark in ("inaccuracy", "mistake", "blunder")]
        judged = [str(row["turns"]), *lost, *marks, row["skill"]] if row["turns"] else [""] * 7
        rows.append([output.seat_name(review.names, seat), *judged, f"{row['luck']:+.1f}"])
    return table(rows, "<>>>>>><>")
