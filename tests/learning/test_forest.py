"""A `Forest` keeps its trees, selects by Gumbel's rule, and survives its evaluator's faults."""

import gc
import math
import pickle
import weakref

import numpy as np
import pytest

import meeplekit as mk
from learning.evaluators import recording, scrambled
from learning.shared import decisions, uniform
from support import walk

BEANS = mk.load_game("al_cabohne")
# Its first bids have nothing drawn or hidden.
TRIBES = mk.load_game("five_tribes", players=4)
LIFTING = next(state for state in walk(TRIBES, 0) if state.phase() == "lifting")


def content(found):
    parts = found.visits, found.action_values, found.values, found.actions, found.policy
    return [part.tolist() for part in parts]


def rows(calls):
    return sum(len(masks) for _, masks in calls)


def halving_visits(considered, simulations):
    """The visits of each action, the most first, as Algorithm 2 of the paper shares them out."""
    visits, phases, left = [0] * considered, math.ceil(math.log2(considered)), considered
    while True:
        for _ in range(max(1, simulations // (phases * left))):
            for action in range(left):
                if sum(visits) == simulations:
                    return visits
                visits[action] += 1
        left = max(2, left // 2)


def test_the_schedule_is_that_of_mctx():
    # From its `seq_halving.get_sequence_of_considered_visits`.
    assert halving_visits(16, 200) == [49] * 2 + [21] * 2 + [9] * 4 + [3] * 8
    assert halving_visits(5, 23) == [10, 10, 1, 1, 1]


@pytest.mark.parametrize("leaves", [1, 8])
@pytest.mark.parametrize(("considered", "simulations"), [(16, 200), (16, 32), (5, 23), (16, 7)])
def test_gumbel_halves_its_actions_and_improves_the_policy(considered, simulations, leaves):
    evaluator, legal = scrambled(TRIBES), LIFTING.legal_actions()
    found = mk.Forest([LIFTING], evaluator).search(simulations, considered, leaves)
    visits, q = found.visits[0, legal], found.action_values[0, legal].astype(float)
    expected = halving_visits(considered, simulations)
    assert sorted(visits, reverse=True)[:considered] == expected and visits.sum() == simulations
    assert found.visits[0, found.actions[0]] == visits.max()

    # The paper's completed values, scaled as mctx scales them.
    [priors], [values] = evaluator(LIFTING.observation(LIFTING.current_player())[None], None)
    priors, seen = priors[legal] / priors[legal].sum(), visits > 0
    mixed = (values[0] + simulations * np.average(q[seen], weights=priors[seen])) / (
        1 + simulations
    )
    completed = np.where(seen, q, mixed)
    sigma = (50 + visits.max()) * 0.1 * (completed - completed.min()) / np.ptp(completed)
    policy = priors * np.exp(sigma)
    assert found.policy[0, legal] == pytest.approx(policy / policy.sum(), abs=1e-4)
    assert found.policy.sum() == pytest.approx(1)


def test_with_level_values_gumbel_samples_the_priors():
    root, weights = TRIBES.new_initial_state(0), np.arange(TRIBES.num_distinct_actions()) % 3

    def evaluator(observations, masks):
        return masks * weights, np.zeros((len(masks), 4))

    priors = weights * root.legal_actions_mask() / (weights @ root.legal_actions_mask())
    found = mk.Forest([root] * 2000, evaluator).search(4, gumbel=4)
    assert np.bincount(found.actions, minlength=len(priors)) / 2000 == pytest.approx(
        priors, abs=0.03
    )
    assert found.policy[0] == pytest.approx(priors, abs=1e-6)


def test_gumbel_plays_better_actions_than_its_priors_would():
    found = mk.Forest([LIFTING] * 50, scrambled(TRIBES)).search(32)
    chosen = found.action_values[np.arange(50), found.actions]
    assert chosen.mean() > found.action_values[found.visits > 0].mean() + 0.1


def test_without_gumbel_it_is_search_many():
    roots, evaluator = decisions(BEANS, 0)[:20], scrambled(BEANS)
    found = mk.Forest(roots, evaluator, 3, root_noise=0.3).search(30, gumbel=None)
    assert content(found) == content(mk.search_many(roots, 30, evaluator, root_noise=0.3, seed=3))
    assert found.policy == pytest.approx(found.visits / 30)
    assert (found.visits[np.arange(20), found.actions] == found.visits.max(axis=1)).all()


@pytest.mark.parametrize("gumbel", [None, 2])
@pytest.mark.parametrize("evaluator", [mk.Network.default(TRIBES), None, "function"])
def test_root_noise_spreads_the_visits_whatever_judges(evaluator, gumbel):
    def one_sided(observations, masks):
        return np.eye(masks.shape[1])[masks.argmax(axis=1)], np.zeros((len(masks), 4))

    def most_even_visits(root_noise):
        judge = one_sided if evaluator == "function" else evaluator
        forest = mk.Forest([LIFTING] * 40, judge, root_noise=root_noise)
        visits = forest.search(4, gumbel).visits.sum(axis=0)
        return visits.max() / visits.sum()

    assert most_even_visits(1) < 0.6 * most_even_visits(0)


def test_advancing_keeps_the_subtree():
    root = TRIBES.new_initial_state(0)
    evaluator, calls = recording(scrambled(TRIBES))
    forest = mk.Forest([root], evaluator)
    first = forest.search(200, gumbel=None)
    forest.advance(first.actions)
    assert forest.states[0].to_json() == root.child(first.actions[0]).to_json()
    calls.clear()
    # The first visit of the move made the node that is now the root.
    assert forest.search(10).visits.sum() == 10 + first.visits.max() - 1 and rows(calls) == 10


def test_what_was_learnt_from_a_hidden_hand_is_not_kept_for_the_rival():
    game = mk.load_game("five_tribes", players=3)
    for hidden in (0, 1):
        root = mk.position(game, {"players": [{"hidden_count": hidden}, {}, {}], "player": 0})
        forest = mk.Forest([root], uniform(game))
        forest.search(300, gumbel=None)
        forest.advance([root.legal_actions()[0]])
        assert forest.states.players[0] != root.current_player()
        assert (forest.search(10).visits.sum() == 10) == bool(hidden)


def test_forced_moves_and_finished_games_are_not_evaluated():
    *run, end = walk(BEANS, 0)
    forced = next(state for state in run if len(state.legal_actions()) == 1)
    evaluator, calls = recording(uniform(BEANS))
    forest = mk.Forest([forced, end, BEANS.new_initial_state(chance="explicit")], evaluator)
    found, [only] = forest.search(8), forced.legal_actions()
    assert not calls and found.actions.tolist() == [only, -1, -1]
    assert found.policy[0, only] == found.policy.sum() == 1 and found.visits.sum() == 8
    forest.advance([only, -1, forest.states[2].legal_actions()[0]])
    assert list(forest.states[:2]) == [forced.child(only), end]


@pytest.mark.parametrize("gumbel", [None, 16])
def test_several_leaves_of_a_root_share_a_call(gumbel):
    evaluator, calls = recording(uniform(TRIBES))
    found = mk.Forest([LIFTING] * 2, evaluator).search(160, gumbel, leaves=8)
    assert found.visits.sum(axis=1).tolist() == [160, 160] and rows(calls) == 2 * 161
    assert max(len(masks) for _, masks in calls) == 16 and len(calls) < 40


def test_it_plays_on_for_a_thousand_moves_in_flat_memory():
    forest, sizes = mk.Forest(map(BEANS.new_initial_state, range(4)), uniform(BEANS)), []
    games = 0
    for _ in range(1000):
        forest.advance(forest.search(8).actions)
        over = forest.states.players == mk.TERMINAL
        forest.replace(over, map(BEANS.new_initial_state, range(over.sum())))
        games += over.sum()
        sizes.append(forest.memory_bytes)
    assert games >= 8 and sizes[-1] <= 2 * sizes[200] < 2**20


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("fault", [KeyError("mine"), KeyboardInterrupt(), math.nan])
def test_it_goes_on_after_a_fault(fault, threads):
    def failing(observations, masks):
        priors, values = scrambled(TRIBES)(observations, masks)
        if len(calls) >= 5 and faults:
            if isinstance(faults[0], BaseException):
                raise faults[0]
            values[0] = faults[0]
        return priors, values

    (evaluator, calls), faults = recording(failing), [fault]
    forest = mk.Forest([LIFTING] * 2, evaluator, threads=threads)
    with pytest.raises(mk.InvalidInput if fault is math.nan else type(fault)) as raised:
        forest.search(100, leaves=4)
    assert fault is math.nan or raised.value is fault
    faults.clear()
    found = forest.search(50)
    assert 100 < found.visits.sum() <= 100 + 3 * 8
    assert (found.action_values[found.visits > 0] > 0).all() and found.action_values.max() <= 1
    forest.advance(found.actions)


def test_threads_change_nothing():
    roots = decisions(BEANS, 1)[:9]
    for evaluator in (None, scrambled(BEANS)):
        one, three = (mk.Forest(roots, evaluator, threads=n).search(20) for n in (1, 3))
        assert content(one) == content(three) and (one.visits.sum(axis=1) == 20).all()


def test_the_default_knowledge_plays_well():
    forest = mk.Forest(map(BEANS.new_initial_state, range(4)))
    while (forest.states.players != mk.TERMINAL).any():
        forest.advance(forest.search(8).actions)
    assert (
        forest.states.scores().mean()
        > mk.playouts(BEANS.new_initial_state(0), 99).scores.mean() + 5
    )


def test_a_bad_move_or_replacement_changes_nothing():
    forest = mk.Forest([LIFTING] * 2, uniform(TRIBES))
    good = LIFTING.legal_actions()[0]
    for actions, error, message in [
        ([good, 0], mk.IllegalAction, r"actions\[1\]: "),
        ([good, -1], mk.IllegalAction, r"actions\[1\]: "),
        ([good], mk.InvalidInput, r"actions must have shape \(2,\)"),
        ([0.5, 1], mk.InvalidInput, "actions must be an array of integers"),
    ]:
        with pytest.raises(error, match=message):
            forest.advance(actions)
    with pytest.raises(mk.InvalidInput, match="each of the 2 places, not 1"):
        forest.replace([0, 1], [LIFTING])
    with pytest.raises(mk.InvalidInput, match="another game"):
        forest.replace([0], [BEANS.new_initial_state()])
    with pytest.raises(IndexError):
        forest.replace([2], [LIFTING])
    assert list(forest.states) == [LIFTING] * 2


@pytest.mark.parametrize("setting", [{"simulations": 0}, {"gumbel": -1}, {"leaves": 0}])
def test_bad_settings_are_named(setting):
    with pytest.raises(mk.InvalidInput, match=f"{next(iter(setting))} must be"):
        mk.Forest([LIFTING], uniform(TRIBES)).search(**{"simulations": 4, **setting})


def test_an_evaluator_cannot_reenter_its_forest():
    forest = mk.Forest([LIFTING], lambda *_: forest.advance([0]))
    with pytest.raises(mk.Error, match="in use"):
        forest.search(4)


def test_a_model_that_holds_its_forest_is_freed():
    class Model:
        def __call__(self, observations, masks): ...

    model = Model()
    model.forest, gone = mk.Forest([LIFTING], model), weakref.ref(model)
    del model
    gc.collect()
    assert gone() is None


def test_the_result_pickles_and_an_older_one_gains_its_actions():
    found = mk.Forest([LIFTING], scrambled(TRIBES)).search(20)
    assert content(pickle.loads(pickle.dumps(found))) == content(found)
    older = mk.SearchBatch(found.visits, found.action_values, found.values)
    assert older.actions == found.visits.argmax() and older.policy == pytest.approx(
        found.visits / 20
    )
