"""The call that first needs numpy, and arguments that must not hang, abort or be misread."""

import sys

import numpy as np
import pytest

import meeplekit as mk
from meeplekit import five_tribes
from support import run_python

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs interval timers")
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

SETUP = """
import itertools, sys
import meeplekit as mk
from meeplekit import five_tribes, grand_carnival
game = mk.load_game("five_tribes")
state = game.new_initial_state(seed=0)
states, sowings = mk.States([state]), state.board.sowings()
"""
GAME = mk.load_game("five_tribes")
STATE = GAME.new_initial_state(seed=0)

NUMPY_CALLS = [
    "game.observation_bounds()",
    "game.observation_scale()",
    "game.symmetries()",
    "state.legal_actions_mask()",
    "state.features()",
    "state.observation(0)",
    "state.observation(0, out=[])",
    "state.best_turns(1).values",
    "state.best_turns(1).parents",
    "state.best_turns(1).actions",
    "mk.search(state, 1).actions",
    "mk.search(state, 1).visits",
    "mk.search(state, 1).values",
    "mk.playouts(state, 1)",
    "mk.make_bot('greedy', evaluator=print).step_many([])",
    "mk.Forest(states).search(1)",
    "mk.Forest(states).advance([0])",
    "mk.VectorEnv(game, 1)",
    "mk.Playouts(0, 0, 0)",
    "mk.SearchBatch(0, 0, 0)",
    "mk.Children(states, 0, 0, 0)",
    "states[[0]]",
    "states.players",
    "states.keys()",
    "states.masks()",
    "states.masks(out=[])",
    "states.observations(dtype='float32')",
    "states.observations(out=[])",
    "states.child([0])",
    "states.children()",
    "states.bot_actions('random')",
    "sowings[[0]]",
    "sowings.array",
    "sowings.unpack()",
    "state.board.after([])",
    "five_tribes.Sowings.from_array([])",
    "five_tribes.Board.from_counts([])",
    "five_tribes.count_sowings([state.board])",
    "five_tribes.count_sowings([state.board, None])",
    "grand_carnival.placements('##', 3)",
    "grand_carnival.placements_many('##', [3])",
]

# The two places where the first such call runs Python code, and so where Ctrl-C can land.
INTERRUPTIONS = {
    "in the import": """
class Finder:
    def find_spec(self, name, *rest):
        if name == "numpy":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Finder())
""",
    "in the check of its version": """
import numpy.lib
def interrupt(version):
    raise KeyboardInterrupt
numpy.lib.NumpyVersion = interrupt
""",
}


@pytest.mark.parametrize("place", INTERRUPTIONS)
def test_ctrl_c_while_numpy_loads_is_no_panic(place):
    code = f"""{SETUP}{INTERRUPTIONS[place]}
for call in {NUMPY_CALLS}:
    try:
        eval("lambda: " + call)()
        print(call, "went on")
    except BaseException as error:
        print(call, type(error).__name__)
"""
    expected = [f"{call} KeyboardInterrupt" for call in NUMPY_CALLS]
    assert run_python(code).splitlines() == expected


@posix
@pytest.mark.parametrize(
    "call",
    [
        "grand_carnival.cell_set(itertools.repeat('a1'))",
        "state.board.after(itertools.repeat(sowings[0]))",
    ],
)
def test_ctrl_c_stops_an_endless_argument(call):
    code = f"""{SETUP}
import numpy, resource, signal
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
signal.signal(signal.SIGPROF, signal.default_int_handler)
signal.setitimer(signal.ITIMER_PROF, 0.03)
try:
    {call}
except KeyboardInterrupt:
    print("stopped")
"""
    assert run_python(code) == "stopped\n"


@pytest.mark.parametrize("length", [10**12, 10**30])
def test_a_list_that_claims_a_huge_length_is_refused(length):
    with pytest.raises(mk.InvalidInput, match="path may hold at most 100000 items"):
        five_tribes.Sowing(0, range(length), "y")
    with pytest.raises(mk.InvalidInput, match="names may hold at most 100000 items"):
        STATE.describe(0, names=range(length))


@linux
def test_a_beam_that_lacks_memory_raises():
    code = f"""{SETUP}
import resource
gap = "- - - - - -\\n" * 2
meeples = gap + "- - " + "ywgbr" * 16 + " - - -\\n" + gap
tall = mk.position(game, {{"phase": "lifting", "meeples": meeples}})
tall.evaluate()
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**24, used + 2**24))
try:
    tall.best_turns(100_000)
except mk.OutOfMemory:
    print("raised")
"""
    assert run_python(code) == "raised\n"


def test_an_unsigned_index_never_counts_from_the_end():
    with pytest.raises(IndexError, match=f"index {2**64 - 1} is out of range"):
        STATE.board.sowings()[np.array([2**64 - 1], np.uint64)]


def test_a_forest_replaces_the_rows_that_its_states_index():
    forest, other = mk.Forest([STATE] * 3), GAME.new_initial_state(seed=1)
    forest.replace((0, -1), [other] * 2)
    assert list(forest.states) == [other, STATE, other]


def test_a_refused_answer_stops_the_other_threads():
    calls = []

    def spoils_one(observations, masks):
        calls.append(None)
        return masks, np.full((len(masks), 2), np.nan if len(calls) == 10 else 0.0)

    with pytest.raises(mk.InvalidInput, match="values must be finite"):
        mk.search(STATE, 200_000, threads=2, evaluator=spoils_one)
    # The other thread's share would take over 6,000 calls.
    assert len(calls) < 1000
