"""The games of an arena or a tournament, as statistics, rows and records."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meeplekit._experiments.arena.arrays import Arrays
from meeplekit._experiments.arena.intervals import mean_interval, rate_interval
from meeplekit._experiments.arena.leads import leads_and_intervals
from meeplekit._experiments.arena.saving import Folder, record_of
from meeplekit._records.record import Record
from meeplekit._support.files import StrPath
from meeplekit._support.terminal import printable

# Where a spreadsheet would start a formula. In much of Europe, a semicolon starts a cell.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[=+@-])""")


class Games(Arrays):
    """With their leads, seats, records and rows."""

    @property
    def leads(self) -> NDArray[np.float64]:
        """By bot: its mean lead in points over the others at its table, or alone over the house,
        with the luck of the draws taken out.

        The first use replays the games. One that was lost on time counts with the scores and the
        luck of that moment. Where `start` gives several deals one seeded future, their draws are no
        luck, and nothing is taken out of them.
        """
        return self._leads[:, 0]

    @property
    def lead_intervals(self) -> NDArray[np.float64]:
        """Bots x 2: the interval of each of `leads`."""
        return self._leads[:, 1:]

    @cached_property
    def _leads(self) -> NDArray[np.float64]:
        return leads_and_intervals(self)

    def by_seat(self) -> list[dict[str, Any]]:
        """For each seat, whoever sat there: a dict of `seat`, `win_rate`, `win_interval`,
        `mean_score` and `score_interval`.
        """
        columns, deals = self.seats[self._counted].argsort(axis=1), self._deals()
        returns, scores = (
            np.take_along_axis(values[self._counted], columns, axis=1).T
            for values in (self.returns, self.scores)
        )
        return [
            {
                "seat": seat,
                "win_rate": float(wins.mean()),
                "win_interval": rate_interval(wins, deals),
                "mean_score": float(points.mean()),
                "score_interval": mean_interval(points, deals),
            }
            for seat, (wins, points) in enumerate(zip(returns, scores, strict=True))
        ]

    def record(self, row: int) -> Record:
        """The game in that row of `scores`, with the bots' names by seat."""
        bots = self._bots()[row][self.seats[row].argsort()]
        names = (self.names[bot] for bot in bots)
        return record_of(self._start(row), names, self.actions[row], self._levels)

    def save(self, folder: StrPath) -> list[Path]:
        """Write each game's record, as game-0000.txt and so on, and give the paths.

        The folder is made if need be. One that holds such games already is refused.
        """
        rows = {index: row for row, index in enumerate(self.indices.tolist())}
        with closing(Folder(folder, lambda index: self.record(rows[index]))) as opened:
            opened.save(rows)
            return list(map(opened.file, rows))

    def rows(self) -> list[dict[str, Any]]:
        """A flat dict for each game and bot, as `pandas.DataFrame` takes them."""
        return list(self._rows())

    def to_csv(self) -> str:
        """`rows()` as CSV. A name that a spreadsheet would run gets an apostrophe before it."""
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        cells = [_FORMULA.sub("'", printable(name)) for name in self.names]
        for count, row in enumerate(self._rows()):
            if count == 0:
                writer.writerow(row)
            writer.writerow((row | {"bot": cells[row["bot_number"]]}).values())
        return text.getvalue()

    def _rows(self) -> Iterator[dict[str, Any]]:
        """Who moved first and the points by category come from a replay, and need no memory."""
        columns = (self._bots(), self.seats, self.returns, self.seconds, self.forfeits)
        for row, index in enumerate(self.indices.tolist()):
            state = self._start(row)
            first = state.current_player()
            state.apply_actions(self.actions[row])
            breakdown, house = state.score_breakdown(), state.house_score()
            cells = zip(*(column[row].tolist() for column in columns), strict=True)
            for column, (bot, seat, win, seconds, forfeit) in enumerate(cells):
                points = {f"score_{key}": value for key, value in breakdown[seat].items()}
                del points["score_total"]
                yield {
                    "game": index,
                    "seed": self.seeds[row],
                    "bot": self.names[bot],
                    "bot_number": bot,
                    "seat": seat,
                    "moved_first": seat == first,
                    "win": win,
                    "score": int(self.scores[row, column]),
                    **points,
                    **({} if house is None else {"house_score": house}),
                    "seconds": round(seconds, 7),
                    "forfeit": forfeit,
                }

    def _title(self) -> str:
        title = f"{self.game.name}, {self.games} games, seed {self.seed}"
        return title + " (stopped early)" * self.interrupted

    def _notes(self) -> Iterator[str]:
        if self.resumed:
            yield f"From the journal: {self.resumed} of the {self.games} games."
        if self.repeats:
            yield f"Repeats of another deal's games, counted once: {self.repeats} of {self.games}."
        counts = np.bincount(self._bots()[self.forfeits], minlength=len(self.names))
        for name, count in zip(self.names, counts, strict=True):
            if count:
                yield f"Lost on time by {printable(name)}: {count} game{'s' * int(count > 1)}."

    def _summary(
        self, bots: list[dict[str, Any]], leads: bool, **statistics: Any
    ) -> dict[str, Any]:
        """For `to_json`."""
        for bot, found in zip(bots, self._leads if leads else (), strict=False):
            bot["lead"], *bot["lead_interval"] = finite(found)
        return {
            "game": self.game.name,
            "options": self.game.options,
            # As text, because many JSON readers round numbers past 2**53.
            "seed": str(self.seed),
            "games": self.games,
            "interrupted": self.interrupted,
            "resumed": self.resumed,
            "repeats": self.repeats,
            "bots": bots,
            **statistics,
            "seeds": list(map(str, self.seeds)),
            "seats": self.seats.tolist(),
            "scores": self.scores.tolist(),
            "house_scores": None if self.house_scores is None else self.house_scores.tolist(),
            "forfeits": np.argwhere(self.forfeits).tolist(),
        }


def finite(values: Iterable[float]) -> list[float | None]:
    """JSON has no infinity and no NaN."""
    return [float(value) if math.isfinite(value) else None for value in values]
