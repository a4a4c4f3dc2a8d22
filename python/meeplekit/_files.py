"""Text files, read as people really save them, and written whole or not at all."""

from __future__ import annotations

import codecs
import os
import re
import stat
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from meeplekit._native import Error, InvalidInput

StrPath = str | os.PathLike[str]

MAX_FILE_BYTES = 1 << 20

# UTF-32's marks come first, as one of them starts with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)

# What word processors and web pages put for a space, or slip in unseen.
_SPACES = {
    **dict.fromkeys([0xA0, *range(0x2002, 0x200B), 0x202F, 0x3000], " "),
    **dict.fromkeys([0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF], ""),
}
# Strings and comments are matched too, so that nothing inside them is taken for a slip.
_TOML_TOKEN = re.compile(
    r"""(?P<fine> \"\"\"(?:[^\\]|\\.)*?\"\"\" | '''.*?'''
      | "(?:[^"\\\n]|\\.)*" | '[^'\n]*' | \#[^\n]* )
    | [\u201c\u201d\u201e]{3} (?P<block> .*? ) [\u201c\u201d]{3}
    | [\u201c\u201d\u201e] (?P<line> [^\n]*? ) [\u201c\u201d]
    | \u2018 (?P<literal> [^\n]*? ) \u2019 (?!\w)
    | (?<![\w.-]) (?i: true | false ) (?![\w.-])""",
    re.VERBOSE | re.DOTALL,
)
_TOML_ADVICE = {
    "Invalid value": "a value is a number, true, false, text in quotes, a [list] or a {table}",
    "Cannot overwrite a value": "this key is given twice",
}


def read_text(path: StrPath) -> str:
    """The text of a file in any common encoding, with its line ends as "\\n"."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InvalidInput(f"{path}: cannot be read: {cause}") from error
    if len(data) > MAX_FILE_BYTES:
        raise InvalidInput(f"{path}: a file may take at most {MAX_FILE_BYTES} bytes")
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        raise InvalidInput(f"{path}: not text (at byte {error.start}); save it as UTF-8") from None
    return tidy_text(text)


def tidy_text(text: str) -> str:
    """The text without what editors add: invisible marks, carriage returns, a last Ctrl-Z."""
    text = text.encode(errors="replace").decode()  # the engine cannot take a lone surrogate
    return text.translate(_SPACES).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


@contextmanager
def naming(place: StrPath) -> Iterator[None]:
    """Start the message of any fault in the input with its place: a file, a line or a key."""
    try:
        yield
    except Error as error:
        raise InvalidInput(f"{place}: {error}") from None


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # Our formats start with ASCII, which UTF-16 without a mark pads with a zero byte.
    if 0 in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def parse_toml(text: str, source: StrPath) -> dict[str, Any]:
    """The table in `text`; an error names `source` and the line."""
    try:
        return tomllib.loads(_TOML_TOKEN.sub(_as_toml, text) + "\n")
    except ValueError as error:
        raise InvalidInput(f"{source}: {_toml_fault(str(error), text)}") from None
    except RecursionError:
        raise InvalidInput(f"{source}: is nested too deeply") from None


def _toml_fault(cause: str, text: str) -> str:
    """tomllib's message, led by the line that it means."""
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", cause)
    if found is None:
        return f"not valid TOML: {cause}"
    line = [*text.split("\n"), ""][int(found[2]) - 1].strip()
    advice = _TOML_ADVICE.get(found[1], found[1][:1].lower() + found[1][1:])
    return f"line {found[2]}: {line!r:.60}: not valid TOML: {advice}"


def _as_toml(token: re.Match[str]) -> str:
    """What was meant by curly quotes, or by TRUE. No valid TOML changes its meaning."""
    if token.lastgroup is None:
        return token[0].lower()
    quotes = {"fine": "", "block": '"""', "line": '"', "literal": "'"}[token.lastgroup]
    return quotes + token[token.lastgroup] + quotes


def read_toml(path: StrPath) -> dict[str, Any]:
    """The table in a TOML file."""
    return parse_toml(read_text(path), path)


def write_text(path: StrPath, text: str) -> None:
    """Write UTF-8 text so that the file is either whole or as it was."""
    data = text.encode("utf-8")
    if Path(path).exists() and not Path(path).is_file():
        Path(path).write_bytes(data)  # a pipe or a device must not be replaced
        return
    try:
        target = Path(path).resolve()  # so that a symbolic link stays one
    except (ValueError, RuntimeError) as error:
        raise InvalidInput(f"{path}: cannot be written: {error}") from None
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
        draft.unlink(missing_ok=True)
