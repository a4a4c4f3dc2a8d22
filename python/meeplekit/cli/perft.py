"""Count the runs of exactly DEPTH actions, split by the first, to compare engines or versions.

examples:
  meeplekit perft five_tribes 6 --seed 7
  meeplekit perft al_cabohne 5 --chance explicit
  meeplekit perft table.toml 3 --json
"""

from __future__ import annotations

import argparse
import json

import meeplekit as mk
from meeplekit.cli import arguments

HELP = "count the runs of actions from a position, by first move"


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_game_or_file(parser)
    parser.add_argument("depth", type=arguments.within(0, 100_000), help="actions in each run")
    parser.add_argument("--seed", type=int, default=0, help="fixes the deal and draws (default: 0)")
    parser.add_argument(
        "--chance",
        type=str.lower,
        choices=["seeded", "explicit"],
        help="explicit counts each outcome of a draw as an action, and starts a game before its "
        "deal (default: seeded, or as the file says)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of lines")


def run(options: argparse.Namespace) -> int:
    state, depth = _start(options), options.depth
    counts = {}
    for action in state.legal_actions() if depth else []:
        text = state.action_to_string(action)
        counts[text] = mk.perft(state.child(action), depth - 1)
        if not options.json:
            print(f"{text}: {counts[text]}", flush=True)
    total = sum(counts.values()) if depth else 1
    if options.json:
        summary = {"game": state.game.name, "depth": depth, "moves": counts, "total": total}
        print(json.dumps(summary))
    else:
        print(f"total: {total}")
    return 0


def _start(options: argparse.Namespace) -> mk.State:
    if not arguments.names_file(options):
        game = arguments.load_game(options)
        return game.new_initial_state(options.seed, options.chance or "seeded")
    state = mk.load_position(options.game, options.seed)
    if options.chance in (None, state.chance):
        return state
    return state.with_chance(options.chance, options.seed)
