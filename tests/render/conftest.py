import os
import shutil

import pytest


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium, with no network."""
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        missing = "needs Chromium: apt-get install chromium chromium-driver"
        if os.environ.get("CI") == "true":
            pytest.fail(missing)
        pytest.skip(missing)

    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    options.add_argument("--headless=new")
    options.add_argument("--window-size=1400,900")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    # Containers run as root, where the sandbox cannot start, and have little shared memory.
    options.add_argument("--no-sandbox")
    options.add_argument("--disable-dev-shm-usage")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    # With the driver's path given, Selenium downloads nothing.
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        chrome.set_network_conditions(offline=True, latency=0, throughput=0)
        yield chrome
