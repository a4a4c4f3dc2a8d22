"""The djinns that react to play or change a tribe's action."""

import pytest

from five_tribes.tables import (
    OASIS,
    ROW,
    SACRED_PLACE,
    SMALL_MARKET,
    SPARE,
    VILLAGE,
    arrive,
    choices,
    empty_the_deck,
    gold,
    odds,
    piles,
    position,
    seat,
    table,
)
from support import play

# Who owns the djinn, and the gold of three players after player 0 has triggered it once.
TRIGGERED = pytest.mark.parametrize(
    ("holder", "purses"), [(0, [51, 50, 50]), (2, [50, 50, 52])], ids=["mover", "opponent"]
)


def having(*djinns, **fields):
    return {"djinns": sorted(djinns), **fields}


def three_players(holder, djinn, **fields):
    return [having(djinn, **fields) if player == holder else {} for player in range(3)]


def assassins(victims, *players, **fields):
    """Two assassins have taken the sacred place on tile 1."""
    return arrive("rr", SACRED_PLACE, *players, others={**victims, **SPARE}, **fields)


@TRIGGERED
def test_baal_pays_when_a_djinn_is_summoned(holder, purses):
    state = arrive("ww", SACRED_PLACE, *three_players(holder, "Ba'al"))
    play(state, "summon jafaar paying two elders")
    assert gold(state) == purses


def test_baal_pays_for_the_next_djinn_but_not_for_itself():
    fields = {"djinn_row": ["Ba'al", "Boaz"], "bid_order": [0], "turn_order": [0, 1, 1]}
    state = arrive("ww", SACRED_PLACE, others={14: "w", 15: "w"}, **fields)
    play(state, "summon ba'al paying two elders")
    assert gold(state) == [50, 50]
    play(state, "lift 14", "land elder on 15", "summon boaz paying two elders")
    assert gold(state) == [51, 50]


@pytest.mark.parametrize(
    ("owned", "kept", "earned"),
    [(["Ba'al"], "boaz", 1), ([], "ba'al", 0)],
    ids=["another", "itself"],
)
def test_baal_and_a_djinn_kept_through_sibittis(owned, kept, earned):
    state = position(having("Sibittis", *owned, elders=2), explicit=True)
    play(state, "use sibittis paying two elders", f"draw {kept}", "draw leta", "draw utug")
    play(state, f"keep {kept}")
    assert gold(state) == [50 + earned, 50]


def test_boaz_guards_held_meeples_but_not_those_on_tiles():
    guarded = having("Boaz", viziers=1, elders=1, tiles=[0])
    state = assassins({0: "y"}, {}, guarded, {"elders": 1})
    assert choices(state) == {"kill vizier on 0", "kill elder of player +2"}


def test_boaz_stops_iblis_and_kandicha():
    state = assassins({}, having("Iblis", "Kandicha", elders=1), having("Boaz", viziers=2))
    assert (state.current_player(), seat(state, 1)["viziers"]) == (1, 2)


def test_marid_and_boaz_against_an_assassin():
    rival = having("Boaz", "Marid", elders=1, tiles=[SACRED_PLACE])
    state = assassins({0: "y"}, {}, rival)
    assert (gold(state), choices(state)) == ([50, 52], {"kill vizier on 0"})


def test_echidna_doubles_the_builders():
    state = arrive("bbb", SMALL_MARKET, having("Echidna", elders=2))
    play(state, "use echidna paying two elders")
    assert gold(state) == [50 + 24, 50]


def test_echidna_doubles_the_fakirs_too():
    state = arrive("bbbb", 20, having("Echidna", elders=2, cards={"fakir": 2}))
    play(state, "use echidna paying two elders", "build with 2 fakirs")
    assert gold(state) == [50 + 60, 50]


def test_echidnas_fakir_does_not_build():
    state = arrive("bb", SMALL_MARKET, having("Echidna", elders=1, cards={"fakir": 2}))
    play(state, "use echidna paying elder and fakir")
    assert choices(state) == {"build", "build with 1 fakir"}


def test_echidna_must_be_paid_to_work():
    state = arrive("bbb", SMALL_MARKET, having("Echidna", elders=2))
    play(state, "build")
    assert (gold(state), choices(state, "use")) == ([50 + 12, 50], set())


def test_iblis_kills_two_of_any_colours_on_one_tile():
    state = assassins({0: "ywb", 7: "g"}, having("Iblis", elders=1), {"viziers": 1})
    play(state, "use iblis paying elder", "kill builder on 0")
    assert choices(state) == {"kill vizier on 0", "kill elder on 0"}
    play(state, "kill elder on 0")
    assert (piles(state)[0], state.current_player()) == ("y", 1)


