"""The pictures and the replay page in Chromium, from a file and offline."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import meeplekit as mk
from meeplekit.render.page import replay_page, review_page
from meeplekit.render.page.frames import split_frames
from render.pictures import MARKUP, random_record, texts

NAMES = [MARKUP, "Zo\xeb \N{CIRCUS TENT}"]
RECORD = random_record(mk.load_game("al_cabohne"), 1, NAMES)
FRAMES = split_frames(RECORD)
LAST = len(FRAMES) - 1

# For each picture, the texts that overlap another or leave the paper.
FIND_CLASHES = """
return [...document.querySelectorAll("svg")].flatMap((picture) => {
  const paper = picture.getBoundingClientRect();
  const boxes = [...picture.querySelectorAll("text:not(defs *)")].map((text) => {
    const { left, right, top, bottom, height } = text.getBoundingClientRect();
    const leading = height / 6;
    return { text: text.textContent, left, right, top: top + leading, bottom: bottom - leading };
  });
  const outside = (a) => a.left < paper.left || a.right > paper.right || a.bottom > paper.bottom;
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.flatMap((a, index) => [
    ...(outside(a) ? [[a.text]] : []),
    ...boxes.slice(0, index).filter((b) => meet(a, b)).map((b) => [a.text, b.text]),
  ]);
});
"""


@pytest.fixture
def page(browser, tmp_path):
    """The browser at the replay of `RECORD`. It must log no error, such as a blocked request."""
    path = tmp_path / "game.html"
    path.write_text(replay_page(RECORD), encoding="utf-8")
    browser.get_log("browser")
    browser.get(path.as_uri())
    yield browser
    assert browser.get_log("browser") == []


def contents(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
    return browser.execute_script(script, selector)


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


def step_shown(browser):
    """The step, once every part of the page is seen to agree on it."""
    step = int(browser.find_element("id", "slider").get_property("value"))
    state, actions = FRAMES[step].state, FRAMES[step].actions
    assert contents(browser, "#step") == [f"{step + 1} / {LAST + 1}"]
    assert contents(browser, "#picture text:not(defs *)") == texts(
        state.to_svg(highlight=actions, names=NAMES)
    )
    scores = [*state.scores(), state.house_score()]
    assert contents(browser, "#scores output") == [str(score) for score in scores]
    [move] = contents(browser, "#moves [aria-current]")
    assert move.endswith(FRAMES[step].text) if actions else move.startswith("Game over")
    plot, cursor = (browser.find_element("id", name).rect for name in ("plot", "cursor"))
    assert cursor["x"] == pytest.approx(plot["x"] + plot["width"] * step / LAST, abs=2)
    return step


def test_keys_step_through_the_game(page):
    assert step_shown(page) == 0
    for keys, step in [
        ([Keys.LEFT], 0),
        ([Keys.RIGHT] * 3 + [Keys.LEFT], 2),
        ([Keys.PAGE_DOWN] * 2 + [Keys.PAGE_UP], 12),
        ([Keys.END, Keys.RIGHT], LAST),
        ([Keys.HOME], 0),
    ]:
        press(page, *keys)
        assert step_shown(page) == step


def test_the_slider_the_buttons_the_list_and_the_chart_lead_to_a_step(page):
    page.find_element("id", "slider").click()
    middle = step_shown(page)
    assert middle == pytest.approx(LAST / 2, abs=1)
    press(page, Keys.RIGHT)  # once, though the slider has the focus
    assert step_shown(page) == middle + 1
    for button, step in [("last", LAST), ("back", LAST - 1), ("first", 0), ("next", 1)]:
        page.find_element("id", button).click()
        assert step_shown(page) == step
    page.find_elements("css selector", "#moves button")[3].click()
    assert step_shown(page) == 3
    ActionChains(page).click(page.find_element("id", "plot")).perform()
    assert step_shown(page) == pytest.approx(LAST / 2, abs=1)


def test_it_opens_at_a_step_and_plays_to_the_end(page):
    page.get(f"{page.current_url}#{LAST}")
    page.refresh()
    assert step_shown(page) == LAST - 1
    press(page, Keys.SPACE)
    WebDriverWait(page, 30, 0.1).until(lambda _: contents(page, "#moves .result[aria-current]"))
    assert step_shown(page) == LAST and contents(page, "#play") == ["Play"]


def test_markup_in_a_name_stays_text(page):
    assert contents(page, "#scores bdi") == [*NAMES, "Mafia"]
    assert page.title == f"Al Cabohne: {', '.join(NAMES)}"
    assert contents(page, "img, #intruder") == []


def test_the_chart_follows_the_scores(page):
    lines = page.find_elements("css selector", "#chart polyline[stroke-dasharray]")
    assert len({line.get_attribute("stroke-dasharray") for line in lines}) == 3
    heights = [float(at.split(",")[1]) for at in lines[2].get_dom_attribute("points").split()]
    scores = [frame.state.house_score() for frame in FRAMES]
    per_point = (heights[0] - heights[-1]) / (scores[-1] - scores[0])
    assert per_point > 0
    assert heights == pytest.approx(
        [heights[0] - per_point * (n - scores[0]) for n in scores], 0.01
    )


@pytest.mark.parametrize("name", mk.GAMES)
def test_no_text_overlaps_another_or_leaves_the_picture(browser, tmp_path, name):
    pictures = []
    for players in (1, 2) if name == "al_cabohne" else (2, 3, 4):
        names = ["W" * 99, "a long name " * 9, "@%" * 30, "m" * 99][:players]
        frames = split_frames(random_record(mk.load_game(name, players=players), players))
        for index, frame in enumerate(frames[:: len(frames) // 5]):
            viewer = [None, 0][index % 2]
            pictures.append(frame.state.to_svg(viewer, highlight=frame.actions, names=names))
    path = tmp_path / "pictures.html"
    path.write_text('<!doctype html><meta charset="utf-8">' + "".join(pictures), encoding="utf-8")
    browser.get(path.as_uri())
    assert len(contents(browser, "svg")) == len(pictures)
    assert browser.execute_script(FIND_CLASHES) == []


def test_a_picture_shrinks_to_a_narrow_column_in_proportion(browser, tmp_path):
    picture, path = RECORD.state.to_svg(), tmp_path / "narrow.html"
    path.write_text(f'<!doctype html><div style="width:400px">{picture}</div>', encoding="utf-8")
    browser.get(path.as_uri())
    shown = browser.find_element("css selector", "svg")
    width, height = (int(shown.get_dom_attribute(side)) for side in ("width", "height"))
    assert shown.size == pytest.approx({"width": 400, "height": 400 * height / width}, abs=1)


def test_a_review_leads_to_its_mistakes_and_draws_the_better_turns(browser, tmp_path):
    review = mk.review(RECORD, simulations=30)
    (path := tmp_path / "review.html").write_text(review.to_html(), encoding="utf-8")
    browser.get_log("browser")
    browser.get(path.as_uri())
    marked = [turn for turn in review.turns if turn.mark]
    assert len(contents(browser, "#moves .mark")) == len(marked) > 1
    choices = [part for turn in review.turns for part in turn.parts]
    for _ in range(2):
        press(browser, "m")
    step = int(browser.find_element("id", "slider").get_property("value"))
    choice, frame = choices[step], FRAMES[step]
    assert choice.played in [turn.played for turn in marked[1:3]]
    assert contents(browser, "#scores output")[0] == f"{choice.played.win_chances[0]:.0%}"
    [note] = contents(browser, "#notes > :not([hidden])")
    assert choice.best.describe(NAMES) in note and "Play it again" not in note
    for actions in (frame.actions, choice.best.actions, frame.actions):
        picture = frame.state.to_svg(highlight=actions, names=NAMES)
        assert contents(browser, "#picture text:not(defs *)") == texts(picture)
        press(browser, "b")
    assert contents(browser, "img, #intruder") == []
    assert browser.get_log("browser") == []


# The texts of the step's verdict that are cut off by their box, or by the window's sides.
FIND_CLIPPED = """
const boxes = document.querySelectorAll("#notes, #notes > :not([hidden]) > *");
return [...boxes].filter((box) => box.scrollHeight > box.clientHeight + 1
  || box.getBoundingClientRect().right > innerWidth).map((box) => box.textContent);
"""


def test_a_served_review_shows_its_verdict_whole_and_asks_to_play_it_again(browser, tmp_path):
    record = mk.Record(mk.load_game("five_tribes").new_initial_state(1))
    while len(record.turns()) < 8:
        record.apply_action(record.state.legal_actions()[0])
    review = mk.review(record, simulations=20)
    (path := tmp_path / "review.html").write_text(review_page(review, served=True), "utf-8")
    worst = review.mistakes()[0]
    step = [part.played for turn in review.turns for part in turn.parts].index(worst.played)
    browser.get(f"{path.as_uri()}#{step + 1}")
    better = browser.find_element("css selector", "#notes > :not([hidden]) .better")
    try:
        for width, height in (390, 844), (820, 1100), (1366, 680):
            window = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
            browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", window)
            assert browser.execute_script(FIND_CLIPPED) == []
        assert better.rect["y"] + better.rect["height"] < 680
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    browser.execute_script("window.postMessage = (message) => (window.asked = message)")
    browser.find_element("css selector", "#notes > :not([hidden]) .again").click()
    assert browser.execute_script("return asked") == {
        "playAgain": {"number": worst.number, "part": 0}
    }
