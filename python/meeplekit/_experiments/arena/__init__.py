"""Which of these bots is better? Plays them against each other, here or on a cluster.

`match` says who plays each game, `play` plays it, `schedule` and `venues` say where, and `run`
keeps the games in a `journal` and a folder. `result`, `league` and `leads` hold the statistics.
`digest` tells whether a bot has changed, and `parcel` takes it to a new `process`.
"""

from __future__ import annotations

import math
from concurrent.futures import Executor

from meeplekit._experiments.arena.errors import ArenaError, BotError
from meeplekit._experiments.arena.league import TournamentResult
from meeplekit._experiments.arena.match import MAX_BOTS, Match, Start, tables
from meeplekit._experiments.arena.reopening import load_journal
from meeplekit._experiments.arena.result import ArenaResult
from meeplekit._experiments.arena.run import Bots, Run, named_bots
from meeplekit._experiments.arena.sprt import SPRT
from meeplekit._native import Game, InvalidInput
from meeplekit._support.files import StrPath

__all__ = [
    "SPRT",
    "ArenaError",
    "ArenaResult",
    "BotError",
    "TournamentResult",
    "arena",
    "load_journal",
    "tournament",
]

GAMES = 200
#: Enough for nearly any sequential test to reach its verdict.
SPRT_GAMES = 100_000
#: Nor are they played if so many deals in a row only repeat earlier ones.
SPRT_PATIENCE = 100


def arena(
    game: Game,
    bots: Bots,
    games: int | None = None,
    seed: int | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    *,
    start: Start | None = None,
    stop: SPRT | None = None,
    journal: StrPath | None = None,
    save: StrPath | None = None,
    batch: int = 256,
    move_seconds: float | None = None,
    progress: bool | None = None,
    resume_anyway: bool = False,
) -> ArenaResult:
    """Play games between `bots`, one for each seat; each deal is played from every seat.

    A bot is anything that `make_bot` takes, and only ever sees a resampled state; a dict gives the
    bots names. There are 200 `games` by default, in whole deals; with `stop`, up to 100,000 until
    its verdict. Without a `seed` they take fresh luck, and the result's `seed` repeats them. They
    run in this process, in `workers` processes, or on any `concurrent.futures` executor, with the
    same results. Ctrl-C returns the finished games.

    `start(seed)` gives each deal's first position. As a game ends it is added to the `journal`
    file, and its record goes to the folder `save`. The same call resumes from the journal, unless a
    bot has changed; `resume_anyway` is for a change that leaves its play alone. A bot with
    `step_many` moves in up to `batch` games at once. One that takes over `move_seconds` loses that
    game. `progress` shows a bar; by default, in a terminal or a notebook.
    """
    specs, names = named_bots(game, bots)
    if len(specs) != game.num_players():
        raise InvalidInput(
            f"this game has {game.num_players()} seats and needs a bot for each, not {len(specs)}"
        )
    if stop is not None and not isinstance(stop, SPRT):
        raise InvalidInput(f"stop must be an SPRT, not {stop!r:.60}")
    if stop is not None and len(specs) == 1:
        raise InvalidInput("a sequential test compares bots, so it needs two players or more")
    patience = SPRT_PATIENCE if games is None else math.inf
    if games is None:
        games = math.ceil((GAMES if stop is None else SPRT_GAMES) / len(specs)) * len(specs)
    settings = (start, journal, save, batch, move_seconds, progress, resume_anyway)
    run = Run(games, seed, workers, executor, *settings, stop, patience)
    match = Match(game, specs, names, 0, (tuple(range(len(specs))),))
    return run.play(match, {"kind": "arena"}, ArenaResult)


def tournament(
    game: Game,
    bots: Bots,
    games: int | None = None,
    seed: int | None = None,
    *,
    challenger: str | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    start: Start | None = None,
    journal: StrPath | None = None,
    save: StrPath | None = None,
    batch: int = 256,
    move_seconds: float | None = None,
    progress: bool | None = None,
    resume_anyway: bool = False,
) -> TournamentResult:
    """Rate 2 to 32 `bots`, a list or a dict by name, in `games` games: by default 200 a bot.

    Each deal goes to the next group of bots that fills the table, or that also has the
    `challenger`, and is played from every seat. With three players or more, later rounds change the
    order round the table. With fewer bots than seats, some take several. In a solo game, two bots
    play each deal in turn, and their leads over the house are compared. The other arguments are
    those of `arena`.
    """
    specs, names = named_bots(game, bots)
    if not 2 <= len(specs) <= MAX_BOTS:
        raise InvalidInput(f"a tournament needs 2 to {MAX_BOTS} bots, not {len(specs)}")
    if twice := [name for name in names if names.count(name) > 1]:
        raise InvalidInput(f"two bots are called {twice[0]!r:.60}; give each a name of its own")
    if challenger is not None and challenger not in names:
        raise InvalidInput(f"the challenger {challenger!r:.60} is not among the bots {list(names)}")
    size = max(game.num_players(), 2)
    seating = tables(len(specs), size, None if challenger is None else names.index(challenger))
    if games is None:
        games = GAMES * len(specs) // size * size
    settings = (start, journal, save, batch, move_seconds, progress, resume_anyway)
    run = Run(games, seed, workers, executor, *settings)
    match, about = Match(game, specs, names, 0, seating), {"kind": "tournament"}
    return run.play(match, {**about, "challenger": challenger}, TournamentResult)
