"""How strong the search is, and how it scales: `make strength`. Too long for CI.

Every match goes through the arena, so each deal is played from every seat. Time is CPU time inside
the bots. A row at equal time first plays a few other deals to find the simulations that fit, and
fails if it then takes more than the released search.
"""

import argparse
import json
import math
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import numpy as np

import meeplekit as mk

NO_WEAKER = 0.48
WORST_TENTH = 0.05
QUICK_COINS = 17
# The share of games to finish ahead in, against the release at its 500 simulations.
AHEAD = {"five_tribes": 0.68, "grand_carnival": 0.58, "al_cabohne": NO_WEAKER}
# A loss of 10 Elo.
UNHARMED = 0.4856
# A few games measure time only roughly, so a row aims a little under the rival's.
AIM = 0.93
FITTING_SEED = 1 << 40
PRESETS = [None, "published", "summary"]


class Timed:
    """A bot of this version, and the time that it takes."""

    def __init__(self, spec, evaluator=None):
        self.name, self.bot, self.seconds = spec, mk.make_bot(spec, evaluator=evaluator), 0.0

    def restart(self, seed):
        self.bot.restart(seed)

    def step(self, state):
        began = time.process_time()
        action = self.bot.step(state)
        self.seconds += time.process_time() - began
        return action


