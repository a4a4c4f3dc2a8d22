"""What holds for every game, player count and option."""

import collections
import copy
import functools
import importlib
import itertools
import json
import math
import pickle
import random
import re
import types
import typing

import numpy as np
import pytest

import meeplekit as mk
from secrecy import check_nothing_leaks, refusals
from support import every_variant, random_action, walk

pytestmark = pytest.mark.parametrize("game", every_variant())


@functools.cache
def states(game):
    """Every state of two games, one of them with its chance nodes."""
    return [*walk(game, 1), *walk(game, 2, "explicit")]


def seats(game):
    return range(game.num_players())


def future(state, seed=0):
    """The keys of the states that a fixed run of choices leads through."""
    state, rng, keys = state.clone(), random.Random(seed), []
    while not state.is_terminal():
        state.apply_action(random_action(state, rng))
        keys.append(state.key())
    return keys


def test_blocks_cover_the_ids(game):
    ids = [action for block in game.action_layout().values() for action in block]
    assert ids == list(range(game.num_distinct_actions()))
    assert len(ids) <= 1024


def test_list_and_mask_agree(game):
    for state in states(game):
        legal, mask = state.legal_actions(), state.legal_actions_mask()
        assert mask.dtype == np.int8 and mask.shape == (game.num_distinct_actions(),)
        assert np.flatnonzero(mask).tolist() == legal
        assert bool(legal) != state.is_terminal()


def test_only_listed_actions_are_accepted(game):
    # One state of each phase at least, as refusals are written phase by phase.
    by_phase = {(state.phase(), state.is_chance_node()): state for state in states(game)}
    for state in [*by_phase.values(), *states(game)[::40]]:
        legal, before = set(state.legal_actions()), state.to_json()
        for action in range(-1, game.num_distinct_actions() + 1):
            if action in legal:
                assert state.child(action) != state
                continue
            try:
                state.apply_action(action)
            except mk.IllegalAction:
                pass  # Each game's `test_refusals.py` checks the reason.
            else:
                pytest.fail(f"{action} was accepted in\n{before}")
        assert state.to_json() == before


def test_a_refusal_tells_the_mover_no_secret(game):
    by_phase = {state.phase(): state for state in states(game) if state.current_player() >= 0}
    for state in by_phase.values():
        assert refusals(state.resample(state.current_player(), seed=1)) == refusals(state)


def test_no_action_leads_to_a_dead_end(game):
    for state in states(game):
        for action in state.legal_actions():
            child = state.child(action)
            assert child.is_terminal() or child.legal_actions()


def test_games_end_within_the_bound_and_never_repeat(game):
    for seed in range(20):
        run = list(walk(game, seed))
        assert len(run) - 1 <= game.max_game_length()
        assert len({state.key() for state in run}) == len(run)
        for before, after in itertools.pairwise(run):
            assert after.turn_number() >= before.turn_number()
            if after.current_player() not in (before.current_player(), mk.TERMINAL):
                assert after.turn_number() > before.turn_number()


def test_pieces_and_cards_are_conserved(game):
    check_conserved = importlib.import_module(f"reference.{game.name}").check_conserved
    for state in states(game):
        check_conserved(state.view(None), game.options)


def test_action_text_round_trips(game):
    first = game.new_initial_state(seed=0)
    texts = [first.action_to_string(action) for action in range(game.num_distinct_actions())]
    assert len(set(texts)) == len(texts)
    for state in states(game):
        for action in state.legal_actions():
            text = state.action_to_string(action)
            assert text == text.lower().strip() and not re.search(r"[;:#()\[\]]", text)
            assert text not in texts if state.is_chance_node() else text == texts[action]
            assert state.string_to_action(text) == action
    assert first.string_to_action(f"  {texts[-1].upper()} ") == len(texts) - 1


def test_every_state_survives_json(game):
    for state in states(game):
        text = state.to_json()
        loaded = mk.State.from_json(text)
        assert (loaded, loaded.key(), loaded.to_json()) == (state, state.key(), text)


@pytest.mark.parametrize(
    "duplicate",
    [
        mk.State.clone,
        copy.copy,
        copy.deepcopy,
        lambda state: pickle.loads(pickle.dumps(state)),
        lambda state: mk.State.from_json(state.to_json()),
    ],
    ids=["clone", "copy", "deepcopy", "pickle", "json"],
)
def test_copies_keep_the_future(game, duplicate):
    for state in states(game)[::70]:
        twin = duplicate(state)
        assert twin is not state and type(twin) is type(state) and twin.game == game
        assert future(twin) == future(state)


def test_games_rebuild_from_their_options(game):
    for twin in (mk.load_game(game.name, **game.options), pickle.loads(pickle.dumps(game))):
        assert twin == game and hash(twin) == hash(game) and twin.options == game.options


