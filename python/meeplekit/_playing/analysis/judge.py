"""Finds and compares turns in one position, for `analyse` and `review`."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from meeplekit._native import InvalidInput, Searcher, State
from meeplekit._playing.analysis.turn import RatedTurn
from meeplekit._records.record.turns import goes_on, text_of
from meeplekit._support.seeds import checked_seed

_LEAST_SECONDS = 1e-6
# How many turns of one main choice are wanted, and how many more turns are read to find them.
_VARIANTS, _POOL = 2, 24


class Budget(NamedTuple):
    """When a search stops: at whichever comes first."""

    simulations: int | None
    seconds: float | None

    @classmethod
    def checked(cls, simulations: int | None, seconds: float | None) -> Budget:
        """A caller's budget, refused here so that the error quotes the whole and not a share."""
        Searcher(simulations, seconds)
        return cls(simulations, seconds)

    def share(self, fraction: float) -> Budget:
        """That part of it, but never nothing."""
        simulations, seconds = self
        return Budget(
            None if simulations is None else max(1, int(simulations * fraction)),
            None if seconds is None else max(_LEAST_SECONDS, seconds * fraction),
        )


class Judge:
    """Searches from what the player to move knows. `settings` are those of a `Searcher`.

    Each search has a tree and luck of its own. A turn that came first by luck in one would
    otherwise keep that luck in the next, and the turns that the tree knew best would gain.
    """

    def __init__(self, state: State, seed: int | None, **settings: Any) -> None:
        if not isinstance(state, State):
            raise TypeError(f"state must be a State, not {state!r:.60}")
        if state.current_player() < 0:
            cause = "the game is over" if state.is_terminal() else "a draw must be settled first"
            raise InvalidInput(f"no player is to move: {cause}")
        self._state, self._settings = state.clone(), settings
        self._rng = random.Random(checked_seed(seed))
        self._world = self.sample_world()
        #: For each rated turn, the next one that its search tried most; empty after a draw.
        self.replies: dict[tuple[int, ...], list[int]] = {}

    def next_seed(self) -> int:
        """A seed that follows from the judge's own."""
        return self._rng.getrandbits(64)

    def sample_world(self) -> State:
        """An explicit state that the mover cannot tell from the real one."""
        world = self._state.resample(self._state.current_player(), self.next_seed())
        return world.with_chance("explicit")

    def find(self, count: int, budget: Budget) -> list[list[int]]:
        """`count` different turns, if so many exist: those that a search tries most.

        Near copies of a turn, which differ in a drop or a sale, give way to other ideas.
        """
        searcher = self._searcher(budget)
        searcher.search(self._state)
        turns = [actions for actions, _, _ in searcher.best_turns(self._state, _POOL + count)]
        turns += self._best_turns(self._world, count, variants=1)
        if len(turns := self._distinct(turns)) < count:
            turns = self._distinct([*turns, *self._best_turns(self._world, count)])
        copies: Counter[tuple[int, ...]] = Counter()

        def is_one_too_many(turn: list[int]) -> bool:
            copies[idea := tuple(self._state.game._main_choice(turn))] += 1
            return copies[idea] > _VARIANTS

        return sorted(turns, key=is_one_too_many)[:count]

    def rate(self, turns: Iterable[list[int]], budget: Budget) -> list[RatedTurn]:
        """The turns after an equal share of the budget each, the best first.

        Of those that end in one position only the first is kept.
        """
        distinct, rated = self._distinct(turns), []
        findings = self._searcher(budget).rate(self._state, distinct)
        for actions, (value, visits, chances, points, reply) in zip(
            distinct, findings, strict=True
        ):
            text, before = text_of(self._world, actions), self._state.clone()
            rated.append(RatedTurn(actions, text, value, visits, before, chances, points))
            self.replies[tuple(actions)] = reply
        return sorted(rated, key=lambda turn: -turn.value)

    def finished(self, actions: list[int]) -> list[int]:
        """The start of a turn, with the best way to go on to its end or its first draw."""
        after = self._after(actions)
        return [*actions, *self.greedy_turn(after)] if goes_on(self._world, after) else actions

    def greedy_turn(self, state: State) -> list[int]:
        """The best turn in a sampled world, with no search."""
        return self._best_turns(state, 1)[0]

    def end_key(self, actions: list[int]) -> int:
        """The same for turns that lead to the same position."""
        return self._after(actions).key()

    def _distinct(self, turns: Iterable[list[int]]) -> list[list[int]]:
        by_end: dict[int, list[int]] = {}
        for actions in turns:
            by_end.setdefault(self.end_key(actions), actions)
        return list(by_end.values())

    def _best_turns(self, state: State, count: int, variants: int | None = None) -> list[list[int]]:
        evaluator, reward = self._settings.get("evaluator"), self._settings.get("reward", "win")
        return [
            turn
            for turn, _ in state.best_turns(count, variants, evaluator=evaluator, reward=reward)
        ]

    def _after(self, actions: list[int]) -> State:
        after = self._world.clone()
        after.apply_actions(actions)
        return after

    def _searcher(self, budget: Budget) -> Searcher:
        return Searcher(budget.simulations, budget.seconds, self.next_seed(), **self._settings)
