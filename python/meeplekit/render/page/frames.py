"""The steps of a replay, and the packing that keeps their pictures small."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from meeplekit._records.parts import Part, split_parts

if TYPE_CHECKING:
    from meeplekit import Follower, Record


def split_frames(game: Record | Follower) -> list[Part]:
    """A frame for each turn, and another where a turn goes on after a draw, to show what came.

    The last has no steps.
    """
    return [*(part for part in split_parts(game) if part.number > 0), Part(0, game.state, [])]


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
