"""Each bot's lead in points, with the luck of the draws taken out."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from meeplekit._experiments.arena.arrays import Arrays
from meeplekit._experiments.arena.intervals import mean_interval
from meeplekit._playing.luck import Draw, luck_of_runs, seeded_draws
from meeplekit._records.record.luck import luck_of
from meeplekit._support.seeds import derive

_TIMED_GAMES = 4


def leads_and_intervals(games: Arrays) -> NDArray[np.float64]:
    """Bots x 3: the mean lead, and the ends of its interval. NaN for a bot that has not played."""
    rows = np.flatnonzero(games._counted)
    leads, bots = game_leads(games, rows.tolist()), games._bots()[rows]
    deals = np.broadcast_to(games._deals()[:, None], bots.shape)
    found = np.full((len(games.names), 3), math.nan)
    for bot in np.unique(bots):
        own = bots == bot
        found[bot] = leads[own].mean(), *mean_interval(leads[own], deals[own])
    return found


def game_leads(games: Arrays, rows: Sequence[int]) -> NDArray[np.float64]:
    """Those rows x players: points less luck, over the others' mean. Alone, over the house."""
    seeds = [derive(games.seed, "luck", int(games.indices[row])) for row in rows]
    luck = luck_of_runs(games.game, _draws(games, rows), seeds)
    points = games.scores[rows] - np.take_along_axis(luck, games.seats[rows], axis=1)
    if (rivals := points.shape[1] - 1) == 0:
        assert games.house_scores is not None
        return np.asarray(points - (games.house_scores[rows, None] - luck[:, 1:]))
    return np.asarray(points - (points.sum(axis=1, keepdims=True) - points) / rivals)


def seconds_needed(games: Arrays) -> float:
    """About how long the leads take, going by a few of the games."""
    rows = range(min(games.games, _TIMED_GAMES))
    runs = (seeded_draws(games._start(row), games.actions[row]) for row in rows)
    games._start(0).evaluate()  # the network is loaded once
    start = perf_counter()
    luck_of_runs(games.game, runs, rows)
    return (perf_counter() - start) * games.games / len(rows)


def _draws(games: Arrays, rows: Sequence[int]) -> Iterator[list[Draw]]:
    """Each game's draws, but for those whose luck would cancel, or would not have mean 0."""
    game, deals = games.game, (games.indices // games._games_a_deal()).tolist()
    sizes = Counter(deals)
    futures = {deals[row]: luck_of(games._start(row)) for row in rows if games._starts is not None}
    sharing = Counter(future.seed for future in futures.values() if future is not None)
    for row in rows:
        # Where `start` gives several deals one future, its draws are a setting of the match.
        if (future := futures.get(deals[row])) is not None and sharing[future.seed] > 1:
            yield []
            continue
        draws = list(seeded_draws(games._start(row), games.actions[row]))
        # Once each bot has had each seat, the luck of the deal itself adds up to nothing.
        if games._starts is None and not 1 < game.num_players() == sizes[deals[row]]:
            draws.append(Draw(game.new_initial_state(chance="explicit"), games._start(row)))
        yield draws
