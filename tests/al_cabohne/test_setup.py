"""The bosses' first crops, the deal and the first turn."""

from support import offered

from .positions import before_setup, draw, own, seen


def test_worked_solo_setup():
    state = before_setup(players=1)
    draw(state, "blue", "blue", "fire", "blue", "fire", "puff")
    assert seen(state, "bosses") == {"al": {"blue": 3}, "don": {"fire": 2}, "joe": {"puff": 1}}
    assert state.phase() == "deal"


def test_two_players_face_al_and_don_only():
    state = before_setup()
    draw(state, "fire", "blue")
    assert seen(state, "bosses") == {"al": {"fire": 1}, "don": {"blue": 1}}
    assert state.phase() == "deal"
    assert [own(state, "third_field", seat) for seat in (0, 1)] == [False, False]


def test_two_bosses_are_not_given_one_bean():
    state = before_setup()
    draw(state, "fire", "fire")
    assert seen(state, "bosses") == {"al": {"fire": 2}, "don": {}}
    assert state.phase() == "setup"


def test_a_boss_sells_during_the_setup_and_is_first_to_get_a_new_crop():
    state = before_setup(players=1)
    draw(state, "blue", *["runner"] * 4)
    assert seen(state, "bosses") == {"al": {"blue": 1}, "don": {}, "joe": {}}
    assert (seen(state, "mafia_coins"), seen(state, "discards")) == (2, ["runner"] * 2)
    draw(state, "fire", "runner")
    assert seen(state, "bosses") == {"al": {"blue": 1}, "don": {"fire": 1}, "joe": {"runner": 1}}


def test_each_player_gets_five_cards_in_the_order_drawn():
    first = ["puff", "blue", "runner", "blue", "kidney"]
    second = ["fire", "french", "broad", "puff", "fire"]
    state = before_setup()
    draw(state, "fire", "blue", *first, *second)
    assert [own(state, "hand", seat) for seat in (0, 1)] == [first, second]
    assert seen(state, "deck_size") == 104


def test_seat_0_opens_with_the_reveal():
    state = before_setup()
    draw(state, "fire", "blue", *["puff"] * 10)
    assert (state.phase(), seen(state, "active"), seen(state, "turn")) == ("reveal", 0, 1)
    draw(state, "kidney", "broad", "french")
    assert state.current_player() == 0
    piles = {f"plant {bean} pile" for bean in ("kidney", "broad", "french")}
    assert set(offered(state)) == piles | {"end turn"}


def test_solo_opens_with_the_reveal_too():
    state = before_setup(players=1)
    draw(state, "fire", "blue", "runner", *["puff"] * 5)
    assert (state.phase(), own(state, "hand_size")) == ("reveal", 5)


def test_the_deck_can_run_out_in_the_deal():
    state = before_setup(hand_size=10)
    sales = {"blue": 16, "kidney": 14, "fire": 16, "puff": 12, "broad": 14, "french": 12}
    for bean, cards in (sales | {"runner": 10}).items():
        draw(state, *[bean] * cards)
    assert (seen(state, "mafia_coins"), seen(state, "deck_size")) == (42, 22)
    draw(state, *["blue"] * 4, "kidney")
    draw(state, *["kidney"] * 4, *["fire"] * 2, *["puff"] * 4)
    draw(state, *["broad"] * 2, *["french"] * 2, *["runner"] * 3)
    assert (state.phase(), seen(state, "run_outs"), seen(state, "deck_size")) == ("deal", 1, 52)
    draw(state, "blue", "blue", "blue")
    assert state.view(0)["players"][1]["old_cards"] == [{"broad": 2, "french": 2, "runner": 3}]
    assert state.phase() == "reveal"
