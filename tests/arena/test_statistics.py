"""Ratings against an independent library; coverage and error rates by simulation."""

import json
import math
import pickle
import re
from array import array
from collections import Counter
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

import meeplekit as mk
from meeplekit._experiments.arena.intervals import rate_interval
from meeplekit._experiments.arena.match import Match, Played, tables
from meeplekit._experiments.arena.ratings import Meetings, Ratings, expected_score
from meeplekit._experiments.arena.repeats import Repeats
from meeplekit._experiments.arena.sprt import Trial

from .bots import BEANS, RANDOM, Dice, assert_same, by_key, first_action

ELO = 400 / math.log(10)


def last_action(state):
    return state.legal_actions()[-1]


FIELD = {"random": "random", "first": first_action, "last": last_action, "key": by_key}


def comparisons(league):
    """(winner, loser) twice for each win and once each way for a tie, from the rows alone."""
    solo, groups = league.game.num_players() == 1, {}
    for row in league.rows():
        entry = (row["bot_number"], row["score"] - row.get("house_score", 0))
        groups.setdefault(row["seed" if solo else "game"], []).append(entry)
    for group in groups.values():
        for (a, mine), (b, theirs) in combinations(group, 2):
            if a != b:
                yield from [(a, b)] * (1 + np.sign(mine - theirs))
                yield from [(b, a)] * (1 - np.sign(mine - theirs))


@pytest.mark.parametrize(
    ("name", "players", "bots"),
    [("al_cabohne", 1, 4), ("al_cabohne", 2, 4), ("five_tribes", 3, 4), ("grand_carnival", 4, 3)],
)
def test_ratings_are_those_of_choix(name, players, bots):
    import choix

    field = dict(list(FIELD.items())[:bots])
    league = mk.tournament(mk.load_game(name, players=players), field, games=48, seed=0)
    wins = np.zeros((bots, bots))
    for pair in comparisons(league):
        wins[pair] += 0.5
    assert np.array_equal(league.meetings, wins + wins.T)
    assert league.cross_table == pytest.approx(
        wins / (wins + wins.T + np.diag([np.nan] * bots)), nan_ok=True
    )
    virtual_draw = (1 - np.eye(bots)) / (bots - 1) / 2
    theirs = ELO * choix.ilsr_pairwise_dense(wins + virtual_draw, max_iter=10_000, tol=1e-12)
    assert [league.ratings[name] for name in field] == pytest.approx(theirs, abs=1e-4)
    assert list(league.ratings.values()) == sorted(league.ratings.values(), reverse=True)


def simulated_ratings(elo, size, deals, rng):
    """Bradley-Terry games, where the luck of two deals in five decides all their games alike."""
    groups = np.array(tables(len(elo), size, None))
    groups = groups[np.arange(deals) % len(groups)]
    luck, fated = rng.gumbel(size=(deals, size, size)), rng.random(deals) < 0.4
    luck[fated] = luck[fated, :1]
    margins = luck + elo[groups][:, None, :] / ELO
    points = (margins[..., :, None] > margins[..., None, :]).sum(axis=1)
    counts = np.broadcast_to(size * (1 - np.eye(size)), points.shape)
    return Ratings(Meetings(groups, counts, points), len(elo))


@pytest.mark.parametrize(
    ("elo", "size", "deals"),
    [([-50, 0, 50], 2, 30), ([-300, -100, 100, 300], 2, 120), ([-90, -60, 0, 50, 100], 3, 100)],
)
def test_intervals_of_ratings_cover_the_truth(elo, size, deals):
    rng, elo, covered = np.random.default_rng(0), np.array(elo), []
    for _ in range(400):
        fit = simulated_ratings(elo, size, deals, rng)
        truths = [(fit.interval(bot), elo[bot]) for bot in range(len(elo))]
        truths.append((fit.interval(1, 0), elo[1] - elo[0]))
        covered.append([low <= truth <= high for (low, high), truth in truths])
    print(f"{len(elo)} bots, {size} players, {deals} deals: {np.mean(covered):.1%} covered")
    assert 0.935 <= np.mean(covered) <= 0.98 and np.mean(covered, axis=0).min() >= 0.92


