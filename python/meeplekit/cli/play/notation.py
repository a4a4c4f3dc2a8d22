"""Moves as people type them, and as the other players may hear of them."""

from __future__ import annotations

import re

import meeplekit as mk
from meeplekit import five_tribes
from meeplekit._files import naming
from meeplekit._record.reading import play_text

SOWING_HELP = "sow 14 15 9 8 wyg"

# In Al Cabohne, "give 2nd fire" would tell that the giver holds another fire.
_NUMBERED_GIFT = re.compile(r"give \d+\w\w (\w+)")


def split_moves(line: str) -> list[str]:
    """The moves on a line. Commas part them as semicolons do, except inside a sowing."""
    parts = re.split(r";|,(?![\s,\dywgbr]*(?:[,;]|$))", line.lower())
    return [text for part in parts if (text := part.strip(" \t,"))]


def read_move(state: mk.State, text: str) -> list[int]:
    """The legal actions that one typed move stands for. The state is left as it is."""
    if isinstance(state, five_tribes.State) and re.match(r"sow\b", text):
        with naming(f"{text!r:.60}"):
            return state.sowing_actions(_sowing(text.removeprefix("sow")))
    return [play_text(state.clone(), text)]


def public_text(state: mk.State, action: int) -> str:
    """A decision in the words that the whole table may hear."""
    return _NUMBERED_GIFT.sub(r"give \1 from the hand", state.action_to_string(action))


def _sowing(text: str) -> five_tribes.Sowing:
    """From the tile lifted, the tiles dropped on and the meeples' letters, together or apart."""
    tiles, letters = re.findall(r"\d+", text), "".join(re.findall(r"[^\W\d]", text))
    if len(tiles) < 2 or len(letters) != len(tiles) - 1 or max(map(len, tiles)) > 2:
        raise mk.InvalidInput(
            "give the tile to lift, each tile of the path, and a letter for the meeple "
            f"dropped on each: {SOWING_HELP}"
        )
    start, *path = map(int, tiles)
    return five_tribes.Sowing(start, path, letters)
