"""Lines from and to the terminal, or whatever stands in for it."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType

from meeplekit._support.files import tidy_text
from meeplekit._support.terminal import printable

# The screen, and the lines that have scrolled off it.
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"


class Console:
    """With arrow keys, and Tab for the `completions`, where Python has readline."""

    def __init__(self, completions: Callable[[], Sequence[str]]) -> None:
        #: Whether a person is typing.
        self.live = sys.stdin.isatty() and sys.stdout.isatty()
        self._readline = _edit_lines(completions) if self.live else None

    def read(self, prompt: str) -> str:
        line = tidy_text(input(prompt)).strip()
        if not sys.stdin.isatty():
            print(printable(line))  # as a terminal would echo it
        return line

    def wipe(self) -> None:
        """Leave the next person nothing on the screen, above it, or under the Up key."""
        print(_CLEAR, end="")
        if self._readline is not None:
            self._readline.clear_history()
        if sys.platform == "win32":
            import ctypes

            # There the console keeps the lines, under the name of the program that read them.
            ctypes.windll.kernel32.ExpungeConsoleCommandHistoryW(Path(sys.executable).name)


def size() -> os.terminal_size:
    return shutil.get_terminal_size()


def wrapped(text: str, indent: str = "  ") -> list[str]:
    """Text that may come from a user, in lines that break between words."""
    width = max(size().columns - 1, 20)
    return textwrap.wrap(printable(text), width, subsequent_indent=indent, break_on_hyphens=False)


def warn(text: str) -> None:
    sys.stdout.flush()
    print("\n".join(wrapped(text)), file=sys.stderr)


def command_line(*words: str) -> str:
    """A command as this system's shell reads it."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _edit_lines(completions: Callable[[], Sequence[str]]) -> ModuleType | None:
    try:
        import readline
    except ImportError:
        return None

    def complete(start: str, index: int) -> str | None:
        return [*(text for text in completions() if text.startswith(start.lower())), None][index]

    readline.set_completer(complete)
    readline.set_completer_delims("")
    libedit = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if libedit else "tab: complete")
    return readline
