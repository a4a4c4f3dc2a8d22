"""The Python face that all games share, and what it does with bad input."""

import json
import pickle
import re

import numpy as np
import pytest

import meeplekit as mk
from support import run_python, walk


@pytest.fixture(params=mk.GAMES)
def state(request):
    return mk.load_game(request.param).new_initial_state(seed=7)


def refused(message, error=mk.InvalidInput):
    return pytest.raises(error, match=re.escape(message))


def test_the_games_and_the_errors():
    assert mk.GAMES == ("five_tribes", "grand_carnival", "al_cabohne")
    assert (mk.CHANCE, mk.TERMINAL) == (-1, -4)
    for error in (mk.IllegalAction, mk.InvalidInput, mk.BotError):
        assert issubclass(error, mk.Error) and issubclass(error, ValueError)


def test_every_exported_name_exists():
    assert [name for name in dir(mk) if not hasattr(mk, name)] == []


def test_import_is_light():
    code = "import sys, meeplekit as mk; mk.load_game('five_tribes').new_initial_state().scores()"
    loaded = run_python(f"{code}; print(*sys.modules)").split()
    assert {"numpy", "json", "multiprocessing", "dataclasses"}.isdisjoint(loaded)


def test_the_cpu_path_can_be_capped():
    code = "import meeplekit as mk; print(mk.build_info()['cpu'])"
    assert run_python(code, MEEPLEKIT_CPU="Baseline").strip() == "baseline"
    assert run_python(code, MEEPLEKIT_CPU="avx2").strip() == mk.build_info()["cpu_paths"][-1]
    with pytest.raises(AssertionError, match="unknown CPU path 'avx3'"):
        run_python(code, MEEPLEKIT_CPU="avx3")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("five_tribe", {}, "did you mean 'five_tribes'?"),
        ("carnival", {}, "did you mean 'grand_carnival'?"),
        ("five_tribes", {"player": 2}, "unknown key 'player'; did you mean 'players'?"),
        ("five_tribes", {"finish_rounds": True}, "did you mean 'finish_round'?"),
        ("five_tribes", {"players": 5}, "players: must be 2 to 4, not 5"),
        ("five_tribes", {"players": "2"}, "players: must be a whole number, not '2'"),
        ("five_tribes", {"players": True}, "players: must be a whole number, not true"),
        ("five_tribes", {"players": 10**30}, "players: is a number far too large"),
        ("five_tribes", {"players": object()}, "players: cannot be of type object"),
        ("al_cabohne", {"mafia_gifts": 1}, "mafia_gifts: must be true or false, not 1"),
    ],
)
def test_bad_games_and_options_are_named(name, options, message):
    with refused(message):
        mk.load_game(name, **options)


def test_options_may_be_numpy_values():
    game = mk.load_game("five_tribes", players=np.int8(3), finish_round=np.bool_(False))
    assert game == mk.load_game("five_tribes", players=3, finish_round=False)


def test_input_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with refused("nested at most 32 deep"):
        mk.load_game("five_tribes", players=loop)


def test_without_a_seed_deals_differ(state):
    assert len({state.game.new_initial_state().key() for _ in range(5)}) == 5


@pytest.mark.parametrize("seed", [-1, 2**64])
def test_a_seed_takes_64_bits(state, seed):
    assert state.game.new_initial_state(seed=2**64 - 1).legal_actions()
    with refused("seed must be 0 to 2**64 - 1"):
        state.game.new_initial_state(seed=seed)


@pytest.mark.parametrize("kind", [int, np.int64, np.uint16, np.array])
def test_actions_may_be_numpy_integers(state, kind):
    action = state.legal_actions()[0]
    assert state.child(kind(action)) == state.child(action)


@pytest.mark.parametrize("action", [-1, 1024, 2**16, 2**63, -(10**40), np.uint64(2**64 - 1)])
def test_an_action_out_of_range_changes_nothing(state, action):
    before = state.to_json()
    for call in (state.apply_action, state.child, state.outcomes_after):
        with refused("is not an action: ids run from 0 to", mk.IllegalAction):
            call(action)
    assert state.to_json() == before


def test_an_id_does_not_wrap_around(state):
    with pytest.raises(mk.IllegalAction):
        state.apply_action(state.legal_actions()[0] + 2**16)


@pytest.mark.parametrize("action", [1.0, "1", None])
def test_an_action_is_an_integer(state, action):
    with pytest.raises(TypeError):
        state.apply_action(action)


def test_a_finished_game_takes_no_action(state):
    *_, end = walk(state.game, 0)
    assert end.current_player() == mk.TERMINAL and not end.legal_actions_mask().any()
    with refused("the game is over", mk.IllegalAction):
        end.apply_action(0)


def test_a_run_of_actions_is_all_or_nothing(state):
    before, first = state.to_json(), state.legal_actions()[0]
    with refused("actions[1]: 5000 is not an action", mk.IllegalAction):
        state.apply_actions([first, 5000])
    assert state.to_json() == before
    expected = state.child(first)
    state.apply_actions(np.array([first]))
    assert state == expected


