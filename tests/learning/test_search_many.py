"""`search_many` follows its evaluator, sees no secret, and refuses bad answers."""

import math
import pickle
import signal

import numpy as np
import pytest

import meeplekit as mk
from learning.evaluators import recording, scrambled
from learning.shared import REWARDS, TABLES, decisions, paid, uniform, with_secrets
from support import every_variant, walk

BEANS = mk.load_game("al_cabohne")
ROOTS = decisions(BEANS, 0)[:3]


def content(found):
    return found.visits.tolist(), found.action_values.tolist(), found.values.tolist()


def masks_of(states):
    return np.array([state.legal_actions_mask() for state in states])


@pytest.mark.parametrize("game", every_variant())
def test_every_step_of_a_game_can_be_searched(game):
    roots = list(walk(game, 3))[:-1]
    before, masks = [root.to_json() for root in roots], masks_of(roots)
    evaluator, calls = recording(uniform(game))
    found = mk.search_many(roots, 12, evaluator, root_noise=0.25)
    assert found.visits.dtype == np.int32 and found.visits.shape == masks.shape
    assert found.action_values.dtype == np.float32 and found.action_values.shape == masks.shape
    assert found.values.dtype == np.float32
    assert found.values.shape == (len(roots), game.num_players())
    assert (found.visits.sum(axis=1) == 12).all() and not found.visits[masks == 0].any()
    assert not found.action_values[found.visits == 0].any()
    assert [root.to_json() for root in roots] == before
    # The roots come first, and then one leaf a root at most.
    assert np.array_equal(calls[0][0], [root.observation(root.current_player()) for root in roots])
    assert np.array_equal(calls[0][1], masks) and len(calls) == 13
    for observations, masks in calls[1:]:
        assert observations.dtype == np.int16 and masks.dtype == np.int8
        assert len(observations) == len(masks) <= len(roots) and (masks.sum(axis=1) > 1).all()


def plain_puct(root, simulations, evaluator, c_puct):
    """The documented search, written plainly, for a stretch with neither draws nor secrets."""
    nodes, players = {}, root.game.num_players()
    for _ in range(simulations + 1):
        state, path = root.clone(), []
        while True:
            legal, mover = state.legal_actions(), state.current_player()
            if len(legal) == 1:
                state.apply_action(legal[0])
                continue
            if state.key() not in nodes:
                break
            priors, visits, totals = node = nodes[state.key()]
            means = np.where(
                visits, totals / np.maximum(visits, 1), totals.sum() / max(visits.sum(), 1)
            )
            bonus = c_puct * math.sqrt(max(visits.sum(), 1)) * priors / (1 + visits)
            path.append((node, rank := np.argmax(means + bonus), mover))
            state.apply_action(legal[rank])
        [priors], [values] = evaluator(state.observation(mover)[None], None)
        nodes[state.key()] = (priors[legal] / priors[legal].sum(), *np.zeros((2, len(legal))))
        for (_, visits, totals), rank, seat in path:
            visits[rank] += 1
            totals[rank] += values[(seat - mover) % players]
    _, visits, totals = nodes[root.key()]
    return visits, totals / np.maximum(visits, 1)


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("c_puct", [0.3, 1.5])
def test_it_is_puct_with_the_movers_value_first(players, c_puct):
    # The first bids of Five Tribes: several seats in a row, and nothing drawn or hidden.
    game = mk.load_game("five_tribes", players=players)
    roots, evaluator = [game.new_initial_state(seed) for seed in range(3)], scrambled(game)
    found = mk.search_many(roots, 60, evaluator, c_puct=c_puct)
    for row, root in enumerate(roots):
        visits, means = plain_puct(root, 60, evaluator, c_puct)
        assert found.visits[row, root.legal_actions()].tolist() == visits.tolist()
        assert found.action_values[row, root.legal_actions()] == pytest.approx(means, abs=1e-5)
        assert found.values[row, 0] == pytest.approx(visits @ means / 60, abs=1e-5)


def test_values_come_back_with_the_roots_mover_first():
    game = mk.load_game("five_tribes", players=3)
    # Each seat is worth its hundreds of gold, which no bid changes.
    seats = [{"gold": 50}, {"gold": 150}, {"gold": 250}]
    roots = [mk.position(game, {"players": seats, "player": mover}) for mover in range(3)]
    holdings, shape = game.observation_layout()["holdings"]

    def evaluator(observations, masks):
        return masks, observations[:, holdings].reshape(-1, *shape)[:, :, 0] // 100

    assert mk.search_many(roots, 30, evaluator).values.tolist() == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]


def test_with_level_values_visits_follow_the_priors():
    game = mk.load_game("five_tribes")
    root, weights = game.new_initial_state(0), np.arange(game.num_distinct_actions()) % 4
    # Neither scaled to 1 nor masked.
    found = mk.search_many([root], 600, lambda _, masks: ([weights * 7], [[0.5, 0.5]]))
    priors = weights * root.legal_actions_mask()
    assert np.abs(found.visits[0] - 600 * priors / priors.sum()).max() < 2


