from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Final, Literal, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from meeplekit import _native
from meeplekit.grand_carnival import View

__all__ = [
    "BIG_TOP",
    "DAYS",
    "LEFT_ENTRANCE",
    "RIGHT_ENTRANCE",
    "SHAPES",
    "Attraction",
    "Fairground",
    "Game",
    "State",
    "_time_placement_masks",
    "cell_index",
    "cell_name",
    "cell_names",
    "cell_set",
    "guest_paths",
    "placements",
    "placements_many",
    "reachable",
    "score",
]

_CellSets: TypeAlias = NDArray[np.integer[Any]] | Sequence[SupportsIndex]

#: 66: the big top, as a guest's place. The cells are 0 to 63.
BIG_TOP: Final[int]
#: The name of each round.
DAYS: Final[tuple[str, ...]]
#: 64: the left entrance, as a guest's place.
LEFT_ENTRANCE: Final[int]
#: 65: the right entrance, as a guest's place.
RIGHT_ENTRANCE: Final[int]
#: A drawing of each of the 21 shapes, by name.
SHAPES: Final[MappingProxyType[str, str]]

@final
class Attraction:
    @property
    def shape(self) -> str: ...
    @property
    def size(self) -> int: ...
    @property
    def cells(self) -> int: ...
    @property
    def tickets(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Fairground:
    @property
    def free_sites(self) -> int: ...
    @property
    def walkways(self) -> int: ...
    @property
    def guests(self) -> int: ...
    @property
    def barkers(self) -> int: ...
    @property
    def empty_slots(self) -> int: ...
    @property
    def attractions(self) -> list[Attraction]: ...
    @property
    def numbers_left(self) -> list[int]: ...
    @property
    def entrances(self) -> list[Literal["left", "right"]]: ...
    @property
    def big_top(self) -> int: ...
    @property
    def abilities(self) -> list[str]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Game(_native.Game):
    @property
    def stand_ins(self) -> tuple[str, ...]: ...
    def new_initial_state(
        self, seed: SupportsIndex | None = None, chance: Literal["seeded", "explicit"] = "seeded"
    ) -> State: ...

@final
class State(_native.State):
    @property
    def game(self) -> Game: ...
    def view(self, player: SupportsIndex | None) -> View: ...
    def fairground(self, player: SupportsIndex) -> Fairground: ...
    def guest_moves(self, number: SupportsIndex) -> NDArray[np.int64]: ...
    def placement_actions(self, number: SupportsIndex, cells: SupportsIndex) -> list[int]: ...
    def guest_actions(
        self, number: SupportsIndex, start: SupportsIndex, end: SupportsIndex
    ) -> list[int]: ...

def placements(shape: str, free: SupportsIndex) -> NDArray[np.uint64]: ...
def placements_many(
    shape: str, free: _CellSets
) -> tuple[NDArray[np.uint64], NDArray[np.int64]]: ...
def reachable(
    cell: SupportsIndex, open_cells: SupportsIndex, steps: SupportsIndex, diagonal: bool = False
) -> int: ...
def guest_paths(
    cell: SupportsIndex, open_cells: SupportsIndex, steps: SupportsIndex
) -> NDArray[np.int8]: ...
def score(
    players: Sequence[Mapping[str, object]], game: Game | None = None
) -> list[dict[str, Any]]: ...
def cell_index(name: str) -> int: ...
def cell_name(cell: SupportsIndex) -> str: ...
def cell_set(names: Iterable[str]) -> int: ...
def cell_names(cells: SupportsIndex) -> list[str]: ...
def _time_placement_masks(
    free: _CellSets, repeats: SupportsIndex, path: str
) -> tuple[float, int]: ...
