"""Tricks of the Trade: each requirement, each ability, and the window for claiming."""

import pytest

from support import offered, play

from .tables import (
    ALL_SITES,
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

RAILYARD = ["ss/sw", "ws/sw", "sw/ww", "ww/ss"]
TALL = "ww...... " * 6


def card(state):
    """The seats that hold the only card in play, and those that it is closed to."""
    (trick,) = state.view(0)["tricks"]
    return trick["claimed_by"], trick["closed_to"]


def claims(name, mine, **options):
    """Whether seat 0 claims a card by ending a turn with this fairground."""
    state = table(mine, options={"tricks": [name], **options})
    assert card(state) == ([], [])
    idle(state)
    return card(state) == ([0], [])


# Requirements


@pytest.mark.parametrize(("second", "claimed"), [(1, False), (2, True), (3, True)])
def test_diagonal_tickets_needs_5_tickets_in_all(second, claimed):
    mine = fairground("111s.... 222s....", tickets={1: 3, 2: second})
    assert claims("diagonal_tickets", mine) == claimed


@pytest.mark.parametrize(("first", "claimed"), [(2, False), (3, True), (4, True)])
def test_walk_on_sites_needs_3_tickets_on_one_attraction(first, claimed):
    mine = fairground("1111.... 222s....", tickets={1: first, 2: 2})
    assert claims("walk_on_sites", mine) == claimed


@pytest.mark.parametrize(("ticketed", "claimed"), [([1, 2], False), ([1], True), ([], True)])
def test_resize_attraction_needs_5_attractions_with_no_ticket(ticketed, claimed):
    mine = fairground("1234.... 5566....", tickets=dict.fromkeys(ticketed, 1))
    assert claims("resize_attraction", mine) == claimed


@pytest.mark.parametrize(
    ("guests", "big_top", "claimed"),
    [
        (["a5", "b4"], 0, False),
        (["a4", "b4"], 1, False),
        (["a5", "b5"], 0, True),
        (["a6"], 1, True),
        ([], 2, True),
    ],
)
def test_diagonal_steps_needs_2_guests_in_the_top_half_or_the_big_top(guests, big_top, claimed):
    assert claims("diagonal_steps", fairground(TALL, guests=guests, big_top=big_top)) == claimed


@pytest.mark.parametrize(
    ("picture", "claimed"),
    [
        ("ssss.... 123s....", True),
        ("2ss3.... 1111....", True),
        ("22ss.... 11ss....", False),
        ("ss3s.... 12ss....", False),
        ("ss....s3 12....ss", False),
        ("12ss.... sss3....", False),
    ],
    ids=["row", "far apart", "two edges of one", "corner", "round the edge", "pair"],
)
def test_turn_foundations_needs_an_attraction_that_shares_an_edge_with_two_others(picture, claimed):
    assert claims("turn_foundations", fairground(picture)) == claimed


@pytest.mark.parametrize(("barkers", "claimed"), [(1, False), (2, True), (3, True)])
def test_pass_guests_needs_2_barkers(barkers, claimed):
    assert claims("pass_guests", fairground(TALL, barkers=["a1", "a2", "a3"][:barkers])) == claimed


@pytest.mark.parametrize(
    ("requirement", "has"), [("attractions", 2), ("foundations", 3), ("guests_in_big_top", 4)]
)
def test_a_card_of_your_own_is_data(requirement, has):
    # The turn that `claims` plays lays the third foundation.
    mine = fairground("1s2s.... ssss....", tickets={1: 1}, big_top=4)
    for at_least, claimed in [(has, True), (has + 1, False)]:
        own = {"requirement": requirement, "at_least": at_least, "ability": "pass_guests"}
        assert claims("own", mine, components={"tricks": {"own": own}}) == claimed


# The window

BARKERS_ONLY = {"tricks": ["pass_guests"]}
HIRE = ["move left entrance", "to c1", "barker a1"]


def ready(**fields):
    """A fairground that meets `pass_guests`."""
    return fairground("BBss.... wwws....", **fields)


def nearly(**fields):
    """A fairground that meets `pass_guests` after `HIRE`."""
    return fairground("Bwss.... wwws....", entrances=["left"], **fields)


def test_a_card_is_claimed_as_the_turn_that_meets_it_ends():
    state = after(table(nearly(), options=BARKERS_ONLY), "number 1", *HIRE)
    assert card(state) == ([0], [])


def test_a_card_is_claimed_on_your_own_turn_only():
    state = table(fairground(), ready(), options=BARKERS_ONLY)
    idle(state)
    assert card(state) == ([], [])
    idle(state)
    assert card(state) == ([1], [])


def test_a_pass_ends_a_turn_and_so_claims_a_card():
    mine = fairground(ALL_SITES.replace("ss", "BB", 1))
    state = after(table(mine, options=BARKERS_ONLY, attractions={}), "pass")
    assert card(state) == ([0], [])


def test_an_ability_does_not_work_before_its_card_is_claimed():
    state = table(ready(guests=["c1"]), options=BARKERS_ONLY)
    assert ends(state, 2, "left entrance") == set()
    idle(state)
    idle(state)
    assert ends(state, 2, "left entrance") == {"a1", "b1"}


def test_each_other_player_has_until_the_end_of_their_next_turn():
    options = {**BARKERS_ONLY, "players": 3}
    state = table(ready(), fairground(), nearly(), options=options, round=1)
    idle(state)
    assert card(state) == ([0], [])
    idle(state)
    assert card(state) == ([0], [1])
    play(state, "number 1", *HIRE)
    assert card(state) == ([0, 2], [1])


def test_a_missed_card_is_closed_for_good():
    state = table(ready(), nearly(), options=BARKERS_ONLY)
    for _ in range(3):
        idle(state)
    play(state, "number 2", *HIRE)
    assert len(seen(state, "barkers", 1)) == 2
    assert card(state) == ([0], [1])
    idle(state)
    assert ends(state, 3, "left entrance") == set()


def test_the_window_outlasts_the_round_and_the_claimants_second_turn_running():
    state = table(nearly(numbers_left=[]), ready(numbers_left=[5]), options=BARKERS_ONLY, player=1)
    idle(state)
    assert (state.current_player(), card(state)) == (1, ([1], []))
    idle(state)
    assert (state.current_player(), card(state)) == (0, ([1], []))
    play(state, "number 1", *HIRE)
    assert card(state) == ([0, 1], [])


def test_an_ability_lasts_when_the_requirement_is_no_longer_met():
    state = table(fairground(TALL, guests=["a5", "b5"]), options={"tricks": ["diagonal_steps"]})
    idle(state)
    idle(state)
    play(state, "number 2", "move a5", "to b4")
    idle(state)
    assert card(state) == ([0], [1])
    assert "a1" in ends(state, 3, "b4")


def test_one_turn_can_claim_several_cards():
    mine = fairground("1111.... 222s....", tickets={1: 3, 2: 2})
    state = table(mine, options={"tricks": ["diagonal_tickets", "walk_on_sites", "pass_guests"]})
    idle(state)
    holders = {trick["name"]: trick["claimed_by"] for trick in state.view(0)["tricks"]}
    assert holders == {"diagonal_tickets": [0], "walk_on_sites": [0], "pass_guests": []}


def test_a_card_claimed_on_the_last_turn_counts_at_scoring():
    # Five attractions have no ticket; two of size 3 and one of size 2 have one each.
    picture = "12345s.. ssssss.. 66677788 ssssssss"
    last = fairground(picture, tickets={6: 1, 7: 1, 8: 1}, numbers_left=[5])
    options = {"tricks": ["resize_attraction"]}
    state = table(fairground(numbers_left=[]), last, options=options, round=7, player=1)
    assert state.score_breakdown()[1]["sets"] == 0
    idle(state)
    assert state.is_terminal()
    assert state.score_breakdown()[1]["sets"] == 12


# Abilities. Those of `resize_attraction` are with the scoring.


def test_diagonal_tickets_reach_the_corners_and_give_one_to_each_attraction():
    mine = fairground("1s24.... sw2s.... 3Gss.... ssss....")
    state = after(table(mine, holding=["diagonal_tickets"]), "number 1", "move b2", "to b3")
    assert tickets_on(state, "a4", "c4", "a2", "d4") == [1, 1, 1, 0]


def test_diagonal_tickets_do_not_wrap_round_the_edge():
    mine = fairground("ss....s1 ss....s2 wG....s3 ss....s4")
    state = after(table(mine, holding=["diagonal_tickets"]), "number 1", "move b2", "to a2")
    assert tickets_on(state, "h4", "h3", "h2", "h1") == [0, 0, 0, 0]


def test_walk_on_sites_opens_bare_sites_but_no_attraction_or_empty_slot():
    state = table(fairground("..1w.... ..ss...."), holding=["walk_on_sites"])
    assert ends(state, 5, "left entrance") == {"c1", "d1", "d2"}


def test_walk_on_sites_leaves_the_mallet_under_a_guest_counting():
    state = table(fairground("..ww.... ..sw...."), holding=["walk_on_sites"])
    play(state, "number 1", "move left entrance", "to c1")
    assert state.score_breakdown()[0]["mallets"] == -16


def test_walk_on_sites_is_not_for_barkers():
    state = table(fairground("..sw.... ..ss....", entrances=["left"]), holding=["walk_on_sites"])
    play(state, "number 1", "move left entrance", "to c1")
    assert choices(state, "barker") == {"d2"}


def test_diagonal_steps_need_only_the_cell_stepped_on_to_be_open():
    state = table(fairground("ssws.... ssss.... 1wss.... GGss...."), holding=["diagonal_steps"])
    assert ends(state, 5, "a1") == {"b2"}


def test_a_diagonal_step_is_one_step_and_does_not_wrap_round_the_edge():
    state = table(fairground(ALL_WALKWAYS, guests=["a4", "h6"]), holding=["diagonal_steps"])
    assert ends(state, 1, "a4") == {"a5", "b5", "b4", "a3", "b3"}
    assert ends(state, 1, "h6") == {"g7", "h7", "g6", "g5", "h5"}


def test_diagonal_steps_are_between_cells_of_the_board_only():
    options = {"components": {"board": {"big_top": ["d8"]}}}
    mine = fairground(ALL_WALKWAYS, guests=["c8"])
    state = table(mine, holding=["diagonal_steps"], options=options)
    assert ends(state, 1, "left entrance") == {"c1"}
    assert "big top" not in ends(state, 1, "c8")
    assert "big top" in ends(state, 2, "c8")


def test_turn_foundations_offers_each_quarter_turn():
    state = after(table(holding=["turn_foundations"], railyard=RAILYARD), "number 2", "take 2")
    assert choices(state, "rotate") == {"ss/sw", "ss/ws", "ws/ss", "sw/ss"}
    play(state, "rotate ws/ss", "lay a8")
    assert seen(state, "board")[:2] == ["ws......", "ss......"]


def test_turn_foundations_offers_like_turns_once_and_turns_a_blind_draw_too():
    state = table(holding=["turn_foundations"], railyard=RAILYARD).with_chance("explicit")
    play(state, "number 1", "take 1", "draw ws/sw")
    assert sorted(offered(state)) == ["rotate sw/ws", "rotate ws/sw"]


def test_pass_guests_goes_through_guests_but_does_not_stop_on_them():
    state = table(fairground(AVENUES, guests=["c1", "c2", "c4"]), holding=["pass_guests"])
    assert ends(state, 2, "left entrance") == set()
    assert ends(state, 5, "left entrance") == {"c3", "c5"}


def test_pass_guests_goes_through_a_guest_into_the_big_top():
    state = table(fairground(AVENUES, guests=["c7", "c8"]), holding=["pass_guests"])
    assert ends(state, 2, "c7") == {"big top", "c6", "c5"}


def test_pass_guests_does_not_go_through_barkers():
    state = table(fairground(AVENUES, barkers=["c2"]), holding=["pass_guests"])
    assert ends(state, 5, "left entrance") == {"c1"}


def test_pass_guests_goes_through_a_guest_on_a_site_with_walk_on_sites():
    state = table(fairground("..w1.... ..g1...."), holding=["walk_on_sites", "pass_guests"])
    assert ends(state, 2, "left entrance") == {"c2"}


def test_an_ability_is_its_holders_alone():
    state = table(fairground(), fairground(ALL_SITES), holding=["walk_on_sites"])
    idle(state)
    assert ends(state, 5, "left entrance") == set()
