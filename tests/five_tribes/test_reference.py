"""The engine against the reference model, decision by decision."""

import pytest

import meeplekit as mk
from five_tribes.drivers import DRIVERS, EVERY_OPTION, compare
from support import walk

TRIGGERS = [
    f"{djinn} pays for {whom}"
    for djinn in ("Ba'al", "Marid", "Monkir", "Nekir")
    for whom in ("its owner", "an opponent")
]
POWERS = ["Anun-Nak", "Bouraq", "Echidna", "Enki", "Kumarbi", "Leta", "Sibittis", "Sloar", "Utug"]
VICTIMS = [
    f"Kandicha's {tribe}" for tribe in ("vizier", "elder", "merchant", "builder", "assassin")
]

# The rules that each driver must make fire.
AIMS = {
    "conjurer": ["summons for two elders", "summons for elder and fakir"],
    "spendthrift": ["no bid affordable", "goods sold to bid"],
    "hoarder": ["1 bought at a small market", "2 bought at a large market"],
    "piler": ["pile of ten or more", "matching one's own drop"],
    "djinns": [*POWERS, *TRIGGERS, "fakirs build", "hidden card spent"],
    "killers": [
        *VICTIMS,
        "Iblis kills twice on a tile",
        "Iblis kills twice at an opponent's",
        "fakirs extend a kill",
        "claim by a kill",
        "Hagis",
        "Lamia",
    ],
    "empty decks": [
        "cards reshuffled",
        "djinns reshuffled",
        "Sibittis draws short",
        "hidden cards counted",
        "hidden cards outlast a reshuffle",
        "merchants find a short row",
        "two sets sold",
    ],
    "last pieces": [
        "last camel",
        "no camel to claim with",
        "no palace left",
        "no palm left",
        "round cut short",
    ],
    "towers": ["pile of ten or more", "landing on the start"],
}


def name(options):
    return ", ".join(f"{key}={value}" for key, value in options.items())


@pytest.mark.parametrize("options", EVERY_OPTION, ids=name)
def test_uniform_play(options):
    fired = compare("uniform", options, seed=EVERY_OPTION.index(options))
    assert fired["no sowing left"] or fired["last camel"]
    assert bool(fired["claim declined"]) == options["optional_claim"]


@pytest.mark.parametrize("driver", [driver for driver in DRIVERS if driver != "uniform"])
def test_driven_play(driver):
    missing = set(AIMS[driver])
    for seed in range(24):
        # A stride of five visits every option, and soon changes the number of players.
        missing -= set(compare(driver, EVERY_OPTION[5 * seed % len(EVERY_OPTION)], seed))
        if not missing and seed >= 1:
            break
    assert not missing


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_resampled_world_plays_on_by_the_rules(players):
    options = {"players": players}
    states = list(walk(mk.load_game("five_tribes", **options), seed=players))
    start = states[len(states) * 2 // 3].resample(0, seed=1)
    assert compare("conjurer", options, seed=0, start=start)["decisions"]
