"""Labelled lists for the text boards."""

from __future__ import annotations

from collections.abc import Sequence

from meeplekit.render.colour import Text

WIDTH = 80


def labelled(label: str, items: Sequence[Text | str], width: int = WIDTH) -> list[Text]:
    """The lines of a list after its label, broken between items unless one fills a line."""
    indent = " " * len(label)
    pieces = [*(item + "," for item in items[:-1]), items[-1] if items else "none"]
    lines = [Text(label, pieces[0])]
    for piece in pieces[1:]:
        if len(lines[-1]) + 1 + len(piece) <= width:
            lines[-1] += " " + piece
        else:
            lines.append(Text(indent, piece))
    return [part for line in lines for part in line.wrap(width, indent)]
