"""Runs the command in this process, in an empty folder."""

import io
from typing import NamedTuple

import pytest

from meeplekit.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """`run(*arguments, typed=[lines])`; the input ends after those lines."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        try:
            code = main(list(map(str, arguments)))
        except SystemExit as stop:
            code = stop.code
        return Ran(code, *capsys.readouterr())

    return command
