"""The games under other libraries' protocols. Each module needs the extra of the same name."""

from importlib import import_module
from typing import TYPE_CHECKING

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in ("gymnasium", "open_spiel", "pettingzoo"):
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
