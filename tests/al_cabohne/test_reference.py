"""The engine and the reference model agree at every step, and the rare rules are among them."""

import pytest

from .drivers import DECK_RULES, DRIVERS, OPTIONS, compare


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_uniform_play_under_every_option(options):
    fired = set(compare(options, DRIVERS["uniform"], seed=OPTIONS.index(options)))
    assert {"discard chain", "don sells", "harvest for 1"} <= fired
    assert ("free gift of a card" in fired) == ("mafia_gifts" in options)
    assert ("free gift of a pile" in fired) == ("mafia_gifts" in options)
    assert ("single card protected" in fired) == ("protect_single_cards" in options)


@pytest.mark.parametrize(
    ("driver", "options", "rules"),
    [
        (
            "farmer",
            {"players": 2},
            {"harvest for 4", "third field", "tribute to 2", "sale in tribute", "piles lost"},
        ),
        (
            "farmer",
            {"players": 1},
            {"harvest for 3", "joe sells", "tribute of a last card", "players win"},
        ),
        (
            "spendthrift",
            {"players": 2, "hand_size": 1},
            {"empty hand", "harvest in before_draw", "harvest in before_reveal", "mafia wins"},
        ),
        (
            "spendthrift",
            {"players": 1, "mafia_gifts": True},
            {"empty hand", "free gift of a card", "sale in cultivate"},
        ),
        (
            "hoarder",
            {"players": 2, "hand_size": 10},
            {"card held through two reshuffles", "gift of an old card", "gift of a later copy"},
        ),
        (
            "streaky",
            {"players": 2, "hand_size": 1},
            {"no card suits", "harvest in gift", "al sells"},
        ),
        ("streaky", {"players": 1}, {"sale in setup", "no card suits", "end in the reveal"}),
    ],
)
def test_play_that_favours_the_rare_rules(driver, options, rules):
    fired = {rule for seed in range(3) for rule in compare(options, DRIVERS[driver], seed)}
    assert rules - fired == set()


@pytest.mark.parametrize("players", [2, 1])
def test_short_decks_reach_every_reshuffle_and_every_end(players):
    fired = set()
    for options in OPTIONS:
        if options["players"] == players:
            for game in range(8):
                seed = 8 * OPTIONS.index(options) + game
                fired.update(compare(options, DRIVERS["uniform"], seed, short=True))
    rules = {
        "reshuffle in reveal",
        "reshuffle in draw",
        "no discards to shuffle",
        "end in the reveal",
        "end in the draw",
        "mafia wins",
        "players win",
        "tie with the mafia",
    }
    assert rules - fired == set()


@pytest.mark.parametrize("players", [2, 1])
@pytest.mark.parametrize("options", [*DECK_RULES, {"rules": "published"}], ids=str)
def test_the_presets_and_the_other_decks(options, players):
    options = {"players": players, **options}
    fired = compare(options, DRIVERS["hoarder"], seed=0) + compare(options, DRIVERS["farmer"], 1)
    for seed in range(40):
        fired += compare(options, DRIVERS["uniform"], seed, short=True)
    assert {"reshuffle in reveal", "reshuffle in draw", "end in the draw"} <= set(fired)
    stops_at_once = options.get("rules") == "summary" or "run_out" in options
    assert ("end in the reveal" in fired) != stops_at_once
