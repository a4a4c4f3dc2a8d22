import pytest

from chromium import missing, open_chromium


@pytest.fixture(scope="session")
def cairosvg():
    try:
        import cairosvg
    except OSError:
        missing("Cairo: apt-get install libcairo2")
    return cairosvg


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium, with no network."""
    with open_chromium() as chrome:
        chrome.set_network_conditions(offline=True, latency=0, throughput=0)
        yield chrome
