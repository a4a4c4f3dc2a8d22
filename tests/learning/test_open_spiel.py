"""The OpenSpiel adapter, against the real package."""

import copy
import json
import pickle
import random

import numpy as np
import pytest

import meeplekit as mk
from learning.shared import TABLES, decisions, with_secrets
from support import random_action, run_python

pyspiel = pytest.importorskip("pyspiel")

from open_spiel.python import observation, rl_environment  # noqa: E402
from open_spiel.python.algorithms import ismcts, mcts  # noqa: E402

from meeplekit.adapters import open_spiel  # noqa: E402

WITH_SECRETS = ["five_tribes", "al_cabohne"]


def load(name, **params):
    return pyspiel.load_game(f"meeplekit_{name}", params)


def advanced(game, steps):
    """The first decision after that many random steps, or the end."""
    state, rng = game.new_initial_state(), random.Random(0)
    while not state.is_terminal() and (state.move_number() < steps or state.is_chance_node()):
        state.apply_action(random_action(state, rng))
    return state


@pytest.mark.parametrize("name", mk.GAMES)
def test_random_sim_test(name):
    pyspiel.random_sim_test(load(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_it_plays_like_a_meeplekit_state(name, players):
    game, rng = load(name, players=players), random.Random(1)
    state = game.new_initial_state()
    ours = mk.load_game(name, players=players).new_initial_state(chance="explicit")
    while not ours.is_terminal():
        assert state.current_player() == ours.current_player()
        assert state.legal_actions() == ours.legal_actions()
        assert state.chance_outcomes() == ours.chance_outcomes()
        seat, action = rng.randrange(players), random_action(ours, rng)
        assert state.observation_tensor(seat) == ours.observation(seat).tolist()
        assert state.action_to_string(action) == ours.action_to_string(action)
        state.apply_action(action)
        ours.apply_action(action)
    assert state.is_terminal() and state.returns() == state.rewards() == ours.returns()
    assert json.loads(state.information_state_string(0))["view"] == ours.view(0)
    draws = sum(step.player == mk.CHANCE for step in state.full_history())
    assert draws <= game.max_chance_nodes_in_history()


def test_the_types():
    assert isinstance(load("al_cabohne"), open_spiel.Game)
    kinds, types = pyspiel.GameType, [load(name).get_type() for name in mk.GAMES]
    assert [(kind.min_num_players, kind.max_num_players) for kind in types] == [
        (2, 4),
        (2, 4),
        (1, 2),
    ]
    assert [kind.utility == kinds.Utility.GENERAL_SUM for kind in types] == [False, False, True]
    for name, kind in zip(mk.GAMES, types, strict=True):
        state = with_secrets(mk.load_game(name))
        has_secrets = state.resample(0, 1) != state
        assert (kind.information == kinds.Information.IMPERFECT_INFORMATION) == has_secrets


def test_parameters_are_options(tmp_path):
    for name in mk.GAMES:
        assert load(name).meeplekit_game == mk.load_game(name)
    game = pyspiel.load_game("meeplekit_al_cabohne(players=1,reveal=cards,mafia_gifts=True)")
    assert game.meeplekit_game == mk.load_game(
        "al_cabohne", players=1, reveal="cards", mafia_gifts=True
    )
    for text, tricks in [
        ("none", []),
        ("turn_foundations+walk_on_sites", ["turn_foundations", "walk_on_sites"]),
    ]:
        game = pyspiel.load_game(str(load("grand_carnival", tricks=text)))
        assert game.meeplekit_game == mk.load_game("grand_carnival", tricks=tricks)
    with pytest.raises(mk.InvalidInput, match=r"absent\.toml"):
        load("grand_carnival", components=str(tmp_path / "absent.toml"))
    with pytest.raises(mk.InvalidInput, match="players"):
        load("five_tribes", players=5)


def reloaded(state):
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    return pyspiel.deserialize_game_and_state(text)[1]


@pytest.mark.parametrize(
    "clone",
    [
        lambda state: state.clone(),
        copy.deepcopy,
        lambda state: pickle.loads(pickle.dumps(state)),
        reloaded,
    ],
)
def test_copies_are_whole_and_apart(clone):
    state = advanced(load("al_cabohne", hand_size=3), 60)
    world = state.resample_from_infostate(0, random.Random(0).random)
    for original in (state, world):
        twin, action = clone(original), original.legal_actions()[0]
        assert twin.meeplekit_state == original.meeplekit_state
        assert twin.history() == original.history()
        assert twin.action_to_string(action) == original.action_to_string(action)
        assert twin.observation_tensor(1) == original.observation_tensor(1)
        twin.apply_action(action)
        assert twin.meeplekit_state != original.meeplekit_state
        assert twin.clone().meeplekit_state == original.child(action).meeplekit_state


def test_pickles_open_in_a_fresh_process():
    game = load("five_tribes", players=3, finish_round=False)
    state = advanced(game, 200)
    printed = run_python(
        f"import pickle; print(pickle.loads({pickle.dumps(game)!r}).meeplekit_game.options)"
    ) + run_python(f"import pickle; print(pickle.loads({pickle.dumps(state)!r}).legal_actions())")
    assert printed == f"{game.meeplekit_game.options}\n{state.legal_actions()}\n"
    assert copy.deepcopy(game).new_initial_state().num_players() == 3


def test_an_illegal_action_changes_nothing():
    state = advanced(load("al_cabohne"), 30)
    before = state.history(), str(state)
    for action in (state.legal_actions_mask().index(0), 10**6):
        with pytest.raises(mk.IllegalAction):
            state.apply_action(action)
    assert (state.history(), str(state)) == before


def test_a_players_action_has_its_text_at_a_draw_too():
    state = load("five_tribes").new_initial_state()
    dealt = mk.load_game("five_tribes").new_initial_state(0)
    assert state.action_to_string(0, 0) == dealt.action_to_string(0) != state.action_to_string(0)


@pytest.mark.parametrize("name", WITH_SECRETS)
def test_resampling_changes_the_secrets_and_nothing_seen(name):
    game = load(name)
    state = game.state_from(with_secrets(game.meeplekit_game))
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    worlds = [state.resample_from_infostate(0, sampler) for _ in range(20)]
    for world in worlds:
        assert world.information_state_string(0) == state.information_state_string(0)
        assert world.observation_string(0) == state.observation_string(0)
        assert world.information_state_tensor(0) == state.information_state_tensor(0)
    assert len({world.information_state_string(1) for world in worlds}) > 3


def test_state_from_refuses_another_game():
    with pytest.raises(mk.InvalidInput, match="options differ"):
        load("al_cabohne").state_from(mk.load_game("al_cabohne", players=1).new_initial_state())


def test_observers():
    game = load("al_cabohne")
    state, observer = advanced(game, 30), observation.make_observation(game)
    observer.set_from(state, 1)
    assert list(observer.dict) == list(game.meeplekit_game.observation_layout())
    assert observer.dict["seat"].tolist() == [1] and observer.dict["fields"].shape == (2, 7)
    public = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    assert observation.make_observation(game, public) is None  # rather than show a hand
    assert observation.make_observation(load("grand_carnival"), public) is not None
    with pytest.raises(mk.InvalidInput, match="no parameters"):
        observation.make_observation(game, params={"a": 1})


def bot_for(kind, game):
    rng = np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, rng, max_length=4)
    if kind == "mcts":
        return mcts.MCTSBot(game, 2.0, 4, evaluator, random_state=rng)
    return ismcts.ISMCTSBot(game, evaluator, 2.0, 4, random_state=rng)


@pytest.mark.parametrize(
    ("kind", "name"),
    [("mcts", name) for name in mk.GAMES] + [("ismcts", name) for name in WITH_SECRETS],
)
def test_openspiels_python_bots_play_a_game(kind, name):
    game, rng = load(name), random.Random(0)
    state, bot = game.new_initial_state(), bot_for(kind, game)
    while not state.is_terminal():
        state.apply_action(
            bot.step(state) if state.current_player() == 0 else random_action(state, rng)
        )
    assert state.returns() == state.meeplekit_state.returns()


def test_the_cpp_mcts_searches():
    game = load("al_cabohne")
    state = game.state_from(decisions(game.meeplekit_game, 0)[-10])
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, 10, 100, False, 1, False)
    assert bot.step_with_policy(state)[1] in state.legal_actions()


