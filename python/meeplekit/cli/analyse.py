"""Rank the best whole turns for the player to move, from what that player knows.

The file is a position typed in TOML, a saved state, or a record. A turn is shown up to
its first draw. Its value runs from 0 to 1, where 0.5 is level with the best rival.

examples:
  meeplekit analyse table.toml
  meeplekit analyse game.txt --after 12 --seconds 10 --svg pictures
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

import meeplekit as mk
from meeplekit.cli import arguments, output

HELP = "rank the best turns in a position"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", help="a typed position, a saved state or a record")
    arguments.add_after(parser)
    add("--top", type=int, default=5, metavar="N", help="how many turns (default: 5)")
    add("--seconds", type=float, help="time to search (default: 2, without --simulations)")
    add("--simulations", type=int, metavar="N", help="stop after so many, which repeats exactly")
    add("--threads", type=int, default=1, metavar="N", help="threads that search (default: 1)")
    add("--seed", type=int, default=0, help="for what the file leaves out, and search (default: 0)")
    add("--svg", type=Path, metavar="FOLDER", help="draw the turns there, as turn-1.svg and so on")
    add("--json", action="store_true", help="print JSON instead of a board and a table")
    arguments.add_colour(parser)


def run(options: argparse.Namespace) -> int:
    if options.after is None:
        state = mk.load_position(options.file, options.seed)
    else:
        state = arguments.state_after(mk.Record.load(options.file), options.after)
    if state.is_terminal():
        raise mk.InvalidInput(
            f"{options.file}: the game is over; in a record, --after N picks an earlier position"
        )
    turns = mk.analyse(
        state,
        top=options.top,
        seconds=options.seconds,
        simulations=options.simulations,
        seed=options.seed,
        threads=options.threads,
    )
    player = state.current_player()
    if options.json:
        rows = [
            {"text": turn.text, "actions": turn.actions, "value": turn.value, "visits": turn.visits}
            for turn in turns
        ]
        print(json.dumps({"game": state.game.name, "player": player, "turns": rows}))
    else:
        print(state.to_text(player, colour=arguments.wants_colour(options)))
        print(f"\nThe best turns for player {player}:\n{output.ranking(turns)}")
    if options.svg is not None:
        _draw(turns, options.svg)
    return 0


def _draw(turns: list[mk.RatedTurn], folder: Path) -> None:
    from meeplekit._files import write_text

    folder.mkdir(parents=True, exist_ok=True)
    for rank, turn in enumerate(turns, 1):
        write_text(folder / f"turn-{rank}.svg", turn.to_svg())
