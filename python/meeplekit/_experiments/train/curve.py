"""The learning curve, and the progress bar under it."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from meeplekit._experiments.train.settings import Budget
from meeplekit._native import Game, Trainer, trial
from meeplekit._support.terminal import progress_bar

_CURVE_POINTS = 20
# A point of the curve plays one game against the policy for so many of self-play.
_GAMES_A_TRIAL = 25
_HEADING = "    games  minutes    score    error     lead"


@dataclass(frozen=True)
class CurvePoint:
    """One point of the learning curve. `score` and `error` are means since the point before."""

    #: The games that the network has learned from, those of its start included.
    games: int
    #: The time of this run so far.
    minutes: float
    #: The players' final score in self-play.
    score: float
    #: How far a predicted lead was from its target, in points, on games not yet learned from.
    error: float
    #: The network's lead over the playout policy, in points, when it plays without a search.
    lead: float

    def __str__(self) -> str:
        figures = f"{self.minutes:9.1f}{self.score:9.1f}{self.error:9.2f}{self.lead:+9.1f}"
        return f"{self.games:9}{figures}"


class Display:
    """The progress bar, and the learning curve above it."""

    def __init__(
        self,
        game: Game,
        budget: Budget,
        played: int,
        shown: bool | None,
        report: Callable[[CurvePoint], object] | None,
    ) -> None:
        self._game, self._budget, self._report = game, budget, report
        layout = "{l_bar}{bar}| [{elapsed}<{remaining}{postfix}]"
        self._bar = progress_bar(1, "", shown, bar_format=layout)
        self._lessons: list[tuple[float, float]] = []
        self._points, self._played = int(budget.part(played) * _CURVE_POINTS), played
        self._heading = f"{_HEADING}\n"

    def __enter__(self) -> Display:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()

    def add(self, trainer: Trainer, score: float, error: float) -> None:
        if self._bar.disable and self._report is None:
            return
        played = trainer.games
        part = self._budget.part(played)
        self._bar.set_postfix_str(f"{played} games", refresh=False)
        self._bar.update(part - self._bar.n)
        self._lessons.append((score, error))
        if int(part * _CURVE_POINTS) == self._points:
            return
        network, seats = trainer.network(), self._game.num_players()
        trials = seats * math.ceil((played - self._played) / _GAMES_A_TRIAL / seats)
        score, error = map(fmean, zip(*self._lessons, strict=True))
        lead = trial(self._game, network, trials)
        point = CurvePoint(network.games, self._budget.elapsed(), score, error, lead)
        if not self._bar.disable:
            self._bar.write(f"{self._heading}{point}", self._bar.fp)
            self._heading = ""
        if self._report is not None:
            self._report(point)
        self._lessons, self._points, self._played = [], int(part * _CURVE_POINTS), played
