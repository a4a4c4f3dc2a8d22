"""A beam search in numpy over a player's next few turns in The Grand Carnival."""

import argparse

import numpy as np

import meeplekit as mk

WIDTH, TURNS = 12, 3


def skip_rivals(beam: mk.States, me: int) -> mk.States:
    """The same lines, once the policy has played the others' turns."""
    while (theirs := (beam.players != me) & (beam.players != mk.TERMINAL)).any():
        rows = np.where(theirs, len(beam) + np.arange(len(beam)), np.arange(len(beam)))
        beam = mk.States.concatenate([beam, beam.finish_turns()])[rows]
    return beam


def best_turn(state: mk.State) -> list[int]:
    """The first turn of the line that leads most, after `TURNS` turns of our own."""
    me, first = state.current_player(), state.best_turns(WIDTH)
    beam, origins = (
        first.states,
        np.arange(len(first)),
    )  # each line, and the turn that it began with
    for _ in range(TURNS - 1):
        # The tile of a blind draw is only a sample, and a line must not be chosen for its luck.
        sure = beam.turn_numbers == beam.turn_numbers.max()
        beam, origins = skip_rivals(beam[sure], me), origins[sure]
        turns = beam.best_turns(WIDTH // 2)
        if not turns:  # the game is over
            break
        order = np.argsort(-turns.values, kind="stable")
        # Lines that meet take one place in the beam.
        _, distinct = np.unique(turns.states.keys()[order], return_index=True)
        kept = order[np.sort(distinct)[:WIDTH]]
        beam, origins = turns.states[kept], origins[turns.parents[kept]]
    return first[origins[0]][0]


class BeamSearch:
    """Plans a turn at its start, with a guess at the draws to come."""

    def __init__(self) -> None:
        self.restart(0)

    def restart(self, seed: int) -> None:
        self.seed = seed
        self.plan: list[int] = []

    def step(self, state: mk.State) -> int:
        if not self.plan:
            self.plan = best_turn(state.resample(state.current_player(), self.seed))
        return self.plan.pop(0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--opponent", default="mcts:simulations=200")
    args = parser.parse_args()
    print(
        mk.arena(mk.load_game("grand_carnival"), [BeamSearch(), args.opponent], args.games, seed=0)
    )
