"""Games by name."""

from __future__ import annotations

import os
from typing import Any

from meeplekit import _native


def load_game(name: str, **options: object) -> _native.Game:
    """The game of that name (one of `GAMES`), with `players` and its rule options as keywords.

    `rules`, "published" or "summary", is a preset of the options, which a keyword overrides.
    `components`, where a game has them, is a dict or the path of a TOML file.
    """
    return game_with(name, options)


def game_with(name: str, options: dict[str, object]) -> _native.Game:
    """`load_game`, for options that a person typed: one of them may even be called "name".

    A key such as "components.scoring.barker" sets that one value, over the other components.
    """
    if values := {key: options[key] for key in options if key.startswith("components.")}:
        base = game_with(name, {key: options[key] for key in options if key not in values})
        return _native.load_game(name, _with_values(base.options, values))
    components = options.get("components")
    if not isinstance(components, str | os.PathLike):
        return _native.load_game(name, options)

    from meeplekit._support.files import naming
    from meeplekit._support.toml import read_toml, tidied

    table = read_toml(components)
    _native.load_game(name, {**options, "components": {}})  # these faults are not the file's
    with naming(components):
        if not table:
            raise _native.InvalidInput("sets nothing; for the defaults, leave `components` out")
        return _native.load_game(name, {**options, "components": tidied(table)})


def _with_values(options: dict[str, Any], values: dict[str, object]) -> dict[str, Any]:
    """A game's whole `options` with the `values`, which are then no stand-ins."""
    stand_ins = options.setdefault("components", {}).get("stand_ins", [])
    for dotted, value in values.items():
        *tables, key = path = dotted.replace(" ", "_").replace("-", "_").split(".")
        table = options
        for part in tables:
            if not isinstance(table.get(part), dict):
                table[part] = {}
            table = table[part]
        table[key] = value
        if (given := ".".join(path[1:])) in stand_ins:
            stand_ins.remove(given)
    return options
