"""Descriptions for players, who do not know the notation."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Sequence

from meeplekit._native import Game

_TILE = r"\b[sw]{2}/[sw]{2}\b"
_SHAPE = r"[a-z]([1-5])\b"
#: By game, each pattern of the engine's descriptions and what to say for it, in order.
_REWORDINGS: dict[str, list[tuple[str, str | Callable[[re.Match[str]], str]]]] = {
    "grand_carnival": [
        (rf"({_TILE}(, | and ))+{_TILE}", lambda tiles: f"{tiles[0].count('/')} tiles"),
        (rf"holds the tile as {_TILE}", "turns the tile"),
        (rf"lays {_TILE}", "lays the tile"),
        (_TILE, lambda tile: _tile(tile[0].count("s"))),
        (r"holds the attraction as [x./]*x(?:\.*(?=[.;]))?", "turns the attraction"),
        (rf"(?:the attraction |(?<=[Bb]uilds )|(?<=Build )){_SHAPE}", r"a size-\1 attraction"),
        (rf"the {_SHAPE} at", r"the size-\1 attraction at"),
        ("_", " "),
    ]
}
# Stand in for the names meanwhile, which are the users' own text. They are for private use.
_FIRST_MARK = 0xE000


def plain(game: Game, text: str) -> str:
    """A text with no player's name in it, without notation."""
    return _reworded(game.name, text)


@functools.lru_cache(maxsize=1024)  # each click tells the whole log again
def _reworded(game: str, text: str) -> str:
    for pattern, words in _REWORDINGS.get(game, ()):
        text = re.sub(pattern, words, text)
    return text


def in_plain_words(game: Game, describe: Callable[[list[str]], str], names: Sequence[str]) -> str:
    """What `describe` says when it is given the names, without notation."""
    marks = dict(enumerate(names, _FIRST_MARK))
    return plain(game, describe([*map(chr, marks)])).translate(marks)


def _tile(sites: int) -> str:
    return f"a tile with {sites or 'no'} site{'s' * (sites != 1)}"
