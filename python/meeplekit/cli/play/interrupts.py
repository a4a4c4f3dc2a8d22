"""Lets Ctrl-C, a closed terminal or a `kill` stop a game, but never the saving of it."""

from __future__ import annotations

import signal
import threading
from typing import Any

_SIGNALS = ("SIGINT", "SIGHUP", "SIGTERM")


class Interrupts:
    """In its block, the first such signal raises `KeyboardInterrupt`, and later ones do nothing.

    A closing terminal sends several, and so does an impatient person.
    """

    def __init__(self) -> None:
        self._held = False
        self._handlers: dict[int, Any] = {}

    def hold(self) -> None:
        """Ignore the signals until the block ends."""
        self._held = True

    def _handle(self, *_: object) -> None:
        if not self._held:
            self.hold()
            raise KeyboardInterrupt

    def __enter__(self) -> Interrupts:
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
                self._handlers[number] = signal.signal(number, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
