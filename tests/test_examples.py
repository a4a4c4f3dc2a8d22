"""The short scripts in `examples/` run. Those that learn are in `learning/`."""

import runpy

from support import ROOT


def output(script, capsys):
    runpy.run_path(str(ROOT / "examples" / script), run_name="__main__")
    return capsys.readouterr().out


def test_random_game(capsys):
    assert output("random_game.py", capsys).count("winners") == 3


def test_own_bot(capsys):
    row = next(line for line in output("own_bot.py", capsys).splitlines() if "flat_" in line)
    assert row.split()[1] == "100.0%"
