"""Expectimax through the rest of a turn of Al Cabohne, a whole layer of the tree at each call."""

import argparse

import numpy as np

import meeplekit as mk

WORLDS = 2  # guesses at the other hand, which set the odds of the deck
BUDGET = 1000  # states, after which no new layer is begun
COIN = 0.02  # what a coin adds to the chance of a win, so that lost games are played well too


def values(states: mk.States, me: int, turn: int, budget: int) -> np.ndarray:
    """What each state is worth to us, if we finish `turn` as well as we can."""
    players, worth = states.players, np.empty(len(states))
    inner = np.isin(players, (me, mk.CHANCE)) & (states.turn_numbers == turn) & (budget > 0)
    leaves = states[~inner]
    worth[~inner] = leaves.win_chances()[:, me] + COIN * leaves.evaluate()[:, me]
    if inner.any():
        kids = states[inner].children()
        # Many orders of actions and draws meet in one position, which is searched once.
        _, distinct, copies = np.unique(kids.states.keys(), return_index=True, return_inverse=True)
        below = values(kids.states[distinct], me, turn, budget - len(distinct))[copies]
        families = np.flatnonzero(np.diff(kids.parents, prepend=-1))
        best = np.maximum.reduceat(below, families)
        expected = np.add.reduceat(below * kids.probabilities, families)
        worth[inner] = np.where(players[inner] == me, best, expected)
    return worth


class Expectimax:
    """Takes the action that is best on average over the worlds that it cannot tell apart."""

    def __init__(self) -> None:
        self.restart(0)

    def restart(self, seed: int) -> None:
        self.seed = seed

    def step(self, state: mk.State) -> int:
        me, legal = state.current_player(), state.legal_actions()
        if len(legal) == 1:
            return legal[0]
        # Under explicit chance a draw is a node, with a child for each bean.
        worlds = mk.States([state.with_chance("explicit")] * WORLDS).resample(me, self.seed)
        worth = values(worlds.children().states, me, state.turn_number(), BUDGET)
        return legal[worth.reshape(WORLDS, len(legal)).mean(axis=0).argmax()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--opponent", default="mcts:simulations=200")
    args = parser.parse_args()
    print(mk.arena(mk.load_game("al_cabohne"), [Expectimax(), args.opponent], args.games, seed=0))
