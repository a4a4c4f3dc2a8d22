"""Bidding for turn order, Kumarbi included."""

from itertools import combinations

import pytest

from five_tribes.tables import auction, choices, gold, one_each, seat, table
from support import play

SLOTS = [0, 1, 3, 5, 8, 12, 18]
THREE_GOODS = ["silk", "fish", "wheat"]


def bids(*slots):
    return {f"bid {slot}" for slot in slots}


def playing_order(state):
    """The round's order, read as its first turn begins."""
    assert state.phase() == "lifting"
    return [state.current_player(), *table(state)["turn_order"]]


def zeros_full(last_bidder):
    state = auction({}, {}, {}, last_bidder)
    play(state, "bid 0", "bid 0", "bid 0")
    return state


@pytest.mark.parametrize("slot", SLOTS)
def test_a_bid_is_paid_at_once(slot):
    state = auction()
    assert choices(state) == bids(*SLOTS)
    play(state, f"bid {slot}")
    assert gold(state) == [50 - slot, 50]
    assert state.current_player() == 1


def test_a_paid_slot_holds_one_marker_and_lower_ones_stay_open():
    state = auction()
    play(state, "bid 5")
    assert choices(state) == bids(0, 1, 3, 8, 12, 18)


def test_the_dearest_slot_plays_first():
    state = auction({}, {}, {}, {})
    play(state, "bid 3", "bid 0", "bid 12", "bid 5")
    assert playing_order(state) == [2, 3, 0, 1]


def test_zero_bids_play_in_reverse():
    state = auction({}, {}, {}, bid_order=[1, 2, 0])
    play(state, "bid 0", "bid 0", "bid 0")
    assert playing_order(state) == [0, 2, 1]


def test_the_fourth_marker_must_pay_and_so_plays_first():
    state = zeros_full({})
    assert choices(state) == bids(*SLOTS[1:])
    play(state, "bid 1")
    assert playing_order(state) == [3, 2, 1, 0]


def test_two_players_bid_with_two_markers_each():
    state = auction(bid_order=[0, 1, 0, 1])
    play(state, "bid 0", "bid 0", "bid 1")
    assert choices(state) == bids(0, 3, 5, 8, 12, 18)
    play(state, "bid 0")
    assert playing_order(state) == [0, 1, 1, 0]
    assert gold(state) == [49, 50]


def test_each_marker_pays_and_turns_may_run_back_to_back():
    state = auction(bid_order=[0, 1, 1, 0], meeples={0: "y", 1: "y", 28: "g", 29: "g"})
    play(state, "bid 5", "bid 0", "bid 0", "bid 3")
    assert gold(state) == [42, 50]
    turn = state.turn_number()
    play(state, "lift 0", "land vizier on 1")
    assert (state.phase(), state.current_player(), state.turn_number()) == ("lifting", 0, turn + 1)


def test_the_playing_order_is_the_next_bidding_order():
    pairs = {0: "y", 1: "yy", 12: "w", 6: "ww", 14: "b", 20: "bb", 28: "g", 29: "g"}
    state = auction({}, {}, {}, meeples=pairs)
    play(state, "bid 1", "bid 0", "bid 3")
    play(state, "lift 0", "land vizier on 1", "lift 12", "land elder on 6")
    play(state, "lift 14", "land builder on 20")
    assert (state.phase(), table(state)["round"]) == ("bidding", 2)
    assert table(state)["bid_order"] == [2, 0, 1]


def test_a_slot_must_be_affordable():
    assert choices(auction({"gold": 5})) == bids(0, 1, 3, 5)


def test_goods_cannot_be_sold_while_a_bid_is_affordable():
    assert choices(auction({"gold": 0, "cards": {"fish": 1}})) == bids(0)
    assert choices(zeros_full({"gold": 1, "cards": {"fish": 1}})) == bids(1)


