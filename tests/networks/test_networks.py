"""Networks: what they predict, their file, and what is refused."""

import json
import pickle
import runpy
import struct

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import meeplekit as mk
from support import ROOT, every_variant, walk

BEANS = mk.load_game("al_cabohne")
PUBLISHED = mk.load_game("al_cabohne", rules="published")
NETWORK = mk.Network.default(BEANS)
TABLES = [
    mk.load_game(name, players=players)
    for name in mk.GAMES
    for players in mk.load_game(name).player_counts
]


def played(game, seed, spec="greedy"):
    """Each state of one game between bots, the last included."""
    state, bot = game.new_initial_state(seed), mk.make_bot(spec, seed)
    yield state
    while not state.is_terminal():
        yield (state := state.child(bot.step(state)))


def contents(network, path):
    network.save(path)
    with safe_open(path, "numpy") as file:
        return load_file(path), file.metadata()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "net.safetensors"


@pytest.mark.parametrize("game", [*TABLES, PUBLISHED], ids=str)
def test_the_shipped_network_is_made_by_the_recipe(game):
    commands = runpy.run_path(ROOT / "scripts" / "train_networks.py")["commands"]
    network = mk.Network.default(game)
    assert (network.game, network.players) == (game.name, game.num_players())
    lines = commands(game.name, f"{game.num_players()}{'_published' * (game == PUBLISHED)}")
    assert network.command.split("\n")[-len(lines) :] == lines and network.quantised
    state = game.new_initial_state(3)
    assert state.evaluate() == state.evaluate(network) != state.evaluate(mk.train(game, games=1))


@pytest.mark.parametrize(
    "change",
    [
        {"hand_size": 4},
        {"opener_plants": False},
        {"reveal": "piles"},
        {"mafia_gifts": False},
        {"protect_single_cards": False},
        {"new_deck": "turned"},
        {"run_out": "last_card"},
    ],
    ids=str,
)
def test_the_network_of_the_published_rules_serves_no_others(change):
    game = mk.load_game("al_cabohne", rules="published", **change)
    assert mk.Network.default(game) == NETWORK != mk.Network.default(PUBLISHED)


@pytest.mark.parametrize("game", every_variant())
def test_chances_are_shares_at_every_step_and_exact_at_the_end(game):
    states = list(walk(game, seed=1, chance="explicit"))
    for state in states[::3]:
        chances = state.win_chances()
        assert min(chances) >= 0 and np.isfinite(state.evaluate()).all()
        assert sum(chances) <= 1 + 1e-6 if game.house else sum(chances) == pytest.approx(1)
    assert states[-1].win_chances() == states[-1].returns()
    assert states[-1].evaluate() == states[-1].scores()


@pytest.mark.parametrize("name", mk.GAMES)
def test_it_foretells_the_end_of_real_games(name):
    misses, score_misses = [], []
    for seed in range(4):
        *states, end = played(mk.load_game(name), seed)
        for state in states[::5]:
            misses.append(np.subtract(state.evaluate(), end.scores()))
            score_misses.append(np.subtract(state.scores(), end.scores()))
    assert np.abs(misses).mean() < 0.35 * np.abs(score_misses).mean()


def own_components(**components):
    return mk.load_game("grand_carnival", components=components)


@pytest.mark.parametrize(
    "game",
    [
        *every_variant(),
        own_components(scoring={"variety": 0, "sets": [12, 15, 18, 21, 24], "big_top": 8}),
        own_components(scoring={"variety": 40, "tickets_needed": 8, "mallet": -2}),
        own_components(board={"entrances": ["a1", "h1"], "big_top": ["d8", "e8"]}),
    ],
)
def test_greedy_keeps_up_with_the_playout_policy_under_any_options_and_components(game):
    def lead(seed, choose):
        state, seat = game.new_initial_state(seed), seed % game.num_players()
        while not state.is_terminal():
            is_ours = state.current_player() == seat
            state.apply_action(choose(state) if is_ours else state.heuristic_action(seed))
        scores = state.scores() + ([state.mafia_score()] if game.house else [])
        return scores.pop(seat) - max(scores)

    seeds = range(40 if game.house else 12)
    greedy = sum(lead(seed, mk.make_bot("greedy").step) for seed in seeds)
    # In Al Cabohne the two are close, and 40 games tell a lead to within 3 coins.
    allowance = 3 * len(seeds) if game.house else 0
    assert greedy + allowance > sum(lead(seed, mk.State.heuristic_action) for seed in seeds)


