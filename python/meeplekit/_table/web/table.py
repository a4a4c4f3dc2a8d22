"""The screens of a game: played for the first time, or again from a mistake."""

from __future__ import annotations

import functools
import time
from collections.abc import Callable
from typing import Any

import meeplekit as mk
from meeplekit._table.session import Session
from meeplekit._table.session.courses import Followed
from meeplekit._table.session.seats import Seats, recorded_seats
from meeplekit._table.web import display
from meeplekit._table.web.controls import Beat, Choice, Spots
from meeplekit._table.web.games import controls_for
from meeplekit._table.web.review import ReviewScreen
from meeplekit._table.web.screen import Job, Json, Screen, command, query
from meeplekit.render.words import in_plain_words

#: How long the turn that replaces a mistake is judged for.
JUDGE_SECONDS = 1.5

_PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}
# How long a beat is shown: the least, the most, and how fast its words are skimmed.
_LEAST_SECONDS, _MOST_SECONDS, _LETTERS_A_SECOND = 0.55, 2.2, 60


class Table(Screen):
    script = "table"
    session: Session

    def __init__(self, session: Session) -> None:
        self.session = session
        self._controls = controls_for(session.state.game)
        # The stages of a move that is half entered.
        self._drafts: list[Any] = []
        # What is still to be shown of a bot's turn, which is played and saved already.
        self._beats: list[Beat] = []
        self._review: tuple[str, Screen] | None = None
        self._shown: tuple[Json, list[Choice]] | None = None

    def page(self) -> Json:
        page = self._show()[0]
        offers = ["review"] if self.session.following else ["review", "rematch"]
        return page | {
            "after": offers if page["status"] == "over" else [],
            "paces": _PACES if self.session.bots else {},
        }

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
            self._beats.clear()

    @command
    def skip(self) -> None:
        """Show no more of the bot's turn."""
        self._beats.clear()

    @query
    def pace(self, pace: str) -> None:
        if pace not in _PACES:
            raise mk.InvalidInput(f"the paces are {', '.join(_PACES)}")
        self.host.pace = _PACES[pace]

    @command
    def rematch(self) -> Screen:
        """The same game with a new deal, and everybody a seat further on."""
        self._check_over()
        if self.session.following:
            raise mk.InvalidInput("a followed game has no rematch")
        game = self.session.state.game
        players = game.num_players()
        seats = self.session.seats.reordered([(seat - 1) % players for seat in range(players)])
        return Table(Session.dealt(mk.Record(game.new_initial_state()), seats))

    @command
    def review(self) -> Screen:
        """Only at the end, as it shows every hidden card."""
        self._check_over()
        session, text = self.session, self.session.course.to_text()
        if self._review is None or self._review[0] != text:
            played: mk.Record | mk.Follower
            if isinstance(session.course, Followed):
                played, seats = mk.Follower.from_json(text), None
            else:
                played, seats = mk.Record.from_text(text), session.seats

            def reviewer(report: Callable[[int, int], None]) -> mk.Review:
                return mk.review(played, names=session.labels, report=report, progress=False)

            retry = functools.partial(Retry, seats)
            self._review = text, ReviewScreen(played.game.title, reviewer, retry, self)
        return self._review[1]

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
        if self._beats:
            words = self._beats[0].words
            seconds = 0 if words else len(self._show()[0]["prompt"]) / _LETTERS_A_SECOND
            return functools.partial(self._dwell, max(_LEAST_SECONDS, min(seconds, _MOST_SECONDS)))
        if self.session.bot_to_move():
            return functools.partial(self._think, self.session.state)
        return None

    def _think(self, state: mk.State) -> Callable[[], None]:
        return functools.partial(self._play_bot, self.session.think(state))

    def _play_bot(self, texts: list[str]) -> None:
        first = len(self.session.course.steps)
        self.session.play_bot(texts)
        if self.host.pace:
            self._beats = [
                beat._replace(since=first + beat.since, until=first + beat.until)
                for beat in self._controls.beats(self.session.course.steps[first:])
            ]

    def _dwell(self, seconds: float) -> Callable[[], None]:
        time.sleep(seconds * self.host.pace)
        return self._next_beat

    def _next_beat(self) -> None:
        del self._beats[0]

    def _show(self) -> tuple[Json, list[Choice]]:
        if self._shown is None:
            draft, beat = self._drafts[-1] if self._drafts else None, next(iter(self._beats), None)
            self._shown = display.display(self.session, self._controls, self._offer, draft, beat)
        return self._shown

    def _offer(self, draft: Any, spots: Spots) -> tuple[str, list[Choice]]:
        state, controls = self.session.state.with_chance("explicit"), self._controls
        return controls.prompt(state, draft), [*controls.choices(state, draft, spots)]

    def _check_over(self) -> None:
        if not self.session.state.is_terminal():
            raise mk.InvalidInput("the game is not over")

    def _check_screen(self) -> None:
        if self.session.awaited() is not None:
            raise mk.InvalidInput("the screen must first be handed over")

    def _check_turn(self) -> None:
        self._check_screen()
        if self.session.state.is_terminal():
            raise mk.InvalidInput("the game is over")
        if self.session.bot_to_move() or self._beats:
            raise mk.InvalidInput("a bot is to move")


