"""The folder that a match's records go to."""

from __future__ import annotations

import io
import os
import tempfile
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from meeplekit._native import InvalidInput, State
from meeplekit._records.record import MAX_NAME_LENGTH, Record
from meeplekit._support.files import StrPath, claimed
from meeplekit._support.terminal import printable

_LOCK = ".meeplekit-arena.lock"
# About a record's size: written at once, it shows a full disk before any play.
_PROBE = bytes(16_384)


def append(file: io.RawIOBase, data: bytes, name: Path) -> None:
    """Hands all of the data to the system, where a kill cannot lose it."""
    try:
        while data:
            data = data[file.write(data) :]
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(name)) from None


def record_of(
    start: State, names: Iterable[str], actions: Sequence[int], levels: Container[str] = ()
) -> Record:
    record = Record(start, [name[:MAX_NAME_LENGTH] for name in names])
    record._levels = {seat: name for seat, name in enumerate(record.names) if name in levels}
    record.apply_actions(actions)
    return record


def _goes_on(record: Record, opening: Record) -> bool:
    deal = opening.history()
    same_table = (record.start, record.names) == (opening.start, opening.names)
    return same_table and record.history()[: len(deal)] == deal


class Folder:
    """Holds game-0000.txt and so on, and is one run's own until it is closed.

    It is made if need be. Games that are there already must be among those `known`, and are
    compared with `record(index)`, so that no other run's are lost or mixed in. A journal that was
    cut short has lost some: those must go on from `opening(index)`, and are played again.
    """

    def __init__(
        self,
        folder: StrPath,
        record: Callable[[int], Record],
        known: Container[int] = (),
        opening: Callable[[int], Record] | None = None,
    ) -> None:
        self._path, self._record = Path(folder), record
        if self._path.exists() and not self._path.is_dir():
            raise self._refusal("is a file, and the games need a folder")
        self._path.mkdir(parents=True, exist_ok=True)
        if not os.access(self._path, os.W_OK):
            raise self._refusal("cannot be written to")
        self._saved: set[int] = set()
        self._unjournalled: set[int] = set()
        with ExitStack() as held:
            held.enter_context(claimed(self._path, self._path / _LOCK))
            for path in self._path.glob("game-[0-9]*.txt"):
                self._recognise(path, known, opening)
            with tempfile.TemporaryFile(buffering=0, dir=self._path) as probe:
                append(probe, _PROBE, self._path)
            self.close = held.pop_all().close

    def file(self, index: int) -> Path:
        return self._path / f"game-{index:04}.txt"

    def save(self, indices: Iterable[int]) -> None:
        """Writes those of the games that are not there yet."""
        for index in indices:
            if index not in self._saved:
                record = self._record(index)
                if index in self._unjournalled and Record.load(self.file(index)) != record:
                    self._set_aside(self.file(index))  # a bot with a clock plays otherwise
                record.save(self.file(index))
                self._saved.add(index)

    def _recognise(
        self, path: Path, known: Container[int], opening: Callable[[int], Record] | None
    ) -> None:
        digits = path.stem.removeprefix("game-")
        if digits.isdecimal() and path == self.file(index := int(digits)):
            if index in known:
                if Record.load(path) == self._record(index):
                    return self._saved.add(index)
            elif opening is not None and _goes_on(Record.load(path), opening(index)):
                return self._unjournalled.add(index)
        raise self._refusal("holds saved games already; choose another folder, or empty it")

    def _set_aside(self, path: Path) -> None:
        names = (path.with_name(f"earlier-{number}-{path.name}") for number in count(1))
        path.rename(next(name for name in names if not name.exists()))

    def _refusal(self, cause: str) -> InvalidInput:
        return InvalidInput(printable(f"{self._path} {cause}"))
