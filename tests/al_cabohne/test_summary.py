"""The summary on trictrac.net, sentence by sentence and in its order, under `rules="summary"`.

The manual's readings give the points on which the summary is silent.
"""

import pytest

import meeplekit as mk
from meeplekit import al_cabohne
from support import offered, play

from . import positions
from .positions import crop, draw, own, seen

SUMMARY = {"rules": "summary"}


def position(phase, players=2, **keys):
    return positions.position(phase, SUMMARY | {"players": players}, **keys)


def start(**options):
    return mk.load_game("al_cabohne", **SUMMARY, **options).new_initial_state(seed=1)


def test_the_box_has_116_cards_of_seven_beans():
    deck = seen(positions.before_setup(**SUMMARY), "deck")
    assert (sum(deck.values()), len(deck)) == (116, 7)


def test_each_bean_has_its_rates_for_one_to_four_coins():
    for bean, rates in zip(al_cabohne.BEANS, al_cabohne.BEANOMETERS, strict=True):
        assert [al_cabohne.harvest_value(bean, cards) for cards in rates] == [1, 2, 3, 4]
        assert [al_cabohne.harvest_value(bean, cards - 1) for cards in rates] == [0, 1, 2, 3]


@pytest.mark.parametrize(("boss", "cards", "coins"), [("al", 8, 3), ("don", 6, 2), ("joe", 3, 1)])
def test_al_sells_for_3_don_for_2_and_joe_for_1_into_one_account(boss, cards, coins):
    state = position("reveal", 1, bosses={boss: {"fire": cards - 2}}, mafia_coins=5)
    draw(state, "fire")
    assert crop(state, boss) == {"fire": cards - 1}
    draw(state, "fire")
    assert (crop(state, boss), seen(state, "mafia_coins")) == ({}, 5 + coins)


def test_a_third_field_costs_4_coins():
    assert "buy third field" not in offered(position("plant", hand=["blue"], me={"coins": 3}))
    state = play(position("plant", hand=["blue"], me={"coins": 5}), "buy third field")
    assert (own(state, "coins"), own(state, "third_field")) == (1, True)


def test_the_deck_gives_the_bosses_two_different_beans():
    state = positions.before_setup(**SUMMARY)
    draw(state, "fire", "fire", "blue")
    assert seen(state, "bosses") == {"al": {"fire": 2}, "don": {"blue": 1}}


def test_each_player_gets_5_cards_that_only_they_see():
    mine, theirs = start().view(0)["players"]
    assert len(mine["hand"]) == theirs["hand_size"] == 5 and "hand" not in theirs


def test_the_order_of_a_hand_never_changes():
    state = position("gift", hand=["blue", "fire", "puff"], bosses={"al": {}})
    draw(play(state, "give 1st fire"), "kidney", "blue")
    assert own(state, "hand") == ["blue", "puff", "kidney", "blue"]


def test_each_player_starts_with_two_fields():
    assert not own(start(), "third_field") and not own(start(), "third_field", 1)
    state = position("plant", hand=["puff"], fields={"blue": 1, "fire": 1})
    assert offered(state) == ["harvest blue", "harvest fire"]


def test_the_opener_skips_the_first_three_actions():
    state = start()
    assert (state.phase(), own(state, "hand_size"), own(state, "fields")) == ("cultivate", 5, {})


def test_1_the_last_turns_beans_are_planted_or_discarded():
    state = position("leftovers", table={"fire": 2, "blue": 1}, hand=["puff"], discards=[])
    play(state, "plant fire pile", "discard blue pile")
    assert (own(state, "fields"), seen(state, "discards")) == ({"fire": 2}, ["blue"])


def test_2_a_field_of_a_bosss_bean_pays_him_a_card():
    state = play(position("tribute", fields={"runner": 3, "blue": 2}), "pay tribute")
    assert (own(state, "fields"), crop(state, "al")) == ({"blue": 2, "runner": 2}, {"runner": 2})


def test_3_the_first_card_must_be_planted_and_the_second_may_be():
    state = position("plant", hand=["blue", "fire", "blue"])
    assert offered(state) == ["plant blue"]
    assert {"plant fire", "reveal"} <= set(offered(play(state, "plant blue")))
    assert "plant blue" not in offered(play(state, "plant fire"))


