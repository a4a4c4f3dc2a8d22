"""A Python evaluator works in `search` and in the bots as it does in `search_many`."""

import copy
import time

import numpy as np
import pytest

import meeplekit as mk
from learning.evaluators import recording, scrambled
from learning.shared import decisions, uniform
from support import walk

TRIBES, BEANS = mk.load_game("five_tribes", players=3), mk.load_game("al_cabohne")
LIFTING = next(state for state in walk(TRIBES, 0) if state.phase() == "lifting")


def test_one_leaf_at_a_time_it_is_search_many():
    root, evaluator = TRIBES.new_initial_state(0), scrambled(TRIBES)
    result = mk.search(root, 60, evaluator=evaluator, leaves=1, exploration=0.7)
    many = mk.search_many([root], 60, evaluator, c_puct=0.7)
    assert result.visits.tolist() == many.visits[0, result.actions].tolist()
    seen = result.visits > 0
    assert result.values[seen] == pytest.approx(many.action_values[0, result.actions[seen]])
    assert result.action == many.actions[0] == result.line[0]


@pytest.mark.parametrize(("leaves", "most"), [(16, 16), (5, 5), (None, 16)])
@pytest.mark.parametrize("threads", [1, 2])
def test_several_leaves_go_in_one_call(leaves, most, threads):
    evaluator, calls = recording(scrambled(TRIBES))
    result = mk.search(LIFTING, 800, threads=threads, evaluator=evaluator, leaves=leaves)
    sizes = [len(masks) for _, masks in calls]
    assert result.visits.sum() == result.simulations == 800 == sum(sizes) - threads
    assert max(sizes) == most and np.mean(sizes) > 0.7 * most
    assert result.values.min() > 0 and result.values.max() <= 1


def test_the_values_decide():
    root = TRIBES.new_initial_state(0)
    holdings, shape = TRIBES.observation_layout()["holdings"]

    def bid(sign):
        def evaluator(observations, masks):
            return masks, sign * observations[:, holdings].reshape(-1, *shape)[:, :, 0] / 50

        action = mk.search(root, 300, evaluator=evaluator, horizon=1).action
        return root.action_to_string(action)

    assert (bid(1), bid(-1)) == ("bid 0", "bid 18")


def test_time_is_a_budget_too():
    def slow(observations, masks):
        time.sleep(0.01)
        return uniform(TRIBES)(observations, masks)

    evaluator, calls = recording(slow)
    result = mk.search(LIFTING, seconds=0.05, evaluator=evaluator)
    assert 2 <= len(calls) <= 6 and result.visits.sum() == result.simulations >= 1


def test_no_secret_reaches_it():
    state, runs = decisions(BEANS, 0)[30], []
    for world in (state, state.resample(state.current_player(), 1)):
        evaluator, calls = recording(scrambled(BEANS))
        mk.search(world, 100, evaluator=evaluator)
        mk.make_bot("greedy", evaluator=evaluator).step(world)
        mk.make_bot("mcts:simulations=20", evaluator=evaluator).step(world)
        runs.append([observations.tobytes() for observations, _ in calls])
    assert runs[0] == runs[1]


@pytest.mark.parametrize("spec", ["greedy", "mcts:simulations=40"])
def test_step_many_gives_what_step_gives(spec):
    bot = mk.make_bot(spec, 5, evaluator=scrambled(BEANS))
    games = [BEANS.new_initial_state(seed) for seed in range(4)]
    alone = [copy.copy(bot) for _ in games]
    for _ in range(40):
        actions = bot.step_many(games)
        assert actions.tolist() == [
            own.step(state) for own, state in zip(alone, games, strict=True)
        ]
        games = mk.States(games).child(actions)
    assert bot.step_many([]).tolist() == []


def test_step_many_shares_its_calls_among_the_games():
    evaluator, calls = recording(uniform(TRIBES))
    mk.make_bot("mcts:simulations=32,leaves=1", evaluator=evaluator).step_many([LIFTING] * 50)
    assert len(calls) <= 33 and len(calls[1][1]) == 50


