"""Bots with `step_many`, whose games are played side by side."""

import threading

import numpy as np
import pytest

import meeplekit as mk

from .bots import BEANS, Dice, assert_same, by_key


class Wide:
    name = "by_key"

    def __init__(self):
        self.sizes = []

    def restart(self, seed):
        pass

    def step(self, state):
        return by_key(state)

    def step_many(self, states):
        self.sizes.append(len(states))
        return np.array([by_key(state) for state in states])


class WideDice(Dice):
    def step_many(self, states):
        return [self.step(state) for state in states]


@pytest.mark.parametrize("name", mk.GAMES)
@pytest.mark.parametrize("rival", ["random", Dice(), by_key], ids=["named", "object", "function"])
def test_a_function_of_the_state_gets_the_same_results_either_way(name, rival):
    game, bot = mk.load_game(name), Wide()
    expected = mk.arena(game, [by_key, rival], 10, seed=0)
    assert_same(mk.arena(game, [bot, rival], 10, batch=4, seed=0), expected)
    assert max(bot.sizes) == 4 and np.mean(bot.sizes) > 2


def test_the_bot_sees_the_same_worlds_either_way():
    class Peeker(Wide):
        def step(self, state):
            legal = state.legal_actions()
            return legal[state.key() % len(legal)]

        def step_many(self, states):
            return map(self.step, states)

    results = [mk.arena(BEANS, [Peeker(), "random"], 6, batch=batch, seed=0) for batch in (1, 256)]
    assert_same(*results)


def test_batches_are_shared_among_workers_and_seats():
    expected, bot = mk.arena(BEANS, [by_key, by_key], 9, seed=0), Wide()
    assert_same(mk.arena(BEANS, [bot, bot], 9, seed=0), expected)
    assert bot.sizes[0] == 9
    bot.step = None  # so that the workers must call step_many
    assert_same(mk.arena(BEANS, [bot, bot], 9, workers=3, batch=6, seed=0), expected)


def test_a_search_with_an_evaluator_gets_wide_calls_and_the_same_games_on_workers():
    sizes = []

    def evaluator(observations, masks):
        sizes.append(len(masks))
        return masks, np.zeros((len(masks), 2))

    bots = [mk.make_bot("mcts:simulations=4,leaves=1", evaluator=evaluator), "random"]
    expected = mk.arena(BEANS, bots, 8, seed=0)
    assert max(sizes) == 8
    assert_same(mk.arena(BEANS, bots, 8, workers=2, seed=0), expected)


def test_a_batch_spans_the_tables_of_a_tournament():
    bot = Wide()
    league = mk.tournament(BEANS, [bot, "random", Dice()], 12, seed=0)
    assert_same(league, mk.tournament(BEANS, [by_key, "random", Dice()], 12, seed=0))
    assert max(bot.sizes) == 8


def test_a_rival_that_cannot_be_copied_plays_one_game_at_a_time():
    bot, rival = Wide(), Dice()
    rival.lock = threading.Lock()
    assert_same(
        mk.arena(BEANS, [bot, rival], 4, seed=0), mk.arena(BEANS, [by_key, rival], 4, seed=0)
    )
    assert bot.sizes == []


def test_a_batch_that_was_cut_short_resumes_with_the_same_luck(tmp_path):
    journal = tmp_path / "journal"
    expected = mk.arena(BEANS, [WideDice(), "random"], 12, batch=8, journal=journal, seed=0)
    journal.write_text("".join(journal.read_text().splitlines(keepends=True)[:4]))
    assert_same(
        mk.arena(BEANS, [WideDice(), "random"], 12, batch=8, journal=journal, seed=0), expected
    )
    assert len(journal.read_text().splitlines()) == 13


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda states: 1 / 0, "raised ZeroDivisionError"),
        (lambda states: [0], r"gave \[0\], where step_many needs one action for each of 4 states"),
        (lambda states: None, "gave None, where step_many needs"),
        (lambda states: [*map(by_key, states[:3]), 9999], r"played 9999, .*\(game 3,"),
    ],
)
def test_a_wrong_answer_is_the_bots_fault(answer, message):
    bot = Wide()
    bot.step_many = answer
    with pytest.raises(mk.BotError, match=rf"bot 1 \(by_key\) {message}"):
        mk.arena(BEANS, ["random", bot], 4, seed=0)


def test_a_bot_without_step_cannot_escape_a_time_limit():
    class OnlyWide:
        def step_many(self, states):
            return [by_key(state) for state in states]

    with pytest.raises(mk.InvalidInput, match="'OnlyWide' needs step as well as step_many"):
        mk.arena(BEANS, [OnlyWide(), "random"], 2, move_seconds=60, seed=0)
