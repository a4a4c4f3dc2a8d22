"""The next player's expected answer, in words."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable

from meeplekit._native import IllegalAction, State
from meeplekit._playing.analysis.turn import RatedTurn
from meeplekit._records.record.turns import goes_on

_WORLDS = 5


def expected_reply(
    turn: RatedTurn, searched: list[int], best_turn: Callable[[State], list[int]], seed: int
) -> str | None:
    """The next turn in words, if it is the same in most of a few worlds that the mover may be in.

    A reply that needs one particular draw or hidden card is only a guess, and is not told. Past a
    draw the search has none, and `best_turn` stands in for it.
    """
    rng = random.Random(seed)

    def reply_in_a_world() -> str | None:
        world = turn.before.resample(turn.player, rng.getrandbits(64))
        world = world.with_chance("seeded", rng.getrandbits(64))
        world.apply_actions(turn.actions)
        while goes_on(turn.before, world):
            world.apply_actions(best_turn(world))
        if world.is_terminal():
            return None
        world = world.with_chance("explicit")
        try:
            words = world.describe(searched, turn.player)
        except IllegalAction:  # it needs a card that this world did not deal them
            words = ""
        return words or world.describe(best_turn(world), turn.player)

    [(reply, count)] = Counter(reply_in_a_world() for _ in range(_WORLDS)).most_common(1)
    return reply if 2 * count > _WORLDS else None
