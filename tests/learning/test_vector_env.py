"""`VectorEnv` plays what single states play, repeats by its seed, and refuses bad input whole."""

import copy
import os
import pickle
import sys

import numpy as np
import pytest

import meeplekit as mk
from learning.shared import FIELDS, REWARDS, TABLES, arrays, batch_with, content, paid, saved
from support import every_variant, run_python, walk

BEANS = mk.load_game("al_cabohne")


def run(env, steps):
    """The content of each batch of a random run."""
    return [content(env.step(env.random_actions())) for _ in range(steps)]


def assert_shows(batch, states):
    players = [state.current_player() for state in states]
    assert batch.players.tolist() == players
    assert np.array_equal(batch.masks, [state.legal_actions_mask() for state in states])
    seen = [state.observation(player) for state, player in zip(states, players, strict=True)]
    assert np.array_equal(batch.observations, seen)


@pytest.mark.parametrize("game", every_variant())
def test_each_slot_plays_like_a_single_state(game):
    envs = {reward: mk.VectorEnv(game, 3, seed=5, reward=reward) for reward in REWARDS}
    env, finished = envs["win"], np.zeros(3, int)
    assert_shows(env.reset(), states := env.states())
    deals = {state.to_json() for state in states}
    while finished.min() < 2:
        actions = env.random_actions()
        batches = {reward: each.step(actions) for reward, each in envs.items()}
        for slot, state in enumerate(states):
            state.apply_action(actions[slot])
            over, nothing = state.is_terminal(), [0] * game.num_players()
            for reward, batch in batches.items():
                assert batch.done[slot] == over
                assert batch.scores[slot].tolist() == (state.scores() if over else nothing)
                expected = np.float32(paid(state, reward) if over else nothing)
                assert batch.rewards[slot].tolist() == expected.tolist()
            if over:
                finished[slot] += 1
                states[slot] = env.states()[slot]
                deals.add(states[slot].to_json())
                assert states[slot].turn_number() == game.new_initial_state(0).turn_number()
        assert_shows(batches["win"], states)
        assert env.states() == states
    assert len(deals) == 3 + finished.sum()


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_shapes_and_types(name, players):
    game = mk.load_game(name, players=players)
    env = mk.VectorEnv(game, 5, seed=0)
    batch = env.reset()
    assert {field: (array.shape, array.dtype) for field, array in arrays(batch).items()} == {
        "observations": ((5, *game.observation_shape()), np.int16),
        "masks": ((5, game.num_distinct_actions()), np.int8),
        "players": ((5,), np.int8),
        "rewards": ((5, players), np.float32),
        "done": ((5,), np.bool_),
        "scores": ((5, players), np.int32),
    }
    assert not (batch.rewards.any() or batch.done.any() or batch.scores.any())
    assert len(env) == 5 and env.game == game


@pytest.mark.parametrize("name", mk.GAMES)
def test_threads_change_nothing(name):
    # An odd number of games, so that the last job is a short one.
    one, many = (mk.VectorEnv(mk.load_game(name), 601, 3, threads) for threads in (1, 3))
    finished = 0
    while finished < 100:
        batch = one.step(one.random_actions())
        assert content(batch) == content(many.step(many.random_actions()))
        finished += batch.done.sum()
    assert_shows(batch, many.states())


def test_the_seed_alone_decides():
    first, again, other = (run(mk.VectorEnv(BEANS, 4, seed), 400) for seed in (1, 1, 2))
    assert first == again != other
    assert saved(mk.VectorEnv(BEANS, 4, None)) != saved(mk.VectorEnv(BEANS, 4, None))


def test_neighbouring_seeds_share_no_deal():
    deals = [deal for seed in range(4) for deal in saved(mk.VectorEnv(BEANS, 50, seed))]
    assert len(set(deals)) == 200


def test_a_slots_deals_depend_on_neither_the_batch_nor_the_play():
    def deals(num_games, choose):
        env = mk.VectorEnv(BEANS, num_games, seed=9)
        batch, found = env.reset(), saved(env)[1:2]
        while len(found) < 3:
            batch = env.step(choose(env, batch))
            found += saved(env)[1:2] if batch.done[1] else []
        return found

    at_random = deals(2, lambda env, _: env.random_actions())
    assert at_random == deals(7, lambda _, batch: batch.masks.argmax(axis=1))


