"""Endings are solved exactly, and a win is never missed."""

import json
import pickle
import random
from contextlib import suppress
from pathlib import Path

import pytest

import meeplekit as mk
from meeplekit.five_tribes import DJINNS
from search.exhaustive import TooLarge, outcome
from support import walk

# Last turns from bots' games that one turn wins, most of them by a single point.
WINNABLE = Path(__file__).with_name("last_turns.jsonl").read_text().splitlines()
LAST_TURN = {"phase": "lifting", "last_round": True, "player": 0, "turn_order": []}


def played_out(state, spec):
    bot, end = mk.make_bot(spec), state.clone()
    while not end.is_terminal():
        end.apply_action(bot.step(end))
    return end


@pytest.mark.parametrize("row", range(len(WINNABLE)))
def test_a_win_on_the_last_turn_is_found(row):
    state = mk.State.from_json(json.dumps(json.loads(WINNABLE[row])["state"]))
    me = state.current_player()
    assert played_out(state, "mcts").returns()[me] == 1
    assert mk.analyse(state, top=1, simulations=2000)[0].win_chance == 1


def check_against_the_exhaustive_solver(state, most=4000):
    solve, best = outcome(state, most)
    me, found = state.current_player(), mk.search(state, 20_000)
    assert found.proven and found.simulations < 20_000
    assert found.policy[found.actions == found.action] == 1
    end = state.with_chance("explicit")
    end.apply_actions(found.line)
    assert solve(end)[:, me] == pytest.approx(best[:, me], abs=1e-9)
    for turn in mk.analyse(state, top=3, simulations=20_000):
        end = state.with_chance("explicit")
        end.apply_actions(turn.actions)
        assert turn.win_chance == pytest.approx(solve(end)[0, me], abs=1e-6)
        assert turn.proven == (solve(end)[:, me] == pytest.approx(best[:, me], abs=1e-6))


def small_last_turn(seed):
    """A few meeples in a corner, and djinns that make their drops or the sale of goods matter."""
    rng = random.Random(seed)
    players, tiles = rng.choice([2, 2, 3, 4]), rng.sample([0, 1, 2, 6, 7, 8, 12, 13], 4)
    game = mk.load_game("five_tribes", players=players, optional_claim=rng.random() < 0.2)
    tribes = rng.choice(["ywgbr", "rrb", "rgy", "wwr"])
    heights = [rng.choice([2, 3, 4]), 1, 1, rng.choice([1, 2])]
    meeples = {str(tile): "".join(rng.choices(tribes, k=n)) for tile, n in zip(tiles, heights)}  # noqa: B905
    tricky = ["Leta", "Utug", "Kandicha", "Iblis", "Marid", "Sloar", "Al-Amin", "Anun-Nak"]
    djinns = [rng.choice(tricky), rng.choice([name for name in DJINNS if name not in tricky])]
    camels = 11 if players == 2 else 8
    free = [tile for tile in range(14, 30) if tile not in tiles]
    mover = {
        "gold": rng.randrange(8),
        "elders": rng.randrange(3),
        "djinns": djinns,
        "cards": {"fakir": rng.randrange(2), "fish": rng.randrange(2), "silk": 1},
        "tiles": rng.sample(free, camels - rng.choice([1, 2])),
    }
    rivals = [{"gold": rng.randrange(60, 110), "viziers": 1} for _ in range(players - 1)]
    order = [1, 1, 0, 0] if players == 2 else [*range(1, players), 0]
    fields = {"meeples": meeples, "players": [mover, *rivals], "bid_order": order}
    return mk.position(game, LAST_TURN | fields | {"row": ["wheat", "fakir"]}, seed=seed)


def count_checked(states):
    checked = 0
    for state in states:
        with suppress(TooLarge):
            check_against_the_exhaustive_solver(state, most=1500)
            checked += 1
    return checked


def test_what_five_tribes_leaves_out_cannot_matter():
    assert count_checked(map(small_last_turn, range(24))) >= 12


@pytest.mark.parametrize(
    ("name", "players"), [("grand_carnival", 2), ("al_cabohne", 2), ("al_cabohne", 1)]
)
def test_endings_with_draws_and_replies_are_exact(name, players):
    def endings(seed):
        *run, _ = walk(mk.load_game(name, players=players), seed)
        return [state for state in run if len(state.legal_actions()) > 1][-1:-8:-3]

    assert count_checked(state for seed in range(5) for state in endings(seed)) >= 4


def test_a_rivals_hidden_card_counts_by_its_odds():
    # The only sowing leaves the mover 2 points ahead. A hidden fish adds 1, and a fakir nothing;
    # any other good makes a set of two with the fish, which adds 2 and ties.
    fields = LAST_TURN | {"bid_order": [1, 1, 0, 0], "meeples": {"0": "y", "1": "y"}}
    fields["players"] = [{"gold": 0}, {"gold": 0, "cards": {"fish": 1}, "hidden_count": 1}]
    game = mk.load_game("five_tribes")
    open_hand = fields | {"players": [{"gold": 0}, {"gold": 0, "cards": {"fish": 1}}]}
    mine, theirs = played_out(mk.position(game, open_hand, seed=1), "mcts").scores()
    fields |= {key: mk.position(game, open_hand, seed=1).view(0)[key] for key in ("tiles", "row")}
    fields |= {"djinn_row": mk.position(game, open_hand, seed=1).view(0)["djinn_row"]}
    fields["players"][1]["gold"] = mine - theirs - 2
    state = mk.position(game, fields, seed=1)
    unseen = state.view(0)["unseen_cards"]
    harmless = (unseen["fish"] + unseen["fakir"]) / sum(unseen.values())
    [best] = mk.analyse(state, top=1, simulations=100)
    assert best.proven and best.win_chance == pytest.approx(harmless + (1 - harmless) / 2)


def test_a_sure_win_outranks_a_larger_lead_and_is_no_proof():
    # Placing the last camel ends the game a few points ahead; any other turn plays on.
    fields = LAST_TURN | {"last_round": False, "bid_order": [1, 1, 0, 0], "tiles": {"1": "oasis"}}
    fields["meeples"] = {"0": "y", "1": "y", "17": "bbw", "22": "bbg", "23": "bw", "28": "bbg"}
    fields["players"] = [{"gold": 0, "tiles": [*range(2, 12)]}, {"gold": 0}]
    game = mk.load_game("five_tribes")
    state = mk.position(game, fields, seed=0)
    found = mk.search(state, 300)
    state.apply_actions(found.line)
    assert state.returns() == [1, 0] and not found.proven


def test_a_proof_survives_a_pickle_and_an_ordinary_position_has_none():
    found = pickle.loads(pickle.dumps(mk.search(small_last_turn(1), 20_000)))
    assert found.proven and found.policy.sum() == 1
    for name in mk.GAMES:
        assert not mk.search(mk.load_game(name).new_initial_state(0), 50).proven
