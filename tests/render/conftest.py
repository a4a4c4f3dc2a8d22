import pytest

from chromium import missing


@pytest.fixture(scope="session")
def cairosvg():
    try:
        import cairosvg
    except OSError:
        missing("Cairo: apt-get install libcairo2")
    return cairosvg


@pytest.fixture(scope="module")
def browser(chromium):
    """Headless Chromium, with no network."""
    chromium.set_network_conditions(offline=True, latency=0, throughput=0)
    yield chromium
    chromium.delete_network_conditions()
