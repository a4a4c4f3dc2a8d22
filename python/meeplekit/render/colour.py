"""Text with colours for a terminal. The letters alone must still say everything."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator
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
