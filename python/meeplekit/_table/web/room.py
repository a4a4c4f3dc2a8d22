"""The screen that is shown, shared by every tab and by the thread in which the bots think."""

from __future__ import annotations

import json
import threading
from collections.abc import Callable
from contextlib import suppress

import meeplekit as mk
from meeplekit._table.session import Session
from meeplekit._table.web.lobby import Lobby
from meeplekit._table.web.screen import Host, Json, Screen, checked_arguments, command

#: `Host.pace` until the page changes it.
PACE = 1.0
# On Windows, Ctrl-C does not end a wait for a lock.
_WAKE_SECONDS = 0.25


class Stale(mk.Error):
    """A request made from a page that no longer shows things as they are."""


class Room:
    """Each change raises `version`. A request names the version that it was made from, and is
    refused if another command has come since. A job's changes alone refuse none, as they come
    too quickly for a click to keep up."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.version = 0
        self.closed = False
        #: Each is called after a change, in the thread that made it.
        self.watchers: set[Callable[[], object]] = set()
        #: The game that was shown last, after any earlier ones that could not be saved.
        self.sessions: list[Session] = [] if screen.session is None else [screen.session]
        # The version at which the screen came, by which the page tells it from one of its kind.
        self._since = 0
        # The versions after the last command, and at the start of the last job.
        self._commanded = self._working = 0
        self._lock = threading.Condition()
        self._host = screen.host = Host(PACE, self._report)

    def page(self) -> str:
        """What the page shows, as JSON."""
        with self._lock:
            facts: Json = {"version": self.version, "since": self._since, "closed": self.closed}
            facts["pace"] = self._host.pace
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
                self._commanded = self.version + 1
                self._changed()
                return self.page()
        if callable(answer):
            answer = answer()
        with self._lock:
            self._check(request["version"])
            return json.dumps(answer)

    @command
    def lobby(self) -> Screen:
        return Lobby()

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
                self._working = self.version
            with suppress(Stale):
                finish = job()
                with self._lock:
                    self._check(self._working)
                    finish()
                    self._changed()

    def close(self) -> None:
        """Refuse all further requests, and tell the tabs."""
        with self._lock:
            self.closed = True
            self._changed()

    def _report(self) -> None:
        with self._lock:
            self._check(self._working)
            self._changed()

    def _show(self, screen: Screen) -> None:
        self.screen, self._since, screen.host = screen, self.version + 1, self._host
        if (session := screen.session) is not None and session not in self.sessions:
            session.saver.stays_in_folder = True  # as the page chose it, not the command line
            self.sessions[:] = [*(old for old in self.sessions if old.unsaved), session]

    def _check(self, version: object) -> None:
        if self.closed:
            raise Stale("this table is closed")
        if not isinstance(version, int) or not self._commanded <= version <= self.version:
            raise Stale("the game has moved on since this page showed it; nothing was changed")

    def _changed(self) -> None:
        self.version += 1
        self.screen.changed()
        self._lock.notify_all()
        for watcher in list(self.watchers):
            watcher()