@pytest.mark.parametrize(("players", "bots", "games"), [(2, 4, 24), (3, 4, 24), (4, 2, 72)])
def test_each_bot_meets_each_other_alike_and_from_every_seat(players, bots, games):
    field = {f"bot {number}": "random" for number in range(bots)}
    league = mk.tournament(mk.load_game("five_tribes", players=players), field, games, seed=0)
    seats = Counter((row["bot"], row["seat"]) for row in league.rows())
    assert len(seats) == bots * players and set(seats.values()) == {games // bots}
    assert len(set(league.meetings[~np.eye(bots, dtype=bool)])) == 1
    circle = [league.record(row).names for row in range(games)]
    follows = Counter(names[:2] for names in circle if names[0] != names[1])
    assert len(follows) == bots * (bots - 1) and len(set(follows.values())) == 1


def test_a_challenger_is_in_every_game():
    league = mk.tournament(BEANS, FIELD, 12, challenger="last", seed=0)
    assert league.meetings.tolist() == [[0, 0, 4, 0], [0, 0, 4, 0], [4, 4, 0, 4], [0, 0, 4, 0]]
    assert (
        json.loads(league.to_json(), parse_constant=pytest.fail)["bots"][0]["cross_table"][1]
        is None
    )


def test_a_tournament_of_two_is_their_arena():
    league, result = (
        mk.tournament(BEANS, ["random", by_key], 40, seed=0),
        mk.arena(BEANS, ["random", by_key], 40, seed=0),
    )
    assert league.actions == result.actions
    lead, (low, high) = league.lead("random", "by_key")
    assert lead == pytest.approx(result.elo, rel=0.1) and low < result.elo < high
    ties = 1 - result.ahead.sum()
    assert expected_score(result.elo) == pytest.approx(result.ahead[0, 1] + ties / 2)


def test_a_tournament_is_the_same_with_workers_or_resumed(tmp_path):
    field, journal = {"random": "random", "dice": Dice(), "again": "random"}, tmp_path / "journal"
    expected = mk.tournament(BEANS, field, 18, seed=0)
    mk.tournament(BEANS, field, 7, journal=journal, seed=0)
    league = mk.tournament(BEANS, field, 18, workers=2, journal=journal, seed=0)
    assert_same(pickle.loads(pickle.dumps(league)), expected)
    assert league.intervals == expected.intervals


def test_a_bot_that_loses_every_game_is_marked_and_far_from_sure():
    league = mk.tournament(BEANS, ["greedy", "random"], 8, seed=0)
    assert "Always behind: random" in str(league) and "Always ahead: greedy" in str(league)
    low, high = league.intervals["random"]
    assert math.isfinite(low) and high - low > 300


def test_too_few_games_give_no_bounds():
    league = mk.tournament(BEANS, FIELD, 3, seed=0)
    assert set(league.intervals.values()) == {(-math.inf, math.inf)}
    assert "nan" not in league.to_svg() + str(league)


def test_the_chart_puts_each_bot_at_its_rating_and_names_stay_text():
    names = ["<script>&", "\x1b[2J\n", "=1+1"]
    league = mk.tournament(BEANS, dict(zip(names, FIELD.values(), strict=False)), 30, seed=0)
    chart = list(ElementTree.fromstring(league.to_svg()).iter())
    assert {"<script>&", "=1+1"} < {element.text for element in chart}
    dots = [float(element.get("cx")) for element in chart if element.tag.endswith("circle")]
    assert np.corrcoef(dots, list(league.ratings.values()))[0, 1] == pytest.approx(1, abs=1e-6)
    assert "\\x1b[2J\\n" in str(league) and "\x1b" not in str(league)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mk.tournament(BEANS, ["random"], seed=0), "needs 2 to 32 bots, not 1"),
        (lambda: mk.tournament(BEANS, RANDOM, seed=0), "two bots are called 'random'"),
        (
            lambda: mk.tournament(BEANS, FIELD, challenger="best", seed=0),
            "'best' is not among the bots",
        ),
        (
            lambda: mk.tournament(BEANS, FIELD, 2, seed=0).lead("key", "best"),
            "no bot is called 'best'",
        ),
        (lambda: mk.SPRT(20, 20), "elo0 must be less than elo1"),
        (lambda: mk.SPRT(0, math.nan), "elo1 must be between -1000 and 1000"),
        (lambda: mk.SPRT(alpha=5), "alpha must be between 0 and 0.5"),
        (
            lambda: mk.arena(
                mk.load_game("al_cabohne", players=1), ["random"], stop=mk.SPRT(), seed=0
            ),
            "needs two players or more",
        ),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(mk.InvalidInput, match=re.escape(message)):
        call()


