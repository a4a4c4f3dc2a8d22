"""Final scoring, of positions and on the score pad."""

from itertools import combinations_with_replacement

import pytest

from five_tribes.tables import DJINN_POINTS, GOODS, OASIS, VILLAGE, auction, one_each, position
from meeplekit import five_tribes
from support import play

TILE_POINTS = {VILLAGE: 5, OASIS: 8}


def scored(*players, palms=0, palaces=0):
    """The breakdown, on which a position and the pad must agree. The pieces are player 0's."""
    state = auction(*players, row=[], palms=[OASIS] * palms, palaces=[VILLAGE] * palaces)
    sheets = []
    for fields in state.view(None)["players"]:
        goods = dict(fields["cards"])
        sheet = {key: fields[key] for key in ("gold", "viziers", "elders", "djinns")}
        sheet["fakirs"] = goods.pop("fakir", 0)
        sheet["goods"] = goods
        sheet["tiles"] = [TILE_POINTS[tile] for tile in fields["tiles"]]
        sheets.append(sheet)
    sheets[0] |= {"palms": palms, "palaces": palaces}
    assert five_tribes.score(sheets) == state.score_breakdown()
    assert state.scores() == [points["total"] for points in state.score_breakdown()]
    return state.score_breakdown()


def goods_points(*counts, fakirs=0, djinns=()):
    """The worth of a hand, given as a count for each kind, commonest kinds first."""
    cards = dict(zip([*reversed(GOODS)], counts, strict=False)) | {"fakir": fakirs}
    cards = {card: count for card, count in cards.items() if count}
    return scored({"cards": cards, "djinns": list(djinns)})[0]["goods"]


def test_sets_of_one_to_nine_goods():
    points = [goods_points(*[1] * size) for size in range(1, 10)]
    assert points == [1, 3, 7, 13, 21, 30, 40, 50, 60]


def test_two_of_a_kind_are_two_sets():
    assert goods_points(2) == 2


def test_six_of_a_kind_are_six_sets():
    assert goods_points(6) == 6


def test_two_full_sets():
    assert goods_points(*[2] * 9) == 120


def test_a_set_of_six_and_a_set_of_three():
    assert goods_points(2, 2, 2, 1, 1, 1) == 37


def test_a_set_of_three_and_two_pairs():
    assert goods_points(3, 3, 1) == 13


def test_a_set_of_three_and_a_single():
    assert goods_points(2, 1, 1) == 8


def test_fakirs_score_nothing():
    assert goods_points(1, 1, fakirs=6) == 3


def test_al_amin_completes_a_set():
    assert goods_points(*[1] * 8, fakirs=2, djinns=["Al-Amin"]) == 60


def test_al_amin_cannot_make_a_set_of_ten():
    assert goods_points(*[1] * 9, fakirs=2, djinns=["Al-Amin"]) == 61


def test_al_amin_makes_a_different_good_of_each_whole_pair():
    assert goods_points(fakirs=7, djinns=["Al-Amin"]) == 7


@pytest.mark.parametrize(
    "counts", [(3, 3, 1), (2, 2, 2, 2, 2, 2, 1, 1), (4, 3, 2, 2, 1, 1, 1, 1, 1)]
)
def test_al_amin_takes_the_best_kinds(counts):
    def with_wilds(kinds):
        hand = [*counts, *[0] * (9 - len(counts))]
        for kind in kinds:
            hand[kind] += 1
        values = [0, 1, 3, 7, 13, 21, 30, 40, 50, 60]
        return sum(values[sum(count > taken for count in hand)] for taken in range(max(hand)))

    best = max(map(with_wilds, combinations_with_replacement(range(9), 3)))
    assert goods_points(*counts, fakirs=6, djinns=["Al-Amin"]) == best


def test_hidden_cards_score_too():
    state = position({"cards": {"fish": 1}, "hidden_cards": {"silk": 1, "wheat": 1}})
    assert state.score_breakdown()[0]["goods"] == 7


