"""Pictures of Al Cabohne."""

from xml.etree import ElementTree

import meeplekit as mk
from render.pictures import SVG, elements, icons, ringed, rings, texts

GAME = mk.load_game("al_cabohne")
HAND = ["puff", "fire", "runner", "fire"]


def position(phase, bosses, fields, **more):
    players = [{"fields": fields, "hand": HAND}, {"hand": ["french"]}]
    return mk.position(GAME, {"phase": phase, "bosses": bosses, "players": players, **more})


def test_a_hand_keeps_its_order_and_is_hidden_from_the_opponent():
    state = position("plant", {"al": {"blue": 1}, "don": {"kidney": 1}}, {})
    mine, theirs = texts(state.to_svg(0)), texts(state.to_svg(1))
    assert mine[mine.index("Hand, front first (4)") + 1 :][:4] == HAND
    assert theirs[theirs.index("Hand, front first (4)") + 1 :][:4] == ["?"] * 4


def test_a_field_shows_its_prices_and_a_boss_when_he_sells():
    shown = texts(position("plant", {"al": {"blue": 2}}, {"fire": 6}).to_svg())
    assert shown[shown.index("Fields") + 1 :][:4] == ["fire", "6", "pays 2", "2 more for 3"]
    assert "sells at 8" in shown


def test_each_card_shows_what_it_pays():
    picture = position("plant", {"al": {"blue": 2}}, {}).to_svg(0)
    assert icons(picture).count("beanometer-fire") == HAND.count("fire")
    fire = ElementTree.fromstring(picture).find(f".//{SVG}g[@id='mk-beanometer-fire']")
    assert [text.text for text in fire.iter(SVG + "text")] == ["3", "6", "8", "9"]


def test_tribute_planting_and_harvest_are_marked():
    state = position("tribute", {"al": {"blue": 2}, "don": {"kidney": 1}}, {"blue": 3, "broad": 5})
    turn = ["pay tribute", "harvest broad", "plant puff", "reveal"]
    boss, deck, paid, sold, card = ringed(state.to_svg(highlight=turn))
    assert boss == {"2", "blue", "+blue"} and "reveal" in deck
    assert paid == {"3", "blue", "tribute"} and sold == {"5", "broad", "harvest", "+puff"}
    assert card == {"puff", "plant"}


def test_piles_are_marked():
    state = position("leftovers", {"al": {"blue": 2}}, {}, table={"fire": 2, "broad": 1})
    picture = state.to_svg(highlight=["discard broad pile", "plant fire pile"])
    assert ringed(picture) == [{"2", "fire", "plant"}, {"1", "broad", "discard"}, {"+fire"}]


def test_only_the_giver_sees_which_copy_is_given():
    state = position("gift", {"al": {"blue": 2}}, {})
    mine, theirs = (state.to_svg(player, highlight="give 2nd fire") for player in (0, 1))
    assert ringed(mine) == [{"+fire"}, {"fire", "give"}] and ringed(theirs) == [{"+fire"}]
    runner = [x + float(at.get("x")) for x, _, at in elements(mine, "text") if at.text == "runner"]
    assert rings(mine)[1][0] > max(runner)
    assert (texts(mine)[-1], texts(theirs)[-1]) == ("give 2nd fire", "give fire from the hand")
