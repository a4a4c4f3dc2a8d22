"""What an arena found."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

from meeplekit._experiments.arena.games import Games, finite
from meeplekit._experiments.arena.intervals import mean_interval, rate_interval
from meeplekit._experiments.arena.match import Match, Played
from meeplekit._experiments.arena.ratings import elo_of
from meeplekit._experiments.arena.sprt import SPRT, Trial, Verdict
from meeplekit._native import State
from meeplekit._support.terminal import printable, table


class ArenaResult(Games):
    """The games of an arena, and their statistics. Columns are in the bots' order.

    Intervals are 95% confidence intervals, as (low, high). `str(result)` is a table.
    """

    #: The sequential test, if there was one.
    stop: SPRT | None = None
    #: The sequential test's log-likelihood ratio when the match ended.
    llr: float | None = None
    #: The hypothesis that the sequential test accepted: "H1" if the first bot is better, "H0" if it
    #: is not, and None if the games ran out first or there was no test.
    verdict: Verdict | None = None

    def __init__(
        self,
        match: Match,
        games: Iterable[Played],
        interrupted: bool,
        starts: Mapping[int, State | None] | None = None,
        trial: Trial | None = None,
        resumed: int = 0,
    ) -> None:
        super().__init__(match, list(games), interrupted, starts or {}, resumed)
        if trial is not None:
            self.stop, self.llr, self.verdict = trial.test, trial.llr, trial.verdict
        rows, deals = self._counted, self._deals()
        returns, scores, margins = self.returns[rows], self.scores[rows], self._margins()[rows].T
        #: Each bot's mean share of the win.
        self.win_rates: NDArray[np.float64] = returns.mean(axis=0)
        #: Bots x 2: the interval of each of `win_rates`.
        self.intervals = np.array([rate_interval(wins, deals) for wins in returns.T])
        #: Each bot's mean final points.
        self.mean_scores: NDArray[np.float64] = scores.mean(axis=0)
        #: Bots x 2: the interval of each of `mean_scores`.
        self.score_intervals = np.array([mean_interval(points, deals) for points in scores.T])
        ahead = margins[:, None] > margins[None, :]
        #: Bots x bots: how often the row's bot scored strictly more than the column's. It is the
        #: measure to use where the house often wins.
        self.ahead: NDArray[np.float64] = ahead.mean(axis=2)
        #: Bots x bots x 2: the interval of each of `ahead`.
        self.ahead_intervals = np.array([[rate_interval(a, deals) for a in row] for row in ahead])

    @property
    def elo(self) -> float:
        """The first bot's lead over its rivals in Elo: infinite after a sweep, and NaN in solo."""
        return elo_of(float(self._first_scores().mean())) if len(self.names) > 1 else math.nan

    @property
    def elo_interval(self) -> tuple[float, float]:
        """The interval of `elo`."""
        if len(self.names) == 1:
            return math.nan, math.nan
        low, high = rate_interval(self._first_scores(), self._deals())
        return elo_of(low), elo_of(high)

    def to_json(self, leads: bool = False) -> str:
        """What `--json` prints: the statistics and each game's result, with null for an unbounded
        interval. `leads` adds each bot's `lead` and `lead_interval`.
        """
        bots = [
            {
                "name": name,
                "win_rate": self.win_rates[bot],
                "win_interval": self.intervals[bot].tolist(),
                "mean_score": self.mean_scores[bot],
                "score_interval": finite(self.score_intervals[bot]),
                "ahead": self.ahead[bot].tolist(),
                "ahead_intervals": self.ahead_intervals[bot].tolist(),
            }
            for bot, name in enumerate(self.names)
        ]
        [elo], interval = finite([self.elo]), finite(self.elo_interval)
        sprt = self.stop and {**asdict(self.stop), "llr": self.llr, "bounds": self.stop.bounds}
        return json.dumps(
            self._summary(
                bots, leads, elo=elo, elo_interval=interval, sprt=sprt, verdict=self.verdict
            )
        )

    def _first_scores(self) -> NDArray[np.float64]:
        """The share of its rivals that the first bot finished ahead of, a tie counting half."""
        margins = self._margins()[self._counted]
        mine, others = margins[:, :1], margins[:, 1:]
        return np.asarray(((mine > others) + (mine == others) / 2).mean(axis=1))

    def __str__(self) -> str:
        rows = [["bot", "wins", "95% interval", "mean score", "95% interval"]]
        for bot, name in enumerate(map(printable, self.names)):
            wins = "{:.1%} to {:.1%}".format(*self.intervals[bot])
            points = "{:.1f} to {:.1f}".format(*self.score_intervals[bot])
            rows.append(
                [name, f"{self.win_rates[bot]:.1%}", wins, f"{self.mean_scores[bot]:.1f}", points]
            )
        if self.house_scores is not None:
            house, share = f"(the {self.game.house})", max(0.0, 1 - self.win_rates.sum())
            points = f"{self.house_scores[self._counted].mean():.1f}"
            rows.append([house, f"{share:.1%}", "", points, ""])
        if len(self.names) == 2:
            # Where the house wins most games, this is what tells the bots apart.
            rows[0] += ["ahead", "95% interval"]
            for bot, row in enumerate(rows[1:3]):
                interval = "{:.1%} to {:.1%}".format(*self.ahead_intervals[bot, 1 - bot])
                row += [f"{self.ahead[bot, 1 - bot]:.1%}", interval]
        rows = [row + [""] * (len(rows[0]) - len(row)) for row in rows]
        lines = [self._title(), table(rows, "<" + ">" * (len(rows[0]) - 1)), *self._notes()]
        return "\n".join(lines + ([] if self.stop is None else self._test_lines(self.stop)))

    __repr__ = __str__

    def _test_lines(self, test: SPRT) -> list[str]:
        name, (low, high) = printable(self.names[0]), self.elo_interval
        finding = {
            "H1": f"H1 accepted: {name} leads by more than {test.elo0:g} Elo",
            "H0": f"H0 accepted: {name} leads by less than {test.elo1:g} Elo",
            None: f"no verdict yet: it needs more games{' that differ' * bool(self.repeats)}",
        }[self.verdict]
        ratio = "LLR {:.2f} ({:.2f}, {:.2f})".format(self.llr or 0, *test.bounds)
        return [
            f"Elo of {name}: {self.elo:+.0f} ({low:+.0f} to {high:+.0f})",
            f"SPRT [{test.elo0:g}, {test.elo1:g}]: {ratio}; {finding}.",
        ]


ArenaResult.__module__ = "meeplekit"  # so that a pickle gives its public name
