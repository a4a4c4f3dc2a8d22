"""AlphaZero in miniature: two-player Al Cabohne, a linear model and `search_many`.

Each generation plays itself with search, and learns the visits and the results.
Usage: python examples/self_play.py [--generations 6] [--games 64] [--simulations 24]
"""

import argparse

import numpy as np

import meeplekit as mk

GAME = mk.load_game("al_cabohne", players=2)
C_PUCT = 2.0  # values are in coins, so it is too
RIDGE = 300.0
POLICY_STEPS, LEARNING_RATE = 10, 2.0


class Model:
    """Linear priors and values. Swap in any network that answers `search_many` the same way."""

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
        self, observations: np.ndarray, masks: np.ndarray, visits: np.ndarray, results: np.ndarray
    ) -> None:
        """Fits the values by ridge regression, and moves the priors towards the visits."""
        inputs = observations.astype(np.float64)
        inverse = np.linalg.inv(inputs.T @ inputs + RIDGE * np.eye(len(self.value)))
        self.value[:] = inverse @ (inputs.T @ results)
        for _ in range(POLICY_STEPS):
            errors = (visits - self(observations, masks)[0]).astype(np.float32)
            # Dividing by the inputs' covariance makes one learning rate suit counts of any size.
            self.policy += LEARNING_RATE * inverse @ (observations.T.astype(np.float32) @ errors)


def self_play(
    model: Model, games: int, simulations: int, rng: np.random.Generator
) -> tuple[list[np.ndarray], np.ndarray]:
    """The arguments of `Model.learn`, and each player's final score."""
    states = [GAME.new_initial_state(seed=seed) for seed in rng.integers(2**63, size=games)]
    decisions = []
    while playing := [state for state in states if not state.is_terminal()]:
        seed = rng.integers(2**63)
        found = mk.search_many(playing, simulations, model, C_PUCT, 0.25, seed, reward="score")
        for state, visits in zip(playing, found.visits, strict=True):
            mover, policy = state.current_player(), visits / simulations
            seen = state.observation(mover), state.legal_actions_mask(), policy
            decisions.append((seen, state, mover))
            state.apply_action(rng.choice(len(policy), p=policy))
    # Every state has now reached its end. A model's values start with the mover's.
    rows = [(*seen, np.roll(end.scores(), -mover)) for seen, end, mover in decisions]
    scores = np.array([state.scores() for state in states])
    return [np.array(column) for column in zip(*rows, strict=True)], scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--generations", type=int, default=6)
    parser.add_argument("--games", type=int, default=64, help="games in a generation")
    parser.add_argument("--simulations", type=int, default=24, help="for each decision")
    settings = parser.parse_args()
    model, rng = Model(), np.random.default_rng(0)
    for generation in range(settings.generations):
        lessons, scores = self_play(model, settings.games, settings.simulations, rng)
        print(f"generation {generation}: {scores.mean():.1f} coins a player")
        model.learn(*lessons)


if __name__ == "__main__":
    main()