def test_reset_deals_anew_and_a_seed_starts_over():
    env, fresh = mk.VectorEnv(BEANS, 4, seed=1, reward="score"), saved(mk.VectorEnv(BEANS, 4, 1))
    env.reset()
    assert saved(env) == fresh
    env.reset()
    assert not set(saved(env)) & set(fresh)
    run(env, 10)
    twin = mk.VectorEnv(BEANS, 4, seed=2, reward="score")
    assert content(env.reset(seed=2)) == content(twin.reset())
    assert run(env, 400) == run(twin, 400)


def test_random_actions_are_uniform_and_fresh():
    env = mk.VectorEnv(mk.load_game("five_tribes"), 2000, seed=0)
    masks = env.reset().masks
    assert (masks == masks[0]).all()  # the first bid
    first, second = env.random_actions(), env.random_actions()
    counts, share = np.bincount(first, minlength=masks.shape[1]), masks[0] / masks[0].sum()
    assert (np.abs(counts - 2000 * share) <= 5 * np.sqrt(2000 * share)).all()
    assert (first == second).mean() < 2 * share.max()


def test_results_are_the_callers_own():
    env = mk.VectorEnv(BEANS, 4, seed=0)
    first, before = env.reset(), saved(env)
    kept = content(first)
    for state in env.states():
        state.apply_action(state.legal_actions()[0])
    assert saved(env) == before
    run(env, 3)
    assert content(first) == kept


def test_out_is_overwritten_whole():
    env, twin = (mk.VectorEnv(BEANS, 4, seed=0, reward="margin") for _ in range(2))
    expected = twin.reset()
    out = mk.Batch(**{field: np.ones_like(array) for field, array in arrays(expected).items()})
    assert env.reset(out=out) is out
    for _ in range(400):
        assert content(out) == content(expected)
        for array in arrays(out).values():
            array.fill(1)
        assert env.step(env.random_actions(), out=out) is out
        expected = twin.step(twin.random_actions())


def test_out_may_be_a_row_of_a_rollout_buffer():
    env = mk.VectorEnv(BEANS, 4, seed=0)
    batch, rollout = env.reset(), np.zeros((3, 4, *BEANS.observation_shape()), np.int16)
    env.step(env.random_actions(), out=batch_with(batch, observations=rollout[1]))
    assert_shows(batch_with(batch, observations=rollout[1]), env.states())
    assert not rollout[[0, 2]].any()


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        tuple,
        np.uint8,
        np.int32,
        np.uint64,
        lambda actions: actions.astype(">i8"),
        lambda actions: np.repeat(actions, 2)[::2],
    ],
)
def test_actions_may_be_any_integers(convert):
    env, twin = mk.VectorEnv(BEANS, 4, seed=0), mk.VectorEnv(BEANS, 4, seed=0)
    actions = env.random_actions()
    assert content(env.step(convert(actions))) == content(twin.step(actions))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
)
@pytest.mark.parametrize("steps", [0, 50])
def test_a_copy_has_the_same_future(clone, steps):
    env = mk.VectorEnv(mk.load_game("al_cabohne", hand_size=3), 4, seed=None, reward="margin")
    run(env, steps)
    twin = clone(env)
    assert twin.game == env.game and saved(twin) == saved(env)
    if steps:
        assert run(twin, 400) == run(env, 400)
    assert content(twin.reset()) == content(env.reset())


def test_a_batch_pickles():
    batch = mk.VectorEnv(BEANS, 4, seed=0).reset()
    assert content(pickle.loads(pickle.dumps(batch))) == content(batch)


