"""A record's comments, which are written back beside the lines that they were about."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from meeplekit._support.terminal import printable

#: The labels of the blank lines that end each part. They take the comments of lines that are gone.
HEADER_END, MOVES_END, END = "header end", "moves end", "end"

# A record may be printed, and must be UTF-8.
_UNSAFE = re.compile("[\0-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")


class Comment(NamedTuple):
    #: From its "#" on.
    text: str
    #: The label of its line; among the moves, the length of the history before that line.
    place: str | int
    #: Whether it ends that line, or else stands above it.
    beside: bool


class Line(NamedTuple):
    """A line to write, which may be blank. It has a label, or holds that part of the history."""

    text: str
    place: str | range | None = None


def annotated(lines: Sequence[Line], comments: Sequence[Comment]) -> Iterator[str]:
    """The lines with all the comments. Those of moves that were taken back follow the last move."""
    places = [line.place for line in lines]
    by_line: dict[int, list[Comment]] = {}
    for comment in comments:
        by_line.setdefault(_line_of(comment, places), []).append(comment)
    for index, line in enumerate(lines):
        text = line.text
        for comment in by_line.get(index, ()):
            words = _UNSAFE.sub(lambda mark: printable(mark[0]), comment.text)
            # A turn that was typed on several lines may have several at its side.
            if comment.beside and text:
                text += f"  {words}"
            else:
                yield words
        yield text


def _line_of(comment: Comment, places: list[str | range | None]) -> int:
    if isinstance(comment.place, str):
        fallback = END if comment.place == "scores" else HEADER_END
        return places.index(comment.place if comment.place in places else fallback)
    for index, place in enumerate(places):
        # One that stood below half a turn stays below that turn, once it is played on.
        if isinstance(place, range) and comment.place <= (
            place[-1] if comment.beside else place[0]
        ):
            return index
    return places.index(MOVES_END)
