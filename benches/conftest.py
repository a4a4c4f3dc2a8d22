"""The speed gate: each benchmark runs beside its baseline, and their ratio must reach a floor.

Floors are about half the measured ratios, so that noise passes and a real regression does not.
"""

import pytest

from meeplekit._terminal import table

BASELINES = pytest.StashKey[dict]()
RATIOS = pytest.StashKey[list]()


def pytest_configure(config):
    config.stash[BASELINES], config.stash[RATIOS] = {}, []


@pytest.fixture(params=["baseline", "meeplekit"])
def gate(request, benchmark):
    """`gate(name, ours, baseline, floor, target=None)`, where both sides are `Case`s.

    The test runs twice in a row, once for each side. A side's rate is that of its fastest round,
    as noise only ever slows one down.
    """
    stash = request.config.stash

    def compare(name, ours, baseline, floor, target=None):
        case = baseline if request.param == "baseline" else ours
        benchmark.group = name
        benchmark(case.call)
        rate = benchmark.extra_info["per_second"] = case.count / benchmark.stats["min"]
        if request.param == "baseline":
            stash[BASELINES][name] = rate
            return
        assert name in stash[BASELINES], "the baseline must run too"
        ratio = rate / stash[BASELINES][name]
        stash[RATIOS].append(
            {
                "name": name,
                "unit": ours.unit,
                "per_second": rate,
                "baseline": stash[BASELINES][name],
                "ratio": ratio,
                "floor": floor,
                "target": target,
            }
        )
        assert ratio >= floor, f"{name}: {ratio:.3g}x is under the floor of {floor}x"

    return compare


def pytest_benchmark_update_json(config, output_json):
    output_json["ratios"] = config.stash[RATIOS]


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    rows = [["", "a second", "", "baseline", "ratio", "floor", "target", ""]]
    for row in config.stash[RATIOS]:
        ratio, floor, target = row["ratio"], row["floor"], row["target"]
        verdict = "FAILED" if ratio < floor else "under target" if ratio < (target or 0) else ""
        rates = [f"{row['per_second']:,.0f}", row["unit"], f"{row['baseline']:,.0f}"]
        ratios = [f"{ratio:.2f}x", f"{floor}x", f"{target}x" if target else ""]
        rows.append([row["name"], *rates, *ratios, verdict])
    terminalreporter.section("ratios")
    terminalreporter.line(table(rows, "<><>>>><"))
