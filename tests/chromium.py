"""Headless Chromium, which reaches nothing but this machine."""

import contextlib
import os
import shutil

import pytest


def missing(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")


@contextlib.contextmanager
def open_chromium():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        missing("Chromium: apt-get install chromium chromium-driver")

    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    options.add_argument("--headless=new")
    options.add_argument("--window-size=1400,900")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.add_argument("--disable-gpu")  # an emulated one is slower than none
    # Containers run as root, where the sandbox cannot start, and have little shared memory.
    options.add_argument("--no-sandbox")
    options.add_argument("--disable-dev-shm-usage")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    # With the driver's path given, Selenium downloads nothing.
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome
