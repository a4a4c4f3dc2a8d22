"""Information-set Monte Carlo tree search in a page of Python, playing Al Cabohne."""

import argparse
import math
import random
from collections import defaultdict
from dataclasses import dataclass

import meeplekit as mk

EXPLORATION = 4.0  # in coins


@dataclass
class Edge:
    visits: int = 0
    total: float = 0.0

    def promise(self, siblings: int) -> float:
        if not self.visits:
            return math.inf
        return self.total / self.visits + EXPLORATION * math.sqrt(math.log(siblings) / self.visits)


class ISMCTS:
    def __init__(self, simulations: int = 100) -> None:
        self.simulations = simulations
        self.rng = random.Random(0)

    def restart(self, seed: int) -> None:
        self.rng.seed(seed)

    def step(self, state: mk.State) -> int:
        me, legal = state.current_player(), state.legal_actions()
        # A node is what its player knows, so no choice can depend on a hidden card.
        tree: dict[int, dict[int, Edge]] = defaultdict(dict)
        for _ in range(self.simulations if len(legal) > 1 else 1):
            self.simulate(state.resample(me, self.rng.getrandbits(64)), tree)
        root = tree[state.key(me)]
        return max(legal, key=lambda action: root[action].visits)

    def simulate(self, world: mk.State, tree: dict[int, dict[int, Edge]]) -> None:
        """Walks down to an untried action, plays the game out, and credits each mover's lead."""
        path: list[tuple[int, Edge]] = []
        while not world.is_terminal() and (not path or path[-1][1].visits):
            player = world.current_player()
            node = tree[world.key(player)]
            edges = {action: node.setdefault(action, Edge()) for action in world.legal_actions()}
            visits = sum(edge.visits for edge in edges.values())
            action = max(edges, key=lambda action: edges[action].promise(visits))
            path.append((player, edges[action]))
            world.apply_action(action)
        seed = self.rng.getrandbits(64)
        scores = mk.playouts(world, 1, seed, policy="heuristic").scores[0].tolist()
        for player, edge in path:
            edge.visits += 1
            edge.total += scores[player] - scores[1 - player]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    print(
        mk.arena(
            mk.load_game("al_cabohne"), [ISMCTS(), "random"], parser.parse_args().games, seed=0
        )
    )
