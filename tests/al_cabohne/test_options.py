"""The other readings of the rules, each beside the default."""

import pytest

import meeplekit as mk
from support import offered, play

from .positions import before_setup, crop, draw, own, position, seen

BY_CARDS = {"reveal": "cards"}
GIFTS = {"mafia_gifts": True}
PROTECT = {"protect_single_cards": True}


def test_the_defaults():
    assert mk.load_game("al_cabohne").options == {
        "players": 2,
        "hand_size": 5,
        "opener_plants": False,
        "reveal": "piles",
        "mafia_gifts": False,
        "protect_single_cards": False,
        "new_deck": "shuffled",
        "run_out": "needed",
    }


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("cards", [1, 7, 10])
def test_hand_size(players, cards):
    state = mk.load_game("al_cabohne", players=players, hand_size=cards).new_initial_state(seed=1)
    assert [len(seat["hand"]) for seat in seen(state, "players")] == [cards] * players


@pytest.mark.parametrize("cards", [0, 11])
def test_hand_size_is_1_to_10(cards):
    with pytest.raises(mk.InvalidInput, match="hand_size"):
        mk.load_game("al_cabohne", hand_size=cards)


def test_opener_plants():
    state = before_setup(opener_plants=True, hand_size=1)
    draw(state, "fire", "blue", "puff", "kidney")
    assert (state.current_player(), set(offered(state))) == (0, {"plant puff"})


def test_reveal_by_cards_stops_at_three_cards_even_if_alike():
    state = position("reveal", BY_CARDS)
    draw(state, "fire", "fire", "fire")
    assert (seen(state, "table"), state.phase()) == ({"fire": 3}, "cultivate")


def test_reveal_by_cards_does_not_count_the_bosses_cards_and_still_chains():
    state = position("reveal", BY_CARDS, discards=["blue", "fire"])
    draw(state, "fire", "runner", "french", "fire", "blue")
    assert (seen(state, "table"), state.phase()) == ({"fire": 3, "blue": 2}, "cultivate")


def test_mafia_gifts_send_a_bean_only_to_the_boss_who_grows_it():
    bosses = {"al": {}, "don": {"fire": 1}}
    state = position("cultivate", GIFTS, table={"fire": 2}, hand=["fire"], bosses=bosses)
    gifts = {text for text in offered(state) if text.startswith("give")}
    assert gifts == {"give fire pile to don", "give 1st fire"}
    play(state, "give fire pile to don", "give 1st fire")
    assert seen(state, "bosses") == {"al": {}, "don": {"fire": 4}}


def test_mafia_gifts_send_a_new_pile_to_any_empty_boss():
    state = position("cultivate", GIFTS, table={"fire": 2}, bosses={"al": {}, "don": {}})
    assert {"give fire pile to al", "give fire pile to don"} <= set(offered(state))
    play(state, "give fire pile to don")
    assert seen(state, "bosses") == {"al": {}, "don": {"fire": 2}}


def test_mafia_gifts_send_a_new_hand_card_to_the_first_empty_boss():
    state = position("cultivate", GIFTS, hand=["fire"], bosses={"al": {}, "don": {}})
    play(state, "give 1st fire")
    assert seen(state, "bosses") == {"al": {"fire": 1}, "don": {}}


def test_mafia_gifts_need_a_boss_to_take_them():
    state = position("cultivate", GIFTS, table={"fire": 2}, hand=["blue"])
    assert set(offered(state)) == {"plant fire pile", "end turn"}


def test_mafia_gifts_from_the_hand_go_on_with_the_table_clear():
    state = position("cultivate", GIFTS, table={"fire": 2}, hand=["blue", "runner", "runner"])
    play(state, "plant fire pile", "give 2nd runner", "give 1st runner")
    assert (own(state, "hand"), crop(state, "al")) == (["blue"], {"runner": 3})


def test_a_pile_joins_a_boss_whole_before_he_sells():
    state = position("cultivate", GIFTS, table={"fire": 8}, bosses={"don": {}})
    play(state, "give fire pile to don")
    assert (seen(state, "mafia_coins"), seen(state, "discards")) == (3, ["fire"] * 5)


def test_a_boss_emptied_by_a_free_gift_is_owed_a_card():
    state = position("cultivate", GIFTS, hand=["runner", "blue"], bosses={"al": {"runner": 4}})
    play(state, "give 1st runner", "start gifts")
    assert set(offered(state)) == {"give 1st blue"}


def test_mafia_gifts_spare_the_solo_player_a_planting():
    state = position("cultivate", GIFTS | {"players": 1}, table={"fire": 1}, bosses={"joe": {}})
    assert set(offered(state)) == {"plant fire pile", "give fire pile to joe"}


def test_mafia_gifts_are_not_for_leftovers():
    state = position("leftovers", GIFTS, table={"fire": 1}, hand=["blue"], bosses={"al": {}})
    assert set(offered(state)) == {"plant fire pile", "discard fire pile"}


@pytest.mark.parametrize(
    ("options", "fields", "harvests"),
    [
        pytest.param({}, {"fire": 1, "blue": 2}, {"fire", "blue"}, id="not by default"),
        pytest.param(PROTECT, {"fire": 1, "blue": 2}, {"blue"}, id="beside a larger field"),
        pytest.param(PROTECT, {"fire": 1, "blue": 1}, {"fire", "blue"}, id="all single"),
        pytest.param(PROTECT, {"fire": 2, "blue": 3}, {"fire", "blue"}, id="none single"),
        pytest.param(PROTECT, {"fire": 1}, {"fire"}, id="alone"),
    ],
)
def test_protect_single_cards(options, fields, harvests):
    state = position("before_reveal", options, fields=fields, other={"fields": {"puff": 5}})
    assert set(offered(state)) == {"reveal"} | {f"harvest {bean}" for bean in harvests}


def test_protection_lapses_with_the_larger_field():
    state = position("before_reveal", PROTECT, fields={"fire": 1, "blue": 2})
    play(state, "harvest blue")
    assert "harvest fire" in offered(state)


def test_protection_does_not_stop_tribute():
    state = position("tribute", PROTECT, fields={"runner": 1, "blue": 2})
    play(state, "pay tribute")
    assert own(state, "fields") == {"blue": 2}
