import contextlib

import pytest

from .pages import Page
from .tables import served


@pytest.fixture(autouse=True)
def quick_and_in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("meeplekit._table.web.room.PACE", 0)
    monkeypatch.setattr("meeplekit._table.session.HINT_SECONDS", 0.02)


@pytest.fixture
def quick_review(monkeypatch):
    monkeypatch.setattr("meeplekit._playing.review.GAME_SECONDS", 0.1)
    monkeypatch.setattr("meeplekit._table.web.table.JUDGE_SECONDS", 0.02)


@pytest.fixture
def browser(chromium):
    return chromium


@pytest.fixture
def visit(browser):
    """Takes what `served` does, and gives a `Page`. It must log no error."""
    with contextlib.ExitStack() as stack:

        def opened(start, *seats, size=None):
            page = Page(browser, stack.enter_context(served(start, *seats)))
            if size:
                page.resize(*size)
            page.open()
            return page

        browser.get_log("browser")
        yield opened
        errors = browser.get_log("browser")
        browser.get("about:blank")
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert errors == []
