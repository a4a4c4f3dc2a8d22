"""Draw the chart of docs/benchmarks.md from the last `make bench`. Needs matplotlib."""

import json
from pathlib import Path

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
    rows = json.loads((ROOT / ".benchmarks" / "latest.json").read_text())["ratios"]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "meeplekit", "font.size": 9})
    figure, panels = plt.subplots(len(WORK), figsize=(7, 5.2), layout="constrained")
    for panel, (work, title) in zip(panels, WORK.items(), strict=True):
        found = [next(r for r in rows if r["name"].startswith(f"{g} {work} /")) for g in GAMES]
        bars = panel.barh(list(GAMES.values()), [row["ratio"] for row in found], color="#3b6ea5")
        labels = [f"{row['ratio']:.1f}x {row['name'].split()[-1]}" for row in found]
        panel.bar_label(bars, labels, padding=4)
        panel.axvline(1, color="black", linewidth=1, linestyle=":")
        panel.set_title(title, loc="left", fontweight="bold")
        panel.set(xticks=[1], xticklabels=["OpenSpiel"], xmargin=0.2)
        panel.invert_yaxis()
        panel.spines[["top", "right"]].set_visible(False)
    figure.savefig(ROOT / "docs" / "images" / "benchmarks.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
