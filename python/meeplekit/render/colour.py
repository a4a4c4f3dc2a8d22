"""Text with colours for a terminal. The letters alone must still say everything."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from enum import Flag, auto
from itertools import groupby


class Style(Flag):
    """Only named colours, which a terminal's theme keeps readable on its background."""

    BOLD = auto()
    FAINT = auto()
    RED = auto()
    GREEN = auto()
    YELLOW = auto()
    BLUE = auto()
    MAGENTA = auto()
    CYAN = auto()


_CODES = dict(zip(Style, ("1", "2", "31", "32", "33", "94", "35", "36"), strict=True))
_SEAT_STYLES = (Style.CYAN, Style.MAGENTA, Style.GREEN, Style.YELLOW)


class Text:
    """Parts run together. `style` goes to whatever has none of its own."""

    __slots__ = ("_plain", "_styles")

    def __init__(self, *parts: str | Text, style: Style | None = None) -> None:
        self._plain = "".join(map(str, parts))
        #: One for each character.
        self._styles: list[Style | None] = []
        for part in parts:
            if isinstance(part, str):
                self._styles += [style] * len(part)
            elif style is None:
                self._styles += part._styles
            else:
                self._styles += [own or style for own in part._styles]

    def __str__(self) -> str:
        return self._plain

    def __len__(self) -> int:
        return len(self._plain)

    def __add__(self, other: str | Text) -> Text:
        return Text(self, other)

    def __radd__(self, other: str) -> Text:
        return Text(other, self)

    def __getitem__(self, places: slice) -> Text:
        part = Text()
        part._plain, part._styles = self._plain[places], self._styles[places]
        return part

    def ljust(self, width: int) -> Text:
        """As `str.ljust`."""
        return self + " " * (width - len(self))

    def join(self, items: Iterable[str | Text]) -> Text:
        """As `str.join`."""
        return Text(*[part for item in items for part in (self, item)][1:])

    def wrap(self, width: int, indent: str = "") -> list[Text]:
        """This line, broken at spaces. All but the first of the lines start with `indent`."""
        if len(self) <= width:
            return [self]
        lines: list[Text] = []
        end = 0
        for line in textwrap.wrap(
            self._plain,
            width,
            subsequent_indent=indent,
            break_on_hyphens=False,
            expand_tabs=False,
            replace_whitespace=False,
        ):
            margin = indent if lines else ""
            words = line.removeprefix(margin)
            end = self._plain.index(words, end) + len(words)
            lines.append(margin + self[end - len(words) : end])
        return lines

    @property
    def spans(self) -> Iterator[tuple[str, Style | None]]:
        """Each run of one style."""
        end = 0
        for style, run in groupby(self._styles):
            start, end = end, end + len(list(run))
            yield self._plain[start:end], style

    def ansi(self) -> str:
        """The text with a terminal's escape codes."""
        return "".join(
            f"\x1b[{';'.join(_CODES[flag] for flag in style)}m{text}\x1b[0m" if style else text
            for text, style in self.spans
        )


def seat(text: str, player: int) -> Text:
    """Words in a player's colour."""
    return Text(text, style=Style.BOLD | _SEAT_STYLES[player])


# Only the sixteen named colours, which a terminal's theme keeps readable on its background.
_BOLD, _FAINT = "1", "2"
_RED, _GREEN, _YELLOW, _BLUE, _MAGENTA, _CYAN = "31", "32", "33", "94", "35", "36"

_SEATS = (_CYAN, _MAGENTA, _GREEN, _YELLOW)
_GROUND = {"+": _YELLOW, ".": _FAINT, "@": f"{_BOLD};{_GREEN}", "!": f"{_BOLD};{_RED}"}
_ATTRACTIONS = (_CYAN, _MAGENTA, _BLUE)
_BEANS = {
    "blue": _BLUE,
    "kidney": _MAGENTA,
    "fire": _RED,
    "puff": _CYAN,
    "broad": _YELLOW,
    "french": _GREEN,
    "runner": _BOLD,
}


def _styled(text: str, style: str | None) -> str:
    return text if style is None else f"\x1b[{style}m{text}\x1b[0m"


def _seat(text: str) -> str:
    return _styled(text, f"{_BOLD};{_SEATS[int(text[-1])]}")


def _cells(row: str) -> str:
    def style(mark: str) -> str | None:
        return _ATTRACTIONS[ord(mark) % len(_ATTRACTIONS)] if mark.isupper() else _GROUND.get(mark)

    return "".join(_styled(mark, style(mark)) for mark in row)


_Rule = tuple[str, Callable[[str], str]]

_COMMON: list[_Rule] = [(r"\A.+", lambda line: _styled(line, _BOLD)), (r"^[Pp]layer \d", _seat)]
_RULES: dict[str, list[_Rule]] = {
    "grand_carnival": [
        (r"(?<=^\d \| ).{15}", _cells),
        (r"[@!]|^\+(?= site)", _cells),
        (r"\b[A-Z](?= \d+/\d)", _cells),
    ],
    "al_cabohne": [(rf"\b(?:{'|'.join(_BEANS)})\b", lambda bean: _styled(bean, _BEANS[bean]))],
}


def coloured(text: str, game: str) -> str:
    """That game's text board with ANSI colours, and nothing else changed."""
    rules = _COMMON + _RULES.get(game, [])
    pattern = re.compile("|".join(f"({pattern})" for pattern, _ in rules), re.MULTILINE)
    return pattern.sub(lambda found: rules[(found.lastindex or 0) - 1][1](found[0]), text)
