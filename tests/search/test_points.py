"""A `PointsEvaluator` gets the search that a network gets."""

import pickle

import numpy as np
import pytest

import meeplekit as mk
from learning.shared import decisions, with_secrets

every_game = pytest.mark.parametrize("name", mk.GAMES)
TRIBES, BEANS = mk.load_game("five_tribes"), mk.load_game("al_cabohne")
BID = TRIBES.new_initial_state(0)


def shipped(states):
    return states.evaluate()


def answers(state, evaluator):
    found = mk.search(state, 40, evaluator=evaluator)
    turns = mk.analyse(state, top=2, simulations=20, evaluator=evaluator)
    return (
        (found.line, found.values.tolist()),
        [(turn.text, turn.win_chances, turn.points) for turn in turns],
        state.best_turns(3, evaluator=evaluator).values.tolist(),
        mk.Forest([state], evaluator).search(4).policy.tolist(),
        mk.search_many([state], 4, evaluator or mk.Network.default(state.game)).values.tolist(),
        [
            mk.make_bot(bot, evaluator=evaluator).step(state)
            for bot in ("greedy", "mcts:simulations=9")
        ],
    )


@every_game
def test_with_the_shipped_points_it_is_the_shipped_search(name):
    def afresh(states):
        return mk.States(list(states)).evaluate(house=True)

    state = decisions(mk.load_game(name), 0)[20]
    expected = answers(state, None)
    assert answers(state, mk.PointsEvaluator(shipped)) == expected
    assert answers(state, mk.PointsEvaluator(afresh)) == expected


def test_its_points_decide_and_become_chances():
    def gold(states):
        return np.array([[seat["gold"] for seat in state.view(0)["players"]] for state in states])

    def best(sign):
        judge = mk.PointsEvaluator(lambda states: sign * gold(states))
        return BID.action_to_string(mk.search(BID, 20, horizon=1, evaluator=judge).action)

    assert (best(1), best(-1)) == ("bid 0", "bid 18")
    favoured = mk.PointsEvaluator(lambda states: states.evaluate() + np.array([100, 0]))
    [turn] = mk.analyse(BID, top=1, simulations=20, evaluator=favoured)
    assert turn.win_chances[0] > 0.95 and turn.points[0] > turn.points[1] + 70


def test_a_last_column_is_the_houses():
    state = BEANS.new_initial_state(0)
    assert mk.States([state]).evaluate(house=True).tolist() == [state.evaluate(house=True)]
    assert len(state.evaluate(house=True)) == 3 and len(BID.evaluate(house=True)) == 2
    feared = mk.PointsEvaluator(lambda states: states.evaluate(house=True) + np.array([0, 0, 99]))
    [turn] = mk.analyse(state, top=1, simulations=20, evaluator=feared)
    assert turn.house_points > 99 and sum(turn.win_chances) < 0.01


@pytest.mark.parametrize("game", [TRIBES, BEANS], ids=lambda game: game.name)
def test_it_is_handed_no_secret(game):
    def seen(state):
        keys = []
        answers(state, mk.PointsEvaluator(lambda s: keys.append(s.keys().tolist()) or shipped(s)))
        return keys

    state = with_secrets(game)
    assert seen(state) == seen(state.resample(state.current_player(), 1))


@pytest.mark.parametrize(
    ("spoil", "error", "message"),
    [
        (lambda points: points[:, 0], mk.InvalidInput, r"must have shape \(\d+, 2\), not \(\d+,\)"),
        (lambda points: points * np.nan, mk.InvalidInput, r"points\[0, 0\] is NaN"),
        (lambda points: points * 1e30, mk.InvalidInput, "within 1e9 of 0"),
        (lambda points: None, mk.InvalidInput, "points must be an array of numbers"),
        (lambda points: 1 / 0, ZeroDivisionError, "division"),
    ],
)
@pytest.mark.parametrize("spec", ["greedy", "mcts:simulations=40,threads=2"])
def test_a_fault_comes_out_with_its_cause_and_the_bot_goes_on(spec, spoil, error, message):
    faults = [spoil]
    judge = mk.PointsEvaluator(lambda s: faults[0](shipped(s)) if faults else -shipped(s))
    bot = mk.make_bot(spec, evaluator=judge)
    with pytest.raises(error, match=message):
        bot.step(BID)
    faults.clear()
    assert BID.action_to_string(bot.step(BID)) == "bid 18"


def test_it_pickles_and_plays_in_the_arena():
    bot = mk.make_bot("greedy", evaluator=mk.PointsEvaluator(shipped))
    bot = pickle.loads(pickle.dumps(bot))
    own, plain = (mk.arena(BEANS, [it, "random"], 2, seed=0).scores for it in (bot, "greedy"))
    assert own.tolist() == plain.tolist()


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="function must be a function of States, not int"):
        mk.PointsEvaluator(3)
    with pytest.raises(mk.InvalidInput, match="reward has no effect"):
        mk.search(BID, 5, evaluator=mk.PointsEvaluator(shipped), reward="score")
