"""Which of these bots is better? Plays them against each other, here or on a cluster.

`match` says who plays each game, `play` plays it, `schedule` and `venues` say where, and `run`
keeps the games in a `journal` and a folder. `result` and `league` hold the statistics.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from itertools import combinations, combinations_with_replacement, permutations

from meeplekit._arena.errors import ArenaError, BotError
from meeplekit._arena.league import TournamentResult
from meeplekit._arena.match import Match, Played, Start
from meeplekit._arena.result import ArenaResult
from meeplekit._arena.run import Bots, Run, named_bots
from meeplekit._arena.sprt import SPRT, Trial
from meeplekit._files import StrPath
from meeplekit._native import Game, InvalidInput, State
from meeplekit._seeds import derive

__all__ = [
    "SPRT",
    "ArenaError",
    "ArenaResult",
    "BotError",
    "TournamentResult",
    "arena",
    "tournament",
]

GAMES = 200
#: Enough for nearly any sequential test to reach its verdict.
SPRT_GAMES = 100_000
MAX_BOTS = 32


def arena(
    game: Game,
    bots: Bots,
    games: int | None = None,
    seed: int | None = 0,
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
) -> ArenaResult:
    """Play games between `bots`, one for each seat; each deal is played from every seat.

    A bot is anything that `make_bot` takes, and only ever sees a resampled state; a dict gives the
    bots names. There are 200 `games` by default; with `stop`, up to 100,000 until its verdict.
    They run in this process, in `workers` processes, or on any `concurrent.futures` executor, with
    the same results. Ctrl-C returns the finished games.

    `start(seed)` gives each deal's first position. As a game ends it is added to the `journal`
    file, from which the same call resumes, and its record goes to the folder `save`. A bot with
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
    trial = None if stop is None else Trial(stop, len(specs))
    if games is None:
        games = GAMES if stop is None else SPRT_GAMES

    def result(
        match: Match, played: Iterable[Played], interrupted: bool, starts: Mapping[int, State]
    ) -> ArenaResult:
        return ArenaResult(match, played, interrupted, starts, trial)

    run = Run(
        games, seed, workers, executor, start, journal, save, batch, move_seconds, progress, trial
    )
    match = Match(game, specs, names, 0, (tuple(range(len(specs))),))
    return run.play(match, {"kind": "arena"}, result)


def tournament(
    game: Game,
    bots: Bots,
    games: int | None = None,
    seed: int | None = 0,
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
) -> TournamentResult:
    """Rate `bots`, a list or a dict by name, in `games` games: by default 200 times the bots.

    Every group of them that fills the table meets in turn, or only those with the `challenger`.
    The other arguments are those of `arena`.
    """
    specs, names = named_bots(game, bots)
    if not 2 <= len(specs) <= MAX_BOTS:
        raise InvalidInput(f"a tournament needs 2 to {MAX_BOTS} bots, not {len(specs)}")
    if twice := [name for name in names if names.count(name) > 1]:
        raise InvalidInput(f"two bots are called {twice[0]!r:.60}; give each a name of its own")
    if challenger is not None and challenger not in names:
        raise InvalidInput(f"the challenger {challenger!r:.60} is not among the bots {list(names)}")
    size = max(game.num_players(), 2)
    tables = _tables(len(specs), size, None if challenger is None else names.index(challenger))
    if games is None:
        games = GAMES * len(specs) // size * size
    run = Run(games, seed, workers, executor, start, journal, save, batch, move_seconds, progress)
    about = {"kind": "tournament", "challenger": challenger}
    return run.play(Match(game, specs, names, 0, tables), about, TournamentResult)


def _tables(bots: int, size: int, challenger: int | None) -> tuple[tuple[int, ...], ...]:
    """Each group of bots, in each order round the table. Too few bots take several seats."""
    groups: Sequence[tuple[int, ...]] = list(combinations(range(bots), size)) or [
        group
        for group in combinations_with_replacement(range(bots), size)
        if len(set(group)) == bots
    ]
    # Shuffled, so that a round which is cut short favours nobody.
    groups = sorted(
        (group for group in groups if challenger is None or challenger in group),
        key=lambda group: derive(0, "table", *group),
    )
    orders = [(0, *order) for order in permutations(range(1, size))]
    return tuple(tuple(group[place] for place in order) for order in orders for group in groups)
