"""Write a flat Monte Carlo bot from the engine's parts, and measure it against random play."""

import meeplekit as mk


def flat_monte_carlo(state: mk.State) -> int:
    """The action whose playouts end with the widest lead. The arena has resampled the state."""
    me = state.current_player()

    def lead(action: int) -> float:
        scores = mk.playouts(state.child(action), 20, policy="heuristic").scores
        return float((scores[:, me] - scores[:, 1 - me]).mean())

    return max(state.legal_actions(), key=lead)


if __name__ == "__main__":
    print(mk.arena(mk.load_game("grand_carnival"), [flat_monte_carlo, "random"], games=6, seed=0))
