"""Trains the shipped networks again, to the last bit: `make networks`.

Each game goes on from the networks of release 0.2.0, which that release's `make networks` trains
from nothing, and is then calibrated. After a stop, the same command resumes.
"""

import argparse
import hashlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import safetensors.numpy

import meeplekit as mk

ROOT = Path(__file__).parent.parent
SHIPPED = "python/meeplekit/data/networks"
RELEASE = "045570b"

PUBLISHED = (
    "--option opener_plants=true --option reveal=cards --option mafia_gifts=true "
    "--option protect_single_cards=true"
)
# For each game, chains of runs by the ends of their files' names: the players, and any preset. The
# first of a chain goes on from the release's network, and each other from the one before. They were
# set by hand.
RECIPES = {
    "grand_carnival": [
        {
            "2": "--games 170000 --varied 0.4",
            "3": "--games 10000 --varied 0.4",
            "4": "--games 10000 --varied 0.4",
        }
    ],
    "al_cabohne": [
        {
            "2": "--games 16000 --guided 0.25 --varied 0.7",
            "2_published": f"{PUBLISHED} --games 10000",
        },
        {"1": "--games 4000 --guided 0.25 --varied 0.7"},
    ],
    "five_tribes": [
        {
            "2": "--games 44000 --varied 0.25",
            "3": "--games 12000 --varied 0.25",
            "4": "--games 20000 --varied 0.25",
        }
    ],
}
#: The games of each preset that calibrate a network.
CALIBRATION_GAMES = 1500
#: The changes to try for an output's bias; the smallest first, so that it wins a tie.
SHIFTS = sorted(np.arange(-12, 13) / 20, key=abs)
#: The outputs that turn points into chances.
SHARPNESS, HOUSE_ODDS = 1, 3


def commands(name: str, table: str) -> list[str]:
    """Those that follow the release's in the network's file."""
    chain = next(chain for chain in RECIPES[name] if table in chain)
    runs = [(key[0], run) for key, run in chain.items() if key <= table]
    return [f"meeplekit train {name} --players {players} {run} --seed 3" for players, run in runs]


def shifted(network: mk.Network, output: int, shift: float) -> mk.Network:
    tensors = safetensors.numpy.load(network.to_bytes())
    tensors["last.bias"] = tensors["last.bias"] + np.float32(shift) * (np.arange(4) == output)
    return mk.Network.from_bytes(safetensors.numpy.save(tensors, network.metadata))


def brier_score(network: mk.Network, games: list[mk.SelfPlayData]) -> float:
    score = 0.0
    for data in games:
        errors = data.states[::7].win_chances(network) - data.returns[::7]
        of_house = errors.sum(axis=1)
        score += np.mean((errors**2).sum(axis=1) + of_house**2)
    return score


def calibrated(network: mk.Network, preset: str) -> mk.Network:
    """With the same points, and the chances that best fit `greedy`'s games under `preset`, or all.

    The games that it learned from hold random and guided moves, which make a lead less safe than it
    is, and favour the mafia. This is temperature scaling (Guo et al., 2017), and a bias.
    """
    presets = dict.fromkeys(
        mk.load_game(network.game, players=network.players, rules=rules)
        for rules in ([preset] if preset else [None, "published", "summary"])
    )
    bot = mk.make_bot("greedy", evaluator=network)
    games = [
        mk.self_play(game, bot, CALIBRATION_GAMES, seed, progress=False)
        for seed, game in enumerate(presets, 1)
    ]
    for output in [HOUSE_ODDS, SHARPNESS] * 2 if next(iter(presets)).house else [SHARPNESS]:
        tried = [shifted(network, output, shift) for shift in SHIFTS]
        network = min(tried, key=partial(brier_score, games=games))
    return network


def train_chain(
    options: argparse.Namespace, name: str, chain: dict[str, str]
) -> dict[str, mk.Network]:
    """Each of its networks, by the name of its file."""
    first = f"{name}_{min(chain)}.safetensors"
    start, networks = options.drafts / f"released_{first}", {}
    show = ["git", "-C", ROOT, "show", f"{RELEASE}:{SHIPPED}/{first}"]
    start.write_bytes(subprocess.check_output(show))
    for table in chain:
        lines = commands(name, table)
        recipe = hashlib.sha256("\n".join(lines).encode()).hexdigest()[:8]
        draft = options.drafts / f"{name}_{table}_{recipe}.safetensors"
        if not draft.exists() or Path(f"{draft}.checkpoint").exists():
            print(lines[-1], flush=True)
            more = ["--start", start, "--output", draft, "--workers", str(options.workers)]
            subprocess.run([sys.executable, "-m", *lines[-1].split(), *more, "--quiet"], check=True)
        start, preset = draft, table.partition("_")[2]
        networks[f"{name}_{table}.safetensors"] = calibrated(mk.Network.load(draft), preset)
    return networks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=RECIPES, action="append", help="default: all")
    parser.add_argument("--folder", type=Path, default=ROOT / SHIPPED, help="for the results")
    parser.add_argument("--drafts", type=Path, default=ROOT / "target" / "networks")
    parser.add_argument("--jobs", type=int, default=2, help="runs at a time (default: 2)")
    parser.add_argument("--workers", type=int, default=1, help="threads for each (default: 1)")
    options = parser.parse_args()
    for folder in (options.folder, options.drafts):
        folder.mkdir(parents=True, exist_ok=True)
    chains = [(name, chain) for name in options.game or RECIPES for chain in RECIPES[name]]
    with ThreadPoolExecutor(options.jobs) as pool:
        done = list(pool.map(partial(train_chain, options), *zip(*chains, strict=True)))
    # Only now, so that a run that is stopped leaves the shipped files as they were.
    for networks in done:
        for file, network in networks.items():
            network.save(options.folder / file)
    for name in options.game or RECIPES:
        for draft in options.drafts.glob(f"{name}_*.safetensors"):
            draft.unlink()


if __name__ == "__main__":
    main()
