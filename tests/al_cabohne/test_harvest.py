"""The cards, harvests, the bosses' sales and the third field."""

import pytest

from meeplekit import al_cabohne
from support import offered, play

from .positions import SOLO, before_setup, crop, draw, own, position, seen

# Bean, cards in the box, and the cards for 1, 2, 3 and 4 coins.
CARDS = [
    ("blue", 20, (4, 6, 8, 10)),
    ("kidney", 19, (5, 6, 7, 8)),
    ("fire", 18, (3, 6, 8, 9)),
    ("puff", 16, (4, 5, 6, 7)),
    ("broad", 16, (3, 5, 7, 8)),
    ("french", 14, (3, 5, 6, 7)),
    ("runner", 13, (3, 4, 5, 6)),
]
NO_BOSSES = {"al": {}, "don": {}, "joe": {}}
FOUR_COINS = {"coins": 4, "last_coins": ["blue", "kidney", "fire", "puff"]}


def test_the_box_holds_116_cards_of_seven_beans():
    state = before_setup()
    odds = {state.action_to_string(action): p for action, p in state.chance_outcomes()}
    assert odds == pytest.approx({f"draw {bean}": count / 116 for bean, count, _ in CARDS})


@pytest.mark.parametrize(("bean", "count", "steps"), CARDS)
def test_every_harvest_pays_by_the_beanometer(bean, count, steps):
    for cards in range(1, count + 1):
        coins = len([step for step in steps if step <= cards])
        assert al_cabohne.harvest_value(bean, cards) == coins
        state = position("before_reveal", fields={bean: cards}, bosses=NO_BOSSES)
        play(state, f"harvest {bean}")
        assert own(state, "coins") == coins
        assert own(state, "fields") == {}
        assert seen(state, "discards") == [bean] * (cards - coins)


@pytest.mark.parametrize(
    ("bean", "cards", "coins", "discarded"),
    [
        pytest.param("fire", 6, 2, 4, id="six fire pay two"),
        pytest.param("blue", 10, 4, 6, id="ten blue pay four"),
        pytest.param("fire", 5, 1, 4, id="no coin too many one card short of a step"),
        pytest.param("blue", 20, 4, 16, id="no coin too many past the last step"),
        pytest.param("kidney", 3, 0, 3, id="kidney does not pay at three"),
        pytest.param("puff", 1, 0, 1, id="selling for nothing is allowed"),
    ],
)
def test_worked_harvests(bean, cards, coins, discarded):
    state = position("before_reveal", fields={bean: cards})
    play(state, f"harvest {bean}")
    assert own(state, "coins") == coins
    assert seen(state, "discards") == [bean] * discarded


def test_harvests_stack_on_the_discards_in_public():
    state = position("plant", fields={"fire": 2, "blue": 1}, hand=["puff"], discards=["kidney"])
    play(state, "harvest blue", "harvest fire")
    assert state.view(1)["discards"] == ["kidney", "blue", "fire", "fire"]


def test_coins_leave_circulation():
    state = position("before_draw", fields={"fire": 6}, deck={})
    play(state, "harvest fire")
    assert seen(state, "deck") == {"fire": 4}


@pytest.mark.parametrize(("bean", "steps"), [(bean, steps) for bean, _, steps in CARDS])
@pytest.mark.parametrize(("boss", "coins"), [("al", 3), ("don", 2), ("joe", 1)])
def test_a_boss_sells_the_moment_his_field_is_worth_his_number(boss, coins, bean, steps):
    cards = steps[coins - 1]
    state = position("reveal", SOLO, bosses=NO_BOSSES | {boss: {bean: cards - 2}})
    draw(state, bean)
    assert (crop(state, boss), seen(state, "mafia_coins")) == ({bean: cards - 1}, 0)
    draw(state, bean)
    assert (crop(state, boss), seen(state, "mafia_coins")) == ({}, coins)
    assert seen(state, "discards") == [bean] * (cards - coins)