@pytest.mark.parametrize("offset", [None, -(1 << 16), 1 << 16, 1 << 62])
def test_one_illegal_action_refuses_the_step(offset):
    env, twin = (mk.VectorEnv(BEANS, 600, seed=0, threads=2) for _ in range(2))
    batch, actions = env.reset(), env.random_actions()
    before, spoilt = content(batch), actions.copy()
    # An offset keeps the low bits of a legal action.
    spoilt[599] = actions[599] + offset if offset else batch.masks[599].argmin()
    with pytest.raises(mk.IllegalAction, match=r"^game 599: \S"):
        env.step(spoilt, out=batch)
    assert content(batch) == before
    assert content(env.step(actions)) == content(twin.step(actions))


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 0, 0], r"shape \(4,\), not \(3,\)"),
        ([], r"shape \(4,\), not \(0,\)"),
        (np.zeros((4, 1), int), r"shape \(4,\), not \(4, 1\)"),
        (0, r"shape \(4,\), not \(\)"),
        (np.zeros(4), "integers, not float64"),
        (np.zeros(4, bool), "integers, not bool"),
        (["a"] * 4, "integers"),
        ([[0], [0, 1], 0, 0], "integers"),
        ([1 << 70] * 4, "integers"),
        (None, "integers"),
    ],
)
def test_malformed_actions(actions, message):
    env = mk.VectorEnv(BEANS, 4, seed=0)
    before = saved(env)
    with pytest.raises(mk.InvalidInput, match=f"^actions must .*{message}"):
        env.step(actions)
    assert saved(env) == before


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (read_only, "writeable"),
        (lambda array: array[:3], r"array of shape \(4,.*, not \w+ of shape \(3,"),
        (np.float64, r"a numpy \w+ array .*, not float64"),
        (lambda array: np.repeat(array, 2, axis=0)[::2], "C-contiguous"),
        (np.ndarray.tolist, "not list"),
    ],
)
def test_a_bad_out_changes_nothing(field, spoil, message):
    env = mk.VectorEnv(BEANS, 4, seed=0)
    batch = env.reset()
    before, out = (
        (saved(env), content(batch)),
        batch_with(batch, **{field: spoil(getattr(batch, field))}),
    )
    for call in (lambda: env.step(env.random_actions(), out=out), lambda: env.reset(1, out=out)):
        with pytest.raises(mk.InvalidInput, match=f"^out.{field} must be .*{message}"):
            call()
        assert (saved(env), content(batch)) == before


def test_out_arrays_may_not_overlap():
    env = mk.VectorEnv(BEANS, 4, seed=0)
    batch = env.reset()
    with pytest.raises(mk.InvalidInput, match=r"out\.scores .* in use"):
        env.reset(out=batch_with(batch, scores=batch.rewards.view(np.int32)))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"num_games": 0}, "num_games must be 1 to"),
        ({"num_games": 10**30}, "num_games must be 1 to"),
        ({"threads": 0}, "threads must be 1 to"),
        ({"seed": -1}, "seed must be 0 to"),
        ({"reward": "scores"}, "did you mean .score."),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(mk.InvalidInput, match=message):
        mk.VectorEnv(BEANS, **{"num_games": 4, **settings})


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_is_linear_in_games_and_flat_over_a_million_steps():
    printed = run_python("""
import os, numpy, meeplekit as mk
def resident():
    with open("/proc/self/statm") as file:
        return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
game = mk.load_game("al_cabohne")
env, marks = mk.VectorEnv(game, 512, seed=0, threads=2), []
for steps in (300, 2000):
    for _ in range(steps):
        env.step(env.random_actions())
    marks.append(resident())
large = mk.VectorEnv(game, 20_000, seed=0)
print(marks[1] - marks[0], (resident() - marks[1]) // len(large))
""")
    growth, bytes_a_game = map(int, printed.split())
    assert growth < 2 << 20 and bytes_a_game < 2000


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_threads_work_in_a_forked_child():
    printed = run_python("""
import os, meeplekit as mk
env = mk.VectorEnv(mk.load_game("al_cabohne"), 600, seed=0, threads=2)
env.reset()
child = os.fork()
os.write(1, b"%d\\n" % env.step(env.random_actions()).observations.sum())
if child:
    os.waitpid(child, 0)
""")
    first, second = printed.split()
    assert first == second


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_floats_are_the_counts_times_the_scale(name, players):
    game = mk.load_game(name, players=players)
    settings = [{}, {"dtype": np.float32}, {"dtype": "float32", "scaled": True}, {"scaled": True}]
    envs = [mk.VectorEnv(game, 3, seed=0, **each) for each in settings]
    batches = [env.reset() for env in envs]
    for step in range(30):
        counts, floats, *scaled = (batch.observations for batch in batches)
        assert floats.dtype == np.float32 and np.array_equal(floats, counts)
        assert all(np.array_equal(each, counts * game.observation_scale()) for each in scaled)
        if step == 20:
            envs = pickle.loads(pickle.dumps(envs))
        actions = envs[0].random_actions()
        batches = [env.step(actions, out) for env, out in zip(envs, batches, strict=True)]
    with pytest.raises(mk.InvalidInput, match=r"out.observations must be a numpy float32.*int16"):
        envs[2].reset(out=batches[0])


