"""Training: it learns, repeats from its seed wherever it runs, and loses little when stopped."""

import errno
import os
import re
import shlex
import shutil
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import meeplekit as mk
from meeplekit._experiments import train as _train
from meeplekit.cli import main

BEANS = mk.load_game("al_cabohne")
# From a trained network, whose own moves are played from the first game on.
SHORT = {"games": 12, "batch": 5, "seed": 3, "start": mk.Network.default(BEANS)}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "net.safetensors"


def test_it_learns_from_nothing():
    def coins(network):
        bots = [mk.make_bot("greedy", evaluator=network)] * 2
        return mk.arena(BEANS, bots, games=20, seed=0).scores.mean()

    curve = []
    network = mk.train(BEANS, games=640, seed=0, report=curve.append)
    assert coins(network) > max(17, coins(mk.train(BEANS, games=1, seed=0)) + 2)
    assert [point.games for point in curve] == list(range(64, 641, 64))
    assert curve[-1].error < curve[1].error


@pytest.mark.parametrize(
    "game",
    [
        mk.load_game("five_tribes", players=3, optional_claim=True),
        mk.load_game("grand_carnival", exact_steps=True, components={"scoring": {"variety": 5}}),
        mk.load_game("al_cabohne", players=1, mafia_gifts=True, reveal="cards"),
    ],
    ids=lambda game: game.name,
)
def test_the_command_in_a_network_makes_it_again(game, path, capsys):
    mix = {"guided": 0.5, "varied": 0.5 * (game.name == "grand_carnival")}
    network = mk.train(game, games=4, batch=3, seed=9, start=mk.Network.default(game), **mix)
    *earlier, command = network.command.split("\n")
    assert earlier == mk.Network.default(game).command.split("\n")
    assert (network.games, network.seed) == (mk.Network.default(game).games + 4, 9)
    assert main([*shlex.split(command)[1:], "--start", "default", "--output", str(path)]) == 0
    assert mk.Network.load(path) == network
    shown = capsys.readouterr()
    assert f"after {network.games} games" in shown.out
    assert "games  minutes    score    error     lead" in shown.err


def test_the_seed_alone_decides():
    network, state = mk.train(BEANS, **SHORT), BEANS.new_initial_state(0)
    assert mk.train(BEANS, workers=3, report=lambda point: None, **SHORT) == network
    with ThreadPoolExecutor(2) as pool:
        assert mk.train(BEANS, executor=pool, **SHORT) == network
    assert state.evaluate(mk.train(BEANS, **SHORT | {"seed": 4})) != state.evaluate(network)
    assert state.evaluate(mk.train(BEANS, guided=1, **SHORT)) != state.evaluate(network)


def test_varied_games_have_other_score_values():
    def score(varied):
        game, curve = mk.load_game("grand_carnival"), []
        mk.train(game, games=64, seed=0, varied=varied, report=curve.append)
        return curve[-1].score

    # The policy plays these first games, and the values are a quarter higher on average.
    assert score(1) > 1.1 * score(0)


def test_a_dask_cluster_outlives_a_killed_worker(tmp_path):
    from distributed import Client, LocalCluster

    mark = tmp_path / "killed"

    def sabotaged(job, network, first, last):
        if first == 6 and not mark.exists():
            mark.touch()
            os._exit(1)
        return job(network, first, last)

    class Saboteur:
        def submit(self, *job):
            return executor.submit(sabotaged, *job)

    expected = mk.train(BEANS, **SHORT)
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **settings) as cluster, Client(cluster) as client:
        assert mk.train(BEANS, executor=client, **SHORT) == expected
        executor = client.get_executor(pure=False)
        assert mk.train(BEANS, executor=Saboteur(), **SHORT) == expected
    assert mark.exists()


def test_checkpoints_are_written_on_the_way(path, monkeypatch):
    monkeypatch.setattr(_train, "_CHECKPOINT_SECONDS", 0)
    saved = []
    mk.train(
        BEANS, games=6, batch=2, path=path, report=lambda _: saved.append(mk.Network.load(path))
    )
    assert [network.games for network in saved] == [2, 4, 6]
    assert mk.train(BEANS, games=2, start=path, path=path).games == mk.Network.load(path).games == 8


