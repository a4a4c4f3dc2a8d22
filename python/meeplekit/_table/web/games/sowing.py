"""A Five Tribes sowing, entered a meeple at a time as at the table.

The engine asks for the landing first, and plays forced drops by itself. So a trace keeps each run
of actions that agrees with the drops so far, and reads the next drops from their effects.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import meeplekit as mk

PHASES = ("landing", "sowing")


class Drop(NamedTuple):
    tile: int
    tribe: str


class _Way(NamedTuple):
    actions: list[int]
    drops: list[Drop]
    after: mk.State


class Trace(NamedTuple):
    """The drops entered so far, from the tile `start`."""

    start: int
    drops: list[Drop]
    ways: list[_Way]

    @classmethod
    def begin(cls, state: mk.State) -> Trace:
        """With the meeples in hand."""
        return cls(state.view(state.current_player())["turn"]["at"], [], [_Way([], [], state)])

    def onward(self) -> dict[Drop, Trace]:
        """Each drop that can come next, and the trace after it."""
        traces: dict[Drop, Trace] = {}
        made = len(self.drops)
        for way in (longer for kept in self.ways for longer in _beyond(kept, made)):
            drop = way.drops[made]
            traces.setdefault(drop, Trace(self.start, [*self.drops, drop], [])).ways.append(way)
        return dict(sorted(traces.items()))

    def actions(self) -> list[int]:
        """What plays the sowing once it is whole; until then, nothing."""
        way = self.ways[0]
        whole = way.drops == self.drops and way.after.phase() not in PHASES
        return way.actions if whole else []


def _beyond(way: _Way, made: int) -> Iterator[_Way]:
    """The way, played on until it has made more than so many drops."""
    if len(way.drops) > made:
        yield way
        return
    for action in way.after.legal_actions():
        effects = way.after.effects(action)
        drops = [Drop(one["tile"], one["tribe"]) for one in effects if one["kind"] == "drop"]
        longer = _Way([*way.actions, action], way.drops + drops, way.after.child(action))
        yield from _beyond(longer, made)