def test_reset_starts_from_given_states_and_keeps_their_future():
    source = mk.VectorEnv(BEANS, 4, seed=9)
    run(source, 30)
    given, env = mk.States(source), mk.VectorEnv(BEANS, 4, seed=0)
    for states in (given, list(given), source):
        assert_shows(env.reset(states=states), list(given))
        assert saved(env) == saved(source)
    actions = env.random_actions()
    assert content(env.step(actions)) == content(source.step(actions))


def test_after_given_states_each_slot_goes_on_with_its_own_deals():
    *_, last, _ = walk(BEANS, 0)
    ending = next(action for action in last.legal_actions() if last.child(action).is_terminal())
    env, plain = mk.VectorEnv(BEANS, 4, seed=2), mk.VectorEnv(BEANS, 4, seed=2)
    env.reset(states=[last] * 4)
    twin = pickle.loads(pickle.dumps(env))
    plain.reset(), plain.reset()
    for each in (env, twin):
        assert each.step([ending] * 4).done.all()
        assert saved(each) == saved(plain) and len(set(saved(each))) == 4


def test_states_that_a_slot_cannot_hold_change_nothing():
    env, (start, *_, end) = mk.VectorEnv(BEANS, 2, seed=0), walk(BEANS, 0)
    before = saved(env)
    for states, cause in [
        ([start], "one state for each of the 2 games, not 1"),
        ([start, end], r"states\[1\]: .*the game is over"),
        ([start.with_chance("explicit"), start], r"states\[0\]: .*with_chance"),
        ([mk.load_game("al_cabohne", players=1).new_initial_state(0)] * 2, "other options"),
    ]:
        with pytest.raises(mk.InvalidInput, match=cause):
            env.reset(seed=5, states=states)
    env.reset()
    assert saved(env) == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs interval timers")
@pytest.mark.parametrize(
    "call",
    ["pickle.dumps(env)", "pickle.dumps(batch)", "pickle.loads(stored)", "copy.deepcopy(env)"],
)
def test_ctrl_c_stops_pickling(call):
    code = f"""
import copy, pickle, signal, time
import meeplekit as mk
env = mk.VectorEnv(mk.load_game("five_tribes"), 15_000, seed=0)
batch = mk.States(env)
text = batch[0].to_json()

class Saved:
    def __reduce__(self):
        return mk.State.from_json, (text,)

stored = pickle.dumps([Saved() for _ in range(15_000)])
signal.signal(signal.SIGPROF, signal.default_int_handler)
start = time.thread_time()
signal.setitimer(signal.ITIMER_PROF, 0.03)
try:
    while True:  # a fast machine may finish one call before the signal
        {call}
except KeyboardInterrupt:
    print(time.thread_time() - start - 0.03)
"""
    assert float(run_python(code)) < 0.2


def test_with_no_seed_it_takes_fresh_luck_and_gives_its_seed():
    game = mk.load_game("al_cabohne")
    one, other = mk.VectorEnv(game, 2), mk.VectorEnv(game, 2)
    assert one.seed != other.seed and one.states() != other.states()
    assert mk.VectorEnv(game, 2, seed=one.seed).states() == one.states()
    other.reset(seed=5)
    assert other.seed == 5
