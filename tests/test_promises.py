"""Programs written against a release keep working, and what it stored keeps opening.

Each folder in `stored/` was written by one release, with `python tests/test_promises.py FOLDER`,
and is never changed. Action ids and seeded games are pinned in `test_pinned.py`, and records in
`commands/records/`.
"""

import contextlib
import importlib
import inspect
import io
import json
import pickle
import random
import re
import shutil
import sys
import zlib

import numpy as np
import pytest

import meeplekit as mk
from meeplekit.cli import main
from support import ROOT, VARIANTS, random_action, walk

STORED = ROOT / "tests" / "stored"
RELEASES = sorted(folder for folder in STORED.glob("*") if folder.is_dir())
MODULES = ["meeplekit", "meeplekit.bench", *(f"meeplekit.{name}" for name in mk.GAMES)]
MODULES += [f"meeplekit.adapters.{name}" for name in ("gymnasium", "open_spiel", "pettingzoo")]
COMMANDS = ["analyse", "arena", "bench", "perft", "play", "replay"]
COMMANDS += ["review", "score", "tournament", "train"]

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
# The first had no networks, followers, journals, pads, batches or reports.
later_releases = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
since_0_3 = pytest.mark.parametrize("release", RELEASES[2:], ids=lambda folder: folder.name)


def parameters(function):
    """[name, kind, whether it has a default] for each parameter."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [[p.name, p.kind.name, p.default is not p.empty] for p in found]


def own_members(kind):
    """With those that it inherits from a class of ours."""
    ours = [kind, *(base for base in kind.__mro__ if base.__module__.startswith("meeplekit"))]
    return dict.fromkeys(key for base in ours for key in vars(base))


def public_api(modules=MODULES):
    api = {}
    for module in map(importlib.import_module, modules):
        for name in module.__all__:
            member = getattr(module, name)
            api[f"{module.__name__}.{name}"] = parameters(member)
            if inspect.isclass(member):
                for attribute in (key for key in own_members(member) if not key.startswith("_")):
                    path = f"{module.__name__}.{name}.{attribute}"
                    api[path] = parameters(getattr(member, attribute))
    return api


def module_of(name):
    return max((module for module in MODULES if name.startswith(f"{module}.")), key=len)


def accepts_old_calls(old, new):
    """Whether each old parameter is still there, in its place, and each new one is optional."""
    now = {name: (place, kind, optional) for place, (name, kind, optional) in enumerate(new)}
    for place, (name, kind, optional) in enumerate(old):
        found = now.pop(name, None)
        if not found or found[1] != kind or found[2] < optional:
            return False
        if kind.startswith("POSITIONAL") and found[0] != place:
            return False
    return all(optional or kind.startswith("VAR") for _, kind, optional in now.values())


def future(state):
    """How the game ends under choices that follow from the step alone."""
    state, step = state.clone(), 0
    while legal := state.legal_actions():
        state.apply_action(legal[zlib.crc32(bytes(step)) % len(legal)])
        step += 1
    return [step, *state.scores()]


def next_steps(env):
    return [
        env.step([s.legal_actions()[0] for s in env.states()]).players.tolist() for _ in range(9)
    ]


def test_a_break_would_be_noticed():
    old = parameters(lambda state, n, seed=0: None)
    assert accepts_old_calls(old, parameters(lambda state, n, seed=0, threads=1: None))
    for broken in (
        lambda state, games, seed=0: None,
        lambda state, n, threads=1, seed=0: None,
        lambda state, n, seed: None,
        lambda state, n, seed=0, *, policy: None,
    ):
        assert not accepts_old_calls(old, parameters(broken))
    assert RELEASES


@every_release
@pytest.mark.parametrize("module", MODULES)
def test_programs_keep_working(release, module):
    if module.endswith("open_spiel"):
        pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for some platforms")
    api = public_api([module])
    released = map(json.loads, (release / "api.jsonl").read_text().splitlines())
    broken = [
        name
        for name, old in released
        if module_of(name) == module and not (name in api and accepts_old_calls(old, api[name]))
    ]
    assert broken == []


@every_release
def test_flags_keep_working(release, capsys):
    for command, flags in json.loads((release / "flags.json").read_text()).items():
        with pytest.raises(SystemExit):
            main([command, "--help"])
        assert set(flags) <= set(re.findall(r"--[a-z-]+", capsys.readouterr().out))


@every_release
def test_saved_states_open_with_the_same_future(release):
    for line in (release / "states.jsonl").read_text().splitlines():
        entry = json.loads(line)
        state = mk.State.from_json(json.dumps(entry["state"]))
        assert state.view(None).items() >= entry["state"]["position"].items()
        assert future(state) == entry["future"]
        assert "supply.guests" in getattr(state.game, "stand_ins", ["supply.guests"])
        # Journals hold digests of this text.
        assert json.loads(state.to_json())["options"].items() >= entry["state"]["options"].items()


@every_release
def test_pickles_open_with_the_same_future(release):
    for game, state, end, env, steps, record in pickle.loads(
        (release / "objects.pickle").read_bytes()
    ):
        assert state.game == game and future(state) == end
        assert next_steps(env) == steps
        assert future(record.state) == end


def python_objects():
    """One of each public class that is written in Python, and each function."""
    game = mk.load_game("al_cabohne")
    result = mk.arena(game, ["random"] * 2, games=2, seed=1, progress=False)
    record, points = result.record(0), []
    mk.train(game, games=1, seed=0, progress=False, report=points.append)
    functions = ["analyse", "arena", "load_position", "make_bot", "review", "search", "train"]
    return {
        "functions": {name: getattr(mk, name) for name in [*functions, "tournament"]},
        "bots": [mk.make_bot(spec) for spec in ("random", "greedy", "mcts:simulations=8")],
        "function_bot": mk.make_bot(mk.State.heuristic_action),
        "record": record,
        "turns": record.turns(),
        "rated": mk.analyse(game.new_initial_state(1), simulations=8),
        "league": mk.tournament(game, ["random", "greedy"], games=2, seed=1, progress=False),
        "test": mk.SPRT(0, 20),
        "point": points[-1],
        "data": mk.self_play(game, "random", games=1, seed=0, progress=False),
    }


@later_releases
def test_python_objects_open_wherever_their_classes_now_live(release):
    stored = pickle.loads((release / "python.pickle").read_bytes())
    assert all(getattr(mk, name) is found for name, found in stored["functions"].items())
    state = stored["rated"][0].before
    for bot in [*stored["bots"], stored["function_bot"]]:
        assert bot.step(state) in state.legal_actions()
    assert stored["turns"] == stored["record"].turns() and stored["record"].state.is_terminal()
    assert "greedy" in str(stored["league"]) and stored["test"] == mk.SPRT(0, 20)
    assert isinstance(stored["point"], mk.CurvePoint) and stored["point"].games >= 1
    if data := stored.get("data"):
        assert (data.policies > 0).tolist() == data.states.masks().tolist()


def journalled(path, **settings):
    game = mk.load_game("al_cabohne")
    return mk.arena(game, ["random", "greedy"], games=4, seed=3, journal=path, **settings)


def pad_totals(path):
    """As 0.2.0 gave them, which took the stand-ins for the box's values."""
    box = ["--option", "components.stand_ins=[]"] * ("carnival" in path.name)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        assert main(["score", str(path), "--json", *box]) == 0
    sheet = json.loads(output.getvalue())
    for line in sheet["lines"]:
        assert line.pop("needs") == []
    return sheet