def test_between_near_equals_the_ratio_is_that_of_normal_likelihoods():
    from scipy.stats import norm

    scores = np.random.default_rng(0).choice([0, 0.5, 1], 20_000, p=[0.2, 0.55, 0.25])
    likelihoods = [
        norm.logpdf(scores, mean, np.sqrt(np.mean((scores - mean) ** 2))).sum()
        for mean in (0.5, 1 / (1 + 10 ** (-20 / 400)))
    ]
    assert mk.SPRT().llr(scores)[-1] == pytest.approx(likelihoods[1] - likelihoods[0], rel=1e-3)
    assert mk.SPRT(beta=0.1).bounds == pytest.approx((-2.251, 2.890), abs=1e-3)


def test_for_deals_won_or_lost_the_ratio_is_walds():
    low, high = expected_score(400), expected_score(500)
    prior = low + high
    wald = (90 + prior) * math.log(high / low) + (12 - prior) * math.log((1 - high) / (1 - low))
    assert mk.SPRT(400, 500).llr([1] * 90 + [0] * 10)[-1] == pytest.approx(wald)


def simulated_deals(elo, split, shape, rng):
    """Games won of two. `split` is the share of deals that one seat wins, whoever sits there."""
    win = 0.5 + (expected_score(elo) - 0.5) / (1 - split)
    return np.where(rng.random(shape) < split, 1, rng.binomial(2, win, shape))


def assert_rate(test, elo, wrong):
    rate = test.alpha if elo == test.elo0 else test.beta
    print(f"{test}, true lead {elo:g}: {np.mean(wrong):.1%} of {len(wrong)} wrong")
    assert np.mean(wrong) <= rate + 2 * math.sqrt(rate / len(wrong))
    return np.mean(wrong) / rate


@pytest.mark.parametrize(
    ("test", "split"),
    [
        (mk.SPRT(0, 40), 0),
        (mk.SPRT(0, 40), 0.6),
        (mk.SPRT(-30, 30, 0.02, 0.1), 0),
        (mk.SPRT(-30, 30, 0.02, 0.1), 0.6),
        (mk.SPRT(400, 500), 0),
    ],
    ids=str,
)
def test_error_rates(test, split):
    rng, (low, high) = np.random.default_rng(0), test.bounds
    for elo, wrong in ((test.elo0, 1), (test.elo1, -1)):
        scores, ends = simulated_deals(elo, split, (1000, 1600), rng) / 2, []
        for deals in (50, 100, 200, 400, 800, 1600):
            llr = test.llr(scores[:, :deals])
            past = (llr <= low) | (llr >= high)
            ends += llr[np.arange(len(llr)), past.argmax(axis=1)][past.any(axis=1)].tolist()
            scores = scores[~past.any(axis=1)]
        assert len(ends) > 995
        assert assert_rate(test, elo, np.sign(ends) == wrong) >= 0.3, "needlessly slow to decide"


@pytest.mark.parametrize(
    ("elo", "split", "deals"),
    [(0, 0, 20), (100, 0, 200), (30, 0.6, 30), (30, 0.9, 50), (7, 0.96, 100), (3, 0.98, 500)],
)
def test_intervals_of_rates_cover_the_truth_with_one_sided_deals(elo, split, deals):
    covered = []
    for won in simulated_deals(elo, split, (1000, deals), np.random.default_rng(0)):
        games = np.stack([won > 0, won > 1], axis=1).ravel()
        low, high = rate_interval(games, np.arange(deals).repeat(2))
        covered.append(low <= expected_score(elo) <= high)
    print(f"{deals} deals, {split:.0%} one-sided: {np.mean(covered):.1%} covered")
    assert np.mean(covered) >= 0.935


