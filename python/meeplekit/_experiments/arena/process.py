"""An object in a process of its own, which can be ended in mid-call.

The standard pools cannot end a worker, and take at most 61 of them on Windows.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from multiprocessing.connection import wait
from typing import Any

from meeplekit._experiments.arena.parcel import Parcel, pack

_GRACE_SECONDS = 1.0
_SPAWNING = threading.Lock()


class Stopped(BaseException):
    """Unwinds work that is no longer wanted. No `except Exception` in a bot catches it."""


class RemoteError(Exception):
    """A call failed in the other process, or ended that process."""

    def __init__(self, what: str, trace: str = "") -> None:
        super().__init__(what)
        self.trace = trace
        if trace:
            self.add_note(trace)

    def __repr__(self) -> str:
        return str(self)


class Overtime(Exception):
    """A call did not return in time."""


def packed(thing: object, bots: Iterable[object]) -> Parcel:
    """`pack`, which raises also if a new process would not get the same bots."""
    parcel = pack(thing, bots)
    if parcel.doubtful:
        remote = Remote(parcel)
        try:
            remote.call("close")
        finally:
            Remote.end([remote])
    return parcel


class Remote:
    """Calls the methods of a packed object. Its `close` is called when the process ends."""

    def __init__(self, parcel: Parcel) -> None:
        self._parcel: Parcel | None = parcel
        self._pipe, theirs = multiprocessing.Pipe()
        # A daemon, such as a Dask worker, may have no children, lest they outlive it. Ours don't.
        multiprocessing.current_process().daemon = False
        # A fork starts at once, and is safe for our own code on Linux.
        chosen = multiprocessing.get_start_method(allow_none=True)
        forks = parcel.forkable and sys.platform == "linux" and chosen in (None, "fork")
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        self._process = context.Process(target=_serve, args=(theirs,))
        with theirs, nullcontext() if forks else _without_the_script():
            self._process.start()

    def call(self, method: str, *arguments: object, seconds: float | None = None) -> Any:
        """`seconds` does not count the time that the process takes to start."""
        if self._parcel is not None:
            parcel, self._parcel = self._parcel, None
            self._exchange(parcel, None)
        return self._exchange((method, arguments), seconds)

    def _exchange(self, request: object, seconds: float | None) -> Any:
        try:
            self._pipe.send(request)
            ready = wait([self._pipe, self._process.sentinel], seconds)
            if not ready:
                raise Overtime
            if not self._pipe.poll():
                raise EOFError
            failure, answer = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join(_GRACE_SECONDS)
            raise RemoteError(f"its process ended with code {self._process.exitcode}") from None
        if failure is not None:
            raise failure(*answer)
        return answer

    @staticmethod
    def end(remotes: Sequence[Remote]) -> None:
        """Asks the processes to end, and kills those that have not after a short grace."""
        processes = [remote._process for remote in remotes]
        try:
            for process in processes:
                process.terminate()
            deadline = time.monotonic() + _GRACE_SECONDS
            for process in processes:
                process.join(max(0.0, deadline - time.monotonic()))
        finally:
            for process in processes:
                process.kill()
            for process in processes:
                process.join()


@contextmanager
def _without_the_script() -> Iterator[None]:
    """A spawned process would run the main script again, even one without a guard. The parcel
    decides that. Spawning also fixes the start method, which is the program's to choose.
    """
    main = vars(sys.modules["__main__"])
    with _SPAWNING:
        hidden: dict[str, Any] = {key: main[key] for key in ("__file__", "__spec__") if key in main}
        chosen = multiprocessing.get_start_method(allow_none=True)
        try:
            main.update(dict.fromkeys(hidden))
            yield
        finally:
            main.update(hidden)
            multiprocessing.set_start_method(chosen, force=True)


def _serve(pipe: Any) -> None:
    target = None
    with suppress(Stopped, EOFError, OSError):
        try:
            _obey_the_parent_alone()
            while True:
                request = pipe.recv()
                try:
                    if target is None:
                        target, answer = request.open(), None
                    else:
                        answer = getattr(target, request[0])(*request[1])
                    pipe.send((None, answer))
                except Stopped:
                    raise
                except KeyboardInterrupt:
                    pipe.send((KeyboardInterrupt, ()))
                except BaseException as error:
                    pipe.send((RemoteError, (repr(error), traceback.format_exc())))
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            if target is not None:
                target.close()


def _obey_the_parent_alone() -> None:
    """A terminal sends its signals to every process, but the parent has games to keep first."""

    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise Stopped

    def follow_the_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    for name in ("SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    signal.signal(signal.SIGTERM, stop)
    threading.Thread(target=follow_the_parent, daemon=True).start()
