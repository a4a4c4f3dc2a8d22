"""`best_turns` lists the best distinct turns, on any position, for any judge."""

import functools
import pickle
from collections import Counter

import numpy as np
import pytest

import meeplekit as mk
from hard_turns import hardest_positions, turn_starts
from learning.evaluators import scrambled
from learning.shared import uniform, with_secrets
from support import walk

GAMES = [
    mk.load_game("five_tribes"),
    mk.load_game("grand_carnival", players=3),
    mk.load_game("al_cabohne"),
]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
TRIBES, CARNIVAL, BEANS = GAMES


@functools.cache
def starts(game):
    return turn_starts(game, games=1, bot="greedy")


@functools.cache
def listed(game):
    """(state, all its turns) for those that have few, at the start of a turn or within one."""
    found = []
    for state in [*starts(game)[::3], *list(walk(game, 1))[:-1:12]]:
        try:
            state = state.with_chance("explicit")
            found.append((state, state.turns(limit=3000)))
        except mk.InvalidInput:
            continue
    assert len(found) >= 10
    return found


def lead(points, player):
    return points[player] - max(np.delete(points, player))


def content(turns):
    return turns.actions.tolist(), turns.values.tolist(), [s.to_json() for s in turns.states]


def assert_whole_and_distinct(state, turns):
    root, ends = state.with_chance("explicit"), set()
    now = root.current_player(), root.turn_number()
    for actions, after in turns:
        end = root.clone()
        for action in actions:
            assert (end.current_player(), end.turn_number()) == now
            end.apply_action(action)
        assert (end.current_player(), end.turn_number()) != now
        ends.add(end.key())
        replayed = state.clone()
        replayed.apply_actions(actions)
        assert replayed.to_json() == after.to_json()
    assert len(ends) == len(turns) and (np.diff(turns.values) <= 0).all()


@every_game
def test_turns_are_whole_distinct_and_in_order(game):
    for state in starts(game)[::4]:
        before, turns = state.to_json(), state.best_turns(12)
        assert_whole_and_distinct(state, turns)
        assert state.to_json() == before and not turns.parents.any()
        assert [row[row >= 0].tolist() for row in turns.actions] == [run for run, _ in turns]
        assert [s.to_json() for s in turns.states] == [s.to_json() for _, s in turns]


@every_game
def test_as_many_come_as_were_asked_for_if_so_many_exist(game):
    for state, every in listed(game):
        for count, width in [(1, None), (40, None), (40, 1)]:
            assert len(state.best_turns(count, width=width)) == min(count, len(every))
        whole = state.best_turns(5000, width=2)
        assert sorted(whole.states.keys().tolist()) == sorted(end.key() for _, end in every)


@pytest.mark.parametrize("game", [TRIBES, CARNIVAL], ids=lambda game: game.name)
def test_values_are_evaluated_leads_and_the_first_is_near_the_best(game):
    near = []
    for state, every in listed(game):
        player, turns = state.current_player(), state.best_turns(32)
        leads = [lead(points, player) for points in turns.states.evaluate()]
        assert turns.values == pytest.approx(leads, abs=1e-3)
        ends = mk.States(end for _, end in every).evaluate()
        near.append(max(lead(points, player) for points in ends) - turns.values[0] <= 1)
    assert np.mean(near) >= 0.9


@every_game
def test_the_true_future_does_not_count(game):
    for state in starts(game)[::6]:
        turns, other = state.best_turns(8), state.with_chance("seeded", 99).best_turns(8)
        assert content(turns)[:2] == content(other)[:2]


@pytest.mark.parametrize("game", [TRIBES, BEANS], ids=lambda game: game.name)
def test_hidden_cards_do_not_count_but_the_states_are_the_true_ones(game):
    for state in [with_secrets(game), *starts(game)[::2]]:
        world = state.resample(state.current_player(), 1)
        turns, other = state.best_turns(3), world.best_turns(3)
        assert content(turns)[:2] == content(other)[:2]
        assert_whole_and_distinct(state, turns)
        me, both = state.current_player(), mk.States([state, world]).with_chance("explicit")
        ends = [end.view(me)["players"][me] for end in both.finish_turns(seed=[1, 1])]
        assert ends[0] == ends[1]


