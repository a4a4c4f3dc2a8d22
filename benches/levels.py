"""How often each level finishes ahead of the one below it, and how long its slowest move takes.

Each must be ahead in 65% to 90% of two-player games, a tie counting half, except where luck caps
the top of Al Cabohne. Levels up to "hard" must move within a second. A miss ends with an error.

Usage: python benches/levels.py [GAME ...] [--games 200] [--levels hard expert] [--workers 4]
"""

import argparse
import time
from itertools import pairwise

import meeplekit as mk
from meeplekit._playing.levels import LEVELS
from meeplekit._records.parts import split_parts

AHEAD = (0.65, 0.90)
CAPPED = {("al_cabohne", "expert")}
MOVE_SECONDS = 1.0


def share_of(elo):
    return 1 / (1 + 10 ** (-elo / 400))


def slowest_move(level, record):
    """The most CPU time that it takes over a turn, up to any draw, in that game's positions."""
    bot, slowest = mk.make_bot(level), 0.0
    for part in split_parts(record):
        state, start = part.state.clone(), time.process_time()
        turn = (state.current_player(), state.turn_number())
        while part.number and (state.current_player(), state.turn_number()) == turn:
            state.apply_action(bot.step(state))
        slowest = max(slowest, time.process_time() - start)
    return slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=mk.GAMES)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--levels", nargs="+", choices=list(LEVELS), default=list(LEVELS)[1:])
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    options, misses = parser.parse_args(), []
    for name in options.names:
        game = mk.load_game(name, players=2)
        for below, level in pairwise(LEVELS):
            if level not in options.levels:
                continue
            result = mk.arena(game, [level, below], options.games, options.seed, options.workers)
            ahead, low, high = map(share_of, (result.elo, *result.elo_interval))
            seconds = slowest_move(level, result.record(0))
            print(
                f"{name}: {level} is ahead of {below} in {ahead:.0%} ({low:.0%} to {high:.0%}) of "
                f"{result.games}, by {result.leads[0]:.1f} points; "
                f"its slowest move takes {seconds:.3f} s",
                flush=True,
            )
            if not AHEAD[0] <= ahead <= AHEAD[1] and (name, level) not in CAPPED:
                misses.append(f"{level} in {name} is ahead in {ahead:.0%}")
            if seconds > MOVE_SECONDS and level != "expert":
                misses.append(f"{level} in {name} takes {seconds:.1f} s")
    if misses:
        raise SystemExit("; ".join(misses))


if __name__ == "__main__":
    main()
