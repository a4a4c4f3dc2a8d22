"""The Gymnasium adapter, against the real package."""

import copy
import pickle
import random

import numpy as np
import pytest

import meeplekit as mk
from learning.shared import REWARDS, TABLES, paid
from support import run_python

gym = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env  # noqa: E402

from meeplekit.adapters import gymnasium  # noqa: E402


def play(env, steps=10**6):
    """(observation, reward) after each step of random play."""
    rng, seen, over = random.Random(0), [], False
    while not over and len(seen) < steps:
        action = rng.choice(np.flatnonzero(env.action_masks()))
        observation, reward, over, truncated, info = env.step(action)
        state = env.game_state
        assert state.current_player() == (mk.TERMINAL if over else env.seat) and not truncated
        assert np.array_equal(
            observation, state.observation(env.seat) * env.game.observation_scale()
        )
        assert np.array_equal(info["action_mask"], state.legal_actions_mask())
        assert info.get("score") == (state.scores()[env.seat] if over else None)
        seen.append((observation.tobytes(), reward))
    return seen


def started(name="al_cabohne", seed=1, **options):
    env = gymnasium.env(name, **options)
    env.reset(seed=seed)
    return env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_check_env(name, players):
    env = gymnasium.env(name, players=players, seat=None, opponents="greedy", render_mode="ansi")
    assert env.unwrapped is env
    check_env(env)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("title", "name", "players"),
    [
        ("FiveTribes", "five_tribes", 2),
        ("GrandCarnival", "grand_carnival", 2),
        ("AlCabohne", "al_cabohne", 2),
        ("AlCabohneSolo", "al_cabohne", 1),
    ],
)
@pytest.mark.parametrize(("given", "dtype"), [({"scaled": False}, np.int16), ({}, np.float32)])
def test_the_registered_environments(title, name, players, given, dtype):
    env = gym.make(f"meeplekit/{title}-v1", **given)
    check_env(env)
    assert env.game == mk.load_game(name, players=players)
    assert env.action_masks().dtype == np.bool_
    assert env.observation_space.dtype == env.reset(seed=0)[0].dtype == dtype


def test_counts_keep_the_space_that_saved_models_hold():
    space = gym.spaces.Box(-32768, 32767, (1045,), np.int16)
    env = gymnasium.env("five_tribes", scaled=False)
    assert env.observation_space == gym.make(env.spec).observation_space == space
    assert np.array_equal(env.reset(seed=0)[0], env.game_state.observation(0))


def test_with_no_seed_each_environment_deals_its_own_game():
    first, second = (gymnasium.env("five_tribes") for _ in range(2))
    assert not np.array_equal(first.reset()[0], second.reset()[0])


def test_reset_cannot_change_the_rules():
    with pytest.raises(mk.InvalidInput, match="reset cannot change players"):
        gymnasium.env("five_tribes").reset(options={"players": 3})


@pytest.mark.parametrize("name", mk.GAMES)
def test_it_is_scaled_and_stays_in_its_bounds(name):
    env = gymnasium.env(name, seat=1)
    assert env.spec.id.endswith("-v1")
    (observation, info), over = env.reset(seed=3), False
    while not over:
        assert observation in env.observation_space
        assert np.array_equal(
            observation, mk.States([env.game_state]).observations(1, scaled=True)[0]
        )
        observation, _, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
    assert observation in env.observation_space


@pytest.mark.parametrize("title", ["FiveTribes", "GrandCarnival", "AlCabohne"])
def test_rescaling_spans_the_new_range(title):
    env = gym.make(f"meeplekit/{title}-v1")
    rescaled, _ = gym.wrappers.RescaleObservation(env, np.float32(-1), np.float32(1)).reset(seed=0)
    counts, (_, high) = env.game_state.observation(0), env.game.observation_bounds()
    assert rescaled == pytest.approx(2 * counts / high - 1, abs=1e-5)
    assert (rescaled.min(), rescaled.max()) == pytest.approx((-1, 1))


@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
def test_a_call_for_pixels_is_refused_as_stable_baselines_expects():
    with pytest.raises(TypeError, match="render_mode must be one of") as refusal:
        gym.make("meeplekit/FiveTribes-v1", render_mode="rgb_array")
    assert isinstance(refusal.value, mk.InvalidInput)


def test_normalised_values_survive_a_buffer_of_the_spaces_type():
    env = gym.make("meeplekit/AlCabohne-v1")
    observation, _ = env.reset(seed=0)
    normalised = (observation - observation.mean()) / observation.std()
    assert np.array_equal(normalised.astype(env.observation_space.dtype), normalised)


def test_make_can_import_the_adapter_itself():
    code = "import gymnasium; gymnasium.make('meeplekit.adapters.gymnasium:meeplekit/AlCabohne-v1')"
    assert run_python(f"{code}; print('made')") == "made\n"


def test_the_spec_keeps_the_options():
    env = gymnasium.env("five_tribes", players=3, seat=2, reward="score")
    again = gym.make(env.spec)
    assert env.reset(seed=3)[0].tolist() == again.reset(seed=3)[0].tolist()
    assert play(env) == play(again)


