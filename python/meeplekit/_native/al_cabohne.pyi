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

#: For each of `BEANS`, the cards that pay 1, 2, 3 and 4 coins.
BEANOMETERS: Final[tuple[tuple[int, int, int, int], ...]]
#: The beans' names, in the order of action ids and observations.
BEANS: Final[tuple[Bean, ...]]
#: The bosses' names. Joe plays only in the solo game.
BOSSES: Final[tuple[Boss, ...]]
#: The coins for which each of `BOSSES` sells his field.
BOSS_PRICES: Final[tuple[int, ...]]
#: How many cards of each of `BEANS` the box holds.
COPIES: Final[tuple[int, ...]]
#: The German name on the cards of each of `BEANS`.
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
