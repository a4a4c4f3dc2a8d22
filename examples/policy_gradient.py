"""Learns solo Al Cabohne by an actor-critic policy gradient, with numpy and `VectorEnv` alone.

Usage: python examples/policy_gradient.py [--updates 1500]
"""

import argparse
from collections.abc import Callable

import numpy as np

import meeplekit as mk

GAME = mk.load_game("al_cabohne", players=1)
LAYOUT = GAME.observation_layout()
GAMES, STEPS = 128, 16  # one update learns from so many steps of so many games
HIDDEN = 64
LEARNING_RATE = 2e-3
LAMBDA = 0.9  # how far an advantage trusts later steps over the critic
REWARD_SCALE = 0.1
TRAINING_SEED, HELD_OUT_SEED = 0, 1


class Network:
    """One hidden layer under two heads: a logit for each action, and last the value."""

    def __init__(self, sample: np.ndarray, rng: np.random.Generator) -> None:
        self.mean = sample.mean(axis=0, dtype=np.float32)
        self.scale = 1 / (1 + sample.std(axis=0, dtype=np.float32))
        inputs, outputs = sample.shape[1], GAME.num_distinct_actions() + 1
        self.weights = [
            rng.standard_normal((inputs, HIDDEN), np.float32) / inputs**0.5,
            np.full(HIDDEN, 0.1, np.float32),
            np.zeros((HIDDEN, outputs), np.float32),
        ]
        self.squares = [np.full_like(weight, 1e-4) for weight in self.weights]

    def forward(self, batch: mk.Batch) -> tuple[np.ndarray, ...]:
        """The inputs, the hidden layer, the policy and the value, a row a game."""
        inputs = (batch.observations - self.mean) * self.scale
        hidden = np.maximum(inputs @ self.weights[0] + self.weights[1], 0)
        outputs = hidden @ self.weights[2]
        logits = np.where(batch.masks, outputs[:, :-1], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return inputs, hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]

    def ascend(self, inputs: np.ndarray, hidden: np.ndarray, slopes: np.ndarray) -> None:
        """One step of RMSProp, given the objective's slope at each output."""
        back = slopes @ self.weights[2].T * (hidden > 0)
        gradients = [inputs.T @ back, back.sum(axis=0), hidden.T @ slopes]
        for weight, square, gradient in zip(self.weights, self.squares, gradients, strict=True):
            square += 0.01 * (gradient**2 - square)
            weight += LEARNING_RATE * gradient / (np.sqrt(square) + 1e-6)


def sample(policy: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """An action from each row of probabilities, never one whose probability is 0."""
    totals = policy.cumsum(axis=1)
    return (totals > rng.random((len(policy), 1)) * totals[:, -1:]).argmax(axis=1)


def lead(batch: mk.Batch) -> np.ndarray:
    """The player's coins less the mafia's, read from the observation."""
    (coins, _), (mafia, _) = LAYOUT["coins"], LAYOUT["mafia_coins"]
    return (batch.observations[:, coins] - batch.observations[:, mafia])[:, 0]


def train(updates: int) -> Network:
    """A network trained on that many batches of play."""
    rng = np.random.default_rng(0)
    env = mk.VectorEnv(GAME, GAMES, seed=TRAINING_SEED, reward="margin")
    random_play = [env.step(env.random_actions()).observations for _ in range(200)]
    network, batch = Network(np.concatenate(random_play), rng), env.reset()
    for _ in range(updates):
        steps = []
        for _ in range(STEPS):
            inputs, hidden, policy, value = network.forward(batch)
            actions = sample(policy, rng)
            before, batch = lead(batch), env.step(actions)
            # Paying each change of the lead at once sums to the same margin, and teaches faster.
            reward = np.where(batch.done, batch.rewards[:, 0], lead(batch)) - before
            score = -policy  # the slope of the action's log-probability at each logit
            score[np.arange(GAMES), actions] += 1
            steps.append((inputs, hidden, score, value, reward, ~batch.done))
        inputs, hidden, scores, values, rewards, going = map(np.stack, zip(*steps, strict=True))
        advantages, target = np.empty_like(values), network.forward(batch)[-1]
        for step in reversed(range(STEPS)):
            advantages[step] = REWARD_SCALE * rewards[step] + going[step] * target - values[step]
            target = values[step] + LAMBDA * advantages[step]
        slopes = np.dstack([scores, np.ones_like(values)]) * advantages[..., None] / values.size
        network.ascend(*(rows.reshape(values.size, -1) for rows in (inputs, hidden, slopes)))
    return network


def report(name: str, choose: Callable[[mk.VectorEnv, mk.Batch], np.ndarray], deals: int) -> None:
    """Plays deals that training never met: each slot's first, so short games count no more."""
    env = mk.VectorEnv(GAME, deals, seed=HELD_OUT_SEED, reward="margin")
    batch, margins = env.reset(), np.full(deals, np.nan)
    while (playing := np.isnan(margins)).any():
        batch = env.step(choose(env, batch))
        margins[playing & batch.done] = batch.rewards[playing & batch.done, 0]
    mean, error, won = margins.mean(), margins.std() / deals**0.5, (margins > 0).mean()
    print(f"{name:8} margin over the mafia {mean:+.1f} (standard error {error:.2f}), won {won:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--updates", type=int, default=1500)
    parser.add_argument("--deals", type=int, default=1000, help="held-out deals to play")
    settings = parser.parse_args()
    report("random", lambda env, _: env.random_actions(), settings.deals)
    network = train(settings.updates)
    report("trained", lambda _, batch: network.forward(batch)[2].argmax(axis=1), settings.deals)


if __name__ == "__main__":
    main()
