"""Draw the chart of docs/benchmarks.md, from the median of runs of `make bench`. Needs matplotlib.

Usage: python scripts/draw_benchmarks.py [REPORT ...], by default the last run's.
"""

import json
import sys
from pathlib import Path
from statistics import median

import matplotlib.pyplot as plt

import meeplekit as mk

ROOT = Path(__file__).parent.parent
GAMES = {name: mk.load_game(name).title for name in mk.GAMES}
WORK = {
    "playouts": "Random playouts",
    "Python loop": "Python loop",
    "clone": "clone",
    "VectorEnv": "Batched steps",
}


def main():
    reports = sys.argv[1:] or [ROOT / ".benchmarks" / "latest.json"]
    rows = [row for report in reports for row in json.loads(Path(report).read_text())["ratios"]]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "meeplekit", "font.size": 9})
    figure, panels = plt.subplots(len(WORK), figsize=(7, 5.2), layout="constrained")
    for panel, (work, title) in zip(panels, WORK.items(), strict=True):
        found = [[r for r in rows if r["name"].startswith(f"{g} {work} /")] for g in GAMES]
        ratios = [median(row["ratio"] for row in runs) for runs in found]
        bars = panel.barh(list(GAMES.values()), ratios, color="#3b6ea5")
        peers = [runs[0]["name"].split()[-1] for runs in found]
        labels = [f"{ratio:.1f}x {peer}" for ratio, peer in zip(ratios, peers, strict=True)]
        panel.bar_label(bars, labels, padding=4)
        panel.axvline(1, color="black", linewidth=1, linestyle=":")
        panel.set_title(title, loc="left", fontweight="bold")
        panel.set(xticks=[1], xticklabels=["OpenSpiel"], xmargin=0.2)
        panel.invert_yaxis()
        panel.spines[["top", "right"]].set_visible(False)
    figure.savefig(ROOT / "docs" / "images" / "benchmarks.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
