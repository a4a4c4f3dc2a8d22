"""The plan search, which looks ahead in Five Tribes and races turns in the other two games."""

import functools
import time

import numpy as np
import pytest

import meeplekit as mk

GAMES = [
    mk.load_game("grand_carnival"),
    mk.load_game("grand_carnival", players=4),
    mk.load_game("al_cabohne"),
    mk.load_game("al_cabohne", players=1, rules="published"),
    mk.load_game("five_tribes", players=3),
]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda g: f"{g.name}-{g.num_players()}p")
LEADS = {"grand_carnival": 15, "al_cabohne": 8, "five_tribes": 30}


@functools.cache
def choices(game, seed=1):
    """The states with a choice in a game between `greedy` bots."""
    state, bot, states = game.new_initial_state(seed), mk.make_bot("greedy"), []
    while not state.is_terminal():
        if len(state.legal_actions()) > 1:
            states.append(state.clone())
        state.apply_action(bot.step(state))
    return states


def step_of(state):
    return state.current_player(), state.turn_number()


@every_game
def test_the_line_is_a_whole_turn_up_to_its_first_draw(game):
    for state in choices(game)[::11]:
        played = state.with_chance("explicit")
        for action in mk.search(state, 60).line:
            assert step_of(played) == step_of(state)
            played.apply_action(action)
        assert step_of(played) != step_of(state)


@pytest.mark.parametrize("game", GAMES[::2], ids=lambda game: game.name)
def test_a_bot_plays_out_the_turn_that_it_chose(game):
    novice = mk.train(game, games=2, seed=0, progress=False)

    def turn(state, later_network):
        engine, played = mk.make_bot("mcts:simulations=60").engine, state.with_chance("explicit")
        actions = []
        while step_of(played) == step_of(state):
            actions.append(engine.step(played, later_network if actions else None))
            played.apply_action(actions[-1])
        return actions

    # It would change its mind if it searched again, by a network that knows nothing.
    turns = [(turn(state, None), turn(state, novice)) for state in choices(game)[::7]]
    assert all(own == other for own, other in turns) and max(len(own) for own, _ in turns) > 2


def test_looking_ahead_overrules_the_first_impression():
    states = choices(GAMES[0])[:60:3]
    first, later = ([mk.search(state, n).line for state in states] for n in (1, 200))
    assert 3 < sum(a != b for a, b in zip(first, later, strict=True)) < len(states)


@every_game
def test_the_work_keeps_to_the_budget_on_any_number_of_threads(game):
    state = choices(game)[3]
    assert mk.search(state, 600).decisions == pytest.approx(600 * 16, rel=0.15)
    for threads in (1, 2, 256):
        assert mk.search(state, 300, threads=threads).decisions == pytest.approx(300 * 16, rel=0.25)


@every_game
@pytest.mark.parametrize("threads", [1, 2])
def test_time_is_a_budget_too(game, threads):
    state, start = choices(game)[3], time.perf_counter()
    result = mk.search(state, seconds=0.02, threads=threads)
    assert time.perf_counter() - start >= 0.02 and result.visits.sum() == result.simulations
    assert mk.search(state, seconds=1e-6, threads=threads).action in state.legal_actions()


def test_a_horizon_of_one_turn_judges_each_turn_as_it_ends():
    checked = 0
    for state in choices(GAMES[0])[::4]:
        result, player = mk.search(state, 50, horizon=1), state.current_player()
        end = state.with_chance("explicit")
        end.apply_actions(result.line)
        if end.current_player() == 1 - player:
            points = end.evaluate()
            margin = points[player] - points[1 - player]
            value = (end.win_chances()[player] + 0.5 + 0.5 * margin / (abs(margin) + 15)) / 2
            assert result.values[result.actions == result.action] == pytest.approx(value, abs=1e-3)
            checked += 1
    assert checked >= 5


@every_game
@pytest.mark.parametrize("threads", [1, 2])
def test_given_turns_are_rated_beside_the_best(game, threads):
    state = next(state for state in choices(game)[8:] if len(state.best_turns(2)) == 2)
    first, second = (actions for actions, _ in state.best_turns(2))
    both = [first, second]
    turns = mk.analyse(state, top=1, simulations=300, threads=threads, include=[*both, first])
    turns = [turn for turn in turns if turn.actions in both]
    assert len(turns) == 2 and turns[0].value >= turns[1].value
    for turn in turns:
        assert turn.visits > 10 and 0 < turn.value < 1 and 0 < sum(turn.win_chances) < 1.001
        end = state.with_chance("explicit")
        end.apply_actions(turn.actions)
        assert np.abs(np.subtract(turn.points, end.evaluate())).max() < LEADS[game.name]


def test_more_budget_looks_at_more_turns():
    state = next(state for state in choices(GAMES[0]) if state.turn_number() > 10)
    assert mk.search(state, 1500).nodes > 1.5 * mk.search(state, 50).nodes
    state = next(state for state in choices(GAMES[4]) if state.phase() == "lifting")
    few, many = (np.count_nonzero(mk.search(state, budget).visits) for budget in (50, 2000))
    assert many > few


def test_a_turn_before_the_last_is_proven_with_its_reply():
    fields = {"phase": "lifting", "last_round": True, "bid_order": [1, 0, 0], "turn_order": [1]}
    fields |= {"player": 0, "meeples": {"0": "y", "1": "y", "28": "w", "29": "wwww"}}
    state = mk.position(mk.load_game("five_tribes"), fields, seed=0)
    [best] = mk.analyse(state, top=1, simulations=300)
    state.apply_actions(best.actions)
    state.apply_actions(mk.search(state, 300).line)
    assert best.proven and best.points == state.scores()
