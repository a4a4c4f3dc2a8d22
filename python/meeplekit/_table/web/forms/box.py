"""The values of The Grand Carnival that only its box can give, as a components file."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import meeplekit as mk
from meeplekit._table.session.unknowns import TRICKS_IN_THE_BOX, lacking_tricks
from meeplekit._table.web.forms.form import Form, Palette, Token
from meeplekit._table.web.forms.games.grand_carnival import TILES

GAME = "grand_carnival"

_REQUIREMENTS = {
    "tickets in all": "tickets",
    "tickets on one attraction": "tickets_on_one_attraction",
    "attractions": "attractions",
    "attractions with no ticket": "attractions_without_tickets",
    "attractions that share an edge with one": "neighbours_of_one_attraction",
    "foundations": "foundations",
    "guests on ranks 5 to 8 or in the big top": "guests_past_halfway",
    "guests in the big top": "guests_in_big_top",
    "barkers": "barkers",
}
_SIZES = range(1, 6)


class Box:
    """The form with those `texts` in it. Its other fields show what `game` knows for certain.

    A field that is left empty stays a stand-in.
    """

    def __init__(self, game: mk.Game, texts: Mapping[str, str]) -> None:
        self.form, self._box = Form(texts), game.options["components"]
        self._shipped = mk.load_game(GAME)
        #: The file's tables.
        self.tables = _differences(self._box, self._shipped.options["components"])
        self._ask_scoring()
        self._ask_board()
        self._ask_foundations()
        self._ask_tricks()
        self.form.section("The file", "It is written to the folder that meeplekit started in.")
        name = self.form.text("file", "Name", _free_name()).removesuffix(".toml")
        if not re.fullmatch(r"\w[\w -]{0,59}", name):
            self.form.refuse("file", "may hold letters, digits, spaces, - and _")
        self.path = Path(f"{name}.toml")

        #: Why no game can be played with these values.
        self.cause: str | None = None
        try:
            mk.load_game(GAME, components=self.tables)
        except mk.Error as refusal:
            self.cause = str(refusal).removeprefix("components.")

    def write(self) -> None:
        """Make the file, which must be a new one."""
        if cause := self.form.first_fault() or self.cause:
            raise mk.InvalidInput(cause)
        if not any(self.tables.values()):
            raise mk.InvalidInput("nothing has been entered yet")
        lines = ["# One box of The Grand Carnival.", f"version = {self._box['version']}"]
        text = "\n".join([*lines, *_toml(self.tables), ""])
        try:
            file = self.path.open("x", encoding="utf-8")
        except FileExistsError:
            raise mk.InvalidInput(f"{self.path} exists already; choose another name") from None
        except OSError as error:
            raise mk.InvalidInput(f"{self.path} cannot be written: {error.strerror}") from None
        try:
            with file:
                file.write(text)
        except OSError as error:
            self.path.unlink()
            raise mk.InvalidInput(f"{self.path} cannot be written: {error.strerror}") from None

    def _known(self, dotted: str) -> Any:
        table, _, key = dotted.partition(".")
        if dotted in self._box["stand_ins"]:
            return None
        return self._box[table][key] if key else self._box[table]

    def _put(self, dotted: str, value: Any) -> None:
        name, key = dotted.split(".")
        table = self.tables.setdefault(name, {})
        table.pop(key, None)
        if value is not None:
            table[key] = value

    def _number(self, dotted: str, label: str) -> None:
        self._put(dotted, self.form.optional_number(dotted, label, self._known(dotted)))

    def _all_or_none(self, numbers: dict[str, int | None]) -> list[Any] | None:
        """Of the numbers in some fields, by the fields' names."""
        blanks = [name for name, number in numbers.items() if number is None]
        for name in blanks if len(blanks) < len(numbers) else []:
            self.form.refuse(name, "is needed too, even if it is 0", short=True)
        return None if blanks else [*numbers.values()]

    def _ask_scoring(self) -> None:
        note = "From the player board. Whatever you leave empty stays a stand-in."
        self.form.section("Points", note)
        self._number("scoring.barker", "For a barker")
        self._number("scoring.big_top", "For a guest in the big top")
        for key, title in [
            ("scoring.sets", "Points for three attractions of one size"),
            ("scoring.further", "Points for each further one"),
        ]:
            self.form.section(title, columns=len(_SIZES))
            known = self._known(key) or [None] * len(_SIZES)
            points = {
                f"{key} {size}": self.form.optional_number(f"{key} {size}", f"Size {size}", start)
                for size, start in zip(_SIZES, known, strict=True)
            }
            self._put(key, self._all_or_none(points))

    def _ask_board(self) -> None:
        self.form.section(
            "The board", "Files a to h run from the left, with the big top at the top."
        )
        for key, label, rank, most in [
            ("board.entrances", "The cells that the two entrances lead into", 1, 2),
            ("board.big_top", "The cells that lead into the big top", 8, 8),
        ]:
            names = [f"{file}{rank}" for file in "abcdefgh"]
            palette = Palette(f"cell of rank {rank}", [Token(n, n) for n in names], columns=8)
            cells = self.form.tokens(key, label, palette, self._known(key) or [], most=most)
            self._put(key, sorted(cells) or None)
        self._number("supply.guests", "Guests in the box")

    def _ask_foundations(self) -> None:
        self.form.section("Foundations", "How many of each tile, the right way up.", 4)
        known = self._known("foundations") or {}
        copies = {
            tile.text: self.form.optional_number(
                tile.text, tile.text, known.get(tile.text), tile.icon
            )
            for tile in TILES.tokens
        }
        if self._all_or_none(copies):
            self.tables["foundations"] = copies

    def _ask_tricks(self) -> None:
        form, shipped = self.form, self._shipped.options["components"]
        effects = {
            text.partition(". ")[2]: shipped["tricks"][name]["ability"]
            for name, text in self._shipped.card_texts.items()
        }
        for effect, name in effects.items():
            if (key := f"tricks.{name}") in shipped["stand_ins"]:
                form.section(f"The Trick that says: {effect}")
                needs = self._ask_requirement(key, self._known(key) or {})
                self._put(key, needs and needs | {"ability": name})

        own = [name for name in self._box["tricks"] if name not in shipped["tricks"]]
        for name in own:
            self._put(f"tricks.{name}", None)
        note = f"{lacking_tricks(self._shipped)} One that has the same effect as ours can be added."
        for place in range(TRICKS_IN_THE_BOX - len(shipped["tricks"])):
            field, start = f"trick {place}", own[place] if place < len(own) else ""
            form.section(f"Another Trick ({place + 1})", "" if place else note)
            name = "_".join(form.text(field, "Name", start).lower().split())
            if not name:
                if start or form.was_edited(f"trick {place + 1}"):
                    continue
                break
            card = self._box["tricks"].get(start, {})
            needs = self._ask_requirement(field, card)
            ability = form.choice(f"{field} ability", "Effect", effects, card.get("ability"))
            if not re.fullmatch(r"\w+", name, re.ASCII):
                form.refuse(field, "may hold the letters a to z, digits and spaces")
            elif name in shipped["tricks"] or name in self.tables["tricks"]:
                form.refuse(field, "another Trick has that name")
            elif needs is None:
                form.refuse(f"{field} at least", "needs a number", short=True)
            else:
                self._put(f"tricks.{name}", needs | {"ability": ability})

    def _ask_requirement(self, field: str, card: Mapping[str, Any]) -> dict[str, Any] | None:
        count = self.form.optional_number(f"{field} at least", "Needs", card.get("at_least"))
        kinds: dict[str, str | None] = {"": None, **_REQUIREMENTS}
        kind = self.form.choice(f"{field} requirement", "Of what", kinds, card.get("requirement"))
        if (count is None) != (kind is None):
            blank = "at least" if count is None else "requirement"
            self.form.refuse(f"{field} {blank}", "is needed too", short=True)
        return None if count is None or kind is None else {"requirement": kind, "at_least": count}


def _free_name() -> str:
    names = (f"my_box{f'_{count}' * (count > 1)}" for count in itertools.count(1))
    return next(name for name in names if not Path(f"{name}.toml").exists())


def _differences(box: Mapping[str, Any], shipped: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """So that a value which the form does not ask for is kept."""
    return {
        name: {key: value for key, value in table.items() if value != shipped[name].get(key)}
        for name, table in box.items()
        if isinstance(table, dict)
    }


def _toml(tables: Mapping[str, Mapping[str, Any]]) -> list[str]:
    """JSON writes these numbers, lists and ASCII texts as TOML does."""
    lines = []
    for name, table in tables.items():
        if name == "tricks":
            lines += _toml({f"tricks.{card}": says for card, says in table.items()})
        elif table:
            lines += ["", f"[{name}]"]
            for key, value in table.items():
                lines.append(
                    f"{key if key.isidentifier() else json.dumps(key)} = {json.dumps(value)}"
                )
    return lines
