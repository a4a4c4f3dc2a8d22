"""Colours a finished text board for a terminal. The letters alone still say everything."""

from __future__ import annotations

import re
from collections.abc import Callable

# Only the sixteen named colours, which a terminal's theme keeps readable on its background.
_BOLD, _FAINT = "1", "2"
_RED, _GREEN, _YELLOW, _BLUE, _MAGENTA, _CYAN = "31", "32", "33", "94", "35", "36"

_SEATS = (_CYAN, _MAGENTA, _GREEN, _YELLOW)
_TRIBES = {"y": _YELLOW, "w": _BOLD, "g": _GREEN, "b": _BLUE, "r": _RED}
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


def _meeples(pile: str) -> str:
    return "".join(_styled(letter, _TRIBES[letter]) for letter in pile)


def _cells(row: str) -> str:
    def style(mark: str) -> str | None:
        return _ATTRACTIONS[ord(mark) % len(_ATTRACTIONS)] if mark.isupper() else _GROUND.get(mark)

    return "".join(_styled(mark, style(mark)) for mark in row)


_Rule = tuple[str, Callable[[str], str]]

_COMMON: list[_Rule] = [(r"\A.+", lambda line: _styled(line, _BOLD)), (r"^[Pp]layer \d", _seat)]
_RULES: dict[str, list[_Rule]] = {
    "five_tribes": [
        (r"\b[ywgbr]+\b", _meeples),
        (r"@\d", _seat),
        (r"^\+[-+]+$|\|", lambda frame: _styled(frame, _FAINT)),
    ],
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
