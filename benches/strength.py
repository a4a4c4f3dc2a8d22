"""How strong the search is against the released one: `make strength`. Too long for CI.

Each deal is played from every seat. Time is CPU time inside the bots. A row first plays a few other
deals to find the simulations that fit its share of the time, and fails if it then takes more.
"""

import argparse
import json
import math
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

import meeplekit as mk

RELEASED = "released"
RELEASED_SPECS = {RELEASED: "mcts:simulations=2000", "released greedy": "greedy"}
GAMES = {"five_tribes": 400, "grand_carnival": 400, "al_cabohne": 1000}
# How often the search must finish ahead, in the order of GAMES.
AHEAD = {
    "equal": (0.70, 0.70, 0.60),
    "twentieth": (0.50, 0.55, 0.52),
    "tenth": (0.65, 0.60, 0.55),
    "greedy": (0.50, 0.50, 0.50),
}
WINS_OF_FOUR = 0.40
WORST_TENTH = 0.05
QUICK_COINS = 17
# A few games measure time only roughly, so a row aims a little under its share.
AIM = 0.88
FITTING_SEED = 1 << 40


@dataclass
class Result:
    """By game, and then by bot."""

    scores: np.ndarray
    returns: np.ndarray
    seconds: np.ndarray
    house: np.ndarray

    @property
    def time_share(self):
        """The first bot's time as a part of the others' mean."""
        return self.seconds[:, 0].sum() / self.seconds[:, 1:].mean(axis=1).sum()


