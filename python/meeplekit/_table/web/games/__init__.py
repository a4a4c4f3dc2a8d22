"""A module for each game, with its `Controls`. A game without one is played by buttons."""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec

import meeplekit as mk
from meeplekit._table.web.controls import Controls


def controls_for(game: mk.Game) -> Controls:
    name = f"{__name__}.{game.name}"
    kind: type[Controls] = import_module(name).GameControls if find_spec(name) else Controls
    return kind(game)
