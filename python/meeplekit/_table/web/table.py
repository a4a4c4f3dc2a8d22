"""The game between requests, shared by every tab and by the thread in which the bots think."""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import meeplekit as mk
from meeplekit._table.session import Session
from meeplekit._table.web import display
from meeplekit._table.web.controls import Choice
from meeplekit._table.web.games import controls_for

#: The least time that a bot's turn takes, so that the eye can follow.
PACE_SECONDS = 0.6
# On Windows, Ctrl-C does not end a wait for a lock.
_WAKE_SECONDS = 0.25


class Stale(mk.Error):
    """A request made from a page that no longer shows the game as it is."""


class Table:
    """Each change raises `version`, and a request must name the version that it was made from."""

    def __init__(self, session: Session) -> None:
        self.version = 0
        self.closed = False
        #: Each is called after a change, in the thread that made it.
        self.watchers: set[Callable[[], object]] = set()
        self._session = session
        self._controls = controls_for(session.state.game)
        self._lock = threading.Condition()
        # The stages of a move that is half entered.
        self._drafts: list[Any] = []
        self._shown: tuple[str, list[Choice]] | None = None

    def page(self) -> str:
        """What the page shows, as JSON."""
        with self._lock:
            return self._show()[0]

    def choose(self, version: int, choice: int) -> str:
        """Take one of the page's choices, by its index."""
        with self._changing(version):
            self._check_turn()
            choices = self._show()[1]
            if not 0 <= choice < len(choices):
                raise mk.InvalidInput(f"the choices are numbered 0 to {len(choices) - 1}")
            if actions := choices[choice].actions:
                self._session.play_line(
                    ";".join(map(self._session.state.action_to_string, actions))
                )
                self._drafts.clear()
            else:
                self._drafts.append(choices[choice].draft)
        return self.page()

    def play(self, version: int, line: str) -> str:
        """Play moves as the terminal reads them, but all or none."""
        with self._changing(version):
            self._check_turn()
            self._session.check_line(line)
            self._session.play_line(line)
            self._drafts.clear()
        return self.page()

    def undo(self, version: int) -> str:
        with self._changing(version):
            self._check_screen()
            if self._drafts:
                self._drafts.pop()
            else:
                self._session.undo()
        return self.page()

    def ready(self, version: int) -> str:
        """The awaited person has the screen."""
        with self._changing(version):
            if self._session.awaited() is None:
                raise mk.InvalidInput("nobody is waiting for the screen")
            self._session.hand_over()
        return self.page()

    def quit(self, version: int) -> str:
        with self._changing(version):
            self.closed = True
        return self.page()

    def hint(self, version: int) -> str:
        """The best turns, as JSON. The game may move on meanwhile, which makes them stale."""
        with self._at(version):
            self._check_turn()
            state = self._session.state
        turns = self._session.hint(state)
        with self._at(version):
            return json.dumps([display.hint(self._session, self._controls, one) for one in turns])

    def recall(self, version: int, turn: int) -> str:
        """The picture of a turn of the log, as JSON."""
        with self._at(version):
            self._check_screen()
            for entry in self._session.log():
                if entry.number == turn and entry.seat != mk.CHANCE:
                    before, actions = entry.steps[0].before, [step.action for step in entry.steps]
                    picture = display.turn_picture(self._session, self._controls, before, actions)
                    return json.dumps(picture)
        raise mk.InvalidInput(f"the log has no turn {turn}")

    def run(self) -> None:
        """Play the bots' turns until the table is closed.

        It belongs in the main thread, where Ctrl-C stops a search.
        """
        while not self.closed:
            with self._lock:
                if not self._session.bot_to_move():
                    self._lock.wait(_WAKE_SECONDS)
                    continue
                version, state = self.version, self._session.state
            due = time.monotonic() + PACE_SECONDS
            texts = self._session.think(state)
            time.sleep(max(0, due - time.monotonic()))
            with self._lock:
                if version == self.version:  # or else somebody has undone a move meanwhile
                    self._session.play_bot(texts)
                    self._changed()

    def close(self) -> None:
        """Refuse all further requests, and tell the tabs."""
        with self._lock:
            self.closed = True
            self._changed()

    def _show(self) -> tuple[str, list[Choice]]:
        if self._shown is None:
            draft = self._drafts[-1] if self._drafts else None
            page, choices = display.display(self._session, self._controls, draft)
            page |= {"version": self.version, "closed": self.closed}
            self._shown = json.dumps(page), choices
        return self._shown

    @contextmanager
    def _at(self, version: int) -> Iterator[None]:
        with self._lock:
            if self.closed:
                raise Stale("this table is closed")
            if version != self.version:
                raise Stale("the game has moved on since this page showed it; nothing was changed")
            yield

    @contextmanager
    def _changing(self, version: int) -> Iterator[None]:
        with self._at(version):
            yield
            self._changed()

    def _changed(self) -> None:
        self.version += 1
        self._shown = None
        self._lock.notify_all()
        for watcher in list(self.watchers):
            watcher()

    def _check_screen(self) -> None:
        if self._session.awaited() is not None:
            raise mk.InvalidInput("the screen must first be handed over")

    def _check_turn(self) -> None:
        self._check_screen()
        if self._session.state.is_terminal():
            raise mk.InvalidInput("the game is over")
        if self._session.bot_to_move():
            raise mk.InvalidInput("a bot is to move")
