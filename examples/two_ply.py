"""A Five Tribes bot that looks two whole sowings ahead with numpy: its own, and the best reply."""

import argparse

import numpy as np

import meeplekit as mk
from meeplekit import five_tribes

# Rough points for each vizier, elder, merchant, builder and assassin collected.
WORTH = np.array([2.0, 2.5, 2.5, 2.5, 0.5])
CANDIDATES = 12


def gains(after: five_tribes.Afterstates, tile_points: np.ndarray) -> np.ndarray:
    """The worth of each sowing: its meeples, and its last tile if that is left empty."""
    emptied = after.counts[np.arange(len(after)), after.end].sum(axis=1) == 0
    return WORTH[after.colour] * after.collected + emptied * tile_points[after.end]


def some_sowings(board: five_tribes.Board) -> five_tribes.Sowings:
    """One sowing for each result. A tall pile has too many to list, so it gives its first few."""
    if board.count_sowings() > 100_000:
        return next(board.iter_sowings(chunk=100_000))
    return board.sowings(distinct=True)


def best_sowing(state: five_tribes.State) -> five_tribes.Sowing:
    tile_points = np.where(state.tiles.owner < 0, state.tiles.value, 0)
    moves = some_sowings(state.board)
    after = state.board.after(moves)
    mine = gains(after, tile_points)

    def lead(move: int) -> float:
        board, points = five_tribes.Board.from_counts(after.counts[move]), tile_points.copy()
        if not after.counts[move, after.end[move]].any():
            points[after.end[move]] = 0  # ours now
        return mine[move] - gains(board.after(some_sowings(board)), points).max(initial=0)

    return moves[max(np.argsort(-mine)[:CANDIDATES], key=lead)]


class TwoPly:
    """Plans each sowing whole, and plays the rest of a turn by the engine's evaluation."""

    def __init__(self) -> None:
        self.plan: list[int] = []

    def restart(self, seed: int) -> None:
        self.plan = []

    def step(self, state: five_tribes.State) -> int:
        if state.phase() == "lifting" and state.board.count_sowings():
            self.plan = state.sowing_actions(best_sowing(state))
        if self.plan:
            return self.plan.pop(0)
        me = state.current_player()
        return max(state.legal_actions(), key=lambda action: state.child(action).evaluate()[me])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    print(mk.arena(mk.load_game("five_tribes"), [TwoPly(), "random"], parser.parse_args().games))
