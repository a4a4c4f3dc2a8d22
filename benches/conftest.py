"""The speed gate: each benchmark runs beside its baseline, and their ratio must reach a floor.

Floors are about half the measured ratios, so that noise passes and a real regression does not.
"""

import time
from statistics import median

import pytest

from meeplekit._support.terminal import table
from meeplekit.bench.case import race

RATIOS = pytest.StashKey[list]()
RACE_SECONDS = 1.0
# The share of its threads that a parallel call must keep busy. A serial run on two has a half.
BUSY = 0.7


def pytest_configure(config):
    config.stash[RATIOS] = []


def cores_kept_busy(call, enough):
    """CPU time over wall time, at best: a neighbour can hide a core, but cannot lend one."""
    best, deadline = 0, time.perf_counter() + 5 * RACE_SECONDS
    while best < enough and (start := time.perf_counter()) < deadline:
        used = time.process_time()
        while time.perf_counter() < start + 0.1:
            call()
        best = max(best, (time.process_time() - used) / (time.perf_counter() - start))
    return best


@pytest.fixture(params=["baseline", "meeplekit"])
def gate(request, benchmark):
    """`gate(name, ours, baseline, floor, target=None, threads=1)`, where both sides are `Case`s.

    The test runs once for each side, which gives pytest-benchmark's rows. But a shared machine can
    halve its speed between those two, so the ratio comes from a race in which they take turns.
    """

    def compare(name, ours, baseline, floor, target=None, threads=1):
        assert target is None or floor <= target, f"{name}: the floor is above the target"
        benchmark.group = name
        benchmark(baseline.call if request.param == "baseline" else ours.call)
        if request.param == "baseline":
            return
        rates, baselines = race([ours, baseline], RACE_SECONDS)
        ratio = median(rate / other for rate, other in zip(rates, baselines, strict=True))
        request.config.stash[RATIOS].append(
            {
                "name": name,
                "unit": ours.unit,
                "per_second": median(rates),
                "baseline": median(baselines),
                "ratio": ratio,
                "floor": floor,
                "target": target,
            }
        )
        assert ratio >= floor, f"{name}: {ratio:.3g}x is under the floor of {floor}x"
        if threads > 1:
            busy = cores_kept_busy(ours.call, enough=BUSY * threads)
            assert busy >= BUSY * threads, f"{name}: only {busy:.2f} of {threads} cores worked"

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
