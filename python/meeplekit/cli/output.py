"""Tables that several commands print."""

from __future__ import annotations

from collections.abc import Sequence

import meeplekit as mk
from meeplekit._terminal import printable, table


def ranking(turns: Sequence[mk.RatedTurn]) -> str:
    """Rated turns, the best first."""
    rows = [["", "value", "visits", "turn"]]
    for rank, turn in enumerate(turns, 1):
        rows.append([f"{rank}.", f"{turn.value:.3f}", f"{turn.visits:,}", turn.text])
    return table(rows, ">>><")


def seat_name(names: Sequence[str], seat: int) -> str:
    """A player as the boards call them, with their name."""
    label = f"player {seat}"
    return label if names[seat] == label else f"{label} ({printable(names[seat])})"


def standings(state: mk.State, names: Sequence[str]) -> str:
    """The points by category and, once it is over, who won. It counts hidden cards."""
    points = state.score_breakdown()
    rows = [["", *(category.replace("_", " ") for category in points[0])]]
    rows += [[seat_name(names, seat), *map(str, line.values())] for seat, line in enumerate(points)]
    winners = [seat_name(names, seat) for seat in state.winners()]
    if (house := state.house_score()) is not None:
        rows.append(["the mafia", *[""] * (len(points[0]) - 1), str(house)])
        winners += ["the mafia"] * (house >= max(state.scores()))
    text = table(rows, "<" + ">" * len(points[0]))
    if not state.is_terminal():
        return text
    return f"{text}\nWinner{'s' * (len(winners) > 1)}: {' and '.join(winners)}."
