"""`meeplekit bench` reports every row; how fast they are is for `benches/`."""

import itertools
import json
import os
import sys
from datetime import UTC, datetime

import numpy as np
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


@pytest.fixture(scope="module")
def report():
    return bench.run("al_cabohne", seconds=0.01)


def scaled(report, rows=1.0, control=1.0):
    """The report with ranges of 10% about its rates, and all of them changed."""
    ranges = {"low": 0.9, "per_second": 1, "high": 1.1}
    changed = [
        row | {key: row["per_second"] * rows * edge for key, edge in ranges.items()}
        for row in report["rows"]
    ]
    return report | {"rows": changed, "control": report["control"] * control}


def test_a_report_says_where_and_when_and_has_the_work_of_bots(report):
    assert abs(datetime.now(UTC) - datetime.fromisoformat(report["date"])).total_seconds() < 3600
    assert report["machine"]["cores"] == os.cpu_count() and report["numpy"] == np.__version__
    work = {row["work"] for row in report["rows"]}
    assert work > {"search", "best_turns(8)", "States.children", "VectorEnv.step"}


def test_a_slow_spell_widens_every_row_and_moves_none(monkeypatch):
    clock = itertools.count()
    monkeypatch.setattr(bench, "perf_counter", lambda: next(clock) / 100)
    monkeypatch.setattr(bench, "sample", lambda case: 1.0 if 300 < next(clock) < 600 else 2.0)
    rows = bench.run("al_cabohne", seconds=13)["rows"]
    assert {(row["low"], row["per_second"], row["high"]) for row in rows} == {(1, 2, 2)}


@pytest.mark.parametrize(
    ("rows", "control", "verdict"),
    [
        (1.25, 1, "same"),
        (1.3, 1, "faster"),
        (0.7, 1, "slower"),
        (0.5, 0.5, "same"),
        (1, 0.5, "same"),
        (0.3, 0.5, "slower"),
    ],
)
def test_a_change_must_pass_the_noise_and_the_machines_own(report, rows, control, verdict):
    found = bench.compare(scaled(report, rows, control), scaled(report))["rows"]
    assert {row["change"]["verdict"] for row in found} == {verdict}
    assert found[0]["change"]["ratio"] == pytest.approx(rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_command_compares_with_a_report_of_the_first_release(
    report, encoding, tmp_path, capsys
):
    old = {key: scaled(report, 1e-3)[key] for key in ("build", "python", "platform", "rows")}
    old |= {"rows": old["rows"][:2], "python": "\x1b[2J"}
    (tmp_path / "old.json").write_text(json.dumps(old), encoding)
    options = ["--game", "al_cabohne", "--seconds", "0.01", "--compare", str(tmp_path / "old.json")]
    assert main(["bench", *options]) == 0
    out = capsys.readouterr().out
    assert "2 faster, 0 slower" in out and "understates its spread" in out and "\x1b" not in out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("work  per second", "is not valid JSON"),
        ('{"rows": []}', "is not what meeplekit bench --json prints"),
        ('{"build": {}, "rows": [{"game": "x"}]}', "is not what meeplekit bench --json prints"),
        ('{"version": 2}', "format version 2 is from a newer meeplekit"),
    ],
)
def test_a_bad_report_is_refused_before_the_run(text, message, tmp_path, capsys):
    (tmp_path / "old.json").write_text(text)
    assert main(["bench", "--seconds", "9999", "--compare", str(tmp_path / "old.json")]) == 1
    assert f"old.json: {message}" in capsys.readouterr().err
