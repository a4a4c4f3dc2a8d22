"""Cuts a match into jobs, and gathers their games as they end."""

from __future__ import annotations

from collections.abc import Container, Generator, Iterator
from concurrent.futures import Future
from contextlib import closing, suppress
from itertools import filterfalse, islice
from queue import Empty, SimpleQueue
from typing import Any

from meeplekit._experiments.arena.match import Job, Match, Outcome, Played, Starts
from meeplekit._experiments.arena.play import Referee
from meeplekit._experiments.arena.venues import Venue, open_venue

# A job is long enough to hide its hand-over, and short enough that a kill loses next to nothing.
_JOB_SECONDS = 0.05
_MAX_JOB_GAMES = 512


def outcomes(
    match: Match, games: int, known: Container[int], starts: Starts, workers: int, executor: Any
) -> Generator[list[Outcome], None, None]:
    """Plays the games that are not `known`. Closing the generator gives up the rest."""
    plan = _Plan(match, games, known)
    if executor is None and workers == 1:
        with closing(Referee(match)) as referee:
            for job in plan.jobs(starts, 1):
                yield from map(plan.timed, referee.outcomes(job))
    else:
        venue = open_venue(match, workers, executor)
        with closing(_submitted(venue, plan.jobs(starts, venue.workers))) as stream:
            yield from map(plan.timed, stream)


class _Plan:
    def __init__(self, match: Match, games: int, known: Container[int]) -> None:
        self._match, self._games, self._known = match, games, known
        self._timed, self._seconds = 0, 0.0

    def timed(self, outcomes: list[Outcome]) -> list[Outcome]:
        """Notes how long the games took, and passes them on."""
        self._timed += len(outcomes)
        self._seconds += sum(sum(at.seconds) for at in outcomes if isinstance(at, Played))
        return outcomes

    def jobs(self, starts: Starts, workers: int) -> Iterator[Job]:
        if self._match.batch > 1:
            # A bot's luck may run through a batch, so one that was cut short is played again whole.
            for share in self._shares(workers):
                if not all(index in self._known for index in share):
                    yield starts.job(share)
            return
        missing = filterfalse(self._known.__contains__, range(self._games))
        while indices := list(islice(missing, self._job_size())):
            yield starts.job(indices)

    def _shares(self, workers: int) -> Iterator[range]:
        """The batches, cut up if there are too few to go round."""
        games, size = range(self._games), self._match.batch
        parts = -(-workers // len(games[::size]))
        for first in games[::size]:
            batch = games[first : first + size]
            share = -(-len(batch) // parts)
            yield from (batch[at : at + share] for at in range(0, len(batch), share))

    def _job_size(self) -> int:
        fitting = int(_JOB_SECONDS * self._timed / max(self._seconds, 1e-9))
        return max(1, min(fitting, self._timed, _MAX_JOB_GAMES))


def _submitted(venue: Venue, jobs: Iterator[Job]) -> Generator[list[Outcome], None, None]:
    pending: set[Future[list[Outcome]]] = set()
    done = SimpleQueue[Future[list[Outcome]]]()
    try:
        while True:
            while len(pending) < venue.backlog and done.empty() and (job := next(jobs, None)):
                pending.add(future := venue.submit(job))
                future.add_done_callback(done.put)
            if not pending:
                return
            ended = [_next_of(done), *(done.get() for _ in range(done.qsize()))]
            yield from venue.results(ended)
            pending.difference_update(ended)
    finally:
        venue.close(pending)


def _next_of(done: SimpleQueue[Future[list[Outcome]]]) -> Future[list[Outcome]]:
    """Waits in short spells, as one long wait can sleep through Ctrl-C."""
    while True:
        with suppress(Empty):
            return done.get(timeout=0.05)