def test_the_bosses_share_one_account():
    bosses = {"al": {"blue": 7}, "don": {"fire": 5}, "joe": {"puff": 3}}
    state = position("reveal", SOLO, bosses=bosses)
    draw(state, "blue", "fire", "puff")
    assert seen(state, "mafia_coins") == state.mafia_score() == 6


@pytest.mark.parametrize(
    "phase",
    ["leftovers", "tribute", "plant", "plant_second", "before_reveal", "cultivate", "gift"],
)
def test_harvests_and_the_third_field_are_offered_at_every_decision(phase):
    state = position(
        phase,
        fields={"fire": 2, "blue": 1},
        hand=["puff"],
        me=FOUR_COINS,
        bosses={"al": {"fire": 1}, "don": {}},
        table={"kidney": 1} if phase in ("leftovers", "cultivate") else {},
    )
    assert state.phase() == phase
    assert {"harvest fire", "harvest blue", "buy third field"} <= set(offered(state))


def test_a_player_may_harvest_after_the_last_planting_before_the_reveal():
    state = position("plant", fields={"fire": 1}, hand=["fire", "fire"])
    play(state, "plant fire", "plant fire", "harvest fire")
    assert (own(state, "coins"), state.phase()) == (1, "reveal")


def test_a_player_may_harvest_after_the_last_gift_before_the_draw():
    state = position("gift", fields={"fire": 3}, hand=["fire"], bosses={"al": {}})
    play(state, "give 1st fire", "harvest fire")
    assert (own(state, "coins"), state.phase()) == (1, "draw")


@pytest.mark.parametrize("phase", ["reveal", "draw"])
def test_nobody_harvests_while_cards_are_drawn(phase):
    state = position(phase, fields={"fire": 6}, me=FOUR_COINS)
    draw(state, "blue")
    assert state.is_chance_node()
    assert all(text.startswith("draw ") for text in offered(state))


def test_only_the_player_on_turn_harvests():
    state = position("draw", fields={"fire": 6}, other={"fields": {"blue": 4}})
    draw(state, "puff", "puff")
    assert state.current_player() == 1
    assert set(offered(state)) == {"harvest blue", "reveal"}


def test_the_third_field_costs_the_latest_four_coins_the_latest_discarded_first():
    state = position("plant", fields={"broad": 3}, hand=["puff"], me=FOUR_COINS)
    play(state, "harvest broad", "buy third field")
    assert (own(state, "coins"), own(state, "third_field")) == (1, True)
    assert seen(state, "discards") == ["broad", "broad", "broad", "puff", "fire", "kidney"]
    assert seen(state, "coin_cards") == {"blue": 1}


def test_the_third_field_takes_a_third_bean():
    state = position("plant", fields={"fire": 1, "blue": 1}, hand=["puff"], me=FOUR_COINS)
    assert "plant puff" not in offered(state)
    play(state, "buy third field", "plant puff")
    assert own(state, "fields") == {"fire": 1, "blue": 1, "puff": 1}


def test_three_coins_buy_no_field_until_a_harvest_brings_the_fourth():
    state = position("plant", fields={"fire": 3}, hand=["puff"], me={"coins": 3})
    assert "buy third field" not in offered(state)
    play(state, "harvest fire")
    assert "buy third field" in offered(state)


def test_a_field_is_bought_once_a_game():
    state = position("plant", hand=["puff"], me={"coins": 9})
    play(state, "buy third field")
    assert own(state, "coins") == 5
    assert set(offered(state)) == {"plant puff"}


def test_solo_has_three_fields_and_buys_no_fourth():
    fields = {"fire": 1, "blue": 1}
    state = position("plant", SOLO, fields=fields, hand=["puff", "kidney"], me={"coins": 9})
    play(state, "plant puff")
    assert set(offered(state)) == {"harvest fire", "harvest blue", "harvest puff", "reveal"}
