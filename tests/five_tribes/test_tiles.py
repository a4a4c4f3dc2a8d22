"""The actions of the five kinds of tile, and the sale."""

from itertools import combinations

import pytest

from five_tribes.tables import (
    DJINN_ROW,
    GOODS,
    LARGE_MARKET,
    OASIS,
    ROW,
    SACRED_PLACE,
    SMALL_MARKET,
    VILLAGE,
    arrive,
    choices,
    gold,
    one_each,
    seat,
    selling,
    table,
)
from support import play

BUILDINGS = pytest.mark.parametrize(
    ("tile", "pieces", "supply"), [(VILLAGE, "palaces", 10), (OASIS, "palms", 12)]
)


@BUILDINGS
def test_a_piece_is_built_even_for_an_opponent(tile, pieces, supply):
    state = arrive("yy", tile, {}, {"tiles": [tile]})
    assert table(state)[pieces] == [tile]
    assert state.current_player() == 1


@BUILDINGS
def test_one_tile_can_hold_the_whole_supply(tile, pieces, supply):
    state = arrive("yyb", tile, **{pieces: [tile] * (supply - 1)})
    assert table(state)[pieces] == [tile] * supply


@BUILDINGS
def test_nothing_is_built_from_an_empty_supply(tile, pieces, supply):
    state = arrive("yy", tile, **{pieces: [0] * supply})
    assert table(state)[pieces] == [0] * supply
    assert state.current_player() == 1


def test_a_small_market_sells_one_of_the_first_three_cards():
    state = arrive("yy", SMALL_MARKET)
    assert choices(state) == {"buy card 1", "buy card 2", "buy card 3", "pass"}
    play(state, "buy card 2")
    assert (gold(state), seat(state)["cards"]) == ([47, 50], {"wheat": 1})
    assert table(state)["row"] == [ROW[0], *ROW[2:]]
    assert choices(state, "buy") == set()


def test_a_fakir_is_bought_like_any_card():
    state = arrive("yy", SMALL_MARKET)
    play(state, "buy card 3")
    assert seat(state)["cards"] == {"fakir": 1}


def test_a_large_market_sells_two_of_the_first_six_cards():
    state = arrive("yy", LARGE_MARKET)
    pairs = {f"buy cards {a} and {b}" for a, b in combinations(range(1, 7), 2)}
    assert choices(state) == pairs | {"pass"}
    play(state, "buy cards 2 and 6")
    assert (gold(state), seat(state)["cards"]) == ([44, 50], {"wheat": 1, "spice": 1})
    assert table(state)["row"] == ["fish", "fakir", "pottery", "silk", "papyrus", "gold", "fakir"]


def test_a_large_market_sells_no_single_card_while_it_has_two():
    assert choices(arrive("yy", LARGE_MARKET, row=ROW[:2])) == {"buy cards 1 and 2", "pass"}


def test_a_large_market_charges_in_full_for_the_last_card():
    state = arrive("yy", LARGE_MARKET, row=["silk"])
    assert choices(state) == {"buy card 1", "pass"}
    play(state, "buy card 1")
    assert (gold(state), seat(state)["cards"]) == ([44, 50], {"silk": 1})


@pytest.mark.parametrize("market", [SMALL_MARKET, LARGE_MARKET])
def test_buying_is_optional(market):
    state = arrive("yy", market)
    play(state, "pass")
    assert (gold(state), table(state)["row"]) == ([50, 50], ROW)


@pytest.mark.parametrize("market", [SMALL_MARKET, LARGE_MARKET])
def test_a_market_with_no_card_is_skipped(market):
    assert arrive("yy", market, row=[]).current_player() == 1


@pytest.mark.parametrize(("market", "price"), [(SMALL_MARKET, 3), (LARGE_MARKET, 6)])
def test_a_market_needs_its_price_in_hand_before_the_sale(market, price):
    assert choices(arrive("yy", market, {"gold": price}), "buy")
    state = arrive("yy", market, {"gold": price - 1, "cards": {"fish": 1}})
    assert choices(state) == {"sell fish", "end turn"}


