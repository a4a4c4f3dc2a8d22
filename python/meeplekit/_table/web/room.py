"""The screen that is shown, shared by every tab and by the thread in which the bots think."""

from __future__ import annotations

import json
import threading
from collections.abc import Callable

import meeplekit as mk
from meeplekit._table.session import Session
from meeplekit._table.web.screen import Json, Screen, checked_arguments, command

# On Windows, Ctrl-C does not end a wait for a lock.
_WAKE_SECONDS = 0.25


class Stale(mk.Error):
    """A request made from a page that no longer shows things as they are."""


class Room:
    """Each change raises `version`, and a request must name the version that it was made from."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.version = 0
        self.closed = False
        #: Each is called after a change, in the thread that made it.
        self.watchers: set[Callable[[], object]] = set()
        #: The games that were shown, the latest last.
        self.sessions: list[Session] = [] if screen.session is None else [screen.session]
        # The version at which the screen came, by which the page tells it from one of its kind.
        self._since = 0
        self._lock = threading.Condition()

    def page(self) -> str:
        """What the page shows, as JSON."""
        with self._lock:
            facts = {"version": self.version, "since": self._since, "closed": self.closed}
            return json.dumps(self.screen.page() | facts | {"script": self.screen.script})

    def document(self) -> str:
        with self._lock:
            return self.screen.document()

    def call(self, name: str, request: Json) -> str:
        """As JSON, the page after a command, or the answer to a query."""
        with self._lock:
            method = getattr(self, name, None) or getattr(self.screen, name, None)
            if not hasattr(method, "changes") or method is None:
                self._check(request.get("version"))
                raise mk.InvalidInput(f"this screen takes no request {name!r:.60}")
            arguments = checked_arguments(method, request)
            self._check(request["version"])
            answer = method(**arguments)
            if method.changes:
                if answer is not None:
                    self._show(answer)
                self._changed()
                return self.page()
        if callable(answer):
            answer = answer()
        with self._lock:
            self._check(request["version"])
            return json.dumps(answer)

    @command
    def quit(self) -> None:
        self.closed = True

    def run(self) -> None:
        """Do the screens' slow work until the room is closed.

        It belongs in the main thread, where Ctrl-C stops a search.
        """
        while not self.closed:
            with self._lock:
                if (job := self.screen.work()) is None:
                    self._lock.wait(_WAKE_SECONDS)
                    continue
                version = self.version
            finish = job()
            with self._lock:
                if version == self.version:
                    finish()
                    self._changed()

    def close(self) -> None:
        """Refuse all further requests, and tell the tabs."""
        with self._lock:
            self.closed = True
            self._changed()

    def _show(self, screen: Screen) -> None:
        self.screen, self._since = screen, self.version + 1
        if (session := screen.session) is not None:
            if session in self.sessions:
                self.sessions.remove(session)
            else:
                session.saver.stays_in_folder = True  # as the page chose it, not the command line
            self.sessions.append(session)

    def _check(self, version: object) -> None:
        if self.closed:
            raise Stale("this table is closed")
        if version != self.version:
            raise Stale("the game has moved on since this page showed it; nothing was changed")

    def _changed(self) -> None:
        self.version += 1
        self.screen.changed()
        self._lock.notify_all()
        for watcher in list(self.watchers):
            watcher()