def test_ctrl_c_returns_the_network_so_far(path):
    def press(point):
        raise KeyboardInterrupt

    with pytest.warns(UserWarning, match="interrupted after 2 games"):
        network = mk.train(BEANS, games=6, batch=2, path=path, report=press)
    assert network.games == 2 and mk.Network.load(path) == network


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
def test_the_command_saves_when_it_is_terminated(path, monkeypatch):
    def terminate(self, trainer):
        signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(_train._Checkpoints, "save_if_due", terminate)
    assert main(["train", "al_cabohne", "--batch", "2", "--quiet", "-o", str(path)]) == 130
    assert mk.Network.load(path).games == 2


def test_a_broken_executor_leaves_the_network_so_far(path):
    class Failing(ThreadPoolExecutor):
        def submit(self, *job):
            if job[-2] >= 4:
                raise ConnectionError("the worker is gone")
            return super().submit(*job)

    with Failing(1) as pool, pytest.raises(ConnectionError) as raised:
        mk.train(BEANS, games=9, batch=2, executor=pool, path=path)
    assert mk.Network.load(path) == raised.value.network and raised.value.network.games == 4


def test_minutes_stop_it():
    assert mk.train(BEANS, minutes=1e-9, games=1000, batch=3).games == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"minutes": 0}, "minutes must be a number above 0, not 0"),
        ({"minutes": np.nan}, "minutes must be a number above 0, not nan"),
        ({"games": 0}, "games must be 1 to"),
        ({"workers": 0}, "workers must be 1 to 256"),
        ({"batch": 10**6}, "batch must be 1 to 4096"),
        ({"guided": 2}, "guided must be 0 to 1"),
        ({"varied": -1}, "varied must be 0 to 1"),
        ({"varied": 0.5}, "varied must be 0, as al_cabohne has no score values to vary"),
        ({"seed": -1}, "seed must be 0 to"),
        ({"start": "missing.safetensors"}, "missing.safetensors: cannot be read"),
        ({"path": "missing/net.safetensors"}, "net.safetensors: cannot be written"),
        ({"path": "."}, "it is a folder"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(arguments, cause, path):
    path.write_text("precious")
    with pytest.raises(mk.InvalidInput, match=cause):
        mk.train(BEANS, **{"path": path, "overwrite": True} | arguments)
    assert path.read_text() == "precious"


@pytest.mark.parametrize(("name", "kind"), [("minutes", "number"), ("report", "function")])
def test_an_argument_of_the_wrong_type_is_named(name, kind):
    with pytest.raises(TypeError, match=f"{name} must be a {kind}, not str"):
        mk.train(BEANS, **{name: "1"})


def test_the_command_does_not_replace_a_file_that_it_was_not_given(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    command, name = ["train", "al_cabohne", "--games", "2", "--quiet"], "al_cabohne_2.safetensors"
    assert (main(command), main(command)) == (0, 1)
    assert f"{name} exists" in capsys.readouterr().err
    assert main([*command, "--start", name]) == 0
    assert mk.Network.load(name).games == 4


def test_with_no_seed_it_takes_fresh_luck_and_gives_the_seed():
    first, second = (mk.train(BEANS, games=2) for _ in range(2))
    assert first.seed != second.seed
    assert mk.train(BEANS, games=2, seed=first.seed) == first


@pytest.mark.parametrize("held", [b"meeplekit record 1\n", SHORT["start"].to_bytes()], ids=len)
def test_a_file_is_replaced_only_on_request(held, path, capsys):
    path.write_bytes(held)
    for start in (None, mk.train(BEANS, games=1)):
        with pytest.raises(mk.InvalidInput, match=r"net\.safetensors exists; .*overwrite=True"):
            mk.train(BEANS, start=start, path=path, report=pytest.fail)
    command = ["train", "al_cabohne", "--games", "2", "--quiet", "-o", str(path)]
    assert main(command) == 1 and "--overwrite" in capsys.readouterr().err
    assert path.read_bytes() == held
    assert main([*command, "--overwrite"]) == 0
    assert mk.train(BEANS, games=1, start=mk.Network.load(path), path=path).games == 3
    assert [*path.parent.iterdir()] == [path]


@pytest.mark.parametrize("has_flock", [True, False])
def test_a_second_trainer_on_one_path_is_refused(has_flock, path, monkeypatch):
    def no_flock(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    def second(point):
        with pytest.raises(mk.InvalidInput, match=r"net\.safetensors is in use by another run"):
            mk.train(BEANS, games=1, path=path, overwrite=True)
        refused.append(point)

    refused = []
    if not has_flock:
        monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", no_flock)
    assert mk.train(BEANS, games=2, path=path, report=second) == mk.Network.load(path)
    assert refused and mk.train(BEANS, games=1, start=path, path=path).games == 3
    assert [*path.parent.iterdir()] == [path]


def test_ctrl_c_waits_for_no_thread_and_a_second_one_loses_nothing(path, monkeypatch):
    def stuck(game, seed, mix, network, first, last):
        begun.append(first)
        if first == 9:
            signal.raise_signal(signal.SIGINT)
        if first >= 8 and not go_on.wait(30):
            waited_for.append(first)
        return play(game, seed, mix, network, first, last)

    def pressed_again(*arguments):
        monkeypatch.setattr(_train, "replace_file", write)
        raise KeyboardInterrupt

    play, write, go_on = _train._play, _train.replace_file, threading.Event()
    begun, waited_for = [], []
    monkeypatch.setattr(_train, "_play", stuck)
    monkeypatch.setattr(_train, "replace_file", pressed_again)
    with pytest.warns(UserWarning, match="interrupted after 8 games"):
        network = mk.train(BEANS, games=16, batch=8, workers=2, path=path)
    go_on.set()
    assert (waited_for, max(begun)) == ([], 9)
    assert network.games == 8 and mk.Network.load(path) == network


def test_a_checkpoint_that_cannot_be_written_leaves_the_network_in_the_error(tmp_path, monkeypatch):
    monkeypatch.setattr(_train, "_CHECKPOINT_SECONDS", 0)
    folder = tmp_path / "runs"
    folder.mkdir()
    with pytest.raises(OSError, match="runs") as raised:
        mk.train(BEANS, games=6, batch=2, path=folder / "a", report=lambda _: shutil.rmtree(folder))
    assert raised.value.network.games == 4


def test_the_command_then_saves_it_elsewhere(path, monkeypatch, capsys):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(_train, "replace_file", full_disk)
    monkeypatch.setattr("tempfile.tempdir", str(path.parent))
    assert main(["train", "al_cabohne", "--games", "2", "--quiet", "-o", str(path)]) == 1
    found = re.search("No space left.*so far is in (.*)", capsys.readouterr().err)
    assert mk.Network.load(found[1]).games == 2


@pytest.mark.parametrize(
    ("given", "changes"),
    [
        ("", {}),
        ("--players 2", {"players": 2}),
        ("--option mafia_gifts=false", {"mafia_gifts": False}),
        ("--option rules=summary", {"rules": "summary"}),
    ],
)
def test_the_command_goes_on_with_the_starts_own_game(given, changes, path):
    own = {"players": 1, "mafia_gifts": True, "hand_size": 4}
    start = mk.train(mk.load_game("al_cabohne", **own), games=1)
    expected = mk.train(mk.load_game("al_cabohne", **own | changes), games=1, seed=5, start=start)
    typed = f"train al_cabohne --games 1 --seed 5 {given}".split()
    for words in (typed, shlex.split(expected.command.split("\n")[-1])[1:]):
        start.save(path)
        assert main([*words, "--quiet", "--start", str(path), "-o", str(path)]) == 0
        assert mk.Network.load(path) == expected


def test_each_row_of_the_curve_takes_the_place_of_the_bar(capsys):
    mk.train(BEANS, games=6, batch=2, progress=True)
    *rows, _last_bar = capsys.readouterr().err.removesuffix("\n").split("\n")
    # What follows a line's last carriage return is what a terminal is left showing.
    shown = [row.rpartition("\r")[2] for row in rows]
    assert [row.split()[0] for row in shown] == ["games", "2", "4", "6"]
