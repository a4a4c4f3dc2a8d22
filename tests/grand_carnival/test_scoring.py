"""The score pad, category by category, and who wins."""

import pytest

from reference.grand_carnival.grid import CELLS, cell_names, placements

from .tables import ALL_SITES, ALL_WALKWAYS, fairground, table

# Straight attractions pack most simply; the shape has no bearing on the score.
STRAIGHT = {"components": {"attractions": {"i4": 5, "i5": 5}}}


def pad(sizes, tickets=None, holding=()):
    """The score of attractions of these sizes, with one ticket each unless told otherwise."""
    free = set(CELLS)
    built = []
    for size, count in zip(sizes, tickets or [1] * len(sizes), strict=True):
        cells = placements("#" * size, free)[0]
        free.difference_update(cells)
        built.append({"cells": cell_names(cells), "tickets": count})
    mine = fairground(ALL_SITES, attractions=built)
    return table(mine, holding=holding, options=STRAIGHT).score_breakdown()[0]


def resized(sizes, tickets=None):
    scored = pad(sizes, tickets, holding=["resize_attraction"])
    return scored["sets"], scored["variety"]


def test_an_untouched_board_scores_minus_16():
    state = table()
    nothing = dict.fromkeys(["sets", "variety", "tickets", "barkers", "big_top"], 0)
    assert state.score_breakdown() == [{**nothing, "mallets": -16, "total": -16}] * 2
    assert state.scores() == [-16, -16]


@pytest.mark.parametrize(
    ("size", "three", "further"), [(1, 6, 2), (2, 9, 3), (3, 12, 4), (4, 15, 5), (5, 18, 6)]
)
def test_a_set_is_three_or_more_attractions_of_one_size(size, three, further):
    scored = [pad([size] * count)["sets"] for count in (2, 3, 4, 5)]
    assert scored == [0, three, three + further, three + 2 * further]


def test_sets_of_different_sizes_add_up():
    assert pad([1, 1, 1, 3, 3, 3, 3, 5, 5])["sets"] == 6 + 12 + 4


def test_a_sixth_attraction_is_a_further_one_and_not_a_second_set():
    mine = fairground("123456.. ssssss..", tickets=dict.fromkeys(range(1, 7), 1))
    state = table(mine, options={"players": 4}, round=1)
    assert state.score_breakdown()[0]["sets"] == 6 + 3 * 2


def test_a_set_may_mix_shapes():
    mine = fairground("11122s33 sss2sss3", tickets={1: 1, 2: 1, 3: 1})
    assert table(mine).score_breakdown()[0]["sets"] == 12


def test_variety_is_an_attraction_of_each_size():
    assert pad([1, 2, 3, 4, 5])["variety"] == 22
    assert pad([1, 2, 3, 4, 5] * 2)["variety"] == 22
    assert pad([1, 2, 3, 5, 5])["variety"] == 0


def test_attractions_with_no_ticket_count_for_neither_sets_nor_variety():
    assert pad([2, 2, 2], [2, 2, 0])["sets"] == 0
    assert pad([2, 2, 2, 2], [1, 0, 1, 1])["sets"] == 9
    assert pad([1, 2, 3, 4, 5], [1, 2, 0, 4, 5])["variety"] == 0


def test_one_attraction_may_serve_a_set_and_variety():
    scored = pad([1, 2, 3, 3, 3, 4, 5])
    assert (scored["sets"], scored["variety"]) == (12, 22)


@pytest.mark.parametrize(("last", "points"), [(0, 0), (1, 12), (2, 12)])
def test_15_tickets_or_more_score_12(last, points):
    assert pad([5, 5, 4, 2], [5, 5, 4, last])["tickets"] == points


def test_each_barker_scores_3():
    state = table(fairground("BB...... wB......"))
    assert [scored["barkers"] for scored in state.score_breakdown()] == [9, 0]


def test_each_guest_in_the_big_top_scores_4_and_other_guests_nothing():
    state = table(fairground(ALL_WALKWAYS, guests=["a8"], big_top=3))
    assert state.score_breakdown()[0]["big_top"] == state.scores()[0] == 12


def test_each_bare_site_and_each_empty_slot_costs_1():
    assert table(fairground(ALL_SITES), fairground(ALL_WALKWAYS)).scores() == [-64, 0]
    # 14 empty slots and 3 bare sites; an attraction covers its mallets, ticket or no ticket.
    assert table(fairground("11sw.... sswG....")).score_breakdown()[0]["mallets"] == -17


def test_the_total_adds_every_category():
    picture = "11111www 2222wwww 333444ww 555677ww ssBBwwww wwwwwwww"
    tickets = {1: 5, 2: 4, 3: 3, 4: 1, 5: 1, 6: 1, 7: 1}
    assert table(fairground(picture, tickets, big_top=2)).score_breakdown()[0] == {
        "sets": 12,
        "variety": 22,
        "tickets": 12,
        "barkers": 6,
        "big_top": 8,
        "mallets": -6,
        "total": 54,
    }


def test_resize_attraction_counts_one_a_size_larger_or_smaller():
    assert resized([3, 3, 2]) == resized([3, 3, 4]) == (12, 0)
    assert resized([1, 2, 3, 4, 4]) == resized([2, 2, 3, 4, 5]) == (0, 22)


def test_resize_attraction_changes_one_attraction_by_one_size():
    assert resized([3, 3, 1]) == resized([3, 3, 5]) == resized([1, 1, 3, 5, 5]) == (0, 0)
    assert resized([1, 1, 2, 4, 5, 5]) == (18, 0)


def test_resize_attraction_stays_within_sizes_1_to_5():
    assert resized([1, 5, 5]) == resized([1, 1, 5]) == (0, 0)


def test_resize_attraction_needs_a_ticket_on_the_attraction():
    assert resized([3, 3, 2], [1, 1, 0]) == (0, 0)


def test_resize_attraction_keeps_the_tickets():
    scored = pad([5, 4, 4, 2], [5, 4, 4, 2], holding=["resize_attraction"])
    assert (scored["sets"], scored["tickets"]) == (15, 12)


def test_resize_attraction_makes_the_best_choice():
    assert resized([2, 2, 3, 4, 4]) == (15, 0)
    assert resized([1, 1, 1, 2, 2]) == (9, 0)
    assert resized([1, 2, 3, 4, 4, 4]) == (0, 22)


def test_resize_attraction_is_left_unused_when_every_change_loses():
    assert resized([1, 2, 3, 4, 5, 5, 5]) == (18, 22)


def test_resize_attraction_takes_variety_on_a_tie():
    mine = fairground("1s22s333 44445555 6666ssss ssssssss", dict.fromkeys(range(1, 7), 1))
    points = {"variety": 15, "further": [0] * 5}
    options = {"components": {"attractions": {"i4": 3}, "scoring": points}}
    scored = table(mine, holding=["resize_attraction"], options=options).score_breakdown()[0]
    assert (scored["sets"], scored["variety"]) == (0, 15)


@pytest.mark.parametrize(
    ("in_big_top", "winners", "returns"),
    [([1, 2, 0], [1], [0, 1, 0]), ([2, 1, 2], [0, 2], [0.5, 0, 0.5])],
    ids=["highest total", "tied leaders share"],
)
def test_who_wins(in_big_top, winners, returns):
    fairgrounds = [fairground(big_top=guests) for guests in in_big_top]
    state = table(*fairgrounds, options={"players": 3}, phase="over", round=7)
    assert (state.winners(), state.returns()) == (winners, returns)
