"""Who plays each game of a match, on which deal and with what luck; and how a game can end."""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, combinations_with_replacement, permutations
from typing import NamedTuple

from meeplekit._native import Game, InvalidInput, State
from meeplekit._playing.bots import BotSpec, bot_name, is_built_in, is_shipped
from meeplekit._playing.levels import LEVELS
from meeplekit._support.seeds import derive, derive_many

MAX_GAMES = 10_000_000
MAX_BOTS = 32

Start = Callable[[int], State]


def has_memory(bot: BotSpec) -> bool:
    """Whether it is a user's object, of which two games at once need a copy each."""
    return hasattr(bot, "restart") and not is_built_in(bot)


@dataclass(frozen=True)
class Match:
    """Games 0, 1, ..., each a function of the match and its index alone.

    Each deal goes to the next table, whose bots play it once from every seat. In a solo game they
    play it one after the other.
    """

    game: Game
    bots: tuple[BotSpec, ...]
    names: tuple[str, ...]
    seed: int
    #: Places among `bots`, in their order round the table.
    tables: tuple[tuple[int, ...], ...]
    #: The most games that are played side by side.
    batch: int = 1
    move_seconds: float | None = None
    players: int = field(init=False)
    games_a_deal: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", self.game.num_players())
        object.__setattr__(self, "games_a_deal", len(self.tables[0]))

    def levels(self) -> set[str]:
        """The names that stand for the level of that name: a user's bot may be called "easy"."""
        pairs = zip(self.bots, self.names, strict=False)  # a reopened journal has no bots
        own = {name for bot, name in pairs if is_shipped(bot) and bot_name(bot) == name}
        return own & LEVELS.keys()

    def deal_seed(self, deal: int) -> int:
        return derive(self.seed, "deal", deal)

    def lineup(self, index: int) -> tuple[int, ...]:
        """The bot in each seat of that game."""
        deal, turn = divmod(index, self.games_a_deal)
        table = self.tables[deal % len(self.tables)]
        return (table[-turn:] + table[:-turn])[: self.players]

    def bot_seeds(self, indices: Iterable[int]) -> list[int]:
        """For each seat of each of those games."""
        players, seats = self.players, range(self.players)
        places = [(index, (seat - index) % players) for index in indices for seat in seats]
        return derive_many(self.seed, "bot", places)

    def batch_seed(self, index: int, bot: int) -> int:
        """For a bot that plays a whole batch, however the workers share it."""
        return derive(self.seed, "batch", index // self.batch, bot)


def tables(bots: int, size: int, challenger: int | None) -> tuple[tuple[int, ...], ...]:
    """Each group of bots, in each order round the table. Too few bots take several seats."""
    groups: Sequence[tuple[int, ...]] = list(combinations(range(bots), size)) or [
        group
        for group in combinations_with_replacement(range(bots), size)
        if len(set(group)) == bots
    ]
    # Shuffled, so that a round which is cut short favours nobody.
    groups = sorted(
        (group for group in groups if challenger is None or challenger in group),
        key=lambda group: derive(0, "table", *group),
    )
    orders = [(0, *order) for order in permutations(range(1, size))]
    return tuple(tuple(group[place] for place in order) for order in orders for group in groups)


class Job(NamedTuple):
    """Some games to play, with the first position of each of their deals unless that is the
    usual one.
    """

    indices: Sequence[int]
    starts: dict[int, State]


class Played(NamedTuple):
    """A finished game. Scores, shares of the win and thinking times are by seat."""

    number: int
    seed: int
    scores: Sequence[int]
    returns: Sequence[float]
    seconds: Sequence[float]
    house_score: int | None
    actions: array[int]
    #: The seat that ran out of time.
    forfeit: int | None = None

    @classmethod
    def ending(
        cls,
        state: State,
        number: int,
        seed: int,
        seconds: Sequence[float],
        actions: array[int],
        forfeit: int | None = None,
    ) -> Played:
        """The game that ended in `state`. After a forfeit, the others share the win."""
        returns, seats = state.returns(), range(len(seconds))
        if forfeit is not None:
            returns = [0.0 if seat == forfeit else 1 / (len(seats) - 1) for seat in seats]
        scores, house = tuple(state.scores()), state.house_score()
        return cls(number, seed, scores, tuple(returns), tuple(seconds), house, actions[:], forfeit)

    def margins(self) -> list[float]:
        """What ranks the seats: their points over the house's. A forfeit is behind all others."""
        if self.forfeit is None:
            return [score - (self.house_score or 0) for score in self.scores]
        return [-math.inf if seat == self.forfeit else 0 for seat in range(len(self.scores))]


@dataclass(frozen=True)
class Fault:
    """A game that a bot spoiled."""

    index: int
    bot: int
    what: str
    actions: list[int]
    state: State
    trace: str = ""
    #: Only in the process where it was raised, as not every exception can be pickled.
    cause: BaseException | None = None


Outcome = Played | Fault


class Starts:
    """The first position of each deal. The user's `start` is called here, once a deal, so it need
    not reach the workers, and all the games of a deal share its answer.
    """

    def __init__(self, match: Match, start: Start | None) -> None:
        self._match, self._start = match, start
        #: By deal; empty without a `start`.
        self.given: dict[int, State] = {}

    def state(self, deal: int) -> State:
        """A state of the caller's own."""
        if self._start is None:
            return self._match.game.new_initial_state(self._match.deal_seed(deal))
        if deal not in self.given:
            seed = self._match.deal_seed(deal)
            self.given[deal] = self._checked(self._start(seed), seed)
        return self.given[deal].clone()

    def job(self, indices: Sequence[int]) -> Job:
        deals: Iterable[int] = ()
        if self._start is not None:
            deals = sorted({index // self._match.games_a_deal for index in indices})
        return Job(indices, {deal: self.state(deal) for deal in deals})

    def _checked(self, state: object, seed: int) -> State:
        game = self._match.game
        if not isinstance(state, State):
            raise InvalidInput(f"start must give a state, but gave {state!r:.60}")
        if state.game != game:
            theirs, ours = ({"game": at.name, **at.options} for at in (state.game, game))
            key = next(key for key in ours if theirs.get(key) != ours[key])
            raise InvalidInput(
                f"start gave a state of another game: its {key} is {theirs.get(key)!r:.60}, "
                f"not {ours[key]!r:.60}"
            )
        seeded = state.clone() if state.chance == "seeded" else state.with_chance("seeded", seed)
        if seeded.is_terminal():
            raise InvalidInput(f"start gave a game that is over, for the seed {seed}")
        return seeded
