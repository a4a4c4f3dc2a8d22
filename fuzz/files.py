"""Records, typed positions and pads, whose parsers are Python, under Atheris: `make fuzz`."""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["meeplekit"]):
    import meeplekit as mk
    from meeplekit._records.pads import load_pad
    from meeplekit._records.positions import load_file


def open_and_play(path, data):
    path.write_bytes(data)
    with suppress(mk.InvalidInput):
        assert any(line["wins"] for line in load_pad(path)[1])
    try:
        found = load_file(path)
    except mk.InvalidInput:
        return
    state = found
    if isinstance(found, mk.Record):
        state, text = found.state, found.to_text()
        again = mk.Record.from_text(text)
        assert again.state == state and again.to_text() == text
    assert mk.State.from_json(state.to_json()) == state
    assert str(state)
    mk.playouts(state, 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        atheris.Setup(sys.argv, lambda data: open_and_play(Path(folder, "input"), data))
        atheris.Fuzz()
