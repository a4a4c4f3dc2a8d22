"""What earlier releases let into a record."""

from __future__ import annotations

import re


def name(stored: str) -> str:
    """0.2.0 kept each Latin-1 byte of a name from the command line as a lone surrogate."""
    latin = re.sub("[\udca0-\udcff]", lambda byte: chr(ord(byte[0]) - 0xDC00), stored)
    return re.sub("[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", latin)
