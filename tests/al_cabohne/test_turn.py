"""Leftovers, tribute, planting, the reveal, cultivating and the draw."""

import pytest

from support import offered, play

from .positions import SOLO, crop, draw, own, position, seen

# Leftovers


def test_unplanted_piles_wait_for_the_opponent():
    state = position("cultivate", table={"fire": 2, "blue": 1, "puff": 1})
    play(state, "plant blue pile", "end turn", "draw kidney", "draw kidney")
    assert (state.current_player(), state.phase()) == (1, "leftovers")
    assert seen(state, "table") == {"fire": 2, "puff": 1}


def test_every_leftover_must_be_planted_or_discarded():
    state = position("leftovers", table={"fire": 2, "blue": 1}, hand=["puff"])
    assert set(offered(state)) == {
        "plant fire pile",
        "plant blue pile",
        "discard fire pile",
        "discard blue pile",
    }
    play(state, "plant fire pile", "discard blue pile")
    assert (own(state, "fields"), seen(state, "discards")) == ({"fire": 2}, ["blue"])
    assert state.phase() == "plant"


@pytest.mark.parametrize(
    ("first", "second", "discards"),
    [("fire", "blue", ["fire", "fire", "blue"]), ("blue", "fire", ["blue", "fire", "fire"])],
)
def test_leftovers_are_discarded_whole_in_the_order_chosen(first, second, discards):
    state = position("leftovers", table={"fire": 2, "blue": 1})
    play(state, f"discard {first} pile", f"discard {second} pile")
    assert seen(state, "discards") == discards


def test_a_leftover_with_no_place_needs_a_harvest_or_is_discarded():
    state = position("leftovers", table={"puff": 1}, fields={"fire": 1, "blue": 1})
    assert set(offered(state)) == {"discard puff pile", "harvest fire", "harvest blue"}


def test_a_leftover_just_planted_owes_tribute():
    state = position("leftovers", table={"fire": 2}, bosses={"al": {"fire": 1}})
    play(state, "plant fire pile", "pay tribute")
    assert (own(state, "fields"), crop(state, "al")) == ({"fire": 1}, {"fire": 2})


# Tribute


def test_worked_tribute_and_reveal():
    bosses = {"al": {"blue": 7}, "don": {"fire": 2}}
    state = position("tribute", fields={"blue": 3, "fire": 1}, bosses=bosses)
    play(state, "pay tribute")
    assert own(state, "fields") == {"blue": 2}
    assert seen(state, "bosses") == {"al": {}, "don": {"fire": 3}}
    assert (seen(state, "mafia_coins"), seen(state, "discards")) == (3, ["blue"] * 5)
    play(state, "reveal")
    draw(state, "fire", "blue", "puff", "kidney")
    assert seen(state, "bosses") == {"al": {}, "don": {"fire": 4}}
    assert seen(state, "table") == {"blue": 6, "puff": 1, "kidney": 1}
    assert seen(state, "discards") == []


@pytest.mark.parametrize("options", [{}, SOLO])
def test_tribute_is_not_skipped(options):
    keys = {"fields": {"fire": 2}, "hand": ["puff"], "bosses": {"don": {"fire": 1}}}
    state = position("leftovers", options, **keys)
    assert set(offered(state)) == {"pay tribute", "harvest fire"}


def test_tribute_is_one_card_a_field_once_a_turn():
    state = position("tribute", fields={"fire": 5}, hand=["puff"], bosses={"al": {"fire": 1}})
    play(state, "pay tribute")
    assert (own(state, "fields"), state.phase()) == ({"fire": 4}, "plant")


def test_tribute_takes_a_last_card_and_frees_the_field():
    keys = {"fields": {"fire": 1, "blue": 2}, "hand": ["puff"], "bosses": {"al": {"fire": 1}}}
    state = position("tribute", **keys)
    play(state, "pay tribute", "plant puff")
    assert own(state, "fields") == {"blue": 2, "puff": 1}


def test_an_empty_boss_takes_no_tribute():
    bosses = {"al": {}, "don": {"blue": 1}}
    state = position("tribute", fields={"fire": 2, "blue": 2}, bosses=bosses)
    play(state, "pay tribute")
    assert (own(state, "fields"), crop(state, "al")) == ({"fire": 2, "blue": 1}, {})


