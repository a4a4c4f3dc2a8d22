"""The screens on which a real table, or a box, is entered."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import meeplekit as mk
from meeplekit._table.web import folder
from meeplekit._table.web.forms.box import GAME, Box
from meeplekit._table.web.forms.form import Field, Form, Palette
from meeplekit._table.web.forms.setup import SetUp
from meeplekit._table.web.screen import Json, Screen, command


class _FormScreen(Screen):
    """What was entered stays here, through any refusal and any reloading of the page."""

    script = "form"

    def __init__(self, origin: Screen | None) -> None:
        self.texts: dict[str, str] = {}
        self._origin = origin

    @command
    def enter(self, texts: dict[str, str]) -> None:
        """Change some fields."""
        self.texts |= texts

    @command
    def back(self) -> Screen | None:
        return self._origin

    def _page(self, form: Form, actions: list[tuple[str, str]]) -> Json:
        """Each action is a button's words and its command."""
        cancel = "Cancel", "back" if self._origin else "lobby"
        return _fields(form) | {"edited": bool(self.texts), "actions": [*actions, cancel]}


class SetUpScreen(_FormScreen):
    """Sets a table up, with `start` in the fields at first, and shows what `follow` makes of it.

    `origin` is the table of a game under way, whose set-up this corrects.
    """

    def __init__(
        self,
        start: mk.State,
        seat: int,
        follow: Callable[[mk.Follower], Screen],
        origin: Screen | None = None,
    ) -> None:
        super().__init__(origin)
        self._start, self._seat, self._follow = start, seat, follow
        self._boxes: dict[str, Any] = {}
        for path in folder.boxes(start.game.name):
            with suppress(mk.Error):
                self._offer_box(path)

    def page(self) -> Json:
        set_up = self._read()
        picture = set_up.picture()
        spots = {name for made in set_up.form.fields() for name in _spots(made)}
        actions = [("Apply" if self._origin else "Start following", "submit")]
        actions += [("Your box's values", "box")] * (set_up.game.name == GAME)
        return self._page(set_up.form, actions) | {
            "title": f"{set_up.game.title}: your table",
            "status": "set-up",
            "cause": set_up.cause,
            "picture": {
                "markup": picture.inside(),
                "sheet": picture.spots["sheet"],
                "spots": {name: picture.spots[name] for name in spots & picture.spots.keys()},
            },
        }

    @command
    def submit(self) -> Screen:
        return self._follow(self._read().follower())

    @command
    def box(self) -> Screen:
        if (game := self._read().game).name != GAME:
            raise mk.InvalidInput("only The Grand Carnival has values to enter")
        return BoxScreen(self, game)

    def use_box(self, path: Path) -> None:
        self._offer_box(path)
        self.texts["box"] = path.name

    def _offer_box(self, path: Path) -> None:
        self._boxes[path.name] = mk.load_game(GAME, components=path).options["components"]

    def _read(self) -> SetUp:
        return SetUp(self._start, self._seat, self.texts, self._boxes, self._origin is not None)


class BoxScreen(_FormScreen):
    """Writes a components file, with the values of `game` in the fields at first."""

    def __init__(self, origin: Screen, game: mk.Game | None = None) -> None:
        super().__init__(origin)
        self._game = game or mk.load_game(GAME)

    def page(self) -> Json:
        box = Box(self._game, self.texts)
        return self._page(box.form, [("Save", "submit")]) | {
            "title": f"{self._game.title}: your box",
            "status": "box",
            "cause": box.cause,
        }

    @command
    def submit(self) -> Screen | None:
        box = Box(self._game, self.texts)
        box.write()
        if isinstance(self._origin, SetUpScreen):
            self._origin.use_box(box.path)
        return self._origin


def _spots(made: Field) -> list[str]:
    tokens = made.palette.tokens if made.palette and made.places else []
    return [made.spot, *(f"{made.places} {token.text}" for token in tokens)]


def _fields(form: Form) -> Json:
    palettes: dict[Palette, int] = {}

    def field(made: Field) -> Json:
        palette = made.palette and palettes.setdefault(made.palette, len(palettes))
        return vars(made) | {"palette": palette, "icon": made.icon and made.icon.markup()}

    sections = [vars(one) | {"fields": [*map(field, one.fields)]} for one in form.sections]
    return {"sections": sections, "palettes": [*map(_palette, palettes)]}


def _palette(palette: Palette) -> Json:
    tokens = [
        {"text": token.text, "label": token.label, "icon": token.icon and token.icon.markup()}
        for token in palette.tokens
    ]
    return {"tokens": tokens, "letters": palette.letters, "columns": palette.columns}
