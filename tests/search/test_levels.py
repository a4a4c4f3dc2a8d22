"""The five levels. benches/levels.py measures their strength and their speed."""

import pickle

import pytest

import meeplekit as mk
from meeplekit._playing.levels import LEVELS, OVERLOOKING

BEANS = mk.load_game("al_cabohne")


def positions(game, steps):
    """After so many decisions of one game of the cheap policy."""
    states = [game.new_initial_state(3)]
    while len(states) <= max(steps):
        states.append(states[-1].child(states[-1].heuristic_action(len(states))))
    return [states[step] for step in steps]


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_is_seeded_pickles_and_sees_no_secret(level):
    for state in positions(BEANS, [25] if level == "expert" else [12, 25, 40]):
        bot = pickle.loads(pickle.dumps(mk.make_bot(level, seed=5)))
        world = state.resample(state.current_player(), 1)
        assert world != state
        assert bot.step(state) == mk.make_bot(f" {level.upper()}", seed=5).step(world)


@pytest.mark.parametrize("name", ["five_tribes", "grand_carnival"])
def test_a_weak_level_overlooks_turns_but_never_a_glaring_one(name):
    game = mk.load_game(name)
    [start] = positions(game, [4 if name == "five_tribes" else 30])
    start = start.with_chance("explicit")
    turns = start.best_turns(32, 1)
    values = {state.key(): value for (_, state), value in zip(turns, turns.values, strict=True)}
    losses = set()
    for seed in range(8):
        bot, state = mk.make_bot("beginner", seed), start.clone()
        while state.key() not in values:
            state.apply_action(bot.step(state))
        losses.add(turns.values[0] - values[state.key()])
    assert len(losses) > 1
    assert max(losses) <= OVERLOOKING["beginner"][name][1]


def test_a_weak_level_adds_no_pointless_step_to_a_better_turn():
    overlooked = 0
    for start in positions(BEANS, range(20, 120, 5)):
        start = start.with_chance("explicit")
        turns = [actions for actions, _ in start.best_turns(32)]
        bot, state, played = mk.make_bot("beginner"), start.clone(), []
        while played not in turns:
            played.append(bot.step(state))
            state.apply_action(played[-1])
        better = turns[: turns.index(played)]
        assert not any(set(turn) <= set(played) for turn in better)
        overlooked += bool(better)
    assert overlooked


def test_levels_play_in_the_arena_with_workers_and_a_journal(tmp_path):
    bots, journal = ["easy", "beginner"], tmp_path / "run.jsonl"

    def start(seed):
        return positions(BEANS, [130])[0].with_chance("seeded", seed)

    mk.arena(BEANS, bots, 2, 0, workers=2, start=start, journal=journal)
    resumed = mk.arena(BEANS, bots, 4, 0, start=start, journal=journal)
    assert resumed.resumed == 2 and 'bot 0: "easy"' in resumed.record(0).to_text()
    assert resumed.actions == mk.arena(BEANS, bots, 4, 0, start=start).actions


@pytest.mark.parametrize("level", ["beginner", "hard"])
def test_bot_actions_are_those_of_new_bots(level):
    states = positions(BEANS, [12, 25, 40])
    wanted = [mk.make_bot(level, seed).step(state) for seed, state in enumerate(states)]
    assert mk.States(states).bot_actions(level, range(3)).tolist() == wanted
    assert mk.States(states).bot_actions(level)[0] == wanted[0]
    with pytest.raises(mk.InvalidInput, match="one for each of 3 states"):
        mk.States(states).bot_actions(level, [1])


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_what_a_level_cannot_do_is_refused(level):
    with pytest.raises(mk.InvalidInput, match="has no settings"):
        mk.make_bot(f"{level}:simulations=3")
    with pytest.raises(mk.InvalidInput, match="takes no evaluator"):
        mk.make_bot(level, evaluator=mk.Network.default(BEANS))
    with pytest.raises(mk.InvalidInput, match="draw"):
        mk.make_bot(level).step(BEANS.new_initial_state(chance="explicit"))
