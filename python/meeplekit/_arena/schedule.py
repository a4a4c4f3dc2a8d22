"""Where the games of a match run."""

from __future__ import annotations

import copy
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import wait
from queue import Empty, SimpleQueue
from traceback import walk_stack
from types import FrameType
from typing import Any

from meeplekit._arena.play import Fault, Match, Played

Outcome = Played | Fault

# Enough jobs to keep a cluster busy, and few enough for its scheduler.
_MAX_JOBS = 2000

# In a worker process of our own, whether the arena has stopped.
_STOP = threading.Event()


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
    stop: Callable[[], None]
    stopped: Callable[[], bool] | None
    try:
        pickle.dumps(match)
    except Exception:
        event = threading.Event()
        pool, stop, stopped = ThreadPoolExecutor(workers), event.set, event.is_set
    else:
        # A pipe that nobody reads wakes every worker, and has no lock for a dead one to keep.
        alarm, bell = multiprocessing.Pipe(duplex=False)
        stop, stopped = partial(bell.send_bytes, b""), None
        pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(alarm,))
    try:
        yield from _submitted(match, games, pool, stopped)
        pool.shutdown()
    finally:
        stop()
        pool.shutdown(wait=False, cancel_futures=True)


def _start_worker(alarm: Any) -> None:
    signal.signal(signal.SIGINT, _cancel_move)
    threading.Thread(target=_watch_arena, args=(alarm,), daemon=True).start()


def _watch_arena(alarm: Any) -> None:
    """Interrupts this worker's move when the arena stops, and ends the worker if the arena dies."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([alarm, parent.sentinel])
    _STOP.set()
    signal.raise_signal(signal.SIGINT)
    parent.join()
    os._exit(1)


def _cancel_move(_signal: int, frame: FrameType | None) -> None:
    """The terminal sends Ctrl-C to the workers too, but they obey the arena alone.

    Outside a game an exception would break the pool's own messages.
    """
    if _STOP.is_set() and any(at.f_code is Match.play.__code__ for at, _ in walk_stack(frame)):
        raise CancelledError


def _submitted(
    match: Match, games: int, executor: Executor, stopped: Callable[[], bool] | None = None
) -> Generator[Outcome, None, None]:
    size, futures = -(-games // _MAX_JOBS), []
    done: SimpleQueue[Future[list[Outcome]]] = SimpleQueue()
    try:
        for first in range(0, games, size):
            indices = range(first, min(first + size, games))
            futures.append(executor.submit(_play_games, match, indices, stopped))
            futures[-1].add_done_callback(done.put)
        for _ in futures:
            yield from _next_of(done).result()
    finally:
        for future in futures:
            future.cancel()


def _next_of(done: SimpleQueue[Future[list[Outcome]]]) -> Future[list[Outcome]]:
    """Waits in short spells, as one long wait can sleep through Ctrl-C."""
    while True:
        with suppress(Empty):
            return done.get(timeout=0.05)


def _play_games(match: Match, indices: range, stopped: Callable[[], bool] | None) -> list[Outcome]:
    # Threads of one process would otherwise share a bot, and its memory of the game. One bot in
    # two seats stays one, as it is without workers.
    copies: dict[int, Any] = {}
    bots = tuple(
        copy.deepcopy(bot, copies) if hasattr(bot, "restart") else bot for bot in match.bots
    )
    match = replace(match, bots=bots)
    results: list[Outcome] = []
    for index in indices:
        outcome = match.play(index, stopped or _STOP.is_set)
        if isinstance(outcome, Fault):
            return [*results, replace(outcome, cause=None)]
        results.append(outcome)
    return results
