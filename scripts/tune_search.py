"""Finds the constants of the search (`Playbook::TUNING` and `horizon`) for a game's network.

Each candidate plays the same deals from both seats against the present search, with as many
simulations as fit in the same CPU time, and is scored by its mean lead in points, less the luck of
the draws. The rival is not `greedy`, whose turns the planner foresees too well. From the present
values it tries the neighbours of one constant at a time, and keeps a clear gain.

Usage: python scripts/tune_search.py five_tribes [--seconds 0.1] [--deals 200]
       python scripts/tune_search.py five_tribes --compare horizon=2,worlds=8 horizon=4
"""

import argparse
import time

import numpy as np

import meeplekit as mk
from meeplekit._native import Engine, Searcher

Candidate = dict[str, float]

MANY = 2**32 - 1
TREE: dict[str, list[float]] = {
    "playout_turns": [0, 1, 2, MANY],
    "expansion_threshold": [0, 2, 8, 32],
    "horizon": [1, 2, 3, 5, 9, 21],
    "search_rivals": [0, 1],
    "worlds": [2, 8, MANY],
    "root_exploration": [0.5, 1, 2],
    "inner_exploration": [0.25, 0.5, 1],
    "prior_visits": [2, 6, 18],
    "prior_bias": [0, 0.5, 1.5],
}
CHOICES = {
    "five_tribes": TREE,
    "grand_carnival": {
        "horizon": [5, 11],
        "lambda": [0.85, 1],
        "width": [3, 10],
        "prior_error": [1.3, 3],
        "prior_trials": [0.5, 2],
    },
    "al_cabohne": {
        "horizon": [1, 3],
        "lambda": [0.55, 0.85],
        "width": [2],
        "prior_error": [0.1, 0.22],
        "prior_trials": [4, 16],
    },
}


def engine(candidate: Candidate, simulations: int, seed: int) -> Engine:
    tuning = dict(candidate)
    horizon = int(tuning.pop("horizon")) if "horizon" in tuning else None
    searcher = Searcher(simulations, horizon=horizon, until_decided=True, tuning=tuning)
    return Engine(searcher, (seed, 0))


def luck_of(state: mk.State, action: int) -> np.ndarray:
    """How many points more than their expectation the draws after `action` bring each player."""
    luck = np.zeros(2)
    if outcomes := state.outcomes_after(action):
        before = state.with_chance("explicit").child(action)
        for outcome in outcomes:
            draws = mk.States([before]).children()
            points = draws.states.evaluate()
            luck += points[draws.actions == outcome][0] - draws.probabilities @ points
            before.apply_action(outcome)
    return luck


def play(game: mk.Game, bot: Engine, rival: Engine, deal: int, seat: int) -> tuple[float, float]:
    """The bot's lead without luck, and the CPU time that it took."""
    state = game.new_initial_state(deal)
    luck, seconds = np.zeros(2), 0.0
    while not state.is_terminal():
        own, start = state.current_player() == seat, time.process_time()
        action = (bot if own else rival).step(state, None)
        seconds += own * (time.process_time() - start)
        luck += luck_of(state, action)
        state.apply_action(action)
    points = state.scores() - luck
    return points[seat] - points[1 - seat], seconds


def leads(game: mk.Game, candidate: Candidate, settings: argparse.Namespace) -> np.ndarray:
    """The candidate's mean lead on each deal. Its simulations follow the time that games take."""
    simulations, results, times = 50.0, [], []
    for deal in range(settings.seed - 2, settings.seed + settings.deals):
        bots = [engine(candidate, max(round(simulations), 1), deal) for _ in range(2)]
        rivals = [engine({}, settings.rival, deal + 1) for _ in range(2)]
        games = [play(game, bots[seat], rivals[seat], deal, seat) for seat in (0, 1)]
        lead, seconds = np.mean(games, axis=0)
        results.append(lead)
        times.append(seconds)
        simulations *= (settings.seconds / seconds) ** (1 if len(times) <= 2 else 0.2)
    found = np.array(results[2:])  # the first two only find the pace
    name = ",".join(f"{key}={value:g}" for key, value in candidate.items()) or "as it is"
    print(
        f"{found.mean():+6.2f} ± {standard_error(found):.2f} at {simulations:5.0f} simulations,"
        f" {np.mean(times[2:]):.3f} s a game: {name}",
        flush=True,
    )
    return found


def standard_error(sample: np.ndarray) -> float:
    return float(sample.std(ddof=1) / np.sqrt(len(sample)))


def tune(game: mk.Game, settings: argparse.Namespace) -> Candidate:
    best: Candidate = {}
    record = leads(game, best, settings)
    for name, values in CHOICES[game.name].items():
        for value in values:
            found = leads(game, {**best, name: value}, settings)
            if (found - record).mean() > standard_error(found - record):
                best, record = {**best, name: value}, found
    return best


def parse(text: str) -> Candidate:
    pairs = (item.split("=") for item in text.split(",") if item)
    return {name: float(value) for name, value in pairs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=mk.GAMES)
    parser.add_argument("--seconds", type=float, default=0.1, help="of CPU time a game")
    parser.add_argument("--rival", type=int, default=40, help="the simulations of the rival")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1000, help="of the first deal")
    parser.add_argument("--compare", nargs="+", type=parse, help="play only these candidates")
    settings = parser.parse_args()
    game = mk.load_game(settings.game, players=2)
    if settings.compare:
        for candidate in settings.compare:
            leads(game, candidate, settings)
    else:
        print("to change:", tune(game, settings) or "nothing")


if __name__ == "__main__":
    main()
