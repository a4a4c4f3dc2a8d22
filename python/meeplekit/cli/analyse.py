"""Rank the best whole turns for the player to move, from what that player knows.

The file is a position typed in TOML, a saved state, or a record. Each turn is told up to
its first draw, with the chance to win, the expected final points and the expected reply.

examples:
  meeplekit analyse table.toml
  meeplekit analyse game.txt --after 12 --seconds 10 --svg pictures
  meeplekit analyse game.txt --after 0 --turn "bid 3" --bot my_bot.py:Name
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import meeplekit as mk
from meeplekit._records.positions import position_to_advise
from meeplekit._records.record.turns import goes_on
from meeplekit._support.blame import blaming
from meeplekit._support.files import Output, check_output, write_text
from meeplekit.cli import arguments, output
from meeplekit.cli.bots import load_bot, load_object, names_code

HELP = "rank the best turns in a position, and explain them"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", help="a typed position, a saved state or a record")
    arguments.add_after(parser)
    add("--top", type=int, default=5, metavar="N", help="how many turns (default: 5)")
    add("--seconds", type=float, help="time to search (default: 2, without --simulations)")
    add("--simulations", type=int, metavar="N", help="stop after so many, which repeats exactly")
    add("--threads", type=int, default=1, metavar="N", help="threads that search (default: 1)")
    add("--seed", type=int, help="samples any open facts that the file lacks, and seeds the search")
    add(
        "--turn",
        action="append",
        default=[],
        metavar="MOVES",
        help='rate this turn too, or the best one that starts so: "lift 14"; may be repeated',
    )
    add(
        "--bot",
        action="append",
        default=[],
        help="rate this bot's turn too: a built-in one, or my_bot.py:Name; may be repeated",
    )
    add(
        "--evaluator",
        "--network",
        metavar="SOURCE",
        help="what judges positions: a network's file, or an evaluator as my_net.py:name",
    )
    add("--svg", type=Path, metavar="FOLDER", help="draw the turns there, as turn-1.svg and so on")
    add("--json", action="store_true", help="print JSON instead of a board and a list")
    arguments.add_colour(parser)


def run(options: argparse.Namespace) -> int:
    seed = options.seed or 0
    if options.after is None:
        state = position_to_advise(options.file, options.seed)
    else:
        state = arguments.state_after(mk.Record.load(options.file), options.after)
    if state.is_terminal():
        raise mk.InvalidInput(
            f"{options.file}: the game is over; in a record, --after N picks an earlier position"
        )
    if options.svg is not None:
        # No list is longer, but for a very large --top, whose pictures are checked when written.
        for rank in range(min(options.top, 100) + len(options.turn) + len(options.bot)):
            check_output(_picture(options.svg, rank), Output.PICTURE, new_folder=True)
    evaluator = None if options.evaluator is None else _load_evaluator(options.evaluator)
    choices = {spec: _turn_of(spec, state, seed) for spec in options.bot}
    turns = mk.analyse(
        state,
        top=options.top,
        seconds=options.seconds,
        simulations=options.simulations,
        seed=seed,
        threads=options.threads,
        include=[*options.turn, *choices.values()],
        evaluator=evaluator,
    )
    player, bots = state.current_player(), _bots_by_rank(turns, choices)
    if options.json:
        rows = [_row(turn) | {"bots": bots[rank]} for rank, turn in enumerate(turns)]
        print(json.dumps({"game": state.game.name, "player": player, "turns": rows}))
    else:
        print(state.to_text(player, colour=arguments.wants_colour(options)))
        print(f"\nThe best turns for player {player}:", *explain(turns, bots=bots), sep="\n")
    if options.svg is not None:
        _draw(turns, options.svg)
    return 0


def explain(
    turns: Sequence[mk.RatedTurn], width: int | None = None, bots: Sequence[Sequence[str]] = ()
) -> list[str]:
    """Lines that tell each turn, and which `bots` would play it, within the terminal's width."""
    lines = []
    for rank, turn in enumerate(turns):
        lead = f"{rank + 1:>{len(str(len(turns)))}}. "
        notes = [_outlook(turn), turn.description]
        if turn.proven:
            notes[0] += " No turn is better."
        if turn.reply is not None:
            notes.append(f"Expected next: {turn.reply}")
        if bots and bots[rank]:
            notes.append(f"Chosen by {' and '.join(bots[rank])}.")
        lines += output.wrapped(turn.text, lead, width)
        for note in notes:
            lines += output.wrapped(note, " " * len(lead), width)
    return lines


def _outlook(turn: mk.RatedTurn) -> str:
    if turn.win_chance is None or turn.points is None:
        return f"The evaluator values it at {turn.value:.3f}."
    others = [f"{points:.1f}" for seat, points in enumerate(turn.points) if seat != turn.player]
    against = f" against {', '.join(others)}" if others else ""
    return f"{turn.win_chance:.0%} to win, with {turn.points[turn.player]:.1f} points{against}."


def _row(turn: mk.RatedTurn) -> dict[str, object]:
    keys = "text actions value visits win_chance win_chances points description reply proven"
    return {key: getattr(turn, key) for key in keys.split()}


def _load_evaluator(source: str) -> Any:
    if not names_code(source):
        return mk.Network.load(source)
    found = load_object(source)
    if isinstance(found, mk.Network):
        return found
    gives_points = isinstance(found, mk.PointsEvaluator)
    function = found.function if gives_points else found

    def evaluator(*positions: Any) -> Any:
        with blaming(f"the evaluator {source} failed:"):
            return function(*positions)

    return mk.PointsEvaluator(evaluator) if gives_points else evaluator


def _turn_of(spec: str, state: mk.State, seed: int) -> list[int]:
    """What the bot plays up to the turn's end or its first draw. It is shown no secret."""
    bot, ahead = mk.make_bot(load_bot(spec), seed), state.with_chance("explicit")
    player = state.current_player()
    actions: list[int] = []
    while player != mk.CHANCE and goes_on(state, ahead):
        world = ahead.resample(player, seed).with_chance("seeded", len(actions))
        with blaming(f"the bot {spec!r} failed:"):
            ahead.apply_action(action := bot.step(world))
        actions.append(int(action))
    return actions


def _bots_by_rank(
    turns: Sequence[mk.RatedTurn], choices: Mapping[str, list[int]]
) -> list[list[str]]:
    def end(actions: list[int]) -> mk.State:
        state = turns[0].before.with_chance("explicit")
        state.apply_actions(actions)
        return state

    return [
        [bot for bot, actions in choices.items() if end(actions) == end(turn.actions)]
        for turn in turns
    ]


def _draw(turns: list[mk.RatedTurn], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for rank, turn in enumerate(turns):
        write_text(_picture(folder, rank), turn.to_svg())


def _picture(folder: Path, rank: int) -> Path:
    return folder / f"turn-{rank + 1}.svg"