def test_the_opponent_pays_no_tribute_on_my_turn():
    keys = {"fields": {"fire": 2}, "other": {"fields": {"fire": 2}}, "bosses": {"al": {"fire": 1}}}
    state = position("tribute", **keys)
    play(state, "pay tribute")
    assert (own(state, "fields", seat=1), crop(state, "al")) == ({"fire": 2}, {"fire": 2})


def test_tribute_is_paid_in_the_order_al_don_joe():
    bosses = {"al": {"puff": 5}, "don": {"blue": 5}, "joe": {"fire": 2}}
    state = position("tribute", SOLO, fields={"fire": 2, "blue": 2, "puff": 2}, bosses=bosses)
    play(state, "pay tribute")
    assert seen(state, "discards") == ["puff"] * 3 + ["blue"] * 4 + ["fire"] * 2


def test_harvesting_first_avoids_tribute():
    state = position("tribute", fields={"fire": 3}, hand=["puff"], bosses={"al": {"fire": 1}})
    play(state, "harvest fire")
    assert (own(state, "coins"), crop(state, "al"), state.phase()) == (1, {"fire": 1}, "plant")


def test_a_card_planted_from_the_hand_owes_no_tribute_that_turn():
    state = position("leftovers", hand=["fire"], bosses={"al": {"fire": 1}})
    play(state, "plant fire", "reveal")
    assert (own(state, "fields"), crop(state, "al")) == ({"fire": 1}, {"fire": 1})


# Planting


def test_the_front_card_must_be_planted():
    assert set(offered(position("plant", hand=["puff", "fire"]))) == {"plant puff"}


def test_a_front_card_with_no_place_forces_a_harvest():
    state = position("plant", fields={"fire": 2, "blue": 1}, hand=["puff", "fire"])
    assert set(offered(state)) == {"harvest fire", "harvest blue"}
    play(state, "harvest blue", "plant puff")
    assert own(state, "fields") == {"fire": 2, "puff": 1}


def test_the_second_card_is_optional():
    state = position("plant", hand=["puff", "fire", "blue"])
    play(state, "plant puff")
    assert set(offered(state)) == {"plant fire", "reveal", "harvest puff"}
    play(state, "reveal")
    assert (own(state, "hand"), state.phase()) == (["fire", "blue"], "reveal")


def test_a_third_hand_card_is_not_planted():
    state = position("plant", hand=["puff"] * 3)
    play(state, "plant puff", "plant puff")
    assert set(offered(state)) == {"reveal", "harvest puff"}


def test_a_harvest_between_the_cards_does_not_earn_a_third_planting():
    state = position("plant", hand=["puff"] * 3)
    play(state, "plant puff", "harvest puff", "plant puff")
    assert set(offered(state)) == {"reveal", "harvest puff"}


def test_an_empty_hand_skips_planting():
    assert position("leftovers", fields={"fire": 1}).phase() == "before_reveal"


def test_one_bean_never_grows_in_two_fields():
    state = position("plant", fields={"fire": 2}, hand=["fire", "blue"])
    play(state, "plant fire", "plant blue")
    assert own(state, "fields") == {"fire": 3, "blue": 1}


# The reveal


def test_the_reveal_stops_at_three_piles_however_many_cards():
    state = position("reveal")
    draw(state, "fire", "fire", "blue", "fire", "blue")
    assert state.phase() == "reveal"
    draw(state, "puff")
    assert (seen(state, "table"), state.phase()) == ({"fire": 3, "blue": 2, "puff": 1}, "cultivate")


def test_a_revealed_card_goes_to_the_boss_who_grows_it():
    state = position("reveal", bosses={"don": {"fire": 1}})
    draw(state, "fire", "blue", "puff")
    assert (crop(state, "don"), state.phase()) == ({"fire": 2}, "reveal")
    assert seen(state, "table") == {"blue": 1, "puff": 1}


def test_a_boss_who_sold_in_the_reveal_takes_nothing_more():
    state = position("reveal", bosses={"don": {"fire": 5}})
    draw(state, "fire", "fire", "blue")
    assert (crop(state, "don"), seen(state, "table")) == ({}, {"fire": 1, "blue": 1})


