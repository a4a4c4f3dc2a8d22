"""Leads with the luck taken out, and results by seat. benches/luck.py measures the gain."""

import json
import math
import pickle

import numpy as np
import pytest

import meeplekit as mk
from meeplekit._experiments.arena.intervals import mean_interval
from meeplekit._experiments.arena.leads import game_leads
from meeplekit._experiments.arena.match import Match, Played
from meeplekit._playing.luck import Draw, luck_of_runs, seeded_draws
from meeplekit._support.seeds import derive
from support import ROOT

from .bots import BEANS, RANDOM


def by_hand(result, row):
    """Each column's lead in that game, from the draws in its record."""
    record, draws = result.record(row), []
    state = record.start
    for action in record.history():
        if state.is_chance_node() and not (draws and draws[-1].after is state):
            draws.append(Draw(state, state))
        if (before := state).is_chance_node():
            draws[-1] = Draw(draws[-1].before, state := before.child(action))
        else:
            state = state.child(action)
    players = result.game.num_players()
    if result._starts is None and players > 1 and row < result.games // players * players:
        del draws[0]  # the deal, which each bot has from each seat
    [luck] = luck_of_runs(result.game, [draws], [derive(result.seed, "luck", row)])
    points = (state.scores() - luck[:players])[result.seats[row]]
    if len(points) == 1:
        return points - (state.house_score() - luck[1])
    return [own - np.delete(points, at).mean() for at, own in enumerate(points)]


def late(steps):
    """The start of a short game: a fixed position, with a future for each deal."""
    states = [BEANS.new_initial_state(0)]
    while not states[-1].is_terminal():
        states.append(states[-1].child(states[-1].heuristic_action(len(states))))
    return lambda seed: states[-steps].with_chance("seeded", seed)


@pytest.mark.parametrize(
    ("name", "players", "games"),
    [("al_cabohne", 1, 2), ("al_cabohne", 2, 3), ("five_tribes", 3, 4), ("grand_carnival", 4, 4)],
)
def test_a_lead_is_the_score_less_the_luck_of_every_draw(name, players, games):
    """Among them are deals that are played from every seat, and deals that are not."""
    result = mk.arena(mk.load_game(name, players=players), ["random"] * players, games, seed=1)
    assert "_leads" not in vars(result)
    wanted = np.mean([by_hand(result, row) for row in range(games)], axis=0)
    assert result.leads == pytest.approx(wanted, abs=1e-6)
    assert result.lead_intervals.shape == (players, 2)
    assert (result.lead_intervals[:, 0] < result.leads).all()


def mean_forecast(state):
    if not state.is_chance_node():
        return np.array(state.evaluate(house=state.game.house is not None))
    return sum(odds * mean_forecast(state.child(card)) for card, odds in state.chance_outcomes())


def test_the_luck_of_one_card_is_exact_and_that_of_several_is_right_on_average():
    game = mk.load_game("grand_carnival")
    result = mk.arena(game, RANDOM, 1, seed=0)
    tile = next(seeded_draws(result._start(0), result.actions[0]))
    wanted = tile.after.evaluate() - mean_forecast(tile.before)
    assert luck_of_runs(game, [[tile]], [0])[0] == pytest.approx(wanted, abs=1e-6)

    result = mk.arena(BEANS, RANDOM, 1, seed=0)
    draws = seeded_draws(result._start(0), result.actions[0])
    cards = next(draw for draw in draws if draw.before.phase() == "draw")
    wanted = mean_forecast(cards.after) - mean_forecast(cards.before)
    found = luck_of_runs(BEANS, [[cards]] * 400, [derive(0, row) for row in range(400)])
    assert (abs(found.mean(axis=0) - wanted) < 4 * found.std(axis=0) / math.sqrt(400)).all()


