"""Ctrl-C, threads, forks and long runs."""

import multiprocessing
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import meeplekit as mk
from support import run_python

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and interval timers")
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

SETUP = """
import numpy as np
import meeplekit as mk
from meeplekit import five_tribes, grand_carnival
game = mk.load_game("five_tribes")
state = game.new_initial_state(seed=0)
gap = "- - - - - -\\n" * 2
pile = lambda text: five_tribes.Board.from_text(f"{gap}- - {text} - - -\\n{gap}")
lifting = lambda text: mk.position(game, {"phase": "lifting", "meeples": pile(text).to_text()})
tall = lifting("ywgbr" * 4)
even = lambda observations, masks: (masks, np.zeros((len(masks), 2)))
"""

LONG_CALLS = [
    "mk.playouts(state, 10**7)",
    "mk.playouts(state, 10**7, threads=3, policy='heuristic')",
    "mk.perft(state, 40)",
    "mk.search(state, seconds=600)",
    "mk.search(state, 10**8, threads=3)",
    "mk.search_many([state] * 8, 10**7, even)",
    "mk.arena(game, ['mcts:seconds=600'] * 2)",
    "mk.VectorEnv(game, 2**17)",
    "tall.turns(limit=2_000_000)",
    "mk.States([tall] * 10_000).best_turns(100, threads=3)",
    "mk.search(tall, seconds=600, threads=256)",
    "mk.search(state, seconds=600, threads=2, evaluator=even)",
    "mk.Forest([state] * 8).search(10**7)",
    "state.board.perft(9)",
    "five_tribes.count_sowings([pile('ywgbr' * 18)] * 10_000)",
    "pile('yywwggbbr').sowings(distinct=True)",
]


@posix
@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_long_call(call):
    # The caller's CPU time, unlike the clock, does not depend on how busy the machine is.
    code = f"""{SETUP}
import signal, time
if "arena" in {call!r}:
    mk.arena(game, ["random"] * 2, 2)  # or the signal would land in its imports
signal.signal(signal.SIGPROF, signal.default_int_handler)
start = time.thread_time()
signal.setitimer(signal.ITIMER_PROF, 0.03)
try:
    {call}
except KeyboardInterrupt:
    print(time.thread_time() - start - 0.03)
"""
    assert float(run_python(code)) < 0.2


@linux
@pytest.mark.parametrize(
    "call",
    [
        "mk.playouts(state, 10**9)",
        "mk.playouts(state, 1, threads=10**5)",
        "mk.search(state, 1, memory_mb=10**6)",
        "mk.VectorEnv(game, 10**7)",
        "mk.search_many([state] * 10**6, 1, even)",
        "mk.arena(game, ['random'] * 2, games=10**9)",
        "tall.turns()",
        "tall.turns(limit=10**9)",
        "tall.board.sowings()",
        "pile('y' * 91)",
        "mk.load_game('grand_carnival', components='/dev/zero')",
        "mk.position(game, {'players': [[0] * 10**4] * 10**4})",
        "grand_carnival.guest_paths(27, 2**64 - 1, 14)",
    ],
)
def test_past_a_limit_the_refusal_is_quick_and_small(call):
    code = f"""{SETUP}
import resource
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**27, used + 2**27))
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
try:
    {call}
except mk.InvalidInput as refusal:
    print(refusal)
"""
    assert any(letter.isdigit() for letter in run_python(code))


@linux
@pytest.mark.parametrize(
    "call",
    [
        "mk.playouts(state, 10**8)",
        "mk.States([state]).playouts(10**8)",
        "mk.States([state])[np.zeros(10**6, np.int64)]",
        "mk.States([state] * 10**5).children()",
        "mk.States([state] * 10**5).observations()",
        "mk.VectorEnv(game, 2**17).reset()",
        "mk.Forest([state] * 2**17, even).search(2)",
        "mk.States([state] * 60_000).best_turns(8).states",
        "ballast = np.empty(10**8, np.uint8); tall.turns(limit=2_000_000)",
        "ballast = np.empty(10**8, np.uint8); lifting('ywgbryw').turns()",
        "ballast = np.empty(10**8, np.uint8); mk.States([state] * 10**4).best_turns(8)[:]",
        "next(tall.board.iter_sowings(2 * 10**7))",
        "state.board.after(state.board.sowings()[np.zeros(10**6, np.int64)])",
        "five_tribes.landing_sets(np.zeros((3 * 10**5, 30, 5), np.uint8))",
        "grand_carnival.placements_many('##', np.full(5 * 10**5, 2**64 - 1, np.uint64))",
    ],
)
def test_within_a_limit_a_lack_of_memory_raises(call):
    code = f"""{SETUP}
import resource
state.evaluate()
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**27, used + 2**27))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
try:
    {call}
except MemoryError:
    print("raised")
"""
    assert run_python(code) == "raised\n"


