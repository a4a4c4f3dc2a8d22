"""Mends a slip in a followed game, and keeps what was entered after it."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field

import meeplekit as mk
from meeplekit._records.record.turns import TurnCounter, goes_on


@dataclass
class Correction:
    """The turns that wait while a follower is taken back to one of them.

    Turns are replayed whole or not at all, so that no step can slide into another player's turn.
    """

    #: The game as it was, which its file keeps until no turn waits.
    original: mk.Follower
    #: The texts of the turn to enter again, then of each later one.
    turns: list[list[str]] = field(default_factory=list)
    #: The number of steps before the first of them.
    length: int = 0
    #: Why the first no longer fits; None if the player asked to enter it again.
    cause: str | None = None

    def reopen(self, follower: mk.Follower, length: int) -> None:
        """Take `follower` back to so many steps. Its later turns wait, ahead of any others."""
        if self.turns:
            _cut(follower, self.length)  # a turn that was half entered again still waits
        counter, turns = TurnCounter(), list[list[str]]()
        for (before, _), text in [*zip(follower.steps(), follower.seen, strict=True)][length:]:
            if counter.starts_turn(before) or not turns:
                turns.append([])
            turns[-1].append(text)
        _cut(follower, length)
        self.turns[:0] = turns
        self.length, self.cause = len(follower.seen), None

    def is_entered(self, follower: mk.Follower) -> bool:
        """Whether the first turn has been replaced. The last need not be finished."""
        entered = follower.steps()[self.length :]
        if not entered or len(self.turns) == 1:
            return bool(entered)
        # More than one turn may have been typed, if one had been left out.
        latest = next((state for state, _ in entered[::-1] if not state.is_chance_node()), None)
        return _has_ended(latest or entered[0][0], follower.state)

    def replay(self, follower: mk.Follower) -> None:
        """Play the waiting turns, up to the first that does not fit."""
        while self.turns:
            self.length = len(follower.seen)
            try:
                _play_turn(follower, self.turns[0], whole=len(self.turns) > 1)
            except mk.Error as refusal:
                _cut(follower, self.length)
                self.cause = str(refusal)
                return
            del self.turns[0]


def deal_length(follower: mk.Follower) -> int:
    """How many of its steps are the draws that set the table up."""
    dealing = itertools.takewhile(is_dealing, (before for before, _ in follower.steps()))
    return len([*dealing])


def is_dealing(state: mk.State) -> bool:
    return state.phase() in ("setup", "deal")


def _play_turn(follower: mk.Follower, texts: list[str], whole: bool) -> None:
    start = follower.state
    for count, text in enumerate(texts):
        if count and _has_ended(start, follower.state):
            raise mk.IllegalAction(f"{text!r}: the turn is over before it")
        follower.apply(text)
    if whole and not _has_ended(start, follower.state):
        raise mk.IllegalAction("the turn now needs a further step")


def _has_ended(start: mk.State, state: mk.State) -> bool:
    """Whether the turn that began at `start` is over, with the draws that follow it."""
    return not (state.is_chance_node() or goes_on(start, state))


def _cut(follower: mk.Follower, length: int) -> None:
    follower.undo(max(len(follower.seen) - length, 0))
