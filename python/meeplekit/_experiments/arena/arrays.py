"""The games of an arena or a tournament, as arrays."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from itertools import chain, groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meeplekit._experiments.arena.match import Match, Played
from meeplekit._experiments.arena.repeats import Repeats
from meeplekit._migrations import pickles
from meeplekit._native import InvalidInput, State


class Arrays:
    """Each has a row for each game, and a column for each bot at its table."""

    def __init__(
        self,
        match: Match,
        played: list[Played],
        interrupted: bool,
        starts: Mapping[int, State | None],
        resumed: int,
    ) -> None:
        """`starts` are by deal: empty for the usual ones, and None where a journal does not say."""
        played.sort()
        #: The game, with its options.
        self.game = match.game
        #: The seed that repeats the run: the one given, or else the one drawn.
        self.seed = match.seed
        #: The bots' names.
        self.names = list(match.names)
        self._levels = match.levels()
        #: Whether it stopped before it had played all its games, or had a verdict.
        self.interrupted = interrupted
        #: How many games were played.
        self.games = len(played)
        #: How many of the games came from the journal.
        self.resumed = resumed

        #: Each game's number in the run.
        self.indices = np.array([game.number for game in played], np.int64)
        #: The seed of each game's deal.
        self.seeds = [game.seed for game in played]
        #: Each game's actions.
        self.actions = [game.actions for game in played]
        #: Games x bots at the table: the seat of each.
        self.seats = (np.arange(match.players) + self.indices[:, None]) % match.players
        #: Games x bots at the table: the final points of each.
        self.scores = self._by_bot((game.scores for game in played), np.int64)
        #: Games x bots at the table: each one's share of the win.
        self.returns = self._by_bot((game.returns for game in played), np.float64)
        #: Games x bots at the table: each one's thinking time by the clock.
        self.seconds = self._by_bot((game.seconds for game in played), np.float32)
        #: Games x bots at the table: whether each lost on time.
        self.forfeits = np.zeros(self.seats.shape, np.bool_)
        #: The house's score in each game; None where the rules play no contender.
        self.house_scores: NDArray[np.int64] | None = None
        if played[0].house_score is not None:
            self.house_scores = np.array([game.house_score for game in played], np.int64)
        for row, game in enumerate(played):
            if game.forfeit is not None:
                self.forfeits[row] = self.seats[row] == game.forfeit
        deals = (game.number // match.games_a_deal for game in played)
        self._starts = [starts[deal] for deal in deals] if starts else None
        # The rows that the statistics count.
        self._counted = _counted(match, played, starts)
        #: How many games only repeat another deal's, and are left out of the statistics.
        self.repeats = self.games - int(self._counted.sum())

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(pickles.arena_result(saved))

    def _bots(self) -> NDArray[np.int64]:
        """Which bot each column is, in each game."""
        return np.broadcast_to(np.arange(len(self.names)), self.seats.shape)

    def _games_a_deal(self) -> int:
        return self.game.num_players()

    def _deals(self) -> NDArray[np.int64]:
        """The deal of each game that counts."""
        return self.indices[self._counted] // self._games_a_deal()

    def _by_bot(self, by_seat: Iterable[Iterable[float]], dtype: type[Any]) -> NDArray[Any]:
        values = np.fromiter(chain.from_iterable(by_seat), dtype, self.seats.size)
        return np.take_along_axis(values.reshape(self.seats.shape), self.seats, axis=1)

    def _margins(self) -> NDArray[np.float64]:
        """`Played.margins` of every game."""
        house = 0 if self.house_scores is None else self.house_scores[:, None]
        margins = np.where(self.forfeits.any(axis=1, keepdims=True), 0, self.scores - house)
        return np.where(self.forfeits, -math.inf, margins)

    def _start(self, row: int) -> State:
        if self._starts is None:
            return self.game.new_initial_state(self.seeds[row])
        if (start := self._starts[row]) is None:
            raise InvalidInput(
                "the journal does not hold this game's first position; give load_journal the "
                "run's start"
            )
        return start.clone()


def _counted(
    match: Match, played: list[Played], starts: Mapping[int, State | None]
) -> NDArray[np.bool_]:
    if not starts:
        return np.ones(len(played), np.bool_)
    repeats, counted = Repeats(match, starts), []
    for _, deal in groupby(played, lambda game: game.number // match.games_a_deal):
        games = list(deal)
        counted += [not repeats.is_repeat(games)] * len(games)
    return np.array(counted)