@pytest.mark.parametrize("spec", ["greedy", "mcts:simulations=30"])
def test_no_secret_reaches_a_bot(spec):
    seen = 0
    for state in list(walk(BEANS, seed=2))[10:130:6]:
        worlds = [state.resample(state.current_player(), seed) for seed in range(3)]
        seen += len({tuple(world.evaluate()) for world in worlds}) > 1
        assert len({mk.make_bot(spec, 5, evaluator=NETWORK).step(world) for world in worlds}) == 1
    assert seen > 5  # the network itself does read them


def test_a_file_written_elsewhere_is_used(path):
    tensors, metadata = contents(NETWORK, path)
    tensors = {name: np.zeros_like(tensor) for name, tensor in tensors.items()}
    tensors["last.bias"][0] = 0.5
    save_file(tensors, path, metadata)
    state = BEANS.new_initial_state(1)
    assert state.evaluate(mk.Network.load(path)) == [4, 4]
    assert mk.States([state]).evaluate(mk.Network.load(path)).tolist() == [[4, 4]]
    assert list(played(BEANS, 1, f"greedy:network={path}"))[-1] != list(played(BEANS, 1))[-1]


def test_it_is_saved_and_pickled_whole(path):
    _, metadata = contents(NETWORK, path)
    for copy in (
        mk.Network.load(path),
        mk.Network.load(str(path)),
        mk.Network.from_bytes(bytearray(path.read_bytes())),
        pickle.loads(pickle.dumps(NETWORK)),
    ):
        assert copy == NETWORK and hash(copy) == hash(NETWORK)
    assert mk.Network.default(mk.load_game("al_cabohne", players=1)) != NETWORK
    assert (metadata["game"], metadata["version"], metadata["features"]) == ("al_cabohne", "2", "3")
    assert (metadata["command"], metadata["games"]) == (NETWORK.command, str(NETWORK.games))
    assert NETWORK.to_bytes() == path.read_bytes() and NETWORK.metadata == metadata


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": "3"}, "format version 3, .* upgrade meeplekit"),
        ({"version": "one"}, "'version' must be a whole number, not 'one'"),
        ({"format": "pt"}, "not a network"),
        ({"game": "chess\x1b"}, r"unknown game, 'chess\\u\{1b\}'"),
        (
            {"game": "five_tribes", "features": "1"},
            r"reads '\d+ \d+ \d+' shared, .* but five_tribes has",
        ),
        ({"features": "99"}, "version 99 of the features of al_cabohne, .*upgrade meeplekit"),
        ({"features": "1"}, "version 1 of the features of al_cabohne, .*train it again"),
        ({"players": "0"}, "'players' must be 1 to 4, not 0"),
        ({"inputs": "1 2"}, "reads '1 2' shared, own and rivals' inputs"),
        (
            {"first.weight": np.zeros((96, 5), "f")},
            r"'first.weight' must have the shape \[96, 1681",
        ),
        ({"second.bias": np.zeros(31, "f")}, r"'second.bias' must have the shape \[32\], not"),
        ({"second.weight": np.zeros((257, 96), "f")}, "layers must be 1 to 2048 and 1 to 256"),
        ({"first.weight": np.zeros((0, 1681), "f")}, "layers must be .* not 0 and 32"),
        ({"seed": None}, "metadata lacks 'seed'"),
        ({"last.bias": None}, "lacks the tensor 'last.bias'"),
        ({"third.bias": np.zeros(4, "f")}, "has no tensor 'third.bias'"),
        ({"last.bias": np.zeros(4)}, "'last.bias' must hold F32, not F64"),
        ({"last.bias": np.array([0, np.nan, 0, 0], "f")}, "'last.bias' holds NaN"),
        ({"last.bias": np.array([0, 0, -np.inf, 0], "f")}, "'last.bias' holds -inf"),
        ({"last.bias": np.array([1e30, 0, 0, 0], "f")}, "holds 1e30; a weight must be -10000 to"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause(changes, cause, path):
    tensors, metadata = contents(NETWORK, path)
    for key, value in changes.items():
        table = tensors if "." in key else metadata
        table[key] = value
        if value is None:
            del table[key]
    save_file(tensors, path, metadata)
    with pytest.raises(mk.InvalidInput, match=f"net.safetensors: .*{cause}"):
        mk.Network.load(path)


@pytest.mark.parametrize("length", [0, 5, 100, 5000, -1])
def test_a_file_cut_short_is_refused(length):
    with pytest.raises(mk.InvalidInput, match="cut short"):
        mk.Network.from_bytes(NETWORK.to_bytes()[:length])


def test_other_files_are_refused(path):
    header = json.dumps({}).encode()
    for data, cause in [
        (pickle.dumps(NETWORK), "not a safetensors file"),
        (struct.pack("<Q", len(header)) + header, "not a network"),
        (bytes(33 << 20), "at most 33554432 bytes"),
    ]:
        path.write_bytes(data)
        with pytest.raises(mk.InvalidInput, match=cause):
            mk.Network.load(path)
    with pytest.raises(mk.InvalidInput, match="missing: cannot be read"):
        mk.Network.load(path.with_name("missing"))


def test_a_network_for_another_game_is_refused_wherever_it_is_given():
    game = mk.load_game("five_tribes")
    state = game.new_initial_state(0)
    for call in [
        lambda: state.evaluate(NETWORK),
        lambda: state.win_chances(network=NETWORK),
        lambda: mk.search(state, simulations=5, evaluator=NETWORK),
        lambda: mk.make_bot("greedy", evaluator=NETWORK).step(state),
        lambda: mk.train(game, games=1, start=NETWORK),
    ]:
        with pytest.raises(mk.InvalidInput, match="for 'al_cabohne', not for 'five_tribes'"):
            call()
    with pytest.raises(TypeError, match="expected a Network, not str"):
        state.evaluate("mine.safetensors")


def test_a_network_for_another_number_of_players_serves_only_as_a_start():
    game, network = mk.load_game("five_tribes", players=4), mk.Network.default(TABLES[0])
    state = game.new_initial_state(0)
    for call in [
        lambda: state.evaluate(network),
        lambda: mk.States([state]).win_chances(network),
        lambda: state.best_turns(1, evaluator=network),
        lambda: mk.analyse(state, evaluator=network),
        lambda: mk.self_play(game, mk.make_bot("greedy", evaluator=network), 1),
        lambda: mk.arena(game, [mk.make_bot("greedy", evaluator=network)] * 4, 4),
    ]:
        with pytest.raises(mk.Error, match=r"for players=2, not 4; to adapt it, train on"):
            call()
    assert len(state.evaluate(mk.train(game, games=1, start=network))) == 4


# A player's share of the wins in 1,000 games of `greedy` against itself.
@pytest.mark.parametrize(("rules", "wins"), [("published", 0.35), (None, 0.35), ("summary", 0.36)])
def test_it_knows_how_dangerous_the_mafia_is_under_each_preset(rules, wins):
    game = mk.load_game("al_cabohne", rules=rules)
    deals = mk.States(game.new_initial_state(seed) for seed in range(50))
    assert deals.win_chances().mean() == pytest.approx(wins, abs=0.05)


def test_greedy_loses_nothing_by_a_trick_that_it_need_not_use():
    game = mk.load_game("grand_carnival", tricks=["walk_on_sites"])

    def score(claimed_by, seed):
        fields = {"tricks": [{"name": "walk_on_sites", "claimed_by": claimed_by}]}
        state, bot = mk.position(game, fields, seed=seed), mk.make_bot("greedy", seed)
        while not state.is_terminal():
            state.apply_action(bot.step(state))
        return state.scores()[0]

    # So many deals tell the difference to within 3 points.
    assert np.mean([score([0], seed) - score([], seed) for seed in range(80)]) > -3
