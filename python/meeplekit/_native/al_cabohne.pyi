from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal, SupportsIndex, final

from meeplekit import _native
from meeplekit.al_cabohne import Bean, Boss, View

__all__ = [
    "BEANOMETERS",
    "BEANS",
    "BOSSES",
    "BOSS_PRICES",
    "COPIES",
    "PRINTED_NAMES",
    "Game",
    "State",
    "harvest_value",
    "score",
]

BEANOMETERS: Final[tuple[tuple[int, int, int, int], ...]]
BEANS: Final[tuple[Bean, ...]]
BOSSES: Final[tuple[Boss, ...]]
BOSS_PRICES: Final[tuple[int, ...]]
COPIES: Final[tuple[int, ...]]
PRINTED_NAMES: Final[tuple[str, ...]]

@final
class Game(_native.Game):
    def new_initial_state(
        self, seed: SupportsIndex | None = None, chance: Literal["seeded", "explicit"] = "seeded"
    ) -> State: ...

@final
class State(_native.State):
    @property
    def game(self) -> Game: ...
    def view(self, player: SupportsIndex | None) -> View: ...
    def mafia_score(self) -> int: ...

def harvest_value(bean: str, cards: SupportsIndex) -> int: ...
def score(
    players: Sequence[Mapping[str, object]], mafia: Mapping[str, object] | None = None
) -> list[dict[str, Any]]: ...
