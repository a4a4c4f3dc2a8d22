"""Each game on the list has everything that `docs/architecture.md` asks of a new one."""

import pytest

import meeplekit as mk
from support import ROOT, VARIANTS

# Without one of these, some check would pass by having nothing to look at.
PARTS = [
    "rust/games/{}/tests/pinned.rs",
    "python/meeplekit/{}.py",
    "python/meeplekit/_native/{}.pyi",
    "python/meeplekit/render/{}/svg.py",
    "python/meeplekit/render/{}/text.py",
    "python/meeplekit/_table/web/games/{}.py",
    "tests/{}/test_reference.py",
    "tests/reference/{}/__init__.py",
    "tests/render/test_{}.py",
    "tests/pinned/{}.txt",
    "examples/positions/{}.toml",
    "examples/pads/{}.toml",
    "docs/{}.md",
]

every_game = pytest.mark.parametrize("name", mk.GAMES)


def test_each_crate_is_on_the_list():
    crates = {path.parent.name for path in (ROOT / "rust" / "games").glob("*/Cargo.toml")}
    assert crates - {"all"} == set(mk.GAMES) == set(VARIANTS)


@every_game
def test_no_part_is_missing(name):
    assert [part for part in PARTS if not (ROOT / part.format(name)).exists()] == []


@every_game
def test_each_player_count_has_a_network(name):
    for players in mk.load_game(name).player_counts:
        assert mk.Network.default(mk.load_game(name, players=players)).players == players


@every_game
def test_the_variants_try_each_player_count_and_option(name):
    default, tried = mk.load_game(name), [mk.load_game(name, **each) for each in VARIANTS[name]]
    assert {game.num_players() for game in tried} == set(default.player_counts)
    changed = {
        key for game in tried for key, v in game.options.items() if v != default.options[key]
    }
    assert changed == set(default.options)
