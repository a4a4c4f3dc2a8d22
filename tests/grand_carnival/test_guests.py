"""Moving a guest: steps, tickets, the big top, the entrances and barkers."""

import pytest

from support import offered, play

from .tables import (
    ALL_WALKWAYS,
    AVENUES,
    after,
    choices,
    ends,
    fairground,
    idle,
    seen,
    table,
    tickets_on,
)

EXACT = {"exact_steps": True}


def avenues(**fields):
    return fairground(AVENUES, **fields)


# Steps


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5])
def test_a_guest_takes_up_to_n_steps_and_leaving_an_entrance_is_one(number):
    state = table(avenues())
    assert ends(state, number, "left entrance") == {f"c{rank}" for rank in range(1, number + 1)}
    assert ends(state, number, "right entrance") == {f"f{rank}" for rank in range(1, number + 1)}


def test_steps_are_orthogonal_and_end_on_another_cell():
    state = table(fairground(ALL_WALKWAYS, guests=["d4"]))
    beside = {"d5", "c4", "e4", "d3"}
    assert ends(state, 1, "d4") == beside
    assert ends(state, 2, "d4") == beside | {"d6", "c5", "e5", "b4", "f4", "c3", "e3", "d2"}


@pytest.mark.parametrize(
    ("start", "expected"), [("a4", "a5 b4 a3"), ("h4", "h5 g4 h3"), ("h1", "h2 g1")]
)
def test_a_guest_does_not_wrap_round_the_edge(start, expected):
    assert ends(table(fairground(ALL_WALKWAYS, guests=[start])), 1, start) == set(expected.split())


def test_a_guest_walks_on_no_site_attraction_or_empty_slot():
    assert ends(table(fairground("..1w.... ..Gs....")), 5, "c1") == set()


def test_each_barker_gives_a_step():
    state = table(fairground(ALL_WALKWAYS, barkers=["h8", "h7"]))
    assert ends(state, 1, "left entrance") == {"c3", "b2", "c2", "d2", "a1", "b1", "c1", "d1", "e1"}


def test_another_players_barkers_give_no_step():
    assert ends(table(avenues(), avenues(barkers=["f8"])), 1, "left entrance") == {"c1"}


def test_a_guest_does_not_pass_through_a_guest():
    assert ends(table(avenues(guests=["c3"])), 5, "left entrance") == {"c1", "c2"}


def test_a_guest_does_not_pass_through_a_barker():
    assert ends(table(avenues(barkers=["c3"])), 5, "left entrance") == {"c1", "c2"}


def test_a_way_round_an_obstacle_costs_its_steps():
    state = table(fairground("wwws.... GGws...."))
    assert ends(state, 3, "a1") == {"a2", "b2", "c2"}
    assert ends(state, 4, "a1") == {"a2", "b2", "c2", "c1"}


@pytest.mark.parametrize("blocker", "sGB1")
def test_a_blocked_entrance_lets_nobody_in(blocker):
    state = table(fairground(f"wwwwww.. ww{blocker}www.."))
    assert ends(state, 5, "left entrance") == set()
    assert "f1" in ends(state, 5, "right entrance")


def test_no_guest_re_enters_an_entrance():
    state = table(avenues(guests=["c1"], entrances=["right"]))
    assert ends(state, 2, "c1") == {"c2", "c3"}
    assert choices(after(state, "number 2"), "move") == {"c1", "right entrance"}


def test_option_exact_steps_allows_no_fewer_than_n():
    assert ends(table(avenues(), options=EXACT), 3, "left entrance") == {"c3"}


def test_option_exact_steps_leaves_the_barkers_steps_optional():
    state = table(avenues(barkers=["f7", "f8"]), options=EXACT)
    assert ends(state, 3, "left entrance") == {"c3", "c4", "c5"}


def test_option_exact_steps_revisits_no_cell():
    state = table(fairground("ssss.... Gwws...."), options=EXACT)
    assert [ends(state, number, "a1") for number in (1, 2, 3, 4)] == [{"b1"}, {"c1"}, set(), set()]


def test_option_exact_steps_allows_the_long_way_round_but_not_through_the_start():
    state = table(fairground("wwss.... wGws...."), options=EXACT)
    assert ends(state, 3, "b1") == {"b2", "a1"}
    assert ends(state, 5, "b1") == set()


def test_option_exact_steps_counts_the_step_into_the_big_top():
    state = table(avenues(guests=["c7"]), options=EXACT)
    assert ends(state, 2, "c7") == {"big top", "c5"}
    assert ends(state, 3, "c7") == {"c4"}


# Tickets


def test_each_attraction_beside_the_end_gains_one_ticket():
    state = table(fairground("s114.... 2w1s.... 2Gss.... ssss...."))
    state = after(state, "number 1", "move b2", "to b3")
    assert tickets_on(state, "b4", "a3", "d4") == [1, 1, 0]


