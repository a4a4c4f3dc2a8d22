"""The paid djinn powers: their common rules, and those that can be used at any time."""

import pytest

from five_tribes.tables import (
    DJINN_ROW,
    OASES,
    OASIS,
    ROW,
    SACRED_PLACE,
    SMALL_MARKET,
    SPARE,
    VILLAGE,
    VILLAGES,
    all_djinns_but,
    arrive,
    choices,
    empty_the_deck,
    gold,
    odds,
    piles,
    position,
    seat,
    selling,
    table,
    targets,
)
from support import play

CHEAP = ["elder", "fakir"]
DEAR = ["two elders", "elder and fakir"]
COSTS = {
    "Anun-Nak": CHEAP,
    "Bouraq": CHEAP,
    "Echidna": DEAR,
    "Enki": CHEAP,
    "Hagis": CHEAP,
    "Iblis": CHEAP,
    "Lamia": CHEAP,
    "Leta": DEAR,
    "Sibittis": DEAR,
    "Sloar": ["fakir"],
    "Utug": DEAR,
}
# Payment: (elders, fakirs)
PAYMENTS = {"elder": (1, 0), "fakir": (0, 1), "two elders": (2, 0), "elder and fakir": (1, 1)}
# Tile 0 has a camel, 1 a palm, 2 a palace; 3, 4 and 5 have the same and a meeple.
CLUTTER = {"meeples": {3: "y", 4: "w", 5: "b", **SPARE}, "palms": [1, 4], "palaces": [2, 5]}
SQUATTER = {"tiles": [0, 3]}


def owner(*djinns, **fields):
    """A player who can pay for any power, several times over."""
    return {"djinns": sorted(djinns), "elders": 4, "cards": {"fakir": 4}, **fields}


def moment_for(djinn, player):
    """A position in which the djinn's power would work."""
    if djinn == "Echidna":
        return arrive("bb", OASIS, player)
    if djinn == "Iblis":
        return arrive("rryy", OASIS, player)
    if djinn in ("Hagis", "Lamia"):
        return arrive("yy", VILLAGE if djinn == "Hagis" else OASIS, player)
    return position(player)


@pytest.mark.parametrize("djinn", COSTS)
def test_the_cost_of_a_power(djinn):
    payments = COSTS[djinn]
    use = f"use {djinn.lower()} paying"
    assert choices(moment_for(djinn, owner(djinn)), "use") == {f"{use} {p}" for p in payments}
    assert choices(moment_for(djinn, {"djinns": [djinn]}), "use") == set()
    for payment in payments:
        elders, fakirs = PAYMENTS[payment]
        cards = {"fakir": fakirs} if fakirs else {}
        state = moment_for(djinn, {"djinns": [djinn], "elders": elders, "cards": cards})
        assert choices(state, "use") == {f"{use} {payment}"}
        play(state, f"{use} {payment}")
        assert (seat(state)["elders"], seat(state)["cards"]) == (0, {})
        assert (table(state)["bag"]["elder"], table(state)["discards"]) == (20, cards)


def test_a_power_works_once_in_each_markers_turn():
    state = position(owner("Enki"), meeples={}, bid_order=[0], turn_order=[0, 1, 1])
    play(state, "use enki paying elder", "target 5")
    assert choices(state) == {"pass"}
    play(state, "pass", "use enki paying elder", "target 5")
    assert table(state)["palms"] == [5, 5]


def test_a_power_works_on_its_owners_turn_only():
    assert choices(position(owner(), owner("Enki")), "use") == set()


def test_a_power_works_as_soon_as_it_is_summoned_for_a_separate_payment():
    state = arrive("www", SACRED_PLACE, djinn_row=["Enki"])
    play(state, "summon enki paying two elders", "use enki paying elder", "target 5")
    assert (seat(state)["elders"], table(state)["palms"]) == (0, [5])


@pytest.mark.parametrize(
    ("letter", "tribe", "actions"),
    [("b", "builder", ["build"]), ("r", "assassin", ["kill assassin on 13", "claim"])],
)
def test_powers_work_at_four_moments_of_a_turn(letter, tribe, actions):
    meeples = {14: letter * 3, OASIS: letter, **SPARE}
    player = {"djinns": ["Enki"], "elders": 1}
    state = position(player, meeples=meeples, options={"optional_claim": True})
    steps = ["lift 14", f"land {tribe} on {OASIS}", f"drop {tribe} left", "claim"]
    steps += [*actions, "place palm", "end turn"]
    moments = []
    for step in steps:
        if choices(state, "use"):
            moments.append(state.phase())
        play(state, step)
    assert moments == ["lifting", f"{tribe}s", "tile action", "sale"]


def test_anun_nak_fills_a_bare_tile_chosen_before_the_draw():
    state = position(owner("Anun-Nak"), SQUATTER, explicit=True, **CLUTTER)
    play(state, "use anun-nak paying fakir")
    assert targets(state) == list(range(6, 28))
    play(state, "target 9")
    assert odds(state)["draw assassin"] == pytest.approx(18 / 81)
    play(state, "draw assassin", "draw vizier", "draw assassin")
    assert (piles(state)[9], state.current_player()) == ("yrr", 0)


