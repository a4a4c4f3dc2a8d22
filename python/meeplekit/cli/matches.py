"""What `arena` and `tournament` share: their options, and keeping the games whatever stops them."""

from __future__ import annotations

import argparse
import os
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from pathlib import Path
from typing import Any

import meeplekit as mk
from meeplekit._support.files import Output, check_output, write_text
from meeplekit._support.terminal import printable, table
from meeplekit.cli import arguments, bots
from meeplekit.cli.interrupts import Interrupts

# A bot's own settings have an equals sign too, but after a colon.
_NAMED = re.compile(r"(?P<name>[^:]+)=(?P<bot>[^=:]+(?::.*)?)", re.DOTALL)
_METHODS = {Output.GAMES: "to_csv", Output.CHART: "to_svg"}
# The most that the leads may add to a match's time, unless they are asked for.
_LEADS_SHARE = 0.2


def configure(parser: argparse.ArgumentParser, games: str) -> None:
    add = parser.add_argument
    arguments.add_game(parser)
    add("bots", nargs="+", metavar="bot", help=f"{bots.HELP}; NAME=BOT gives it a name")
    add("--games", type=int, metavar="N", help=games)
    add("--seed", type=_seed, help="fixes every game (default: random, or the journal's)")
    add("--workers", type=int, default=1, metavar="N", help="processes (default: 1)")
    add("--start", type=Path, metavar="FILE", help="start each game from this position")
    add("--move-seconds", type=float, metavar="S", help="a slower move loses its game")
    add("--batch", type=int, default=256, metavar="N", help="games for step_many (default: 256)")
    add("--journal", type=Path, metavar="FILE", help="add each game there, and resume from it")
    add("--resume-anyway", action="store_true", help="though a bot has changed, if it plays alike")
    add("--save", type=Path, metavar="FOLDER", help="write each game's record there")
    add("--csv", type=Path, metavar="FILE", help="write a row for each game and bot there")
    add(
        "--leads",
        action=argparse.BooleanOptionalAction,
        help="print each bot's lead with the luck taken out "
        "(default: if that adds under a fifth to the time of the games)",
    )
    add("--json", action="store_true", help="print JSON instead of a table")


def run(
    options: argparse.Namespace,
    play: Callable[..., Any],
    players: int | None,
    files: Mapping[Output, Path | None],
) -> int:
    """Calls `mk.arena` or `mk.tournament`. `files` says where each kind of output goes."""
    outputs = {kind: path for kind, path in files.items() if path is not None}
    _check_outputs(outputs, [options.journal, options.start, options.save])
    game, start = _game_and_start(options, players)
    shared = ("workers", "journal", "save", "batch", "move_seconds", "resume_anyway")
    settings = {name: getattr(options, name) for name in shared}
    failure: BaseException | None = None
    result, with_leads = None, False
    with Interrupts() as interrupts, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "interrupted after")  # the report says so
        try:
            with _printing_to_stderr() if options.json else nullcontext():
                given = (game, _bots(options.bots), options.games, options.seed)
                result = play(*given, start=start, progress=True, **settings)
            with_leads = _work_out_leads(result, options)
        except KeyboardInterrupt as interrupt:
            failure = interrupt
        except (mk.ArenaError, mk.OutOfMemory) as error:
            result, failure = getattr(error, "result", None), error
        finally:
            interrupts.hold()
            _drop_a_full_stderr()
        if result is not None:
            try:
                for kind, path in outputs.items():
                    path.resolve().parent.mkdir(parents=True, exist_ok=True)
                    write_text(path, getattr(result, _METHODS[kind])())
            finally:
                print(_report(result, options.json, with_leads), flush=True)
    if isinstance(failure, mk.BotError):
        _show_trace(failure)
    if failure is not None:
        raise failure
    if result is not None and result.interrupted:
        raise KeyboardInterrupt
    return 0


def _work_out_leads(result: Any, options: argparse.Namespace) -> bool:
    """Whether they are wanted. It is done here, where Ctrl-C can still stop it."""
    from meeplekit._experiments.arena.leads import seconds_needed

    if result.interrupted or options.leads is False:
        return False
    allowed = _LEADS_SHARE * float(result.seconds.sum()) / options.workers
    if options.leads is None and seconds_needed(result) >= allowed:
        return False
    _ = result.leads
    return True


def _report(result: Any, as_json: bool, with_leads: bool) -> str:
    if as_json:
        return str(result.to_json(with_leads))
    if not with_leads:
        return str(result)
    rows = [["without luck", "lead in points", "95% interval"]]
    for name, lead, ends in zip(result.names, result.leads, result.lead_intervals, strict=True):
        rows.append([printable(name), f"{lead:+.2f}", "{:+.2f} to {:+.2f}".format(*ends)])
    return f"{result}\n\n{table(rows, '<>>')}"


def _show_trace(error: mk.BotError) -> None:
    """Where in its code the bot failed. From another process, that comes as a note."""
    cause = error.__cause__
    parts = traceback.format_exception(cause) if cause else getattr(error, "__notes__", [])
    for line in "".join(parts).splitlines():
        print(printable(line), file=sys.stderr)


def _seed(text: str) -> int | None:
    return None if text.lower() == "random" else int(text)


def _bots(texts: list[str]) -> Any:
    """A list; or a dict, if some have names."""
    found = [None if _is_path(text) else _NAMED.fullmatch(text) for text in texts]
    if not any(found):
        return list(map(bots.load_bot, texts))
    named: dict[str, Any] = {}
    for text, parts in zip(texts, found, strict=True):
        name, bot = parts.groups() if parts else (text, text)
        if name in named:
            raise mk.InvalidInput(f"two bots are called {name!r:.60}; give each as NAME=BOT")
        named[name] = bots.load_bot(bot)
    return named


def _is_path(text: str) -> bool:
    """As in runs/rate=0.1/bot.py:Bot."""
    return os.path.isfile(text.rpartition(":")[0])  # noqa: PTH113 (it never raises)


def _game_and_start(
    options: argparse.Namespace, players: int | None
) -> tuple[mk.Game, Callable[[int], mk.State] | None]:
    game = arguments.load_game(options, players=players)
    if options.start is None:
        return game, None
    from meeplekit._records.positions import position_in, read_file

    found = read_file(options.start)
    own = position_in(found, 0).game
    if own.name == game.name and options.players is None and not options.option:
        game = own
    # Each deal samples what the file leaves out, and has a future of its own.
    return game, lambda seed: position_in(found, seed).with_chance("seeded", seed)


def _check_outputs(outputs: Mapping[Output, Path], inputs: list[Path | None]) -> None:
    """Now, rather than after hours of play."""
    taken = [path.resolve() for path in inputs if path is not None]
    for kind, path in outputs.items():
        if path.resolve() in taken:
            raise mk.InvalidInput(f"{path} is given for two things; each needs a file of its own")
        taken.append(path.resolve())
        check_output(path, kind, new_folder=True)


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """So that what a bot prints, here or in a worker, does not spoil the JSON."""
    stdout = os.dup(1)
    try:
        if sys.stderr is not None:
            os.dup2(2, 1)
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)


def _drop_a_full_stderr() -> None:
    """Python would try to write the rest of the bar at exit, and then report a failure."""
    with suppress(AttributeError, ValueError):
        try:
            sys.stderr.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