def test_attractions_on_the_way_or_only_diagonally_beside_gain_nothing():
    state = after(table(fairground("s3ws.... ssws.... s2ws.... s1Gs....")), "number 2")
    play(state, "move c1", "to c3")
    assert tickets_on(state, "b1", "b2", "b4") == [0, 0, 0]


def test_a_ticket_does_not_wrap_round_the_edge():
    state = after(table(fairground("ss....s1 wG....s2")), "number 1", "move b1", "to a1")
    assert tickets_on(state, "h2", "h1") == [0, 0]


def test_an_attraction_holds_no_more_tickets_than_its_size():
    state = table(fairground("1w22.... sGss....", tickets={1: 1, 2: 1}))
    assert tickets_on(after(state, "number 1", "move b1", "to b2"), "a2", "c2") == [1, 2]


def test_a_guest_may_give_the_same_attraction_a_ticket_again():
    state = after(table(fairground("111s.... Gwss....")), "number 1", "move a1", "to b1")
    idle(state)
    play(state, "number 2", "move b1", "to a1")
    assert tickets_on(state, "a2") == [2]


# The big top


def test_entering_the_big_top_costs_a_step():
    state = table(avenues(guests=["c6"]))
    assert "big top" not in ends(state, 2, "c6")
    assert "big top" in ends(state, 3, "c6")


@pytest.mark.parametrize("file", "abcdefgh")
def test_every_cell_of_the_top_row_leads_into_the_big_top(file):
    assert "big top" in ends(table(fairground(ALL_WALKWAYS, guests=[f"{file}8"])), 1, f"{file}8")


def test_the_big_top_is_no_short_cut_between_cells():
    assert ends(table(avenues(guests=["c8"])), 3, "c8") == {"big top", "c7", "c6", "c5"}


def test_a_guest_in_the_big_top_stays_there_and_gives_no_ticket():
    state = table(avenues(guests=["c7"], attractions=[{"cells": ["d8", "d7"]}]))
    play(state, "number 2", "move c7", "to big top")
    assert (seen(state, "big_top"), seen(state, "guests")) == (1, [])
    assert tickets_on(state, "d8") == [0]
    idle(state)
    assert choices(after(state, "number 5"), "move") == {"left entrance", "right entrance"}


# New guests and barkers

LAST_ONE_IN = ["number 2", "move left entrance", "to c2"]


def one_waiting(picture="..ws.... ..ws....", **fields):
    return table(fairground(picture, entrances=["left"]), **fields)


def test_one_empty_entrance_brings_no_guest_and_no_barker():
    state = after(table(avenues()), *LAST_ONE_IN)
    assert seen(state, "entrances") == ["right"]
    assert state.view(0)["guest_supply"] == 26
    assert state.current_player() == 1


def test_two_empty_entrances_each_get_a_new_guest():
    state = after(one_waiting(guest_supply=10), *LAST_ONE_IN)
    assert seen(state, "entrances") == ["left", "right"]
    assert state.view(0)["guest_supply"] == 8


def test_the_last_guest_of_the_supply_arrives_alone_and_still_brings_a_barker():
    state = after(one_waiting(guest_supply=1), *LAST_ONE_IN)
    assert seen(state, "entrances") == ["left"]
    assert state.view(0)["guest_supply"] == 0
    assert state.phase() == "barker"


def test_no_new_guests_means_no_barker():
    state = after(one_waiting(guest_supply=0), *LAST_ONE_IN)
    assert seen(state, "entrances") == []
    assert state.current_player() == 1


def test_a_barker_goes_on_any_vacant_walkway():
    state = after(one_waiting("..ws..GB ..w1..sw"), *LAST_ONE_IN)
    assert set(offered(state)) == {"barker c1", "barker h1", "no barker"}
    play(state, "barker h1")
    assert seen(state, "barkers") == ["h2", "h1"]
    assert state.view(0)["barker_supply"] == 3
    assert state.current_player() == 1


def test_a_barker_may_be_declined():
    state = after(one_waiting(), *LAST_ONE_IN, "no barker")
    assert (seen(state, "barkers"), state.view(0)["barker_supply"]) == ([], 5)
    assert state.current_player() == 1


def test_barkers_can_run_out():
    assert after(one_waiting(barker_supply=0), *LAST_ONE_IN).current_player() == 1


def test_no_vacant_walkway_means_no_barker():
    state = after(one_waiting("..ss.... ..ws...."), "number 1", "move left entrance", "to c1")
    assert seen(state, "entrances") == ["left", "right"]
    assert state.current_player() == 1


def test_a_barker_never_moves():
    state = table(fairground("wwss.... Bwss...."))
    assert choices(after(state, "number 5"), "move") == set()
