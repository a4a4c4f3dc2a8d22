"""Rate any number of bots in Elo, by a round robin or against one challenger.

Ctrl-C reports the games that had finished, and with --journal the same command
goes on from there.

examples:
  meeplekit tournament five_tribes random greedy mcts:simulations=200 --svg ratings.svg
  meeplekit tournament grand_carnival new=my_bot.py:Bot greedy mcts --players 3 --challenger new
"""

from __future__ import annotations

import argparse
from functools import partial
from pathlib import Path

import meeplekit as mk
from meeplekit._support.files import Output
from meeplekit.cli import matches

HELP = "rate several bots in Elo"


def configure(parser: argparse.ArgumentParser) -> None:
    matches.configure(parser, games="how many in all (default: 200 times the bots)")
    parser.add_argument("--challenger", metavar="NAME", help="play only the games of this bot")
    parser.add_argument("--svg", type=Path, metavar="FILE", help="draw the ratings there")


def run(options: argparse.Namespace) -> int:
    play = partial(mk.tournament, challenger=options.challenger)
    return matches.run(options, play, None, {Output.GAMES: options.csv, Output.CHART: options.svg})
