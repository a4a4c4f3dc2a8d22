"""Where jobs run side by side: in our own processes or threads, on an executor, or on Dask."""

from __future__ import annotations

import copy
import pickle
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import Any, Protocol

import cloudpickle

from meeplekit._experiments.arena.clock import Sealed
from meeplekit._experiments.arena.match import Job, Match, Outcome, has_memory
from meeplekit._experiments.arena.parcel import Parcel, pickles_by_name
from meeplekit._experiments.arena.play import Referee
from meeplekit._experiments.arena.process import Remote, packed

# Enough jobs to keep a cluster busy, and few enough for its scheduler.
_MAX_JOBS = 2000
# Among how many workers a batch is shared, where an executor does not tell.
_UNKNOWN_WORKERS = 4


class Venue(Protocol):
    workers: int
    #: How many jobs to keep submitted.
    backlog: int

    def submit(self, job: Job) -> Future[list[Outcome]]: ...

    def results(self, done: Sequence[Future[list[Outcome]]]) -> Iterator[list[Outcome]]:
        """Of those jobs, which have ended."""
        return (future.result() for future in done)

    def close(self, pending: Collection[Future[list[Outcome]]]) -> None:
        """Give up those jobs."""


def open_venue(match: Match, workers: int, executor: Any) -> Venue:
    if executor is None:
        return _Crew(match, workers, _parcel(match))
    if _only_forks(executor) and (parcel := _parcel(match)) and not parcel.forkable:
        return _Crew(match, executor._max_workers, parcel)
    if hasattr(executor, "get_executor"):
        return _Dask(match, executor, {})
    # What `client.get_executor()` gives can neither share data nor cancel in bulk.
    if hasattr(client := getattr(executor, "_client", None), "get_executor"):
        return _Dask(match, client, executor._kwargs)
    return _Executor(match, executor)


def _only_forks(executor: Any) -> bool:
    """Whether it is a plain pool of forked processes, where a user's bot might hang."""
    return (
        type(executor) is ProcessPoolExecutor
        and vars(executor)["_mp_context"].get_start_method() == "fork"
        and vars(executor)["_initializer"] is None
    )


def _parcel(match: Match) -> Parcel | None:
    """None for bots that need threads. A lambda does, as it often shares its maker's variables."""
    with suppress(Exception):
        if pickles_by_name(match):
            return packed(Referee(match), (at for at in match.bots if not isinstance(at, Sealed)))
    return None


class _Crew(Venue):
    """Processes, each served by a thread; or the threads alone, without a parcel.

    They are daemons, so that a bot which never returns does not keep the program alive.
    """

    def __init__(self, match: Match, workers: int, parcel: Parcel | None) -> None:
        self.workers, self.backlog = workers, 2 * workers
        self._jobs = SimpleQueue[tuple[Job, Future[list[Outcome]]] | None]()
        self._stop = threading.Event()
        self._remotes: list[Remote] = []
        players: list[Callable[[Job], list[Outcome]]]
        if parcel is None:
            players = [partial(_play_copy, match, stopped=self._stop.is_set)] * workers
        else:
            try:
                self._remotes.extend(Remote(parcel) for _ in range(workers))
            except BaseException:
                Remote.end(self._remotes)
                raise
            players = [partial(remote.call, "play") for remote in self._remotes]
        for play in players:
            threading.Thread(target=self._work, args=(play,), daemon=True).start()

    def submit(self, job: Job) -> Future[list[Outcome]]:
        future = Future[list[Outcome]]()
        self._jobs.put((job, future))
        return future

    def close(self, pending: Collection[Future[list[Outcome]]]) -> None:
        self._stop.set()
        for _ in range(self.workers):
            self._jobs.put(None)
        Remote.end(self._remotes)

    def _work(self, play: Callable[[Job], list[Outcome]]) -> None:
        while (entry := self._jobs.get()) and not self._stop.is_set():
            job, future = entry
            try:
                future.set_result(play(job))
            except BaseException as error:
                future.set_exception(error)


class _Executor(Venue):
    def __init__(self, match: Match, executor: Any) -> None:
        self._match, self._executor = match, executor
        self.workers = getattr(executor, "_max_workers", _UNKNOWN_WORKERS)
        self.backlog = _MAX_JOBS

    def submit(self, job: Job) -> Future[list[Outcome]]:
        future: Future[list[Outcome]] = self._executor.submit(_play_copy, self._match, job)
        return future

    def close(self, pending: Collection[Future[list[Outcome]]]) -> None:
        for future in pending:
            future.cancel()


class _Dask(Venue):
    """Dask takes a task as pure unless told otherwise, and would answer from an earlier run."""

    def __init__(self, match: Match, client: Any, settings: dict[str, Any]) -> None:
        self._client, self._settings = client, {**settings, "pure": False}
        self.workers = sum(client.nthreads().values()) or _UNKNOWN_WORKERS
        self.backlog = _MAX_JOBS
        # Sent once, as a task: scattered data would be lost with the worker that held it.
        self._parcel = client.submit(bytes, cloudpickle.dumps(match), **self._settings)

    def submit(self, job: Job) -> Future[list[Outcome]]:
        # As bytes, in which Dask looks for no tasks.
        task = (_play_parcel, self._parcel, pickle.dumps(job))
        future: Future[list[Outcome]] = self._client.submit(*task, **self._settings)
        return future

    def results(self, done: Sequence[Any]) -> Iterator[list[Outcome]]:
        """In one round trip, or a large cluster would wait for us."""
        finished = {future for future in done if future.status == "finished"}
        yield from self._client.gather(list(finished))
        yield from (future.result() for future in done if future not in finished)

    def close(self, pending: Collection[Future[list[Outcome]]]) -> None:
        if self._client.status == "running":
            self._client.cancel([*pending, self._parcel])


def _play_parcel(match: bytes, job: bytes) -> list[Outcome]:
    with closing(Referee(pickle.loads(match))) as referee:
        return referee.play(pickle.loads(job))


def _play_copy(match: Match, job: Job, stopped: Callable[[], bool] = bool) -> list[Outcome]:
    # Threads of one process would otherwise share a bot, and its memory of the game. One bot in
    # two seats stays one, as it is without workers.
    copies: dict[int, Any] = {}
    bots = tuple(copy.deepcopy(bot, copies) if has_memory(bot) else bot for bot in match.bots)
    with closing(Referee(replace(match, bots=bots), stopped)) as referee:
        return referee.play(job)
