"""The games of an arena or a tournament, as arrays, rows and records."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from functools import cached_property
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meeplekit._experiments.arena.intervals import mean_interval, rate_interval
from meeplekit._experiments.arena.leads import leads_and_intervals
from meeplekit._experiments.arena.match import Match, Played
from meeplekit._experiments.arena.repeats import Repeats
from meeplekit._experiments.arena.saving import Folder, record_of
from meeplekit._migrations import pickles
from meeplekit._native import InvalidInput, State
from meeplekit._records.record import Record
from meeplekit._support.files import StrPath
from meeplekit._support.terminal import printable

# Where a spreadsheet would start a formula. In much of Europe, a semicolon starts a cell.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[=+@-])""")


class Games:
    """Arrays have a row for each game, and a column for each bot at its table."""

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
        self.game = match.game
        self.seed = match.seed
        self.names = list(match.names)
        #: Whether it stopped before it had played all its games, or had a verdict.
        self.interrupted = interrupted
        self.games = len(played)
        #: How many of them came from the journal.
        self.resumed = resumed

        #: A row a game: its number, the seed of its deal, and its actions.
        self.indices = np.array([game.number for game in played], np.int64)
        self.seeds = [game.seed for game in played]
        self.actions = [game.actions for game in played]
        #: Where each bot sat, what it scored, its share of the win, and how long it thought.
        self.seats = (np.arange(match.players) + self.indices[:, None]) % match.players
        self.scores = self._by_bot((game.scores for game in played), np.int64)
        self.returns = self._by_bot((game.returns for game in played), np.float64)
        self.seconds = self._by_bot((game.seconds for game in played), np.float32)
        #: Whether it ran out of time.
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

    @property
    def leads(self) -> NDArray[np.float64]:
        """By bot: its mean lead in points over the others at its table, or alone over the house,
        with the luck of the draws taken out. The first use replays the games.
        """
        return self._leads[:, 0]

    @property
    def lead_intervals(self) -> NDArray[np.float64]:
        """Bots x 2, for the leads."""
        return self._leads[:, 1:]

    @cached_property
    def _leads(self) -> NDArray[np.float64]:
        return leads_and_intervals(self)

    def by_seat(self) -> list[dict[str, Any]]:
        """For each seat, whoever sat there: its share of the wins and its mean score."""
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
        return record_of(self._start(row), (self.names[bot] for bot in bots), self.actions[row])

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


def finite(values: Iterable[float]) -> list[float | None]:
    """JSON has no infinity and no NaN."""
    return [float(value) if math.isfinite(value) else None for value in values]
