"""A position with random damage is refused, or else plays on to the end like any other."""

import copy
import random

import pytest

import meeplekit as mk
from support import every_variant, walk

ODD = [None, 0, 1, 2, 3, 7, 90, 255, 256, 65535, -1, True, False, "", [], {}]


def places(tree):
    """Each (container, key) in a JSON tree."""
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from places(value)


def damaged(view, donor, rng):
    """`view` with a few changes: odd values, near misses, and parts of another position."""
    view = copy.deepcopy(view)
    for _ in range(rng.choice([1, 1, 2, 3])):
        field = rng.choice(list(donor))
        inner = list(places(view[field])) if isinstance(view.get(field), dict | list) else []
        container, key = rng.choice(inner) if inner and rng.random() < 0.7 else (view, field)
        value = container.get(key) if container is view else container[key]
        alike = [parent[name] for parent, name in places(donor) if name == key]
        how = rng.randrange(4)
        if how == 0 and alike:
            container[key] = copy.deepcopy(rng.choice(alike))
        elif how == 1 and type(value) is int:
            container[key] = value + rng.choice([-1, 1])
        elif how == 2 and (container is not view or key in view):
            del container[key]
        else:
            container[key] = copy.deepcopy(rng.choice(ODD))
    return view


def check_playable(state, rng):
    game = state.game
    assert mk.State.from_json(state.to_json()) == state
    assert str(state) and len(state.evaluate()) == game.num_players()
    for player in range(game.num_players()):
        world = state.resample(player, rng.getrandbits(32))
        assert world.view(player) == state.view(player)
        assert world.observation(player).tolist() == state.observation(player).tolist()
        mk.playouts(world, 2, policy="heuristic")
    mk.playouts(state, 4)
    state = state.with_chance("seeded", seed=0)
    for step in range(game.max_game_length()):
        if state.is_terminal():
            return
        state.apply_action(rng.choice(state.legal_actions()))
        if step < 6:
            assert mk.State.from_json(state.to_json()) == state
    pytest.fail("the game did not end")


def fuzz(game, seed, trials):
    """Damage that many views of one game, and give how many were accepted."""
    rng, states, accepted = random.Random(seed), list(walk(game, seed, "explicit")), 0
    for _ in range(trials):
        viewer = rng.choice([None, None, *range(game.num_players())])
        fields = damaged(rng.choice(states).view(viewer), rng.choice(states).view(None), rng)
        try:
            state = mk.position(game, fields, chance="explicit")
            accepted += 1
        except mk.InvalidInput:
            continue
        try:
            check_playable(state, rng)
        except BaseException as fault:
            fault.add_note(f"mk.position({game.name}, {game.options['players']} players, {fields})")
            raise
    return accepted


@pytest.mark.parametrize("game", every_variant())
def test_damage_is_refused_or_harmless(game):
    assert 15 < fuzz(game, seed=0, trials=300) < 285