def test_luck_has_mean_0_even_by_a_network_that_knows_nothing():
    """300 simulated endings. Luck that followed the result would be many errors away from 0."""
    result = mk.arena(BEANS, RANDOM, 300, seed=2, start=late(30))
    for network in None, mk.train(BEANS, games=1, seed=0, progress=False):
        runs = (seeded_draws(result._start(row), result.actions[row]) for row in range(300))
        luck = luck_of_runs(BEANS, runs, range(300), network)
        for seat in luck.T:
            low, high = mean_interval(seat, result._deals())
            assert 0 < abs(seat.mean()) < 0.75 * (high - low)  # three standard errors


def test_the_draws_of_one_shared_future_are_no_luck():
    opening = late(30)(5)
    result = mk.arena(BEANS, RANDOM, 12, seed=0, start=lambda seed: opening)
    scores = result.scores[result._counted]
    assert result.leads[0] == pytest.approx((scores[:, 0] - scores[:, 1]).mean())


def test_a_game_lost_on_time_counts_as_it_stood():
    whole = mk.arena(BEANS, RANDOM, 1, seed=3)
    state, actions = BEANS.new_initial_state(whole.seeds[0]), whole.actions[0][:60]
    state.apply_actions(actions)
    played = Played.ending(state, 0, whole.seeds[0], [0, 0], actions, forfeit=1)
    result = mk.ArenaResult(Match(BEANS, (), ("a", "b"), 3, ((0, 1),)), [played], False)
    assert result.leads == pytest.approx(by_hand(result, 0))
    assert result.lead_intervals.tolist() == [[-math.inf, math.inf]] * 2


def test_a_journal_and_a_pickle_give_the_same_leads(tmp_path):
    result = mk.arena(BEANS, RANDOM, 6, seed=0, start=late(40), journal=tmp_path / "run.jsonl")
    copies = [mk.load_journal(tmp_path / "run.jsonl"), pickle.loads(pickle.dumps(result))]
    assert result.leads == pytest.approx(np.mean([by_hand(result, row) for row in range(6)], 0))
    for copy in copies:
        assert copy.lead_intervals.tolist() == result.lead_intervals.tolist()


def test_the_results_of_earlier_releases_have_leads():
    stored = ROOT / "tests" / "stored"
    results = [pickle.loads((stored / "0.1.0/result.pickle").read_bytes())]
    results.append(pickle.loads((stored / "0.2.0/tournament.pickle").read_bytes()))
    results.append(mk.load_journal(stored / "0.2.0/journal.jsonl"))
    for result in results:
        assert np.isfinite(result.leads).all() and len(result.leads) == len(result.names)
        assert len(result.by_seat()) == result.game.num_players()


@pytest.mark.parametrize("players", [1, 2])
def test_in_a_tournament_each_bot_has_the_leads_of_its_own_games(players):
    game = mk.load_game("al_cabohne", players=players)
    league = mk.tournament(game, dict.fromkeys("abc", "random"), 6, seed=0)
    leads = game_leads(league, range(6))
    assert league.leads == pytest.approx([leads[league.bots == bot].mean() for bot in range(3)])
    short = mk.tournament(game, dict.fromkeys("abc", "random"), 2, seed=0)
    assert [bot["lead"] for bot in json.loads(short.to_json(leads=True))["bots"]].count(None) == 1


def test_seats_are_counted_whoever_sat_there():
    game = mk.load_game("five_tribes", players=3)

    def rich(seed):
        return mk.position(game, {"players": [{}, {"gold": 400}, {}]}, seed)

    result = mk.arena(game, ["random"] * 3, 30, seed=0, start=rich)
    seats = result.by_seat()
    assert [(seat["seat"], seat["win_rate"]) for seat in seats] == [(0, 0), (1, 1), (2, 0)]
    scores = np.array([row["score"] for row in result.rows() if row["seat"] == 1])
    deals = scores.reshape(10, 3).mean(axis=1)
    reach = 2.262 * deals.std(ddof=1) / math.sqrt(10)
    assert seats[1]["mean_score"] == pytest.approx(scores.mean())
    assert seats[1]["score_interval"] == pytest.approx(
        scores.mean() + np.array([-reach, reach]), 1e-3
    )
    assert seats[1]["win_interval"] == pytest.approx((0.722, 1), abs=1e-3)  # Wilson's, of 10 deals
