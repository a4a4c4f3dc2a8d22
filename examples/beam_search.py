"""A beam search over a player's next few turns in The Grand Carnival."""

import argparse

import meeplekit as mk

WIDTH = 8
TURNS = 3

#: The actions of a line's first turn, and the state that the whole line reaches.
Line = tuple[list[int], mk.State]


def finish_turn(state: mk.State) -> None:
    """Plays the best whole turn, or what a blind draw has left of one."""
    player = state.current_player()
    actions, _ = max(state.turns(), key=lambda turn: turn[1].evaluate()[player])
    state.apply_actions(actions)


def extended(line: Line, me: int) -> list[Line]:
    """The line after the others' replies, with each of our next turns."""
    first, state = line
    while state.current_player() not in (me, mk.TERMINAL):
        finish_turn(state)
    if state.is_terminal():
        return [line]
    turns = state.turns()
    # The tile of a blind draw is only a sample: a line must not be chosen for its luck.
    sure = [turn for turn in turns if turn[1].turn_number() > state.turn_number()]
    return [(first or actions, end) for actions, end in sure or turns]


class BeamSearch:
    """Plans a turn at its start. The arena has resampled the draws to come."""

    def __init__(self) -> None:
        self.plan: list[int] = []

    def restart(self, seed: int) -> None:
        self.plan = []

    def step(self, state: mk.State) -> int:
        if not self.plan:
            me, beam = state.current_player(), [([], state)]
            for _ in range(TURNS):
                # Keyed by position, so that lines which meet take one place in the beam.
                lines = {new[1].key(): new for line in beam for new in extended(line, me)}
                beam = sorted(lines.values(), key=lambda line: -line[1].evaluate()[me])[:WIDTH]
            self.plan = beam[0][0]
        return self.plan.pop(0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    game = mk.load_game("grand_carnival")
    print(mk.arena(game, [BeamSearch(), "greedy"], parser.parse_args().games))
