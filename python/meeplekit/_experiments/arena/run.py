"""Runs a match to its end, and loses no finished game on the way."""

from __future__ import annotations

import math
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from meeplekit._experiments.arena.clock import with_sealed_bots
from meeplekit._experiments.arena.errors import ArenaError, BotError, bot_error
from meeplekit._experiments.arena.journal import Journal
from meeplekit._experiments.arena.league import TournamentResult
from meeplekit._experiments.arena.match import MAX_GAMES, Fault, Match, Played, Start, Starts
from meeplekit._experiments.arena.play import games_side_by_side
from meeplekit._experiments.arena.result import ArenaResult
from meeplekit._experiments.arena.saving import Folder, record_of
from meeplekit._experiments.arena.schedule import outcomes
from meeplekit._experiments.arena.sprt import SPRT, Trial
from meeplekit._native import Game, InvalidInput, OutOfMemory
from meeplekit._playing.bots import BotSpec, bot_name, make_bot
from meeplekit._records.record import MAX_NAME_LENGTH, Record, check_name
from meeplekit._support.checks import checked_count
from meeplekit._support.files import StrPath
from meeplekit._support.seeds import checked_seed
from meeplekit._support.terminal import printable, progress_bar

MAX_WORKERS = 256
MAX_BATCH = 131_072
MAX_MOVE_SECONDS = 86_400
# What must stay free, for the jobs under way and for the result's arrays. Where Rust's small
# allocations fail, the process ends.
_SPARE_BYTES, _RESULT_BYTES_A_SEAT = 8 << 20, 160

Bots = Sequence[BotSpec] | Mapping[str, BotSpec]
Result = TypeVar("Result", ArenaResult, TournamentResult)


def named_bots(game: Game, bots: Bots) -> tuple[tuple[BotSpec, ...], tuple[str, ...]]:
    """The bots and their names. A bad one is refused before any game."""
    if not isinstance(game, Game):
        raise InvalidInput(f"game must come from load_game, but is {game!r:.60}")
    given = bots.values() if isinstance(bots, Mapping) else bots
    specs = (given,) if isinstance(given, str) else tuple(given)
    # Made here, so that a network's file is read once and need not be on the workers' disks.
    specs = tuple(make_bot(spec) if isinstance(spec, str) else spec for spec in specs)
    for spec in specs:
        is_object = hasattr(spec, "restart") or hasattr(spec, "step_many")
        if isinstance(spec, type) or not is_object:
            make_bot(spec)  # restarts nobody's object
    names = tuple(bots if isinstance(bots, Mapping) else map(bot_name, specs))
    for name in names:
        if not isinstance(name, str):
            raise InvalidInput(f"a bot's name must be text, not {name!r:.60}")
    return specs, names


