"""The actions of the five tribes."""

import pytest

from five_tribes.tables import (
    OASIS,
    ROW,
    SACRED_PLACE,
    SMALL_MARKET,
    SPARE,
    arrive,
    choices,
    gold,
    piles,
    position,
    seat,
    table,
)
from support import play

# Builders at 1, 2, 3, 4 and 5 steps from the sacred place on tile 1.
LADDER = {7: "b", 13: "b", 19: "b", 25: "b", 26: "b"}


def test_viziers_are_kept():
    state = arrive("yyy", SACRED_PLACE, {"viziers": 1})
    assert seat(state)["viziers"] == 4
    assert table(state)["bag"]["vizier"] == 12


def test_elders_are_kept():
    state = arrive("www", OASIS, {"elders": 1})
    assert seat(state)["elders"] == 4
    assert table(state)["bag"]["elder"] == 16


def test_merchants_take_the_front_of_the_row_even_on_an_opponents_oasis():
    state = arrive("ggg", OASIS, {}, {"tiles": [OASIS]})
    assert seat(state)["cards"] == {"fish": 1, "wheat": 1, "fakir": 1}
    assert table(state)["row"] == ROW[3:]
    assert table(state)["bag"]["merchant"] == 16
    assert table(state)["palms"] == [OASIS]
    assert (seat(state, 0)["tiles"], seat(state, 1)["tiles"]) == ([], [OASIS])


@pytest.mark.parametrize(("row", "cards"), [(["silk", "silk"], {"silk": 2}), ([], {})])
def test_merchants_take_what_a_short_row_has(row, cards):
    state = arrive("ggg", OASIS, row=row)
    assert (seat(state)["cards"], table(state)["row"]) == (cards, [])


@pytest.mark.parametrize(
    ("end", "blue"),
    [(0, 3), (7, 4), (20, 5), (12, 2), (4, 1)],
    ids=["corner", "diagonals", "the end tile counts", "no wrapping", "edge"],
)
def test_builders_earn_for_each_blue_tile_around(end, blue):
    state = arrive("bbb", end, {}, {"tiles": [1, 21]})
    assert gold(state) == [50 + 3 * blue, 50]
    assert table(state)["bag"]["builder"] == 18


def test_fakirs_count_as_builders():
    state = arrive("bbb", SMALL_MARKET, {"cards": {"fakir": 2}})
    assert choices(state) == {"build", "build with 1 fakir", "build with 2 fakirs"}
    play(state, "build with 2 fakirs")
    assert gold(state) == [70, 50]
    assert (seat(state)["cards"], table(state)["discards"]) == ({}, {"fakir": 2})


def test_builders_gold_can_pay_at_the_market():
    state = arrive("bb", SMALL_MARKET, {"gold": 0})
    play(state, "buy card 1")
    assert gold(state) == [5, 50]


def test_assassins_reach_as_many_steps_as_they_number():
    state = arrive("rrr", SACRED_PLACE, others=LADDER)
    assert choices(state) == {f"kill builder on {tile}" for tile in (7, 13, 19)}


def test_assassins_count_a_diagonal_as_two_steps():
    state = arrive("rr", SACRED_PLACE, others={8: "y", 15: "y", 9: "y"})
    assert choices(state) == {"kill vizier on 8"}


def test_assassins_kill_one_meeple_of_any_colour():
    state = arrive("rr", SACRED_PLACE, others={0: "yywgbr"})
    tribes = ["vizier", "elder", "merchant", "builder", "assassin"]
    assert choices(state) == {f"kill {tribe} on 0" for tribe in tribes}
    play(state, "kill vizier on 0")
    assert piles(state) == {0: "ywgbr"}
    assert (table(state)["bag"]["vizier"], table(state)["bag"]["assassin"]) == (15, 17)
    assert (seat(state)["viziers"], seat(state)["tiles"]) == (0, [SACRED_PLACE])


@pytest.mark.parametrize(("tile", "left"), [(7, 2), (13, 2), (19, 1), (25, 0)])
def test_each_fakir_adds_a_step_to_the_range(tile, left):
    state = arrive("rr", SACRED_PLACE, {"cards": {"fakir": 2}}, others=LADDER)
    assert choices(state) == {f"kill builder on {tile}" for tile in (7, 13, 19, 25)}
    play(state, f"kill builder on {tile}")
    assert seat(state)["cards"].get("fakir", 0) == left
    assert table(state)["discards"].get("fakir", 0) == 2 - left


def test_assassins_may_kill_on_their_own_tile_and_so_take_it():
    state = arrive("rry", SACRED_PLACE)
    assert choices(state) == {"kill vizier on 1"}
    play(state, "kill vizier on 1")
    assert seat(state)["tiles"] == [SACRED_PLACE]


def test_a_kill_that_needs_fakirs_is_optional():
    state = arrive("rr", SACRED_PLACE, {"cards": {"fakir": 1}}, others={19: "b", **SPARE})
    assert choices(state) == {"kill builder on 19", "pass"}
    play(state, "pass")
    assert (seat(state)["cards"], piles(state)[19]) == ({"fakir": 1}, "b")


def test_assassins_without_a_victim_do_nothing():
    state = arrive("rr", SACRED_PLACE, {"viziers": 1, "elders": 1})
    assert (state.phase(), state.current_player()) == ("lifting", 1)
    assert (seat(state)["viziers"], seat(state)["elders"]) == (1, 1)


def test_assassins_must_kill_an_opponents_meeple_if_there_is_no_other():
    state = arrive("rr", SACRED_PLACE, {"viziers": 1}, {"viziers": 2}, {}, {"elders": 1})
    assert choices(state) == {"kill vizier of player +1", "kill elder of player +3"}
    play(state, "kill elder of player +3")
    assert (seat(state, 3)["elders"], table(state)["bag"]["elder"]) == (0, 20)


def test_opponents_are_counted_from_the_mover():
    state = arrive("rr", SACRED_PLACE, {"viziers": 1}, {"elders": 1}, {}, player=2)
    assert choices(state) == {"kill vizier of player +1", "kill elder of player +2"}
    play(state, "kill vizier of player +1")
    assert seat(state, 0)["viziers"] == 0


def test_a_kill_can_win_a_second_tile_but_not_its_action():
    state = position(meeples={1: "r", 2: "r", OASIS: "w", **SPARE})
    play(state, "lift 1", "land assassin on 2", f"kill elder on {OASIS}")
    assert (seat(state)["tiles"], seat(state)["camels"]) == ([2, OASIS], 9)
    assert table(state)["palms"] == []


def test_a_kill_does_not_win_an_owned_tile():
    state = arrive("rr", SACRED_PLACE, {}, {"tiles": [0]}, others={0: "y"})
    play(state, "kill vizier on 0")
    assert (seat(state, 0)["tiles"], seat(state, 1)["tiles"]) == ([SACRED_PLACE], [0])
