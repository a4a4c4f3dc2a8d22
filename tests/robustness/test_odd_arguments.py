"""No call from Python panics, whatever it is given, and a refused one changes nothing."""

import contextlib
import inspect
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import meeplekit as mk
from meeplekit import al_cabohne, five_tribes, grand_carnival
from support import walk

# A Rust panic is none of these: it comes out as a BaseException.
REFUSALS = (ValueError, TypeError, IndexError, StopIteration, OSError)

STATES = [list(walk(mk.load_game(name), 1))[step] for name in mk.GAMES for step in (30, -1)]
STATES += [mk.load_game(name).new_initial_state(chance="explicit") for name in mk.GAMES]
BOARD = five_tribes.Board.from_text("ww w - - - -\n" + "- - - - - -\n" * 3 + "rr - r - - -")
SOWINGS = BOARD.sowings()
BATCH, NETWORK = mk.States(STATES[:2]), mk.Network.default(STATES[0].game)


def read_only(array):
    array.flags.writeable = False
    return array


# No middling numbers: as a depth or a count, they would ask for hours of honest work.
NUMBERS = [0, 1, 2, 3, -1, -(2**31), 2**32, 2**63 - 1, 2**63, 2**64 - 1, 2**64, -(10**30), True]
NUMBERS += [0.0, 1e-3, -0.5, 1e300, math.inf, math.nan, np.int8(-3), np.uint64(2**64 - 1)]
TEXTS = ["", " ", "\0", "\ud800", "é" * 500, "##./.##", "#/", "a1", "fire", "w", "random", "bid 0"]
TEXTS += ["explicit", "five_tribes", "{}", BOARD.to_text(), b"bytes"]
ARRAYS = [
    np.zeros(0),
    np.zeros((0, 30, 5), np.uint8),
    np.array(3),
    np.array([-1, 2**40]),
    np.full((30, 5), 200, np.uint8),
    np.full((30, 5), -1),
    np.zeros((5, 30), np.uint8).T,
    np.zeros((2, 30, 5), ">u2")[::-1],
    np.full((2, 1), 2**64 - 1, np.uint64),
    np.full((2, 9), 2**63 + 12345, np.uint64),
    np.frombuffer(bytes(17), np.uint64, 2, offset=1),
    np.array([None, "x"]),
    np.array([0.5, math.nan]),
    read_only(np.zeros(STATES[0].game.num_distinct_actions(), np.int8)),
]
OBJECTS = [None, object(), len, BOARD, SOWINGS, SOWINGS[0], slice(None, None, -1), BATCH, NETWORK]
OBJECTS += STATES
OBJECTS += [state.game for state in STATES[-3:]]
KEYS = st.sampled_from(["players", "gold", "goods", "tiles", "hand", "phase", "", 3])
ODD = st.recursive(
    st.one_of(*map(st.sampled_from, (NUMBERS, TEXTS, ARRAYS, OBJECTS))),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


def public(owner):
    names = getattr(owner, "__all__", None) or dir(owner)
    return [
        name
        for name in names
        if (not name.startswith("_") or name in ("__getitem__", "__eq__"))
        and callable(member := getattr(owner, name))
        and not (inspect.isclass(member) and issubclass(member, BaseException | dict))
    ]


def calls():
    """For each public function or method, the ways to get hold of it."""
    found = {}
    owners = [mk, five_tribes, grand_carnival, al_cabohne, BOARD, SOWINGS, *STATES]
    owners += [state.game for state in STATES[-3:]] + [mk.VectorEnv(STATES[0].game, 2)]
    owners += [BATCH, NETWORK, STATES[0].best_turns(2), *STATES[0].game.symmetries()[1:2]]
    owners += [mk.Forest(STATES[:1]), mk.Follower(STATES[0], 0), mk.SPRT(0, 20)]
    for owner in owners:
        kind = owner.__name__ if inspect.ismodule(owner) else type(owner).__name__
        for name in public(owner):
            found.setdefault(f"{kind}.{name}", []).append(owner)
    # These take many arguments that must all be right before any work starts; see their own tests.
    del found["meeplekit.ArenaResult"], found["meeplekit.TournamentResult"], found["meeplekit.Bot"]
    return found


@pytest.fixture(autouse=True, scope="module")
def scratch_folder(tmp_path_factory):
    """Some calls take an odd text for a file's name."""
    with contextlib.chdir(tmp_path_factory.mktemp("odd")):
        yield


def arity(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return 0, 2
    positional = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    return sum(p.default is p.empty for p in positional), len(positional)


CALLS = calls()
# A first argument that is often right lets the odd ones after it be reached.
FIRST = {"state": STATES, "game": OBJECTS[-3:], "states": [STATES[:1]], "shape": ["##/#."]}
# By default these work for seconds or minutes.
SHORT = {
    "meeplekit.analyse": lambda state, top=5: mk.analyse(state, top=top, simulations=2),
    "meeplekit.self_play": lambda game, bot="random", games=1, seed=0, threads=1: mk.self_play(
        game, bot, games, seed, threads
    ),
    "meeplekit.train": lambda game, seed=0, start=None: mk.train(
        game, games=1, seed=seed, start=start
    ),
}


@pytest.mark.parametrize("label", CALLS)
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_call_answers_or_refuses(label, data):
    owner = data.draw(st.sampled_from(CALLS[label]))
    owner = owner.clone() if isinstance(owner, mk.State) else owner
    function = getattr(owner, label.rpartition(".")[2])
    function = SHORT.get(label, function)
    least, most = arity(function)
    arguments = data.draw(st.lists(ODD, min_size=least, max_size=most))
    first = FIRST.get(next(iter(inspect.signature(function).parameters), "")) if least else None
    if first and data.draw(st.integers(0, 3)):
        arguments[0] = data.draw(st.sampled_from(first))
    before = owner.to_json() if isinstance(owner, mk.State) else None
    try:
        function(*arguments)
    except REFUSALS:
        assert before is None or owner.to_json() == before
