"""Deals that tell nothing new: a `start` can give one position again, and bots may have no luck."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from meeplekit._experiments.arena.match import Match, Played
from meeplekit._native import State


class Repeats:
    """Is shown the deals in their order."""

    def __init__(self, match: Match, starts: Mapping[int, State | None]) -> None:
        self._match, self._starts = match, starts
        # Hashes: for each game, those of the futures with which it was played.
        self._seen: dict[int, set[int]] = {}

    def is_repeat(self, games: Sequence[Played]) -> bool:
        """Whether all these games of one deal were played before, by the same bots.

        A deal counts whole or not at all, so that the seats stay balanced.
        """
        start = self._starts.get(games[0].number // self._match.games_a_deal)
        if start is None:
            return False
        position, future, repeat = start.key(), hash(start.to_json()), True
        for game in games:
            course = (position, self._match.lineup(game.number), bytes(game.actions))
            futures = self._seen.setdefault(hash(course), set())
            if future not in futures and (not futures or _meets_chance(start, game.actions)):
                futures.add(future)
                repeat = False
        return repeat


def _meets_chance(start: State, actions: Iterable[int]) -> bool:
    """If so, the same actions under another future are another sample of the game's luck."""
    state = start.with_chance("explicit")
    for action in actions:
        state.apply_action(action)
        if state.is_chance_node():
            return True
    return False
