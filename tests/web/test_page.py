"""The page in Chromium."""

from pathlib import Path

import pytest
from selenium.webdriver import Keys

import meeplekit as mk
from meeplekit._table.web.lobby import Lobby
from meeplekit.render.canvas import ACCENT
from render.pictures import MARKUP

from .tables import dealt, late, secret_twins

PLAY_BY_CLICKS = (Path(__file__).parent / "play_by_clicks.js").read_text()
PHONE, TABLET = (390, 844), (820, 1180)
SOWING = {"phase": "lifting", "meeples": {"7": "wgr", "15": "r", "28": "g", "29": "g"}}
SITES = {"board": ["........"] * 6 + ["..ssss..", "..ssss.."]}


def position(name, fields):
    return mk.position(mk.load_game(name), fields, 1)


def tiles(*numbers):
    return {f"tile {number}" for number in numbers}


def play_by_clicks(page):
    page.run(PLAY_BY_CLICKS)
    while (clicks := page.run("return window.outcome")) is None:  # each wait must see progress
        version = page.run("return Number(document.body.dataset.version)")
        page.wait(f"window.outcome !== null || document.body.dataset.version > {version + 20}", 0.5)
    assert isinstance(clicks, int), clicks
    return clicks


@pytest.mark.parametrize("name", mk.GAMES)
def test_a_whole_game_by_clicks(visit, name):
    page = visit(dealt(name), "random", "human:Ana")
    assert play_by_clicks(page) in range(40, 1000)
    record = mk.Record.load(page.client.session.saver.path)
    state = record.state
    assert state.is_terminal() and len(page.all("#log li")) == len(record.turns()) - 1
    totals = [score for score in [*state.scores(), state.house_score()] if score is not None]
    assert page.all("#result tr:last-child td") == [*map(str, totals)]
    assert ("Ana" in page.all("#prompt")[0]) == (1 in state.winners())


def test_a_sowing_is_traced_tile_by_tile_and_outlasts_a_reload(visit):
    page = visit(position("five_tribes", SOWING), "human", "human")
    page.click("tile 7")
    assert page.lit() == tiles(8, 13)
    page.click("tile 8", "merchant")
    assert page.lit() == tiles(9, 14)
    page.click("tile 14")
    page.open()
    assert page.lit() == tiles(15) and "last meeple" in page.find("#prompt").text
    page.press("u")
    assert page.lit() == tiles(9, 14)
    page.click("tile 9")
    page.click("tile 15")
    meeples = page.client.session.state.view(0)["meeples"]
    assert [meeples[tile] for tile in (7, 8, 9, 14, 15)] == ["", "g", "w", "", ""]


def preview(page):
    """The cells that the preview lies on."""
    script = """const shapes = [...document.querySelectorAll("#preview path")];
        return Object.entries(arguments[0]).filter(([, [x, y, width, height]]) =>
          shapes.some((shape) => shape.isPointInFill(new DOMPoint(x + width / 2, y + height / 2))))
        .map(([name]) => name.slice(-2))"""
    return set(page.run(script, page.client.page()["spots"]))


def test_an_attraction_is_turned_and_previewed_where_it_will_lie(visit):
    page = visit(position("grand_carnival", {"players": [SITES]}), "human", "human")
    page.click("shape i2", "number 2")
    page.point_at("player 0 d2")
    assert preview(page) == {"d2", "e2"}
    page.press("r")
    assert preview(page) == {"d2", "d1"}
    page.click("player 0 d2")
    assert page.client.turns() == ["number 2; build i2; orient x/x; place d2"]


def test_it_is_played_by_keyboard(visit):
    page = visit(dealt("grand_carnival"), "human", "random")
    page.press(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.ENTER)
    page.press(Keys.LEFT, Keys.LEFT, Keys.RIGHT, Keys.ENTER)
    assert page.client.turns() == ["number 3; take 2"]
    page.press(Keys.ENTER)
    assert len(page.client.turns()) == 2
    page.press("u", "/")
    page.press("lay g2", Keys.ENTER)
    assert page.client.turns()[0].startswith("number 3; take 2; lay g2")


def test_a_djinn_explains_itself(visit):
    page = visit(position("five_tribes", {"djinn_row": ["Enki", "Utug", "Boaz"]}), "human", "human")
    page.point_at("djinn Utug")
    assert page.find("#tip").text == f"Utug: {mk.load_game('five_tribes').card_texts['Utug']}"


def test_a_hint_is_drawn_and_played_and_the_log_shows_it_again(visit):
    page = visit(dealt("grand_carnival"), "human", "human")
    page.press("h")
    page.wait('document.querySelectorAll("#hints button").length == 3')
    assert page.lit() == set()
    [hinted] = page.all("#hints li:first-child span")
    assert page.all("#prompt")[0].endswith(hinted) and page.all(f'#picture [stroke="{ACCENT}"]')
    page.find("#buttons .choice").click()
    page.settle()
    [turn] = page.client.turns()
    assert hinted.startswith(f"Player 0 covers the {turn.split()[1][0]}; ")
    page.find("#log button").click()
    page.wait('document.getElementById("prompt").textContent.startsWith("Turn 1")')
    page.press(Keys.ESCAPE)
    assert page.lit()