def test_the_kernels_results_pickle():
    board = mk.load_game("five_tribes").new_initial_state(seed=0).board
    for result in (board.after(board.sowings()), board.sowings().unpack()):
        copy = pickle.loads(pickle.dumps(result))
        for field in (name for name in dir(result) if not name.startswith("_")):
            np.testing.assert_array_equal(getattr(copy, field), getattr(result, field))


@pytest.mark.parametrize("name", mk.GAMES)
def test_threads_share_a_game_and_a_state(name):
    state = mk.load_game(name).new_initial_state(seed=0)

    def work(seed):
        rng, played = random.Random(seed), 0
        while legal := state.legal_actions():
            mk.playouts(state, 2, threads=2)
            mk.State.from_json(state.to_json()).view(0)
            state.legal_actions_mask(), state.observation(0), state.score_breakdown()
            try:
                state.apply_actions(rng.choice(legal) for _ in range(1))
                played += 1
            except mk.IllegalAction:
                pass  # another thread moved first
        return played

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert sum(pool.map(work, range(4))) > 50
    finally:
        sys.setswitchinterval(interval)
    assert state.is_terminal()


def threaded_work(state):
    env = mk.VectorEnv(state.game, 600, seed=0, threads=2)
    return (
        mk.playouts(state, 200, threads=2).scores.tolist(),
        mk.search(state, 100, threads=2).visits.tolist(),
        int(np.sum(env.step(env.random_actions()).observations)),
    )


def fresh_key(game):
    return game.new_initial_state().key()


@pytest.mark.filterwarnings("ignore:.*use of fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", [pytest.param("fork", marks=posix), "spawn"])
def test_workers_work_after_the_parent_has_used_threads(method):
    from robustness import test_hard_conditions as importable

    state = mk.load_game("five_tribes").new_initial_state(seed=0)
    expected, parents = threaded_work(state), fresh_key(state.game)
    with multiprocessing.get_context(method).Pool(2, maxtasksperchild=1) as pool:
        assert pool.apply_async(importable.threaded_work, [state]).get(120) == expected
        keys = pool.map_async(importable.fresh_key, [state.game] * 2, chunksize=1).get(120)
    assert len({parents, *keys}) == 3


@linux
def test_memory_stays_flat():
    code = f"""{SETUP}
def pages():
    return int(open("/proc/self/statm").read().split()[1])

def work():
    for name in mk.GAMES:
        state = mk.load_game(name).new_initial_state()
        mk.search(state, 20, threads=2), mk.playouts(state, 4), mk.State.from_json(state.to_json())
        while legal := state.legal_actions():
            state.legal_actions_mask(), state.observation(0), state.clone(), state.resample(0)
            state = state.child(legal[-1])
            try:
                state.apply_action(-1)
            except mk.IllegalAction:
                pass
        state.view(0)

for _ in range(30):
    work()
before = pages()
for _ in range(300):
    work()
print(pages() - before)
"""
    # Over 100,000 steps: a leak of one small object a step would take a thousand pages.
    assert int(run_python(code)) < 250


@linux
def test_training_short_of_memory_raises():
    code = """
import resource
import meeplekit as mk
game = mk.load_game("five_tribes")
mk.train(game, games=1, batch=1, progress=False)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 30 * 2**20,) * 2)
try:
    mk.train(game, games=2048, batch=2048, progress=False)
except mk.OutOfMemory:
    print("raised")
"""
    assert run_python(code) == "raised\n"
