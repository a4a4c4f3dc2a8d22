"""Each method of `States` against the same method of single states."""

import copy
import pickle
import random
import sys
from contextlib import suppress
from functools import cache

import numpy as np
import pytest

import meeplekit as mk
from support import every_variant, random_action, run_python, walk

every_game = pytest.mark.parametrize("name", mk.GAMES)


@cache
def sample(game):
    """States from all through two games: both chance modes, draws and ends among them."""
    seeded, explicit = list(walk(game, 1)), list(walk(game, 2, "explicit"))
    states = [*seeded[::7], seeded[-1], *explicit[::5], explicit[-1]]
    random.Random(0).shuffle(states)
    return states


def playing(game):
    return [state for state in sample(game) if state.current_player() >= 0]


def assert_same(batch, states):
    """The same positions, in the same chance modes, with the same futures."""
    states = list(states)
    assert list(batch) == states
    assert [state.chance for state in batch] == [state.chance for state in states]
    for index in range(0, len(states), max(1, len(states) // 12)):
        assert batch[index].to_json() == states[index].to_json()


def seats_of(game, states):
    return np.arange(len(states)) % game.num_players()


@pytest.mark.parametrize("game", every_variant())
class TestAgainstSingleStates:
    def test_columns(self, game):
        states = sample(game)
        batch = mk.States(states)
        assert {mk.CHANCE, mk.TERMINAL, 0} <= set(batch.players.tolist())
        assert batch.players.tolist() == [state.current_player() for state in states]
        assert batch.turn_numbers.tolist() == [state.turn_number() for state in states]
        assert batch.scores().tolist() == [state.scores() for state in states]
        assert batch.returns().tolist() == [state.returns() for state in states]
        assert np.array_equal(batch.masks(), [state.legal_actions_mask() for state in states])
        house = [state.house_score() for state in states]
        if game.name == "al_cabohne":
            assert batch.house_scores().tolist() == house
        else:
            assert batch.house_scores() is None

    def test_keys(self, game):
        states = sample(game)
        batch, seats = mk.States(states), seats_of(game, states)
        assert batch.keys().tolist() == [state.key() for state in states]
        assert batch.keys(0).tolist() == [state.key(0) for state in states]
        assert batch.keys(seats).tolist() == list(map(mk.State.key, states, seats))

    def test_observations(self, game):
        states = sample(game)
        batch, seats = mk.States(states), seats_of(game, states)
        own = np.array(list(map(mk.State.observation, states, seats)))
        assert np.array_equal(batch.observations(seats), own)
        assert np.array_equal(batch.observations(0), [state.observation(0) for state in states])
        dirty = np.full(own.shape, 7, np.int16)
        assert batch.observations(out=dirty) is dirty
        for state, row in zip(states, dirty, strict=True):
            mover = state.current_player()
            assert np.array_equal(row, state.observation(mover)) if mover >= 0 else not row.any()
        floats = batch.observations(seats, dtype=np.float32)
        assert floats.dtype == np.float32 and np.array_equal(floats, own)
        scaled = batch.observations(scaled=True, out=np.full(own.shape, 7, np.float32))
        assert np.array_equal(scaled, dirty * game.observation_scale())

    def test_child(self, game):
        states, rng = [state for state in sample(game) if not state.is_terminal()], random.Random(0)
        actions = [random_action(state, rng) for state in states]
        batch = mk.States(states)
        assert_same(batch.child(actions), map(mk.State.child, states, actions))
        assert_same(batch, states)

    def test_children(self, game):
        states = sample(game)
        kids = mk.States(states).children()
        edges = [
            (parent, action, probability)
            for parent, state in enumerate(states)
            for action, probability in state.chance_outcomes()
            or [(action, 1.0) for action in state.legal_actions()]
        ]
        assert list(zip(kids.parents, kids.actions, kids.probabilities, strict=True)) == edges
        assert len(kids) == len(edges)
        assert_same(kids.states, (states[parent].child(action) for parent, action, _ in edges))

    def test_resample_and_with_chance(self, game):
        states = sample(game)
        batch, seats, seeds = mk.States(states), seats_of(game, states), range(5, 5 + len(states))
        assert_same(batch.resample(seats, seeds), map(mk.State.resample, states, seats, seeds))
        assert np.array_equal(batch.resample(0, seed=3).keys(0), batch.keys(0))
        for chance in ("seeded", "explicit"):
            singles = map(mk.State.with_chance, states, [chance] * len(states), seeds)
            assert_same(batch.with_chance(chance, seeds), singles)

    def test_evaluate(self, game):
        states = sample(game)
        assert mk.States(states).evaluate().tolist() == [state.evaluate() for state in states]

    @pytest.mark.parametrize("policy", ["random", "heuristic"])
    def test_playouts(self, game, policy):
        states = sample(game)[:12] + [state for state in sample(game) if state.is_terminal()]
        played = mk.States(states).playouts(5, seed=range(len(states)), policy=policy)
        singles = [mk.playouts(state, 5, seed, policy=policy) for seed, state in enumerate(states)]
        assert np.array_equal(played.scores, [single.scores for single in singles])
        assert np.array_equal(played.returns, [single.returns for single in singles])
        assert played.decisions == sum(single.decisions for single in singles)


@every_game
@pytest.mark.parametrize("bot", ["random", "greedy", "mcts:simulations=10"])
def test_bot_actions_are_those_of_single_bots(name, bot):
    states = playing(mk.load_game(name))[:16]
    batch, singles = mk.States(states), [mk.make_bot(bot, seed) for seed in range(16)]
    expected = [single.step(state) for single, state in zip(singles, states, strict=True)]
    assert batch.bot_actions(bot, seed=range(16), threads=2).tolist() == expected
    assert batch.bot_actions(mk.make_bot(bot), seed=range(16)).tolist() == expected
    assert np.array_equal(batch.resample(batch.players).bot_actions(bot), batch.bot_actions(bot))


def test_an_environments_bots_get_new_luck_at_each_step():
    env = mk.VectorEnv(mk.load_game("grand_carnival"), 3, seed=0)
    ranks = []
    for _ in range(300):
        actions, masks = env.bot_actions("random"), mk.States(env).masks()
        assert np.array_equal(actions, mk.States(env).bot_actions("random"))
        ranks.append(
            [(mask[:id].sum() + 0.5) / mask.sum() for mask, id in zip(masks, actions, strict=True)]
        )
        env.step(actions)
    assert np.mean(ranks, axis=0) == pytest.approx([0.5] * 3, abs=0.06)


@every_game
def test_finish_turns_ends_where_a_turn_can(name):
    states = sample(mk.load_game(name))
    ends = mk.States(states).finish_turns(seed=1, threads=2)
    assert ends == mk.States(states).finish_turns(seed=1)
    listed = 0
    for state, end in zip(states, ends, strict=True):
        if state.current_player() < 0:
            assert end == state
            continue
        assert (end.current_player(), end.turn_number()) != (
            state.current_player(),
            state.turn_number(),
        )
        assert end.chance == state.chance
        if state.chance == "explicit":
            with suppress(mk.InvalidInput):  # too many to list
                assert end in [after for _, after in state.turns(limit=500)]
                listed += 1
    assert listed > 10


@every_game
def test_threads_change_nothing(name):
    batch = mk.States(playing(mk.load_game(name)) * 30)
    kids = batch.children()
    assert len(batch) > 1024  # several jobs
    assert batch.children(threads=3).states == kids.states
    first = kids.actions[np.unique(kids.parents, return_index=True)[1]]
    assert batch.child(first, threads=3) == batch.child(first)
    for method in (batch.masks, batch.observations, batch.evaluate):
        assert np.array_equal(method(threads=3), method())
        assert np.array_equal(method()[: len(batch) // 30], method()[-len(batch) // 30 :])
    assert np.array_equal(batch[:40].playouts(3, threads=3).scores, batch[:40].playouts(3).scores)


def test_one_seed_gives_each_row_its_own_luck():
    state = mk.load_game("al_cabohne").new_initial_state(seed=0)
    batch = mk.States([state] * 50)
    worlds = batch.resample(0, seed=7)
    assert len(set(worlds.keys().tolist())) == 50
    assert worlds == batch.resample(0, seed=7) != batch.resample(0)
    assert worlds[:9] == batch[:9].resample(0, seed=7)
    assert worlds[0] == state.resample(0, seed=7)
    assert not set(worlds.keys().tolist()) & set(batch.resample(0, seed=8).keys().tolist())
    assert len({scores.tobytes() for scores in batch.playouts(8).scores}) == 50


class TestAsAnArray:
    GAME = mk.load_game("five_tribes")

    @pytest.mark.parametrize(
        "key",
        [
            slice(None),
            slice(3, 9),
            slice(None, None, -3),
            slice(5, 2),
            [4, 4, -1, 0],
            [],
            range(2, 5),
            np.array([7, 2], np.uint8),
            np.arange(20)[::2],
            np.arange(20) % 3 == 0,
            [True, False] * 10,
        ],
        ids=repr,
    )
    def test_indexing_follows_numpy(self, key):
        states = sample(self.GAME)[:20]
        assert_same(mk.States(states)[key], [states[row] for row in np.arange(20)[key]])

    def test_an_item_is_a_copy_of_the_games_own_class(self):
        state = self.GAME.new_initial_state(seed=0)
        batch, before = mk.States([state]), state.clone()
        for item in (state, batch[0], batch[-1], batch[np.int8(0)]):
            assert type(item) is type(before) and item == before
            item.apply_action(item.legal_actions()[0])

    def test_it_takes_any_iterable_or_an_environment(self):
        def playing_on(state):
            for _ in range(5):
                yield state
                state.apply_action(state.legal_actions()[0])

        assert len(set(mk.States(playing_on(self.GAME.new_initial_state(0))).keys())) == 5
        env = mk.VectorEnv(self.GAME, 5, seed=0)
        batch, states = mk.States(env), env.states()
        env.step(env.random_actions())
        assert_same(batch, states)
        assert mk.States(batch) == batch and batch.game == self.GAME
        assert repr(batch) == "<meeplekit.States five_tribes, 5 of them>"

    def test_concatenate(self):
        states = sample(self.GAME)
        batch = mk.States(states)
        parts = [batch[:0], batch[:3], batch[:0], batch[3:4], batch[4:], batch[:0]]
        assert_same(mk.States.concatenate(iter(parts)), states)

    def test_an_empty_batch_has_every_method(self):
        empty = mk.States([], game=self.GAME)
        assert not empty and empty == mk.States(sample(self.GAME))[:0]
        assert empty.masks().shape == (0, self.GAME.num_distinct_actions())
        assert empty.observations().shape == (0, *self.GAME.observation_shape())
        assert empty.scores().shape == empty.returns().shape == empty.evaluate().shape == (0, 2)
        assert empty.playouts(3).scores.shape == (0, 3, 2)
        assert empty.players.shape == empty.keys().shape == (0,)
        assert empty.child([]) == empty.children().states == empty.resample([]) == empty
        assert pickle.loads(pickle.dumps(empty)) == empty

    @every_game
    def test_pickles_keep_the_future(self, name):
        batch = mk.States(sample(mk.load_game(name))[:10])
        assert_same(pickle.loads(pickle.dumps(batch)), batch)
        assert copy.copy(batch) is copy.deepcopy(batch) is batch
        kids = batch[:2].children()
        again = pickle.loads(pickle.dumps(kids))
        assert again.states == kids.states and np.array_equal(again.actions, kids.actions)


class TestBadInput:
    GAME = mk.load_game("five_tribes")
    START = GAME.new_initial_state(seed=0)
    OTHER = mk.load_game("five_tribes", players=3).new_initial_state(seed=0)
    BEANS = mk.load_game("al_cabohne").new_initial_state(seed=0)

    @pytest.mark.parametrize(
        ("call", "error", "cause"),
        [
            ("mk.States([])", mk.InvalidInput, "empty.*pass game="),
            ("mk.States([start, other])", mk.InvalidInput, r"states\[1\] is of another game"),
            ("mk.States([start, beans])", mk.InvalidInput, r"states\[1\] is of another game"),
            ("mk.States(batch, beans.game)", mk.InvalidInput, "another game"),
            ("mk.States([start, 3])", TypeError, r"states\[1\] must be a State, not int"),
            ("mk.States(start)", TypeError, "not iterable"),
            ("mk.States([start] * 10_000_001)", mk.InvalidInput, "at most 10000000 states"),
            ("join([])", mk.InvalidInput, "at least one"),
            ("join([batch, mk.States([other])])", mk.InvalidInput, r"batches\[1\] is of another"),
            ("join([batch, [start]])", TypeError, r"batches\[1\] must be a States, not list"),
            ("batch[3]", IndexError, "index 3 is out of range for 3 states"),
            ("batch[-4]", IndexError, "index -4 is out of range"),
            ("batch[10**30]", IndexError, "out of range"),
            ("batch[[0, 5]]", IndexError, "index 5 is out of range"),
            ("batch[np.array([2**64 - 1])]", IndexError, f"index {2**64 - 1} is out of range"),
            ("batch[[True, False]]", mk.InvalidInput, r"mask must have shape \(3,\), not \(2,\)"),
            ("batch[[0.0]]", mk.InvalidInput, "integers or bools, not float64"),
            ("batch[[[0]]]", mk.InvalidInput, r"flat array.*shape \(1, 1\)"),
            ("batch[1.0]", TypeError, "float"),
            ("batch.child([0, 0])", mk.InvalidInput, r"shape \(3,\), not \(2,\)"),
            ("batch.child([0.0] * 3)", mk.InvalidInput, "integers, not float64"),
            ("batch.child([0, 99, 0])", mk.IllegalAction, r"states\[1\]: "),
            ("batch.child([0, 0, -1])", mk.IllegalAction, r"states\[2\]: "),
            ("batch.keys(2)", mk.InvalidInput, "player must be 0 to 1, not 2"),
            ("batch.resample([0, -1, 0])", mk.InvalidInput, r"player\[1\] must be 0 to 1, not -1"),
            ("batch.resample(0, [1, 2])", mk.InvalidInput, "one for each of 3 states, not 2"),
            ("batch.resample(0, [1, 2, -3])", mk.InvalidInput, "seed must be 0 to"),
            ("batch.observations([0])", mk.InvalidInput, r"player must have shape \(3,\)"),
            ("batch.observations(dtype=float)", mk.InvalidInput, "int16 or float32, not float64"),
            ("batch.observations(0, np.int16, True)", mk.InvalidInput, "must be float32"),
            ("batch.observations(out=np.zeros(3))", mk.InvalidInput, r"int16.*\(3, 1045\)"),
            ("batch.masks(out=batch.masks()[::-1])", mk.InvalidInput, "C-contiguous"),
            ("batch.playouts(10**8)", mk.InvalidInput, "for 3 states, must be 0 to 33333333"),
            ("batch.playouts(1, policy='randm')", mk.InvalidInput, "did you mean 'random'"),
            ("batch.bot_actions('gredy')", mk.InvalidInput, "did you mean 'greedy'"),
            ("batch.bot_actions(lambda state: 0)", mk.InvalidInput, "takes a built-in bot"),
            ("batch.children(threads=0)", mk.InvalidInput, "threads must be 1 to"),
        ],
    )
    def test_the_cause_is_named(self, call, error, cause):
        names = {"start": self.START, "other": self.OTHER, "beans": self.BEANS, "mk": mk, "np": np}
        with pytest.raises(error, match=cause):
            eval(
                call, names | {"batch": mk.States([self.START] * 3), "join": mk.States.concatenate}
            )

    def test_a_finished_game_has_no_child(self):
        *_, end = walk(self.GAME, 0)
        with pytest.raises(mk.IllegalAction, match=r"states\[1\]: .*over"):
            mk.States([self.START, end]).child([0, 0])
        with pytest.raises(mk.InvalidInput, match=r"states\[1\]: .*over"):
            mk.States([self.START, end]).bot_actions("mcts:seconds=600")


@pytest.mark.skipif(sys.platform == "win32", reason="needs interval timers")
@pytest.mark.parametrize(
    "call",
    [
        "batch.bot_actions('mcts:seconds=600', threads=2)",
        "batch.bot_actions('greedy')",
        "batch.playouts(500)",
        "[batch.children() for _ in range(99)]",
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    code = f"""
import signal, time
import meeplekit as mk
batch = mk.States([mk.position(mk.load_game("five_tribes"), {{"phase": "lifting"}})])[[0] * 50_000]
signal.signal(signal.SIGPROF, signal.default_int_handler)
start = time.thread_time()
signal.setitimer(signal.ITIMER_PROF, 0.03)
try:
    {call}
except KeyboardInterrupt:
    print(time.thread_time() - start - 0.03)
"""
    assert float(run_python(code)) < 0.2


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and caps the address space")
class TestMemory:
    PRELUDE = """
import re, resource
from pathlib import Path
import numpy as np
import meeplekit as mk

def used(field):
    return 1024 * int(re.search(field + r":\\s*(\\d+)", Path("/proc/self/status").read_text())[1])

state = mk.position(mk.load_game("five_tribes"), {"phase": "lifting"})
one = mk.States([state])
"""

    @pytest.mark.parametrize(
        "making",
        ["mk.States(state for _ in range(140_000))", "one[rows]", "seeds.children().states"],
    )
    def test_a_batch_takes_little_more_than_its_states(self, making):
        code = f"""
rows = np.zeros(140_000, int)
seeds, before = one[rows[:5000]], used("VmRSS")
batch = {making}
print(used("VmRSS") - before, batch.nbytes, len(batch))
"""
        grown, nbytes, length = map(int, run_python(self.PRELUDE + code).split())
        assert 100 * length < nbytes <= 512 * length
        assert nbytes * 0.9 < grown < nbytes * 1.1

    def test_running_out_raises(self):
        code = """
batch, many = one[np.zeros(100_000, int)], np.zeros(2_000_000, int)
resource.setrlimit(resource.RLIMIT_AS, (used("VmSize") + 150_000_000,) * 2)
for call in (
    batch.children,
    batch.observations,
    lambda: batch.playouts(1000),
    lambda: one[many],
    lambda: mk.States.concatenate([batch] * 20),
    lambda: mk.States(state for _ in many),
):
    try:
        call()
    except MemoryError:
        print("raised")
"""
        assert run_python(self.PRELUDE + code).split() == ["raised"] * 6

    def test_too_many_children_are_refused_before_any_is_made(self):
        code = """
batch = one[np.zeros(10_000_000 // len(state.legal_actions()) + 1, int)]
try:
    batch.children()
except mk.InvalidInput as error:
    print(used("VmHWM") < 1e9, error)
"""
        assert run_python(self.PRELUDE + code).startswith("True a batch holds at most 10000000")
