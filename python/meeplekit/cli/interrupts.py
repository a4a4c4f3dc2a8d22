"""Lets Ctrl-C, a closed terminal or a `kill` stop a command, but never its saving."""

from __future__ import annotations

import math
import signal
import threading
import time
from typing import Any

# Windows sends SIGBREAK for Ctrl-Break, and when its console is closed.
_SIGNALS = ("SIGINT", "SIGHUP", "SIGTERM", "SIGBREAK")
_DEAF_SECONDS = 2


class Interrupts:
    """In its block, the first such signal raises `KeyboardInterrupt`, and those just after do not.

    A closing terminal sends several, and so does an impatient person. A later one raises again, as
    a user's bot may have swallowed the first. One that is ignored, as under nohup, stays so.
    """

    def __init__(self) -> None:
        self._deaf_until = -math.inf
        self._handlers: dict[int, Any] = {}

    def hold(self) -> None:
        """Ignore the signals until the block ends."""
        self._deaf_until = math.inf

    def _handle(self, *_: object) -> None:
        if (now := time.monotonic()) >= self._deaf_until:
            self._deaf_until = now + _DEAF_SECONDS
            raise KeyboardInterrupt

    def __enter__(self) -> Interrupts:
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
                if signal.getsignal(number) is not signal.SIG_IGN:
                    self._handlers[number] = signal.signal(number, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
