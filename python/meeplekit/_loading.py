"""Games by name."""

from __future__ import annotations

import os

from meeplekit import _native


def load_game(name: str, **options: object) -> _native.Game:
    """The game of that name (one of `GAMES`), with `players` and its rule options as keywords.

    `components`, where a game has them, is a dict or the path of a TOML file.
    """
    return game_with(name, options)


def game_with(name: str, options: dict[str, object]) -> _native.Game:
    """`load_game`, for options that a person typed: one of them may even be called "name"."""
    components = options.get("components")
    if not isinstance(components, str | os.PathLike):
        return _native.load_game(name, options)

    from meeplekit._files import naming
    from meeplekit._toml import read_toml, tidied

    table = read_toml(components)
    _native.load_game(name, {**options, "components": {}})  # these faults are not the file's
    with naming(components):
        if not table:
            raise _native.InvalidInput("sets nothing; for the defaults, leave `components` out")
        return _native.load_game(name, {**options, "components": tidied(table)})
