"""The attributes of objects that an earlier release pickled, as `__setstate__` now needs them."""

from __future__ import annotations

from typing import Any

Attributes = dict[str, Any]


def built_in_bot(saved: Attributes) -> Attributes:
    """0.1.0 had no evaluators, and held a generator in place of `luck`."""
    if "luck" in saved:
        return saved
    return {"name": saved["name"], "evaluator": None, "luck": (saved["_rng"].getrandbits(64), 0)}


def bot_settings(evaluator: Any, settings: Attributes) -> tuple[Any, Attributes]:
    """0.2.0 accepted settings, and a network, that had no effect on a bot. They are now refused."""
    idle = ("policy", "priors") if callable(evaluator) else ("leaves", "reward")
    settings = {key: value for key, value in settings.items() if key not in idle}
    if settings.get("policy") == "random" and not (settings.get("priors") or "horizon" in settings):
        evaluator = None
    return evaluator, settings


def arena_result(saved: Attributes) -> Attributes:
    """0.1.0 had no clock, and began every game with a deal. 0.2.0 counted every game."""
    import numpy as np

    shape = saved["seats"].shape
    if "seconds" not in saved:
        seconds, forfeits = np.full(shape, np.nan, np.float32), np.zeros(shape, np.bool_)
        saved = saved | {"seconds": seconds, "forfeits": forfeits, "_starts": None}
    counted = np.ones(shape[0], np.bool_)
    return {"resumed": 0, "repeats": 0, "_counted": counted, "_levels": set()} | saved


def environment(saved: Attributes) -> Attributes:
    """The Gymnasium and PettingZoo environments of 0.1.0 observed counts alone."""
    return {"_scale": None} | saved
