"""What a decision rests on, in as few lines as a terminal has.

A game whose text board is too tall has a module here, with a `draw` that gives `Block`s.
"""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec

import meeplekit as mk
from meeplekit.cli.play.menu import Menu
from meeplekit.cli.play.screens.blocks import Block, Need


def screen(
    state: mk.State, viewer: int, menu: Menu, colour: bool, height: int, wanted: int
) -> list[str]:
    """The viewer's view, within `height` lines if it can be, and `wanted` if that costs little."""
    name = f"{__name__}.{state.game.name}"
    if find_spec(name) is None:
        return [line for line in state.to_text(viewer, colour=colour).split("\n") if line]
    blocks: list[Block] = import_module(name).draw(state.view(viewer), state.game, viewer, menu)
    for need, room in [(Need.SPARE, wanted), (Need.USEFUL, height), (Need.WANTED, height)]:
        for block in [block for block in reversed(blocks) if block.need is need]:
            if sum(len(kept.lines) for kept in blocks) > room:
                blocks = [kept for kept in blocks if kept is not block]
    lines = (line for block in blocks for line in block.lines)
    return [(line.ansi() if colour else str(line)).rstrip() for line in lines]
