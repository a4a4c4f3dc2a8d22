"""How strong the search is: `make strength`. Too long for CI, so it is not part of the gate."""

import argparse
import sys

import numpy as np

import meeplekit as mk

SEARCH = "mcts:simulations=2000"
# Each opponent, and how often the search must finish ahead of it.
OPPONENTS = {"random": 0.95, "greedy": 0.70, "mcts:simulations=200": 0.60}

# What each hook gains: a search with it against one without, at equal simulations.
PLAIN = "mcts:simulations=200,policy=random"
POLICY_ONLY = "mcts:simulations=200,horizon=1000,priors=false"
HOOKS = {"policy": (POLICY_ONLY, PLAIN), "evaluation": ("mcts:simulations=200", POLICY_ONLY)}


def rate(value, interval):
    return "{:.1%} ({:.1%} to {:.1%})".format(value, *interval)


def duel(name, bots, label, options):
    """Print how often the first bot finishes ahead of the second, and give that rate."""
    result = match(name, bots, options.games, options)
    means = "{:.1f} to {:.1f}".format(*result.mean_scores)
    ahead = rate(result.ahead[0, 1], result.ahead_intervals[0, 1])
    print(f"{name}, {label}: ahead in {ahead}, mean scores {means}", flush=True)
    return result.ahead[0, 1]


def match(name, bots, games, options):
    game = mk.load_game(name, players=len(bots))
    result = mk.arena(game, bots, games, options.seed, options.workers)
    if result.interrupted:
        sys.exit(f"interrupted\n{result}")
    return result


def targets(name, options):
    missed = [
        f"{name} against {opponent}"
        for opponent, target in OPPONENTS.items()
        if duel(name, [SEARCH, opponent], f"against {opponent}", options) < target
    ]
    if name == "five_tribes":
        scores = match(name, [SEARCH] * 4, max(options.games // 10, 4), options).scores
        places = ", ".join(f"{mean:.0f}" for mean in -np.sort(-scores).mean(axis=0))
        print(f"{name}, four searching players: mean score {scores.mean():.1f}, by place {places}")
    if name == "al_cabohne":
        solo = match(name, [SEARCH], max(options.games // 4, 4), options)
        print(f"{name}, solo: beats the mafia in {rate(solo.win_rates[0], solo.intervals[0])}")
    return missed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=mk.GAMES, action="append")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--hooks", action="store_true", help="measure each hook's gain instead")
    options, missed = parser.parse_args(), []
    for name in options.game or mk.GAMES:
        if options.hooks:
            for hook, bots in HOOKS.items():
                duel(name, bots, f"with the {hook}", options)
        else:
            missed += targets(name, options)
    if missed:
        sys.exit(f"under target: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
