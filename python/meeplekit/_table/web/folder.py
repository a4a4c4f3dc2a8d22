"""The folder that the command was started in, which is all that the page may read and write."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import meeplekit as mk
from meeplekit._support.toml import read_toml


def listing(*suffixes: str) -> list[Path]:
    """Its files with those endings, the newest first. A link may lead elsewhere, and is none."""
    times = {}
    for path in Path().iterdir():
        if path.suffix.lower() in suffixes and path.is_file() and not path.is_symlink():
            times[path] = path.stat().st_mtime
    return sorted(times, key=lambda path: (-times[path], path.name))


def file_named(name: str, *suffixes: str) -> Path:
    """The file of the `listing` that a page asked for."""
    for path in listing(*suffixes):
        if path.name == name:
            return path
    raise mk.InvalidInput(f"this folder has no {' or '.join(suffixes)} file {name!r:.80}")


def boxes(name: str) -> Iterator[Path]:
    """The files that look like components of the game. A fault in one is told when it is used."""
    components = mk.load_game(name).options.get("components")
    for path in listing(".toml") if components else ():
        with suppress(mk.Error):
            table = read_toml(path)
            if "game" not in table and table.keys() & (components or {}).keys() - {"version"}:
                yield path
