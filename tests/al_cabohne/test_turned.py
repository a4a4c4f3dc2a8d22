"""Decks that are turned over, decks that run out with their last card, and the presets."""

import pytest

import meeplekit as mk
from support import offered, play, walk

from .positions import crop, draw, own, position, seen

TURNED, LAST_CARD = {"new_deck": "turned"}, {"run_out": "last_card"}
PILE = ["puff", "blue", "blue", "kidney", "fire"]


def changed(**options):
    """The options that differ from the defaults for that many players."""
    game = mk.load_game("al_cabohne", **options)
    defaults = mk.load_game("al_cabohne", players=game.num_players()).options
    return {key: value for key, value in game.options.items() if value != defaults[key]}


def test_the_presets():
    published = {
        "opener_plants": True,
        "reveal": "cards",
        "mafia_gifts": True,
        "protect_single_cards": True,
    }
    assert changed(rules="summary") == changed(rules="summary", players=1) == TURNED | LAST_CARD
    assert changed(rules="published") == published
    assert changed(rules="published", players=1) == published | {"hand_size": 7}
    assert changed(rules="summary", run_out="needed") == TURNED


@pytest.mark.parametrize("key", ["rules", "new_deck", "run_out"])
def test_an_unknown_choice_is_refused(key):
    with pytest.raises(mk.InvalidInput, match=f"{key}: unknown name 'house'"):
        mk.load_game("al_cabohne", **{key: "house"})


def after_turning():
    """Seat 0 has drawn the first deck's last card, fire, and the turned deck's first, puff."""
    state = position(
        "draw", TURNED, hand=["blue"], other={"hand": ["runner"]}, deck={"fire": 1}, discards=PILE
    )
    draw(state, "fire", "puff")
    return state


def test_a_turned_deck_gives_the_bottom_discard_first():
    state = position("reveal", TURNED, deck={}, discards=PILE)
    assert seen(state, "deck_order") == PILE
    for bean in PILE[:4]:
        assert offered(state) == [f"draw {bean}"] and state.chance_outcomes()[0][1] == 1
        draw(state, bean)
    assert seen(state, "table") == {"puff": 1, "blue": 2, "kidney": 1}


def test_the_opponent_knows_the_deck_and_the_cards_drawn_from_it():
    view = after_turning().view(1)
    assert view["deck_order"] == PILE[1:]
    assert view["unseen"] == {"blue": 2, "kidney": 1, "fire": 1}
    assert view["players"][0]["old_cards"] == [{"blue": 1, "fire": 1}]
    assert view["players"][0]["known_cards"] == ["puff"]


def test_resample_changes_only_the_order_of_the_first_decks_cards():
    state = after_turning()
    worlds = [state.resample(1, seed) for seed in range(30)]
    assert {tuple(own(world, "hand")) for world in worlds} == {
        ("blue", "fire", "puff"),
        ("fire", "blue", "puff"),
    }
    assert all(seen(world, "deck_order") == PILE[1:] for world in worlds)
    assert len({world.key(1) for world in worlds}) == 1


def test_the_observation_grows_by_the_order_and_the_known_cards():
    state = after_turning()
    plain = mk.load_game("al_cabohne").observation_layout()
    assert list(state.game.observation_layout()) == [*plain, "deck_order", "known_cards"]
    order, known = state.observation(1)[-232:].reshape(2, 116).tolist()
    assert (order, known) == ([1, 1, 2, 3] + [0] * 112, [4] + [0] * 115)


def test_the_drawings_show_what_is_known():
    state = after_turning()
    assert "  hand      {1 blue, 1 fire}, puff\n" in state.to_text(1)
    assert state.to_text(1).endswith("  deck      2 blue (top), 1 kidney, 1 fire")
    assert "Next cards" in state.to_svg(1)


