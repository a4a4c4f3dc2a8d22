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
    if isinstance(components, str | os.PathLike):
        from meeplekit._files import read_toml

        options["components"] = read_toml(components)
    return _native.load_game(name, options)
