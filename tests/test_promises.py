"""Programs written against a release keep working, and what it stored keeps opening.

Each folder in `stored/` was written by one release, with `python tests/test_promises.py FOLDER`,
and is never changed. Action ids and seeded games are pinned in `test_pinned.py`, and records in
`commands/records/`.
"""

import importlib
import inspect
import json
import pickle
import re
import sys
import zlib

import pytest

import meeplekit as mk
from meeplekit.cli import main
from support import ROOT, VARIANTS, walk

STORED = ROOT / "tests" / "stored"
RELEASES = sorted(folder for folder in STORED.glob("*") if folder.is_dir())
MODULES = ["meeplekit", "meeplekit.bench", *(f"meeplekit.{name}" for name in mk.GAMES)]
MODULES += [f"meeplekit.adapters.{name}" for name in ("gymnasium", "open_spiel", "pettingzoo")]
COMMANDS = ["analyse", "arena", "bench", "perft", "play", "replay"]

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def parameters(function):
    """[name, kind, whether it has a default] for each parameter."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [[p.name, p.kind.name, p.default is not p.empty] for p in found]


def public_api(modules=MODULES):
    api = {}
    for module in map(importlib.import_module, modules):
        for name in module.__all__:
            member = getattr(module, name)
            api[f"{module.__name__}.{name}"] = parameters(member)
            if inspect.isclass(member):
                for attribute in (key for key in vars(member) if not key.startswith("_")):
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


@every_release
def test_pickles_open_with_the_same_future(release):
    for game, state, end, env, steps, record in pickle.loads(
        (release / "objects.pickle").read_bytes()
    ):
        assert state.game == game and future(state) == end
        assert next_steps(env) == steps
        assert future(record.state) == end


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


if __name__ == "__main__":
    write_release(STORED / sys.argv[1])