def test_a_bot_keeps_its_tree_through_a_turn():
    def asked_about_root(bot, state):
        calls.clear()
        bot.step(state)
        root = state.observation(state.current_player())
        return any((observations == root).all(axis=1).any() for observations, _ in calls)

    evaluator, calls = recording(scrambled(TRIBES))
    bot = mk.make_bot("mcts:simulations=100", evaluator=evaluator)
    following = LIFTING.child(bot.step(LIFTING))
    assert not asked_about_root(bot, following)
    bot.restart(0)
    assert asked_about_root(bot, following)


@pytest.mark.parametrize(
    "ask",
    [
        lambda f: mk.search(LIFTING, 50, threads=2, evaluator=f),
        lambda f: mk.make_bot("mcts", evaluator=f).step(LIFTING),
        lambda f: mk.make_bot("greedy", evaluator=f).step(LIFTING),
    ],
)
def test_its_faults_are_named(ask):
    with pytest.raises(ZeroDivisionError):
        ask(lambda observations, masks: 1 / 0)
    with pytest.raises(mk.InvalidInput, match=r"values\[0, 0\] is NaN"):
        ask(lambda observations, masks: (masks, np.full((len(masks), 3), np.nan)))
    with pytest.raises(
        TypeError, match=r"evaluator must be a Network, a .* or a function, not int"
    ):
        ask(7)


NETWORK = mk.Network.default(TRIBES)


@pytest.mark.parametrize(
    ("argument", "ask"),
    [
        ("reward", lambda: mk.search(LIFTING, 5, reward="score")),
        ("reward", lambda: mk.analyse(LIFTING, simulations=5, evaluator=NETWORK, reward="margin")),
        ("reward", lambda: LIFTING.best_turns(1, reward="score")),
        ("reward", lambda: mk.Forest([LIFTING], reward="score")),
        ("reward", lambda: mk.search_many([LIFTING], 5, NETWORK, reward="score")),
        ("reward", lambda: mk.make_bot("greedy:reward=score")),
        ("reward", lambda: mk.make_bot("mcts:reward=score", evaluator=NETWORK)),
        ("leaves", lambda: mk.search(LIFTING, 5, leaves=8)),
        ("leaves", lambda: mk.analyse(LIFTING, simulations=5, leaves=8)),
        ("leaves", lambda: mk.Forest([LIFTING], NETWORK).search(5, leaves=8)),
        ("leaves", lambda: mk.make_bot("mcts:leaves=8")),
        ("policy", lambda: mk.search(LIFTING, 5, policy="random", evaluator=uniform(TRIBES))),
        ("priors", lambda: mk.make_bot("mcts:priors=false", evaluator=uniform(TRIBES))),
        ("network", lambda: mk.search(LIFTING, 5, policy="random", evaluator=NETWORK)),
    ],
)
def test_an_argument_that_would_have_no_effect_is_refused(argument, ask):
    with pytest.raises(mk.InvalidInput, match=f"{argument}.* no effect"):
        ask()


@pytest.mark.parametrize(
    ("stored", "same", "evaluator"),
    [
        ("greedy:reward=score", "greedy", None),
        ("mcts:simulations=9,leaves=8", "mcts:simulations=9", NETWORK),
        ("mcts:simulations=9,policy=random", "mcts:simulations=9,policy=random", NETWORK),
    ],
)
def test_a_stored_bot_with_such_a_setting_plays_as_it_did(stored, same, evaluator):
    bot = copy.copy(plain := mk.make_bot(same))
    bot.__setstate__({"name": stored, "evaluator": evaluator, "luck": (0, 0)})
    assert bot.name == stored and bot.step(LIFTING) == plain.step(LIFTING)


@pytest.mark.parametrize(
    ("spec", "message"),
    [("random", "takes no evaluator"), ("mcts:network=a", "not both"), (print, "only the bots")],
)
def test_some_bots_take_none(spec, message):
    with pytest.raises(mk.InvalidInput, match=message):
        mk.make_bot(spec, evaluator=uniform(BEANS))
