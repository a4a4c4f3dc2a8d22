"""Journals under Atheris: `make fuzz`. One is resumed rightly, or refused and left as it was."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["meeplekit"]):
    import meeplekit as mk
    from meeplekit import arena

GAME = mk.load_game("al_cabohne")


def resume(path, data):
    def run():
        # Without a seed of its own, the run takes the journal's.
        return arena(GAME, ["random", "random"], 4, seed=None, journal=path, progress=False)

    path.write_bytes(data)
    try:
        result = run()
    except mk.InvalidInput:
        assert path.read_bytes() == data
        return
    for row in range(4):
        scores = result.record(row).state.scores()
        assert [scores[seat] for seat in result.seats[row]] == result.scores[row].tolist()
    whole = path.read_bytes()
    assert run().rows() == result.rows() and path.read_bytes() == whole


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        atheris.Setup(sys.argv, lambda data: resume(Path(folder, "journal"), data))
        atheris.Fuzz()
