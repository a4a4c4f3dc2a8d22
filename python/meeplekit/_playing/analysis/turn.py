"""A turn with what a search thinks of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from meeplekit._native import State


@dataclass(frozen=True)
class RatedTurn:
    """The rest of a turn, or its part up to a draw, as a search rates it. A notebook draws it."""

    #: The turn as action ids.
    actions: list[int]
    #: The actions as text, such as "number 3; take 2; lay c2".
    text: str
    #: From 0 to 1: half the mover's chance to win and half their lead. Turns rank by it, but for
    #: those with exact values, where the chance comes first.
    value: float
    #: How many simulations the value rests on.
    visits: int
    #: The position that the actions apply to.
    before: State = field(repr=False)
    #: Each seat's chance to win after it; the rest is the house's. None as for `points`.
    win_chances: list[float] | None = None
    #: Each seat's expected final points. None if a function of observations judged.
    points: list[float] | None = None
    #: The next turn as the search expects it, in words. It is None unless it is the same in three
    #: of five sampled worlds: in Al Cabohne it usually rests on a hidden card.
    reply: str | None = None
    #: Whether no turn is better, in expected share of the win and then in expected lead, over all
    #: that the mover cannot know.
    proven: bool = False
    #: The house's expected final points, in a game that has one.
    house_points: float | None = None

    @property
    def player(self) -> int:
        """The seat whose turn it is."""
        return self.before.current_player()

    @property
    def win_chance(self) -> float | None:
        """The mover's chance to win after this turn. None if a function of observations judged."""
        return None if self.win_chances is None else self.win_chances[self.player]

    @property
    def description(self) -> str:
        """The turn in words."""
        return self.describe()

    def describe(self, names: Sequence[str] | None = None) -> str:
        """`description`, with a name for each seat."""
        # A seeded state would go on to tell the draws to come.
        return self.before.with_chance("explicit").describe(self.actions, self.player, names)

    def to_svg(self) -> str:
        """The position as the player to move sees it, with this turn highlighted."""
        return self.before.with_chance("explicit").to_svg(self.player, highlight=self.actions)

    _repr_svg_ = to_svg


RatedTurn.__module__ = "meeplekit"  # so that a pickle names only the public API
