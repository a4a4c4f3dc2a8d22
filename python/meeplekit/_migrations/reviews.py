"""The reviews of 0.2.0 had no luck. It is worked out from the draws that they hold."""

from __future__ import annotations

from typing import Any

from meeplekit._playing.luck import luck_of_turns
from meeplekit._records.parts import split_parts
from meeplekit._records.record import Record
from meeplekit._records.record.turns import SEPARATOR


def turn(saved: dict[str, Any]) -> dict[str, Any]:
    if saved.get("luck"):
        return saved
    record = Record(saved["parts"][0].played.before.with_chance("explicit"))
    for text in saved["text"].split(SEPARATOR):
        record.apply_action(record.state.string_to_action(text))
    return saved | {"luck": _luck(record)}


def review(saved: dict[str, Any]) -> dict[str, Any]:
    if saved.get("luck"):
        return saved
    record = saved["record"]
    return saved | {"luck": _luck(record), "names": record.names, "follower": None}


def _luck(record: Record) -> list[float]:
    return list(luck_of_turns(record.game, split_parts(record), None).sum(axis=0).tolist())
