"""Keeps the record of a game in a file, and never writes over another game."""

from __future__ import annotations

import contextlib
import itertools
import sys
import tempfile
import time
from pathlib import Path

import meeplekit as mk


class Saver:
    """Saves `record`. `path` is the file that holds it already, if any."""

    def __init__(self, record: mk.Record, path: Path | None) -> None:
        self._record = record
        self.path = path
        self._saved = None if path is None else record.to_text()

    def save_as(self, path: Path) -> None:
        """Save to that file, now and from now on."""
        if path.exists() and not (self.path and self.path.exists() and path.samefile(self.path)):
            raise mk.InvalidInput(f"{path} exists already; choose another name, or delete it")
        self._write(path)

    def save(self) -> Path:
        """Save what has changed. A game without a file gets one in the current folder."""
        if self.path is None:
            return self._write(self._new_path(Path()))
        if self._record.to_text() != self._saved:
            self._write(self.path)
        return self.path

    def save_anywhere(self) -> Path | None:
        """Save at all costs: if need be among the temporary files, or else on standard error."""
        try:
            return self.save()
        except OSError as error:
            with contextlib.suppress(OSError):  # the terminal may be gone too
                print(f"meeplekit play: cannot save: {error}", file=sys.stderr)
        try:
            return self._write(self._new_path(Path(tempfile.gettempdir())))
        except OSError:
            print(f"Put this in a file to keep the game:\n\n{self._record}", file=sys.stderr)
        return None

    def _write(self, path: Path) -> Path:
        self._record.save(path)
        self.path, self._saved = path, self._record.to_text()
        return path

    def _new_path(self, folder: Path) -> Path:
        stem = f"{self._record.game.name}-{time.strftime('%Y%m%d-%H%M%S')}"
        endings = itertools.chain([""], (f"-{count}" for count in itertools.count(2)))
        paths = (folder / f"{stem}{ending}.txt" for ending in endings)
        return next(path for path in paths if not path.exists())
