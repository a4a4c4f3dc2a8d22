"""Positions on which to time `best_turns`: those that bots reach, and the hardest we can build."""

from __future__ import annotations

import meeplekit as mk
from meeplekit.five_tribes import CARDS, DJINNS

_EVERY_CARD = dict(zip(CARDS, [2, 2, 2, 4, 4, 4, 6, 6, 6, 18], strict=True))


def turn_starts(game: mk.Game, games: int, bot: str = "mcts:simulations=50") -> list[mk.State]:
    """The first position of each turn in so many games between copies of `bot`."""
    starts: list[mk.State] = []
    for seed in range(games):
        state, player, turn = game.new_initial_state(seed), mk.make_bot(bot, seed), None
        while not state.is_terminal():
            if state.turn_number() != turn:
                turn = state.turn_number()
                starts.append(state.clone())
            state.apply_action(player.step(state))
    return starts


def hardest_positions() -> dict[str, mk.State]:
    """Five Tribes positions, by name, whose turns are the longest or the most numerous."""
    every_meeple = "y" * 16 + "w" * 20 + "gbr" * 18
    one_pile = [every_meeple if tile == 14 else "-" for tile in range(30)]
    # The mover holds half of the elders, to pay the djinns with.
    nine_piles = ["ywggbbrr" if tile in range(1, 28, 3) else "-" for tile in range(30)]
    hoard = {"cards": _EVERY_CARD, "djinns": list(DJINNS), "gold": 200}
    bare = {"row": [], "djinn_row": []}
    tables = {
        "a pile of 90": {"meeples": one_pile},
        "every card": {"players": [{"cards": _EVERY_CARD}, {}], "row": []},
        "every card and djinn": {
            "players": [{**hoard, "elders": 10}, {}],
            "meeples": nine_piles,
            **bare,
        },
        "all of them": {"players": [hoard, {}], "meeples": one_pile, **bare},
    }
    game = mk.load_game("five_tribes")
    return {
        name: mk.position(game, {"phase": "lifting", "player": 0, **fields})
        for name, fields in tables.items()
    }