def test_a_forced_bid_is_funded_by_selling_goods():
    state = zeros_full({"gold": 0, "cards": one_each([*THREE_GOODS, "fakir"])})
    assert choices(state) == {"sell silk", "sell fish", "sell wheat"}
    play(state, "sell fish")
    assert seat(state, 3)["gold"] == 1
    assert choices(state, "bid") == bids(1)
    play(state, "bid 1")
    assert playing_order(state) == [3, 2, 1, 0]
    assert seat(state, 3)["cards"] == one_each(["silk", "wheat", "fakir"])


@pytest.mark.parametrize(
    "goods",
    [goods for size in (1, 2, 3) for goods in combinations(THREE_GOODS, size)],
    ids=" ".join,
)
def test_any_of_seven_sets_can_fund_a_forced_bid(goods):
    state = zeros_full({"gold": 0, "cards": one_each([*THREE_GOODS, "fakir"])})
    play(state, *(f"sell {good}" for good in goods))
    raised = {1: 1, 2: 3, 3: 7}[len(goods)]
    assert seat(state, 3)["gold"] == raised
    assert choices(state, "bid") == bids(*(slot for slot in SLOTS[1:] if slot <= raised))


def test_a_bidder_with_nothing_pays_nothing_and_plays_last():
    state = zeros_full({"gold": 0, "cards": {"fakir": 1}})
    assert choices(state) == {"pass"}
    play(state, "pass")
    assert playing_order(state) == [2, 1, 0, 3]
    assert gold(state) == [50, 50, 50, 0]


def test_kumarbi_lowers_the_price_but_not_the_slot():
    state = auction({"djinns": ["Kumarbi"], "cards": {"fakir": 2}}, {}, {})
    play(state, "bid 8 with 2 fakirs")
    assert gold(state) == [47, 50, 50]
    assert table(state)["discards"] == {"fakir": 2}
    assert choices(state) == bids(0, 1, 3, 5, 12, 18)
    play(state, "bid 5", "bid 3")
    assert playing_order(state) == [0, 1, 2]


@pytest.mark.parametrize(("fakirs", "price"), [(2, 8), (3, 5), (4, 3), (5, 1), (6, 0)])
def test_kumarbi_walks_down_the_track(fakirs, price):
    state = auction({"djinns": ["Kumarbi"], "cards": {"fakir": 7}})
    play(state, f"bid 18 with {fakirs} fakirs")
    assert gold(state) == [50 - price, 50]


def test_kumarbi_never_goes_below_zero():
    state = auction({"djinns": ["Kumarbi"], "cards": {"fakir": 7}})
    assert choices(state, "bid 0") == {"bid 0"}
    assert choices(state, "bid 3") == {"bid 3", "bid 3 with 1 fakir", "bid 3 with 2 fakirs"}


def test_kumarbi_leaves_the_zero_slots_free():
    state = auction({"djinns": ["Kumarbi"], "cards": {"fakir": 1}}, {}, {}, {})
    play(state, "bid 1 with 1 fakir", "bid 0", "bid 0", "bid 0")
    assert playing_order(state) == [0, 3, 2, 1]
    assert gold(state) == [50] * 4


def test_kumarbi_serves_each_marker():
    state = auction({"djinns": ["Kumarbi"], "cards": {"fakir": 2}}, bid_order=[0, 0, 1, 1])
    play(state, "bid 18 with 1 fakir", "bid 12 with 1 fakir")
    assert gold(state) == [50 - 12 - 8, 50]


def test_kumarbi_pays_a_forced_bid_before_goods_can():
    cards = one_each([*THREE_GOODS, "fakir"])
    state = zeros_full({"gold": 0, "cards": cards, "djinns": ["Kumarbi"]})
    assert choices(state) == {"bid 1 with 1 fakir"}


def test_fakirs_do_not_lower_a_bid_without_kumarbi():
    assert choices(auction({"cards": {"fakir": 3}}, {"djinns": ["Kumarbi"]})) == bids(*SLOTS)


def test_no_power_works_during_bidding():
    state = auction({"djinns": ["Enki", "Sloar"], "elders": 2, "cards": {"fakir": 1}})
    assert choices(state) == bids(*SLOTS)
