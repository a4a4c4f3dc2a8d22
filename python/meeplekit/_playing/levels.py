"""Five opponents, from one that a newcomer can beat to the search."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import meeplekit
from meeplekit._native import InvalidInput, State, States
from meeplekit._support.seeds import checked_seed, derive

#: Each level in a player's words, the weakest first.
LEVELS = {
    "beginner": "Sees few of its possible turns, and often misses a much better one",
    "easy": "Plays sensible turns, but overlooks many better ones",
    "medium": "Usually finds a good turn, and does not think ahead",
    "hard": "Overlooks little, and thinks a short way ahead",
    "expert": "Thinks further ahead, and seldom errs",
}

# These numbers were set by hand, so that `python benches/levels.py` finds each level ahead of the
# one below in 65% to 90% of games.

#: The levels that are the search.
SEARCHING = {"hard": "mcts:simulations=50", "expert": "mcts:simulations=600"}
#: The others: in each game, the share of their choices that they notice, and the points that an
#: overlooked choice must gain for them to see it anyway.
OVERLOOKING = {
    "beginner": {"five_tribes": (0.24, 11), "grand_carnival": (0.08, 7), "al_cabohne": (0.5, 4)},
    "easy": {"five_tribes": (0.47, 7), "grand_carnival": (0.25, 3), "al_cabohne": (0.7, 2)},
    "medium": {"five_tribes": (0.9, 2), "grand_carnival": (0.7, 1), "al_cabohne": (0.83, 1)},
}

_TURNS, _PADDING = 32, -1
# Where a turn has a main choice, people overlook that. A turn of Al Cabohne is a run of small
# choices, and they overlook each of those: so they leave things undone, and do nothing pointless.
_STEP_BY_STEP = {"al_cabohne"}


class OverlookingBot:
    """Notices only some of the good turns, and plays the best of those to its end."""

    def __init__(self, level: str) -> None:
        self.name = level
        self.restart(0)

    def __repr__(self) -> str:
        return f"<meeplekit bot {self.name}>"

    def restart(self, seed: int | None = None) -> None:
        self._seed = checked_seed(seed)
        # The chosen turn's actions, each by the key of the view in which it is played.
        self._plan: dict[int, int] = {}

    def step(self, state: State) -> int:
        if not isinstance(state, State):
            raise TypeError(f"state must be a State, not {state!r:.60}")
        if (mover := state.current_player()) < 0:
            cause = "the game is over" if state.is_terminal() else "a draw must be settled first"
            raise InvalidInput(f"no player is to move: {cause}")
        if (view := state.key(mover)) not in self._plan:
            ahead, plan = state.with_chance("explicit"), {}
            for action in self._choose(ahead, derive(self._seed, view)):
                plan[ahead.key(mover)] = action
                ahead.apply_action(action)
            self._plan = plan
        return self._plan[view]

    def made_of(self) -> tuple[object, ...]:
        """What a journal knows it by."""
        return self.name, meeplekit.__version__

    def _choose(self, state: State, seed: int) -> list[int]:
        name, rng = state.game.name, random.Random(seed)
        noticed, glaring = OVERLOOKING[self.name][name]
        by_steps = name in _STEP_BY_STEP
        turns = state.best_turns(_TURNS, None if by_steps else 1)  # by what the mover knows
        is_overlooked = defaultdict[int, bool](lambda: rng.random() >= noticed)
        appeal = []
        for rank, (actions, value) in enumerate(
            zip(turns.actions.tolist(), turns.values, strict=True)
        ):
            ideas = sorted(set(actions) - {_PADDING}) if by_steps else [rank]
            appeal.append(value - glaring * sum(is_overlooked[idea] for idea in ideas))
        return turns[appeal.index(max(appeal))][0]


def first_actions(level: str, states: States, seed: Any) -> list[int]:
    """`States.bot_actions` of an overlooking level: what a new bot plays in each state."""
    if isinstance(seed, Iterable) and getattr(seed, "ndim", None) != 0:
        seeds = list(seed)
    else:
        shared = checked_seed(seed)
        seeds = [derive(shared, row) if row else shared for row in range(len(states))]
    if len(seeds) != len(states):
        wanted = f"one number, or one for each of {len(states)} states"
        raise InvalidInput(f"seed must be {wanted}, not {len(seeds)}")
    bot, actions = OverlookingBot(level), []
    for row, state in enumerate(states):
        bot.restart(seeds[row])
        try:
            actions.append(bot.step(state))
        except InvalidInput as error:
            raise InvalidInput(f"state {row}: {error}") from None
    return actions
