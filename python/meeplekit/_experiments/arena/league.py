"""What a tournament found."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from meeplekit._experiments.arena import chart
from meeplekit._experiments.arena.games import Games, finite
from meeplekit._experiments.arena.match import Match, Played
from meeplekit._experiments.arena.ratings import Meetings, Ratings
from meeplekit._native import InvalidInput, State
from meeplekit._support.terminal import printable, table


class TournamentResult(Games):
    """The games of a tournament, and the bots' Elo ratings, whose mean is 0.

    Intervals are 95% confidence intervals, as (low, high). `str(result)` is a table.
    """

    def __init__(
        self,
        match: Match,
        games: Iterable[Played],
        interrupted: bool,
        starts: Mapping[int, State | None],
        resumed: int = 0,
    ) -> None:
        played, bots = list(games), len(match.names)
        super().__init__(match, played, interrupted, starts, resumed)
        #: Games x players: which of `names` each column of `scores` and the like is.
        self.bots = self._by_bot((match.lineup(game.number) for game in played), np.int64)
        meetings = self._meetings(match)
        counts, points = (meetings.by_bot(at, bots) for at in (meetings.counts, meetings.points))
        np.fill_diagonal(counts, 0)
        #: Bots x bots, in the order of `names`: how often two were compared.
        self.meetings = counts.astype(np.int64)
        #: Bots x bots: the share of their `meetings` in which the row's bot finished ahead, a tie
        #: counting half; NaN for two that never met.
        self.cross_table = np.divide(points, counts, np.full_like(counts, np.nan), where=counts > 0)

        self._fit = Ratings(meetings, bots)
        self._order: list[int] = np.argsort(-self._fit.elo, kind="stable").tolist()
        #: Each bot's Elo rating by name, the strongest first. Their mean is 0.
        self.ratings = {self.names[bot]: float(self._fit.elo[bot]) for bot in self._order}
        #: The interval of each of `ratings`. To tell two bots apart, use `lead`.
        self.intervals = {self.names[bot]: self._fit.interval(bot) for bot in self._order}

    def lead(self, bot: str, rival: str) -> tuple[float, tuple[float, float]]:
        """One bot's rating less another's, and the interval of that difference."""
        for name in (bot, rival):
            if name not in self.names:
                raise InvalidInput(f"no bot is called {name!r:.60}; they are {self.names}")
        interval = self._fit.interval(self.names.index(bot), self.names.index(rival))
        return self.ratings[bot] - self.ratings[rival], interval

    def to_svg(self) -> str:
        """A chart of the ratings and their intervals."""
        return chart.draw(self._title(), self.ratings, self.intervals)

    _repr_svg_ = to_svg

    def to_json(self, leads: bool = False) -> str:
        """What `--json` prints: the ratings and each game's result, with null for what is not
        known. `leads` adds each bot's `lead` and `lead_interval`.
        """
        bots = [
            {
                "name": name,
                "rating": self.ratings[name],
                "interval": finite(self.intervals[name]),
                "cross_table": finite(self.cross_table[bot]),
                "meetings": self.meetings[bot].tolist(),
            }
            for bot, name in enumerate(self.names)
        ]
        return json.dumps(self._summary(bots, leads, tables=self.bots.tolist()))

    def _bots(self) -> NDArray[np.int64]:
        return self.bots

    def _games_a_deal(self) -> int:
        return max(self.game.num_players(), 2)

    def _meetings(self, match: Match) -> Meetings:
        """Bots are compared within each game, or within each deal of a solo game."""
        size = match.games_a_deal
        indices, margins = self.indices[self._counted], self._margins()[self._counted]
        deals, rows = np.unique(indices // size, return_inverse=True)
        if match.players == 1:
            margins, alone = np.full((len(deals), size), np.nan), margins[:, 0]
            margins[rows, indices % size] = alone
            rows = np.arange(len(deals))
        mine, theirs = margins[:, :, None], margins[:, None, :]
        met = ~(np.isnan(mine) | np.isnan(theirs) | np.eye(size, dtype=np.bool_))
        counts, points = np.zeros((2, len(deals), size, size))
        np.add.at(counts, rows, met)
        np.add.at(points, rows, met * ((mine > theirs) + (mine == theirs) / 2))
        return Meetings(np.array(match.tables)[deals % len(match.tables)], counts, points)

    def __str__(self) -> str:
        places = [f"{place}." for place in range(1, len(self.names) + 1)]
        rows = [["", "bot", "Elo", "95% interval", "over the next", "games", *places]]
        leads = ["{:+.0f} to {:+.0f}".format(*self.lead(*at)[1]) for at in pairwise(self.ratings)]
        for place, bot, lead in zip(places, self._order, [*leads, ""], strict=True):
            name, games = self.names[bot], (self.bots == bot).any(axis=1).sum()
            rating = [
                f"{self.ratings[name]:+.0f}",
                "{:+.0f} to {:+.0f}".format(*self.intervals[name]),
            ]
            shares = [
                "-" if np.isnan(at) else f"{at:.0%}" for at in self.cross_table[bot, self._order]
            ]
            rows.append([place, printable(name), *rating, lead, str(games), *shares])
        body = table(rows, "><" + ">" * (len(rows[0]) - 2))
        return "\n".join([self._title(), body, *self._sweep_notes(), *self._notes()])

    __repr__ = __str__

    def _sweep_notes(self) -> Iterator[str]:
        for bot in self._order:
            shares = set(self.cross_table[bot, self.meetings[bot] > 0].tolist())
            for share, did, bound in ((1.0, "ahead", "higher"), (0.0, "behind", "lower")):
                if shares == {share}:
                    name = printable(self.names[bot])
                    yield f"Always {did}: {name}, whose true rating may be far {bound}."


TournamentResult.__module__ = "meeplekit"  # so that a pickle gives its public name