def test_two_tabs_show_one_game(visit, browser):
    page = visit(dealt("grand_carnival"), "human", "human")
    first = browser.current_window_handle
    browser.switch_to.new_window("tab")
    second = browser.current_window_handle
    page.open()
    page.click("player 0 number 2")
    browser.switch_to.window(first)
    page.settle()
    assert page.lit() == {"railyard 1", "railyard 2"}
    page.click("railyard 2")
    browser.switch_to.window(second)
    page.settle()
    assert len(page.lit()) == 64
    browser.close()
    browser.switch_to.window(first)
    assert page.client.turns() == ["number 2; take 2"]


def test_a_double_click_plays_once(visit):
    page = visit(dealt("five_tribes"), "human", "human")
    for count in (1, 2):  # with the first answered in between, as it is for a person
        script = 'arguments[0].dispatchEvent(new MouseEvent("click", { detail: arguments[1] }))'
        page.run(script, page.find("#buttons .choice"), count)
        page.settle()
    assert page.client.turns() == ["bid 0"]


def test_markup_in_a_name_stays_text_through_a_hand_over(visit):
    page = visit(dealt("al_cabohne"), f"human:{MARKUP}", f"human:{MARKUP}!")
    assert page.all("#prompt bdi") == [MARKUP]
    while page.client.page()["status"] == "turn":
        page.find("#buttons .choice:last-child").click()
        page.settle()
    assert page.all("#prompt")[0].endswith(f"Hand over to {MARKUP}!.")
    assert page.all("#picture *, #log *, #hints *, #tip *, #menu *") == []
    page.find("#buttons .choice").click()
    page.settle()
    assert page.all("#log span:last-child")[0].startswith(MARKUP)
    assert any(text.startswith(MARKUP[:20]) for text in page.all("#picture text"))
    assert page.all("img, #intruder") == [] and page.browser.title.endswith("Al Cabohne")


def test_nothing_in_the_page_depends_on_a_hidden_card(visit):
    bot, states = secret_twins()["al_cabohne"]
    documents = set()
    for state in states:
        page = visit(state, "human", bot)
        page.run('document.getElementById("file").textContent = ""')
        documents.add(page.run("return document.body.outerHTML"))
    assert len(documents) == 1


@pytest.mark.parametrize("name", mk.GAMES)
def test_a_phone_shows_it_whole_and_large_enough(visit, name):
    players = max(mk.load_game(name).player_counts)
    page = visit(dealt(name, players=players), *["human"] * players, size=PHONE)
    assert page.run("return document.documentElement.scrollWidth") == PHONE[0]
    first, *scales = page.all(".panel > svg", "getScreenCTM().a")
    assert len(scales) > 3 and min(scales) > 0.7
    if name == "five_tribes":  # its board has a large print
        sizes = page.all("#picture > g:nth-last-of-type(-n+30) > text", 'getAttribute("font-size")')
        assert first * min(map(float, sizes)) >= 8
    else:
        assert first > 0.7
    assert page.find("#stage").text.startswith(mk.load_game(name).title)
    page.resize(*TABLET)
    page.wait('document.querySelectorAll(".panel").length == 1')
    assert page.find(".panel").rect["width"] > 0.98 * TABLET[0]


def test_a_phone_has_the_warning_the_coins_and_a_hint_in_view(visit):
    players = [{"fields": {"fire": 6}, "hand": ["puff", "blue"], "coins": 7}, {"coins": 9}]
    fields = {"phase": "plant", "run_outs": 2, "bosses": {"al": {"runner": 1}}, "players": players}
    page = visit(position("al_cabohne", fields), "human", "random", size=PHONE)
    assert page.find("#stage strong").text.startswith("Last deck")
    assert page.all("#scores b")[:2] == ["9", "9"]
    count, tag = page.spot("player 0 field 0").rect, page.find('[data-spot$="0 field 0"] span').rect
    assert tag["y"] > count["y"] + count["height"] / 4
    page.press("h")
    page.wait('document.querySelector("#hints button")')
    hand = page.all(".panel", "getBoundingClientRect().bottom")[3]
    assert hand <= page.find("nav").rect["y"]


def test_from_the_lobby_to_a_mistake_played_again(visit, quick_review):
    late("al_cabohne", "Ana", "beginner", turns=2).save("old.txt")
    page = visit(Lobby())
    page.find('[data-game="grand_carnival"]').click()
    page.button("How to play")
    page.wait('document.querySelector("#guide[open] h2")?.textContent == "The Grand Carnival"')
    page.button("Close")
    page.find("#new .seat input").send_keys(MARKUP[:40])
    for option in ("players 3", "seat 2 easy", "rules summary"):
        page.find(f'[data-option="{option}"]').click()
    page.button("Play")
    assert page.all("#scores bdi") == [MARKUP[:40], "Medium bot", "Easy bot"]
    assert page.client.session.state.game == mk.load_game(
        "grand_carnival", players=3, rules="summary"
    )
    page.button("Lobby")
    page.wait('document.querySelector("#saved button")')
    page.button("Go on")
    play_by_clicks(page)
    page.button("Review")
    page.browser.switch_to.frame(page.find("#review iframe"))
    page.wait('document.querySelector(".again")')
    page.run('document.querySelector(".again").click()')
    page.browser.switch_to.default_content()
    page.wait('document.getElementById("lesson")?.textContent.startsWith("Find a better turn")')
    page.button("Back to the review")
    page.button("Back to the game")
    page.button("Rematch")
    assert page.all("#scores bdi") == ["Beginner bot", "Ana"] and page.all("img, #intruder") == []
