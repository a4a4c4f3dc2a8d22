"""Play bots against each other, each deal from every seat, and report who is better.

Give a bot for each seat. Ctrl-C reports the games that had finished, and with
--journal the same command goes on from there.

examples:
  meeplekit arena five_tribes mcts:simulations=400 greedy --games 100 --workers 4
  meeplekit arena five_tribes new.py:Bot old.py:Bot --sprt 0 20 --journal test.jsonl
  meeplekit arena al_cabohne greedy random --save games --csv games.csv
"""

from __future__ import annotations

import argparse
from functools import partial

import meeplekit as mk
from meeplekit._support.files import Output
from meeplekit.cli import matches

HELP = "play bots against each other"


def configure(parser: argparse.ArgumentParser) -> None:
    matches.configure(
        parser, games="how many (default: 200, in whole deals; with --sprt, up to 100000)"
    )
    parser.add_argument(
        "--sprt",
        nargs="*",
        metavar="ELO",
        help="stop once the first bot is shown to be better or not: ELO0 ELO1 [ALPHA BETA] "
        "(default: 0 20 0.05 0.05)",
    )


def run(options: argparse.Namespace) -> int:
    stop = None if options.sprt is None else _sprt(",".join(options.sprt))
    play = partial(mk.arena, stop=stop)
    return matches.run(options, play, len(options.bots), {Output.GAMES: options.csv})


def _sprt(text: str) -> mk.SPRT:
    """From numbers in order, or by name as in elo1=10."""
    items = [item.strip().rpartition("=") for item in text.lower().split(",") if item.strip()]
    try:
        numbers = [float(value) for name, _, value in items if not name]
        named = {name: float(value) for name, _, value in items if name}
        if len(numbers) != 1 and len(numbers) + len(named) == len(items):
            return mk.SPRT(*numbers, **named)
    except mk.InvalidInput:
        raise
    except (TypeError, ValueError):
        pass
    raise mk.InvalidInput(f"--sprt takes ELO0 ELO1 [ALPHA BETA], such as 0 20, not {text!r:.60}")
