"""Brief runs of the examples, which must already learn."""

import json
import re

from meeplekit.cli import main
from support import ROOT, run_python


def figures(script, pattern, *arguments):
    path = str(ROOT / "examples" / script)
    code = f"""
import runpy, sys
sys.argv = {[path, *arguments]}
runpy.run_path(sys.argv[0], run_name="__main__")
"""
    printed = run_python(
        code, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", PYTHONWARNINGS="error"
    )
    return [float(figure) for figure in re.findall(pattern, printed)]


def test_the_policy_gradient_beats_random_play():
    random, trained = figures("policy_gradient.py", r"mafia (\S+)", "--updates=100", "--deals=200")
    assert trained > random + 5  # the standard error of each is about 0.5


def test_self_play_improves_and_then_plays_in_the_arena(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    brief = "--generations=3", "--games=12", "--simulations=8"
    first, _, last = figures("self_play.py", r"(\S+) coins", *brief)
    assert last > first + 2  # the standard error of each is about 0.5

    bot = f"{ROOT / 'examples' / 'self_play.py'}:bot"
    assert (
        main(["arena", "al_cabohne", bot, "random", "--games", "20", "--seed", "0", "--json"]) == 0
    )
    trained, random = (row["mean_score"] for row in json.loads(capsys.readouterr().out)["bots"])
    assert trained > random + 2
