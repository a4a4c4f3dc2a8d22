"""Records, typed positions and pads, whose parsers are Python, under Atheris: `make fuzz`."""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["meeplekit"]):
    import meeplekit as mk
    from meeplekit._records.pads import load_pad
    from meeplekit._records.positions import position_in, read_file


def open_and_play(path, data):
    path.write_bytes(data)
    with suppress(mk.InvalidInput):
        lines = load_pad(path, {})[1]
        assert any(line["wins"] or line["needs"] for line in lines)
    try:
        state = position_in(found := read_file(path), seed=0)
    except mk.InvalidInput:
        return
    if isinstance(found, mk.Record):
        again = mk.Record.from_text(text := found.to_text())
        assert again.state == state and again.to_text() == text
    assert mk.State.from_json(state.to_json()) == state
    assert str(state)
    mk.playouts(state, 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        atheris.Setup(sys.argv, lambda data: open_and_play(Path(folder, "input"), data))
        atheris.Fuzz()
