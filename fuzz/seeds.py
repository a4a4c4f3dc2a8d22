"""Writes each fuzzer's first inputs to `corpus/`: real states and files, of every phase."""

import json
import random
import sys
import tomllib
import zlib
from pathlib import Path

import meeplekit as mk
from meeplekit import grand_carnival

HERE = Path(__file__).parent
ROOT = HERE.parent
sys.path.append(str(ROOT / "tests"))

from support import VARIANTS, offered, walk  # noqa: E402


def write(target, seed):
    data = seed if isinstance(seed, bytes) else seed.encode()
    folder = HERE / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"seed-{zlib.crc32(data):08x}").write_bytes(data)


def write_position(game, options, fields):
    write("position", json.dumps({"game": game, "options": options, "position": fields}))


def write_states(name, options, rng):
    game = mk.load_game(name, **options)
    states = list(walk(game, seed=0, chance="explicit"))
    rng.shuffle(states)
    for state in {(state.phase(), state.is_chance_node()): state for state in states}.values():
        write("saved_state", state.with_chance(rng.choice(["seeded", "explicit"]), 0).to_json())
        write_position(name, options, state.view(rng.choice([None, 0])))
        for text in offered(state)[:2]:
            write("action_text", bytes([mk.GAMES.index(name), rng.randrange(200)]) + text.encode())
        follower = mk.Follower(state, 0)
        for text in follower.options()[:1]:
            write("follow", rng.randbytes(3) + text.encode())
            follower.apply(text)
        write("follow", json.dumps(json.loads(follower.to_json())))
        if name == "five_tribes":
            write("board", state.board.to_text())
    if name == "grand_carnival":
        write("components", json.dumps(dict(game.options)))


def network_seed(name):
    """A file's header; the fuzzer fills in the tensors, which are too long for an input."""
    data = mk.Network.default(mk.load_game(name)).to_bytes()
    return data[: 8 + int.from_bytes(data[:8], "little") + 64]


def write_requests(game):
    click = 'choose {"version":$,"choice":0}'
    others = [f'{name} {{"version":$}}' for name in ("undo", "hint", "ready")]
    others += ['recall {"version":$,"turn":1}', 'play {"version":$,"line":"bid 3; sow 1 2 w"}']
    others += ["page", "Origin:null page", "Host:localhost:8000 table.js", 'quit {"version":$}']
    table = f'"version":$,"game":"{mk.GAMES[game]}","rules":{{"preset":"published"}}'
    seats = '"seats":[{"name":"Ann"},{"level":"easy"}]'
    starts = [f"start {{{table},{seats}}}", f'follow {{{table},"players":2}}', 'box {"version":$}']
    from_lobby = ([click, 'lobby {"version":$}', start, click] for start in starts)
    for lines in ([click] * 12 + others, *([other] for other in others), *from_lobby):
        write("table", bytes([game]) + "\n".join(lines).encode())


def main():
    for game in range(len(mk.GAMES)):
        write_requests(game)
    for name, variants in VARIANTS.items():
        for index, options in enumerate(variants):
            write_states(name, options, random.Random(index))
    for name in mk.GAMES:
        write("network", network_seed(name))
    for text in [*grand_carnival.SHAPES, *grand_carnival.SHAPES.values(), "c4"]:
        write("shape", b"\xff" * 8 + text.encode())
    for path in (ROOT / "examples" / "positions").iterdir():
        write("typed_position", path.read_bytes())
        fields = tomllib.loads(path.read_text())
        write_position(fields.pop("game"), fields.pop("options", {}), fields)
    for path in (ROOT / "examples" / "pads").iterdir():
        write("typed_pad", path.read_bytes())
        pad = tomllib.loads(path.read_text())
        write("pad", json.dumps(pad | {"house": pad.get(mk.load_game(pad["game"]).house)}))
    for path in (ROOT / "tests" / "commands" / "records").iterdir():
        lines = path.read_text().splitlines(keepends=True)
        write("record", "".join(lines))
        write("record", "".join(lines[:20]))
    lines = (
        (ROOT / "tests" / "stored" / "0.2.0" / "journal_random.jsonl").read_bytes().splitlines(True)
    )
    for count in (1, 2, 5):
        write("journal", b"".join(lines[:count]))


if __name__ == "__main__":
    main()