def test_the_games_facts_are_true(game):
    for players in range(6):
        if players in game.player_counts:
            assert mk.load_game(game.name, players=players).num_players() == players
        else:
            with pytest.raises(mk.InvalidInput, match="players"):
                mk.load_game(game.name, players=players)
    assert (game.house is None) == (states(game)[0].house_score() is None)
    assert str(states(game)[0]).startswith(game.title)
    if not game.has_secrets:
        assert all(state.view(0) == state.view(None) for state in states(game)[::5])


def test_a_preset_sets_options_and_a_keyword_overrides_it(game):
    assert list(game.presets) == ["published", "summary"]
    players = {"players": game.num_players()}
    for name, options in game.presets.items():
        preset = mk.load_game(game.name, rules=name, **players)
        assert preset.options == mk.load_game(game.name, **players).options | options
        assert mk.load_game(game.name, rules=name, **game.options) == game
    with pytest.raises(mk.InvalidInput, match="rules: unknown name 'sumary'; did you mean 'summ"):
        mk.load_game(game.name, rules="sumary")


def test_a_seed_fixes_the_deal(game):
    deals = [game.new_initial_state(seed=seed) for seed in (5, 5, 6)]
    assert deals[0] == deals[1] != deals[2]
    assert game.new_initial_state(chance="explicit").with_chance("seeded", seed=5) == deals[0]


def test_explicit_chance_can_follow_the_seeded_draws(game):
    seeded, explicit = game.new_initial_state(seed=3), game.new_initial_state(chance="explicit")
    explicit.apply_actions(game.deal_outcomes(3))
    rng = random.Random(3)
    while not seeded.is_terminal():
        assert seeded == explicit and not seeded.is_chance_node()
        action = rng.choice(seeded.legal_actions())
        explicit.apply_actions([action, *seeded.outcomes_after(action)])
        seeded.apply_action(action)
    assert seeded == explicit


def test_draws_fit_their_probabilities(game):
    # The last action before a draw, played under many seeds, against the stated odds.
    run = list(walk(game, 4, "explicit"))
    steps = [(a, b) for a, b in itertools.pairwise(run) if b.is_chance_node() > a.is_chance_node()]
    assert steps
    for before, node in steps[:: math.ceil(len(steps) / 3)]:
        action = next(a for a in before.legal_actions() if before.child(a) == node)
        odds, trials = dict(node.chance_outcomes()), 2000
        assert sum(odds.values()) == pytest.approx(1) and max(odds) < game.max_chance_outcomes()
        worlds = (before.with_chance("seeded", seed=seed) for seed in range(trials))
        seen = collections.Counter(world.outcomes_after(action)[0] for world in worlds)
        assert set(seen) <= set(odds)
        for outcome, p in odds.items():
            assert abs(seen[outcome] - trials * p) <= 4.5 * math.sqrt(trials * p * (1 - p))


def test_hidden_facts_change_nothing_that_a_player_sees(game):
    for seed, state in enumerate(states(game)):
        for player in seats(game):
            world = state.resample(player, seed)
            assert world.view(player) == state.view(player)
            assert world.key(player) == state.key(player)
            assert np.array_equal(world.observation(player), state.observation(player))
            assert world.resample(player, 9) == state.resample(player, 9)
            assert world.current_player() == state.current_player()
            if player == state.current_player():
                assert world.legal_actions() == state.legal_actions()


def test_no_public_text_effect_or_description_depends_on_a_secret(game):
    by_phase = {(state.phase(), state.is_chance_node()): state for state in states(game)}
    for state in [*by_phase.values(), *states(game)[::25]]:
        for player in seats(game)[:2]:
            check_nothing_leaks(state, player)


def test_effects_are_plain_data_and_take_in_the_seeded_draws(game):
    rng = random.Random(0)
    for state in list(walk(game, 1))[:-1]:
        action, before = rng.choice(state.legal_actions()), state.clone()
        effects, explicit = state.effects(action), state.with_chance("explicit")
        run, one_by_one = [action, *state.outcomes_after(action)], []
        assert state.describe(action) == explicit.describe(run)
        for step in run:
            one_by_one += explicit.effects(step)
            explicit.apply_action(step)
        assert json.loads(json.dumps(effects)) == one_by_one and state == before
        assert all(re.fullmatch("[a-z_]+", effect["kind"]) for effect in effects)