def test_viziers_score_ten_for_each_opponent_with_fewer():
    sheets = scored({"viziers": 4}, {"viziers": 2}, {"viziers": 3})
    assert [sheet["viziers"] for sheet in sheets] == [24, 2, 13]


def test_tied_viziers_give_no_bonus():
    sheets = scored({"viziers": 3}, {"viziers": 3}, {}, {})
    assert [sheet["viziers"] for sheet in sheets] == [23, 23, 0, 0]


def test_jafaar_triples_viziers_but_the_bonus_compares_meeples():
    sheets = scored({"viziers": 2, "djinns": ["Jafaar"]}, {"viziers": 3})
    assert [sheet["viziers"] for sheet in sheets] == [6, 13]


def test_elders_without_and_with_shamhat():
    sheets = scored({"elders": 3}, {"elders": 3, "djinns": ["Shamhat"]})
    assert [sheet["elders"] for sheet in sheets] == [6, 12]


def test_palms_without_and_with_haurvatat():
    assert scored({"tiles": [OASIS]}, {"djinns": ["Haurvatat"]}, palms=3)[0]["palms"] == 9
    assert scored({"tiles": [OASIS], "djinns": ["Haurvatat"]}, palms=3)[0]["palms"] == 15


def test_palaces_score_five_each():
    points = [scored({"tiles": [VILLAGE]}, palaces=count)[0]["palaces"] for count in range(1, 6)]
    assert points == [5, 10, 15, 20, 25]


def test_pieces_score_for_the_tiles_owner_alone():
    state = position({}, {"tiles": [OASIS]}, palms=[OASIS, 5], palaces=[OASIS, VILLAGE])
    assert state.scores() == [50, 50 + 8 + 3 + 5]


@pytest.mark.parametrize(
    ("tile", "points"), [(0, 5), (1, 6), (15, 10), (18, 12), (26, 15), (5, 8), (3, 6), (4, 4)]
)
def test_a_tile_scores_its_printed_value(tile, points):
    assert position({"tiles": [tile]}).score_breakdown()[0]["tiles"] == points


def test_the_thirty_tiles_are_worth_198():
    state = position(*({"tiles": list(range(first, 30, 4))} for first in range(4)))
    assert sum(sheet["tiles"] for sheet in state.score_breakdown()) == 198


def test_the_four_scoring_djinns_together():
    player = {
        "djinns": ["Al-Amin", "Haurvatat", "Jafaar", "Shamhat"],
        "viziers": 3,
        "elders": 2,
        "tiles": [OASIS],
        "cards": one_each(GOODS[:8]) | {"fakir": 2},
    }
    assert scored(player, palms=2)[0] == {
        "gold": 50,
        "viziers": 19,
        "elders": 8,
        "djinns": 25,
        "tiles": 8,
        "palms": 10,
        "palaces": 0,
        "goods": 60,
        "total": 180,
    }


@pytest.mark.parametrize("djinn", DJINN_POINTS)
def test_a_djinn_scores_its_printed_value(djinn):
    assert scored({"djinns": [djinn]})[0]["djinns"] == DJINN_POINTS[djinn]


def test_all_the_djinns_are_worth_141():
    assert scored({"djinns": list(DJINN_POINTS)})[0]["djinns"] == 141


@pytest.mark.parametrize(
    ("players", "winners", "returns"),
    [
        ([{"gold": 49}, {"gold": 51}, {}], [1], [0, 1, 0]),
        ([{"gold": 48, "elders": 1}, {"gold": 49}, {}], [0, 2], [0.5, 0, 0.5]),
    ],
    ids=["the highest score wins", "tied leaders share the win"],
)
def test_winners(players, winners, returns):
    state = position(*players, meeples={})
    play(state, "pass", "pass")
    assert state.winners() == []
    play(state, "pass")
    assert state.winners() == winners
    assert state.returns() == returns