def crowded(bag):
    """Meeples such that the bag holds only `bag` builders, given four elders in hand."""
    return {0: "y" * 16, 1: "w" * 16, 2: "g" * 18, 3: "r" * 18, 4: "b" * (18 - bag)}


def test_anun_nak_can_draw_the_elder_paid_and_takes_what_a_short_bag_has():
    state = position(owner("Anun-Nak"), meeples=crowded(bag=1), explicit=True)
    play(state, "use anun-nak paying elder", "target 9")
    assert odds(state) == {"draw elder": 0.5, "draw builder": 0.5}
    play(state, "draw elder", "draw builder")
    assert (piles(state)[9], state.current_player()) == ("wb", 0)


def test_anun_nak_needs_a_meeple_in_the_bag():
    assert choices(position(owner("Anun-Nak"), meeples=crowded(bag=0)), "use") == set()


def test_anun_nak_and_leta_need_a_bare_tile():
    state = position(owner("Anun-Nak", "Leta"), meeples=dict(enumerate("ywgbr" * 6)))
    assert choices(state, "use") == set()


def test_anun_nak_can_give_a_stuck_player_a_move_that_must_be_made():
    state = position(owner("Anun-Nak"), meeples={10: "y"}, explicit=True)
    play(state, "use anun-nak paying elder", "target 11", *["draw vizier"] * 3)
    assert choices(state) == {"lift 10", "lift 11"}


BUILDERS = pytest.mark.parametrize(
    ("djinn", "pieces", "sites", "supply"),
    [("Bouraq", "palaces", VILLAGES, 10), ("Enki", "palms", OASES, 12)],
)


@BUILDERS
def test_bouraq_and_enki_build_on_anyones_tile(djinn, pieces, sites, supply):
    state = position(owner(djinn, tiles=sites[:1]), {"tiles": sites[1:2]})
    play(state, f"use {djinn.lower()} paying elder")
    assert targets(state) == sites
    play(state, f"target {sites[1]}")
    assert table(state)[pieces] == [sites[1]]


@BUILDERS
def test_bouraq_and_enki_need_a_piece_in_the_supply(djinn, pieces, sites, supply):
    assert choices(position(owner(djinn), **{pieces: [1] * (supply - 1)}), "use")
    assert not choices(position(owner(djinn), **{pieces: [1] * supply}), "use")


def test_bouraq_can_take_the_last_palace_from_the_village():
    state = arrive("yy", VILLAGE, owner("Bouraq", "Hagis"), palaces=[1] * 9)
    play(state, "use bouraq paying elder", "target 20")
    assert (table(state)["palaces"], state.current_player()) == ([1] * 9 + [20], 1)


def test_hagis_moves_a_villages_palace_to_any_of_eight_neighbours():
    state = arrive("yy", 20, owner("Hagis"), {"tiles": [13]})
    assert choices(state) == {"place palace", "use hagis paying elder", "use hagis paying fakir"}
    play(state, "use hagis paying elder")
    assert targets(state) == [13, 14, 15, 19, 21, 25, 26, 27]
    play(state, "target 13")
    assert (table(state)["palaces"], state.current_player()) == ([13], 1)


def test_lamia_moves_an_oasis_palm_to_any_of_eight_neighbours():
    state = arrive("yy", OASIS, owner("Lamia"))
    assert choices(state) == {"place palm", "use lamia paying elder", "use lamia paying fakir"}
    play(state, "use lamia paying fakir")
    assert targets(state) == [1, 2, 3, 7, 9, 13, 14, 15]
    play(state, "target 15")
    assert (table(state)["palms"], state.current_player()) == ([15], 1)


def test_hagis_stops_at_the_edge():
    state = arrive("yy", VILLAGE, owner("Hagis"))
    play(state, "use hagis paying elder")
    assert targets(state) == [0, 1, 7, 12, 13]


def test_hagis_and_lamia_need_their_own_piece():
    assert choices(position(owner("Hagis", "Lamia")), "use") == set()
    assert arrive("yy", OASIS, owner("Hagis")).current_player() == 1
    assert arrive("yy", VILLAGE, owner("Lamia")).current_player() == 1


def test_bouraq_chains_with_hagis_and_each_works_once():
    meeples = {7: "y", VILLAGE: "y", **SPARE}
    state = position(owner("Bouraq", "Hagis"), {"djinns": ["Monkir"]}, meeples=meeples)
    play(state, "use bouraq paying elder", "use hagis paying elder", "target 27")
    assert (table(state)["palaces"], seat(state)["elders"], gold(state)) == ([27], 2, [50, 52])
    assert choices(state, "use") == set()
    play(state, "lift 7", f"land vizier on {VILLAGE}")
    assert (table(state)["palaces"], state.current_player()) == ([VILLAGE, 27], 1)


def test_enki_chains_with_lamia():
    state = position(owner("Enki", "Lamia"))
    play(state, "use enki paying elder", "use lamia paying fakir")
    # An oasis qualifies only as the neighbour of another.
    assert targets(state) == sorted(set(range(30)) - {0, 5, 24, 26, 27})
    play(state, "target 1")
    assert table(state)["palms"] == [1]
    assert (seat(state)["elders"], seat(state)["cards"]) == (3, {"fakir": 3})


