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

#: The nine goods and the fakir, in the order of observations and chance outcomes.
CARDS: Final[tuple[str, ...]]
#: The 22 djinns' names, in the order of observations and chance outcomes.
DJINNS: Final[tuple[str, ...]]
#: The printed points of each of `DJINNS`.
DJINN_POINTS: Final[tuple[int, ...]]
#: What each of `DJINNS` does.
DJINN_TEXTS: Final[tuple[str, ...]]
#: The kinds of tile, in the order of observations and chance outcomes.
TILE_KINDS: Final[tuple[str, ...]]
#: The printed points of each of `TILE_KINDS`.
TILE_VALUES: Final[tuple[int, ...]]
#: The tribes' names, in the order of `COLOURS`.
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
