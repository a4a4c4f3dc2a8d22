"""A history in whole turns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from meeplekit._native import CHANCE, State

SEPARATOR = "; "


class Turn(NamedTuple):
    """One player's turn, with the draws that came before anybody's next decision."""

    #: The turn's number, from 1; 0 for the deal.
    number: int
    #: The seat, or `CHANCE` for the deal.
    player: int
    #: Its decisions and draws, in order.
    actions: list[int]
    #: The same as text, such as "number 3; take 2; lay c2; draw ss/sw".
    text: str
    #: The position before it, with explicit chance.
    before: State
    #: The position after it, with explicit chance.
    after: State

    def describe(self, player: int | None = None, names: Sequence[str] | None = None) -> str:
        """What happened, in words: all of it, or as `player` may know it."""
        return self.before.describe(self.actions, player, names)

    def effects(self, player: int | None = None) -> list[dict[str, Any]]:
        """The `State.effects` of each action and draw, in order."""
        state, effects = self.before.clone(), []
        for action in self.actions:
            effects += state.effects(action, player)
            state.apply_action(action)
        return effects


class TurnCounter:
    """Follows a game, and tells which turn each step belongs to."""

    def __init__(self) -> None:
        self.number, self.player = 0, CHANCE
        self._turn_number = 0

    def starts_turn(self, state: State) -> bool:
        """Count the step that is about to be played at `state`."""
        mover = (state.current_player(), state.turn_number())
        if mover[0] < 0 or mover == (self.player, self._turn_number):
            return False
        self.player, self._turn_number = mover
        self.number += 1
        return True


def split_turns(start: State, history: Iterable[int]) -> list[Turn]:
    """The turns of a history, from an explicit state."""
    state, counter = start.clone(), TurnCounter()
    runs: list[tuple[int, int, State, list[int], list[str]]] = []
    for action in history:
        if counter.starts_turn(state) or not runs:
            runs.append((counter.number, counter.player, state.clone(), [], []))
        *_, actions, texts = runs[-1]
        actions.append(action)
        texts.append(state.action_to_string(action))
        state.apply_action(action)
    ends = [before.clone() for _, _, before, _, _ in runs[1:]] + [state]
    return [
        Turn(number, player, actions, SEPARATOR.join(texts), before, after)
        for (number, player, before, actions, texts), after in zip(runs, ends, strict=False)
    ]


def goes_on(before: State, after: State) -> bool:
    """Whether the player who was to move at `before` is at `after` too, in the same turn."""
    mover = (before.current_player(), before.turn_number())
    return mover == (after.current_player(), after.turn_number())


def text_of(state: State, actions: Iterable[int]) -> str:
    """A run of actions and draws from an explicit state, as a record writes it."""
    state, texts = state.clone(), []
    for action in actions:
        texts.append(state.action_to_string(action))
        state.apply_action(action)
    return SEPARATOR.join(texts)
