"""Text files, read as people really save them, and written whole or not at all."""

from __future__ import annotations

import math
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from meeplekit._native import Error, InvalidInput
from meeplekit._terminal import printable

StrPath = str | os.PathLike[str]

MAX_FILE_BYTES = 1 << 20

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Nearly any bytes pass for UTF-16, but each of our formats has ASCII, unpadded, near its start.
_TEXT = re.compile(r"\Z|[^\0]*?[\t-~](?!\0)")

# What word processors and web pages put for a space, or slip in unseen.
_SPACES = {
    **dict.fromkeys([0xA0, *range(0x2002, 0x200B), 0x202F, 0x3000], " "),
    **dict.fromkeys([0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF], ""),
}


def read_text(path: StrPath) -> str:
    """The text of a file in any of `_ENCODINGS`, with its line ends as "\\n"."""
    from charset_normalizer import from_bytes

    with naming(path):
        try:
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InvalidInput(f"cannot be read: {cause}") from error
        if len(data) > MAX_FILE_BYTES:
            raise InvalidInput(f"a file may take at most {MAX_FILE_BYTES} bytes")
        # Boards and shapes look like noise to the library, so none is turned down as such.
        readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
        found = next((reading for reading in readings if _TEXT.match(str(reading))), None)
        if found is None:
            raise InvalidInput("not text; save it as UTF-8")
        if found.encoding == "cp1252":
            _refuse_utf8_parts(data)
    return _plain_lines(str(found))


def _refuse_utf8_parts(data: bytes) -> None:
    """Two editors can leave two encodings in one file, and either reading would garble a name."""
    for number, line in enumerate(data.splitlines(), 1):
        for part in line.split(b"#"):
            if not part.isascii() and part.decode(errors="ignore").encode() == part:
                raise InvalidInput(
                    f"line {number} has UTF-8, but other text is Windows-1252; save it all as UTF-8"
                )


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


def write_text(path: StrPath, text: str) -> None:
    """Write UTF-8 text so that the file is either whole or as it was."""
    write_bytes(path, text.encode("utf-8"))


def write_bytes(path: StrPath, data: bytes) -> None:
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