def test_unknown_action_text_names_the_nearest():
    state = mk.load_game("five_tribes").new_initial_state(seed=0)
    with refused("'bdi 12': no such action; did you mean 'bid 12'?"):
        state.string_to_action("bdi 12")


def test_equality_ignores_luck_but_not_options(state):
    for twin in (state.with_chance("explicit"), state.with_chance("seeded", seed=99)):
        assert twin == state and twin.key() == state.key()
    assert state != state.child(state.legal_actions()[0]) and state != "a state"
    games = [mk.load_game("five_tribes", finish_round=flag) for flag in (True, False)]
    one, other = (game.new_initial_state(seed=1) for game in games)
    assert one.view(None) == other.view(None) and one != other and one.key() != other.key()


def test_keys_are_the_same_in_another_process(state):
    code = f"import meeplekit as mk; s = mk.State.from_json({state.to_json()!r})"
    assert run_python(f"{code}; print(s.key(), s.key(1))") == f"{state.key()} {state.key(1)}\n"


@pytest.mark.parametrize("player", [-1, 2, 10**30])
def test_a_seat_must_be_in_the_game(state, player):
    for call in (state.view, state.observation, state.key, state.resample, state.to_text):
        with refused("player must be 0 to 1"):
            call(player)


def test_arrays_can_be_written_in_place(state):
    mask = np.full(state.game.num_distinct_actions(), 9, np.int8)
    assert state.legal_actions_mask(out=mask) is mask
    assert np.array_equal(mask, state.legal_actions_mask())
    for kind in (np.int16, np.float32):
        out = np.full(state.game.observation_shape(), 9, kind)
        assert state.observation(1, out=out) is out
        assert np.array_equal(out, state.observation(1))


def test_an_unfit_array_is_refused_and_untouched(state):
    size = state.game.num_distinct_actions()
    locked = np.full(size, 9, np.int8)
    locked.flags.writeable = False
    for out, message in [
        (np.full(size + 1, 9, np.int8), f"int8 array of shape ({size},), not int8 of shape"),
        (np.full(size, 9.0), "not float64 of shape"),
        (np.full(2 * size, 9, np.int8)[::2], "must be C-contiguous"),
        (locked, "read-only"),
        ([9] * size, "not list"),
    ]:
        with refused(message):
            state.legal_actions_mask(out=out)
        assert set(out) == {9}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "chess"}, "not a saved state"),
        ({"version": 2}, "version: 2 is from a newer meeplekit"),
        ({"rules_version": 99}, "rules_version: 99 is from a newer meeplekit"),
        ({"game": "chess"}, "game: unknown name 'chess'"),
        ({"options": None}, "options: is missing"),
        ({"position": None}, "position: is missing"),
        ({"position": {}}, "position."),
        ({"chance": {"mode": "seeded", "seed": "x"}}, "chance.seed: must be the digits"),
        ({"chance": {"mode": "seeded", "seed": "1", "draws": []}}, "chance.draws: must have 6"),
        ({"extra": 1}, "unknown key 'extra'"),
    ],
)
def test_a_damaged_saved_state_names_the_place(state, change, message):
    with refused(message):
        mk.State.from_json(json.dumps(json.loads(state.to_json()) | change))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        ('{"format":\n oops}', "line 2 column 2"),
        ("[1]", "not a saved state"),
        ("[" * 100_000, "not valid JSON"),
        (" " * 2**21, "at most 1048576 bytes"),
    ],
    ids=["empty", "syntax", "list", "deep", "huge"],
)
def test_text_that_is_no_saved_state_is_refused(text, message):
    with refused(message):
        mk.State.from_json(text)


def test_a_saved_state_may_be_reformatted(state):
    text = json.dumps(json.loads(state.to_json()), indent=2, sort_keys=True)
    assert mk.State.from_json("\ufeff" + text.replace("\n", "\r\n")) == state


def test_a_saved_state_may_be_in_capitals(state):
    text = re.sub(r'"[^"]*"', lambda quoted: quoted[0].upper(), state.to_json())
    assert mk.State.from_json(text).to_json() == state.to_json()


def test_results_can_come_back_from_another_process(state):
    for result, fields in [
        (mk.playouts(state, 3), ["scores", "returns", "decisions"]),
        (mk.search(state, 30), ["action", "actions", "visits", "values", "line", "simulations"]),
    ]:
        twin = pickle.loads(pickle.dumps(result))
        assert all(np.array_equal(getattr(twin, f), getattr(result, f)) for f in fields)


def test_playouts_and_perft_check_their_numbers(state):
    assert mk.playouts(state, 0).scores.shape == (0, 2)
    for call, message in [
        (lambda: mk.playouts(state, -1), "n must be 0 to"),
        (lambda: mk.playouts(state, 10**12), "n must be 0 to"),
        (lambda: mk.playouts(state, 1, threads=0), "threads must be 1 to 256, not 0"),
        (lambda: mk.playouts(state, 1, policy="smart"), "policy: unknown name 'smart'"),
        (lambda: mk.perft(state, -1), "depth must be 0 to"),
        (lambda: state.with_chance("loaded"), "chance: unknown name 'loaded'"),
    ]:
        with refused(message):
            call()
