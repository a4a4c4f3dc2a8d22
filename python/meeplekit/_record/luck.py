"""The luck of a seeded state, which lets a saved game go on to the future that it had."""

from __future__ import annotations

import json
from typing import NamedTuple

from meeplekit._native import State


class Luck(NamedTuple):
    """A seed, and for a game that starts at a position, the draws made from each pile by then."""

    seed: int
    draws: list[int] | None = None

    def dealt(self, state: State) -> bool:
        """Whether `state` is just as this seed deals it."""
        return state.game.new_initial_state(self.seed).to_json() == state.to_json()

    def state_at(self, start: State) -> State | None:
        """The explicit state `start` under this luck, or None if the two do not fit."""
        if self.draws is None:
            return start.with_chance("seeded", self.seed)
        if start.is_chance_node():
            return None
        chance = {"mode": "seeded", "seed": str(self.seed), "draws": self.draws}
        return State.from_json(json.dumps(json.loads(start.to_json()) | {"chance": chance}))


def luck_of(state: State) -> Luck | None:
    """The luck of a seeded state; None for an explicit one."""
    if state.chance == "explicit":
        return None
    chance = json.loads(state.to_json())["chance"]
    return Luck(int(chance["seed"]), chance["draws"])