@pytest.mark.parametrize("scale", [1e-50, 1e-310, 1e300, np.float32(1e-40), np.float32(1e36)])
@pytest.mark.parametrize("convert", [np.asarray, np.ndarray.tolist])
def test_priors_work_at_any_scale(scale, convert):
    game = mk.load_game("five_tribes")
    root, weights = game.new_initial_state(0), np.ones(game.num_distinct_actions(), np.float32)
    weights[root.legal_actions()[2]] = 50

    def visits(scale):
        def evaluator(observations, masks):
            priors = np.where(masks, weights.astype(type(scale)) * scale, type(scale)(1))
            return convert(priors), [[0, 0]]

        return mk.search_many([root], 100, evaluator).visits

    assert (visits(scale) == visits(1.0)).all() and visits(scale).max() > 80


def test_priors_of_zero_count_as_even():
    nothing = mk.search_many(ROOTS, 20, lambda _, masks: (0 * masks, np.zeros((len(masks), 2))))
    assert content(nothing) == content(mk.search_many(ROOTS, 20, uniform(BEANS)))


@pytest.mark.parametrize("reward", REWARDS)
@pytest.mark.parametrize("players", [2, 3])
def test_a_finished_game_is_worth_its_reward(players, reward):
    game = mk.load_game("grand_carnival", players=players)
    root = list(walk(game, 2))[-2]
    found = mk.search_many([root], 200, uniform(game), c_puct=1000, reward=reward)
    ends = {action: root.child(action) for action in root.legal_actions()}
    ends = {action: end for action, end in ends.items() if end.is_terminal()}
    assert ends
    for action, end in ends.items():
        expected = paid(end, reward)[root.current_player()]
        assert found.visits[0, action] and found.action_values[0, action] == pytest.approx(expected)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_neither_secrets_nor_the_true_future_reach_the_search(name, players):
    game = mk.load_game(name, players=players)
    roots = [with_secrets(game), *decisions(game, 4)[::12]]
    worlds = [root.resample(root.current_player(), 1) for root in roots]
    assert (roots != worlds) == (name != "grand_carnival" and players > 1)
    runs = []
    for states in (roots, worlds, [root.with_chance("explicit") for root in roots]):
        evaluator, calls = recording(scrambled(game))
        found = mk.search_many(states, 25, evaluator, root_noise=0.25)
        runs.append((content(found), [observations.tobytes() for observations, _ in calls]))
    assert runs[0] == runs[1] == runs[2]


def test_each_simulation_deals_the_opponent_a_fresh_hand():
    root = next(state for state in walk(BEANS, 0) if state.phase() == "before_draw")
    evaluator, calls = recording(uniform(BEANS))
    mk.search_many([root], 200, evaluator)
    layout, leaves = BEANS.observation_layout(), np.concatenate([call[0] for call in calls])
    theirs = leaves[leaves[:, layout["seat"][0].start] != root.current_player()]
    assert len(np.unique(theirs[:, layout["hand"][0]], axis=0)) > 0.9 * len(theirs) > 20


def test_a_root_depends_on_the_seed_and_its_index_alone():
    def search(roots, seed):
        return content(mk.search_many(roots, 40, scrambled(BEANS), root_noise=0.5, seed=seed))

    found = search(ROOTS, 1)
    assert found == search(iter(ROOTS), 1) != search(ROOTS, 2)
    assert [part[:2] for part in found] == list(search(ROOTS[:2], 1))
    _, _, values = search([ROOTS[0]] * 2, 1)
    assert values[0] != values[1] and search(ROOTS, None) != search(ROOTS, None)


def test_root_noise_takes_its_part_of_the_priors():
    game = mk.load_game("five_tribes")
    root = game.new_initial_state(0)
    first, *others = root.legal_actions()

    def shares(root_noise):
        def evaluator(observations, masks):
            return np.eye(masks.shape[1])[masks.argmax(axis=1)], np.zeros((len(masks), 2))

        return mk.search_many([root] * 40, 100, evaluator, root_noise=root_noise).visits / 100

    assert (shares(0)[:, first] == 1).all()
    noisy = shares(0.5)
    assert noisy[:, first].mean() == pytest.approx(0.5 + 0.5 / (1 + len(others)), abs=0.05)
    assert noisy[:, others].std(axis=0).min() > 0.02


def test_another_position_has_other_noise_under_the_same_seed():
    game = mk.load_game("five_tribes")
    roots = [game.new_initial_state(seed) for seed in (0, 1, 0)]
    first, other, again = (
        mk.search_many([root], 200, uniform(game), root_noise=1).visits.tolist() for root in roots
    )
    assert first == again != other


def test_a_full_tree_searches_on():
    roots = ROOTS * 400  # under a kilobyte each
    found = mk.search_many(roots, 60, uniform(BEANS), memory_mb=1)
    assert (found.visits.sum(axis=1) == 60).all()


def test_the_result_pickles():
    found = mk.search_many(ROOTS, 5, scrambled(BEANS))
    assert content(pickle.loads(pickle.dumps(found))) == content(found)


