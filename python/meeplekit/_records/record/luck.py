"""The luck of a seeded state, which lets a saved game go on to the future that it had."""

from __future__ import annotations

from typing import NamedTuple

from meeplekit._native import State


class Luck(NamedTuple):
    """A seed, and for a game that starts at a position, the draws made from each pile by then."""

    seed: int
    draws: list[int] | None = None

    def dealt(self, state: State) -> bool:
        """Whether `state` is just as this seed deals it."""
        dealt = state.game.new_initial_state(self.seed)
        return dealt == state and luck_of(dealt) == luck_of(state)

    def state_at(self, start: State) -> State | None:
        """The explicit state `start` under this luck, or None if the two do not fit."""
        if self.draws is None:
            return start.with_chance("seeded", self.seed)
        return None if start.is_chance_node() else start._with_luck(self.seed, self.draws)


def luck_of(state: State) -> Luck | None:
    """The luck of a seeded state; None for an explicit one."""
    luck = state._luck()
    return None if luck is None else Luck(*luck)
