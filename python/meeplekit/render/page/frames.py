"""The steps of a replay, and the packing that keeps their pictures small."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from meeplekit._records.record.turns import split_parts, text_of

if TYPE_CHECKING:
    from meeplekit import Record, State


class Frame(NamedTuple):
    """A position, and what is played from it. The last frame has no actions."""

    state: State
    #: The turn's number in the record.
    number: int
    actions: list[int]

    @property
    def text(self) -> str:
        """The actions as the record has them."""
        return text_of(self.state, self.actions)


def split_frames(record: Record) -> list[Frame]:
    """A frame for each turn, and another where a turn goes on after a draw, to show what came."""
    frames = [
        Frame(part.before, turn.number, part.decisions + part.draws)
        for turn in record.turns()
        for part in split_parts(turn)
    ]
    return [*frames, Frame(record.state, 0, [])]


def pack(pictures: Iterable[str]) -> dict[str, object]:
    """Each distinct line once, and each picture as a change to the one before.

    A change is a list in which a number is a line's index, and `[start, count]` copies that many
    lines of the picture before. page.js unpacks them.
    """
    index: dict[str, int] = {}
    changes: list[list[int | list[int]]] = []
    before: list[int] = []
    for picture in pictures:
        lines = [index.setdefault(line, len(index)) for line in picture.split("\n")]
        changes.append(_change(before, lines))
        before = lines
    return {"lines": list(index), "changes": changes}


def _change(before: list[int], lines: list[int]) -> list[int | list[int]]:
    # Matching on triples finds the right one of the many like lines, in linear time.
    starts = {tuple(before[start : start + 3]): start for start in range(len(before) - 2)}
    change: list[int | list[int]] = []
    done = 0
    while done < len(lines):
        start, count = starts.get(tuple(lines[done : done + 3]), len(before)), 0
        for old, new in zip(before[start:], lines[done:], strict=False):
            if old != new:
                break
            count += 1
        change.append([start, count] if count else lines[done])
        done += count or 1
    return change
