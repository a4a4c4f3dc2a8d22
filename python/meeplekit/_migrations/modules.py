"""A pickle names the module of each class and function. These are where they once were."""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType

_MOVED = {
    "_analysis": "_playing.analysis",
    "_arena": "_experiments.arena",
    "_arena.ratings": "_experiments.arena.ratings",
    "_arena.result": "_experiments.arena.result",
    "_bots": "_playing.bots",
    "_positions": "_records.positions",
    "_record": "_records.record",
    "_record.luck": "_records.record.luck",
    "_record.turns": "_records.record.turns",
    "_review": "_playing.review",
    "_search": "_playing.search",
    "_train": "_experiments.train",
}
_RENAMED = dict.fromkeys(["_RandomBot", "_GreedyBot", "_MctsBot"], "_BuiltInBot")


def leave_forwarders() -> None:
    """Put an empty module in each old place, which imports the new one only when it is asked."""
    for old, new in _MOVED.items():
        module = sys.modules[f"meeplekit.{old}"] = ModuleType(f"meeplekit.{old}")
        vars(module)["__getattr__"] = partial(_moved, f"meeplekit.{new}")


def _moved(module: str, name: str) -> object:
    # Tools that walk `sys.modules` ask each for its `__file__` and the like.
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(import_module(module), _RENAMED.get(name, name))
