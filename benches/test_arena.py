"""What the arena costs beside the play itself."""

import random
import subprocess
import sys

import numpy as np
import pytest

import meeplekit as mk
from meeplekit.bench import engine
from meeplekit.bench.case import Case

BEANS = mk.load_game("al_cabohne")


def arena(game, bots, games, **settings):
    return Case("arena", "games", games, lambda: mk.arena(game, bots, games, 0, **settings))


@pytest.mark.parametrize("name", mk.GAMES)
def test_random_bots(gate, name):
    game = mk.load_game(name)
    bare = engine.playouts(game, 250)
    ours, baseline = (
        arena(game, ["random"] * 2, bare.games),
        Case("", "games", bare.games, bare.call),
    )
    gate(f"{name} arena of random bots / playouts", ours, baseline, floor=0.2, target=0.3)


def test_journal(gate, tmp_path):
    bots, journal = ["mcts:simulations=20"] * 2, tmp_path / "journal.jsonl"
    kept = arena(BEANS, bots, 6, journal=journal)
    ours = Case("journal", "games", 6, lambda: (kept.call(), journal.unlink()))
    gate("arena with a journal / without", ours, arena(BEANS, bots, 6), floor=0.8, target=0.95)


def small_network(game):
    rng, [inputs], actions = (
        np.random.default_rng(0),
        game.observation_shape(),
        game.num_distinct_actions(),
    )
    shapes = [(inputs, 64), (64, actions), (64, game.num_players())]
    trunk, policy, value = (rng.normal(0, 0.02, shape).astype(np.float32) for shape in shapes)

    def network(observations, masks):
        hidden = np.maximum(observations.astype(np.float32) @ trunk, 0)
        return np.exp(hidden @ policy) * masks, 0.5 + 0.5 * np.tanh(hidden @ value)

    return network


def last_turns(seed):
    """A game of the policy's, some moves before its end."""
    states = [BEANS.new_initial_state(seed)]
    while not states[-1].is_terminal():
        states.append(states[-1].child(states[-1].heuristic_action(len(states))))
    return states[-25]


def test_batched_bot(gate):
    """Only the end of each game is played, which keeps this short and the arena's share high."""
    bot = mk.make_bot("mcts:simulations=32", evaluator=small_network(BEANS))
    seeds = mk.arena(BEANS, ["random"] * 2, 256, 0).seeds
    starts = {seed: last_turns(seed) for seed in seeds[::2]}

    def by_hand():
        rng = random.Random(0)
        games = [(starts[seed].clone(), index % 2) for index, seed in enumerate(seeds)]
        while games:
            for state, seat in games:
                while state.current_player() == 1 - seat:
                    state.apply_action(rng.choice(state.legal_actions()))
            games = [game for game in games if not game[0].is_terminal()]
            actions = bot.step_many([state for state, _ in games]).tolist()
            for (state, _), action in zip(games, actions, strict=True):
                state.apply_action(action)

    ours = arena(BEANS, [bot, "random"], 256, start=starts.get)
    baseline = Case("by hand", "games", 256, by_hand)
    gate("arena of a network bot / batched by hand", ours, baseline, floor=0.6, target=0.8)


MEMORY = """
import re
from pathlib import Path
import meeplekit as mk

def peak_after(games):
    mk.arena(mk.load_game("grand_carnival"), ["random"] * 2, games)
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])

print(peak_after(1000), peak_after(20_000), peak_after(100_000))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_for_each_game_does_not_grow(capsys):
    base, early, late = map(int, subprocess.check_output([sys.executable, "-c", MEMORY]).split())
    first, rest = (early - base) / 19_000, (late - early) / 80_000
    with capsys.disabled():
        print(
            f"\narena: {first:.0f} bytes a game up to 20,000, and {rest:.0f} from there to 100,000"
        )
    assert rest < 1.2 * first and rest < 2000
