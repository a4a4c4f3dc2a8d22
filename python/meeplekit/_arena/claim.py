"""Files that one run has to itself."""

from __future__ import annotations

import io
import os
from pathlib import Path
from weakref import WeakSet

from meeplekit._native import InvalidInput
from meeplekit._terminal import printable

_CLAIMED: WeakSet[io.FileIO] = WeakSet()


def claim(path: Path, name: Path) -> io.FileIO:
    """Opens the file to read and append, until it is closed or the process ends, however that
    happens. If another run has it, the refusal calls it `name`.
    """
    from filelock import lock_descriptor

    file = io.FileIO(path, "a+")
    _CLAIMED.add(file)
    if not lock_descriptor(file.fileno(), blocking=False):
        file.close()
        raise InvalidInput(printable(f"{name} is in use by another run"))
    return file


def append(file: io.FileIO, data: bytes, name: Path) -> None:
    """Hands all of the data to the system, where a kill cannot lose it."""
    try:
        while data:
            data = data[file.write(data) :]
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(name)) from None


def _let_go() -> None:
    """A forked worker would share the lock, and hold it after its parent was killed."""
    for file in list(_CLAIMED):
        file.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_let_go)