def test_iblis_kills_two_of_one_opponent():
    rivals = {"viziers": 1}, {"viziers": 2, "elders": 1}
    state = assassins({0: "y"}, having("Iblis", elders=1), *rivals)
    play(state, "use iblis paying elder", "kill vizier of player +2")
    assert choices(state) == {"kill vizier of player +2", "kill elder of player +2"}
    play(state, "kill elder of player +2")
    assert (seat(state, 2)["viziers"], seat(state, 2)["elders"]) == (1, 0)


@pytest.mark.parametrize("kill", ["kill vizier on 0", "kill vizier of player +1"])
def test_iblis_may_kill_a_lone_victim(kill):
    state = assassins({0: "y", 7: "gg"}, having("Iblis", elders=1), {"viziers": 1})
    play(state, "use iblis paying elder", kill)
    assert (state.current_player(), table(state)["bag"]["vizier"]) == (1, 15)


def test_iblis_pays_for_the_range_once():
    state = assassins({19: "bb"}, having("Iblis", cards={"fakir": 3}))
    play(state, "use iblis paying fakir", "kill builder on 19", "kill builder on 19")
    assert (seat(state)["cards"], seat(state)["tiles"]) == ({"fakir": 1}, [SACRED_PLACE, 19])


def test_iblis_cannot_take_the_fakir_that_the_range_needs():
    state = assassins({19: "bb"}, having("Iblis", elders=1, cards={"fakir": 1}))
    assert choices(state, "use") == {"use iblis paying elder"}


def test_iblis_must_be_paid_to_work():
    state = assassins({0: "yy"}, having("Iblis", elders=1))
    play(state, "kill vizier on 0")
    assert (piles(state)[0], state.current_player()) == ("y", 1)


def test_the_end_is_not_tested_between_iblis_kills():
    # No sowing is legal with "yw" on tile 0, but one is with "yyw" or "y".
    victims = {0: "yyw", 6: "yg"}
    state = arrive("rr", SACRED_PLACE, having("Iblis", elders=1), others=victims)
    play(state, "use iblis paying elder", "kill vizier on 0", "kill elder on 0")
    assert not table(state)["last_round"]


@pytest.mark.parametrize(("letter", "tribe"), [("y", "vizier"), ("w", "elder")])
def test_kandicha_keeps_a_vizier_or_an_elder(letter, tribe):
    for kill in (f"kill {tribe} on 0", f"kill {tribe} of player +1"):
        state = assassins({0: letter}, having("Kandicha"), {f"{tribe}s": 1})
        bag = table(state)["bag"]
        play(state, kill)
        assert (seat(state)[f"{tribe}s"], table(state)["bag"]) == (1, bag)


def test_kandichas_builder_earns_around_the_victim_and_nothing_raises_it():
    player = having("Echidna", "Kandicha", elders=2, cards={"fakir": 3})
    state = assassins({20: "b"}, player)
    assert choices(state, "use") == set()
    play(state, "kill builder on 20")
    assert (gold(state), table(state)["bag"]["builder"]) == ([55, 50], 18)


def test_kandichas_merchant_draws_a_hidden_card():
    state = assassins({0: "g"}, having("Kandicha"), explicit=True)
    play(state, "kill merchant on 0", "draw silk")
    assert (seat(state)["hidden_cards"], table(state)["row"]) == ({"silk": 1}, ROW)
    assert (seat(state)["tiles"], table(state)["bag"]["merchant"]) == ([0, SACRED_PLACE], 16)


def test_kandichas_assassin_gives_nothing():
    state = assassins({0: "rr"}, having("Kandicha"))
    before = seat(state)
    play(state, "kill assassin on 0")
    assert (seat(state), table(state)["bag"]["assassin"]) == (before, 17)


def test_kandicha_ignores_an_opponents_kill():
    state = assassins({0: "y"}, {}, having("Kandicha"))
    play(state, "kill vizier on 0")
    assert table(state)["bag"]["vizier"] == 16


def test_kandichas_elder_can_summon_in_the_same_turn():
    state = assassins({0: "w"}, having("Kandicha", elders=1))
    play(state, "kill elder on 0", "summon jafaar paying two elders")
    assert seat(state)["djinns"] == ["Jafaar", "Kandicha"]


def test_kandicha_draws_for_each_of_iblis_merchants():
    state = assassins({0: "gg"}, having("Iblis", "Kandicha", elders=1))
    play(state, "use iblis paying elder", "kill merchant on 0", "kill merchant on 0")
    assert seat(state)["hidden_count"] == 2


