"""The heading that typed positions and score pads share: a version, a game and its options."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from meeplekit._native import GAMES, InvalidInput
from meeplekit._support.files import naming, refuse_newer, tidy_text
from meeplekit._support.toml import tidied


def read_heading(
    table: dict[str, Any], folder: Path, kind: str, newest: int
) -> tuple[str, dict[str, Any], dict[str, Any]]:
    """The game's name, its options and the rest of a `kind` of file that lies in `folder`."""
    fields = _folded(table)
    version = fields.pop("version", newest)
    if type(version) is not int or version < 1:
        raise InvalidInput(f"version: must be a whole number from 1, not {version!r:.60}")
    refuse_newer("version", version, newest)
    name = fields.pop("game", None)
    if not isinstance(name, str):
        raise InvalidInput(
            f'{kind} starts with a line such as game = "{GAMES[0]}", above any [table]'
        )
    options = fields.pop("options", {})
    if not isinstance(options, dict):
        raise InvalidInput(f"options: must be a table, not {options!r:.60}")
    with naming("options"):
        typed = _folded(options)
    options = tidied(typed)
    if isinstance(components := typed.get("components"), str):
        options["components"] = folder / components.strip()
    return tidy_text(name), options, fields


def _folded(table: dict[str, Any]) -> dict[str, Any]:
    """The table with its own keys in lower case. The engine does the same for those below."""
    folded = {}
    for key, value in table.items():
        if (plain := tidy_text(key).strip().lower()) in folded:
            raise InvalidInput(f"{plain}: is given twice")
        folded[plain] = value
    return folded
