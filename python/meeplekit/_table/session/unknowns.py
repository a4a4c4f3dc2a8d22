"""What meeplekit does not know of a real table, and must say rather than guess."""

from __future__ import annotations

from typing import Any

import meeplekit as mk
from meeplekit import five_tribes, grand_carnival
from meeplekit._records.pads import carnival_counts

TRICKS_IN_THE_BOX = 14


def lacking_tricks(game: mk.Game) -> str | None:
    """Which Tricks of The Grand Carnival cannot be followed. No source names the missing ones."""
    if not isinstance(game, grand_carnival.Game):
        return None
    known = [name.replace("_", " ") for name in game.options["components"]["trick_deck"]]
    if len(known) >= TRICKS_IN_THE_BOX:
        return None
    return (
        f"meeplekit lacks {TRICKS_IN_THE_BOX - len(known)} of the box's {TRICKS_IN_THE_BOX} Tricks "
        f"of the Trade: all but {', '.join(known)}. A move that uses another cannot be followed."
    )


def hiding_seats(state: mk.State, viewer: int) -> list[int]:
    """The rivals whose points rest on cards that the viewer never saw."""
    if not isinstance(state, five_tribes.State):
        return []
    seats = enumerate(state.view(viewer)["players"])
    return [seat for seat, player in seats if seat != viewer and player["hidden_count"]]


def open_pad(state: mk.State) -> list[dict[str, Any]]:
    """The lines of the score pad, if any of its points would rest on a stand-in."""
    if not isinstance(state, grand_carnival.State):
        return []
    lines = state.game.score_pad(carnival_counts(state.view(None)))
    return lines if any(line["needs"] for line in lines) else []
