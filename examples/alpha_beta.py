"""Alpha-beta over the best whole turns of two-player Five Tribes."""

import argparse
import math

import meeplekit as mk

# How many turns are tried at each ply. The last ply needs only the best one's value.
WIDTHS = (16, 4, 1)


def search(
    state: mk.State, me: int, widths: tuple[int, ...], alpha: float, beta: float
) -> tuple[float, list[int]]:
    """Our lead under the best play by both, and the turn that starts it."""
    if state.is_terminal():
        return state.scores()[me] - state.scores()[1 - me], []
    # The bids set the order of play, so a player may have several plies running.
    mine = state.current_player() == me
    turns = state.best_turns(widths[0], variants=2)
    if len(widths) == 1:
        return float(turns.values[0] if mine else -turns.values[0]), turns[0][0]
    best: list[int] = []
    for actions, after in turns:  # the likeliest first, so cut-offs come early
        value, _ = search(after, me, widths[1:], alpha, beta)
        if mine and value > alpha:
            alpha, best = value, actions
        elif not mine and value < beta:
            beta, best = value, actions
        if alpha >= beta:
            break
    return alpha if mine else beta, best


class AlphaBeta:
    """Plans up to the end of its turn, or up to a draw, in a world that it cannot rule out."""

    def __init__(self) -> None:
        self.restart(0)

    def restart(self, seed: int) -> None:
        self.seed = seed
        self.plan: list[int] = []

    def step(self, state: mk.State) -> int:
        if not self.plan:
            me = state.current_player()
            _, self.plan = search(state.resample(me, self.seed), me, WIDTHS, -math.inf, math.inf)
        return self.plan.pop(0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--opponent", default="mcts:simulations=200")
    args = parser.parse_args()
    print(mk.arena(mk.load_game("five_tribes"), [AlphaBeta(), args.opponent], args.games, seed=0))
