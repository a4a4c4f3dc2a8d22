import pytest


@pytest.fixture(autouse=True)
def quick_and_in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("meeplekit._table.web.table.PACE_SECONDS", 0)
    monkeypatch.setattr("meeplekit._table.session.HINT_SECONDS", 0.02)