@pytest.mark.parametrize("reward", REWARDS)
@pytest.mark.parametrize(("name", "players"), TABLES[1:])
def test_the_seat_is_paid_at_the_end(name, players, reward):
    env = started(name, players=players, seat=players - 1, reward=reward)
    *earlier, last = [reward for _, reward in play(env)]
    assert not any(earlier) and last == paid(env.game_state, reward)[-1]
    with pytest.raises(mk.IllegalAction, match=r"call reset\(\)"):
        env.step(0)


def test_a_seed_fixes_a_series_of_different_games():
    def series(seed):
        env, games = started(seed=seed, seat=None), []
        for _ in range(8):
            games.append((env.seat, tuple(play(env, 10))))
            env.reset()
        return games

    assert series(1) == series(1) and {seat for seat, _ in series(1)} == {0, 1}
    assert len({*series(1), *series(2), *series(None), *series(None)}) == 32
    solo = started(seed=7, players=1)
    assert solo.game_state.to_json() == solo.game.new_initial_state(7).to_json()


def test_each_opponent_plays_its_own_seat():
    seats = [set(), set()]

    def bot(index):
        def step(state):
            seats[index].add(state.current_player())
            return state.legal_actions()[0]

        return step

    play(started("five_tribes", players=3, seat=1, opponents=[bot(0), bot(1)]))
    assert seats == [{0}, {2}]


def test_an_opponent_never_sees_the_agents_hand():
    worlds = []

    def spy(state):
        worlds.append(state)
        return state.legal_actions()[0]

    env = started(seat=1, opponents=spy)  # seat 0 has played its first turn
    hand = env.game.observation_layout()["hand"][0]
    hands = [state.observation(1)[hand].tobytes() for state in (env.game_state, *worlds)]
    assert len(set(hands)) == len(hands) > 1


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("opponents", ["random", "greedy", "mcts:simulations=10"])
def test_a_copy_in_mid_game_has_the_same_future(opponents, clone):
    env = started(seed=None, opponents=opponents, reward="margin")
    play(env, 20)
    twin = clone(env)
    assert play(twin) == play(env)


def test_an_illegal_action_is_ignored_until_the_episode_is_cut():
    env = started()
    before, illegal = env.game_state, env.action_masks().argmin()
    results = [env.step(illegal) for _ in range(1000)]
    assert [result[1:4] for result in results] == [(0, False, False)] * 999 + [(0, False, True)]
    with pytest.raises(mk.IllegalAction) as refusal:
        before.apply_action(illegal)
    assert results[0][4]["illegal_action"] == str(refusal.value)
    assert play(env) == play(started())


def test_an_illegal_action_may_be_replaced():
    env, over = started(on_illegal="random"), False
    while not over:
        before = env.game_state
        _, _, over, _, info = env.step(env.action_masks().argmin())
        assert env.game_state != before and info["illegal_action"]


def test_an_illegal_action_may_raise():
    env = started(on_illegal="raise")
    with pytest.raises(mk.IllegalAction):
        env.step(env.action_masks().argmin())
    assert play(env) == play(started())


@pytest.mark.parametrize("on_illegal", ["ignore", "random"])
def test_an_action_outside_the_space_always_raises(on_illegal):
    env = started(on_illegal=on_illegal)
    for action in (-1, env.action_space.n):
        with pytest.raises(mk.IllegalAction):
            env.step(action)


def test_a_failing_opponent_leaves_the_agent_to_move():
    env = started(opponents=lambda state: -1, seat=0)
    with pytest.raises(mk.IllegalAction, match="the opponent in seat 1"):
        play(env)
    assert env.game_state.current_player() == 0


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_gymnasiums_vector_environments(mode):
    envs = gym.make_vec("meeplekit/AlCabohneSolo-v1", 2, mode, reward="score")
    (_, info), over = envs.reset(seed=0), np.zeros(2, bool)
    while not over.any():
        assert np.array_equal(envs.call("action_masks"), info["action_mask"])
        _, rewards, over, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
    envs.close()
    assert rewards[over].tolist() == info["score"][over].tolist()


def test_render_shows_the_agents_view():
    env = started(seat=1, render_mode="ansi")
    assert env.render() == env.game_state.to_text(1) != str(env.game_state)


def test_a_step_needs_a_reset():
    with pytest.raises(gym.error.ResetNeeded):
        gymnasium.env("al_cabohne").step(0)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"seat": 2}, "seat must be one of 0, 1, None"),
        ({"opponents": "gredy"}, "did you mean 'greedy'"),
        ({"opponents": ["random"] * 2}, "each other seat: 1, not 2"),
        ({"on_illegal": "lose"}, "on_illegal must be one of"),
        ({"reward": "points"}, "reward must be one of"),
        ({"playres": 2}, "players"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(mk.InvalidInput, match=message):
        gymnasium.env("al_cabohne", **settings)


def test_an_environment_that_was_pickled_before_scaling_keeps_its_counts():
    env = gymnasium.env("al_cabohne", scaled=False)
    del env._scale
    observation, _ = pickle.loads(pickle.dumps(env)).reset(seed=0)
    assert observation.dtype == np.int16 and observation in env.observation_space
