"""The engine against the reference model, decision by decision."""

import pytest

import meeplekit as mk
from reference.grand_carnival import check_conserved
from reference.grand_carnival.components import box_with

from .comparison import SETTINGS, compare


@pytest.mark.parametrize(("seed", "setting"), list(enumerate(SETTINGS)))
def test_uniform_play_agrees(seed, setting):
    assert compare(setting, "uniform", 2 + seed % 3, seed)["decisions"] > 200


# A setting, a driver, a player count, and the rules that such games must reach.
RARE_RULES = [
    ("default", "uniform", 4, "pass, number with no action, keep"),
    ("default", "ticket_seller", 4, "score variety, score tickets, full attraction"),
    ("default", "ticket_seller", 2, "several tickets, claim in the window, met too late"),
    ("no_tricks", "parade", 4, "to big top, barker's step, barkers run out, guests run out"),
    ("fixed_start", "gambler", 3, "refresh, reshuffle, size sells out, build size 5, no barker"),
    ("exact_steps", "crowd", 4, "to big top, barker's step"),
    ("guest_tricks", "crowd", 3, "pass_guests, walk_on_sites, diagonal_steps"),
    ("attraction_tricks", "gambler", 4, "diagonal_tickets, resize_attraction, score sets"),
    ("attraction_tricks", "uniform", 3, "turn_foundations"),
    ("scarce", "crowd", 2, "last guest alone, guests run out, barkers run out"),
    ("scarce", "gambler", 4, "reshuffle, size sells out"),
    ("another_box", "ticket_seller", 3, "claim by attractions, resize_attraction, score tickets"),
    ("another_box", "parade", 2, "claim by guests_in_big_top, claim by foundations"),
    ("roaming", "crowd", 3, "pass_guests, walk_on_sites, diagonal_steps"),
    ("roaming_exactly", "parade", 2, "pass_guests, diagonal_steps, to big top"),
    ("trading", "ticket_seller", 3, "diagonal_tickets, turn_foundations, resize_attraction"),
]


@pytest.mark.parametrize(("setting", "driver", "players", "rules"), RARE_RULES)
def test_play_that_favours_rare_rules_agrees(setting, driver, players, rules):
    missing = set(rules.split(", "))
    for seed in range(10):
        missing.difference_update(compare(setting, driver, players, seed))
        if not missing:
            break
    assert not missing


def test_the_packaged_components_are_the_reference_models():
    components = mk.load_game("grand_carnival").options["components"]
    expected = box_with(None)
    assert {key: components[key] for key in expected} == expected


@pytest.mark.parametrize(
    "key", ["railyard", "pile", "attractions", "tricks", "guest_supply", "barker_supply"]
)
def test_check_conserved_notices_a_missing_piece(key):
    game = mk.load_game("grand_carnival")
    view = game.new_initial_state(seed=0).view(None)
    check_conserved(view, game.options)
    match view[key]:
        case int():
            view[key] -= 1
        case list():
            view[key].pop()
        case dict():
            view[key].popitem()
    with pytest.raises(AssertionError):
        check_conserved(view, game.options)
