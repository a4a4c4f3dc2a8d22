"""The card owed to each empty boss."""

from support import offered, play

from .positions import SOLO, crop, own, position, seen

AL_EMPTY = {"al": {}, "don": {"fire": 1}}


def test_an_empty_boss_must_be_given_a_card():
    state = position("cultivate", table={"kidney": 1}, hand=["blue"], bosses=AL_EMPTY)
    assert set(offered(state)) == {"plant kidney pile", "start gifts"}
    play(state, "start gifts")
    assert set(offered(state)) == {"give 1st blue"}


def test_a_gift_comes_from_anywhere_in_the_hand_which_keeps_its_order():
    hand = ["blue", "puff", "blue", "kidney"]
    state = position("gift", hand=hand, bosses=AL_EMPTY)
    assert set(offered(state)) == {
        "give 1st blue",
        "give 1st puff",
        "give 2nd blue",
        "give 1st kidney",
    }
    play(state, "give 2nd blue")
    assert (own(state, "hand"), crop(state, "al")) == (["blue", "puff", "kidney"], {"blue": 1})
    assert state.phase() == "draw"


def test_a_gift_is_of_a_bean_that_no_other_boss_grows():
    state = position("gift", hand=["fire", "blue"], bosses=AL_EMPTY)
    assert set(offered(state)) == {"give 1st blue"}


def test_a_gift_may_match_a_pile_which_stays_on_the_table():
    state = position("cultivate", table={"blue": 2}, hand=["blue"], bosses=AL_EMPTY)
    play(state, "start gifts", "give 1st blue")
    assert (crop(state, "al"), seen(state, "table")) == ({"blue": 1}, {"blue": 2})


def test_gifts_go_in_the_order_al_don_joe():
    bosses = {"al": {}, "don": {}, "joe": {}}
    state = position("gift", SOLO, hand=["blue", "fire", "puff"], bosses=bosses)
    play(state, "give 1st puff", "give 1st blue", "give 1st fire")
    assert seen(state, "bosses") == {"al": {"puff": 1}, "don": {"blue": 1}, "joe": {"fire": 1}}


def test_the_first_gift_can_leave_no_card_that_suits_the_next_boss():
    state = position("gift", hand=["blue", "blue"], bosses={"al": {}, "don": {}})
    play(state, "give 1st blue")
    assert set(offered(state)) == {"end turn"}


def test_the_game_goes_on_when_no_card_suits_an_empty_boss():
    state = position("gift", hand=["fire", "fire"], bosses=AL_EMPTY)
    play(state, "end turn")
    assert (crop(state, "al"), own(state, "hand"), state.phase()) == ({}, ["fire"] * 2, "draw")


def test_an_empty_hand_gives_nothing_and_the_cards_drawn_come_too_late():
    state = position("cultivate", table={"kidney": 1}, bosses=AL_EMPTY)
    play(state, "end turn", "draw blue", "draw puff")
    assert (crop(state, "al"), state.current_player()) == ({}, 1)


def test_no_pile_is_planted_once_the_gifts_have_begun():
    keys = {"table": {"kidney": 1}, "fields": {"puff": 1}, "hand": ["blue"], "bosses": AL_EMPTY}
    state = position("cultivate", **keys)
    play(state, "start gifts", "give 1st blue")
    assert set(offered(state)) == {"harvest puff", "end turn"}


def test_bosses_with_a_crop_get_nothing():
    state = position("cultivate", table={"runner": 1}, hand=["runner", "blue"])
    assert set(offered(state)) == {"plant runner pile", "end turn"}
