"""Training a network by self-play: rounds of games, checkpoints and the learning curve."""

from __future__ import annotations

import json
import math
import shlex
import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from statistics import fmean
from typing import Any

from meeplekit._loading import load_game
from meeplekit._native import Experience, Game, InvalidInput, Network, Trainer, self_play, trial
from meeplekit._support.checks import checked_count, checked_number
from meeplekit._support.files import StrPath, check_output, claimed, holds_work, replace_file
from meeplekit._support.seeds import checked_seed
from meeplekit._support.terminal import printable, progress_bar

_MINUTES = 10
_BATCH = 64
_MAX_BATCH = 4096
_MAX_WORKERS = 256
_CHECKPOINT_SECONDS = 30
_CURVE_POINTS = 20
# A point of the curve plays one game against the policy for so many of self-play.
_GAMES_A_TRIAL = 25
# The jobs of a round on an executor, unless `workers` says how many it has.
_EXECUTOR_JOBS = 8

# The shares `guided` and `varied`.
_Mix = tuple[float, float]

_HEADING = "    games  minutes    score    error     lead"


@dataclass(frozen=True)
class CurvePoint:
    """One point of the learning curve. `score` and `error` are means since the point before."""

    #: The games that the network has learned from, those of its start included.
    games: int
    minutes: float
    #: The players' final score in self-play.
    score: float
    #: How far a predicted lead was from its target, in points, on games not yet learned from.
    error: float
    #: The network's lead over the playout policy, in points, when it plays without a search.
    lead: float

    def __str__(self) -> str:
        figures = f"{self.minutes:9.1f}{self.score:9.1f}{self.error:9.2f}{self.lead:+9.1f}"
        return f"{self.games:9}{figures}"


