"""The page in Chromium, as a test reads and clicks it."""

from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait


class Page:
    def __init__(self, browser, client):
        self.browser, self.client = browser, client

    def open(self):
        self.browser.get(self.client.address)
        self.settle()

    def wait(self, condition, interval=0.05):
        WebDriverWait(self.browser, 60, interval).until(lambda _: self.run(f"return {condition}"))

    def settle(self):
        """Wait until it shows the table as it is."""
        self.wait('document.body.ariaBusy !== "true"')
        self.wait(f"document.body.dataset.version == {self.client.page()['version']}")

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def all(self, selector, value="textContent"):
        return self.run(
            f"return [...document.querySelectorAll({selector!r})].map((e) => e.{value})"
        )

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def spot(self, name):
        return self.find(f'[data-spot="{name}"]')

    def lit(self):
        return set(self.all(".lit", "dataset.spot"))

    def click(self, spot, item=None):
        self.spot(spot).click()
        if item is not None:
            self.browser.find_element("xpath", f"//*[@id='menu']/*[contains(., {item!r})]").click()
        self.settle()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

    def point_at(self, spot):
        ActionChains(self.browser, duration=0).move_to_element(self.spot(spot)).perform()

    def button(self, words):
        """Click the one in sight that says so."""
        script = """return [...document.querySelectorAll("button")].find(
            (one) => one.checkVisibility() && one.textContent === arguments[0])"""
        self.run(script, words).click()
        self.settle()

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
