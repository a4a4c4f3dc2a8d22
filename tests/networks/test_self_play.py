"""`self_play`: a bot's games as arrays."""

import json
import pickle

import numpy as np
import pytest

import meeplekit as mk

BEANS = mk.load_game("al_cabohne")
BOTS = ["random", "greedy", "greedy:temperature=2", "mcts:simulations=20,temperature=1"]


@pytest.mark.parametrize("name", mk.GAMES)
@pytest.mark.parametrize("bot", [*BOTS, "mcts:simulations=4,policy=random,horizon=1"])
def test_the_rows_are_the_decisions_of_real_games(name, bot):
    game = mk.load_game(name)
    data, row = mk.self_play(game, bot, games=2, seed=1), 0
    for number, seed in enumerate(data.seeds):
        state, first = game.new_initial_state(seed), row
        while legal := state.legal_actions():
            if len(legal) > 1:
                assert data.states[row] == state and data.games[row] == number
                legal, row = [data.actions[row]], row + 1
            state.apply_action(legal[0])
        assert (data.scores[first:row] == state.scores()).all()
        assert (data.returns[first:row] == state.returns()).all()
        assert not game.house or (data.house_scores[first:row] == state.house_score()).all()
    assert row == len(data) == len(data.policies)
    assert data.policies.dtype == np.float32 and data.policies.sum(axis=1) == pytest.approx(1)
    assert not data.policies[data.states.masks() == 0].any()


@pytest.mark.parametrize("name", mk.GAMES)
def test_without_a_temperature_the_search_plays_its_policys_favourite(name):
    data = mk.self_play(mk.load_game(name), "mcts:simulations=30", games=1, seed=2)
    assert (data.policies.argmax(axis=1) == data.actions).all()
    assert ((data.policies > 0.05).sum(axis=1) > 1).mean() > 0.03


def test_the_seed_alone_decides_and_more_games_only_add():
    first, more = (
        mk.self_play(BEANS, BOTS[2], games, 5, threads) for games, threads in [(3, 1), (20, 2)]
    )
    assert more.states[: len(first)] == first.states and more.seeds[:3] == first.seeds
    assert (more.policies[: len(first)] == first.policies).all() and len(set(more.seeds)) == 20
    fresh = [mk.self_play(BEANS, "random", 1) for _ in range(2)]
    assert fresh[0].seeds != fresh[1].seeds
    assert mk.self_play(BEANS, "random", 1, fresh[0].seed).states == fresh[0].states


def test_a_bot_may_judge_by_the_users_points():
    def upside_down(states):
        return -states.evaluate(house=True)

    bot = mk.make_bot("greedy", evaluator=mk.PointsEvaluator(upside_down))
    worst, best = (mk.self_play(BEANS, it, 2, 0).scores.mean() for it in (bot, "greedy"))
    assert worst < best / 2


def test_the_file_has_plain_arrays_and_replaces_no_other_work(tmp_path):
    data, path = mk.self_play(BEANS, "greedy", games=2, seed=2**64 - 1), tmp_path / "games.npz"
    for _ in range(2):
        data.save(path)
    with np.load(path, allow_pickle=False) as file:
        assert (file["meeplekit_self_play"], file["seed"], file["bot"]) == (1, data.seed, "greedy")
        assert mk.load_game(str(file["game"]), **json.loads(str(file["options"]))) == BEANS
        assert (file["observations"] == data.states.observations()).all()
        assert (file["masks"] == data.states.masks()).all()
        for name in ("actions", "policies", "scores", "returns", "games", "house_scores"):
            assert (file[name] == getattr(data, name)).all()
    np.savez(path, mine=[1])
    with pytest.raises(mk.InvalidInput, match=r"games\.npz exists, and is not a data set"):
        data.save(path)
    assert list(np.load(path)) == ["mine"]
    assert pickle.loads(pickle.dumps(data)).states == data.states and "2 games" in repr(data)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"games": 0}, "games must be 1 to 10000"),
        ({"games": 10**9}, "games must be 1 to 10000"),
        ({"threads": 0}, "threads must be 1 to"),
        ({"seed": -1}, "seed must be 0 to"),
        ({"bot": "gready"}, "unknown bot 'gready'"),
        ({"bot": "easy"}, "self_play takes .* not 'easy'"),
        ({"bot": mk.State.heuristic_action}, "self_play takes .* not 'heuristic_action'"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(arguments, cause):
    with pytest.raises(mk.InvalidInput, match=cause):
        mk.self_play(BEANS, **arguments)
