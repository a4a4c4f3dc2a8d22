"""What a game's drawing is given. It holds views and no state, so it cannot show a secret."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from meeplekit._native import CHANCE, Error, Game

ViewT = TypeVar("ViewT")


@dataclass(frozen=True)
class Step(Generic[ViewT]):
    """One highlighted action, and the view that it leads to."""

    #: As the viewer sees it.
    text: str
    #: A seat, or `CHANCE`.
    actor: int
    after: ViewT
    #: What the action does, as the viewer sees it.
    effects: list[dict[str, Any]]


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    """A position as one viewer knows it, and what is about to be played from it."""

    game: Game
    view: ViewT
    #: None for the whole position.
    viewer: int | None
    names: list[str]
    #: None if anything is hidden from the viewer, as scores see everything.
    scores: list[int] | None
    house_score: int | None
    #: The highlight: actions, or else a whole move of the game's kernels.
    steps: list[Step[ViewT]]
    move: object
    #: For a page that has the heading, the caption and the cards' texts in its own words.
    bare: bool = False

    def told(self) -> list[Step[ViewT]]:
        """The steps that a caption may name: a player may not see every draw."""
        return [step for step in self.steps if step.actor != CHANCE or self.viewer is None]


@contextmanager
def blamed_on(setting: str) -> Iterator[None]:
    """Names the caller's setting in any refusal raised within."""
    try:
        yield
    except (Error, TypeError) as error:
        raise type(error)(f"{setting}: {error}") from None
