"""Which of these bots is better? Plays them against each other, here or on a cluster."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import closing

from meeplekit._arena.play import Fault, Match, Played
from meeplekit._arena.result import ArenaResult
from meeplekit._arena.schedule import outcomes
from meeplekit._bots import BotSpec, bot_name, make_bot
from meeplekit._native import Error, Game, InvalidInput, State
from meeplekit._seeds import checked_seed
from meeplekit._terminal import progress_bar

__all__ = ["ArenaError", "ArenaResult", "BotError", "arena"]

MAX_GAMES = 10_000_000
MAX_WORKERS = 256


class ArenaError(Error):
    """The arena could not go on."""

    #: The games that had finished, if any.
    result: ArenaResult | None = None


class BotError(ArenaError):
    """A bot raised an exception or played an illegal action."""

    #: Its place among the bots.
    bot: int
    #: The seed of the deal, and the actions that lead from there to the move.
    seed: int
    actions: list[int]
    #: The state that the bot was given.
    state: State


def arena(
    game: Game,
    bots: Sequence[BotSpec],
    games: int = 200,
    seed: int | None = 0,
    workers: int = 1,
    executor: Executor | None = None,
    *,
    progress: bool | None = None,
) -> ArenaResult:
    """Play `games` games between `bots`, one for each seat; each deal is played from every seat.

    A bot is anything that `make_bot` takes, and only ever sees a resampled state. The games run in
    this process, in `workers` processes, or on any `concurrent.futures` executor, with the same
    results. Ctrl-C returns the finished games. `progress` shows a bar; by default, in a terminal.
    """
    match = _checked_match(game, bots, seed)
    games, workers = _count("games", games, MAX_GAMES), _count("workers", workers, MAX_WORKERS)
    if executor is not None and not hasattr(executor, "submit"):
        raise InvalidInput(f"executor must be a concurrent.futures executor, not {executor!r:.60}")
    if executor is not None and workers != 1:
        raise InvalidInput("give workers or executor, not both")
    finished: list[Played] = []

    def result() -> ArenaResult:
        return ArenaResult(match, finished, interrupted=len(finished) < games)

    try:
        with (
            progress_bar(games, "games", progress) as bar,
            closing(outcomes(match, games, workers, executor)) as stream,
        ):
            for outcome in stream:
                if isinstance(outcome, Fault):
                    raise _bot_error(match, outcome) from outcome.cause
                finished.append(outcome)
                bar.update()
    except KeyboardInterrupt:
        if not finished:
            raise
        warnings.warn(f"interrupted after {len(finished)} of {games} games", stacklevel=2)
    except BotError as error:
        error.result = result() if finished else None
        raise
    except Exception as cause:
        failure = ArenaError(f"the workers failed after {len(finished)} games: {cause!r}")
        failure.result = result() if finished else None
        raise failure from cause
    return result()


def _checked_match(game: Game, bots: Sequence[BotSpec], seed: int | None) -> Match:
    if not isinstance(game, Game):
        raise InvalidInput(f"game must come from load_game, but is {game!r:.60}")
    specs = (bots,) if isinstance(bots, str) else tuple(bots)
    if len(specs) != game.num_players():
        raise InvalidInput(
            f"this game has {game.num_players()} seats and needs a bot for each, not {len(specs)}"
        )
    for spec in specs:
        if isinstance(spec, str | type) or not hasattr(spec, "restart"):
            make_bot(spec)  # refuses a bad one before any game, and restarts nobody's object
    return Match(game, specs, tuple(map(bot_name, specs)), checked_seed(seed))


def _count(name: str, value: int, most: int) -> int:
    if not 1 <= operator.index(value) <= most:
        raise InvalidInput(f"{name} must be 1 to {most}, not {value}")
    return operator.index(value)


def _bot_error(match: Match, fault: Fault) -> BotError:
    seed = match.deal_seed(fault.index)
    error = BotError(
        f"bot {fault.bot} ({match.names[fault.bot]}) {fault.what} "
        f"(game {fault.index}, seed {seed}, move {len(fault.actions)})"
    )
    error.bot, error.seed, error.actions, error.state = fault.bot, seed, fault.actions, fault.state
    if fault.trace and fault.cause is None:
        error.add_note(fault.trace)
    return error
