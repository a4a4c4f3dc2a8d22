"""The second stage of `make mutants`: what the fingerprints missed, against each game's tests.

Building the extension once a mutant would take hours. So a copy of the checkout is built once, in
which each function begins with its mutated bodies, and the variable MUTANT picks one.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
SWITCH = """
static MUTANT: std::sync::LazyLock<usize> =
    std::sync::LazyLock::new(|| std::env::var("MUTANT").unwrap().parse().unwrap());
"""
# Neighbouring mutants mostly fail the same test. The kernels' tests are slow, and test no chapter.
PYTEST = ["-m", "pytest", "-x", "--failed-first", "--ignore-glob=*test_board*"]


def missed() -> list[dict]:
    outcomes = json.loads((ROOT / "mutants.out" / "outcomes.json").read_text())["outcomes"]
    return [each["scenario"]["Mutant"] for each in outcomes if each["summary"] == "MissedMutant"]


def branch(source: str, mutant: dict, number: int) -> tuple[int, str] | None:
    """Where the function's body begins, and the code to put there; None if it cannot branch."""

    def offset(place: dict) -> int:
        return sum(map(len, source.splitlines(True)[: place["line"] - 1])) + place["column"] - 1

    if not mutant["function"]:
        return None
    start, end = map(offset, mutant["function"]["span"].values())
    head = re.compile(r"(const )?fn .*?\{\n", re.DOTALL).search(source, start)
    if head[1] or "-> impl" in head[0]:
        return None
    cut, resume = map(offset, mutant["span"].values())
    body = source[head.end() : cut] + mutant["replacement"] + source[resume:end]
    return head.end(), f"if *crate::MUTANT == {number} {{ return {{ {body}; }}\n"


def build(copy: Path, mutants: dict[int, dict]) -> set[int]:
    """Builds the extension in `copy`, and gives the numbers of the mutants that it holds."""
    subprocess.run(["git", "checkout-index", "--all", f"--prefix={copy}/"], cwd=ROOT, check=True)
    held = set()
    for file in {mutant["file"] for mutant in mutants.values()}:
        source = (copy / file).read_text()
        found = {n: branch(source, each, n) for n, each in mutants.items() if each["file"] == file}
        held |= {number for number in found if found[number]}
        for at, code in sorted(filter(None, found.values()), reverse=True):
            source = source[:at] + code + source[at:]
        (copy / file).write_text(source.replace("#[inline(always)]", ""))
    for root in copy.glob("rust/games/*/src/lib.rs"):
        root.write_text(root.read_text() + SWITCH)
    cargo = ["cargo", "build", "--package=meeplekit-bindings", f"--target-dir={ROOT / 'target'}"]
    subprocess.run(cargo, cwd=copy, env={**os.environ, "PYO3_PYTHON": sys.executable}, check=True)
    shutil.copy(ROOT / "target/debug/lib_native.so", copy / "python/meeplekit/_native.abi3.so")
    return held


def passes(copy: Path, game: str, number: int) -> bool:
    variables = {**os.environ, "PYTHONPATH": str(copy / "python"), "MUTANT": str(number)}
    tests = [sys.executable, *PYTEST, f"tests/{game}", "tests/test_conformance.py"]
    tests += ["-k", f"{game} and not test_kernels.py"]
    return subprocess.run(tests, cwd=copy, env=variables, capture_output=True).returncode == 0


def main(copy: Path) -> None:
    mutants, checked = dict(enumerate(missed(), 1)), set()
    held = build(copy, mutants)
    for number, mutant in mutants.items():
        game = Path(mutant["file"]).parts[2]
        if game not in checked and not passes(copy, game, 0):
            sys.exit(f"tests/{game} fails without any mutant")
        checked.add(game)
        if number not in held:
            print("not tried", mutant["name"], flush=True)
        else:
            print(
                "SURVIVED " if passes(copy, game, number) else "caught   ",
                mutant["name"],
                flush=True,
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
