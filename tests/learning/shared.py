"""What the tests of learning share."""

import numpy as np
import pytest

import meeplekit as mk
from support import walk

FIELDS = ("observations", "masks", "players", "rewards", "done", "scores")
REWARDS = ("win", "score", "margin")

# Every game, and every number of players.
TABLES = [
    pytest.param(name, players, id=f"{name}-{players}p")
    for name in mk.GAMES
    for players in mk.load_game(name).player_counts
]


def paid(end, reward):
    """What the finished game should pay each seat."""
    scores = end.scores()
    if reward != "margin":
        return end.returns() if reward == "win" else scores
    rivals = [
        [*scores[:seat], *scores[seat + 1 :], end.house_score()] for seat in range(len(scores))
    ]
    return [
        score - max(rival for rival in others if rival is not None)
        for score, others in zip(scores, rivals, strict=True)
    ]


def decisions(game, seed):
    """The states of one random game that offer a choice."""
    return [state for state in walk(game, seed) if len(state.legal_actions()) > 1]


def with_secrets(game):
    """A state in which each player holds cards that the others cannot see."""
    if game.name == "five_tribes":  # where random play seldom draws a hidden card
        return mk.position(game, {"players": [{"hidden_count": 3}] * game.num_players()})
    return game.new_initial_state(seed=0)


def uniform(game):
    """An evaluator that knows nothing."""

    def evaluator(observations, masks):
        return masks, np.zeros((len(masks), game.num_players()), np.float32)

    return evaluator


def arrays(batch):
    """A batch's arrays by name."""
    return {field: getattr(batch, field) for field in FIELDS}


def content(batch):
    """All that a batch holds, as a value that compares with `==`."""
    return [array.tobytes() for array in arrays(batch).values()]


def saved(env):
    """The games of a `VectorEnv`, futures included."""
    return [state.to_json() for state in env.states()]


def batch_with(batch, **replaced):
    """A batch that shares all but those arrays."""
    return mk.Batch(**{**arrays(batch), **replaced})
