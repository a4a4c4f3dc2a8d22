"""The moves on offer, each under a key. Keys are letters, as many moves hold a number."""

from __future__ import annotations

import itertools
import re
import string
from collections.abc import Sequence

import meeplekit as mk
from meeplekit._support.terminal import columns
from meeplekit._table.session.notation import MEEPLE_DRAWS, UNSEEN_DRAW

# q and u are short for quit and undo.
_LETTERS = [letter for letter in string.ascii_lowercase if letter not in "qu"]
_KEYS = [*_LETTERS, *map("".join, itertools.product(_LETTERS, repeat=2))]
_MOST_ROWS = 2


class Menu:
    """`moves` has the text of each move, by its key. `state` is where the `options` may come."""

    def __init__(self, options: Sequence[str], state: mk.State | None = None) -> None:
        if state is not None and state.is_chance_node() and UNSEEN_DRAW not in options:
            self.moves = {_draw_key(text, state): text for text in options}
        else:
            self.moves = dict(zip(_KEYS, options, strict=False))

    def lines(self, width: int) -> list[str]:
        """In columns; or, if there are many, with the words that several share written once."""
        spelled = columns([f"{key}) {move}" for key, move in self.moves.items()], width).split("\n")
        if len(spelled) <= _MOST_ROWS:
            return spelled
        groups: dict[str, list[str]] = {}
        for key, move in self.moves.items():
            groups.setdefault(move.rpartition(" ")[0] or move, []).append(key)
        pieces = []
        for shared, keys in groups.items():
            if len(keys) == 1:
                pieces.append(f"{keys[0]}) {self.moves[keys[0]]}")
            else:
                ends = [f"{key}) {self.moves[key].split()[-1]}" for key in keys]
                pieces += _filled([f"{shared}:", *ends], "  ", width)
        return min(spelled, _filled(pieces, "   ", width), key=len)

    def read(self, line: str, by_hand: bool) -> str:
        """The line, with a key or a move's place in the list put into words.

        Scripts give places, and always get them. `by_hand`, a number that might be meant as a bid
        or a tile is refused instead.
        """
        moves, key = [*self.moves.values()], line.rstrip(".)").lower()
        if not line:
            if len(moves) > 1:
                raise mk.InvalidInput("type a move or its letter, or help")
            return moves[0]
        if not key.isdecimal():
            return self.moves.get(key, line)
        place = int(key) if len(key) < 9 else 0
        placed = moves[place - 1] if 1 <= place <= len(moves) else None
        numbered = [move for move in moves if _numbers(move)]
        if by_hand and numbered and not (placed and _numbers(placed) == [place]):
            example = next((move for move in numbered if place in _numbers(move)), numbered[0])
            raise mk.InvalidInput(
                f"{line!r:.20}: a number alone is ambiguous here; "
                f"type a move's letter, or all of it, as in {example!r}"
            )
        if placed is None:
            raise mk.InvalidInput(f"{line!r:.60}: the moves are numbered 1 to {len(moves)}")
        return placed


def _draw_key(text: str, state: mk.State) -> str:
    """The same whatever has run out, as long runs of draws are typed without looking."""
    return MEEPLE_DRAWS.get(text) or _KEYS[state.string_to_action(text)]


def _filled(pieces: Sequence[str], gap: str, width: int) -> list[str]:
    """Lines of whole pieces."""
    lines = [pieces[0]]
    for piece in pieces[1:]:
        if len(lines[-1] + gap + piece) <= width:
            lines[-1] += gap + piece
        else:
            lines.append(piece)
    return lines


def _numbers(move: str) -> list[int]:
    return [*map(int, re.findall(r"\b\d+\b", move))]