@pytest.mark.parametrize("variants", [1, 3])
def test_variants_cap_the_turns_of_one_pile_and_landing(variants):
    def main_choices(state, turns):
        texts = [map(state.action_to_string, actions) for actions, _ in turns]
        return Counter(tuple(t for t in run if t.startswith(("lift", "land"))) for run in texts)

    for state in [state for state in starts(TRIBES) if state.phase() == "lifting"][:8:2]:
        turns = state.best_turns(20, variants=variants)
        assert_whole_and_distinct(state, turns)
        assert len(turns) == 20 and max(main_choices(state, turns).values()) == variants
        assert len(main_choices(state, state.best_turns(20))) < 20


def test_every_bid_is_an_idea_of_its_own():
    state = TRIBES.new_initial_state(seed=11)
    turns = state.best_turns(100, variants=1)
    assert sorted(turns.actions[:, 0]) == state.legal_actions()


@pytest.mark.parametrize("name", hardest_positions())
def test_no_position_is_refused(name):
    state = hardest_positions()[name]
    for variants in (None, 1):
        turns = state.best_turns(32, variants)
        assert len(turns) == 32
        assert_whole_and_distinct(state, turns)


@every_game
def test_a_batch_gives_what_its_states_give(game):
    *_, end = walk(game, 0)
    states = [*starts(game)[:5], end, game.new_initial_state(chance="explicit"), starts(game)[7]]
    turns, singles = mk.States(states).best_turns(4, threads=2), [s.best_turns(4) for s in states]
    assert len(singles[5]) == len(singles[6]) == len(singles[5].states) == 0
    assert turns.parents.tolist() == [i for i, found in enumerate(singles) for _ in found]
    assert list(turns) == [turn for found in singles for turn in found]
    assert turns.values.tolist() == [value for found in singles for value in found.values]


def test_turns_index_and_pickle():
    turns = mk.States(starts(BEANS)[:3]).best_turns(3)
    assert turns[-1] == turns[len(turns) - 1] and turns[1:3] == [turns[1], turns[2]]
    with pytest.raises(IndexError, match=f"index {len(turns)} is out of range"):
        turns[len(turns)]
    copy = pickle.loads(pickle.dumps(turns))
    assert content(copy) == content(turns) and (copy.parents == turns.parents).all()


def test_an_evaluator_ranks_the_turns():
    evaluator = scrambled(TRIBES)
    for state in [state for state in starts(TRIBES) if state.phase() == "bidding"][:4]:
        turns, me = state.best_turns(50, evaluator=evaluator), state.current_player()
        assert len(turns) == len(state.turns())
        _, values = evaluator(turns.states.observations(), None)
        leads = np.where(turns.states.players == me, 1, -1) * (values[:, 0] - values[:, 1])
        assert turns.values == pytest.approx(leads, abs=1e-6)


def test_an_evaluator_is_shown_decisions_alone_and_an_ending_pays_its_reward():
    def evaluator(observations, masks):
        assert masks.any(axis=1).all()
        return uniform(CARNIVAL)(observations, masks)

    *run, _ = walk(CARNIVAL, 2)
    assert len(run[0].best_turns(20, evaluator=evaluator)) == 20
    turns = run[-1].best_turns(20, evaluator=evaluator, reward="score")
    over = turns.states.players == mk.TERMINAL
    leads = [lead(scores, run[-1].current_player()) for scores in turns.states.scores()[over]]
    assert over.any() and turns.values[over].tolist() == leads


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"count": 0}, mk.InvalidInput, "count must be 1 to 100000, not 0"),
        ({"count": 10**6}, mk.InvalidInput, "count must be 1 to"),
        ({"variants": 0}, mk.InvalidInput, "variants must be 1 to"),
        ({"width": 10**5}, mk.InvalidInput, "width must be 1 to"),
        (
            {"evaluator": "net"},
            TypeError,
            "evaluator must be a Network, a .* or a function, not str",
        ),
        ({"evaluator": lambda o, m: (m, m)}, mk.InvalidInput, "values must have shape"),
        ({"evaluator": lambda o, m: 1 / 0}, ZeroDivisionError, "division"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        starts(BEANS)[0].best_turns(**{"count": 3, **arguments})


@every_game
def test_the_heuristic_action_is_legal_honest_and_better_than_chance(game):
    scores = []
    for seed in range(10):
        state = game.new_initial_state(seed)
        while not state.is_terminal():
            action = state.heuristic_action(seed)
            assert state.resample(state.current_player(), 1).heuristic_action(seed) == action
            state.apply_action(action)
        scores += state.scores()
    assert np.mean(scores) > mk.playouts(game.new_initial_state(0), 200).scores.mean() + 3
    with pytest.raises(mk.InvalidInput, match="the game is over"):
        state.heuristic_action()
