"""The integer path gives the float network's answer, from the features that users see."""

import random

import numpy as np
import pytest
from safetensors.numpy import load, save

import meeplekit as mk
from support import ROOT, every_variant, run_python, walk

CLEAR_LEADS = {"five_tribes": 30, "grand_carnival": 15, "al_cabohne": 8}
# In clear leads, as the manual states it.
TOLERANCE = 0.02
GAMES = [mk.load_game(name) for name in mk.GAMES]


def steps(game):
    """Every step of a game: half-made turns, draws, the last turns and the end."""
    return mk.States(walk(game, 4, chance="explicit"))


def rebuilt(network, change):
    """The network whose tensors `change` makes of this one's."""
    tensors = change(load(network.to_bytes()))
    tensors = {name: tensor.astype("f") for name, tensor in tensors.items()}
    return mk.Network.from_bytes(save(tensors, network.metadata))


def by_the_manual(network, states):
    """Each contender's points and chances, in double precision."""
    game, tensors, rest = states.game, load(network.to_bytes()), states.at_rest()
    x = inputs = states.features().astype(float)
    for layer in ("first", "second", "last"):
        x = x @ tensors[f"{layer}.weight"].T + tensors[f"{layer}.bias"]
        x = x if layer == "last" else np.maximum(x, 0)
    lead = CLEAR_LEADS[game.name] * (rest.players != mk.TERMINAL)[:, None]
    to_come, (_, sharpness, house_to_come, house_odds) = x[..., 0], x.mean(axis=1).T[..., None]
    if "own.finished" in (names := game.feature_names()):
        to_come = to_come * (1 - inputs[..., names.index("own.finished")])
    points = rest.scores() + lead * to_come
    if game.house:
        points = np.hstack([points, rest.house_scores()[:, None] + lead * house_to_come])
    odds = np.exp(sharpness.clip(-5, 5)) / CLEAR_LEADS[game.name] * points
    odds[:, -1:] += house_odds * bool(game.house)
    return points, np.exp(odds - np.logaddexp.reduce(odds, axis=1, keepdims=True))


def check(network, states, tolerance=TOLERANCE):
    points, _ = by_the_manual(network, states)
    found = states.evaluate(network, house=True)
    assert found == pytest.approx(points, abs=tolerance * CLEAR_LEADS[states.game.name], rel=1e-4)


@pytest.mark.parametrize("game", every_variant())
def test_the_file_computes_what_the_manual_says_at_every_step(game):
    network, states = mk.Network.default(game), steps(game)
    check(network, states, TOLERANCE / 2)
    going_on = states.at_rest().players != mk.TERMINAL
    chances = by_the_manual(network, states)[1][going_on, : game.num_players()]
    assert states.win_chances()[going_on] == pytest.approx(chances, abs=0.015)


@pytest.mark.parametrize("game", every_variant())
def test_the_answers_are_the_same_bits_in_any_order(game):
    states = steps(game)[::5].children().states
    order = np.array(random.Random(0).sample(range(len(states)), len(states)))
    together = states.evaluate()
    assert (states[order].evaluate() == together[order]).all()
    assert (states.evaluate(threads=2) == together).all()
    assert [states[int(row)].evaluate() for row in order[:50]] == together[order[:50]].tolist()
    assert (states.at_rest().evaluate() == together).all()


def test_the_answers_are_the_same_bits_on_every_cpu_path():
    code = """
import meeplekit as mk, support
for name in mk.GAMES:
    game = mk.load_game(name, rules="summary")
    states = mk.States(support.walk(game, 1))
    for network in (None, mk.train(game, games=1, seed=0, layers=(200, 40))):
        print(states.evaluate(network).tobytes().hex(), states.win_chances(network).tobytes().hex())
"""
    assert len({run_python(code, MEEPLEKIT_CPU=path) for path in mk.build_info()["cpu_paths"]}) == 1


@pytest.mark.parametrize("game", GAMES, ids=str)
@pytest.mark.parametrize("layers", [(1, 1), (33, 7), (256, 32), (2048, 256)])
def test_a_files_shapes_give_its_sizes(game, layers):
    def as_pytorch_starts(tensors):
        sizes, rng = [len(game.feature_names()), *layers, 4], np.random.default_rng(0)
        for at, name in enumerate(("first", "second", "last")):
            inputs, outputs = sizes[at : at + 2]
            tensors[f"{name}.weight"] = rng.uniform(-2, 2, (outputs, inputs)) / np.sqrt(inputs)
            tensors[f"{name}.bias"] = rng.uniform(-1, 1, outputs) / np.sqrt(inputs)
        return tensors

    network = rebuilt(mk.Network.default(game), as_pytorch_starts)
    assert network.layers == layers and (network.quantised or layers[0] > 256)
    check(network, steps(game)[::9])


def outlier(tensors):
    tensors["first.weight"][:, 3] = 9000
    return tensors


def scaled_apart(tensors):
    """The same function, whose first layer's sums are a thousand times as large."""
    factors = {"first.weight": 1e3, "first.bias": 1e3, "second.weight": 1e-3}
    return {name: tensor * factors.get(name, 1) for name, tensor in tensors.items()}


def all_one_way(tensors):
    """Every term has one sign, so the sums are as large as weights of these sizes allow."""
    tensors["first.weight"] = np.abs(tensors["first.weight"])
    return tensors


