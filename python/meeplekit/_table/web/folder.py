"""The folder that the command was started in, which is all that the page may read and write."""

from __future__ import annotations

from pathlib import Path

import meeplekit as mk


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