def test_the_evaluator_may_spoil_its_arguments_and_search_too():
    def rough(observations, masks):
        mk.search_many(ROOTS, 2, uniform(BEANS))
        priors, values = scrambled(BEANS)(observations, masks)
        observations[:], masks[:] = -1, 1
        return [np.asfortranarray(priors, np.float32), values.tolist()]

    expected = content(mk.search_many(ROOTS, 10, scrambled(BEANS)))
    assert content(mk.search_many(ROOTS, 10, rough)) == expected


@pytest.mark.parametrize("error", [KeyError("mine"), KeyboardInterrupt(), StopIteration()])
def test_the_evaluators_exception_comes_out_as_it_is(error):
    def failing(observations, masks):
        if len(calls) == 3:
            raise error
        return uniform(BEANS)(observations, masks)

    evaluator, calls = recording(failing)
    with pytest.raises(type(error)) as raised:
        mk.search_many(ROOTS, 10, evaluator)
    assert raised.value is error


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer")
def test_ctrl_c_stops_a_search_that_no_longer_calls_the_evaluator():
    game = mk.load_game("grand_carnival")
    roots = list(walk(game, 2))[-2:-1] * 100  # every line soon ends the game
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            mk.search_many(roots, 10**8, uniform(game))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def with_cell(array, value):
    array = array.astype(float)
    array[2, 1] = value
    return array


class Tensor:
    """Like one of PyTorch's that numpy cannot read."""

    def __init__(self, error):
        self.error = error

    def __array__(self, dtype=None, copy=None):
        raise self.error


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda p, v: (with_cell(p, np.nan), v), r"priors must be finite.*\[2, 1\] is NaN"),
        (lambda p, v: (with_cell(p, np.inf), v), r"priors must be finite.*\[2, 1\] is inf"),
        (lambda p, v: (with_cell(p, -0.5), v), r"not negative.*\[2, 1\] is -0.5"),
        (lambda p, v: (p, with_cell(v, np.nan)), r"values must be finite.*\[2, 1\] is NaN"),
        (lambda p, v: (p, with_cell(v, -np.inf)), r"values must be finite.*\[2, 1\] is -inf"),
        (lambda p, v: (p[:2], v), r"priors must have shape \(3, \d+\), not \(2, \d+\)"),
        (lambda p, v: (p, v[:, 0]), r"values must have shape \(3, 2\), not \(3,\)"),
        (lambda p, v: (v, p), "priors must have shape"),
        (lambda p, v: (p, v.astype(complex)), "values must be an array of numbers, not complex"),
        (lambda p, v: (None, v), "priors must be an array of numbers"),
        (lambda p, v: (p, v, v), r"a pair \(priors, values\), not tuple"),
        (lambda p, v: None, r"a pair \(priors, values\), not NoneType"),
    ],
)
def test_bad_answers(spoil, message):
    with pytest.raises(mk.InvalidInput, match=f"^the evaluator's .*{message}"):
        mk.search_many(ROOTS, 5, lambda *leaves: spoil(*uniform(BEANS)(*leaves)))


@pytest.mark.parametrize(
    "error",
    [
        RuntimeError("Can't call numpy() on Tensor that requires grad."),
        TypeError("Got unsupported ScalarType BFloat16"),
    ],
)
def test_an_unreadable_tensor_gives_its_reason(error):
    with pytest.raises(mk.InvalidInput, match="values must be an array of numbers") as raised:
        mk.search_many(ROOTS, 5, lambda _, masks: (masks, Tensor(error)))
    assert str(raised.value).endswith(str(error)) and raised.value.__cause__ is error


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"states": []}, "states must hold 1 to"),
        ({"states": [*ROOTS, list(walk(BEANS, 0))[-1]]}, r"states\[3\]: .*the game is over"),
        ({"states": [BEANS.new_initial_state(chance="explicit")]}, r"states\[0\]: .*a draw"),
        ({"states": [*ROOTS, mk.load_game("five_tribes").new_initial_state()]}, r"states\[3\]"),
        (
            {"states": [*ROOTS, mk.load_game("al_cabohne", players=1).new_initial_state()]},
            r"states\[3\] .*other options",
        ),
        ({"simulations": 0}, "simulations must be 1 to"),
        ({"c_puct": -1}, "c_puct must be 0 to"),
        ({"c_puct": math.nan}, "c_puct must be 0 to"),
        ({"root_noise": 1.5}, "root_noise must be 0 to 1"),
        ({"memory_mb": 0}, "memory_mb must be 1 to"),
        ({"seed": -1}, "seed must be 0 to"),
        ({"reward": "wins"}, "did you mean .win."),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(mk.InvalidInput, match=message):
        mk.search_many(
            **{"states": ROOTS, "simulations": 5, "evaluator": uniform(BEANS), **settings}
        )


@pytest.mark.parametrize(("states", "evaluator"), [(ROOTS[0], print), ([1], print), (ROOTS, None)])
def test_wrong_types(states, evaluator):
    with pytest.raises(TypeError):
        mk.search_many(states, 5, evaluator)
