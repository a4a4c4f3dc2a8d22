"""Bounds, scales and symmetries of observations."""

import pickle
import random
import zlib
from functools import cache

import numpy as np
import pytest

import meeplekit as mk
from meeplekit import al_cabohne, five_tribes
from support import every_variant, random_action, walk

TRIBES = mk.load_game("five_tribes")


def assert_within_bounds(states):
    low, high = states.game.observation_bounds()
    for seat in range(states.game.num_players()):
        seen = states.observations(seat)
        outside = ((seen < low) | (seen > high)).any(axis=0)
        layout = states.game.observation_layout()
        assert [name for name, (part, _) in layout.items() if outside[part].any()] == []


@cache
def played(game, bot, games):
    """Every third state of whole games between two of that bot."""
    env, over, states = mk.VectorEnv(game, games, seed=0), np.zeros(games, bool), []
    while not over.all():
        states.append(mk.States(env)[~over])
        over |= env.step(env.bot_actions(bot)).done
    return mk.States.concatenate(states)[::3]


@pytest.mark.parametrize("game", every_variant())
def test_bounds_hold_through_whole_games(game):
    assert_within_bounds(played(game, "random", 48))
    assert_within_bounds(mk.States(walk(game, 0, "explicit")))


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("five_tribes", {"round": 9999, "players": [{"gold": 30_000, "hidden_count": 45}, {}]}),
        ("five_tribes", {"phase": "lifting", "meeples": "w" * 20 + " -" * 29}),
        ("grand_carnival", {"round": 7, "players": [{"big_top": 26}, {}]}),
        ("al_cabohne", {"players": [{"hand_size": 90}, {}]}),
        ("al_cabohne", {"players": [{"coins": 90}, {}]}),
    ],
)
def test_bounds_hold_in_extreme_typed_positions(name, fields):
    assert_within_bounds(mk.States([mk.position(mk.load_game(name), fields)]))


def test_bounds_are_the_boxs_counts():
    (low, high), layout = TRIBES.observation_bounds(), TRIBES.observation_layout()
    assert low.dtype == high.dtype == np.int16 and not low.any()
    assert high[layout["bag"][0]].tolist() == [16, 20, 18, 18, 18]
    assert high[layout["meeples"][0]].tolist() == np.repeat([16, 20, 18, 18, 18], 30).tolist()
    assert set(high[layout["tiles"][0]]) == {1}
    game = mk.load_game("grand_carnival", components={"supply": {"guests": 77}})
    assert game.observation_bounds()[1][game.observation_layout()["supply"][0]].tolist() == [77, 5]


@pytest.mark.parametrize("name", mk.GAMES)
def test_scaling_brings_real_play_to_about_one(name):
    game = mk.load_game(name)
    states, (low, high) = played(game, "greedy", 2), game.observation_bounds(scaled=True)
    assert_within_bounds(states)
    assert high.dtype == low.dtype == np.float32 and (high > low).all()
    assert np.array_equal(high, game.observation_bounds()[1] * game.observation_scale())
    scaled = states.observations(scaled=True)
    assert np.mean(scaled[scaled > 0] > 1.001) < 0.02 and scaled.max() < 4
    for part, _ in game.observation_layout().values():
        assert not 0 < scaled[:, part].max() < 0.1


@pytest.mark.parametrize(
    ("name", "checksum"),
    [("five_tribes", 3181794022), ("grand_carnival", 2475226189), ("al_cabohne", 3693124723)],
)
def test_the_scales_that_networks_were_trained_on_stay(name, checksum):
    divisors = np.rint(1 / mk.load_game(name).observation_scale()).astype(int)
    assert zlib.crc32(str(divisors.tolist()).encode()) == checksum


