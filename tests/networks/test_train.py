"""Training: it learns, repeats from its seed wherever it runs, and loses little when stopped."""

import errno
import itertools
import os
import re
import shlex
import shutil
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
from safetensors.numpy import load

import meeplekit as mk
from meeplekit._experiments.train import checkpoints, rounds, settings
from meeplekit.cli import main
from support import walk

BEANS, CARNIVAL = mk.load_game("al_cabohne"), mk.load_game("grand_carnival")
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
    mix = {"guided": 0.5, "varied": 0.5, "layers": (100, 32)}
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
        mk.train(game, games=256, batch=256, seed=0, varied=varied, report=curve.append)
        return curve[-1].score

    # The policy plays these first games. Half have other values, a quarter higher on average.
    assert score(1) > 1.05 * score(0)


@pytest.mark.parametrize("name", mk.GAMES)
def test_only_varied_games_teach_the_inputs_for_the_rules(name):
    game, first = mk.load_game(name), "first.weight"
    rules = [".rules" in input_name for input_name in game.feature_names()]
    for varied in (0, 1):
        short, long = (mk.train(game, games=n, batch=8, seed=0, varied=varied) for n in (1, 40))
        change = (load(long.to_bytes())[first] - load(short.to_bytes())[first])[:, rules]
        assert (np.abs(change).max(axis=0) > 2e-4).tolist() == [bool(varied)] * sum(rules)


@pytest.mark.parametrize("name", ["five_tribes", "grand_carnival"])
def test_a_short_run_leaves_a_trained_network_nearly_as_it_was(name):
    game = mk.load_game(name)
    start, states = mk.Network.default(game), mk.States(walk(game, 1))
    for layers in (None, (128, 48)):
        network = mk.train(game, games=64, batch=16, seed=0, start=start, layers=layers)
        assert network.layers == (layers or start.layers)
        leads = [np.diff(states.evaluate(it)) for it in (network, start)]
        assert 0 < np.abs(np.subtract(*leads)).mean() < 0.15


GOING_ON = SHORT | {"start": mk.Network.default(CARNIVAL)}


def stopped(path, after=2, **arguments):
    """A run that Ctrl-C stops after so many rounds."""

    def press(point):
        if next(rounds_done) == after:
            raise KeyboardInterrupt

    rounds_done = itertools.count(1)
    with pytest.warns(UserWarning, match="interrupted"):
        return mk.train(CARNIVAL, path=path, report=press, **arguments)


@pytest.mark.parametrize("again", ["as before", "without a seed", "from the file", "file lost"])
@pytest.mark.parametrize("start", [None, GOING_ON["start"]], ids=["from nothing", "going on"])
def test_a_checkpoint_resumes_the_whole_run(again, start, path):
    run = GOING_ON | {"start": start, "batch": 3, "varied": 0.5}
    assert stopped(path, **run) == mk.Network.load(path) != mk.train(CARNIVAL, **run)
    if again == "file lost":
        path.unlink()
    changes = {"without a seed": {"seed": None}, "from the file": {"start": path}}.get(again, {})
    curve = []
    assert mk.train(CARNIVAL, path=path, report=curve.append, **run | changes) == mk.train(
        CARNIVAL, **run
    )
    assert len(curve) == 2 and [*path.parent.iterdir()] == [path]


def test_a_resumed_run_counts_the_minutes_that_it_had(path, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(settings, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def play(*arguments):
        clock.now += 60
        return usual(*arguments)

    usual = rounds.play
    monkeypatch.setattr(rounds, "play", play)
    assert stopped(path, minutes=5, batch=1).games == 2
    assert mk.train(CARNIVAL, minutes=5, batch=1, path=path).games == 5


def test_another_run_takes_no_checkpoint_and_destroys_none(path):
    stopped(path, **GOING_ON)
    checkpoint = path.with_name("net.safetensors.checkpoint")
    files = path.read_bytes(), checkpoint.read_bytes()
    for changes in ({"seed": 4}, {"games": 13}, {"start": None}, {"guided": 1}):
        with pytest.raises(mk.InvalidInput, match="exists; repeat the arguments of its unfinished"):
            mk.train(CARNIVAL, path=path, **GOING_ON | changes)
    assert files == (path.read_bytes(), checkpoint.read_bytes())
    mk.Network.default(CARNIVAL).save(path)
    with pytest.raises(mk.InvalidInput, match=r"net\.safetensors exists"):
        mk.train(CARNIVAL, path=path, **GOING_ON | {"start": mk.train(CARNIVAL, games=1)})
    damaged = files[1][:-2000] + bytes([255]) * 2000
    for data, cause in [
        (files[1][:-1], "cut short"),
        (b"my notes", "not a safe"),
        (damaged, "damaged"),
    ]:
        checkpoint.write_bytes(data)
        with pytest.raises(mk.InvalidInput, match=rf"safetensors\.checkpoint: .*{cause}"):
            mk.train(CARNIVAL, path=path, **GOING_ON)
    assert mk.train(CARNIVAL, path=path, overwrite=True, **GOING_ON) == mk.train(
        CARNIVAL, **GOING_ON
    )
    assert not checkpoint.exists()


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
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **local) as cluster, Client(cluster) as client:
        assert mk.train(BEANS, executor=client, **SHORT) == expected
        executor = client.get_executor(pure=False)
        assert mk.train(BEANS, executor=Saboteur(), **SHORT) == expected
    assert mark.exists()


def test_checkpoints_are_written_on_the_way(path, monkeypatch):
    monkeypatch.setattr(checkpoints, "_CHECKPOINT_SECONDS", 0)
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
    def terminate(self, trainer, minutes):
        signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(checkpoints.Checkpoints, "save_if_due", terminate)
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
        ({"layers": (4096, 32)}, "layers must be 1 to 2048 and 1 to 256, not 4096 and 32"),
        ({"layers": (0, 32)}, "layers must be 1 to"),
        ({"layers": (64, 32, 8)}, "layers must be two sizes"),
        (
            {"layers": (64, 32), "start": SHORT["start"]},
            "can only grow, and the start has 96 and 32",
        ),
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
        monkeypatch.setattr(checkpoints, "replace_file", write)
        raise KeyboardInterrupt

    play, write, go_on = rounds.play, checkpoints.replace_file, threading.Event()
    begun, waited_for = [], []
    monkeypatch.setattr(rounds, "play", stuck)
    monkeypatch.setattr(checkpoints, "replace_file", pressed_again)
    with pytest.warns(UserWarning, match="interrupted after 8 games"):
        network = mk.train(BEANS, games=16, batch=8, workers=2, path=path)
    go_on.set()
    assert (waited_for, max(begun)) == ([], 9)
    assert network.games == 8 and mk.Network.load(path) == network


def test_a_checkpoint_that_cannot_be_written_leaves_the_network_in_the_error(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "_CHECKPOINT_SECONDS", 0)
    folder = tmp_path / "runs"
    folder.mkdir()
    with pytest.raises(OSError, match="runs") as raised:
        mk.train(BEANS, games=6, batch=2, path=folder / "a", report=lambda _: shutil.rmtree(folder))
    assert raised.value.network.games == 4


def test_the_command_then_saves_it_elsewhere(path, monkeypatch, capsys):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(checkpoints, "replace_file", full_disk)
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
