"""What a review found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from meeplekit._migrations import reviews
from meeplekit._native import Follower, Game, InvalidInput
from meeplekit._playing.analysis.turn import RatedTurn
from meeplekit._playing.review import words
from meeplekit._playing.review.grades import MARKS, gravity, skill_of
from meeplekit._records.parts import split_parts
from meeplekit._records.record import Record
from meeplekit._records.record.result import shown_names

# A turn that is likelier to win by more than this has given its points for something.
_CHANCE_BOUGHT = 0.01


@dataclass(frozen=True)
class Choice:
    """A turn, or its part up to a draw, beside the best one. A notebook draws either."""

    #: What the player did.
    played: RatedTurn
    #: The best that the search found: `played` itself, if nothing was better.
    best: RatedTurn

    @property
    def loss(self) -> float:
        """The chance to win that was given away, from 0 to 1."""
        return max(0.0, (self.best.win_chance or 0.0) - (self.played.win_chance or 0.0))

    @property
    def points_lost(self) -> float:
        """The expected lead in points that was given away, unless it bought a better chance."""
        if (self.played.win_chance or 0.0) > (self.best.win_chance or 0.0) + _CHANCE_BOUGHT:
            return 0.0
        return max(0.0, _lead(self.best) - _lead(self.played))


def _lead(turn: RatedTurn) -> float:
    """The mover's expected final points, less the mean of the others', the house included."""
    others = [*(turn.points or ()), *([] if turn.house_points is None else [turn.house_points])]
    own = others.pop(turn.player)
    return own - sum(others) / max(1, len(others))


@dataclass(frozen=True)
class ReviewedTurn:
    """One turn of a record, beside the best that a search found.

    A turn that goes on after a draw is judged in `parts`, and its losses are their sums.
    """

    #: The turn's number in the record, from 1.
    number: int
    #: The seat that played it.
    player: int
    #: All its actions and draws, as in the record.
    text: str
    #: Its runs of decisions between draws, each judged by itself. One that the record breaks off is
    #: left out.
    parts: list[Choice]
    #: By seat: the points that its draws brought, beyond what could be expected of them.
    luck: list[float] = field(default_factory=list)

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(reviews.turn(saved))

    def __post_init__(self) -> None:
        parts = self.parts if isinstance(self.parts, Sequence) else ()
        if not parts or not all(isinstance(part, Choice) for part in parts):
            raise InvalidInput(f"parts must be a list of Choices, not {self.parts!r:.60}")
        if not isinstance(self.text, str):
            raise InvalidInput(f"text must be a str, not {self.text!r:.60}")
        self.__setstate__(vars(self))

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
    def points_lost(self) -> float:
        """The expected lead in points that the whole turn gave away."""
        return sum(part.points_lost for part in self.parts)

    @property
    def mark(self) -> str | None:
        """One of "inaccuracy", "mistake" and "blunder", by `loss` or by `points_lost`; or None."""
        return next((mark for mark, least in MARKS.items() if self._gravity(self) >= least), None)

    @property
    def win_chances(self) -> list[float]:
        """Each seat's chance after the turn's last decision, by what its player then knew."""
        return list(self.parts[-1].played.win_chances or ())

    def verdict(self, names: Sequence[str] | None = None) -> str:
        """In words: what the turn cost, any better turn, and what that gains."""
        named = Record(self.parts[0].played.before, names).names
        return words.turn_verdict(self, shown_names(named))

    def _gravity(self, lost: Choice | ReviewedTurn) -> float:
        return gravity(self.parts[0].played.before.game.name, lost.loss, lost.points_lost)

    def _worst(self) -> Choice:
        return max(
            self.parts, key=lambda part: (self._gravity(part), part.best.value - part.played.value)
        )


@dataclass(frozen=True, repr=False)
class Review:
    """A game, and the verdict on each of its turns."""

    #: The game; None for a followed game, whose hidden cards are not known.
    record: Record | None
    #: The turns that were judged, in order.
    turns: list[ReviewedTurn]
    #: By seat: the points that the whole game's draws brought, the deal included, beyond what could
    #: be expected of them.
    luck: list[float] = field(default_factory=list)
    #: The players' names, by seat.
    names: tuple[str, ...] = ()
    #: The followed game, where there is no `record`.
    follower: Follower | None = None

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(reviews.review(saved))

    def __post_init__(self) -> None:
        followed = self.record is None and isinstance(self.follower, Follower) and self.luck
        if not (followed or isinstance(self.record, Record)):
            raise InvalidInput(f"record must be a Record, not {self.record!r:.60}")
        self.__setstate__(vars(self))

    @property
    def game(self) -> Game:
        """The game, with its options."""
        return self._source().game

    def mistakes(self, player: int | None = None) -> list[ReviewedTurn]:
        """The turns with a mark, of one player or of all, the worst first."""
        marked = [turn for turn in self.turns if turn.mark and player in (None, turn.player)]
        return sorted(marked, key=lambda turn: -turn._gravity(turn))

    def summary(self) -> list[dict[str, Any]]:
        """For each seat, a dict: its `name`, its number of `turns`, their `mean_loss` of win
        chance, a count for each mark, its `points_lost` in all, its `skill` and its `luck`.
        """
        rows = []
        for player, name in enumerate(self.names):
            turns = [turn for turn in self.turns if turn.player == player]
            points = sum(turn.points_lost for turn in turns)
            rows.append(
                {
                    "name": name,
                    "turns": len(turns),
                    "mean_loss": sum(turn.loss for turn in turns) / max(1, len(turns)),
                    **{mark: sum(turn.mark == mark for turn in turns) for mark in reversed(MARKS)},
                    "points_lost": points,
                    "skill": skill_of(self.game.name, points / len(turns)) if turns else None,
                    "luck": self.luck[player],
                }
            )
        return rows

    def verdict(self) -> str:
        """In words: how well each player played, and what the draws did for them."""
        return words.game_verdict(self, shown_names(self.names))

    def record_before(self, number: int, part: int | None = None) -> Record:
        """The game up to a part of that turn, by default the one that lost most, to play it again.

        A record keeps its future. A followed game starts there, in a world that fits.
        """
        turn = next((turn for turn in self.turns if turn.number == number), None)
        if turn is None:
            raise InvalidInput(f"turn {number!r:.60} was not reviewed")
        part = turn.parts.index(turn._worst()) if part is None else part
        if part not in range(len(turn.parts)):
            raise InvalidInput(f"part must be 0 to {len(turn.parts) - 1}, not {part!r:.60}")
        if self.record is None:
            world = turn.parts[part].played.before.resample(turn.player, number)
            return Record(world.with_chance("seeded", number), self.names)
        parts, record = split_parts(self.record), Record.from_text(self.record.to_text())
        earlier = sum(at.number < number for at in parts) + part
        length = sum(len(at.steps) for at in parts[:earlier])
        while len(record.history()) > length:
            record.undo()
        return record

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
                "points_lost": turn.points_lost,
                "mark": turn.mark,
                "verdict": turn.verdict(self.names),
                "luck": turn.luck,
                "win_chances": turn.win_chances,
            }
            for turn in self.turns
        ]

    def to_html(self) -> str:
        """One self-contained page: the replay, with win chances, marks and the better turns."""
        from meeplekit.render.page import review_page

        return review_page(self)

    def _source(self) -> Record | Follower:
        source = self.follower if self.record is None else self.record
        assert source is not None
        return source

    def __repr__(self) -> str:
        counts = f"{len(self.turns)} turns, {len(self.mistakes())} marked"
        return f"<meeplekit.Review {self.game.name}, {counts}>"


# So that a pickle names only the public API.
Choice.__module__ = ReviewedTurn.__module__ = Review.__module__ = "meeplekit"
