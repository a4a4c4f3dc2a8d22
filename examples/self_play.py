"""Gumbel AlphaZero in miniature: two-player Al Cabohne, a linear model and a `Forest`.

Each generation plays itself with search, and learns the improved policies and the results.
Usage: python examples/self_play.py [--generations 6] [--games 64] [--simulations 16]

The model is saved as self_play.npz in the current folder, and then plays from the command line:
meeplekit arena al_cabohne examples/self_play.py:bot greedy --games 200
"""

import argparse
from pathlib import Path

import numpy as np

import meeplekit as mk

GAME = mk.load_game("al_cabohne", players=2)
WEIGHTS = "self_play.npz"
C_PUCT = 2.0  # values are in coins, so it is too
RIDGE = 300.0
POLICY_STEPS, LEARNING_RATE = 10, 2.0


class Model:
    """Linear priors and values. Swap in any network that answers a search the same way."""

    def __init__(self) -> None:
        [inputs] = GAME.observation_shape()
        self.policy = np.zeros((inputs, GAME.num_distinct_actions()), np.float32)
        self.value = np.zeros((inputs, GAME.num_players()), np.float32)

    def __call__(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, ...]:
        inputs = observations.astype(np.float32)
        logits = np.where(masks, inputs @ self.policy, -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True), inputs @ self.value

    def learn(
        self, observations: np.ndarray, masks: np.ndarray, policies: np.ndarray, results: np.ndarray
    ) -> None:
        """Fits the values by ridge regression, and moves the priors towards the policies."""
        inputs = observations.astype(np.float64)
        inverse = np.linalg.inv(inputs.T @ inputs + RIDGE * np.eye(len(self.value)))
        self.value[:] = inverse @ (inputs.T @ results)
        for _ in range(POLICY_STEPS):
            errors = (policies - self(observations, masks)[0]).astype(np.float32)
            # Dividing by the inputs' covariance makes one learning rate suit counts of any size.
            self.policy += LEARNING_RATE * inverse @ (observations.T.astype(np.float32) @ errors)


def self_play(
    model: Model, games: int, simulations: int, rng: np.random.Generator
) -> tuple[list[np.ndarray], np.ndarray]:
    """The arguments of `Model.learn`, and each player's final score."""
    states = [GAME.new_initial_state(seed=seed) for seed in rng.integers(2**63, size=games)]
    forest = mk.Forest(states, model, rng.integers(2**63), c_puct=C_PUCT, reward="score")
    decisions = []
    while (forest.states.players != mk.TERMINAL).any():
        batch, found = forest.states, forest.search(simulations)
        [choosing] = np.nonzero(batch.masks().sum(axis=1) > 1)
        batch = batch[choosing]
        seen = batch.observations(), batch.masks(), found.policy[choosing]
        decisions.append((*seen, choosing, batch.players))
        forest.advance(found.actions)
    *lessons, game, mover = map(np.concatenate, zip(*decisions, strict=True))
    # A model's values start with the mover's.
    scores = forest.states.scores()
    return [*lessons, np.stack([scores[game, mover], scores[game, 1 - mover]], axis=1)], scores


def bot() -> mk.Bot:
    """The saved model with a short search. The arena sends it many games at once."""
    model = Model()
    with np.load(WEIGHTS) as saved:
        model.policy, model.value = saved["policy"], saved["value"]
    return mk.make_bot(f"mcts:simulations=32,exploration={C_PUCT},reward=score", evaluator=model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--generations", type=int, default=6)
    parser.add_argument("--games", type=int, default=64, help="games in a generation")
    parser.add_argument("--simulations", type=int, default=16, help="for each decision")
    parser.add_argument("--overwrite", action="store_true", help="replace the saved model")
    settings = parser.parse_args()
    if Path(WEIGHTS).exists() and not settings.overwrite:
        parser.error(f"{WEIGHTS} exists; move it away, or replace it with --overwrite")
    model, rng = Model(), np.random.default_rng(0)
    for generation in range(settings.generations):
        lessons, scores = self_play(model, settings.games, settings.simulations, rng)
        print(f"generation {generation}: {scores.mean():.1f} coins a player")
        model.learn(*lessons)
        np.savez(WEIGHTS, policy=model.policy, value=model.value)


if __name__ == "__main__":
    main()
