"""A failure in a user's own code, as a command reports it."""

from __future__ import annotations

import importlib
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from meeplekit._native import InvalidInput
from meeplekit._support.terminal import printable

_NOT_THEIRS = (
    f"{Path(__file__).parents[1]}{os.sep}",
    f"{Path(importlib.__file__).parent}{os.sep}",
    "<frozen",
)


@contextmanager
def blaming(lead: str) -> Iterator[None]:
    """Turns what the block raises into a message: `lead`, the error, and the user's line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if not frame.filename.startswith(_NOT_THEIRS)]
        where = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
        raise InvalidInput(printable(f"{lead} {type(error).__name__}: {error}{where}")) from error
