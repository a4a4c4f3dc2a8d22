"""Where the games of a match run."""

from __future__ import annotations

import copy
import multiprocessing
import pickle
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from dataclasses import replace
from typing import Any

from meeplekit._arena.play import Fault, Match, Played

Outcome = Played | Fault

# Enough jobs to keep a cluster busy, and few enough for its scheduler.
_MAX_JOBS = 2000

# In a worker process of our own, whether the arena has stopped.
_stopped: Callable[[], bool] = bool


def outcomes(
    match: Match, games: int, workers: int, executor: Any
) -> Generator[Outcome, None, None]:
    """Each game's outcome, as it finishes. Closing the generator cancels the rest."""
    if executor is not None:
        # A Dask client has `submit` too, but its futures are not the standard ones.
        standard = executor.get_executor() if hasattr(executor, "get_executor") else executor
        yield from _submitted(match, games, standard)
    elif workers == 1:
        yield from map(match.play, range(games))
    else:
        yield from _pooled(match, games, min(workers, games))


def _pooled(match: Match, games: int, workers: int) -> Generator[Outcome, None, None]:
    """Processes; or threads, for bots such as lambdas that cannot be sent to a process."""
    pool: Executor
    stop: Any
    try:
        pickle.dumps(match)
    except Exception:
        stop = threading.Event()
        pool, stopped = ThreadPoolExecutor(workers), stop.is_set
    else:
        stop, stopped = multiprocessing.Event(), None
        pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(stop,))
    try:
        yield from _submitted(match, games, pool, stopped)
        pool.shutdown()
    finally:
        stop.set()
        pool.shutdown(wait=False, cancel_futures=True)


def _start_worker(stop: Any) -> None:
    global _stopped
    _stopped = stop.is_set
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the terminal sends Ctrl-C to the workers too


def _submitted(
    match: Match, games: int, executor: Executor, stopped: Callable[[], bool] | None = None
) -> Generator[Outcome, None, None]:
    size, futures = -(-games // _MAX_JOBS), []
    try:
        for first in range(0, games, size):
            indices = range(first, min(first + size, games))
            futures.append(executor.submit(_play_games, match, indices, stopped))
        for future in as_completed(futures):
            yield from future.result()
    finally:
        for future in futures:
            future.cancel()


def _play_games(match: Match, indices: range, stopped: Callable[[], bool] | None) -> list[Outcome]:
    # Threads of one process would otherwise share a bot, and its memory of the game.
    bots = tuple(copy.deepcopy(bot) if hasattr(bot, "restart") else bot for bot in match.bots)
    match = replace(match, bots=bots)
    results: list[Outcome] = []
    for index in indices:
        outcome = match.play(index, stopped or _stopped)
        if isinstance(outcome, Fault):
            return [*results, replace(outcome, cause=None)]
        results.append(outcome)
    return results
