"""The fuzzers in Python fit today's code. They run here on good inputs, without Atheris."""

import runpy
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

import meeplekit as mk
from support import ROOT


@pytest.fixture
def fuzzer(monkeypatch):
    atheris = SimpleNamespace(instrument_imports=lambda include: nullcontext())
    monkeypatch.setitem(sys.modules, "atheris", atheris)
    return lambda name: runpy.run_path(ROOT / "fuzz" / f"{name}.py")


def test_files(fuzzer, tmp_path, monkeypatch):
    played, positions = [], sorted((ROOT / "examples" / "positions").iterdir())
    monkeypatch.setattr(mk, "playouts", lambda state, _: played.append(state))
    for path in [*positions, *(ROOT / "examples" / "pads").iterdir()]:
        fuzzer("files")["open_and_play"](tmp_path / "input", path.read_bytes())
    assert played == [*map(mk.load_position, positions)]


def test_journal(fuzzer, tmp_path):
    fuzzer("journal")["resume"](path := tmp_path / "journal", b"")
    assert mk.load_journal(path).games == 4


def test_table(fuzzer):
    requests = b'\0choose {"version":$,"choice":0}\nOrigin:null page\nundo {"version":$}'
    assert fuzzer("table")["request_all"](requests) == [200, 403, 200]