def test_leta_takes_a_bare_tile_without_its_action():
    state = position(owner("Leta"), SQUATTER, **CLUTTER)
    play(state, "use leta paying two elders")
    assert targets(state) == list(range(6, 28))
    play(state, f"target {OASIS}")
    assert (seat(state)["tiles"], seat(state)["camels"]) == ([OASIS], 10)
    assert (table(state)["palms"], state.phase()) == (CLUTTER["palms"], "lifting")


@pytest.mark.parametrize("count", [1, 2, 4, 8])
@pytest.mark.parametrize("piece", ["palms", "palaces"])
def test_any_number_of_pieces_keeps_leta_off_a_tile(piece, count):
    state = position(owner("Leta"), **{piece: [0] * count})
    play(state, "use leta paying two elders")
    assert targets(state) == list(range(1, 28))


def test_utug_takes_a_tile_with_only_meeples_and_leaves_them():
    state = position(owner("Utug"), SQUATTER, **CLUTTER)
    play(state, "use utug paying two elders")
    assert targets(state) == [28, 29]
    play(state, "target 29")
    assert (seat(state)["tiles"], piles(state)) == ([29], CLUTTER["meeples"])
    assert table(state)["palaces"] == CLUTTER["palaces"]


def test_utug_needs_a_meeple():
    assert choices(position(owner("Utug"), meeples={}), "use") == set()


@pytest.mark.parametrize(("first", "tile"), [("leta", 0), ("utug", 29)])
def test_leta_and_utug_can_place_the_last_camel_and_no_more(first, tile):
    state = position(owner("Leta", "Utug", tiles=list(range(12, 22))))
    play(state, f"use {first} paying two elders", f"target {tile}")
    assert table(state)["last_round"]
    assert choices(state, "use") == set()


def test_sibittis_keeps_one_of_three_from_the_pile_and_it_works_at_once():
    state = position(owner("Sibittis"), explicit=True)
    play(state, "use sibittis paying two elders")
    pile = all_djinns_but("Sibittis", *DJINN_ROW)
    assert choices(state) == {f"draw {djinn.lower()}" for djinn in pile}
    play(state, "draw utug", "draw enki", "draw boaz")
    assert choices(state) == {"keep boaz", "keep enki", "keep utug"}
    play(state, "keep enki")
    assert seat(state)["djinns"] == ["Enki", "Sibittis"]
    assert table(state)["djinn_discards"] == ["Boaz", "Utug"]
    assert table(state)["djinn_row"] == DJINN_ROW
    assert choices(state, "use") == {"use enki paying elder", "use enki paying fakir"}


def test_sibittis_reshuffles_in_mid_draw():
    discards = all_djinns_but("Sibittis", "Utug", *DJINN_ROW)
    state = position(owner("Sibittis"), djinn_discards=discards, explicit=True)
    play(state, "use sibittis paying two elders")
    assert odds(state) == {"draw utug": 1}
    play(state, "draw utug")
    assert choices(state) == {f"draw {djinn.lower()}" for djinn in discards}
    assert state.view(1)["turn"]["offer"] == ["Utug"]


def test_sibittis_draws_what_is_left():
    rival = {"djinns": all_djinns_but("Sibittis", "Leta", "Utug")}
    state = position(owner("Sibittis"), rival, djinn_discards=["Leta"])
    play(state, "use sibittis paying two elders")
    assert choices(state) == {"keep leta", "keep utug"}


def test_sibittis_does_not_draw_from_the_row():
    rival = {"djinns": all_djinns_but("Sibittis", *DJINN_ROW)}
    assert choices(position(owner("Sibittis"), rival), "use") == set()


def test_sloar_draws_from_the_pile():
    state = position(owner("Sloar"), explicit=True)
    play(state, "use sloar paying fakir")
    assert odds(state)["draw fakir"] == pytest.approx(12 / 41)
    play(state, "draw ivory")
    assert (seat(state)["hidden_cards"], table(state)["row"]) == ({"ivory": 1}, ROW)


def test_sloar_can_draw_back_the_fakir_paid():
    rival = {"cards": empty_the_deck("fakir", *ROW)}
    state = position({"djinns": ["Sloar"], "cards": {"fakir": 1}}, rival, explicit=True)
    play(state, "use sloar paying fakir")
    assert odds(state) == {"draw fakir": 1}


def test_sloars_card_can_be_sold_in_the_same_turn():
    state = selling({"djinns": ["Sloar"], "cards": {"fakir": 1, "fish": 1}}, explicit=True)
    play(state, "use sloar paying fakir", "draw ivory", "sell ivory", "sell fish")
    assert gold(state) == [53, 50]


def test_sloars_fakir_can_build_in_the_same_turn():
    player = {"djinns": ["Sloar"], "cards": {"fakir": 1}}
    state = arrive("bb", SMALL_MARKET, player, explicit=True)
    play(state, "use sloar paying fakir", "draw fakir", "build with 1 fakir")
    assert gold(state) == [62, 50]
