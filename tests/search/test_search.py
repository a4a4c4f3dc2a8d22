"""Search, whole turns and the built-in bots."""

import copy
import functools
import pickle
import random
import re
import sys
import time

import numpy as np
import pytest

import meeplekit as mk
from hard_turns import hardest_positions
from support import run_python, walk

GAMES = [
    mk.load_game("five_tribes"),
    mk.load_game("five_tribes", players=4),
    mk.load_game("grand_carnival", players=3),
    mk.load_game("al_cabohne"),
    mk.load_game("al_cabohne", players=1),
]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda g: f"{g.name}-{g.num_players()}p")


@functools.cache
def choices(game):
    """The states of one game that have two or more legal actions."""
    return [state for state in walk(game, 3) if len(state.legal_actions()) > 1]


def findings(result):
    return result.action, result.visits.tolist(), result.values.tolist(), result.line


@every_game
@pytest.mark.parametrize("threads", [1, 3])
def test_a_search_accounts_for_every_simulation(game, threads):
    for state in choices(game)[::25]:
        before = state.to_json()
        result = mk.search(state, simulations=200, seed=1, threads=threads)
        assert state.to_json() == before
        assert result.actions.tolist() == state.legal_actions()
        assert result.visits.sum() == result.simulations and (
            result.simulations == 200 or result.proven
        )
        assert result.policy.dtype == np.float32 and result.policy.sum() == pytest.approx(1)
        assert result.actions[result.policy.argmax()] == result.action
        assert result.visits[result.actions == result.action] == result.visits.max()
        assert result.values.min() >= 0 and result.values.max() <= 1
        assert result.line[0] == result.action
        state.clone().apply_actions(result.line)
        assert findings(mk.search(state, 200, seed=1, threads=threads)) == findings(result)


@every_game
def test_a_search_sees_neither_secrets_nor_the_future(game):
    for state in choices(game)[::20]:
        worlds = [state.resample(state.current_player(), 5), state.with_chance("explicit")]
        for world in worlds:
            assert findings(mk.search(world, 100)) == findings(mk.search(state, 100))
            assert mk.make_bot("greedy").step(world) == mk.make_bot("greedy").step(state)


def test_seeds_give_different_searches():
    state = choices(GAMES[3])[0]
    assert findings(mk.search(state, 300, seed=1)) != findings(mk.search(state, 300, seed=2))


def test_a_search_is_the_same_on_every_cpu_path():
    code = """
import meeplekit as mk
for name in mk.GAMES:
    state = mk.load_game(name).new_initial_state(seed=1)
    print(mk.search(state, 500).values.tolist(), mk.playouts(state, 20, policy="heuristic").scores)
"""
    assert len({run_python(code, MEEPLEKIT_CPU=cpu) for cpu in mk.build_info()["cpu_paths"]}) == 1


def test_a_search_finds_the_best_end_of_a_game():
    # Last turns that end the game with no draw can be solved by listing them.
    solved = 0
    for seed in range(12):
        *run, _ = walk(mk.load_game("grand_carnival"), seed)
        state = next(s for s in run if s.turn_number() == run[-1].turn_number())
        player, root = state.current_player(), state.with_chance("explicit")
        ends = [end for _, end in root.turns()]
        if not all(end.is_terminal() for end in ends):
            continue
        bot = mk.make_bot("mcts:simulations=3000")
        while not state.is_terminal():
            state.apply_action(bot.step(state))
        assert state.scores()[player] == max(end.scores()[player] for end in ends)
        solved += 1
    assert solved >= 3


def test_values_blend_the_win_with_the_margin():
    # Every simulation of an action that ends the game gives the same value.
    by_margin = {}
    for seed in range(40):
        *_, last, _ = walk(mk.load_game("grand_carnival"), seed)
        player, result = last.current_player(), mk.search(last, 300, priors=False)
        for action, value in zip(result.actions, result.values, strict=True):
            if (end := last.with_chance("explicit").child(action)).is_terminal():
                by_margin[end.scores()[player] - end.scores()[1 - player]] = value
    assert min(by_margin) < -1 and max(by_margin) > 1
    assert sorted(by_margin, key=by_margin.get) == sorted(by_margin)
    for margin, value in by_margin.items():
        assert value > 0.75 if margin > 0 else value < 0.25 if margin < 0 else value == 0.5


