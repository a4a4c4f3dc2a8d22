"""Tunes one game's column of the table in `rust/search/src/parameters.rs`, through the arena.

It is SPSA (Spall, 1992) on the constants' logarithms. Each step moves every constant up or down at
random, plays that search against its mirror image on some deals, and moves the constants towards
the one that led. The new values are the mean over the second half of the steps, and it ends with a
match between them and the table's.

Usage: python scripts/tune_search.py five_tribes [--steps 400] [--simulations 200] [--workers 4]
"""

import argparse

import numpy as np

import meeplekit as mk

#: A step tries each constant times and over this factor.
PERTURBATION = 1.6
#: How far a lead of one standard deviation moves the constants at first, in perturbations.
GAIN = 0.1


def spec(simulations: int, values: dict[str, float]) -> str:
    tuned = (f"tune.{name}={value:.9g}" for name, value in values.items())
    return ",".join([f"mcts:simulations={simulations}", *tuned])


def match(game: mk.Game, specs: list[str], deals: int, seed: int, workers: int) -> mk.ArenaResult:
    bots = dict(zip(("first", "second"), specs, strict=True))
    return mk.arena(game, bots, 2 * deals, seed, workers, progress=False)


def tune(game: mk.Game, options: argparse.Namespace) -> dict[str, float]:
    table = {name: rest for name, *rest in game._search_parameters()}
    part = "race_" if table["plan_races"][0] else "lookahead_"
    names = options.only or [name for name in table if name.startswith(part)]
    values, least, most = np.array([table[name] for name in names]).T
    rng, squares, path = np.random.default_rng(options.seed), 0.0, []

    def named(values: np.ndarray) -> dict[str, float]:
        return dict(zip(names, np.clip(values, least, most).tolist(), strict=True))

    for step in range(1, options.steps + 1):
        factors = PERTURBATION ** rng.choice([-1, 1], len(names))
        pair = [spec(options.simulations, named(values * factors**sign)) for sign in (1, -1)]
        lead = match(game, pair, options.deals, options.seed + step, options.workers).leads[0]
        squares += lead**2
        gain = GAIN / (1 + 10 * step / options.steps) ** 0.6
        values = np.clip(
            values * factors ** (gain * lead / (np.sqrt(squares / step) or 1)), least, most
        )
        path.append(np.log(values))
        if step % max(1, options.steps // 10) == 0:
            print(
                step, *(f"{name}={value:.3g}" for name, value in named(values).items()), flush=True
            )
    return named(np.exp(np.mean(path[len(path) // 2 :], axis=0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=mk.GAMES)
    parser.add_argument("--steps", type=int, default=400)
    parser.add_argument("--deals", type=int, default=4, help="for each step")
    parser.add_argument("--check", type=int, default=200, help="the deals of the last match")
    parser.add_argument("--simulations", type=int, default=200)
    parser.add_argument("--only", nargs="+", metavar="NAME", help="tune these constants alone")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    game = mk.load_game(options.game, players=2)
    pair = [spec(options.simulations, values) for values in (tune(game, options), {})]
    result = match(game, pair, options.check, options.seed, options.workers)
    error = np.ptp(result.lead_intervals[0]) / 2
    print(f"{pair[0]} leads the table's values by {result.leads[0]:+.2f} ± {error:.2f} points")


if __name__ == "__main__":
    main()