@cache
def released_process(python):
    # Isolated, so that it cannot import this version by a path in the environment.
    command = [python, "-I", Path(__file__).with_name("released.py")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def tell_released(python, **request):
    process = released_process(python)
    print(json.dumps(request), file=process.stdin, flush=True)
    return process.stdout


def play(python, name, specs, seed, number):
    """One game. The bots keep their order round the table, and move on a seat each game."""
    players = len(specs)
    deal, shift = seed + number // players, number % players
    seated = [specs[(seat - shift) % players] for seat in range(players)]
    old = [RELEASED_SPECS.get(spec, False) for spec in seated]
    if any(old):
        tell_released(python, game=name, players=players, deal=deal, bots=old)
    bots = [not old[seat] and mk.make_bot(spec, deal + seat) for seat, spec in enumerate(seated)]
    state = mk.load_game(name, players=players).new_initial_state(deal)
    seconds, unsent = [0.0] * players, []
    while not state.is_terminal():
        seat = state.current_player()
        if bots[seat]:
            began = time.process_time()
            action = bots[seat].step(state)
            spent = time.process_time() - began
        else:
            action, spent, scores = json.loads(tell_released(python, played=unsent).readline())
            assert scores == state.scores(), f"the two versions disagree in deal {deal}"
            unsent = []
        seconds[seat] += spent
        state.apply_action(action)
        unsent.append(action)
    by_bot = [np.roll(row, -shift) for row in (state.scores(), state.returns(), seconds)]
    return *by_bot, getattr(state, "mafia_score", lambda: 0)()


def forecasts(name, players, spec, deal):
    """Each contender's chance at the start of each turn of one game, and their share at its end."""
    state = mk.load_game(name, players=players).new_initial_state(deal)
    bots, chances, turn = [mk.make_bot(spec, deal + seat) for seat in range(players)], [], None
    while not state.is_terminal():
        if turn != (turn := state.turn_number()):
            chances.append(state.win_chances())
        state.apply_action(bots[state.current_player()].step(state))
    rows = np.array([*chances, state.returns()])
    if state.game.house:
        rows = np.column_stack([rows, 1 - rows.sum(axis=1)])
    return np.stack([rows[:-1], np.broadcast_to(rows[-1], rows[:-1].shape)]).reshape(2, -1)


def rate(values, players):
    """With Wilson's 95% interval. Games of one deal are not independent, so deals are counted."""
    deals = np.reshape(values, (-1, players)).mean(axis=1)
    mean, spread = deals.mean(), deals.var(ddof=1)
    count = len(deals) * (mean * (1 - mean) / spread if spread else 1)
    z2 = 1.96**2 / count
    half = math.sqrt(z2 * mean * (1 - mean) + z2**2 / 4)
    low, high = ((mean + z2 / 2 + sign * half) / (1 + z2) for sign in (-1, 1))
    return f"{mean:.1%} ({low:.1%} to {high:.1%})"


def mean(values):
    return f"{np.mean(values):.1f} ± {1.96 * np.std(values, ddof=1) / math.sqrt(len(values)):.1f}"


class Rows:
    """Each row gives its figures, and whether they reach the target."""

    def __init__(self, name, options, pool):
        self.name, self.options, self.pool = name, options, pool
        self.games = options.games or GAMES[name]
        self.targets = {row: rates[list(GAMES).index(name)] for row, rates in AHEAD.items()}
        self.fitted = {}

    def match(self, specs, games=None, seed=None):
        games = len(specs) * max(2, (games or self.games) // len(specs))
        seed = self.options.seed if seed is None else seed
        one = partial(play, self.options.released, self.name, specs, seed)
        return Result(*map(np.array, zip(*self.pool.map(one, range(games)), strict=True)))

    def fit(self, rivals, share):
        """The search that takes that share of a rival's time."""
        if (rivals, share) not in self.fitted:
            simulations = 2000 * share
            for _ in range(self.options.fittings):
                result = self.match([self.search(simulations), *rivals], 4, FITTING_SEED)
                simulations *= AIM * share / result.time_share
            self.fitted[rivals, share] = self.search(simulations)
        return self.fitted[rivals, share]

    def search(self, simulations):
        return f"mcts:simulations={max(1, round(simulations))}{self.options.settings}"

    def equal_search(self):
        given = self.options.simulations
        return self.search(given) if given else self.fit((RELEASED,), 1)

    def duel(self, row, specs, most_time=math.inf):
        result = self.match(specs)
        ahead = result.scores[:, 0] > result.scores[:, 1]
        text = (
            f"{specs[0]} is ahead of {specs[1]} in {rate(ahead, 2)} of {len(ahead)} games; "
            "scores {:.1f} to {:.1f}; ".format(*result.scores.mean(axis=0))
            + "seconds a game {:.3f} to {:.3f}".format(*result.seconds.mean(axis=0))
        )
        if result.house.any():  # being ahead is then no win
            text += "; wins {:.1%} to {:.1%}".format(*result.returns.mean(axis=0))
        return text, ahead.mean() >= self.targets[row] and result.time_share <= most_time

    def equal(self):
        return self.duel("equal", [self.equal_search(), RELEASED], 1)

    def twentieth(self):
        return self.duel("twentieth", [self.fit((RELEASED,), 1 / 20), RELEASED], 1 / 20)

    def tenth(self):
        # Here the fit aims at the whole of its share.
        full = self.equal_search()
        return self.duel("tenth", [full, self.fit((full,), 1 / 10 / AIM)])

    def greedy(self):
        return self.duel("greedy", ["greedy", "released greedy"])

    def four(self):
        rivals = (RELEASED,) * 3
        spec = self.equal_search() if self.options.simulations else self.fit(rivals, 1)
        result = self.match([spec, *rivals])
        wins = result.returns[:, 0]
        text = f"{spec} wins {rate(wins, 4)} of {len(wins)} games"
        text += f", on {result.time_share:.2f} of a released search's time"
        return text, wins.mean() >= WINS_OF_FOUR and result.time_share <= 1

    def mafia(self):
        new, old = (self.match([spec] * 2) for spec in (self.equal_search(), RELEASED))
        new, old = (result.house > result.scores.max(axis=1) for result in (new, old))
        text = f"two new searches lose to it in {rate(new, 2)}, two released in {rate(old, 2)}"
        return text, new.mean() < old.mean()

    def solo(self):
        new, old = (self.match([spec], self.games // 4) for spec in (self.equal_search(), RELEASED))
        seconds = f"seconds a game {new.seconds.mean():.3f} to {old.seconds.mean():.3f}"
        new, old = (result.scores[:, 0] - result.house for result in (new, old))
        text = f"the margin over the mafia is {mean(new)}, the released {mean(old)}; {seconds}"
        return text, new.mean() > old.mean()

    def chances(self):
        one = partial(forecasts, self.name, self.options.players, "greedy")
        deals = range(self.options.seed, self.options.seed + 4 * self.games)
        said, truth = np.hstack(list(self.pool.map(one, deals, chunksize=20)))
        tenths = np.clip(said * 10, 0, 9).astype(int)
        misses = [np.mean((said - truth)[tenths == tenth]) for tenth in np.unique(tenths)]
        text = f"in {len(deals)} games of greedy, each tenth is off by "
        return text + " ".join(f"{100 * miss:+.1f}" for miss in misses), (
            max(map(abs, misses)) <= WORST_TENTH
        )

    def quick(self):
        game = mk.load_game(self.name)
        network = mk.train(game, minutes=0.5, seed=self.options.seed, progress=False)
        bots = [mk.make_bot("greedy", evaluator=network) for _ in range(2)]
        coins = mk.arena(game, bots, 400, self.options.seed, progress=False).scores.mean()
        text = f"after half a minute and {network.games} games, greedy averages {coins:.1f} coins"
        return text, coins >= QUICK_COINS


ROWS = {
    "equal": GAMES,
    "twentieth": GAMES,
    "tenth": GAMES,
    "greedy": GAMES,
    "four": ["five_tribes", "grand_carnival"],
    "mafia": ["al_cabohne"],
    "solo": ["al_cabohne"],
    "chances": GAMES,
    "quick": ["al_cabohne"],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("released", help="the Python that has meeplekit 0.1.0")
    parser.add_argument("--game", choices=GAMES, action="append", help="default: all")
    parser.add_argument("--row", choices=ROWS, action="append", help="default: all")
    parser.add_argument("--games", type=int, help="in a row (default: 400; 1,000 in Al Cabohne)")
    parser.add_argument("--simulations", type=int, help="at equal time (default: what fits)")
    parser.add_argument("--settings", default="", help="more for the search, as in ',horizon=2'")
    parser.add_argument("--fittings", type=int, default=2, help="rounds that fit the time")
    parser.add_argument("--players", type=int, default=2, help="for the row 'chances'")
    parser.add_argument("--seed", type=int, default=2026, help="of the first deal")
    parser.add_argument("--workers", type=int, help="processes (default: one a core)")
    options, missed = parser.parse_args(), []
    with ProcessPoolExecutor(options.workers) as pool:
        for name in options.game or GAMES:
            rows = Rows(name, options, pool)
            for row in (row for row in options.row or ROWS if name in ROWS[row]):
                began = time.monotonic()
                text, reached = getattr(rows, row)()
                verdict = "" if reached else "MISSED, "
                print(
                    f"{name}, {row}: {text} [{verdict}{time.monotonic() - began:.0f} s]", flush=True
                )
                missed += [] if reached else [f"{name}, {row}"]
    if missed:
        sys.exit(f"missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
