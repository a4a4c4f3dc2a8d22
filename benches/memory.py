"""Peak memory at the usual size and at ten times that, each in a fresh process (Linux)."""

import subprocess
import sys

WORK = {
    "playouts": ("mk.playouts(state, n)", 10_000),
    "simulations": ("mk.search(state, n, policy='random', horizon=1, exploration=50)", 20_000),
    "games in a batch": (
        "env = mk.VectorEnv(state.game, n, seed=0); env.step(env.random_actions())",
        1024,
    ),
    "States": ("mk.States(state for _ in range(n))", 10_000),
    "chunks streamed": ("sum(map(len, islice(TOWERS[0].iter_sowings(), n)))", 100),
}

PROBE = """
import re
from itertools import islice
from pathlib import Path
import meeplekit as mk
from meeplekit.bench.five_tribes import TOWERS

def kilobytes(field):
    return int(re.search(field + r":\\s*(\\d+)", Path("/proc/self/status").read_text())[1])

state = mk.position(mk.load_game("five_tribes"), {{"phase": "lifting"}})
n = 1
{work}
n, before = {size}, kilobytes("VmRSS")
{work}
print(kilobytes("VmHWM") - before)
"""

if __name__ == "__main__":
    for name, (work, usual) in WORK.items():
        for size in (usual, 10 * usual):
            probe = [sys.executable, "-c", PROBE.format(work=work, size=size)]
            print(f"{size:>8} {name:18} {int(subprocess.check_output(probe)) / 1024:6.1f} MB")
