"""Games with their history, as readable text that replays without the generator."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable
from typing import Any, SupportsIndex

from meeplekit._native import Game, IllegalAction, InvalidInput, State
from meeplekit._records.record import reading, writing
from meeplekit._records.record.comments import Comment
from meeplekit._records.record.luck import Luck, luck_of
from meeplekit._records.record.turns import Turn, split_turns
from meeplekit._support.files import StrPath, naming, read_text, write_text

__all__ = ["Record", "Turn"]

MAX_NAME_LENGTH = 1000


class Record:
    """A game from `state` on: who played, each action and each draw.

    The record plays on a copy of `state`, and in its chance mode: a seeded one notes its own draws,
    and with an explicit one the caller applies them. `names` has one for each seat.

    Two records are equal if their start, history and names are.
    """

    def __init__(self, state: State, names: Iterable[str] | None = None) -> None:
        if not isinstance(state, State):
            raise InvalidInput(
                f"a record starts from a state, such as game.new_initial_state(), not {state!r:.60}"
            )
        self._state = state.clone()
        self._names = _checked_names(names, state.game.num_players())
        # By seat, the levels that are bots. By its name alone, "easy" is a person.
        self._levels: dict[int, str] = {}
        self._start = state.with_chance("explicit")
        self._luck = luck_of(state)
        self._history: list[int] = []
        self._comments: list[Comment] = []
        # For each action that can be undone: the state before it, and the history's length then.
        self._past: list[tuple[State, int]] = []
        if self._luck is not None and self._luck.dealt(state):
            self._luck = Luck(self._luck.seed)
            self._start = state.game.new_initial_state(chance="explicit")
            self._history = state.game.deal_outcomes(self._luck.seed)

    @property
    def game(self) -> Game:
        """The game, with its options."""
        return self._start.game

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._names

    @names.setter
    def names(self, names: Iterable[str]) -> None:
        self._names = _checked_names(names, self.game.num_players())

    @property
    def start(self) -> State:
        """A copy of the first position, with explicit chance. A whole game's is before the deal."""
        return self._start.clone()

    @property
    def state(self) -> State:
        """A copy of the latest position."""
        return self._state.clone()

    def history(self) -> list[int]:
        """The actions and the draws that lead from `start` to `state`."""
        return list(self._history)

    def turns(self) -> list[Turn]:
        """The history in whole turns. Any deal comes first, as a turn of `CHANCE`."""
        return split_turns(self._start, self._history)

    def apply_action(self, action: SupportsIndex) -> None:
        """Play an action and note it. An illegal one raises `IllegalAction` and is not noted."""
        draws, after = self._state.outcomes_after(action), self._state.child(action)
        self._past.append((self._state, len(self._history)))
        self._history += [operator.index(action), *draws]
        self._state = after

    def apply_actions(self, actions: Iterable[SupportsIndex]) -> None:
        """Play the actions in order: all of them, or none if one is illegal."""
        run = list(actions)
        self.state.apply_actions(run)
        for action in run:
            self.apply_action(action)

    def undo(self) -> int:
        """Take back the latest action, with the draws that the seed gave it, and return its id."""
        if not self._past:
            raise IllegalAction("there is nothing to undo")
        self._state, length = self._past.pop()
        action = self._history[length]
        del self._history[length:]
        return action

    def to_text(self) -> str:
        """The record as versioned text, with a line for each turn. It shows every hidden card."""
        bots = [seat for seat, level in self._levels.items() if self._names[seat] == level]
        turns = self.turns()
        return writing.write(self._start, self._luck, self._names, bots, turns, self._comments)

    @classmethod
    def from_text(cls, text: str) -> Record:
        """Replay and check a record. A fault raises `InvalidInput` with its line and its cause.

        The state is seeded, with the future that the game had, if the text has a seed that agrees
        with its draws. Otherwise its chance is explicit. Its comments are kept for `to_text`.
        """
        start, luck, names, bots, history, comments = reading.read(text)
        record = cls._replayed(start, luck, names, history)
        record._comments, record._levels = comments, {seat: names[seat] for seat in bots}
        return record

    @classmethod
    def _replayed(
        cls, start: State, luck: Luck | None, names: list[str], history: list[int]
    ) -> Record:
        if luck is not None and (state := luck.state_at(start)) is not None:
            record = cls(state, names)
            if record._follows(history) and record._start == start:
                return record
        record = cls(start, names)
        record.apply_actions(history)
        return record

    def save(self, path: StrPath) -> None:
        """Write the text to a file, whole or not at all. Only a record is replaced."""
        write_text(path, self.to_text())

    @classmethod
    def load(cls, path: StrPath) -> Record:
        """`from_text` of a file, in any common encoding."""
        text = read_text(path)
        with naming(path):
            return cls.from_text(text)

    def _follows(self, history: list[int]) -> bool:
        """Play the decisions of `history`, and tell whether the seed gave its draws."""
        while self._history == history[: len(self._history)]:
            if len(self._history) == len(history):
                return True
            self.apply_action(history[len(self._history)])
        return False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        mine, theirs = ((r._start, r._history, r._names) for r in (self, other))
        return mine == theirs

    def __reduce__(self) -> tuple[Any, ...]:
        return Record.from_text, (self.to_text(),)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        turns = sum(turn.player >= 0 for turn in self.turns())
        progress = "over" if self._state.is_terminal() else "unfinished"
        return f"<meeplekit.Record {self.game.name}, {turns} turns, {progress}>"


Record.__module__ = "meeplekit"  # so that a pickle names only the public API


def _checked_names(names: Iterable[str] | None, seats: int) -> tuple[str, ...]:
    if names is None:
        return tuple(map(writing.default_name, range(seats)))
    given = (names,) if isinstance(names, str) else tuple(names)
    if len(given) != seats:
        raise InvalidInput(f"names must have one for each of {seats} seats, not {len(given)}")
    for name in given:
        check_name(name)
    return given


def check_name(name: object) -> None:
    """Refuse what a record cannot hold as a player's name."""
    if not isinstance(name, str) or len(name) > MAX_NAME_LENGTH:
        raise InvalidInput(
            f"a name must be text of at most {MAX_NAME_LENGTH} characters, not {name!r:.60}"
        )
    if re.search("[\ud800-\udfff]", name):
        raise InvalidInput(
            f"the name {name!r:.60} has a byte that is not UTF-8; "
            "set the terminal to UTF-8, or spell the name without it"
        )
