"""A real table in Chromium, from the lobby to the review."""

from pathlib import Path

from selenium.webdriver import Keys

import meeplekit as mk
from meeplekit._table.web.lobby import Lobby

from .form_page import enter_by_clicks
from .real_tables import opening_pieces, played, seen


def test_a_table_is_set_up_on_a_phone_followed_and_corrected(visit):
    first, second = played("al_cabohne").turns()[1:3]
    page = visit(Lobby(), size=(390, 844))
    page.find('[data-game="al_cabohne"]').click()
    page.button("Follow a real table")
    enter_by_clicks(page.browser, opening_pieces(first.before, 0))
    page.wait('document.querySelector("#hints b")')
    line = ";".join(seen(first, 0) + seen(second, 0))
    page.run('document.getElementById("line").value = arguments[0]', line)
    page.find("#line").send_keys(Keys.ENTER)
    page.settle()
    page.wait('document.querySelector("#hints b")')
    [path] = Path().iterdir()
    assert mk.Follower.load(path).state.view(0) == second.after.view(0)

    page.run('document.querySelector("#log li:last-child .correct").click()')
    page.settle()
    was = "; ".join(seen(first, 0))
    assert page.all("#line", "value") == [was] and not was.endswith("draw puff")
    page.find("#line").send_keys(Keys.BACKSPACE * len(was.split()[-1]), "puff", Keys.ENTER)
    page.settle()
    page.wait('document.querySelector("#hints b")')
    assert mk.Follower.load(path).seen == [*seen(first, 0)[:-1], "draw puff", *seen(second, 0)]


def test_a_box_is_entered_in_the_lobby_which_then_offers_it(visit):
    page = visit(Lobby())
    page.find('[data-game="grand_carnival"]').click()
    page.button("Enter your box's values")
    page.press("200")
    page.button("Save")
    page.wait('document.getElementById("message").textContent.includes("barker")')
    assert page.all('[name="scoring.barker"]', "value") == ["200"]
    assert "400" in page.browser.get_log("browser")[0]["message"]
    page.find('[name="scoring.barker"]').send_keys(Keys.END, Keys.BACKSPACE * 2)
    page.button("Save")
    page.wait('document.body.dataset.status === "lobby"')
    assert page.all('[data-option="box my_box.toml"]', "ariaPressed") == ["true"]
    game = mk.load_game("grand_carnival", components="my_box.toml")
    assert game.options["components"]["scoring"]["barker"] == 2


def test_a_followed_game_is_opened_from_the_lobby_and_reviewed(visit, quick_review):
    turns = played("al_cabohne").turns()[-3:]
    follower = mk.Follower(turns[0].before, 0)
    follower.apply(";".join(text for turn in turns for text in seen(turn, 0)))
    follower.save("sunday.json")
    page = visit(Lobby())
    page.wait('document.getElementById("saved").textContent.includes("a real table")')
    page.button("Open")
    assert (
        page.all("#board svg", "textContent")[0].count("?")
        == (follower.state.view(0)["players"][1]["hand_size"])
    )
    page.button("Review")
    page.wait('document.body.dataset.status === "review"')
