"""`meeplekit play` as a person meets it."""

import os
import select
import subprocess
import sys

import pytest


class Terminal:
    """The command in a pseudo-terminal."""

    def __init__(self, *arguments, **environment):
        self._screen, inner = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "meeplekit", "play", *map(str, arguments)],
            stdin=inner,
            stdout=inner,
            stderr=inner,
            env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment,
        )
        os.close(inner)

    def read_to(self, end):
        shown = b""
        while end.encode() not in shown:
            assert select.select([self._screen], [], [], 60)[0], shown
            shown += os.read(self._screen, 1 << 16)
        return shown.decode()

    def type(self, line):
        os.write(self._screen, f"{line}\n".encode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._screen)


in_a_terminal = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
