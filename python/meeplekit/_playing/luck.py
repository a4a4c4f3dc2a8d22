"""The luck of a draw, in points: the forecast after what came, less its mean over all that could.

That has mean 0 whatever the forecast's errors, so it is a control variate: a result less its luck
is as right on average, and varies less. GNU Backgammon rates matches this way.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from meeplekit._native import Game, Network, State, States

if TYPE_CHECKING:
    from meeplekit._records.parts import Part

# So many draws go to the network in one call, which bounds the memory of their outcomes.
_BATCH = 2048


class Draw(NamedTuple):
    """A chance node with explicit chance, and what came."""

    before: State
    outcome: int


def luck_of_runs(
    game: Game, runs: Iterable[Iterable[Draw]], count: int, network: Network | None = None
) -> NDArray[np.float64]:
    """Runs x players: the luck of each of `count` runs of draws, such as turns or games."""
    luck = np.zeros((count, game.num_players()))
    numbered = ((row, draw) for row, run in enumerate(runs) for draw in run)
    while batch := list(islice(numbered, _BATCH)):
        rows, draws = zip(*batch, strict=True)
        np.add.at(luck, list(rows), _luck_of_draws(draws, network))
    return luck


def luck_of_turns(
    game: Game, parts: Sequence[Part], network: Network | None
) -> NDArray[np.float64]:
    """By the turn's number, the deal first, and by seat. A draw that went unseen has none."""
    turns: list[list[Draw]] = [[] for _ in range(parts[-1].number + 1 if parts else 1)]
    for part in parts:
        for before, action, text in part.steps:
            if before.is_chance_node() and text == before.action_to_string(action):
                turns[part.number].append(Draw(before, action))
    return luck_of_runs(game, turns, len(turns), network)


def _luck_of_draws(draws: Sequence[Draw], network: Network | None) -> NDArray[np.float64]:
    could = States(draw.before for draw in draws).children()
    forecasts = could.states.evaluate(network).astype(np.float64)
    came = could.actions == np.array([draw.outcome for draw in draws])[could.parents]
    luck: NDArray[np.float64] = forecasts[came]
    np.subtract.at(luck, could.parents, could.probabilities[:, None] * forecasts)
    return luck


def explicit_draws(start: State, history: Iterable[int]) -> Iterator[Draw]:
    """The draws among a run of decisions and draws."""
    state = start.with_chance("explicit")
    for action in history:
        if state.is_chance_node():
            yield Draw(state, action)
        state = state.child(action)


def seeded_draws(start: State, decisions: Iterable[int]) -> Iterator[Draw]:
    """The draws that a seeded state makes by itself, after each of these decisions."""
    state = start.clone()
    for action in decisions:
        if outcomes := state.outcomes_after(action):
            yield from explicit_draws(state, [action, *outcomes])
        state.apply_action(action)