def largest_everywhere(tensors):
    return {name: np.full_like(tensor, 1e4) for name, tensor in tensors.items()}


@pytest.mark.parametrize("game", GAMES, ids=str)
@pytest.mark.parametrize(
    ("change", "quantised"),
    [(outlier, False), (scaled_apart, True), (all_one_way, True), (largest_everywhere, False)],
)
def test_no_weights_overflow_a_sum(game, change, quantised):
    network = rebuilt(mk.Network.default(game), change)
    assert network.quantised == quantised
    check(network, steps(game)[::3])


def test_inputs_far_out_of_range_overflow_nothing():
    scoring = {"sets": [100] * 5, "variety": 100, "big_top": 100, "barker": 100, "mallet": -20}
    game = mk.load_game("grand_carnival", components={"scoring": scoring})
    assert np.abs(steps(game).features()).max() > 30
    check(mk.Network.default(game), steps(game))


@pytest.mark.parametrize("game", every_variant())
def test_a_batchs_features_are_each_states_own(game):
    states, names = steps(game)[::7].children().states[:200], game.feature_names()
    out = np.full((len(states), game.num_players(), len(names)), np.nan, np.float32)
    assert states.features(out=out, threads=2) is out and len(set(names)) == len(names)
    assert (out == np.stack([state.features() for state in states])).all()
    assert (
        out == states.at_rest().features()
    ).all() and states.at_rest().at_rest() == states.at_rest()
    with pytest.raises(mk.InvalidInput, match="out must be a numpy float32 array of shape"):
        states.features(out=out[:, :, 1:])


def named(state, seat=0):
    row = zip(state.game.feature_names(), state.features()[seat], strict=True)
    return {name: float(value) for name, value in row if value}


def test_the_names_say_what_the_inputs_are():
    tribes = mk.load_game("five_tribes", optional_claim=True).new_initial_state(1)
    found = named(tribes)
    assert (
        found["shared.step[bidding]"] == found["own.camels[11]"] == found["rivals.camels[11]"] == 1
    )
    assert found["shared.tribe[vizier].meeples"] == pytest.approx(16 / 12)
    assert [name for name in found if ".rules" in name] == ["shared.rules.optional_claim"]
    carnival = mk.load_game("grand_carnival", components={"scoring": {"big_top": 8}})
    found = named(carnival.new_initial_state(1))
    assert {name: found[name] for name in found if "shared" in name} == {
        "shared.points.big_top": 0.5
    }
    assert found["own.turns_left[35]"] == found["own.number_left[5]"] == 1
    beans = named(mk.load_game("al_cabohne", mafia_gifts=True).new_initial_state(1))
    assert beans["shared.rules[mafia_gifts].on"] == 1


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_inputs_of_0_2_0_keep_their_places_and_values(game):
    stored = np.load(ROOT / "tests" / "stored" / "0.2.0" / "features.npz")[game.name]
    now = mk.States(walk(game, 0))[::20].features()
    marks_correction = [name == "own.ability[walk_on_sites]" for name in game.feature_names()]
    kept = ~now[..., marks_correction].any(axis=2)
    assert kept.mean() > 0.5 and (now[..., : stored.shape[2]] == stored)[kept].all()


def test_a_network_of_0_2_0_keeps_its_weights_and_ignores_the_newer_inputs():
    data = (ROOT / "tests" / "stored" / "0.2.0" / "network.safetensors").read_bytes()
    network = mk.Network.from_bytes(data)
    old, now = load(data), load(network.to_bytes())
    assert now.keys() == old.keys() and all(np.array_equal(now[name], old[name]) for name in old)
    assert mk.Network.from_bytes(network.to_bytes()) == network
    game = mk.load_game(network.game, rules="published")
    newer = len(game.feature_names()) - old["first.weight"].shape[1]
    old["first.weight"] = np.pad(old["first.weight"], [(0, 0), (0, newer)])
    padded = mk.Network.from_bytes(save(old, mk.Network.default(game).metadata))
    assert newer and steps(game).evaluate(network) == pytest.approx(steps(game).evaluate(padded))


def test_a_network_of_0_2_0_reads_a_corrected_input_as_it_learned_it():
    game = mk.load_game("grand_carnival", tricks=["walk_on_sites"])
    tensors = {}
    for layer, shape in {"first": (96, 1026), "second": (32, 96), "last": (4, 32)}.items():
        weights = np.sin(np.arange(np.prod(shape)) ** 1.5).reshape(shape) / 4
        tensors[f"{layer}.weight"] = weights.astype("f")
        tensors[f"{layer}.bias"] = np.zeros(shape[0], "f")
    old = {"version": "1", "features": "1", "inputs": "0 1026 0"}
    network = mk.Network.from_bytes(save(tensors, mk.Network.default(game).metadata | old))
    states = [mk.position(game, {"tricks": [{"name": "walk_on_sites", "claimed_by": [0]}]}, seed=0)]
    while not states[-1].is_terminal():
        states.append(states[-1].child(states[-1].heuristic_action(0)))
    released = [11.91, 10.13, 13.28, 5.06, 24.86, 13.72]
    for opened in (network, mk.Network.from_bytes(network.to_bytes())):
        points = mk.States(states[:-1:40]).evaluate(opened)[:, 0]
        assert points == pytest.approx(released, abs=TOLERANCE * CLEAR_LEADS[game.name])