@pytest.mark.parametrize(
    ("game", "priors"), [(GAMES[0], False), (GAMES[2], None), (GAMES[3], None)]
)
def test_stopping_early_does_not_change_the_choice(game, priors):
    saved = 0
    for state in choices(game)[::25]:
        early = mk._native.Searcher(100, priors=priors, until_decided=True).search(state)
        assert early.action == mk.search(state, 100, priors=priors).action
        saved += 100 - early.simulations
    assert saved > 0


def test_an_unvisited_action_has_the_value_of_its_forecast():
    state = next(state for state in choices(GAMES[0]) if state.phase() == "bidding")
    result, player = mk.search(state, 100, horizon=1), state.current_player()
    children = [state.child(action) for action in result.actions]
    points = np.array([child.evaluate() for child in children])
    chances = np.array([child.win_chances()[player] for child in children])
    margins = points[:, player] - points[:, 1 - player]
    values = (chances + 0.5 + 0.5 * margins / (np.abs(margins) + 30)) / 2
    assert np.ptp(margins) > 1 and result.action == result.actions[values.argmax()]
    assert result.values == pytest.approx(values, abs=1e-5)


def test_time_is_a_budget_too():
    state = choices(GAMES[0])[0]

    def simulations(seconds):
        start = time.perf_counter()
        result = mk.search(state, seconds=seconds)
        assert time.perf_counter() - start >= seconds
        return result.simulations

    # A busy machine may sleep through a short budget.
    assert any(simulations(seconds) > 1 for seconds in (0.05, 0.5, 5))
    assert mk.search(state, simulations=10, seconds=1000).simulations == 10


def test_late_threads_start_nothing():
    # Each simulation is slow here, and a thread that starts one finishes it.
    state = hardest_positions()["a pile of 90"]
    result = mk.search(state, seconds=1e-6, threads=256, priors=False)
    assert result.simulations == result.visits.sum() == 1


@pytest.mark.parametrize("name", hardest_positions())
def test_no_position_takes_more_than_its_budget(name):
    state = hardest_positions()[name]
    for budget, most in [({"simulations": 50}, 50 * 16 + 1000), ({"seconds": 1e-6}, 500)]:
        result, end = mk.search(state, **budget), state.with_chance("explicit")
        end.apply_actions(result.line)
        assert result.decisions < most
        assert end.is_chance_node() or end.turn_number() > state.turn_number()


def test_a_full_tree_is_still_searched():
    state = next(state for state in choices(GAMES[0]) if state.phase() == "lifting")
    capped, free = (
        mk.search(state, 30_000, policy="random", horizon=2, exploration=50, memory_mb=mb)
        for mb in (1, 256)
    )
    assert capped.memory_bytes <= 2**20 < free.memory_bytes and capped.nodes < free.nodes
    assert capped.visits.sum() == 30_000


def test_a_full_plan_search_prunes_and_goes_on():
    state = next(state for state in choices(GAMES[0]) if state.phase() == "lifting")
    capped, free = (mk.search(state, 1200, memory_mb=mb) for mb in (1, 256))
    assert capped.memory_bytes <= 2**20 < free.memory_bytes and capped.simulations == 1200


@pytest.mark.parametrize("kind", ["greedy:", "mcts:simulations=20,"])
def test_a_temperature_draws_among_turns_by_their_points(kind):
    state = GAMES[0].new_initial_state(seed=11)
    turns = state.best_turns(99)
    gaps = dict(zip(turns.actions[:, 0], turns.values[0] - turns.values, strict=True))
    settings = kind + ("horizon=1," if kind != "greedy:" else "")

    def mean_gap(temperature):
        bots = (mk.make_bot(f"{settings}temperature={temperature}", seed) for seed in range(200))
        return np.mean([gaps[bot.step(state)] for bot in bots])

    lost = np.array(list(gaps.values()))
    assert mean_gap(0) == 0
    assert mean_gap(4) == pytest.approx(np.average(lost, weights=np.exp(-lost / 4)), rel=0.25)


