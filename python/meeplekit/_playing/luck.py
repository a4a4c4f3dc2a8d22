"""The luck of a draw, in points: the forecast after what came, less its mean over what could.

That has mean 0 whatever the forecast's errors, so it is a control variate: a result less its luck
is as right on average, and varies less. GNU Backgammon rates matches this way.

All the cards that come between two decisions are one draw here. The network's forecasts between
them are its roughest, and card by card their errors would undo a third of the gain.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from meeplekit._native import CHANCE, Game, Network, State, States

if TYPE_CHECKING:
    from meeplekit._records.parts import Part

# How many samples give the mean of a draw of several cards. Their error adds a share of 1 / samples
# to the variance of its luck, and no bias. A review shows single draws, and takes more.
_MATCH_SAMPLES, _REVIEW_SAMPLES = 32, 512
# About so many positions go to the network in one call.
_BATCH = 16_384


class Draw(NamedTuple):
    """A chance node with explicit chance, and the position at the next decision."""

    before: State
    after: State


def luck_of_runs(
    game: Game,
    runs: Iterable[Iterable[Draw]],
    seeds: Sequence[int],
    network: Network | None = None,
    samples: int = _MATCH_SAMPLES,
) -> NDArray[np.float64]:
    """The luck of each run of draws, such as a turn or a game: for each seat, then any house.

    Each run needs a seed of its own, or runs that meet one position would share their error.
    """
    luck = np.zeros((len(seeds), game.num_players() + (game.house is not None)))
    salts = np.array(seeds, np.uint64)
    numbered = ((row, draw) for row, run in enumerate(runs) for draw in run)
    while batch := list(islice(numbered, max(1, _BATCH // samples))):
        rows = [row for row, _ in batch]
        came = _forecasts(States(draw.after for _, draw in batch), network)
        before = States(draw.before for _, draw in batch)
        np.add.at(luck, rows, came - _mean_forecasts(before, salts[rows], network, samples))
    return luck


def _mean_forecasts(
    nodes: States, salts: NDArray[np.uint64], network: Network | None, samples: int
) -> NDArray[np.float64]:
    """Over every first card exactly, and over any further ones by stratified sampling."""
    first = nodes.children()
    counts = np.where(first.states.players == CHANCE, np.ceil(samples * first.probabilities), 1)
    picks = np.repeat(np.arange(len(first)), counts.astype(np.int64))
    nth = np.arange(len(picks)) - np.searchsorted(picks, picks)
    seeds = (first.states.keys() ^ salts[first.parents])[picks] + nth.astype(np.uint64)
    forecasts = _forecasts(first.states[picks].with_chance("seeded", seeds.tolist()), network)
    means = np.zeros((len(nodes), forecasts.shape[1]))
    np.add.at(means, first.parents[picks], (first.probabilities / counts)[picks, None] * forecasts)
    return means


def _forecasts(states: States, network: Network | None) -> NDArray[np.float32]:
    return states.evaluate(network, house=states.game.house is not None)


def luck_of_turns(
    game: Game, parts: Sequence[Part], network: Network | None
) -> NDArray[np.float64]:
    """By the turn's number, the deal first, and by seat. A draw with a card unseen has none."""
    turns: list[list[Draw]] = [[] for _ in range(parts[-1].number + 1 if parts else 1)]
    for part in parts:
        cards = part.steps[len(part.decisions) :]
        if cards and all(text == at.action_to_string(card) for at, card, text in cards):
            after = cards[-1].before.child(cards[-1].action)
            turns[part.number].append(Draw(cards[0].before, after))
    luck = luck_of_runs(game, turns, range(len(turns)), network, _REVIEW_SAMPLES)
    return luck[:, : game.num_players()]


def seeded_draws(start: State, decisions: Iterable[int]) -> Iterator[Draw]:
    """The draws that a seeded state makes by itself, after each of these decisions."""
    state = start
    for action in decisions:
        before, state = state, state.child(action)
        if before.outcomes_after(action):
            yield Draw(before.with_chance("explicit").child(action), state)
