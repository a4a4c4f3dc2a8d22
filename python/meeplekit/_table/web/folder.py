"""The folder that the command was started in, which is all that the page may read and write."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG

import meeplekit as mk
from meeplekit._support.files import tidy_text
from meeplekit._support.toml import read_toml, tidied


def listing(*suffixes: str) -> list[Path]:
    """Its files with those endings, the newest first. A link may lead elsewhere, and is none."""
    times = {}
    for path in Path().iterdir():
        with suppress(OSError):  # it may be gone by now
            if path.suffix.lower() in suffixes and S_ISREG((facts := path.lstat()).st_mode):
                times[path] = facts.st_mtime
    return sorted(times, key=lambda path: (-times[path], path.name))


def file_named(name: str, *suffixes: str) -> Path:
    """The file of the `listing` that a page asked for."""
    # A request's texts are tidied, and so lose any unusual space in a name.
    found = [path for path in listing(*suffixes) if tidy_text(path.name) == name]
    if len(found) == 1:
        return found[0]
    if found:
        raise mk.InvalidInput(f"several files here look like {name!r:.80}; rename one")
    raise mk.InvalidInput(f"this folder has no {' or '.join(suffixes)} file {name!r:.80}")


def boxes(name: str) -> Iterator[Path]:
    """The files that look like components of the game. A fault in one is told when it is used."""
    components = mk.load_game(name).options.get("components")
    for path in listing(".toml") if components else ():
        with suppress(mk.Error):
            keys = {key.strip().lower() for key in tidied(read_toml(path))} - {"version"}
            if "game" not in keys and not keys.isdisjoint(components or ()):
                yield path
