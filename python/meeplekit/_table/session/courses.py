"""The two ways in which a game can run: dealt by the engine, or followed at a real table."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import meeplekit as mk
from meeplekit._records.record.luck import luck_of
from meeplekit._records.record.reading import play_text
from meeplekit._table.session.correction import Correction, deal_length

#: A real table plays the printed game.
FOLLOWED_RULES = "published"


class Step(NamedTuple):
    """A decision or a draw, and the position before it, with explicit chance."""

    before: mk.State
    action: int


class Course(Protocol):
    """A game's steps so far, and the means to add to them."""

    #: How the name of its file ends.
    suffix: str
    #: What the bots' luck is derived from.
    seed: int

    @property
    def state(self) -> mk.State:
        """A copy of the latest position."""

    @property
    def steps(self) -> Sequence[Step]: ...

    def options(self) -> list[str]:
        """The text of each step that may come next."""

    def apply(self, text: str) -> None:
        """Play a step, and whatever draws are not for the caller to give."""

    def rewind(self, length: int) -> None:
        """Take back steps until `length` are left."""

    def describe(self, steps: Sequence[Step], viewer: int | None, names: Sequence[str]) -> str:
        """A run of steps in words."""

    def to_text(self) -> str:
        """The contents of its file."""


class Dealt:
    """Plays into a record.

    Each draw follows from the seed and the position alone, so the same moves meet the same future
    after an undo or a resume.
    """

    suffix = ".txt"

    def __init__(self, record: mk.Record) -> None:
        self.record = record
        luck = luck_of(record.state)
        self.seed = 0 if luck is None else luck.seed
        self.steps: list[Step] = []
        self._settle()

    @property
    def state(self) -> mk.State:
        return self.record.state

    def options(self) -> list[str]:
        state = self.state
        return [*map(state.action_to_string, state.legal_actions())]

    def apply(self, text: str) -> None:
        self.record.apply_action(play_text(self.state, text))
        self._settle()

    def rewind(self, length: int) -> None:
        while len(self.record.history()) > length:
            self.record.undo()
        del self.steps[length:]

    def describe(self, steps: Sequence[Step], viewer: int | None, names: Sequence[str]) -> str:
        return steps[0].before.describe([step.action for step in steps], viewer, names)

    def to_text(self) -> str:
        return self.record.to_text()

    def _settle(self) -> None:
        """Make the pending draws of a record that has no seed, and bring `steps` up to date."""
        while (state := self.state).is_chance_node():
            outcomes, odds = zip(*state.chance_outcomes(), strict=True)
            self.record.apply_actions(random.Random(state.key()).choices(outcomes, odds))
        last = self.steps[-1] if self.steps else None
        state = self.record.start if last is None else last.before.child(last.action)
        for action in self.record.history()[len(self.steps) :]:
            self.steps.append(Step(state, action))
            state = state.child(action)


class Followed:
    """Tells a follower what one player saw, draws included."""

    suffix = ".json"
    seed = 0

    def __init__(self, follower: mk.Follower) -> None:
        self.follower = follower
        #: While an earlier turn is entered again, `follower` is only a draft.
        self.correction: Correction | None = None
        # The game before the last correction, until any other change is made.
        self._uncorrected: mk.Follower | None = None
        self._refresh()

    @property
    def state(self) -> mk.State:
        return self.follower.state

    def options(self) -> list[str]:
        return self.follower.options()

    def apply(self, text: str) -> None:
        try:
            self.follower.apply(text)
        except mk.Error as refusal:
            if not any(option.startswith("trick ") for option in self.options()):
                raise
            # Most of the Tricks in a real box are in no deck of ours.
            raise mk.IllegalAction(
                f"{refusal}; the option components can add a Trick, "
                "and tricks=NAME,NAME plays with those alone"
            ) from None
        self._refresh()

    def rewind(self, length: int) -> None:
        if extra := len(self.follower.seen) - length:
            self.follower.undo(extra)
            self._refresh()

    def describe(self, steps: Sequence[Step], viewer: int | None, names: Sequence[str]) -> str:
        # The guess at the hidden cards may change between two steps, so they need not chain.
        runs: list[tuple[mk.State, list[int]]] = []
        after = None
        for before, action in steps:
            if before != after:
                runs.append((before, []))
            runs[-1][1].append(action)
            after = before.child(action)
        told = (start.describe(actions, self.follower.player, names) for start, actions in runs)
        return " ".join(filter(None, told))

    def to_text(self) -> str:
        return (self.correction.original if self.correction else self.follower).to_json()

    def correct(self, length: int) -> None:
        """Go back to the turn that starts after so many steps, to enter it again."""
        correction = self.correction or Correction(self.follower.clone())
        correction.reopen(self.follower, length)
        self.correction = correction
        self._refresh()

    def set_up_again(self, start: mk.Follower) -> None:
        """Play the game so far from another start."""
        correction = self.correction or Correction(self.follower.clone())
        correction.reopen(self.follower, deal_length(self.follower))
        self.follower, self.correction = start, correction
        self._replay(correction)

    def catch_up(self) -> bool:
        """If the turn that is being corrected has been entered, play those that followed it."""
        if self.correction is None or not self.correction.is_entered(self.follower):
            return False
        del self.correction.turns[0]
        self._replay(self.correction)
        return True

    def drop_waiting(self) -> None:
        """End the correction without the turns that wait."""
        if self.correction is None:
            raise mk.InvalidInput("no turn is being corrected")
        self.correction.turns.clear()
        self._replay(self.correction)

    def can_restore(self) -> bool:
        """Whether a correction is the last thing that was done."""
        if self.correction is not None:
            return len(self.steps) <= self.correction.length
        return self._uncorrected is not None

    def restore(self) -> None:
        """Have the game as it was before the correction that is under way, or has just ended."""
        original = self._uncorrected if self.correction is None else self.correction.original
        if original is None:
            raise mk.InvalidInput("there is no correction to take back")
        self.follower, self.correction = original, None
        self._refresh()

    def _replay(self, correction: Correction) -> None:
        correction.replay(self.follower)
        self.correction = correction if correction.turns else None
        self._refresh()
        self._uncorrected = correction.original

    def _refresh(self) -> None:
        self.steps = [Step(*step) for step in self.follower.steps()]
        self._uncorrected = None