def check_type(value, kind, place="view"):
    """Fail unless `value` is exactly what the annotation `kind` says."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if typing.is_typeddict(kind):
        keys = typing.get_type_hints(kind, include_extras=True)
        optional = {key for key in keys if typing.get_origin(keys[key]) is typing.NotRequired}
        assert set(keys) - optional <= set(value) <= set(keys), place
        for key, item in value.items():
            check_type(
                item,
                typing.get_args(keys[key])[0] if key in optional else keys[key],
                f"{place}.{key}",
            )
    elif origin in (types.UnionType, typing.Union):
        (other,) = set(parts) - {type(None)}
        if value is not None:
            check_type(value, other, place)
    elif origin is typing.Literal:
        assert value in parts, place
    else:
        assert type(value) is (origin or kind), place
        for item in value if origin else ():
            check_type(item, parts[0], f"{place}[]")
        for item in value.values() if origin is dict else ():
            check_type(item, parts[1], f"{place}[]")


def test_views_have_the_types_that_the_game_declares(game):
    declared = importlib.import_module(f"meeplekit.{game.name}").View
    for state in states(game)[::7]:
        for player in (None, 0):
            check_type(state.view(player), declared)


def test_resampled_worlds_are_valid_and_playable(game):
    for seed, state in enumerate(states(game)[::5]):
        for player in seats(game):
            world = state.resample(player, seed)
            assert mk.State.from_json(world.to_json()) == world
            assert mk.playouts(world, 2).returns.sum(axis=1).max() <= 1


def test_resampling_gives_fresh_luck(game):
    state = game.new_initial_state(seed=1)
    futures = [tuple(future(world)) for world in (state, *(state.resample(0, s) for s in range(4)))]
    assert len(set(futures)) == len(futures)


def test_different_views_have_different_observations_and_keys(game):
    for player in seats(game):
        by_observation, by_key = {}, {}
        for parent in states(game):
            for state in (parent, *map(parent.child, parent.legal_actions()[:3])):
                view = state.view(player)
                assert by_observation.setdefault(state.observation(player).tobytes(), view) == view
                assert by_key.setdefault(state.key(player), view) == view


def test_the_layout_covers_the_observation(game):
    observation, end = game.new_initial_state(seed=0).observation(0), 0
    assert observation.dtype == np.int16 and observation.shape == game.observation_shape()
    for part, shape in game.observation_layout().values():
        assert part.start == end and observation[part].size == math.prod(shape)
        end = part.stop
    assert end == observation.size


def test_a_view_rebuilds_a_world_that_fits_it(game):
    for seed, state in enumerate(states(game)[::3]):
        assert mk.position(game, state.view(None), chance="explicit") == state
        for player in seats(game):
            view = state.view(player)
            assert json.loads(json.dumps(view)) == view
            assert mk.position(game, view, seed, chance="explicit").view(player) == view


def test_scores_winners_and_returns_agree(game):
    for state in states(game):
        scores, parts = state.scores(), state.score_breakdown()
        assert [part["total"] for part in parts] == scores
        assert all(math.isfinite(points) for points in state.evaluate())
        if not state.is_terminal():
            assert state.winners() == [] and state.returns() == [0.0] * len(scores)
            continue
        assert state.evaluate() == scores
        everyone = scores if state.house_score() is None else [*scores, state.house_score()]
        best = max(everyone)
        assert state.winners() == [seat for seat in seats(game) if scores[seat] == best]
        assert state.returns() == [(score == best) / everyone.count(best) for score in scores]


def test_every_position_has_a_text_board(game):
    for state in states(game)[::3]:
        assert str(state).count("\n") >= 3
        assert state.resample(0, 1).to_text(0) == state.to_text(0)


def test_perft_counts_what_children_reach(game):
    def count(state, depth):
        children = map(state.child, state.legal_actions())
        return sum(count(child, depth - 1) for child in children) if depth else 1

    for state in [*states(game)[::90], *states(game)[-3:]]:
        assert [mk.perft(state, depth) for depth in range(4)] == [count(state, d) for d in range(4)]


@pytest.mark.parametrize("policy", ["random", "heuristic"])
def test_playouts_depend_on_the_seed_alone(game, policy):
    state = game.new_initial_state(seed=1)
    before = state.to_json()
    one, three = (mk.playouts(state, 200, seed=7, threads=n, policy=policy) for n in (1, 3))
    assert one.scores.shape == one.returns.shape == (200, game.num_players())
    assert np.array_equal(one.scores, three.scores) and one.decisions == three.decisions
    assert np.array_equal(one.scores[:50], mk.playouts(state, 50, seed=7, policy=policy).scores)
    assert not np.array_equal(one.scores, mk.playouts(state, 200, seed=8, policy=policy).scores)
    assert state.to_json() == before


def test_playouts_match_uniform_play_from_python(game):
    games, scores, decisions = 60, [], []
    start = game.new_initial_state(seed=1)
    for seed in range(games):
        state, rng = start.with_chance("seeded", seed=seed), random.Random(seed)
        decisions.append(0)
        while legal := state.legal_actions():
            decisions[-1] += len(legal) > 1
            state.apply_action(rng.choice(legal))
        scores.append(state.scores()[0])
    native = mk.playouts(start, 1000)
    for sample, mean in (
        (scores, native.scores[:, 0].mean()),
        (decisions, native.decisions / 1000),
    ):
        assert abs(np.mean(sample) - mean) < 4.5 * np.std(sample) / math.sqrt(games)


def test_a_finished_game_repeats_its_result(game):
    end = states(game)[-1]
    result = mk.playouts(end, 3)
    assert result.scores.tolist() == [end.scores()] * 3 and result.decisions == 0
    assert result.returns.tolist() == [end.returns()] * 3