def test_in_the_tree_a_temperature_draws_by_the_visits():
    state = GAMES[0].new_initial_state(seed=11)

    def drawn(temperature):
        spec = f"mcts:simulations=20,temperature={temperature}"
        evaluator = lambda _, masks: (masks, np.zeros((len(masks), 2)))  # noqa: E731
        return {mk.make_bot(spec, seed, evaluator=evaluator).step(state) for seed in range(20)}

    assert len(drawn(0)) == 1 and len(drawn(1)) > 3


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "needs a budget"),
        ({"simulations": 0}, "simulations must be 1 to"),
        ({"simulations": -5}, "not -5"),
        ({"seconds": -1}, "seconds must be"),
        ({"seconds": float("nan")}, "seconds must be"),
        ({"simulations": 1, "policy": "best"}, "policy: unknown name 'best'"),
        ({"simulations": 1, "horizon": 0}, "horizon must be 1 to"),
        ({"simulations": 1, "exploration": -1}, "exploration must be 0 to"),
        ({"simulations": 1, "memory_mb": 0}, "memory_mb must be 1 to"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(mk.InvalidInput, match=re.escape(message)):
        mk.search(choices(GAMES[0])[0], **settings)


@every_game
def test_somebody_must_be_to_move(game):
    *_, end = walk(game, 0)
    before_the_deal = game.new_initial_state(chance="explicit")
    for ask in (lambda state: mk.search(state, 10), mk.make_bot("random").step):
        with pytest.raises(mk.InvalidInput, match="the game is over"):
            ask(end)
        with pytest.raises(mk.InvalidInput, match="a draw must be settled first"):
            ask(before_the_deal)
    assert end.turns() == []


def turn_ends(root):
    """By brute force, the keys of the positions where the turn ends or meets a draw."""
    ends, seen, stack = set(), set(), [root.with_chance("explicit")]
    turn = (root.current_player(), root.turn_number())
    while stack:
        state = stack.pop()
        for child in map(state.child, state.legal_actions()):
            if (child.current_player(), child.turn_number()) != turn:
                ends.add(child.key())
            elif child.key() not in seen:
                seen.add(child.key())
                stack.append(child)
    return ends


def listable(game):
    for state in choices(game)[::9]:
        try:
            yield state, state.with_chance("explicit").turns(limit=5000)
        except mk.InvalidInput:
            continue


@every_game
def test_turns_are_every_distinct_way_to_finish(game):
    checked = list(listable(game))
    assert len(checked) >= 5
    for state, turns in checked:
        assert sorted(end.key() for _, end in turns) == sorted(turn_ends(state))
        for actions, end in state.turns()[::17]:
            replayed = state.clone()
            replayed.apply_actions(actions)
            assert replayed.to_json() == end.to_json()


def test_turns_refuse_past_the_limit():
    state = choices(GAMES[0])[0]
    count = len(state.turns())
    assert len(state.turns(limit=count)) == count
    with pytest.raises(mk.InvalidInput, match=f"more than {count - 1} ways; `best_turns`"):
        state.turns(limit=count - 1)


def test_greedy_plays_the_turn_with_the_best_evaluation():
    for state, turns in listable(GAMES[2]):
        player, ends = state.current_player(), {end.key() for _, end in turns}

        def margin(end, player=player):
            points = end.evaluate()
            return points.pop(player) - max(points)

        bot, played = mk.make_bot("greedy"), state.with_chance("explicit")
        while played.key() not in ends:
            played.apply_action(bot.step(played))
        assert margin(played) == pytest.approx(max(margin(end) for _, end in turns), abs=1e-4)


@every_game
def test_the_heuristic_policy_outscores_the_random_one(game):
    state = game.new_initial_state(seed=0)
    random, heuristic = (mk.playouts(state, 300, policy=p).scores for p in ("random", "heuristic"))
    assert heuristic.mean() > random.mean() + 3


@pytest.mark.parametrize("spec", ["random", "greedy", " MCTS: simulations=20, horizon=1"])
def test_a_restarted_or_copied_bot_repeats_itself(spec):
    def actions(bot):
        state, played = GAMES[3].new_initial_state(seed=2), []
        while not state.is_terminal():
            played.append(bot.step(state))
            state.apply_action(played[-1])
        return played

    bot = mk.make_bot(spec, seed=4)
    twin, first = copy.deepcopy(bot), actions(bot)
    bot.restart(4)
    assert actions(bot) == actions(twin) == first


@pytest.mark.parametrize("spec", ["random", "greedy", "mcts:simulations=20"])
def test_a_bot_pickles_with_its_luck_and_an_older_pickle_opens(spec):
    bot, states = mk.make_bot(spec, seed=4), choices(GAMES[3])[::9]
    bot.step(states.pop())
    twin = pickle.loads(pickle.dumps(bot))
    assert list(map(bot.step, states)) == list(map(twin.step, states))

    # As 0.1.0 wrote it: an object of that class, given this dictionary.
    kind, saved = spec.partition(":")[0].title(), {"name": spec, "_rng": random.Random(1)}
    head = f"cmeeplekit._bots\n_{kind}Bot\n)".encode() + pickle.NEWOBJ
    older = pickle.loads(head + pickle.dumps(saved, 2)[:-1] + pickle.BUILD + pickle.STOP)
    assert older.name == spec and older.step(states[0]) in states[0].legal_actions()


@pytest.mark.parametrize("kind", ["greedy:", "mcts:simulations=20,"])
def test_a_bot_loads_the_network_that_it_names(kind, tmp_path):
    path, state = tmp_path / "Mine.safetensors", choices(GAMES[3])[5]
    mk.Network.default(GAMES[3]).save(path)
    bot = pickle.loads(pickle.dumps(mk.make_bot(f"{kind}network={path}")))
    assert bot.step(state) == mk.make_bot(kind).step(state)
    with pytest.raises(mk.InvalidInput, match="the network is for 'al_cabohne'"):
        bot.step(choices(GAMES[0])[0])


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_playouts_that_do_not_fit_in_memory_raise():
    code = """
import resource
import meeplekit as mk
state = mk.load_game("five_tribes", players=4).new_initial_state()
resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
try:
    mk.playouts(state, 10**8)
except MemoryError:
    print(len(mk.playouts(state, 3).scores))
"""
    assert run_python(code, OPENBLAS_NUM_THREADS="1").strip() == "3"


def test_a_function_is_a_bot():
    state = choices(GAMES[0])[0]
    bot = mk.make_bot(lambda state: np.argmax(state.legal_actions_mask()))
    assert isinstance(bot, mk.Bot) and bot.step(state) == state.legal_actions()[0]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("gredy", "unknown bot 'gredy'; did you mean 'greedy'?"),
        ("mcts:simulation=5", "unknown mcts setting 'simulation'; did you mean 'simulations'?"),
        ("mcts:simulations=many", "simulations must be a whole number, not 'many'"),
        ("mcts:simulations=-1", "simulations must be 1 to"),
        ("mcts:seconds=1,seconds=2", "seconds is given twice"),
        ("mcts:priors=maybe", "priors must be true or false"),
        ("greedy:temperature=-1", "temperature must be 0 to"),
        ("mcts:tune.race_lamda=1", "did you mean 'race_lambda'?"),
        ("mcts:tune.race_lambda=2", "race_lambda must be"),
        ("random:seed=1", "has no settings"),
        (7, "a bot is a name, a function, or an object"),
        (dict, "pass an instance"),
    ],
)
def test_bad_bots_are_named(spec, message):
    with pytest.raises(mk.InvalidInput, match=re.escape(message)):
        mk.make_bot(spec)