@dataclass
class Run:
    """The arguments that `arena` and `tournament` share, and the games so far."""

    games: int
    seed: int | None
    workers: int
    executor: Executor | None
    start: Start | None
    journal: StrPath | None
    save: StrPath | None
    batch: int
    move_seconds: float | None
    progress: bool | None
    resume_anyway: bool
    stop: SPRT | None = None
    #: After so many deals in a row that are repeats, a sequential test is given up.
    patience: float = math.inf
    _trial: Trial | None = None
    _finished: dict[int, Played] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.games = checked_count("games", self.games, MAX_GAMES)
        self.workers = checked_count("workers", self.workers, MAX_WORKERS)
        self.batch = checked_count("batch", self.batch, MAX_BATCH)
        if self.executor is not None and not hasattr(self.executor, "submit"):
            wanted = "executor must be a concurrent.futures executor"
            raise InvalidInput(f"{wanted}, not {self.executor!r:.60}")
        if self.executor is not None and self.workers != 1:
            raise InvalidInput("give workers or executor, not both")
        if self.start is not None and not callable(self.start):
            wanted = "start must be a function from a seed to a state"
            raise InvalidInput(f"{wanted}, not {self.start!r:.60}")
        for name, path in (("journal", self.journal), ("save", self.save)):
            if path is not None and (not isinstance(path, str | os.PathLike) or "\0" in str(path)):
                raise InvalidInput(f"{name} must be a path, not {path!r:.60}")
        if self.resume_anyway and self.journal is None:
            raise InvalidInput("resume_anyway needs a journal to resume")
        if (limit := self.move_seconds) is not None:
            if not isinstance(limit, Real) or not 0 < float(limit) <= MAX_MOVE_SECONDS:
                wanted = f"move_seconds must be more than 0 and at most {MAX_MOVE_SECONDS}"
                raise InvalidInput(f"{wanted}, not {limit!r:.60}")
            self.move_seconds = float(limit)

    def play(self, match: Match, about: dict[str, Any], kind: type[Result]) -> Result:
        """`about` is what else the journal must agree with."""

        def result() -> Result:
            games, interrupted = self.games, len(self._finished) < self.games
            if self._trial is not None and self._decided():
                games, interrupted = self._trial.games, False
            played = [at for at in self._finished.values() if at.number < games]
            resumed = sum(index < games for index in self._resumed)
            test: dict[str, Any] = {} if self._trial is None else {"trial": self._trial}
            starts = self._starts.given
            return kind(self._match, played, interrupted, starts, resumed=resumed, **test)

        with ExitStack() as files:
            self._prepare(match, about, files)
            try:
                try:
                    self._play_the_rest()
                finally:
                    self._save(self._finished)  # if the saving was cut short
            except KeyboardInterrupt:
                if not self._finished:
                    raise
                count = len(self._finished)
                warnings.warn(f"interrupted after {count} of {self.games} games", stacklevel=3)
            except BotError as error:
                error.result = result() if self._finished else None
                raise
            except MemoryError as cause:
                count = len(self._finished)
                lack = OutOfMemory(f"no memory for more than {count} of the {self.games} games")
                vars(lack)["result"] = None
                with suppress(MemoryError):
                    vars(lack)["result"] = result() if count else None
                raise lack from cause
            except Exception as cause:
                words = cause if isinstance(cause, OSError | InvalidInput) else repr(cause)
                failure = ArenaError(
                    printable(f"failed after {len(self._finished)} games: {words}")
                )
                failure.result = result() if self._finished else None
                raise failure from cause
        return result()

    def _prepare(self, match: Match, about: dict[str, Any], files: ExitStack) -> None:
        """Whatever can be refused is refused here, before any file changes."""
        seed = checked_seed(self.seed)
        batch = games_side_by_side(match.bots, self.batch) if self.move_seconds is None else 1
        self._journal, self._folder, known, opening = None, None, {}, None
        if self.journal is not None:
            self._journal = files.enter_context(closing(Journal(self.journal)))
            if self._journal.seed is not None:
                seed, opening = self._journal.seed if self.seed is None else seed, self._opening
        self._match = replace(match, seed=seed, batch=batch, move_seconds=self.move_seconds)
        self._sent = self._match if self.move_seconds is None else with_sealed_bots(self._match)
        starts = self._starts = Starts(self._match, self.start)
        starts.state(0)
        self._trial = None if self.stop is None else Trial(self.stop, self._match, starts.given)
        if self._journal is not None:
            known = self._journal.games(self._match, starts, about, self.resume_anyway)
            self._finished = known
        if self.save is not None:
            for name in match.names:
                check_name(name[:MAX_NAME_LENGTH])
            folder = Folder(self.save, self._record, known, opening)
            self._folder = files.enter_context(closing(folder))
        if self._journal is not None:
            self._journal.begin()
        self._finished = {index: at for index, at in known.items() if index < self.games}
        self._resumed = list(self._finished)

    def _play_the_rest(self) -> None:
        finished, left = self._finished, self.games - len(self._finished)
        self._save(finished)
        if self._decided() or not left:
            return
        workers = min(self.workers, max(left if self._match.batch == 1 else self.games, 2))
        stream = outcomes(self._sent, self.games, finished, self._starts, workers, self.executor)
        bar = progress_bar(self.games, "games", self.progress, initial=len(finished))
        with bar, closing(stream):
            self._check_memory()
            for some in stream:
                fresh = {
                    at.number: at
                    for at in some
                    if isinstance(at, Played) and at.number not in finished
                }
                try:
                    if self._journal is not None:
                        self._journal.add(fresh.values())
                finally:
                    finished.update(fresh)
                self._save(fresh)
                decided = self._decided()
                if self._trial is not None:
                    bar.set_postfix_str(f"LLR {self._trial.llr:.2f}", refresh=False)
                bar.update(len(fresh))
                if decided:
                    return
                if isinstance(fault := some[-1], Fault):
                    raise bot_error(self._match, fault) from fault.cause
                if len(finished) % 256 < len(fresh):
                    self._check_memory()

    def _decided(self) -> bool:
        return self._trial is not None and self._trial.read(self._finished, self.patience)

    def _check_memory(self) -> None:
        """Asks for the room and gives it back untouched, which takes microseconds."""
        seats = len(self._finished) * self._match.players
        np.empty(_SPARE_BYTES + _RESULT_BYTES_A_SEAT * seats, np.uint8)

    def _save(self, indices: Iterable[int]) -> None:
        if self._folder is not None:
            self._folder.save(indices)

    def _record(self, index: int) -> Record:
        return self._opening(index, self._finished[index].actions)

    def _opening(self, index: int, actions: Sequence[int] = ()) -> Record:
        match = self._match
        names = (match.names[bot] for bot in match.lineup(index))
        start = self._starts.state(index // match.games_a_deal)
        return record_of(start, names, actions, match.levels())
