"""What the tests of every game share."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import meeplekit as mk

ROOT = Path(__file__).parent.parent

# Every player count, and every option away from its default. The soak in Rust reads it too.
VARIANTS = json.loads((ROOT / "tests" / "variants.json").read_text())


def every_variant():
    """pytest parameters: a loaded game for each of `VARIANTS`."""
    return [
        pytest.param(mk.load_game(name, **options), id=f"{name}-{options['players']}p-{index}")
        for name in mk.GAMES
        for index, options in enumerate(VARIANTS[name])
    ]


def offered(state):
    """The texts of the legal actions."""
    return [state.action_to_string(action) for action in state.legal_actions()]


def play(state, *texts):
    """Play actions by their text, and give the same state back."""
    for text in texts:
        state.apply_action(state.string_to_action(text))
    return state


def random_action(state, rng):
    """A uniform action, or an outcome by its probability."""
    if state.is_chance_node():
        outcomes, weights = zip(*state.chance_outcomes(), strict=True)
        return rng.choices(outcomes, weights)[0]
    return rng.choice(state.legal_actions())


def walk(game, seed, chance="seeded"):
    """Each state of one random game, the last included."""
    rng = random.Random(seed)
    state = game.new_initial_state(seed=seed, chance=chance)
    yield state
    while not state.is_terminal():
        state = state.child(random_action(state, rng))
        yield state


def lockstep(game, model, seed, choose=None, start=None, draw=None):
    """Play the engine and a reference model side by side, comparing them at every step.

    `choose(model, texts, rng)` picks a player's action and `draw(model, counts, rng)` an outcome;
    by default both are random. `start` is a state to begin from, where the model already is.
    Gives the texts that were played.
    """
    rng = random.Random(seed)
    state = start.with_chance("explicit") if start else game.new_initial_state(chance="explicit")
    played = []
    while True:
        where = f"seed {seed}, step {len(played)}, after {played[-8:]}"
        assert state.current_player() == model.current_player(), where
        for viewer in (None, *range(game.num_players())):
            assert state.view(viewer) == model.view(viewer), f"{where}, viewer {viewer}"
        assert state.scores() == model.scores(), where
        assert state.score_breakdown() == model.score_breakdown(), where
        if state.is_terminal():
            return played
        ids = dict(zip(offered(state), state.legal_actions(), strict=True))
        if state.is_chance_node():
            counts = dict(sorted(model.chance_outcomes().items()))
            total = sum(counts.values())
            odds = {ids.get(text, text): count / total for text, count in counts.items()}
            assert dict(state.chance_outcomes()) == odds, where
            text = draw(model, counts, rng) if draw else None
            text = text or rng.choices(list(counts), list(counts.values()))[0]
        else:
            texts = sorted(model.legal_actions())
            assert sorted(ids) == texts, where
            text = choose(model, texts, rng) if choose else rng.choice(texts)
        state.apply_action(ids[text])
        model.apply(text)
        played.append(text)


def run_python(code, **environment):
    """What `code` prints in a fresh interpreter that can import the tests' modules."""
    variables = {**os.environ, "PYTHONPATH": str(ROOT / "tests"), **environment}
    done = subprocess.run(
        [sys.executable, "-c", code], env=variables, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
