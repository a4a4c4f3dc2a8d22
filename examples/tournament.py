"""Rate the built-in bots and one of your own, and draw the ratings."""

import argparse
from pathlib import Path

import meeplekit as mk


def miser(state: mk.State) -> int:
    """The action that leaves it the most points right now."""
    me = state.current_player()
    return max(state.legal_actions(), key=lambda action: state.child(action).scores()[me])


BOTS = ["random", miser, "greedy", "mcts:simulations=100"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=mk.GAMES, default="al_cabohne")
    parser.add_argument("--games", type=int, default=40, help="for each pair")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--svg", type=Path, help="a new file, to draw the ratings in")
    options = parser.parse_args()
    if options.svg and options.svg.exists():
        parser.error(f"{options.svg} exists; choose another name, or delete it")

    pairs = len(BOTS) * (len(BOTS) - 1) // 2
    game = mk.load_game(options.game)
    league = mk.tournament(game, BOTS, options.games * pairs, workers=options.workers, seed=0)
    print(league)
    if options.svg:
        options.svg.write_text(league.to_svg(), encoding="utf-8")