def test_the_chain_waits_for_the_third_pile():
    state = position("reveal", discards=["fire"])
    draw(state, "fire", "blue")
    assert seen(state, "discards") == ["fire"]


def test_the_chain_feeds_piles_and_bosses_until_a_card_matches_neither():
    discards = ["fire", "kidney", "blue", "runner", "fire", "french", "fire"]
    state = position("reveal", discards=discards)
    draw(state, "fire", "blue", "puff")
    assert seen(state, "table") == {"fire": 3, "blue": 2, "puff": 1}
    assert seen(state, "bosses") == {"al": {"runner": 2}, "don": {"french": 2}}
    assert seen(state, "discards") == ["fire", "kidney"]


def test_the_chain_reads_the_top_discard_and_not_the_oldest():
    state = position("reveal", discards=["fire", "kidney"])
    draw(state, "fire", "blue", "puff")
    assert seen(state, "discards") == ["fire", "kidney"]


def test_the_chain_ignores_the_players_fields_and_empty_bosses():
    state = position("reveal", fields={"kidney": 1}, bosses={"al": {}}, discards=["kidney"])
    draw(state, "fire", "blue", "puff")
    assert seen(state, "discards") == ["kidney"]


def test_a_boss_who_sells_in_the_chain_covers_the_discards_and_ends_it():
    discards = ["fire", "runner", "runner", "runner"]
    state = position("reveal", bosses={"al": {"runner": 3}}, discards=discards)
    draw(state, "fire", "blue", "puff")
    assert (crop(state, "al"), seen(state, "mafia_coins")) == ({}, 3)
    assert seen(state, "discards") == ["fire", "runner", "runner", "runner"]
    assert seen(state, "table") == {"fire": 1, "blue": 1, "puff": 1}


@pytest.mark.parametrize(("bean", "cards"), [("blue", 5), ("fire", 5), ("puff", 4)])
def test_a_boss_who_sells_in_the_chain_leaves_the_cards_that_he_did_not_need(bean, cards):
    state = position("reveal", bosses={"don": {bean: cards}}, discards=[bean] * 2)
    draw(state, "kidney", "broad", "french")
    assert (crop(state, "don"), seen(state, "mafia_coins")) == ({}, 2)
    assert seen(state, "discards") == [bean] * cards


# Cultivating and the draw


def test_piles_are_planted_whole_and_never_discarded_while_cultivating():
    state = position("cultivate", fields={"fire": 1}, table={"fire": 3, "blue": 2, "puff": 1})
    play(state, "plant blue pile", "plant fire pile")
    assert own(state, "fields") == {"fire": 4, "blue": 2}
    assert set(offered(state)) == {"harvest fire", "harvest blue", "end turn"}


def test_two_fields_take_all_three_piles_with_a_harvest_between():
    state = position("cultivate", table={"fire": 3, "blue": 2, "puff": 1})
    play(state, "plant fire pile", "plant blue pile", "harvest fire", "plant puff pile")
    assert (own(state, "fields"), own(state, "coins")) == ({"blue": 2, "puff": 1}, 1)


def test_with_two_players_no_pile_need_be_planted():
    table = {"fire": 3, "blue": 2, "puff": 1}
    state = position("cultivate", table=table)
    play(state, "end turn")
    assert (seen(state, "table"), state.phase()) == (table, "draw")


def test_in_solo_every_pile_must_be_planted():
    fields = {"kidney": 1, "blue": 1}
    keys = {"table": {"fire": 1, "puff": 1}, "hand": ["fire"], "bosses": {"al": {}}}
    state = position("cultivate", SOLO, fields=fields, **keys)
    play(state, "plant fire pile")
    assert set(offered(state)) == {"harvest kidney", "harvest blue", "harvest fire"}


def test_two_cards_are_drawn_to_the_back_of_the_hand_and_the_turn_passes():
    state = position("draw", hand=["puff", "blue"], other={"hand": ["fire"]})
    draw(state, "runner", "kidney")
    assert own(state, "hand") == ["puff", "blue", "runner", "kidney"]
    assert (state.current_player(), seen(state, "turn")) == (1, 4)


def test_the_solo_player_goes_again():
    state = position("draw", SOLO)
    draw(state, "runner", "kidney")
    assert (state.current_player(), seen(state, "turn"), state.phase()) == (0, 4, "plant")
