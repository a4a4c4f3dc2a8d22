"""Score the end of a game at a real table, from a TOML file of each player's counts.

examples:
  meeplekit score evening.toml
  meeplekit score evening.toml --json
  meeplekit score carnival.toml --option components=my_box.toml

The file names its game, and has a [[players]] table for each player:
  game = "five_tribes"
  [[players]]
  name = "Ana"
  gold = 41
  tiles = [8, 15]
"""

from __future__ import annotations

import argparse
import json
from typing import Any

from meeplekit._records.pads import load_pad
from meeplekit._support.terminal import printable, table
from meeplekit.cli import arguments

HELP = "score a real table from its counts"

# The values that a pad may need: how each is typed, and what it is.
_BLANKS = {
    "scoring.sets": ("[?, ?, ?, ?, ?]", "for three attractions of size 1 to 5"),
    "scoring.further": ("[?, ?, ?, ?, ?]", "for each further one, by size"),
    "scoring.barker": ("?", "for each barker"),
    "scoring.big_top": ("?", "for each guest in the big top"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="the score pad, in TOML")
    arguments.add_options(parser)
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def run(options: argparse.Namespace) -> int:
    game, lines = load_pad(options.file, arguments.typed_options(options))
    for seat, line in enumerate(lines):
        line["name"] = line["name"] or f"player {seat}"
    winners, needs = [line["name"] for line in lines if line["wins"]], _needs(lines)
    if options.json:
        print(json.dumps({"game": game.name, "lines": lines, "winners": winners, "needs": needs}))
    elif needs:
        advice = "Copy them from the player board to the end of the pad:"
        print(open_sheet(lines, f"{advice}\n\n[options.components.scoring]"))
    else:
        print(_sheet(lines))
        print(f"Winner{'s' * (len(winners) > 1)}: {printable(' and '.join(winners))}.")
    return 0


def open_sheet(lines: list[dict[str, Any]], advice: str) -> str:
    """A sheet that lacks values, with `advice` on where they go and a blank for each."""
    blanks = [
        f"{key.removeprefix('scoring.')} = {_BLANKS[key][0]}  # {_BLANKS[key][1]}"
        for key in _needs(lines)
    ]
    verdict = "No winner yet: the points marked ? need values that meeplekit does not know."
    return "\n".join([_sheet(lines), verdict, advice, *blanks])


def _needs(lines: list[dict[str, Any]]) -> list[str]:
    return [key for key in _BLANKS if any(key in line["needs"] for line in lines)]


def _sheet(lines: list[dict[str, Any]]) -> str:
    """A column for each contender, as on a paper pad."""
    categories = dict.fromkeys(key for line in lines for key in line["points"] if key != "total")
    rows = [["", *(printable(line["name"]) for line in lines)]]
    for category in [*categories, "total"]:
        points = (line["points"].get(category, "") for line in lines)
        rows.append([category.replace("_", " "), *("?" if n is None else str(n) for n in points)])
    return table(rows, "<" + ">" * len(lines))
