"""The screen of a game."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

import meeplekit as mk
from meeplekit._table.session import Session
from meeplekit._table.web import display
from meeplekit._table.web.controls import Choice
from meeplekit._table.web.games import controls_for
from meeplekit._table.web.screen import Job, Json, Screen, command, query

#: The least time that a bot's turn takes, so that the eye can follow.
PACE_SECONDS = 0.6


class Table(Screen):
    script = "table"
    session: Session

    def __init__(self, session: Session) -> None:
        self.session = session
        self._controls = controls_for(session.state.game)
        # The stages of a move that is half entered.
        self._drafts: list[Any] = []
        self._shown: tuple[Json, list[Choice]] | None = None

    def page(self) -> Json:
        return self._show()[0]

    def changed(self) -> None:
        self._shown = None

    @command
    def choose(self, choice: int) -> None:
        """Take one of the page's choices, by its index."""
        self._check_turn()
        choices = self._show()[1]
        if not 0 <= choice < len(choices):
            raise mk.InvalidInput(f"the choices are numbered 0 to {len(choices) - 1}")
        if actions := choices[choice].actions:
            self.session.play_line(";".join(map(self.session.state.action_to_string, actions)))
            self._drafts.clear()
        else:
            self._drafts.append(choices[choice].draft)

    @command
    def play(self, line: str) -> None:
        """Play moves as the terminal reads them, but all or none."""
        self._check_turn()
        self.session.check_line(line)
        self.session.play_line(line)
        self._drafts.clear()

    @command
    def undo(self) -> None:
        self._check_screen()
        if self._drafts:
            self._drafts.pop()
        else:
            self.session.undo()

    @command
    def ready(self) -> None:
        """The awaited person has the screen."""
        if self.session.awaited() is None:
            raise mk.InvalidInput("nobody is waiting for the screen")
        self.session.hand_over()

    @query
    def hint(self) -> Callable[[], list[Json]]:
        """The best turns."""
        self._check_turn()
        session, state = self.session, self.session.state
        return lambda: [display.hint(session, self._controls, one) for one in session.hint(state)]

    @query
    def recall(self, turn: int) -> Json:
        """The picture of a turn of the log."""
        self._check_screen()
        for entry in self.session.log():
            if entry.number == turn and entry.seat != mk.CHANCE:
                before, actions = entry.steps[0].before, [step.action for step in entry.steps]
                return display.turn_picture(self.session, self._controls, before, actions)
        raise mk.InvalidInput(f"the log has no turn {turn}")

    def work(self) -> Job | None:
        if not self.session.bot_to_move():
            return None
        state = self.session.state

        def think() -> Callable[[], None]:
            due = time.monotonic() + PACE_SECONDS
            texts = self.session.think(state)
            time.sleep(max(0, due - time.monotonic()))
            return lambda: self.session.play_bot(texts)

        return think

    def _show(self) -> tuple[Json, list[Choice]]:
        if self._shown is None:
            draft = self._drafts[-1] if self._drafts else None
            self._shown = display.display(self.session, self._controls, draft)
        return self._shown

    def _check_screen(self) -> None:
        if self.session.awaited() is not None:
            raise mk.InvalidInput("the screen must first be handed over")

    def _check_turn(self) -> None:
        self._check_screen()
        if self.session.state.is_terminal():
            raise mk.InvalidInput("the game is over")
        if self.session.bot_to_move():
            raise mk.InvalidInput("a bot is to move")
