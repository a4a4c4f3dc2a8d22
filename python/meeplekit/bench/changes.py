"""One report beside an earlier one."""

from __future__ import annotations

import json
from typing import Any, Literal, cast

import meeplekit as mk
from meeplekit._support.files import StrPath, naming, read_text, refuse_newer
from meeplekit.bench.report import VERSION, Change, Report, Row

# Two processes can differ by this much through where their code and data happen to lie, which no
# sample within one of them shows.
_LEAST_CHANGE = 1.05


def load(path: StrPath) -> Report:
    """A report that `meeplekit bench --json` printed, in this release or an earlier one."""
    text = read_text(path)
    with naming(path):
        try:
            report = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise mk.InvalidInput(f"is not valid JSON: {error}") from None
        if isinstance(report, dict) and type(version := report.get("version")) is int:
            refuse_newer("format version", version, VERSION)
        if not _is_report(report):
            raise mk.InvalidInput("is not what meeplekit bench --json prints")
    return cast(Report, report)


def compare(new: Report, old: Report) -> Report:
    """`new`, with a `change` in each row that `old` has too.

    A row has changed only if the two ranges lie apart, and still do once the change in the speed
    of the machine itself is taken out.
    """
    earlier = {(row["game"], row["work"], row["unit"]): row for row in old["rows"]}
    drift = new["control"] / old.get("control", new["control"])
    rows = [row.copy() for row in new["rows"]]
    for row in rows:
        if (before := earlier.get((row["game"], row["work"], row["unit"]))) is not None:
            raw, corrected = _verdict(row, before, 1), _verdict(row, before, drift)
            row["change"] = Change(
                old_per_second=before["per_second"],
                ratio=row["per_second"] / before["per_second"],
                verdict=raw if raw == corrected else "same",
            )
    return {**new, "rows": rows}


def _verdict(new: Row, old: Row, drift: float) -> Literal["faster", "slower", "same"]:
    if new["low"] > old["high"] * drift * _LEAST_CHANGE:
        return "faster"
    return "slower" if new["high"] * _LEAST_CHANGE < old["low"] * drift else "same"


def _is_report(report: Any) -> bool:
    def is_rate(value: object) -> bool:
        return isinstance(value, int | float) and 1e-30 < value < 1e30

    def is_row(row: Any) -> bool:
        return (
            isinstance(row, dict)
            and all(isinstance(row.get(key), str) for key in ("game", "work", "unit"))
            and all(is_rate(row.get(key)) for key in ("per_second", "low", "high"))
        )

    return (
        isinstance(report, dict)
        and isinstance(report.get("build"), dict)
        and isinstance(report.get("machine", {}), dict)
        and is_rate(report.get("control", 1))
        and isinstance(report.get("rows"), list)
        and all(map(is_row, report["rows"]))
    )
