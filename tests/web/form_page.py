"""Fills the form in Chromium, as a person would."""

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

# Each click is on whatever lies on top at the middle of a button, as a pointer's would be.
_BY_CLICKS = """
let clicks = 0;
function click(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  if (!node.contains(document.elementFromPoint(x + width / 2, y + height / 2))) {
    throw new Error(`${node.outerHTML} is covered`);
  }
  node.click();
  clicks += 1;
}
for (const [name, pieces] of arguments[0]) {
  if (document.activeElement.name !== name) click(document.querySelector(".moves :last-child"));
  if (document.activeElement.name !== name) throw new Error(`${name} does not come next`);
  for (const piece of pieces) click(document.querySelector(`[data-token="${piece}"]`));
}
click(document.querySelector("#form .primary"));
return clicks;
"""


def wait_for(browser, condition):
    WebDriverWait(browser, 60, 0.05).until(lambda _: browser.execute_script(f"return {condition}"))


def enter_by_clicks(browser, pieces):
    """The number of clicks, up to the one that starts the game. `pieces` is by field."""
    wait_for(browser, 'document.body.dataset.status === "set-up"')
    clicks = browser.execute_script(_BY_CLICKS, [*pieces.items()])
    wait_for(browser, 'document.body.dataset.status !== "set-up"')
    return clicks


def enter_by_keys(browser, pieces):
    """The same for Five Tribes by the keyboard alone, with three letters of each name."""
    wait_for(browser, 'document.body.dataset.status === "set-up"')
    typed = "".join(
        f"{piece.lower()[:3]} " if len(piece) > 2 else piece
        for field in pieces.values()
        for piece in field
    )
    ActionChains(browser).send_keys(typed + Keys.ENTER).perform()
    wait_for(browser, 'document.body.dataset.status !== "set-up"')
    return len(typed) + 1
