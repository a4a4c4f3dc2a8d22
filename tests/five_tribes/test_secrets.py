"""What each player knows of the cards and djinns drawn unseen."""

from itertools import permutations

import pytest

from five_tribes.tables import (
    OASIS,
    ROW,
    SACRED_PLACE,
    SPARE,
    arrive,
    choices,
    empty_the_deck,
    position,
    seat,
    selling,
)
from support import play

SLOAR = {"djinns": ["Sloar"], "cards": {"fakir": 1}}


def after(state, *texts):
    state = state.clone()
    play(state, *texts)
    return state


def test_only_the_drawer_sees_sloars_card():
    start = position(SLOAR, explicit=True)
    silk, fish = (
        after(start, "use sloar paying fakir", f"draw {card}") for card in ("silk", "fish")
    )
    assert silk.view(0)["players"][0]["hidden_cards"] == {"silk": 1}
    assert silk.view(1)["players"][0]["hidden_count"] == 1
    assert silk.view(1) == fish.view(1)


def test_only_the_drawer_sees_sibittis_offer():
    start = position({"djinns": ["Sibittis"], "elders": 2}, explicit=True)
    play(start, "use sibittis paying two elders", "draw leta", "draw utug")
    boaz, enki = after(start, "draw boaz"), after(start, "draw enki")
    assert boaz.view(0)["turn"]["hidden_offer"] == ["Boaz", "Leta", "Utug"]
    assert boaz.view(1) == enki.view(1)


def test_known_cards_are_spent_before_hidden_ones():
    state = selling({"cards": {"fish": 1}, "hidden_cards": {"fish": 1}})
    play(state, "sell fish")
    assert (seat(state)["cards"], seat(state)["hidden_cards"]) == ({}, {"fish": 1})


@pytest.mark.parametrize(
    ("pile", "end", "hidden", "phase", "only"),
    [
        ("bb", OASIS, "fish", "builders", "build"),
        ("rr", SACRED_PLACE, "fish", "assassins", "pass"),
        ("yy", SACRED_PLACE, "fish", "tile action", "pass"),
        ("yy", OASIS, "fakir", "sale", "end turn"),
    ],
)
def test_a_step_is_asked_whatever_the_hidden_card(pile, end, hidden, phase, only):
    player = {"elders": 1, "hidden_cards": {hidden: 1}}
    state = arrive(pile, end, player, others={19: "y", **SPARE})
    assert (state.phase(), choices(state)) == (phase, {only})


def test_iblis_paid_for_with_a_hidden_fakir_in_mind_leaves_every_world_playable():
    player = {"djinns": ["Iblis"], "elders": 1, "hidden_cards": {"fakir": 1}}
    state = arrive("rr", SACRED_PLACE, player, others={19: "yy", **SPARE})
    play(state, "use iblis paying elder")
    offers = {frozenset(choices(state.resample(1, seed))) for seed in range(30)}
    assert offers == {frozenset({"pass"}), frozenset({"pass", "kill vizier on 19"})}


@pytest.mark.parametrize(
    ("hands", "known"),
    [
        (["silk", "fish"], True),
        ([None, "fish", None], True),
        (["silk", "fish", None], False),
    ],
    ids=["two players", "one holder", "several holders among three"],
)
def test_a_reshuffle_shows_the_hidden_cards_that_can_be_counted(hands, known):
    players = [{"hidden_cards": {card: 1}} if card else {} for card in hands]
    players[0] |= SLOAR
    discards = empty_the_deck("fakir", *ROW, *filter(None, hands))
    state = position(*players, discards=discards, explicit=True)
    play(state, "use sloar paying fakir")
    rival = state.view(0)["players"][1]
    assert (rival["cards"], rival["hidden_count"]) == (({"fish": 1}, 0) if known else ({}, 1))


@pytest.mark.parametrize("card", ["fakir", "fish"])
@pytest.mark.parametrize(("victim", "asked"), [(3, True), (4, False)])
def test_a_hidden_card_counts_as_one_fakir_whatever_it_is(card, victim, asked):
    others = {victim: "y", **SPARE}
    state = arrive("rr", 0, {"hidden_cards": {card: 1}}, others=others)
    assert (state.phase() == "assassins") == asked


def test_resampling_keeps_sibittiss_offer_for_her_owner_alone():
    state = play(position({"djinns": ["Sibittis"], "elders": 2}), "use sibittis paying two elders")
    assert len(choices(state, "keep")) == 3
    assert all(choices(state.resample(0, seed)) == choices(state) for seed in range(5))
    assert len({frozenset(choices(state.resample(1, seed))) for seed in range(5)}) > 1


def test_keys_tell_apart_positions_that_differ_in_one_card_or_piece():
    hands = [{kind: {card: 1}} for kind in ("cards", "hidden_cards") for card in ("fish", "silk")]
    states = [position(hand) for hand in hands]
    for piece in ("palms", "palaces"):
        states += [position(**{piece: [tile]}) for tile in (5, 6)]
    # Nothing but the hands tells these two apart.
    states += [position({"cards": {a: 1}}, {"cards": {b: 1}}) for a, b in permutations(ROW[:2])]
    assert len({state.key() for state in states}) == len(states)
