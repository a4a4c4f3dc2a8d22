from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal, SupportsIndex, final

import numpy as np

from meeplekit import _native
from meeplekit._native.sowing import Board, Sowing
from meeplekit.five_tribes import View

__all__ = [
    "CARDS",
    "DJINNS",
    "DJINN_POINTS",
    "DJINN_TEXTS",
    "TILE_KINDS",
    "TILE_VALUES",
    "TRIBES",
    "Game",
    "State",
    "score",
]

CARDS: Final[tuple[str, ...]]
DJINNS: Final[tuple[str, ...]]
DJINN_POINTS: Final[tuple[int, ...]]
DJINN_TEXTS: Final[tuple[str, ...]]
TILE_KINDS: Final[tuple[str, ...]]
TILE_VALUES: Final[tuple[int, ...]]
TRIBES: Final[tuple[str, ...]]

@final
class Game(_native.Game):
    def new_initial_state(
        self, seed: SupportsIndex | None = None, chance: Literal["seeded", "explicit"] = "seeded"
    ) -> State: ...

@final
class State(_native.State):
    @property
    def game(self) -> Game: ...
    @property
    def board(self) -> Board: ...
    @property
    def tiles(self) -> np.recarray[tuple[int], np.dtype[np.record]]: ...
    def view(self, player: SupportsIndex | None) -> View: ...
    def sowing_actions(self, sowing: Sowing) -> list[int]: ...

def score(players: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]: ...
