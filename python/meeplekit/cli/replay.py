"""Check a record by replaying every move and draw, and show how the game ended.

examples:
  meeplekit replay game.txt
  meeplekit replay game.txt --after 12
  meeplekit replay game.txt --log
  meeplekit replay game.txt --html game.html
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

import meeplekit as mk
from meeplekit._records.record.result import shown_names
from meeplekit._support.files import write_text
from meeplekit._support.terminal import printable
from meeplekit.cli import arguments, output

HELP = "check a record, and show it or make a page of it"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a record, as play and arena save them")
    parser.add_argument(
        "--html",
        nargs="?",
        const="",
        metavar="PAGE",
        help="write one self-contained page that steps through the game "
        "(default: beside the record, ending in .html)",
    )
    arguments.add_after(parser)
    parser.add_argument("--log", action="store_true", help="tell each turn in words first")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a board")
    arguments.add_colour(parser)


def run(options: argparse.Namespace) -> int:
    record = mk.Record.load(options.file)
    turns = [turn for turn in record.turns() if turn.player != mk.CHANCE]
    state = record.state if options.after is None else arguments.state_after(record, options.after)
    page = None if options.html is None else _write_page(record, options.file, options.html)
    if options.json:
        print(json.dumps(_summary(record, turns[: options.after], state)))
        return 0
    if options.log:
        for turn in turns[: options.after]:
            lead = f"{turn.number:>{len(str(len(turns)))}}. "
            print(
                *output.wrapped(turn.describe(names=shown_names(record.names)) or turn.text, lead),
                sep="\n",
            )
        print()
    if page is None:
        print(state.to_text(colour=arguments.wants_colour(options)), end="\n\n")
    print(output.standings(state, record.names), end="\n\n")
    progress = "to the end" if record.state.is_terminal() else "and the game is unfinished"
    count = f"{len(turns)} turn{'s' * (len(turns) != 1)}"
    print(printable(f"{options.file}: {count} replayed, {progress}."))
    if page is not None:
        print(printable(f"Wrote {page}."))
    return 0


def _write_page(record: mk.Record, source: Path, name: str) -> Path:
    from meeplekit.render.page import replay_page

    page = output.page_path(source, name)
    write_text(page, replay_page(record))
    return page


def _summary(record: mk.Record, turns: list[mk.Turn], state: mk.State) -> dict[str, object]:
    return {
        "game": record.game.name,
        "options": record.game.options,
        "names": record.names,
        "turns": [
            {
                "player": turn.player,
                "text": turn.text,
                "description": turn.describe(),
                "effects": turn.effects(),
                "scores": turn.after.scores(),
            }
            for turn in turns
        ],
        "over": state.is_terminal(),
        "scores": state.scores(),
        "house_score": state.house_score(),
        "winners": state.winners(),
    }