def test_a_market_sees_the_row_that_the_merchants_leave():
    state = arrive("ggg", SMALL_MARKET)
    play(state, "buy card 3")
    assert seat(state)["cards"] == one_each(["fish", "wheat", "fakir", "spice"])


@pytest.mark.parametrize("tile", [SACRED_PLACE, 15, 18, 26])
def test_elders_just_taken_can_summon_a_djinn(tile):
    state = arrive("ww", tile)
    summonses = {f"summon {djinn.lower()} paying two elders" for djinn in DJINN_ROW}
    assert choices(state) == summonses | {"pass"}
    play(state, "summon jafaar paying two elders")
    assert (seat(state)["djinns"], seat(state)["elders"]) == (["Jafaar"], 0)
    assert table(state)["bag"]["elder"] == 20
    assert table(state)["djinn_row"] == ["Haurvatat", "Shamhat"]


def test_a_fakir_can_stand_in_for_one_elder():
    state = arrive("yy", SACRED_PLACE, {"elders": 1, "cards": {"fakir": 1}})
    play(state, "summon shamhat paying elder and fakir")
    assert (seat(state)["elders"], seat(state)["cards"]) == (0, {})
    assert table(state)["discards"] == {"fakir": 1}


@pytest.mark.parametrize("player", [{"cards": {"fakir": 2}}, {"elders": 1}])
def test_two_fakirs_or_one_elder_summon_nothing(player):
    assert arrive("yy", SACRED_PLACE, player).current_player() == 1


def test_one_djinn_is_summoned_on_a_visit():
    state = arrive("wwww", SACRED_PLACE)
    play(state, "summon jafaar paying two elders")
    assert state.current_player() == 1


def test_summoning_is_optional():
    state = arrive("ww", SACRED_PLACE)
    play(state, "pass")
    assert (seat(state)["elders"], table(state)["djinn_row"]) == (2, DJINN_ROW)


def test_a_sacred_place_with_no_djinn_is_skipped():
    assert arrive("ww", SACRED_PLACE, djinn_row=[]).current_player() == 1


def test_five_goods_sell_for_21_and_the_fakir_stays():
    state = selling({"cards": one_each([*GOODS[:5], "fakir"])})
    assert choices(state) == {"end turn", *(f"sell {good}" for good in GOODS[:5])}
    play(state, *(f"sell {good}" for good in GOODS[:5]))
    assert (gold(state), seat(state)["cards"]) == ([71, 50], {"fakir": 1})
    assert table(state)["discards"] == one_each(GOODS[:5])


def test_a_sale_pays_by_the_scoring_table():
    state = selling({"gold": 0, "cards": one_each(GOODS)})
    earned = []
    for good in GOODS:
        play(state, f"sell {good}")
        earned.append(seat(state)["gold"])
    assert earned == [1, 3, 7, 13, 21, 30, 40, 50, 60]


def test_several_sets_can_be_sold_at_once():
    state = selling({"cards": {"silk": 1, "fish": 2, "wheat": 3}})
    play(state, "sell silk", "sell fish", "sell fish", "sell wheat", "sell wheat", "end turn")
    assert (gold(state), seat(state)["cards"]) == ([50 + 7 + 3, 50], {"wheat": 1})


def test_selling_is_optional():
    state = selling({"cards": {"fish": 1}})
    play(state, "end turn")
    assert (gold(state), seat(state)["cards"]) == ([50, 50], {"fish": 1})


def test_a_set_does_not_carry_over_to_the_next_turn():
    player = {"cards": {"silk": 1, "fish": 1}}
    state = selling(player, meeples={}, bid_order=[0], turn_order=[0, 1, 1])
    play(state, "sell silk", "end turn", "pass", "sell fish")
    assert gold(state) == [52, 50]


def test_al_amin_does_not_help_a_sale():
    state = selling({"djinns": ["Al-Amin"], "cards": {"fish": 1, "fakir": 2}})
    play(state, "sell fish")
    assert (gold(state), state.current_player()) == ([51, 50], 1)
