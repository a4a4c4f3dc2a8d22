"""What a review found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from meeplekit._playing.analysis.turn import RatedTurn
from meeplekit._records.record import Record

#: The least loss that earns each mark, the worst first.
MARKS = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.05}


@dataclass(frozen=True)
class Choice:
    """A turn, or its part up to a draw, beside the best one. A notebook draws either."""

    played: RatedTurn
    #: `played` itself, if nothing better was found.
    best: RatedTurn

    @property
    def loss(self) -> float:
        """The chance to win that was given away, from 0 to 1."""
        return max(0.0, (self.best.win_chance or 0.0) - (self.played.win_chance or 0.0))


@dataclass(frozen=True)
class ReviewedTurn:
    """One turn of the record. A draw brings news, so a turn that goes on after one has parts."""

    #: As in the record, from 1.
    number: int
    player: int
    #: All its actions and draws, as in the record.
    text: str
    parts: list[Choice]

    @property
    def played(self) -> RatedTurn:
        """What was played; of several parts, the one that lost most."""
        return self._worst().played

    @property
    def best(self) -> RatedTurn:
        """The best that was found in the place of `played`."""
        return self._worst().best

    @property
    def loss(self) -> float:
        """The chance to win that the whole turn gave away, from 0 to 1."""
        return min(1.0, sum(part.loss for part in self.parts))

    @property
    def mark(self) -> str | None:
        """One of "inaccuracy", "mistake" and "blunder" for a loss from 5%, 10% and 20%; or None."""
        return next((mark for mark, least in MARKS.items() if self.loss >= least), None)

    @property
    def win_chances(self) -> list[float]:
        """Each seat's chance after the turn's last decision, by what its player then knew."""
        return list(self.parts[-1].played.win_chances or ())

    def _worst(self) -> Choice:
        return max(self.parts, key=lambda part: (part.loss, part.best.value - part.played.value))


@dataclass(frozen=True, repr=False)
class Review:
    """A record, and the verdict on each of its turns."""

    record: Record
    turns: list[ReviewedTurn]

    def mistakes(self, player: int | None = None) -> list[ReviewedTurn]:
        """The turns with a mark, of one player or of all, the worst first."""
        marked = [turn for turn in self.turns if turn.mark and player in (None, turn.player)]
        return sorted(marked, key=lambda turn: -turn.loss)

    def summary(self) -> list[dict[str, Any]]:
        """For each seat: its name, its turns, their mean loss, and how many have each mark."""
        rows = []
        for player, name in enumerate(self.record.names):
            turns = [turn for turn in self.turns if turn.player == player]
            loss = sum(turn.loss for turn in turns) / max(1, len(turns))
            marks = {mark: sum(turn.mark == mark for turn in turns) for mark in reversed(MARKS)}
            rows.append({"name": name, "turns": len(turns), "mean_loss": loss, **marks})
        return rows

    def rows(self) -> list[dict[str, Any]]:
        """A dict of plain values for each turn, as `pandas.DataFrame` and `json.dumps` take."""
        return [
            {
                "number": turn.number,
                "player": turn.player,
                "text": turn.text,
                "played": turn.played.text,
                "best": turn.best.text,
                "loss": turn.loss,
                "mark": turn.mark,
                "win_chances": turn.win_chances,
            }
            for turn in self.turns
        ]

    def to_html(self) -> str:
        """One self-contained page: the replay, with win chances, marks and the better turns."""
        from meeplekit.render.page import review_page

        return review_page(self)

    def __repr__(self) -> str:
        counts = f"{len(self.turns)} turns, {len(self.mistakes())} marked"
        return f"<meeplekit.Review {self.record.game.name}, {counts}>"


# So that a pickle names only the public API.
Choice.__module__ = ReviewedTurn.__module__ = Review.__module__ = "meeplekit"
