"""The folder that a match's records go to."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from meeplekit._arena.claim import append, claim
from meeplekit._files import StrPath
from meeplekit._native import InvalidInput, State
from meeplekit._record import MAX_NAME_LENGTH, Record
from meeplekit._terminal import printable

_LOCK = ".meeplekit-arena.lock"
# About a record's size: written at once, it shows a full disk before any play.
_PROBE = bytes(16_384)


def record_of(start: State, names: Iterable[str], actions: Sequence[int]) -> Record:
    record = Record(start, [name[:MAX_NAME_LENGTH] for name in names])
    record.apply_actions(actions)
    return record


class Folder:
    """Holds game-0000.txt and so on, and is one run's own until it is closed.

    It is made if need be. Games that are there already must be among those `known`, and are
    compared with `record(index)`, so that no other run's are lost or mixed in.
    """

    def __init__(
        self, folder: StrPath, record: Callable[[int], Record], known: Iterable[int] = ()
    ) -> None:
        self._path, self._record = Path(folder), record
        if self._path.exists() and not self._path.is_dir():
            raise self._refusal("is a file, and the games need a folder")
        self._path.mkdir(parents=True, exist_ok=True)
        if not os.access(self._path, os.W_OK):
            raise self._refusal("cannot be written to")
        self._lock = claim(self._path / _LOCK, self._path)
        try:
            self._saved = self._found(known)
            self._lock.truncate(0)
            append(self._lock, _PROBE, self._path)
            self._lock.truncate(0)
        except BaseException:
            self.close()
            raise

    def file(self, index: int) -> Path:
        return self._path / f"game-{index:04}.txt"

    def save(self, indices: Iterable[int]) -> None:
        """Writes those of the games that are not there yet."""
        for index in indices:
            if index not in self._saved:
                self._record(index).save(self.file(index))
                self._saved.add(index)

    def close(self) -> None:
        self._lock.close()
        with suppress(OSError):  # on Windows, if the next run has opened it already
            (self._path / _LOCK).unlink()

    def _found(self, known: Iterable[int]) -> set[int]:
        paths = set(self._path.glob("game-[0-9]*.txt"))
        ours = {index for index in known if self.file(index) in paths} if paths else set()
        if len(ours) < len(paths) or any(
            Record.load(self.file(index)) != self._record(index) for index in ours
        ):
            raise self._refusal("holds saved games already; choose another folder, or empty it")
        return ours

    def _refusal(self, cause: str) -> InvalidInput:
        return InvalidInput(printable(f"{self._path} {cause}"))
