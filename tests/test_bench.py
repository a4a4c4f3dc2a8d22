"""`meeplekit bench` reports every row; how fast they are is for `benches/`."""

import json
import sys

import pytest

import meeplekit as mk
from meeplekit import bench
from meeplekit.cli import main


def test_a_script_gets_each_figure_with_its_spread():
    labels = []
    report = bench.run(seconds=0.01, progress=lambda done, total, label: labels.append(label))
    assert labels == [f"{row['game']}: {row['work']}" for row in report["rows"]]
    assert all(0 < row["low"] <= row["per_second"] <= row["high"] for row in report["rows"])
    playouts = [row for row in report["rows"] if row["work"] == "random playouts"]
    assert [(row["game"], row["open_spiel"]["game"]) for row in playouts] == [
        ("five_tribes", "mancala"),
        ("grand_carnival", "pentago"),
        ("al_cabohne", "hearts"),
    ]
    for row in playouts:
        assert row["games_per_second"] * row["per_game"] == pytest.approx(row["per_second"])
        assert row["ratio"] == row["per_second"] / row["open_spiel"]["per_second"]


def test_the_command_works_in_any_folder_without_open_spiel(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    assert main(["bench", "--game", "five_tribes", "--seconds", "0.01"]) == 0
    table = capsys.readouterr().out
    for word in ("sowings", "landings", "perft", "playouts", mk.build_info()["cpu"]):
        assert word in table
    assert "mancala" not in table and "pip install open_spiel" in table


def test_the_command_prints_json_alone_on_standard_output(capsys):
    assert main(["bench", "--game", "al_cabohne", "--seconds", "0.01", "--json"]) == 0
    assert {row["game"] for row in json.loads(capsys.readouterr().out)["rows"]} == {"al_cabohne"}


def test_an_unknown_game_names_the_nearest(capsys):
    assert main(["bench", "--game", "tribes"]) == 1
    assert "did you mean 'five_tribes'?" in capsys.readouterr().err