@pytest.mark.parametrize("options", [TURNED, LAST_CARD, TURNED | LAST_CARD], ids=str)
def test_every_view_makes_a_position_with_that_view(options):
    game = mk.load_game("al_cabohne", hand_size=10, **options)
    for state in walk(game, seed=2, chance="explicit"):
        for viewer in (None, 1):
            view = state.view(viewer)
            assert mk.position(game, view, seed=0, chance="explicit").view(viewer) == view


def test_an_order_that_is_left_out_is_sampled():
    game, fields = (
        mk.load_game("al_cabohne", **TURNED),
        {"run_outs": 1, "deck": {"blue": 1, "fire": 1}, "phase": "plant"},
    )
    orders = {tuple(seen(mk.position(game, fields, seed), "deck_order")) for seed in range(20)}
    assert orders == {("blue", "fire"), ("fire", "blue")}


@pytest.mark.parametrize(
    ("options", "fields", "message"),
    [
        ({}, {"deck_order": ["blue"]}, "deck_order: needs the option new_deck"),
        ({}, {"players": [{"known_cards": []}]}, "known_cards: needs the option new_deck"),
        (TURNED, {"deck_order": ["blue"]}, "deck_order: must be empty while run_outs is 0"),
        (TURNED, {"run_outs": 1, "deck_order": ["blue"], "deck": {"fire": 1}}, "must hold the"),
        (TURNED, {"run_outs": 1, "deck_order": ["blue"] * 21}, "21 blue cards in all"),
        (
            TURNED,
            {"run_outs": 1, "players": [{"hand": ["blue"], "known_cards": ["fire"]}]},
            "known_cards: must be the cards of the hand",
        ),
        (LAST_CARD, {"run_outs": 3, "phase": "cultivate"}, "the phase must be 'over'"),
    ],
)
def test_a_position_that_contradicts_the_deck_is_refused(options, fields, message):
    with pytest.raises(mk.InvalidInput, match=message):
        mk.position(mk.load_game("al_cabohne", **options), fields)


def test_the_last_card_makes_the_new_deck_at_once_and_leaves_nothing_to_chain():
    keys = {"deck": {"fire": 1}, "table": {"blue": 1, "puff": 1}, "discards": ["puff", "blue"]}
    state = position("reveal", LAST_CARD, **keys)
    draw(state, "fire")
    assert (seen(state, "run_outs"), seen(state, "deck")) == (1, {"blue": 1, "puff": 1})
    assert seen(state, "table") == {"blue": 1, "fire": 1, "puff": 1}


def test_a_sale_that_the_last_card_causes_starts_the_new_discard_pile():
    state = position(
        "reveal", LAST_CARD, deck={"runner": 1}, bosses={"al": {"runner": 4}}, discards=["blue"]
    )
    draw(state, "runner")
    assert (seen(state, "deck"), seen(state, "discards")) == ({"blue": 1}, ["runner"] * 2)


def test_with_no_discards_the_new_deck_waits_until_a_card_is_needed():
    keys = {"deck": {"fire": 1}, "table": {"blue": 1, "puff": 1}, "fields": {"kidney": 2}}
    state = position("reveal", LAST_CARD, **keys)
    draw(state, "fire")
    assert (seen(state, "run_outs"), seen(state, "deck")) == (1, {})
    play(state, "harvest kidney", "end turn")
    assert (seen(state, "run_outs"), seen(state, "deck")) == (1, {"kidney": 2})


def test_the_third_last_card_goes_where_it_belongs_and_ends_the_game():
    keys = {"deck": {"runner": 1}, "run_outs": 2, "table": {"blue": 1}, "discards": ["blue"]}
    state = position("reveal", LAST_CARD, bosses={"al": {"runner": 4}}, **keys)
    coins = seen(state, "mafia_coins")
    draw(state, "runner")
    assert state.is_terminal() and crop(state, "al") == {}
    assert (seen(state, "mafia_coins"), seen(state, "table")) == (coins + 3, {"blue": 1})
