"""A plain expectiminimax that lists every action and every draw, to check the solver against."""

import itertools

import numpy as np


class TooLarge(Exception):
    """The ending has too many positions, or a rival moves while a card is hidden."""


def outcome(state, most=4000):
    """Each seat's expected share of the win, and then its expected lead, under best play.

    Draws have the odds that they have for the player to move, and no secret may score.
    """
    me, known = state.current_player(), {}

    def solve(state):
        if (key := state.key(None if state.is_terminal() else me)) not in known:
            if len(known) > most:
                raise TooLarge
            known[key] = work_out(state)
        return known[key]

    def work_out(state):
        if state.is_terminal():
            return np.array([state.returns(), leads(state)])
        if state.is_chance_node():
            return sum(odds * solve(child) for child, odds in draws(state, me))
        mover = state.current_player()
        if mover != me and state.view(mover) != state.view(me):
            raise TooLarge
        ends = [solve(state.child(action)) for action in state.legal_actions()]
        return max(ends, key=lambda end: (round(end[0, mover], 9), end[1, mover]))

    return solve, solve(state.with_chance("explicit"))


def leads(end):
    house = [] if end.house_score() is None else [end.house_score()]
    scores = end.scores()
    return [
        score - max([*scores[:seat], *scores[seat + 1 :], *house])
        for seat, score in enumerate(scores)
    ]


def draws(state, me):
    """Each child of a draw, with its probability for `me`."""
    if state.game.name != "al_cabohne" or state.game.num_players() == 1:
        return [(state.child(drawn), odds) for drawn, odds in state.chance_outcomes()]
    # To them, the next card is as likely as any in the rival's hand.
    unseen, children = state.view(me)["unseen"], {}
    for seed in itertools.count():
        world = state.resample(me, seed)
        for drawn in world.legal_actions():
            children[world.action_to_string(drawn).split()[-1]] = world.child(drawn)
        if len(children) == len(unseen):
            return [(children[bean], unseen[bean] / sum(unseen.values())) for bean in unseen]
