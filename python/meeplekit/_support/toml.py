"""TOML as people really type it."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from meeplekit._native import InvalidInput
from meeplekit._support.files import StrPath, naming, read_text, tidy_text

# Strings and comments are matched too, so that nothing inside them is taken for a slip. A quote
# that is never closed must not be searched for again from each later one, which takes minutes.
_TOKEN = re.compile(
    r"""(?P<fine> \"\"\"(?:[^\\]|\\.)*?(?:\"\"\"|\\?\Z) | '''.*?'''
      | "(?:[^"\\\n]|\\.)*"? | '[^'\n]*' | \#[^\n]* )
    | [\u201c\u201d\u201e]{3} (?P<block> [^\u201e]*? ) [\u201c\u201d]{3}
    | [\u201c\u201d\u201e] (?P<line> [^\n\u201e]*? ) [\u201c\u201d]
    | \u2018 (?P<literal> [^\n\u2018]*? ) \u2019 (?!\w)
    | (?<![\w.-]) (?i: true | false ) (?![\w.-])
    | (?P<unseen> [^\x00-\x7f] )""",
    re.VERBOSE | re.DOTALL,
)
_ADVICE = {
    "Invalid value": "a value is a number, true, false, text in quotes, a [list] or a {table}",
    "Cannot overwrite a value": "this key is given twice",
}


def read_toml(path: StrPath) -> dict[str, Any]:
    """The table in a TOML file, its strings as they were typed."""
    return parse_toml(read_text(path), path)


def parse_toml(text: str, source: StrPath) -> dict[str, Any]:
    """The table in `text`; an error names `source` and the line."""
    with naming(source):
        try:
            return tomllib.loads(_TOKEN.sub(_as_toml, text) + "\n")
        except ValueError as error:
            raise InvalidInput(_fault(str(error), text)) from None
        except RecursionError:
            raise InvalidInput("is nested too deeply") from None


def tidied(value: Any, depth: int = 32) -> Any:
    """A table for the engine, whose words and grids have no use for invisible marks.

    A path or a person's name must not pass through here. The engine refuses what lies deeper.
    """
    match value:
        case str():
            return tidy_text(value)
        case list() if depth:
            return [tidied(item, depth - 1) for item in value]
        case dict() if depth:
            table = {tidy_text(key): tidied(item, depth - 1) for key, item in value.items()}
            if len(table) < len(value):
                raise InvalidInput("a key is given twice, once with an invisible mark")
            return table
    return value


def _fault(cause: str, text: str) -> str:
    """tomllib's message, led by the line that it means."""
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", cause)
    if found is None:
        return f"not valid TOML: {cause}"
    line = [*text.split("\n"), ""][int(found[2]) - 1].strip()
    advice = _ADVICE.get(found[1], found[1][:1].lower() + found[1][1:])
    return f"line {found[2]}: {line!r:.60}: not valid TOML: {advice}"


def _as_toml(token: re.Match[str]) -> str:
    """What was meant by curly quotes, odd spaces or TRUE. No valid TOML changes its meaning."""
    if token.lastgroup is None:
        return token[0].lower()
    if token.lastgroup == "unseen":
        return tidy_text(token[0])
    quotes = {"fine": "", "block": '"""', "line": '"', "literal": "'"}[token.lastgroup]
    return quotes + token[token.lastgroup] + quotes
