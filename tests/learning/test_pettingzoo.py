"""The PettingZoo adapter, against the real package."""

import copy
import pickle
import random

import numpy as np
import pytest

import meeplekit as mk
from learning.shared import REWARDS, TABLES, paid

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, seed_test

from meeplekit.adapters import pettingzoo


def play(env, steps=10**6, seed=0):
    """(agent, observation, reward, info) at each step of random play."""
    rng, seen = random.Random(seed), []
    for agent in env.agent_iter(steps):
        observed, reward, over, _, info = env.last()
        seen.append((agent, observed["observation"].tobytes(), reward, info))
        env.step(None if over else rng.choice(np.flatnonzero(observed["action_mask"])))
    return seen


def started(name="al_cabohne", seed=1, **options):
    env = pettingzoo.env(name, **options)
    env.reset(seed=seed)
    return env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_pettingzoos_own_tests(name, players):
    api_test(pettingzoo.env(name, players=players, reward="score"), num_cycles=1000)
    seed_test(lambda: pettingzoo.env(name, players=players), num_cycles=50)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_it_plays_the_game_of_its_seed(name, players):
    env, rng = started(name, 7, players=players, scaled=False), random.Random(0)
    state = mk.load_game(name, players=players).new_initial_state(7)
    while not state.is_terminal():
        assert env.agent_selection == f"player_{state.current_player()}"
        assert not any(env.rewards.values()) and not any(env.terminations.values())
        for seat, agent in enumerate(env.agents):
            observed, to_move = env.observe(agent), agent == env.agent_selection
            assert np.array_equal(observed["observation"], state.observation(seat))
            assert np.array_equal(observed["action_mask"], state.legal_actions_mask() * to_move)
        action = rng.choice(state.legal_actions())
        state.apply_action(action)
        env.step(action)
    assert env.game_state == state and env.state_space.contains(env.state())
    assert env.state().tolist() == [n for seat in range(players) for n in state.observation(seat)]


@pytest.mark.parametrize("reward", REWARDS)
@pytest.mark.parametrize(("name", "players"), TABLES[1::2])
def test_every_agent_is_paid_once(name, players, reward):
    env = started(name, players=players, reward=reward)
    seen, end = play(env), env.game_state
    assert env.agents == [] and not any(step[2] for step in seen[:-players])
    last = sorted(seen[-players:])
    assert [step[2] for step in last] == paid(end, reward)
    assert [step[3] for step in last] == [{"score": score} for score in end.scores()]


def test_a_seed_fixes_a_series_of_different_games():
    def series(seed):
        env = started(seed=seed, hand_size=3)
        deals = [env.game_state]
        for _ in range(3):
            env.reset(options={"unknown": 1})
            deals.append(env.game_state)
        assert {deal.game.options["hand_size"] for deal in deals} == {3}
        return [deal.to_json() for deal in deals]

    assert series(np.int64(1)) == series(1)
    assert len({*series(1), *series(2), *series(None), *series(None)}) == 16


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("name", mk.GAMES)
def test_a_copy_in_mid_game_has_the_same_future(name, clone):
    env = started(name, None, reward="margin")
    play(env, 40)
    twin = clone(env)
    assert play(twin) == play(env)
    env.reset()
    twin.reset()
    assert play(twin, 20) == play(env, 20)


def test_an_illegal_action_changes_nothing():
    env = started()
    for action in (env.last()[0]["action_mask"].argmin(), -1, 10**6, None):
        with pytest.raises(mk.IllegalAction):
            env.step(action)
    env.game_state.apply_action(env.game_state.legal_actions()[0])  # only a copy
    assert play(env) == play(started())


def test_calls_out_of_order():
    env = pettingzoo.env("al_cabohne")
    for call in (lambda: env.step(0), lambda: env.observe("player_0"), env.state):
        with pytest.raises(mk.Error, match=r"call reset\(\)"):
            call()
    steps = len(play(started()))
    play(env := started(), steps - 2)
    with pytest.raises(mk.IllegalAction, match="must step None"):
        env.step(0)
    env.step(None)
    env.reset(seed=1)  # while one agent has yet to leave
    assert play(env) == play(started())
    with pytest.raises(mk.IllegalAction, match=r"call reset\(\)"):
        env.step(None)


def test_render_shows_the_selected_agents_view(capsys):
    env = started(render_mode="ansi")
    state = env.game_state
    assert env.render() == state.to_text(state.current_player()) != str(state)
    started(render_mode="human")
    assert capsys.readouterr().out == env.render() + "\n"


def test_bad_input():
    for settings in ({"reward": "points"}, {"render_mode": "rgb_array"}, {"playres": 2}):
        with pytest.raises(mk.InvalidInput, match=next(iter(settings))):
            pettingzoo.env("al_cabohne", **settings)
    with pytest.raises(mk.InvalidInput, match="player_1"):
        started().observe("player_2")
    with pytest.raises(mk.InvalidInput, match="seed"):
        started(seed=-1)


@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("name", mk.GAMES)
def test_scaled_observations(name):
    api_test(pettingzoo.env(name), num_cycles=50)
    env = started(name)
    play(env, 40)
    expected = mk.States([env.game_state] * 2).observations([0, 1], scaled=True)
    assert np.array_equal(env.observe("player_1")["observation"], expected[1])
    assert np.array_equal(env.state(), expected.ravel()) and env.state() in env.state_space
    assert np.array_equal(env.state_space.high[-50:], env.game.observation_bounds(True)[1][-50:])


@pytest.mark.parametrize("cut", [["player_0", "player_1", "player_2"], ["player_1"]])
def test_truncated_agents_step_none_and_leave(cut):
    env, left = started("grand_carnival", players=3), []
    env.truncations.update(dict.fromkeys(cut, True))
    for agent in env.agent_iter(100):
        observed, _, terminated, truncated, _ = env.last()
        left += [agent] * truncated
        env.step(None if truncated else observed["action_mask"].argmax())
        assert not terminated
    assert sorted(left) == env.possible_agents and not env.agents


def test_with_no_seed_each_environment_deals_its_own_game():
    assert started(seed=None).game_state != started(seed=None).game_state
