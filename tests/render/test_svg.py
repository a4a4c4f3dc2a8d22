"""What holds for the pictures of every game."""

from io import BytesIO
from runpy import run_path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import meeplekit as mk
from render.pictures import MARKUP, SVG, icons, random_record, texts
from support import ROOT, every_variant, run_python, walk


@pytest.mark.parametrize("game", every_variant())
def test_every_phase_has_a_whole_picture(game):
    states = list(walk(game, 1, "explicit"))
    by_phase = {state.phase(): state for state in states}
    for state in [states[0], states[20], *by_phase.values()]:
        for player in (None, 0):
            picture = state.to_svg(player)
            root = ElementTree.fromstring(picture)
            assert {f"mk-{name}" for name in icons(picture)} == {
                icon.get("id") for icon in root.find(SVG + "defs")
            }
            assert state.phase().replace("_", " ") in root.get("aria-label")


@pytest.mark.parametrize("game", every_variant())
def test_recorded_turns_can_be_highlighted_with_their_draws(game):
    for turn in random_record(game, 2).turns()[::7]:
        before = turn.before.clone()
        shown = " \N{MIDDLE DOT} ".join(texts(turn.before.to_svg(highlight=turn.actions)))
        assert shown.endswith(turn.text.replace(";", " \N{MIDDLE DOT}"))
        assert turn.before == before


@pytest.mark.parametrize("name", ["five_tribes", "al_cabohne"])
def test_a_players_picture_shows_no_secret(name):
    game, differences = mk.load_game(name), 0
    states = list(walk(game, 3))[::15]
    if name == "five_tribes":
        states.append(mk.position(game, {"players": [{}, {"hidden_count": 4}]}))
    for state in states:
        other = state.resample(0, 1)
        assert other.to_svg(0) == state.to_svg(0)
        differences += other.to_svg() != state.to_svg()
    assert differences


@pytest.mark.parametrize("name", mk.GAMES)
def test_a_highlight_shows_nothing_of_the_seeds_future(name):
    for state in list(walk(mk.load_game(name), 4))[:-1:9]:
        player, action = state.current_player(), state.legal_actions()[-1]
        other = state.resample(player, 1)
        assert other.to_svg(player, highlight=action) == state.to_svg(player, highlight=action)


@pytest.mark.parametrize("name", mk.GAMES)
def test_a_notebook_shows_the_whole_position_with_its_scores(name):
    *_, state = walk(mk.load_game(name), 5)
    assert state._repr_svg_() == state.to_svg()
    points = [int(text.split()[0]) for text in texts(state.to_svg()) if " point" in text]
    house = [] if state.house_score() is None else [state.house_score()]
    assert points == house + state.scores()


@pytest.mark.parametrize("name", mk.GAMES)
def test_a_highlight_may_be_ids_or_texts(name):
    state = mk.load_game(name).new_initial_state(seed=1)
    action = state.legal_actions()[0]
    text = state.action_to_string(action)
    forms = [action, np.int64(action), (action,), np.array([action]), iter([action]), text, [text]]
    assert {state.to_svg(highlight=form) for form in forms} == {state.to_svg(highlight=[action])}
    assert state.to_svg(highlight=[]) == state.to_svg() != state.to_svg(highlight=action)


@pytest.mark.parametrize("name", mk.GAMES)
def test_names_stay_text(name):
    state = mk.load_game(name).new_initial_state(seed=1)
    shown = texts(state.to_svg(names=["<b>&\"'", "Zo\xeb\n\x00\ud800"]))
    assert {"<b>&\"'", "Zo\xeb\ufffd\ufffd\ufffd"} <= set(shown)
    [long] = [text for text in texts(state.to_svg(names=[MARKUP * 9, ""])) if text and "</" in text]
    assert long.endswith("\N{HORIZONTAL ELLIPSIS}") and (MARKUP * 9).startswith(long[:-1])


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"highlight": ["lift 3"]}, mk.IllegalAction, r"highlight\[0\]: .*lift 3"),
        ({"highlight": ["bid 0", "bid 0"]}, mk.InvalidInput, r"highlight\[1\]: the turn is over"),
        ({"highlight": "dance"}, mk.Error, r"highlight\[0\]: .*dance"),
        ({"highlight": [5000]}, mk.IllegalAction, r"highlight\[0\]: .*5000"),
        ({"highlight": 1.5}, TypeError, r"highlight\[0\]: .*float"),
        ({"names": ["Ana"]}, mk.InvalidInput, "names: expected a list of 2"),
        ({"names": "AB"}, mk.InvalidInput, "names: expected a list of 2"),
        ({"names": [1, 2]}, mk.InvalidInput, "names: expected a list of 2"),
        ({"player": 2}, mk.InvalidInput, "player"),
        ({"cells": 1}, TypeError, "no setting 'cells' for five_tribes"),
    ],
)
def test_bad_settings_are_named(settings, error, message):
    state = mk.load_game("five_tribes").new_initial_state(seed=1)
    with pytest.raises(error, match=message):
        state.to_svg(**settings)


def test_drawing_needs_no_numpy():
    code = (
        "import sys, meeplekit as mk\n"
        "for name in mk.GAMES: mk.load_game(name).new_initial_state(seed=1).to_svg()\n"
        "print('numpy' in sys.modules)"
    )
    assert run_python(code).strip() == "False"


@pytest.mark.parametrize("name", mk.GAMES)
def test_the_manuals_pictures_are_todays(name):
    draw = run_path(str(ROOT / "scripts" / "draw_pictures.py"))["draw"]
    saved = (ROOT / "docs" / "images" / f"{name}.svg").read_text(encoding="utf-8")
    assert draw(name) == saved, "run scripts/draw_pictures.py"


@pytest.mark.parametrize("name", mk.GAMES)
def test_cairosvg_makes_a_png_of_it(cairosvg, name):
    picture = mk.load_game(name).new_initial_state(seed=0).to_svg()
    image = Image.open(BytesIO(cairosvg.svg2png(picture.encode()))).convert("RGBA")
    assert image.getpixel((5, image.height // 2)) == (0xF7, 0xF2, 0xE8, 255)  # the paper
    assert len(image.getcolors(1 << 24)) > 100
