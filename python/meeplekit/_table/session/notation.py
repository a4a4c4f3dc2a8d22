"""Moves as people type them."""

from __future__ import annotations

import re
from collections.abc import Sequence

import meeplekit as mk
from meeplekit import five_tribes
from meeplekit._support.files import naming

SOWING_HELP = "sow 14 15 9 8 wyg"
UNSEEN_DRAW = "draw ?"
#: The letter that stands for each draw from the bag of Five Tribes.
MEEPLE_DRAWS = {
    f"draw {tribe}": letter
    for tribe, letter in zip(five_tribes.TRIBES, five_tribes.COLOURS, strict=True)
}


def split_moves(line: str) -> list[str]:
    """The moves on a line. Commas part them as semicolons do, except inside a sowing."""
    parts = re.split(r";|,(?![\s,\dywgbr]*(?:[,;]|$))", line.lower())
    return [text for part in parts if (text := part.strip(" \t,"))]


def spell_out(text: str, state: mk.State, options: Sequence[str]) -> list[str]:
    """The steps that one typed move stands for, where `options` may come next."""
    if isinstance(state, five_tribes.State) and re.match(r"sow\b", text):
        with naming(f"{text!r:.60}"):
            actions = state.sowing_actions(_sowing(text.removeprefix("sow")))
        return [*map(state.action_to_string, actions)]
    if options and options[0] in MEEPLE_DRAWS:
        draws = {letter: draw for draw, letter in MEEPLE_DRAWS.items()}
        letters = re.sub(r"^draw |[\s,]", "", text)
        if letters and set(letters) <= draws.keys():
            return [draws[letter] for letter in letters]
    # The verb may be left out if there is only one, as in "c2" for "lay c2".
    verbs = {option.split()[0] for option in options}
    if len(verbs) == 1 and not text.isdecimal():
        whole = f"{min(verbs)} {text}"
        if whole in options or _is_action(whole, state):
            return [whole]
    return [text]


def _is_action(text: str, state: mk.State) -> bool:
    """Whether the game has such an action, in any spelling, and legal or not."""
    try:
        state.string_to_action(text)
    except mk.InvalidInput:
        return False
    return True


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
