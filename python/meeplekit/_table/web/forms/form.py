"""Fields of short text, which can be typed or clicked together from a palette."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

import meeplekit as mk
from meeplekit.render.canvas import Canvas, Icon

T = TypeVar("T")

#: More than any box has of anything.
MANY = 255


class Token(NamedTuple):
    """A piece, a card or a place."""

    #: As it is typed.
    text: str
    #: As a view has it.
    value: Any
    label: str = ""
    #: A drawing about the origin, 40 wide.
    icon: Canvas | None = None
    #: Another word for it.
    alias: str = ""


@dataclass(frozen=True, eq=False)
class Palette:
    """What a field can hold. A word may be cut short, and "3 fire" is three of them."""

    noun: str
    tokens: Sequence[Token]
    #: Whether each token is one character, and needs no space after it.
    letters: bool = False
    #: How many lie in a row, if they are places on a board.
    columns: int | None = None

    def spell(self, values: Iterable[Any]) -> str:
        texts = {token.value: token.text for token in self.tokens}
        return ("" if self.letters else " ").join(texts[one] for one in values if one in texts)

    def read(self, text: str) -> list[Any]:
        if self.letters:
            return [self._find(letter) for letter in re.sub(r"[\s,;-]", "", text)]
        values, count = [], None
        has_numbers = any(token.text.isdecimal() for token in self.tokens)
        for word in re.findall(r"[^\s,;]+", text):
            if count is None and not has_numbers and re.fullmatch(r"[1-9]\d?", word):
                count = int(word)
            else:
                values += [self._find(word)] * (count or 1)
                count = None
        if count is not None:
            raise mk.InvalidInput(f"a count goes before its {self.noun}")
        return values

    def _find(self, word: str) -> Any:
        typed = _plain(word)
        names = [(_plain(name), one) for one in self.tokens for name in (one.text, one.alias)]
        found = {one.text: one.value for name, one in names if name and name == typed}
        if not found and typed and not typed.isdecimal():
            found = {one.text: one.value for name, one in names if name.startswith(typed)}
        if len(found) == 1:
            return found.popitem()[1]
        cause = f"could be {' or '.join([*found][:4])}" if found else f"is no {self.noun}"
        raise mk.InvalidInput(f"{word!r:.30} {cause}")


@dataclass
class Field:
    name: str
    label: str
    kind: Literal["tokens", "choice", "number", "text"]
    text: str
    palette: Palette | None = None
    #: How many tokens fill it.
    most: int = MANY
    choices: Sequence[str] = ()
    #: The part of the picture that it describes.
    spot: str = ""
    #: If its tokens can be clicked in the picture: how the names of their spots start.
    places: str = ""
    icon: Canvas | None = None
    fault: str | None = None
    #: Whether the fault is only that more is to come.
    short: bool = False


@dataclass
class Section:
    title: str
    note: str = ""
    #: How many fields lie in a row; None for as many as fit.
    columns: int | None = None
    folded: bool = False
    fields: list[Field] = field(default_factory=list)


class Form:
    """Each call adds a field and gives what it holds, so that later fields can depend on it.

    `texts` has what was entered, by name; any other field holds its `start`. A field with a fault
    gives a harmless value.
    """

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.sections: list[Section] = []
        self._texts = texts

    def section(
        self, title: str, note: str = "", columns: int | None = None, folded: bool = False
    ) -> None:
        self.sections.append(Section(title, note, columns, folded))

    def tokens(
        self,
        name: str,
        label: str,
        palette: Palette,
        start: Iterable[Any] = (),
        *,
        least: int = 0,
        most: int = MANY,
        spot: str = "",
        places: str = "",
    ) -> list[Any]:
        made = self._add(Field(name, label, "tokens", palette.spell(start), palette, most))
        made.spot, made.places = spot, places
        try:
            values = palette.read(made.text)
        except mk.InvalidInput as error:
            made.fault = str(error)
            return []
        if len(values) > most:
            made.fault = f"holds {most} at most, not {len(values)}"
        elif len(values) < least:
            made.fault, made.short = f"needs {least - len(values)}{' more' * bool(values)}", True
        return values[:most]

    def choice(self, name: str, label: str, choices: Mapping[str, T], start: T) -> T:
        """`choices` has each value by its words."""
        first = next((words for words in choices if choices[words] == start), next(iter(choices)))
        made = self._add(Field(name, label, "choice", first, choices=[*choices]))
        if made.text not in choices:  # as after a change in the number of players
            made.text = first
        return choices[made.text]

    def flag(self, name: str, label: str, start: bool) -> bool:
        return self.choice(name, label, {"no": False, "yes": True}, start)

    def number(self, name: str, label: str, start: int) -> int:
        number = self.optional_number(name, label, start)
        if number is None and (made := self.sections[-1].fields[-1]).fault is None:
            made.fault, made.short = "needs a number", True
        return start if number is None else number

    def optional_number(
        self, name: str, label: str, start: int | None, icon: Canvas | None = None
    ) -> int | None:
        made = self._add(Field(name, label, "number", "" if start is None else str(start)))
        made.icon, text = icon, made.text.strip()
        if re.fullmatch(r"-?\d{1,4}", text):
            return int(text)
        if text:
            made.fault = f"{text!r:.30} is no whole number of up to four digits"
        return None

    def text(self, name: str, label: str, start: str = "") -> str:
        return self._add(Field(name, label, "text", start)).text.strip()

    def was_edited(self, name: str) -> bool:
        return name in self._texts

    def fields(self) -> list[Field]:
        return [made for section in self.sections for made in section.fields]

    def refuse(self, name: str, cause: str, short: bool = False) -> None:
        """Give a field a fault, unless it has one."""
        for made in self.fields():
            if made.name == name and made.fault is None:
                made.fault, made.short = cause, short

    def first_fault(self) -> str | None:
        """Its place and its cause."""
        for section in self.sections:
            for made in section.fields:
                if made.fault:
                    return f"{section.title}, {made.label}: {made.fault}"
        return None

    def _add(self, made: Field) -> Field:
        made.text = self._texts.get(made.name, made.text)
        self.sections[-1].fields.append(made)
        return made


def pictured(icon: Icon, **style: str) -> Canvas:
    canvas = Canvas()
    canvas.icon(icon, 0, 0, 1.2, **style)
    return canvas


def seat_palette(players: int) -> Palette:
    tokens = [Token(str(seat), seat, f"Player {seat}") for seat in range(players)]
    return Palette("seat", tokens, letters=True)


def seat_choices(players: int) -> dict[str, int]:
    return {f"Player {seat}": seat for seat in range(players)}


def _plain(word: str) -> str:
    return re.sub(r"[\W_]", "", word.casefold())
