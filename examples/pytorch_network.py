"""Train a network for Five Tribes in PyTorch on a bot's games, and let the engine play with it.

It needs `pip install torch safetensors`. The network learns from final results alone, so it takes
far more games than `meeplekit train` to come near the shipped one.
"""

import argparse

import numpy as np
import safetensors.torch
import torch
from torch.nn.functional import cross_entropy, mse_loss

import meeplekit as mk

CLEAR_LEAD = 30  # of Five Tribes, in points
BATCH = 256


class Net(torch.nn.Module):
    """The engine's layers, under the names of its file. Each seat goes through the same ones."""

    def __init__(self, inputs: int, first: int = 128, second: int = 32) -> None:
        super().__init__()
        self.first = torch.nn.Linear(inputs, first)
        self.second = torch.nn.Linear(first, second)
        self.last = torch.nn.Linear(second, 4)

    def forward(self, states: mk.States) -> tuple[torch.Tensor, torch.Tensor]:
        """Each player's final points, and their log-odds of winning."""
        rest = states.at_rest()
        out = self.last(self.second(self.first(torch.from_numpy(rest.features())).relu()).relu())
        goes_on = torch.from_numpy(rest.players != mk.TERMINAL)[:, None]
        points = torch.from_numpy(rest.scores()) + goes_on * CLEAR_LEAD * out[..., 0]
        sharpness = out[..., 1].mean(dim=1, keepdim=True).clamp(-5, 5).exp() / CLEAR_LEAD
        return points, sharpness * points.detach()


def trained(data: mk.SelfPlayData, steps: int) -> Net:
    net, rng = Net(len(data.states.game.feature_names())), np.random.default_rng(0)
    optimiser = torch.optim.AdamW(net.parameters(), lr=2e-3, weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.02, steps)
    for rows in rng.integers(len(data), size=(steps, BATCH)):
        points, log_odds = net(data.states[rows])
        loss = mse_loss(points / CLEAR_LEAD, torch.tensor(data.scores[rows] / CLEAR_LEAD).float())
        loss += 0.1 * cross_entropy(log_odds, torch.tensor(data.returns[rows]).float())
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return net


def exported(net: Net, game: mk.Game) -> mk.Network:
    metadata = mk.Network.default(game).metadata | {"command": "pytorch_network.py", "games": "0"}
    return mk.Network.from_bytes(safetensors.torch.save(net.state_dict(), metadata))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    torch.manual_seed(0)
    game = mk.load_game("five_tribes")
    data = mk.self_play(game, "greedy:temperature=2", options.games, 0, options.threads)
    net = trained(data, options.steps)
    network, sample = exported(net, game), data.states[::100]
    gap = np.abs(sample.evaluate(network) - net(sample)[0].detach().numpy()).max()
    print(f"The engine and PyTorch differ by at most {gap:.2f} points.")
    bots = {"mine": mk.make_bot("greedy", evaluator=network), "easy": "easy"}
    print(mk.arena(game, bots, games=100, seed=0))