def test_a_long_hand_and_long_runs_of_discards_are_written_whole():
    game, layout = mk.load_game("al_cabohne"), mk.load_game("al_cabohne").observation_layout()
    hand = [1 + card % 6 for card in range(70)]
    fields = {
        "players": [{"hand": [al_cabohne.BEANS[bean] for bean in hand]}, {"hand": []}],
        "discards": ["blue"] * 18,
    }
    batch = mk.States([mk.position(game, fields, chance="explicit")] * 2)
    own, other = batch.observations(
        [0, 1], out=np.full((2, *game.observation_shape()), 9, np.int16)
    )
    assert own[layout["hand"][0]].tolist() == [bean + 1 for bean in hand] + [0] * 46
    assert own[layout["discards"][0]].tolist() == [1] * 18 + [0] * 98
    unseen = other[layout["unseen"][0]] - own[layout["unseen"][0]]
    assert unseen.tolist() == np.bincount(hand).tolist()


def with_every_djinn(players):
    """States of a game in which the powers that aim at tiles are used all the time."""
    game, rng = mk.load_game("five_tribes", players=players), random.Random(players)
    seats = [{"djinns": five_tribes.DJINNS[seat::players], "elders": 4} for seat in range(players)]
    for seed in range(6):
        state = mk.position(game, {"players": seats}, seed=seed, chance="explicit")
        while not state.is_terminal():
            yield state
            state = state.child(random_action(state, rng))
        yield state


@pytest.mark.parametrize("players", [2, 3, 4])
def test_an_image_is_seen_and_played_as_the_permutations_say(players):
    game = mk.load_game("five_tribes", players=players)
    states = mk.States([*with_every_djinn(players), *played(game, "random", 4)])
    kids, layout = states.children(), game.observation_layout()
    turn_tiles = states.observations(0)[:, layout["turn_tiles"][0]].reshape(-1, 4, 30)
    assert turn_tiles.any(axis=(0, 2)).all()
    for symmetry in game.symmetries():
        images = symmetry.apply(states)
        assert np.array_equal(images.masks(), states.masks()[:, symmetry.actions])
        for seat in range(players):
            expected = states.observations(seat)[:, symmetry.observation]
            assert np.array_equal(images.observations(seat), expected)
        assert images[kids.parents].child(symmetry.actions[kids.actions]) == symmetry.apply(
            kids.states
        )
        assert np.array_equal(images.scores(), states.scores())
        assert symmetry.apply(images) == states
        for image in images[::97]:
            assert mk.State.from_json(image.to_json()) == image


def test_which_symmetries_there_are():
    state, (part, shape) = TRIBES.new_initial_state(seed=1), TRIBES.observation_layout()["meeples"]
    planes = state.observation(0)[part].reshape(shape)
    flips = {"identity": (), "left_right": 2, "top_bottom": 1, "half_turn": (1, 2)}
    for symmetry, (name, axes) in zip(TRIBES.symmetries(), flips.items(), strict=True):
        image = pickle.loads(pickle.dumps(symmetry)).apply(state)
        assert symmetry.name == name and type(image) is type(state)
        assert np.array_equal(image.observation(0)[part].reshape(shape), np.flip(planes, axes))
    for game in map(mk.load_game, ("grand_carnival", "al_cabohne")):
        [identity] = game.symmetries()
        assert identity.actions.tolist() == list(range(game.num_distinct_actions()))
        assert identity.observation.tolist() == list(range(*game.observation_shape()))
        assert identity.apply(game.new_initial_state(0)) == game.new_initial_state(0)


def test_what_has_no_image():
    mirror, start = TRIBES.symmetries()[1], TRIBES.new_initial_state(0)
    with pytest.raises(mk.InvalidInput, match=r"states\[1\]: the set-up has no mirror image"):
        mirror.apply([start, TRIBES.new_initial_state(chance="explicit")])
    for game in (mk.load_game("five_tribes", players=3), mk.load_game("al_cabohne")):
        for other in (game.new_initial_state(0), [game.new_initial_state(0)]):
            with pytest.raises(mk.InvalidInput, match="another game, or has other options"):
                mirror.apply(other)
