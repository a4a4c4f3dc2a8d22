"""The steps of a replay, and the packing that keeps their pictures small."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from meeplekit import Record, State


@dataclass
class Frame:
    """A position, and what is played from it. The last frame has no actions."""

    state: State
    #: The turn's number in the record.
    number: int = 0
    actions: list[int] = field(default_factory=list)
    text: str = ""


def split_frames(record: Record) -> list[Frame]:
    """A frame for each turn, and another where a turn goes on after a draw, to show what came."""
    frames: list[Frame] = []
    for turn in record.turns():
        state, frame, drew = turn.before, None, True
        for action in turn.actions:
            if drew and not state.is_chance_node():
                frames.append(frame := Frame(state, turn.number))
            drew = state.is_chance_node()
            if frame is not None:
                frame.text += "; " * bool(frame.actions) + state.action_to_string(action)
                frame.actions.append(action)
            state = state.child(action)
    return [*frames, Frame(record.state)]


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