def train(
    game: Game,
    minutes: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    workers: int = 1,
    executor: Any = None,
    start: Network | StrPath | None = None,
    path: StrPath | None = None,
    *,
    overwrite: bool = False,
    batch: int = _BATCH,
    guided: float = 0,
    varied: float = 0,
    progress: bool | None = None,
    report: Callable[[CurvePoint], object] | None = None,
) -> Network:
    """Train a network by self-play, from nothing or on from `start`.

    It stops after `minutes` or `games`, whichever comes first; with neither, after 10 minutes.
    With `games`, the result depends on the game, `start`, `seed`, `batch`, `guided` and `varied`
    alone; with no `seed` it takes a random one, which is the network's `seed`.
    `guided` is the share of seats that follow the playout policy, to show its plans, and
    `varied` the share of games with other score values, drawn at random. Each round of
    `batch` games is shared among `workers` threads, or among that many jobs on `executor`.
    `report` is called with each point of the learning curve.

    `path` gets the network so far every half minute, and at the end. A file that is there already
    is refused, unless it holds `start` or `overwrite` is true. Ctrl-C returns the network so far,
    with a warning, and any error after the first round has it as its attribute `network`.
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, from load_game, not {type(game).__name__}")
    budget = _Budget(minutes, games)
    seed, batch = checked_seed(seed), checked_count("batch", batch, _MAX_BATCH)
    workers = checked_count("workers", workers, _MAX_WORKERS)
    mix = _share("guided", guided), _share("varied", varied)
    if not (report is None or callable(report)):
        raise TypeError(f"report must be a function, not {type(report).__name__}")

    with ExitStack() as stack:
        if path is not None:
            check_output(path, None)
            stack.enter_context(claimed(path))  # first, so that what is read now stays true
        if not (start is None or isinstance(start, Network)):
            start = Network.load(start)
        if path is not None and not overwrite:
            _refuse_to_replace(path, start)
        trainer = Trainer(game, start, seed, _command(game, start, budget, seed, batch, mix))
        checkpoints, played = _Checkpoints(path), 0
        play = _SelfPlay(partial(_play, game, seed, mix), workers, executor, stack)
        display = stack.enter_context(_Display(game, budget, progress, report))
        try:
            try:
                while not budget.is_spent(played):
                    last = min(played + batch, budget.games or sys.maxsize)
                    experience = play(trainer.network(), played, last)
                    lesson = trainer.learn(experience, budget.schedule(played))
                    played = last
                    checkpoints.save_if_due(trainer)
                    display.add(trainer, played, *lesson)
            finally:
                if played:
                    checkpoints.save_last(trainer)
        except KeyboardInterrupt:
            if not played:
                raise
            warnings.warn(f"training was interrupted after {played} games", stacklevel=2)
        except Exception as error:
            if played:
                vars(error)["network"] = trainer.network()
                error.add_note(f"Its attribute `network` has learned from {played} games.")
            raise
    return trainer.network()


def _refuse_to_replace(path: StrPath, start: Network | None) -> None:
    if not holds_work(path):
        return
    advice = "choose another name"
    with suppress(InvalidInput):
        if Network.load(path) == start:
            return
        advice += ", go on from it as the start (--start)"
    raise InvalidInput(
        printable(f"{path} exists; {advice}, or replace it with overwrite=True (--overwrite)")
    )


def _share(name: str, value: float) -> float:
    if not 0 <= checked_number(name, value) <= 1:
        raise InvalidInput(f"{name} must be 0 to 1, not {value}")
    return float(value)


class _Budget:
    def __init__(self, minutes: float | None, games: int | None) -> None:
        if minutes is not None and not 0 < checked_number("minutes", minutes) < math.inf:
            raise InvalidInput(f"minutes must be a number above 0, not {minutes}")
        self.games = None if games is None else checked_count("games", games, 10**12)
        self.minutes = _MINUTES if minutes is None and games is None else minutes
        self._began = time.monotonic()

    def elapsed(self) -> float:
        """In minutes."""
        return (time.monotonic() - self._began) / 60

    def part(self, played: int) -> float:
        """How much is spent, from 0 to 1."""
        of_games = played / self.games if self.games else 0
        return min(1, max(of_games, self.elapsed() / self.minutes if self.minutes else 0))

    def is_spent(self, played: int) -> bool:
        return played > 0 and self.part(played) == 1

    def schedule(self, played: int) -> float:
        """As `part`, but blind to the clock if there is a count of games, so that a run repeats."""
        return played / self.games if self.games else self.part(played)


def _command(
    game: Game, start: Network | None, budget: _Budget, seed: int, batch: int, mix: _Mix
) -> str:
    """The command that trains in the same way, given `--start`, whose options it would inherit."""
    players = game.num_players()
    words = ["meeplekit", "train", game.name, "--players", str(players)]
    usual = load_game(game.name, players=players).options
    inherited = {} if start is None else trained_options(start)
    for name, value in game.options.items():
        if value != usual[name] or name in inherited:
            text = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
            words += ["--option", f"{name}={text}"]
    words += ["--games", str(budget.games)] if budget.games else []
    words += ["--minutes", f"{float(budget.minutes):g}"] if budget.minutes else []
    words += ["--batch", str(batch)] if batch != _BATCH else []
    for flag, share in zip(("--guided", "--varied"), mix, strict=True):
        words += [flag, str(share)] if share else []
    return shlex.join([*words, "--seed", str(seed)])


def trained_options(network: Network) -> dict[str, str]:
    """The value of each `--option` in the command that last trained it, as it stands there."""
    try:
        words = shlex.split(network.command.rpartition("\n")[2])
    except ValueError:
        return {}
    if words[:2] != ["meeplekit", "train"]:
        return {}
    options = (word.partition("=") for flag, word in pairwise(words) if flag == "--option")
    return {name: value for name, _, value in options}


class _Checkpoints:
    def __init__(self, path: StrPath | None) -> None:
        self._path, self._saved = path, time.monotonic()

    def _save(self, trainer: Trainer) -> None:
        if self._path is not None:
            replace_file(self._path, trainer.network().to_bytes())
        self._saved = time.monotonic()

    def save_if_due(self, trainer: Trainer) -> None:
        if time.monotonic() - self._saved >= _CHECKPOINT_SECONDS:
            self._save(trainer)

    def save_last(self, trainer: Trainer) -> None:
        """Ctrl-C cannot stop this, as it asks for no more than is being done."""
        while True:
            with suppress(KeyboardInterrupt):
                return self._save(trainer)


class _SelfPlay:
    """Plays a round: in this thread, on threads of its own, or on the caller's executor."""

    def __init__(
        self,
        play: Callable[[Network, int, int], Experience],
        workers: int,
        executor: Any,
        stack: ExitStack,
    ) -> None:
        self._play, self._jobs = play, workers
        if hasattr(executor, "get_executor"):
            executor = executor.get_executor(pure=False)  # a Dask client
        if executor is None and workers > 1:
            # Ctrl-C reaches no other thread. So each job is one game, and nobody waits for it then.
            executor, self._jobs = ThreadPoolExecutor(workers), _MAX_BATCH
            stack.callback(executor.shutdown, wait=False, cancel_futures=True)
        elif executor is not None and not hasattr(executor, "submit"):
            kind = type(executor).__name__
            raise TypeError(f"executor must be an Executor or a Dask client, not {kind}")
        elif workers == 1:
            self._jobs = _EXECUTOR_JOBS
        self._executor = executor

    def __call__(self, network: Network, first: int, last: int) -> list[Experience]:
        if self._executor is None:
            return [self._play(network, first, last)]
        jobs = min(self._jobs, last - first)
        cuts = [first + (last - first) * job // jobs for job in range(jobs + 1)]
        futures = [self._executor.submit(self._play, network, *games) for games in pairwise(cuts)]
        try:
            # In short spells, as one long wait can sleep through Ctrl-C.
            for future in reversed(futures):
                while wait([future], timeout=0.05).not_done:
                    pass
            return [future.result() for future in futures]
        finally:
            for future in futures:
                future.cancel()


def _play(game: Game, seed: int, mix: _Mix, network: Network, first: int, last: int) -> Experience:
    return self_play(game, network, seed, first, last, mix)


class _Display:
    """The progress bar, and the learning curve above it."""

    def __init__(
        self,
        game: Game,
        budget: _Budget,
        shown: bool | None,
        report: Callable[[CurvePoint], object] | None,
    ) -> None:
        self._game, self._budget, self._report = game, budget, report
        layout = "{l_bar}{bar}| [{elapsed}<{remaining}{postfix}]"
        self._bar = progress_bar(1, "", shown, bar_format=layout)
        self._lessons: list[tuple[float, float]] = []
        self._points, self._played = 0, 0

    def __enter__(self) -> _Display:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()

    def add(self, trainer: Trainer, played: int, score: float, error: float) -> None:
        if self._bar.disable and self._report is None:
            return
        part = self._budget.part(played)
        self._bar.set_postfix_str(f"{played} games", refresh=False)
        self._bar.update(part - self._bar.n)
        self._lessons.append((score, error))
        if int(part * _CURVE_POINTS) == self._points:
            return
        network, seats = trainer.network(), self._game.num_players()
        trials = seats * math.ceil((played - self._played) / _GAMES_A_TRIAL / seats)
        score, error = map(fmean, zip(*self._lessons, strict=True))
        lead = trial(self._game, network, trials)
        point = CurvePoint(network.games, self._budget.elapsed(), score, error, lead)
        if not self._bar.disable:
            self._bar.write(f"{point}" if self._points else f"{_HEADING}\n{point}", self._bar.fp)
        if self._report is not None:
            self._report(point)
        self._lessons, self._points, self._played = [], int(part * _CURVE_POINTS), played
