"""A round of self-play, shared among threads or an executor's workers."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import pairwise
from typing import Any

from meeplekit._experiments.train.settings import MAX_BATCH
from meeplekit._native import Experience, Game, Network, play_for_training

# The jobs of a round on an executor, unless `workers` says how many it has.
_EXECUTOR_JOBS = 8


class Rounds:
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
            executor, self._jobs = ThreadPoolExecutor(workers), MAX_BATCH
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


def play(
    game: Game, seed: int, mix: tuple[float, float], network: Network, first: int, last: int
) -> Experience:
    return play_for_training(game, network, seed, first, last, mix)
