"""Training a network by self-play."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from meeplekit._experiments.train import rounds
from meeplekit._experiments.train.checkpoints import Checkpoints, Run, resumed
from meeplekit._experiments.train.curve import CurvePoint, Display
from meeplekit._experiments.train.settings import BATCH, Budget, Settings
from meeplekit._native import Game, Network, Trainer
from meeplekit._support.checks import checked_count
from meeplekit._support.files import StrPath, check_output, claimed
from meeplekit._support.seeds import checked_seed

__all__ = ["CurvePoint", "train"]

_MAX_WORKERS = 256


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
    layers: Sequence[int] | None = None,
    batch: int = BATCH,
    guided: float = 0,
    varied: float = 0,
    progress: bool | None = None,
    report: Callable[[CurvePoint], object] | None = None,
) -> Network:
    """Train a network by self-play, from nothing or on from `start`.

    It stops after `minutes` or `games`, whichever comes first; with neither, after 10 minutes.
    The learning rate falls over that budget, so one long run beats many short ones. With `games`,
    the result is the same on any machine and with any workers. With no `seed` it takes a random
    one, which is the network's `seed`.

    `start` is a network or its file, for any options or number of players of this game. `layers`
    are the sizes of the two hidden layers, up to (2048, 256): by default the start's, which can
    only grow, or (96, 32). `guided` is the share of seats that follow the playout policy for a
    whole game, which shows plans too long to find by luck. `varied` is the share of games under
    other presets, options and components, drawn at random.

    Each round of `batch` games is shared among `workers` threads, or among that many jobs (8 if
    left at 1) on `executor`, a `concurrent.futures` executor or a Dask client. `report` is called
    with each point of the learning curve, which `progress` shows: by default, in a terminal or a
    notebook.

    `path` gets the network so far every half minute, and at the end. Until then a checkpoint lies
    beside it, from which the same call resumes the run. Any other file there is refused, unless it
    holds `start` or `overwrite` is true. Ctrl-C returns the network so far, with a warning, and any
    error after the first round has it as its attribute `network`.
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, from load_game, not {type(game).__name__}")
    settings = Settings.checked(minutes, games, batch, guided, varied, layers)
    any_seed, seed = seed is None, checked_seed(seed)
    workers = checked_count("workers", workers, _MAX_WORKERS)
    if not (report is None or callable(report)):
        raise TypeError(f"report must be a function, not {type(report).__name__}")

    with ExitStack() as stack:
        if path is not None:
            check_output(path, None)
            stack.enter_context(claimed(path))  # first, so that what is read now stays true
        if not (start is None or isinstance(start, Network)):
            start = Network.load(start)
        run = Run.of(game, settings, start, seed)
        trainer = Trainer(game, start, settings.layers, seed, settings.command(game, start, seed))
        if path is not None and not overwrite:
            run, trainer = resumed(path, game, run, start, any_seed=any_seed) or (run, trainer)
        checkpoints, budget = Checkpoints(path, run), Budget(settings, run.minutes)
        job = partial(rounds.play, game, run.seed, settings.mix)
        play = rounds.Rounds(job, workers, executor, stack)
        display = stack.enter_context(Display(game, budget, trainer.games, progress, report))
        is_over = False
        try:
            try:
                trainer.learn()  # what a resumed run still owed
                while not budget.is_spent(first := trainer.games):
                    last = min(first + settings.batch, budget.games or sys.maxsize)
                    experience = play(trainer.network(), first, last)
                    lesson = trainer.add(game, experience, budget.schedule(first))
                    trainer.learn()
                    checkpoints.save_if_due(trainer, budget.elapsed())
                    display.add(trainer, *lesson)
                is_over = True
            finally:
                if trainer.games:
                    checkpoints.save_last(trainer, budget.elapsed(), is_over)
        except KeyboardInterrupt:
            if not trainer.games:
                raise
            warnings.warn(f"training was interrupted after {trainer.games} games", stacklevel=2)
        except Exception as error:
            if trainer.games:
                vars(error)["network"] = trainer.network()
                error.add_note(f"Its attribute `network` has learned from {trainer.games} games.")
            raise
    return trainer.network()
