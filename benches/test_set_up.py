"""The opening table of Five Tribes is entered in at most 200 clicks, or 200 keys."""

import pytest

import meeplekit as mk
from chromium import open_chromium
from meeplekit._table.web.following.table import new_table
from meeplekit._table.web.room import Room
from meeplekit._table.web.server import serving
from web.form_page import enter_by_clicks, enter_by_keys
from web.real_tables import opening_pieces, printed

TARGET = 200


@pytest.fixture(scope="module")
def browser():
    with open_chromium() as chrome:
        yield chrome


@pytest.mark.parametrize(("unit", "enter"), [("clicks", enter_by_clicks), ("keys", enter_by_keys)])
def test_opening_table(browser, tmp_path, monkeypatch, capsys, unit, enter):
    monkeypatch.chdir(tmp_path)
    game = printed("five_tribes")
    table = game.new_initial_state(seed=0)
    with serving(Room(new_table(game))) as address:
        browser.get(address)
        count = enter(browser, opening_pieces(table, 0))
    [saved] = tmp_path.iterdir()
    assert mk.Follower.load(saved).state.view(0) == table.view(0)
    with capsys.disabled():
        print(f"\nThe opening table of Five Tribes: {count} {unit}; the target is {TARGET}")
    assert count <= TARGET