@later_releases
def test_later_formats_open_whole(release, tmp_path):
    expected = json.loads((release / "expected.json").read_text())
    state = mk.State.from_json(expected["state"])
    network = mk.Network.load(release / "network.safetensors")
    assert state.evaluate(network) == pytest.approx(expected["points"], abs=0.02)  # it is rounded
    follower = mk.Follower.load(release / "follower.json")
    assert follower.state.view(0) == state.view(0)
    journal = shutil.copy(release / "journal.jsonl", tmp_path)
    assert mk.load_journal(journal).scores.tolist() == expected["scores"]
    assert journalled(journal, resume_anyway=True).scores.tolist() == expected["scores"]
    assert len(mk.bench.load(release / "bench.json")["rows"]) == expected["rows"]
    for name, pad in expected["pads"].items():
        assert pad_totals(release / f"pad_{name}.toml").items() >= pad.items()
    batch, followed, result = pickle.loads((release / "later.pickle").read_bytes())
    assert future(batch[0]) == future(state) and followed == follower
    assert result.scores.tolist() == expected["scores"] and result.repeats == result.resumed == 0
    assert json.loads(result.to_json())["games"] == 4


def short_run(path, **settings):
    """Its games have other options and components, which a checkpoint does not spell out."""
    game = mk.load_game("grand_carnival")
    return mk.train(game, games=12, seed=1, path=path, layers=(4, 4), batch=8, varied=1, **settings)


@since_0_3
def test_a_stopped_run_resumes(release, tmp_path):
    shutil.copy(release / "run.safetensors.checkpoint", tmp_path)
    curve = []
    assert short_run(tmp_path / "run.safetensors", report=curve.append).games == 12
    assert [point.games for point in curve] == [12]


