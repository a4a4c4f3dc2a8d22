"""Keeps a game in a file, and never writes over another game."""

from __future__ import annotations

import itertools
import tempfile
import time
from pathlib import Path

import meeplekit as mk
from meeplekit._support.files import replace_file
from meeplekit._table.session.courses import Course


class Saver:
    """Saves `course`. `path` is the file that holds it already, if any."""

    def __init__(self, course: Course, path: Path | None) -> None:
        self._course = course
        self.path = path
        #: Whether it may not fall back on the temporary files.
        self.stays_in_folder = False
        self._saved = None if path is None else course.to_text()
        # What the file may hold if nobody else has written to it.
        self._ours = [] if path is None else [_contents(path)]

    def save_as(self, path: Path) -> None:
        """Save to that file, now and from now on."""
        self.check_new(path)
        self._write(path, self._course.to_text())

    def check_new(self, path: Path) -> None:
        if path.exists() and not (self._is_current(path) and not self._taken()):
            raise mk.InvalidInput(f"{path} exists already; choose another name, or delete it")

    def save(self) -> str | None:
        """Save what has changed, if need be under a new name or among the temporary files.

        Gives the reason if the game had to move, and raises `OSError` if no place takes it.
        """
        old = self.path
        try:
            if old is None:
                self._write_new(Path(self._dated_name()))
            elif self._taken():
                self._write_new(old)
                return f"{old} was changed by something else, so this game is now in {self.path}"
            elif (text := self._course.to_text()) != self._saved or not old.exists():
                self._write(old, text)
        except OSError as error:
            if self.stays_in_folder:
                raise
            self._write_new(Path(tempfile.gettempdir(), self._dated_name()))
            return f"cannot save: {error}; this game is now in {self.path}"
        return None

    def _is_current(self, path: Path) -> bool:
        return self.path is not None and self.path.exists() and path.samefile(self.path)

    def _taken(self) -> bool:
        return self.path is not None and _contents(self.path) not in [None, *self._ours]

    def _write(self, path: Path, text: str) -> None:
        # Noted first, so that an interrupt just after the writing does not disown the file.
        self._ours.append(text.encode())
        replace_file(path, text.encode())
        self.path, self._saved, self._ours = path, text, self._ours[-1:]

    def _write_new(self, wanted: Path) -> None:
        """Write to that name or a numbered one. Creating it first shuts out another `play`."""
        for count in itertools.count(1):
            path = wanted.with_stem(f"{wanted.stem}-{count}") if count > 1 else wanted
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            try:
                return self._write(path, self._course.to_text())
            except BaseException:
                if self.path != path:
                    path.unlink()
                raise

    def _dated_name(self) -> str:
        course = self._course
        return f"{course.state.game.name}-{time.strftime('%Y%m%d-%H%M%S')}{course.suffix}"


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
