"""Score the end of a game at a real table, from a TOML file of each player's counts.

examples:
  meeplekit score evening.toml
  meeplekit score evening.toml --json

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

from meeplekit._pads import load_pad
from meeplekit._terminal import printable, table

HELP = "score a real table from its counts"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="the score pad, in TOML")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def run(options: argparse.Namespace) -> int:
    game, lines = load_pad(options.file)
    for seat, line in enumerate(lines):
        line["name"] = line["name"] or f"player {seat}"
    winners = [line["name"] for line in lines if line["wins"]]
    if options.json:
        print(json.dumps({"game": game.name, "lines": lines, "winners": winners}))
    else:
        print(_sheet(lines))
        print(f"Winner{'s' * (len(winners) > 1)}: {printable(' and '.join(winners))}.")
    return 0


def _sheet(lines: list[dict[str, Any]]) -> str:
    """A column for each contender, as on a paper pad."""
    categories = dict.fromkeys(key for line in lines for key in line["points"] if key != "total")
    rows = [["", *(printable(line["name"]) for line in lines)]]
    for category in [*categories, "total"]:
        points = (str(line["points"].get(category, "")) for line in lines)
        rows.append([category.replace("_", " "), *points])
    return table(rows, "<" + ">" * len(lines))
