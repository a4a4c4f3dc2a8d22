"""A game between people and bots, apart from any screen. The terminal and the page both use it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import meeplekit as mk
from meeplekit._records.record.reading import play_text
from meeplekit._records.record.turns import TurnCounter
from meeplekit._support.blame import blaming
from meeplekit._support.seeds import derive
from meeplekit._table.session import notation
from meeplekit._table.session.courses import Course, Dealt, Followed, Step
from meeplekit._table.session.saving import Saver
from meeplekit._table.session.seats import Seats

HINTS = 3
HINT_SECONDS = 1.0


class Entry(NamedTuple):
    """A turn of the log, or the part of it that was asked for."""

    #: From 1; 0 for the deal.
    number: int
    #: `CHANCE` for the deal.
    seat: int
    steps: list[Step]


class Session:
    """Who plays, whose view is shown, and what may be undone. Each change is saved.

    `names` has one for each seat, and `bots` those that no person plays. `path` is the file that
    the game is resumed from.
    """

    def __init__(
        self,
        course: Course,
        names: Sequence[str],
        bots: Mapping[int, mk.Bot],
        path: Path | None = None,
    ) -> None:
        self.course, self.names, self.bots = course, names, bots
        #: The names as a sentence has them.
        self.labels = self.seats.labels()
        self.saver = Saver(course, path)
        #: What the people should be told about their file. Whoever tells them empties it.
        self.notices: list[str] = []
        self._failure: str | None = None
        # The number of steps before each line that a person played.
        self._lines: list[int] = []
        if isinstance(course, Followed):
            self._people: list[int] = [course.follower.player]
        else:
            self._people = [seat for seat in range(len(names)) if seat not in bots]
        mover = self.state.current_player()
        #: The person who has the screen; None among bots alone, when nothing is secret.
        self.viewer = min(self._people, key=lambda seat: (seat - mover) % len(names), default=None)

    @classmethod
    def dealt(cls, record: mk.Record, seats: Seats, path: Path | None = None) -> Session:
        """Plays on in `record`, which takes the seats' names."""
        session = cls(Dealt(record), seats.names, seats.bots, path)
        seats.write_into(record)  # once the session knows what the file holds, so that it is saved
        return session

    @classmethod
    def followed(cls, follower: mk.Follower, path: Path | None = None) -> Session:
        names = [f"player {seat}" for seat in range(follower.game.num_players())]
        return cls(Followed(follower), names, {}, path)

    @property
    def seats(self) -> Seats:
        return Seats([*self.names], {**self.bots})

    @property
    def unsaved(self) -> bool:
        """Whether the last change could not be saved."""
        return self._failure is not None

    @property
    def state(self) -> mk.State:
        """A copy of the latest position, secrets and all."""
        return self.course.state

    @property
    def following(self) -> bool:
        """Whether the game is played elsewhere, and one person enters all of it."""
        return isinstance(self.course, Followed)

    def bot_to_move(self) -> bool:
        return self.state.current_player() in self.bots

    def awaited(self) -> int | None:
        """The person who is to move but must first be handed the screen, as it holds a secret."""
        state = self.state
        mover = state.current_player()
        if mover == self.viewer or mover not in self._people or not state.game.has_secrets:
            return None
        # Not the views, which differ even where a player's secrets are an empty list.
        return None if state.to_text(mover) == state.to_text(self.viewer) else mover

    def hand_over(self) -> None:
        """Show the view of the person who is to move."""
        if (mover := self.state.current_player()) in self._people:
            self.viewer = mover

    def think(self, state: mk.State) -> list[str]:
        """The rest of a bot's turn at `state`. It changes nothing, so it may run beside the rest.

        The bot's luck follows from the seed and what it knows, so it repeats after an undo.
        """
        seat, turn, seed = state.current_player(), state.turn_number(), self.course.seed
        bot, draft, texts = self.bots[seat], Dealt(mk.Record(state)), []
        failed = f"the bot {self.names[seat]} failed:"
        with blaming(failed):
            bot.restart(derive(seed, "bot", state.key(seat)))
        while (state.current_player(), state.turn_number()) == (seat, turn):
            world = state.resample(seat, derive(seed, "world", state.key(seat)))
            with blaming(failed):
                state.child(action := bot.step(world))
            texts.append(state.action_to_string(action))
            draft.apply(texts[-1])
            state = draft.state
        return texts

    def play_bot(self, texts: Sequence[str]) -> None:
        """Play what `think` gave."""
        for text in texts:
            self.course.apply(text)
        self._changed()

    def play_line(self, line: str) -> None:
        """Play a person's moves. After a mistake, only those up to a dealt draw stay played."""
        course, seat = self.course, self.state.current_player()
        first = kept = len(course.steps)
        try:
            for typed in notation.split_moves(line):
                if not self.following and course.state.current_player() != seat:
                    raise mk.InvalidInput(f"{typed!r:.60}: your turn is over before it")
                for text in notation.spell_out(typed, course.state, course.options()):
                    before = len(course.steps)
                    course.apply(text)
                    # Taking a draw back would let a wrong guess tell what comes.
                    if len(course.steps) > before + 1:
                        kept = len(course.steps)
            kept = len(course.steps)
        finally:
            course.rewind(kept)
            if kept > first:
                self._lines.append(first)
                self._changed()

    def check_line(self, line: str) -> None:
        """Refuse a line that `play_line` might play only in part, or that plays nothing."""
        state = self.state.with_chance("explicit")
        seat, moves = state.current_player(), notation.split_moves(line)
        if not moves:
            raise mk.InvalidInput("type a move")
        for typed in moves:
            if state.current_player() != seat:
                raise mk.InvalidInput(f"{typed!r:.60}: a draw or another turn comes before it")
            options = [*map(state.action_to_string, state.legal_actions())]
            for text in notation.spell_out(typed, state, options):
                play_text(state, text)

    def can_undo(self) -> bool:
        return self._undo_point() is not None

    def undo(self) -> None:
        """Take back the last line that a person played, and whatever followed it."""
        if (length := self._undo_point()) is None:
            raise mk.InvalidInput("there is no move of yours to undo")
        del self._lines[-1:]
        self.course.rewind(length)
        self._changed()

    def revised(self) -> None:
        """Take note that a followed game was set up, or that its past was changed."""
        assert isinstance(self.course, Followed)
        self.viewer = self.course.follower.player
        self._people, self._lines = [self.viewer], []
        self._changed()

    def hint(self, state: mk.State) -> list[mk.RatedTurn]:
        """The best turns at `state` for the viewer. It changes nothing."""
        if state.current_player() != self.viewer:
            raise mk.InvalidInput("there is a hint only when the decision is yours")
        return mk.analyse(state, top=HINTS, seconds=HINT_SECONDS)

    def log(self, since: int = 0, until: int | None = None) -> list[Entry]:
        """The turns, from one step up to another."""
        entries: list[Entry] = []
        counter = TurnCounter()
        for index, step in enumerate(self.course.steps[:until]):
            starts = counter.starts_turn(step.before)
            if index >= since:
                if starts or not entries:
                    entries.append(Entry(counter.number, counter.player, []))
                entries[-1].steps.append(step)
        return entries

    def describe(self, entry: Entry, names: Sequence[str]) -> str:
        """A turn in words, as the viewer may know it."""
        return self.course.describe(entry.steps, self.viewer, names)

    def save(self) -> None:
        """Save now; `OSError` if no place takes the game."""
        if (moved := self.saver.save()) is not None:
            self.notices.append(moved)

    def _undo_point(self) -> int | None:
        if self._lines:
            return self._lines[-1]
        steps = self.course.steps
        for index in reversed(range(len(steps))):
            if self.following or steps[index].before.current_player() in self._people:
                return index
        return None

    def _changed(self) -> None:
        if self.awaited() is None:
            self.hand_over()
        try:
            self.save()
            if self._failure is not None:
                self.notices.append(f"the game is saved again, in {self.saver.path}")
            self._failure = None
        except OSError as error:
            if self._failure != error.strerror:
                self.notices.append(f"cannot save: {error}")
            self._failure = error.strerror
