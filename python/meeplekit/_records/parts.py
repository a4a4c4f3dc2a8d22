"""A record or a followed game, cut wherever a player has news to act on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from meeplekit._native import Follower, State
from meeplekit._records.record import Record
from meeplekit._records.record.turns import SEPARATOR, TurnCounter


class Step(NamedTuple):
    """A decision or a draw, and the position before it, with explicit chance."""

    before: State
    action: int
    #: As the record has it, or as the follower saw it.
    text: str


class Part(NamedTuple):
    """A run of decisions that a player makes with no news in between, and the draws after it."""

    #: The turn's number in the record; 0 for the deal, which is draws alone.
    number: int
    #: The position before it.
    state: State
    steps: list[Step]

    @property
    def player(self) -> int:
        return self.state.current_player()

    @property
    def text(self) -> str:
        return SEPARATOR.join(step.text for step in self.steps)

    @property
    def decisions(self) -> list[int]:
        return [step.action for step in self.steps if not step.before.is_chance_node()]

    @property
    def actions(self) -> list[int]:
        """The decisions and the draws, as far as they can be played from `state`."""
        return next(self._runs(), (None, []))[1]

    def describe(self, viewer: int | None, names: Sequence[str]) -> str:
        told = (start.describe(actions, viewer, names) for start, actions in self._runs())
        return " ".join(filter(None, told))

    def _runs(self) -> Iterator[tuple[State, list[int]]]:
        """A follower's guess at the hidden cards may change between two steps."""
        start, after, actions = self.state, self.state, list[int]()
        for step in self.steps:
            if step.before != after:
                yield start, actions
                start, actions = step.before, []
            actions.append(step.action)
            after = step.before.child(step.action)
        yield start, actions


def split_parts(game: Record | Follower) -> list[Part]:
    """All its steps, in order. A turn that goes on after a draw has several parts."""
    counter, parts = TurnCounter(), list[Part]()
    for step in _steps(game):
        is_new = counter.starts_turn(step.before) or not parts
        if is_new or (parts[-1].steps[-1].before.is_chance_node() > step.before.is_chance_node()):
            parts.append(Part(counter.number, step.before, []))
        parts[-1].steps.append(step)
    return parts


def _steps(game: Record | Follower) -> Iterator[Step]:
    if isinstance(game, Follower):
        for (state, action), text in zip(game.steps(), game.seen, strict=True):
            yield Step(state, action, text)
        return
    state = game.start
    for action in game.history():
        yield Step(state, action, state.action_to_string(action))
        state = state.child(action)