@since_0_3
def test_results_open_with_all_their_values(release):
    for result, fields in pickle.loads((release / "results.pickle").read_bytes()):
        for name, value in fields.items():
            np.testing.assert_equal(getattr(result, name), value, f"{type(result)}: {name}")


@since_0_3
def test_a_record_keeps_its_levels(release):
    record = mk.Record.load(release / "levels.txt")
    assert record.state.is_terminal() and 'bot 0: "easy"\nbot 1: "beginner"\n' in record.to_text()


def write_results(folder):
    with contextlib.redirect_stdout(io.StringIO()):
        save = ["--seed", "1", "--save", str(folder / "levels.txt")]
        assert main(["play", "al_cabohne", "easy", "beginner", *save]) == 0
    record = mk.Record.load(folder / "levels.txt")
    state, review = record.turns()[3].before, mk.review(record, simulations=8)
    results = [
        (mk.search(state, 8), "action actions values visits policy line proven simulations"),
        (mk.Forest([state], seed=0).search(8), "actions values visits policy action_values"),
        (mk.analyse(state, simulations=8)[0], "actions value points win_chances reply proven"),
        (state.best_turns(3), "actions values parents"),
        (mk.States([state]).children(), "actions parents probabilities"),
        (mk.playouts(state, 3), "scores returns decisions"),
        (review.turns[3], "loss points_lost mark win_chances"),
    ]
    stored = [(it, {name: getattr(it, name) for name in names.split()}) for it, names in results]
    (folder / "results.pickle").write_bytes(pickle.dumps(stored))


def write_checkpoint(folder):
    def press(point):
        raise KeyboardInterrupt

    with pytest.warns(UserWarning, match="interrupted"):
        short_run(folder / "run.safetensors", report=press)
    (folder / "run.safetensors").unlink()


def write_later_formats(folder):
    game = mk.load_game("al_cabohne")
    state, rng = game.new_initial_state(chance="explicit"), random.Random(0)
    follower = mk.Follower(state, 0)
    while len(follower.seen) < 80 or state.is_chance_node():
        action = random_action(state, rng)
        follower.apply(state.public_text(action, 0))
        state.apply_action(action)
    follower.save(folder / "follower.json")
    network, report = mk.Network.default(game), mk.bench.run("al_cabohne", seconds=0.1)
    network.save(folder / "network.safetensors")
    (folder / "bench.json").write_text(json.dumps(report) + "\n")
    result, pads = journalled(folder / "journal.jsonl"), {}
    for name in mk.GAMES:
        pad = shutil.copy(ROOT / "examples" / "pads" / f"{name}.toml", folder / f"pad_{name}.toml")
        pads[name] = pad_totals(pad)
    (folder / "python.pickle").write_bytes(pickle.dumps(python_objects()))
    (folder / "later.pickle").write_bytes(pickle.dumps((mk.States([state]), follower, result)))
    expected = {
        "state": state.to_json(),
        "points": state.evaluate(network),
        "scores": result.scores.tolist(),
        "rows": len(report["rows"]),
        "pads": pads,
    }
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")


def write_release(folder):
    from support import run_python

    folder.mkdir(parents=True)
    (folder / "api.jsonl").write_text(
        "".join(f"{json.dumps(entry)}\n" for entry in public_api().items())
    )
    helps = {
        c: run_python(f"from meeplekit.cli import main; main([{c!r}, '-h'])") for c in COMMANDS
    }
    flags = {
        command: sorted(set(re.findall(r"--[a-z-]+", text))) for command, text in helps.items()
    }
    (folder / "flags.json").write_text(json.dumps(flags) + "\n")
    lines, objects = [], []
    for name, variants in VARIANTS.items():
        # One state of each phase in each chance mode, spread over the variants.
        samples = {}
        for index, options in enumerate(variants):
            game = mk.load_game(name, **options)
            for chance in ("seeded", "explicit"):
                for state in walk(game, index, chance):
                    kind = (state.phase(), state.is_chance_node())
                    if kind not in samples or zlib.crc32(state.to_json().encode()) % 40 == 0:
                        samples[kind] = state
            samples[index] = list(walk(game, index))[60]
        for state in samples.values():
            lines.append(
                json.dumps({"state": json.loads(state.to_json()), "future": future(state)})
            )
        state, env = samples[0], mk.VectorEnv(samples[0].game, 2, seed=1)
        steps = next_steps(pickle.loads(pickle.dumps(env)))
        objects.append((state.game, state, future(state), env, steps, mk.Record(state)))
    (folder / "states.jsonl").write_text("\n".join(lines) + "\n")
    (folder / "objects.pickle").write_bytes(pickle.dumps(objects))
    write_later_formats(folder)
    write_checkpoint(folder)
    write_results(folder)


if __name__ == "__main__":
    write_release(STORED / sys.argv[1])
