"""Files, read as people really save them, and written whole, never over other work."""

from __future__ import annotations

import errno
import os
import re
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from pathlib import Path

from meeplekit._native import Error, InvalidInput
from meeplekit._support.terminal import printable

StrPath = str | os.PathLike[str]

MAX_FILE_BYTES = 1 << 20
# As much of a file as tells its kind.
_HEAD_BYTES = 1 << 16
_SVG = r'<svg xmlns=[^>]* role="img" [^>]* aria-label="'

# What word processors and web pages put for a space, or slip in unseen.
_SPACES = {
    **dict.fromkeys([0xA0, *range(0x2002, 0x200B), 0x202F, 0x3000], " "),
    **dict.fromkeys([0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF], ""),
}


def read_text(path: StrPath) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with its line ends as "\\n"."""
    with naming(path):
        try:
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except (OSError, ValueError) as error:
            raise InvalidInput(f"cannot be read: {_cause(error)}") from error
        if len(data) > MAX_FILE_BYTES:
            raise InvalidInput(f"a file may take at most {MAX_FILE_BYTES} bytes")
        with suppress(UnicodeError):
            if "\0" not in (text := _decoded(data)):
                return text
        raise InvalidInput("not text; save it as UTF-8")


def _decoded(data: bytes) -> str:
    from ftfy import guess_bytes

    return _plain_lines(guess_bytes(data)[0].removeprefix("\N{BYTE ORDER MARK}"))


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def tidy_text(text: str) -> str:
    """The text without what editors add: invisible marks, carriage returns, a last Ctrl-Z."""
    text = text.encode(errors="replace").decode()  # the engine cannot take a lone surrogate
    return _plain_lines(text.translate(_SPACES))


@contextmanager
def naming(place: StrPath) -> Iterator[None]:
    """Start the message of any fault in the input with its place: a file, a line or a key."""
    try:
        yield
    except Error as error:
        raise InvalidInput(printable(f"{place}: {error}")) from error.__cause__


def refuse_newer(what: str, version: int, newest: int) -> None:
    """Refuse what a later meeplekit wrote."""
    if version > newest:
        raise InvalidInput(
            f"{what} {version} is from a newer meeplekit; "
            f"this one reads up to {newest}, so upgrade it"
        )


class Output(Enum):
    """The kinds of file that we write: what each is called, and how every release has begun it."""

    RECORD = "a record", r"(?i)(?:\s|#.*+)*+meeplekit[\s_]+record"
    FOLLOWER = "a followed game", r'(?s)\s*\{.*"format"\s*:\s*"meeplekit follower"'
    NETWORK = "a network", r'(?s).{1,8}\{.*"format":\s*"meeplekit network"'
    DATA = "a data set", r"(?s)PK.{1,40}meeplekit_self_play\.npy"
    PAGE = "a page of a game", r"<!doctype html>\n(?:.*\n){4}<meta .*; script-src 'sha256-"
    PICTURE = "a picture of a game", rf"{_SVG}(?!Ratings: )"
    CHART = "a chart of ratings", rf"{_SVG}Ratings: "
    GAMES = "a table of games", r'"game","seed","bot",'

    def __init__(self, noun: str, beginning: str) -> None:
        self.noun, self._beginning = noun, beginning

    @classmethod
    def of(cls, data: bytes) -> Output | None:
        """The kind of a file that starts with these bytes, if it is one of ours."""
        with suppress(UnicodeError):
            text = tidy_text(_decoded(data[:_HEAD_BYTES]))
            return next((kind for kind in cls if re.match(kind._beginning, text)), None)
        return None

    @classmethod
    def of_file(cls, path: StrPath) -> Output | None:
        with Path(path).open("rb") as file:
            return cls.of(file.read(_HEAD_BYTES))


def check_output(path: StrPath, kind: Output | None, *, new_folder: bool = False) -> None:
    """Refuse, before any work, a path that cannot be written or that holds anything but `kind`.

    With no `kind` any file may go. With `new_folder`, the caller will make any missing folders.
    """
    with naming(path):
        try:
            target = Path(path)
            if target.is_dir():
                raise IsADirectoryError("it is a folder")
            if target.exists() and not os.access(target, os.W_OK):
                raise PermissionError("it is read-only")
            if target.is_file() or not target.exists():
                folders = target.resolve().parents
                folder = next(filter(Path.exists, folders)) if new_folder else folders[0]
                if not folder.exists():
                    raise FileNotFoundError("there is no such folder")
                tempfile.TemporaryFile(dir=folder).close()
        except (OSError, ValueError, RuntimeError) as error:
            raise InvalidInput(f"cannot be written: {_cause(error)}") from None
    if kind is not None:
        _refuse_other_work(path, kind)


def holds_work(path: StrPath) -> bool:
    """Whether writing there would destroy anything. An empty file, a pipe or a device has none."""
    return os.path.isfile(path) and Path(path).stat().st_size > 0  # noqa: PTH113 (it never raises)


def _refuse_other_work(path: StrPath, kind: Output | None) -> None:
    if not holds_work(path):
        return
    found = Output.of_file(path)
    if found is None or found is not kind:
        wanted = f", and is not {kind.noun} that meeplekit wrote" if kind else ""
        raise InvalidInput(printable(f"{path} exists{wanted}; choose another name, or delete it"))


@contextmanager
def claimed(path: StrPath, marker: Path | None = None) -> Iterator[None]:
    """Refuse any other run that claims the file, until the block or the process ends.

    The lock is on a file beside it, as each writing puts a new file in its place. A folder needs
    a `marker` to hold it.
    """
    from filelock import FileLock, Timeout

    target = Path(path).resolve()
    if marker is None and target.exists() and not target.is_file():
        yield
        return
    marker = marker or target.with_name(f".{target.name}.lock")
    try:
        lock = FileLock(marker).acquire(blocking=False)
    except Timeout:
        raise InvalidInput(
            printable(f"{path} is in use by another run; wait for it, or choose another name")
        ) from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows removes it on release
                marker.unlink()


def write_text(path: StrPath, text: str) -> None:
    """`write_bytes`, in UTF-8."""
    write_bytes(path, text.encode("utf-8"))


def write_bytes(path: StrPath, data: bytes) -> None:
    """`replace_file`, unless the file holds anything but an earlier `Output` of the same kind."""
    if holds_work(path):
        _refuse_other_work(path, Output.of(data))
    replace_file(path, data)


def replace_file(path: StrPath, data: bytes) -> None:
    """Write a file so that it is either whole or as it was."""
    if Path(path).exists() and not Path(path).is_file():
        Path(path).write_bytes(data)  # a pipe or a device must not be replaced
        return
    try:
        target = Path(path).resolve()  # so that a symbolic link stays one
    except (ValueError, RuntimeError) as error:
        raise InvalidInput(printable(f"{path}: cannot be written: {error}")) from None
    draft = target.with_name(f".meeplekit-{os.urandom(6).hex()}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):  # a rename would not ask
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):  # where no draft could be made, its removal fails too
            draft.unlink()