def test_the_rl_environment_plays_a_game():
    env, rng = rl_environment.Environment("meeplekit_al_cabohne", players=1), random.Random(0)
    step = env.reset()
    while not step.last():
        step = env.step([rng.choice(step.observations["legal_actions"][0])])
    assert step.rewards == env.get_state.meeplekit_state.returns()


def test_names_parted_by_commas_copy_and_pickle():
    game = load("grand_carnival", tricks="pass_guests, diagonal_steps")
    state = pickle.loads(pickle.dumps(game.new_initial_state()))
    expected = mk.load_game("grand_carnival", tricks=["pass_guests", "diagonal_steps"])
    assert state.get_game().meeplekit_game == copy.deepcopy(state).meeplekit_state.game == expected


@pytest.mark.parametrize("file", ["a,b.toml", "a=b.toml", "a(b.toml", "12"])
def test_a_path_that_would_not_survive_a_copy_is_refused_at_load(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / file).write_text("[supply]\nguests = 20\n")
    with pytest.raises(mk.InvalidInput, match="OpenSpiel would misread components="):
        load("grand_carnival", components=file)


def test_an_outcome_from_the_history_is_not_named_after_another_pile():
    state = load("five_tribes").new_initial_state()
    first = state.action_to_string(0)
    for _ in range(40):  # past the tiles, to the meeples
        state.apply_action(state.legal_actions()[0])
    assert state.is_chance_node() and state.action_to_string(0) != first
    assert state.action_to_string(mk.CHANCE, state.history()[0]) == "outcome 0"
    outcome = state.legal_actions()[-1]
    for text in (state.action_to_string(outcome), state.action_to_string(mk.CHANCE, outcome)):
        assert state.string_to_action(text) == state.string_to_action(mk.CHANCE, text) == outcome