class Retry(Table):
    """A game that goes on from before a mistake, as a new one. The new turn gets a verdict.

    A person takes the seat that erred. With no `seats`, bots take the others.
    """

    def __init__(self, seats: Seats | None, record: mk.Record, review: Screen) -> None:
        self._before, self._origin = record.state.with_chance("explicit"), review
        self._first, mover = len(record.history()), self._before.current_player()
        seats = seats or Seats.among_bots(mover, record.game.num_players())
        super().__init__(Session.dealt(record, seats.with_person_in(mover)))
        self._verdicts: dict[tuple[int, ...], str] = {}

    def page(self) -> Json:
        page, turn, seat = super().page(), self._new_turn(), self._before.current_player()
        played_on = [entry.seat for entry in self.session.log(self._first)].count(seat) > 1
        # A verdict names cards of the hand, so it is for that hand's owner alone.
        if played_on or self.session.viewer != seat or page["status"] == "hand-over":
            return page | {"lesson": {"text": "", "again": False}}
        text = self._verdicts.get(turn, "Judging your new turn.") if turn else "Find a better turn."
        return page | {"lesson": {"text": text, "again": bool(turn)}}

    def work(self) -> Job | None:
        if (turn := self._new_turn()) and turn not in self._verdicts:
            return functools.partial(self._judge, turn)
        return super().work()

    @command
    def back(self) -> Screen:
        return self._origin

    @command
    def again(self) -> None:
        """Back to the position before the mistake."""
        self._check_screen()
        self._drafts.clear()
        while len(self.session.course.steps) > self._first:
            self.session.undo()
        self._beats.clear()

    def _new_turn(self) -> tuple[int, ...]:
        """The steps that replace the mistake, once that turn is over."""
        entries, state = self.session.log(self._first), self.session.state
        if not entries or entries[0].steps[0].before != self._before:
            return ()
        now, then = ((at.current_player(), at.turn_number()) for at in (state, self._before))
        return () if now == then else tuple(step.action for step in entries[0].steps)

    def _judge(self, turn: tuple[int, ...]) -> Callable[[], None]:
        record = mk.Record(self._before)
        record.apply_actions(turn)
        [judged] = mk.review(record, JUDGE_SECONDS, progress=False).turns
        verdict = in_plain_words(record.game, judged.verdict, self.session.labels)
        return lambda: self._verdicts.update({turn: verdict})


def shown_review(review: mk.Review) -> Screen:
    """The screen of a review that is made already."""
    seats = None if review.record is None else recorded_seats(review.record, open_files=False)
    return ReviewScreen(review.game.title, lambda _: review, functools.partial(Retry, seats))
