"""What the next player is expected to answer."""

from __future__ import annotations

from collections import Counter

from meeplekit._native import IllegalAction
from meeplekit._playing.analysis.judge import Judge
from meeplekit._playing.analysis.turn import RatedTurn
from meeplekit._records.record.turns import goes_on

_WORLDS = 5


def expected_reply(judge: Judge, turn: RatedTurn) -> str | None:
    """The next turn in words, if it is the same in most of a few worlds that the mover may be in.

    A reply that needs one particular draw or hidden card is only a guess, and is not told.
    """
    replies = Counter(_reply_in_a_world(judge, turn) for _ in range(_WORLDS))
    [(reply, count)] = replies.most_common(1)
    return reply if 2 * count > _WORLDS else None


def _reply_in_a_world(judge: Judge, turn: RatedTurn) -> str | None:
    world = judge.sample_world().with_chance("seeded", judge.next_seed())
    world.apply_actions(turn.actions)
    while goes_on(turn.before, world):
        world.apply_actions(judge.greedy_turn(world))
    if world.is_terminal():
        return None
    world = world.with_chance("explicit")
    try:
        searched = world.describe(judge.replies[tuple(turn.actions)], turn.player)
    except IllegalAction:  # it needs a card that this world did not deal them
        searched = ""
    return searched or world.describe(judge.greedy_turn(world), turn.player)