@cache
def released_process(python):
    # Isolated, so that it cannot import this version by a path in the environment.
    command = [python, "-I", Path(__file__).with_name("released.py")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


class Released:
    """A bot of the release, and the time that it takes."""

    def __init__(self, python, spec):
        self.name, self.python, self.spec, self.seconds = f"released {spec}", python, spec, 0.0

    def tell(self, **request):
        process = released_process(self.python)
        print(json.dumps({"bot": id(self), **request}), file=process.stdin, flush=True)
        return process.stdout

    def restart(self, seed):
        self.tell(spec=self.spec, seed=seed)

    def step(self, state):
        if len(legal := state.legal_actions()) == 1:
            return legal[0]
        action, seconds = json.loads(self.tell(state=state.to_json()).readline())
        self.seconds += seconds
        return action


class Teacher:
    """What a `Forest` plays in self-play, with the shipped network."""

    def restart(self, seed):
        self.seed = seed

    def step(self, state):
        return int(mk.Forest([state], seed=self.seed).search(32, gumbel=16).actions[0])


def mcts(simulations):
    return f"mcts:simulations={max(1, round(simulations))}"


def interval(values, players):
    """With Wilson's 95% interval. Games of one deal are not independent, so deals are counted."""
    deals = np.reshape(values, (-1, players)).mean(axis=1)
    mean, spread = deals.mean(), deals.var(ddof=1)
    count = len(deals) * (mean * (1 - mean) / spread if spread else 1)
    z2 = 1.96**2 / count
    half = math.sqrt(z2 * mean * (1 - mean) + z2**2 / 4)
    low, high = ((mean + z2 / 2 + sign * half) / (1 + z2) for sign in (-1, 1))
    return f"{mean:.1%} ({low:.1%} to {high:.1%})"


def turn_starts(game, seed, spec):
    """The first state of each turn of one game between copies of a bot, and then its end."""
    state, bot, turn = game.new_initial_state(seed), mk.make_bot(spec, seed), None
    while not state.is_terminal():
        if turn != (turn := state.turn_number()):
            yield state.clone()
        state.apply_action(bot.step(state))
    yield state


def winnable_by_a_point(state):
    """A last turn of Five Tribes, with the rivals' gold set so that the best turn that a wide beam
    finds wins by a point with no draw. None if there is no such turn, or a rival has a secret.
    """
    me, view = state.current_player(), json.loads(state.to_json())["position"]
    turns = state.with_chance("explicit").best_turns(2000)
    ends = turns.states[turns.states.players == mk.TERMINAL].scores()
    rivals = [seat for seat in range(len(view["players"])) if seat != me]
    if not len(ends) or any(view["players"][seat]["hidden_count"] for seat in rivals):
        return None
    scores = ends[np.argmax(ends[:, me] - ends[:, rivals].max(axis=1))]
    for seat in rivals:
        view["players"][seat]["gold"] += int(scores[me] - 1 - scores[rivals].max())
    if min(player["gold"] for player in view["players"]) < 0:
        return None
    return mk.position(state.game, view, seed=0)


class Rows:
    """Each row gives its figures, and whether they reach the target."""

    def __init__(self, name, options):
        self.name, self.options = name, options
        self.is_tribes = name == "five_tribes"

    def match(self, bots, games, seed=None, rules=None):
        """How often the first bot is ahead of a rival, a tie counting half; its share of the wins;
        and the words."""
        game = mk.load_game(self.name, players=len(bots), rules=rules)
        games = len(bots) * max(2, games // len(bots))
        seed = self.options.seed if seed is None else seed
        named = {f"bot {place}": bot for place, bot in enumerate(bots)}
        result = mk.arena(game, named, games, seed, progress=False)
        leads, wins = result.scores[:, :1] - result.scores[:, 1:], result.returns[:, 0]
        ahead = (np.sign(leads).mean(axis=1) + 1) / 2
        text = f"ahead in {interval(ahead, len(bots))} of {games} games"
        text += f", by {result.leads[0]:+.1f} ± {np.ptp(result.lead_intervals[0]) / 2:.1f} points"
        if len(bots) > 2 or game.house:
            text += f", and wins {interval(wins, len(bots))}"
        if game.house:
            text += f" to the rival's {result.returns[:, 1].mean():.1%}"
        return ahead.mean(), wins.mean(), text

    def games(self, simulations):
        return self.options.games or (400 if simulations <= 1600 else 100)

    def at_equal_time(self, theirs, target, players=2, rules=None, games=None, least_wins=0):
        def play(simulations, games, seed=None):
            ours = Timed(mcts(simulations))
            rivals = [Released(self.options.released, mcts(theirs)) for _ in range(players - 1)]
            *found, text = self.match([ours, *rivals], games, seed, rules)
            return *found, text, ours.seconds / np.mean([rival.seconds for rival in rivals])

        simulations = self.options.simulations or theirs / 2
        for _ in range(0 if self.options.simulations else self.options.fittings):
            simulations *= AIM / play(simulations, 4, FITTING_SEED)[-1]
        ahead, wins, text, share = play(simulations, games or self.games(theirs))
        text = f"{mcts(simulations)} is {text}, on {share:.2f} of the time of the released {theirs}"
        return text, ahead >= target and wins >= least_wins and share <= 1

    def equal500(self):
        games = self.options.games or (1000 if self.name == "al_cabohne" else 400)
        return self.at_equal_time(500, AHEAD[self.name], games=games)

    def published(self):
        return self.at_equal_time(500, 0.57, rules="published", games=self.options.games or 1000)

    def equal4000(self):
        return self.at_equal_time(4000, 0.55 if self.is_tribes else NO_WEAKER)

    def four(self):
        return self.at_equal_time(500, NO_WEAKER, players=4, least_wins=0.36 * self.is_tribes)

    def fourfold(self, more):
        ahead, _, text = self.match([mcts(more), mcts(more / 4)], self.games(more))
        return f"{more} against {more // 4} is {text}", ahead >= (
            0.65 if self.is_tribes else NO_WEAKER
        )

    def budget400(self):
        return self.fourfold(400)

    def budget1600(self):
        return self.fourfold(1600)

    def budget6400(self):
        return self.fourfold(6400)

    def points(self):
        """The two judge alike, so from the same seeds they must play the same games."""
        game, games = mk.load_game(self.name), self.options.games or 20
        own = Timed(mcts(200), mk.PointsEvaluator(lambda states: states.evaluate()))
        shipped, seed = Timed(mcts(200)), self.options.seed
        ours, theirs = (
            mk.arena(game, {"search": bot, "greedy": "greedy"}, games, seed, progress=False).actions
            for bot in (own, shipped)
        )
        same, speed = sum(map(np.array_equal, ours, theirs)), shipped.seconds / own.seconds
        text = f"it plays {same} of {games} games as the network does, at {speed:.2f} of the speed"
        return text, same == games and speed >= 0.5

    def forest(self):
        ahead, _, text = self.match([Teacher(), "greedy"], self.games(32))
        return f"against greedy it is {text}", ahead >= 0.5

    def last_turns(self):
        counts = np.zeros(5, int)
        for deal in range(self.options.games or 500):
            game = mk.load_game(self.name, players=2 + deal % 3)
            *_, last, _ = turn_starts(game, self.options.seed + deal, "greedy")
            if state := winnable_by_a_point(last):
                me, bot, end = state.current_player(), mk.make_bot("mcts"), state.clone()
                while not end.is_terminal():
                    end.apply_action(bot.step(end))
                [best] = mk.analyse(state, top=1, simulations=2000)
                proven = [mk.search(state, 1000).proven, best.proven]
                counts += [1, end.returns()[me] == 1, best.win_chance == 1, *proven]
        turns, played, found, proven, _ = counts
        text = "of {} turns, mcts wins {} and analyse {}; 1,000 simulations prove {}, and 2,000 {}"
        return text.format(*counts), turns == played == found and proven >= 0.9 * turns

    def chances(self):
        games = {
            rules: mk.load_game(self.name, players=self.options.players, rules=rules)
            for rules in PRESETS
        }
        lines, worst = [], 0
        for rules, game in games.items():
            if rules is None or game != games[None]:
                errors = self.calibration(game, deals := 4 * self.games(0))
                lines.append(
                    f"{rules or 'default'}: " + " ".join(f"{100 * it:+.1f}" for it in errors)
                )
                worst = max(worst, *map(abs, errors))
        text = f"in {deals} games of greedy, the calibration error by decile is {'; '.join(lines)}"
        return text, worst <= WORST_TENTH

    def calibration(self, game, deals):
        pairs = []
        for deal in range(deals):
            rows = mk.States(turn_starts(game, self.options.seed + deal, "greedy")).win_chances()
            if game.house:
                rows = np.column_stack([rows, 1 - rows.sum(axis=1)])
            pairs.append([rows[:-1].ravel(), np.tile(rows[-1], len(rows) - 1)])
        said, truth = np.hstack(pairs)
        tenths = np.clip(said * 10, 0, 9).astype(int)
        return [np.mean((said - truth)[tenths == tenth]) for tenth in np.unique(tenths)]

    def head_start(self):
        """What each Trick is worth to `greedy`, if it holds that from the start."""
        game, deals, gains = mk.load_game(self.name), self.games(0), {}
        for trick in game.options["components"]["trick_deck"]:
            scores = [self.score_with(trick, held, deals) for held in ([0], [])]
            gains[trick] = (gain := np.subtract(*scores)).mean(), 1.96 * gain.std() / deals**0.5
        text = ", ".join(
            f"{trick} {gain:+.1f} ± {error:.1f}" for trick, (gain, error) in gains.items()
        )
        return f"in {deals} deals, a Trick gains {text}", all(sum(it) > 0 for it in gains.values())

    def score_with(self, trick, claimed_by, deals):
        fields = {"tricks": [{"name": trick, "claimed_by": claimed_by}]}
        game, scores = mk.load_game(self.name, tricks=[trick]), []
        for seed in range(self.options.seed, self.options.seed + deals):
            state, bot = mk.position(game, fields, seed=seed), mk.make_bot("greedy", seed)
            while not state.is_terminal():
                state.apply_action(bot.step(state))
            scores.append(state.scores()[0])
        return scores

    def short_run(self):
        start = mk.Network.default(game := mk.load_game(self.name))
        network = mk.train(game, games=256, seed=self.options.seed, start=start, progress=False)
        bots = [mk.make_bot("greedy", evaluator=network), "greedy"]
        ahead, _, text = self.match(bots, self.options.games or 4000)
        return f"after 256 more games, greedy is {text}", ahead >= UNHARMED

    def quick(self):
        game = mk.load_game(self.name)
        network = mk.train(game, minutes=0.5, seed=self.options.seed, progress=False)
        bots = [mk.make_bot("greedy", evaluator=network) for _ in range(2)]
        coins = mk.arena(game, bots, 400, self.options.seed, progress=False).scores.mean()
        text = f"after half a minute and {network.games} games, greedy averages {coins:.1f} coins"
        return text, coins >= QUICK_COINS


ROWS = {
    "equal500": mk.GAMES,
    "published": ["al_cabohne"],
    "equal4000": mk.GAMES,
    "four": ["five_tribes", "grand_carnival"],
    "budget400": mk.GAMES,
    "budget1600": mk.GAMES,
    "budget6400": mk.GAMES,
    "points": mk.GAMES,
    "forest": mk.GAMES,
    "last_turns": ["five_tribes"],
    "chances": mk.GAMES,
    "head_start": ["grand_carnival"],
    "short_run": mk.GAMES,
    "quick": ["al_cabohne"],
}


def run(options, job):
    (name, row), began = job, time.monotonic()
    text, reached = getattr(Rows(name, options), row)()
    verdict = "" if reached else "MISSED, "
    print(f"{name}, {row}: {text} [{verdict}{time.monotonic() - began:.0f} s]", flush=True)
    return reached


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("released", help="the Python that has meeplekit 0.2.0")
    parser.add_argument("--game", choices=mk.GAMES, action="append", help="default: all")
    parser.add_argument("--row", choices=ROWS, action="append", help="default: all")
    parser.add_argument("--games", type=int, help="in a row (default: 400; 100 for large budgets)")
    parser.add_argument("--simulations", type=int, help="at equal time (default: what fits)")
    parser.add_argument("--fittings", type=int, default=2, help="rounds that fit the time")
    parser.add_argument("--players", type=int, default=2, help="for the row 'chances'")
    parser.add_argument("--seed", type=int, default=2026, help="of the deals")
    parser.add_argument("--workers", type=int, help="rows at a time (default: one a core)")
    options = parser.parse_args()
    rows, games = options.row or ROWS, options.game or mk.GAMES
    jobs = [(name, row) for name in games for row in rows if name in ROWS[row]]
    with ProcessPoolExecutor(options.workers) as pool:
        reached = list(pool.map(partial(run, options), jobs))
    if missed := [", ".join(job) for job, done in zip(jobs, reached, strict=True) if not done]:
        sys.exit(f"missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