def test_4_cards_go_to_the_mafia_or_the_table_until_three_piles_lie_there():
    state = position("reveal", discards=[])
    draw(state, "blue", "runner", "blue", "fire", "blue")
    assert (state.phase(), crop(state, "al")) == ("reveal", {"runner": 2})
    draw(state, "puff")
    assert (state.phase(), seen(state, "table")) == ("cultivate", {"blue": 3, "fire": 1, "puff": 1})


def test_4_then_the_top_discards_join_them_until_one_differs():
    state = position("reveal", discards=["blue", "kidney", "french", "fire"])
    draw(state, "blue", "fire", "puff")
    assert (seen(state, "table")["fire"], crop(state, "don")) == (2, {"french": 2})
    assert seen(state, "discards") == ["blue", "kidney"]


def test_5_the_player_chooses_which_piles_to_plant():
    state = position("cultivate", table={"blue": 1, "fire": 2, "puff": 1})
    play(state, "plant fire pile", "end turn")
    assert (own(state, "fields"), seen(state, "table")) == ({"fire": 2}, {"blue": 1, "puff": 1})


def test_5_an_empty_boss_must_be_given_a_hand_card():
    state = position("cultivate", table={"blue": 1}, hand=["fire"], bosses={"don": {}})
    assert "end turn" not in offered(state)
    assert offered(play(state, "start gifts")) == ["give 1st fire"]


def test_6_two_cards_go_to_the_back_of_the_hand():
    state = position("draw", hand=["blue"])
    draw(state, "fire", "puff")
    assert (own(state, "hand"), seen(state, "active")) == (["blue", "fire", "puff"], 1)


@pytest.mark.parametrize(
    "phase",
    ["leftovers", "tribute", "plant", "before_reveal", "reveal", "cultivate", "before_draw"],
)
def test_a_player_may_harvest_at_any_moment_but_in_the_fourth_action(phase):
    table = {"blue": 1} if phase in ("leftovers", "cultivate") else {}
    state = position(phase, fields={"runner": 1, "fire": 2}, hand=["fire"], table=table)
    assert state.phase() == phase
    assert ("harvest runner" in offered(state)) == (phase != "reveal")


def test_6_feuerbohne_pay_2_coins_and_the_other_cards_are_discarded():
    state = position("before_reveal", fields={"Feuerbohne": 6}, discards=[])
    play(state, "harvest feuerbohne")
    assert (own(state, "coins"), seen(state, "coin_cards")) == (2, {"fire": 2})
    assert seen(state, "discards") == ["fire"] * 4


def test_when_the_deck_is_spent_the_discards_are_turned_over():
    state = position("draw", deck={"fire": 1}, discards=["puff", "blue", "kidney"])
    draw(state, "fire")
    assert (seen(state, "deck_order"), offered(state)) == (
        ["puff", "blue", "kidney"],
        ["draw puff"],
    )


@pytest.mark.parametrize("phase", ["reveal", "draw"])
def test_the_game_stops_when_the_deck_is_spent_for_the_third_time(phase):
    state = position(phase, deck={"fire": 1}, discards=["blue"], run_outs=2, hand=["puff"])
    draw(state, "fire")
    assert state.is_terminal()


@pytest.mark.parametrize(
    ("mine", "theirs", "mafia", "returns"),
    [(9, 5, 8, [1, 0]), (5, 9, 8, [0, 1]), (7, 5, 8, [0, 0])],
)
def test_the_most_coins_wins_among_the_players_and_the_mafia(mine, theirs, mafia, returns):
    state = position("over", me={"coins": mine}, other={"coins": theirs}, mafia_coins=mafia)
    assert state.returns() == returns


def test_solo_has_no_first_action():
    state = position("draw", 1, hand=["blue"])
    draw(state, "fire", "puff")
    assert (state.current_player(), state.phase()) == (0, "plant")


def test_solo_starts_with_three_fields_and_joe_bohnano():
    state = start(players=1)
    assert own(state, "third_field") and list(seen(state, "bosses")) == ["al", "don", "joe"]
    assert own(state, "hand_size") == 5


def test_solo_must_use_all_three_piles():
    state = position("cultivate", 1, table={"blue": 1, "fire": 2, "puff": 1})
    play(state, "plant blue pile", "plant fire pile")
    assert "end turn" not in offered(state)
    assert "end turn" in offered(play(state, "plant puff pile"))