def test_the_rates_hold_with_repeated_deals():
    """Bots without luck play a book of openings, each three times over."""
    rng, test = np.random.default_rng(0), mk.SPRT(0, 150)
    book = [BEANS.new_initial_state(seed) for seed in range(80)]
    match, moves = Match(BEANS, (), ("a", "b"), 0, ((0, 1),)), array("H")
    starts, covered = {deal: book[deal // 3] for deal in range(240)}, []
    for elo, wrong in ((test.elo0, "H1"), (test.elo1, "H0")):
        verdicts = []
        for won in simulated_deals(elo, 0, (100, 80), rng).tolist():
            games, trial = {}, Trial(test, match, starts)
            for index in range(480):
                mine = int(won[index // 6] > index % 2)
                scores = (mine, 1 - mine)[:: -1 if index % 2 else 1]
                games[index] = Played(index, 0, scores, scores, (0, 0), None, moves)
                if index % 120 == 119 and trial.read(games):
                    break
            verdicts.append(trial.verdict)
            first = [games[index] for index in range(120)]
            low, high = mk.ArenaResult(match, first, False, starts).elo_interval
            covered.append(low <= elo <= high)
        assert_rate(test, elo, [verdict == wrong for verdict in verdicts if verdict])
    print(f"repeated deals: {np.mean(covered):.1%} covered")
    assert np.mean(covered) >= 0.92


def test_repeats_of_a_deal_count_once():
    def play(run, *games, **settings):
        bots, opening = [first_action, last_action], BEANS.new_initial_state(1)
        return run(BEANS, bots, *games, start=lambda seed: opening, **settings)

    once, result = play(mk.arena, 2), play(mk.arena, 64, stop=mk.SPRT())
    assert (once.repeats, result.games, result.repeats, result.verdict) == (0, 64, 62, None)
    assert "counted once: 62 of 64" in str(result) and json.loads(result.to_json())["repeats"] == 62
    assert result.elo_interval == once.elo_interval == play(mk.arena, 5).elo_interval
    assert np.array_equal(result.score_intervals, once.score_intervals)
    assert play(mk.tournament, 64).ratings == play(mk.tournament, 2).ratings
    endless = play(mk.arena, stop=mk.SPRT())
    assert (endless.games, endless.verdict, endless.interrupted) == (202, None, False)


def test_luck_makes_games_from_one_position_samples_of_their_own():
    opening = BEANS.new_initial_state(1)
    assert mk.arena(BEANS, RANDOM, 20, start=lambda seed: opening).repeats == 0
    # The same actions, under two futures: another sample only if they lead to a draw.
    state, actions = opening.with_chance("explicit"), array("H")
    while not state.is_chance_node():
        actions.append(first_action(state))
        state.apply_action(actions[-1])
    match = Match(BEANS, (), ("a", "b"), 0, ((0, 1),))
    for moves, expected in ((actions, False), (actions[:-1], True)):
        repeats = Repeats(match, {deal: opening.with_chance("seeded", deal) for deal in (0, 1)})
        found = [repeats.is_repeat([Played(at, 0, (), (), (), None, moves)]) for at in (0, 2)]
        assert found == [False, expected]


@pytest.mark.parametrize("players", [2, 3])
def test_the_arena_stops_at_the_first_deal_past_a_bound(players, tmp_path):
    game, test = mk.load_game("five_tribes", players=players), mk.SPRT(0, 60)
    bots = ["random"] * players
    result = mk.arena(game, bots, stop=test, journal=tmp_path / "journal", seed=0)
    mine, others = result.scores[:, :1], result.scores[:, 1:]
    deals = ((np.sign(mine - others) + 1) / 2).reshape(result.games // players, -1).mean(axis=1)
    llr, (low, high) = test.llr(deals), test.bounds
    assert np.all((low < llr[:-1]) & (llr[:-1] < high)) and not low < llr[-1] < high
    assert result.llr == pytest.approx(llr[-1]) and not result.interrupted
    assert result.verdict == ("H1" if llr[-1] > 0 else "H0")
    assert_same(mk.arena(game, bots, stop=test, workers=2, seed=0), result)
    assert_same(mk.arena(game, bots, stop=test, journal=tmp_path / "journal", seed=0), result)


def test_verdicts():
    test = mk.SPRT(0, 200)
    verdicts = [
        mk.arena(BEANS, bots, stop=test, seed=0).verdict
        for bots in ([first_action, "random"], ["random", first_action], [by_key, by_key])
    ]
    assert verdicts == ["H1", "H0", "H0"]
    short = pickle.loads(pickle.dumps(mk.arena(BEANS, [by_key, by_key], 2, stop=test, seed=0)))
    assert (short.verdict, short.stop, short.interrupted) == (None, test, False)
    assert "no verdict yet" in str(short)