def test_kandicha_reshuffles_and_then_draws_what_is_left():
    players = having("Iblis", "Kandicha", elders=1), {"cards": empty_the_deck("silk", *ROW)}
    state = assassins({0: "gg"}, *players, discards={"silk": 1}, explicit=True)
    play(state, "use iblis paying elder", "kill merchant on 0", "kill merchant on 0")
    assert odds(state) == {"draw silk": 1}
    play(state, "draw silk")
    assert choices(state) == {"sell silk", "end turn"}


def test_kandicha_draws_nothing_when_no_card_is_left():
    state = assassins({0: "g"}, having("Kandicha"), {"cards": empty_the_deck(*ROW)})
    play(state, "kill merchant on 0")
    assert (seat(state)["hidden_count"], state.current_player()) == (0, 1)


def test_iblis_and_kandicha_keep_both_victims_and_nekir_pays_once():
    state = assassins({0: "yw"}, having("Iblis", "Kandicha", cards={"fakir": 1}), having("Nekir"))
    play(state, "use iblis paying fakir", "kill vizier on 0", "kill elder on 0")
    assert (seat(state)["viziers"], seat(state)["elders"]) == (1, 1)
    assert (seat(state)["tiles"], gold(state)) == ([0, SACRED_PLACE], [50, 52])


@TRIGGERED
def test_marid_pays_for_the_last_meeple(holder, purses):
    state = arrive("yy", OASIS, *three_players(holder, "Marid", tiles=[OASIS]))
    assert gold(state) == purses


def test_marid_pays_for_every_visit():
    state = position({}, having("Marid", tiles=[0, 1]), meeples={0: "yyyyy"})
    play(state, "lift 0", "land vizier on 1", "drop vizier down", "drop vizier left")
    assert gold(state) == [50, 56]


def test_marid_pays_nothing_for_the_drop_that_wins_the_tile():
    state = arrive("yy", OASIS, having("Marid"))
    assert (seat(state)["tiles"], gold(state)) == ([OASIS], [50, 50])


def test_marid_pays_nothing_for_anothers_tile():
    assert gold(arrive("yy", OASIS, having("Marid"), {"tiles": [OASIS]})) == [50, 50]


@TRIGGERED
def test_monkir_pays_for_a_villages_palace(holder, purses):
    assert gold(arrive("yy", VILLAGE, *three_players(holder, "Monkir"))) == purses


def test_monkir_pays_for_bouraqs_palace_and_for_a_moved_one():
    state = arrive("yy", VILLAGE, having("Bouraq", "Hagis", "Monkir", elders=2))
    play(state, "use bouraq paying elder", "target 20", "use hagis paying elder", "target 7")
    assert (table(state)["palaces"], gold(state)) == ([7, 20], [52, 50])


def test_monkir_pays_nothing_without_a_new_palace():
    assert gold(arrive("yy", VILLAGE, having("Monkir"), palaces=[0] * 10)) == [50, 50]
    assert gold(arrive("yy", OASIS, having("Monkir"))) == [50, 50]


@TRIGGERED
@pytest.mark.parametrize("kill", ["kill vizier on 0", "kill vizier of player +1"])
def test_nekir_pays_for_a_kill(holder, purses, kill):
    players = three_players(holder, "Nekir")
    players[1] = {"viziers": 1}
    state = assassins({0: "y"}, *players)
    play(state, kill)
    assert gold(state) == purses


def test_nekir_pays_nothing_without_a_kill():
    assert gold(assassins({}, having("Nekir"))) == [50, 50]


def test_sibittis_anun_nak_and_iblis_in_one_turn():
    players = having("Anun-Nak", "Sibittis", elders=3, cards={"fakir": 1}), having("Ba'al", "Nekir")
    # Every other meeple is on the board, so that Anun-Nak finds only two elders in the bag.
    crowd = {24: "y" * 16, 25: "w" * 17, 26: "b" * 18, 27: "g" * 18, 23: "r" * 16}
    state = position(*players, meeples={**crowd, 1: "r", 2: "r"}, explicit=True)
    play(state, "use sibittis paying two elders", "draw iblis", "draw leta", "draw utug")
    play(state, "keep iblis", "use anun-nak paying fakir", "target 0", "draw elder", "draw elder")
    play(state, "lift 2", "land assassin on 1")
    play(state, "use iblis paying elder", "kill elder on 0", "kill elder on 0")
    assert (seat(state)["tiles"], gold(state)) == ([0, SACRED_PLACE], [50, 54])
