"""What an arena found."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meeplekit._arena.intervals import mean_interval, rate_interval
from meeplekit._arena.play import Match, Played
from meeplekit._arena.saving import game_file, prepare_folder
from meeplekit._files import StrPath
from meeplekit._record import MAX_NAME_LENGTH, Record
from meeplekit._terminal import table


class ArenaResult:
    """The games of an arena, and their statistics. Columns are in the bots' order.

    Intervals are 95% confidence intervals, as (low, high). `str(result)` is a table.
    """

    def __init__(self, match: Match, games: Iterable[Played], interrupted: bool) -> None:
        played = sorted(games, key=lambda game: game.index)
        self.game = match.game
        self.seed = match.seed
        self.names = list(match.names)
        #: Whether it stopped before all the games were played.
        self.interrupted = interrupted
        self.games = len(played)

        #: A row a game: its number, the seed of its deal, and its actions.
        self.indices = np.array([game.index for game in played], np.int64)
        self.seeds = [match.deal_seed(game.index) for game in played]
        self.actions = [game.actions for game in played]
        #: Games x bots: where each sat, what it scored, and its share of the win.
        self.seats = np.array([match.seats(game.index) for game in played], np.int64)
        self.scores = np.array([game.scores for game in played], np.int64)
        self.returns = np.array([game.returns for game in played], np.float64)
        #: The mafia's score in each game of Al Cabohne; None for the other games.
        self.house_scores: NDArray[np.int64] | None = None
        if played[0].house_score is not None:
            self.house_scores = np.array([game.house_score for game in played], np.int64)

        deals = self.indices // len(self.names)
        self.win_rates: NDArray[np.float64] = self.returns.mean(axis=0)
        #: Bots x 2, for the win rates.
        self.intervals = np.array([rate_interval(wins, deals) for wins in self.returns.T])
        self.mean_scores: NDArray[np.float64] = self.scores.mean(axis=0)
        self.score_intervals = np.array([mean_interval(points, deals) for points in self.scores.T])
        ahead = self.scores.T[:, None] > self.scores.T[None, :]
        #: Bots x bots: how often the row's bot scored strictly more than the column's.
        self.ahead: NDArray[np.float64] = ahead.mean(axis=2)
        self.ahead_intervals = np.array([[rate_interval(a, deals) for a in row] for row in ahead])

    def record(self, row: int) -> Record:
        """The game in that row of `scores`, with the bots' names by seat."""
        names = [self.names[bot][:MAX_NAME_LENGTH] for bot in self.seats[row].argsort()]
        record = Record(self.game.new_initial_state(self.seeds[row]), names)
        record.apply_actions(self.actions[row])
        return record

    def save(self, folder: StrPath) -> list[Path]:
        """Write each game's record, as game-0000.txt and so on, and give the paths.

        The folder is made if need be. One that holds such games already is refused.
        """
        prepare_folder(folder)
        paths = [game_file(folder, index) for index in self.indices]
        for row, path in enumerate(paths):
            self.record(row).save(path)
        return paths

    def to_json(self) -> str:
        """The statistics and each game's result as JSON, with null for an unbounded interval."""
        bots = [
            {
                "name": name,
                "win_rate": self.win_rates[bot],
                "win_interval": self.intervals[bot].tolist(),
                "mean_score": self.mean_scores[bot],
                "score_interval": [
                    x if math.isfinite(x) else None for x in self.score_intervals[bot]
                ],
                "ahead": self.ahead[bot].tolist(),
                "ahead_intervals": self.ahead_intervals[bot].tolist(),
            }
            for bot, name in enumerate(self.names)
        ]
        summary: dict[str, Any] = {
            "game": self.game.name,
            "options": self.game.options,
            # As text, because many JSON readers round numbers past 2**53.
            "seed": str(self.seed),
            "games": self.games,
            "interrupted": self.interrupted,
            "bots": bots,
            "seeds": list(map(str, self.seeds)),
            "seats": self.seats.tolist(),
            "scores": self.scores.tolist(),
            "house_scores": None if self.house_scores is None else self.house_scores.tolist(),
        }
        return json.dumps(summary)

    def __str__(self) -> str:
        rows = [["bot", "wins", "95% interval", "mean score", "95% interval"]]
        for bot, name in enumerate(self.names):
            wins = "{:.1%} to {:.1%}".format(*self.intervals[bot])
            points = "{:.1f} to {:.1f}".format(*self.score_intervals[bot])
            rows.append(
                [name, f"{self.win_rates[bot]:.1%}", wins, f"{self.mean_scores[bot]:.1f}", points]
            )
        if self.house_scores is not None:
            share = max(0.0, 1 - self.win_rates.sum())
            rows.append(["(the mafia)", f"{share:.1%}", "", f"{self.house_scores.mean():.1f}", ""])
        if len(self.names) == 2:
            # Where the mafia wins most games, this is what tells the bots apart.
            rows[0] += ["ahead", "95% interval"]
            for bot, row in enumerate(rows[1:3]):
                interval = "{:.1%} to {:.1%}".format(*self.ahead_intervals[bot, 1 - bot])
                row += [f"{self.ahead[bot, 1 - bot]:.1%}", interval]
        rows = [row + [""] * (len(rows[0]) - len(row)) for row in rows]
        title = f"{self.game.name}, {self.games} games, seed {self.seed}"
        title += " (stopped early)" if self.interrupted else ""
        return f"{title}\n{table(rows, '<' + '>' * (len(rows[0]) - 1))}"

    __repr__ = __str__
