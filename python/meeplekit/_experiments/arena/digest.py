"""What a bot is made of: the user's code that it can reach, and the values that this code reads.

Only what the bot reaches counts, and no line numbers, so the rest of its script may change. A
library's code counts by its name. Nothing here calls the bot.
"""

from __future__ import annotations

import argparse
import dis
import hashlib
import importlib.util
import inspect
import os
import random
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

_PLAIN = {type(None), bool, int, float, complex, str, bytes}
# These differ from run to run of the same bot.
_FLEETING = (random.Random, np.random.Generator, np.random.RandomState, type(os.environ))
_PLAYING = ("restart", "step", "step_many")
_PACKAGE = f"{Path(__file__).parents[2]}{os.sep}"


def digest(bot: object) -> str:
    """The same in every process for the same bot."""
    found = Walk().of(bot)
    # An installed bot has a library's code, but may be installed again.
    with suppress(TypeError, OSError):
        file = inspect.getfile(bot if inspect.isfunction(bot) else type(bot))
        if file.startswith(_installed()) and not file.startswith(_PACKAGE):
            found = _hashed(found, file_digest(file))
    return found.hex()


def file_digest(path: str | Path) -> bytes:
    return _hashed(Path(path).read_bytes().replace(b"\r\n", b"\n"))


@cache
def is_users(file: str) -> bool:
    """Whether the code in that file is neither Python's, nor ours, nor an installed library's."""
    return not file.startswith((_PACKAGE, sysconfig.get_path("stdlib"), "<frozen", *_installed()))


@cache
def _installed() -> tuple[str, ...]:
    folders = [at for at in sys.path if at.endswith(("site-packages", "dist-packages"))]
    folders += [site.getusersitepackages(), sysconfig.get_path("purelib")]
    return tuple(f"{folder}{os.sep}" for folder in folders)


class _Opaque(Exception):
    """A value holds something that cannot be pickled, such as a lock."""


class Walk:
    """Follows references as pickle would, and also into the user's functions and classes."""

    def __init__(self) -> None:
        #: The variables of the user's modules and classes that it came by.
        self.variables: dict[tuple[ModuleType | type, str], object] = {}
        #: The names of those that the code itself assigns to.
        self.assigned: set[str] = set()
        # By id, with the object itself, so that the id is not used again.
        self._known: dict[int, tuple[object, bytes]] = {}

    def of(self, value: object, whole: bool = False) -> bytes:
        """An opaque value counts by its type, or spoils the library's object that needs it `whole`:
        a pool's other fields are as fleeting as its threads.
        """
        if type(value) in _PLAIN:
            return _hashed(value if type(value) is bytes else repr([value]))
        if id(value) not in self._known:
            self._known[id(value)] = value, b"cycle"
            try:
                found = _hashed(type(value).__name__, *self._parts(value, whole))
            except Exception:
                del self._known[id(value)]
                if whole:
                    raise _Opaque from None
                found = _hashed(type(value).__name__)
            self._known[id(value)] = value, found
        return self._known[id(value)][1]

    def _parts(self, value: Any, whole: bool) -> Iterable[bytes | str]:
        kind = type(value)
        if kind in (list, tuple):
            if _PLAIN.issuperset(map(type, value)):
                return [repr(value)]
            return [self.of(item, whole) for item in value]
        if kind in (set, frozenset, dict):
            # Sorted, as the order of a set of text changes with the process.
            items = list(value.items() if kind is dict else zip(value))
            if _PLAIN.issuperset(type(part) for item in items for part in item):
                return [repr(sorted(map(repr, items)))]
            return sorted(_hashed(*(self.of(part, whole) for part in item)) for item in items)
        if kind is CodeType:
            return [value.co_code, repr(value.co_names), self.of(value.co_consts)]
        if kind is FunctionType:
            return list(self._function(value))
        if isinstance(value, type):
            return list(self._class(value))
        if isinstance(value, ModuleType):
            return _module_files(value.__name__) if _is_users_module(value) else [value.__name__]
        if kind in (staticmethod, classmethod):
            return [self.of(value.__func__)]
        if kind is property:
            return [self.of(value.fget)]
        if kind is cached_property:
            return [self.of(value.func)]
        if isinstance(value, _FLEETING):
            return []
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return [f"{value.dtype}{value.shape}", value.tobytes()]
        if hasattr(kind, "detach") and hasattr(kind, "__array__"):
            # The pickle of a PyTorch tensor holds its address.
            return [self.of(np.asarray(value.detach().cpu().double()))]
        if kind.__module__.startswith("meeplekit.") and hasattr(kind, "made_of"):
            return [self.of(value.made_of())]
        return list(self._object(value))

    def _object(self, value: Any) -> Iterator[bytes | str]:
        kind = type(value)
        yield self.of(kind)
        if (wrapped := inspect.getattr_static(value, "__wrapped__", None)) is not None:
            yield self.of(wrapped)  # a cached or compiled function
            return
        reduced = value.__reduce_ex__(4)
        if isinstance(reduced, str):
            yield reduced
            return
        _, arguments, state, items, entries = (*reduced, None, None, None)[:5]
        theirs = _is_users_class(kind)
        if theirs and isinstance(state, dict):
            memory = _memory(kind)
            state = {name: part for name, part in state.items() if name not in memory}
        for part in (arguments, state, list(items or ()), list(entries or ())):
            yield self.of(part, whole=not theirs)

    def _class(self, kind: type) -> Iterator[bytes | str]:
        if not _is_users_class(kind):
            yield kind.__qualname__
            return
        yield self.of(kind.__bases__)
        memory = _memory(kind)
        for name, member in sorted(vars(kind).items()):
            is_pythons = name.startswith(("__", "_abc_")) and not inspect.isfunction(member)
            if not is_pythons and name not in memory:
                self.variables[kind, name] = member
                yield from (name, self.of(member))

    def _function(self, function: FunctionType) -> Iterator[bytes | str]:
        code, scope = function.__code__, function.__globals__
        if not is_users(code.co_filename):
            yield from (function.__qualname__, self.of(vars(function).get("__wrapped__")))
            return
        yield self.of((code, function.__defaults__, function.__kwdefaults__))
        attributes = _names(code, "LOAD_ATTR", "LOAD_METHOD")
        read = _names(code, "LOAD_GLOBAL", "LOAD_NAME") & scope.keys()
        # What it assigns to is its memory.
        assigned = _names(code, "STORE_GLOBAL", "STORE_DEREF")
        self.assigned |= assigned
        module = sys.modules.get(scope.get("__name__", ""))
        for name in sorted(read):
            if module is not None and vars(module) is scope:
                self.variables[module, name] = scope[name]
            if name not in assigned and not name.startswith("__"):
                yield self._as_read(scope[name], attributes)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # it has no value yet
                if name not in assigned:
                    yield self._as_read(cell.cell_contents, attributes)
        for name in sorted(_names(code, "IMPORT_NAME")):
            yield from _module_files(name) or _module_files(scope.get("__package__") or "")

    def _as_read(self, value: object, attributes: set[str]) -> bytes:
        """Of a module or a script's options, only those attributes count."""
        is_module = isinstance(value, ModuleType) and _is_users_module(value)
        if not is_module and not isinstance(value, argparse.Namespace | SimpleNamespace):
            return self.of(value)
        members = {name: vars(value)[name] for name in sorted(attributes & vars(value).keys())}
        if isinstance(value, ModuleType):
            self.variables.update({(value, name): member for name, member in members.items()})
        if not members:
            return self.of(value)
        return _hashed(*(self._as_read(at, attributes - {name}) for name, at in members.items()))


def _hashed(*parts: bytes | str) -> bytes:
    whole = hashlib.blake2b(digest_size=8)
    for part in parts:
        data = part.encode(errors="backslashreplace") if isinstance(part, str) else part
        whole.update(len(data).to_bytes(8))
        whole.update(data)
    return whole.digest()


def _names(code: CodeType, *operations: str) -> set[str]:
    """Those that the code, or any within it, uses in these ways."""
    found = {at.argval for at in dis.get_instructions(code) if at.opname in operations}
    return found.union(*(_names(at, *operations) for at in code.co_consts if inspect.iscode(at)))


def _memory(kind: type) -> set[str]:
    """The attributes that a bot of that class sets as it plays."""
    methods = (inspect.unwrap(getattr(kind, name)) for name in _PLAYING if hasattr(kind, name))
    codes = (method.__code__ for method in methods if inspect.isfunction(method))
    return {name for code in codes if code.co_argcount for name in _set(code, code.co_varnames[0])}


def _set(code: CodeType, owner: str) -> Iterator[str]:
    """The attributes that it sets on that variable: `node.depth = 0` leaves `self.depth` alone."""
    steps = [at for at in dis.get_instructions(code) if at.opname != "EXTENDED_ARG"]
    for load, use, after in zip(steps, steps[1:], steps[2:], strict=False):
        # From Python 3.13, one instruction may name two variables.
        loaded = load.argval if isinstance(load.argval, tuple) else (load.argval,)
        if ("LOAD_FAST" in load.opname or load.opname == "LOAD_DEREF") and loaded[-1] == owner:
            if use.opname == "STORE_ATTR":
                yield use.argval
            elif (use.opname, after.opname) == ("COPY", "LOAD_ATTR"):  # as in `self.moves += 1`
                yield after.argval
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _set(inner, owner)


def _is_users_module(module: ModuleType) -> bool:
    places = [vars(module).get("__file__"), *vars(module).get("__path__", ())]
    return module.__name__ == "__main__" or any(is_users(at) for at in places if at)


def _is_users_class(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    return module is None or _is_users_module(module)


def _module_files(name: str) -> list[bytes]:
    """The digests of a module of the user's, or of its whole package. It is not imported."""
    with suppress(ImportError, ValueError):
        if spec := importlib.util.find_spec(name.partition(".")[0]):
            folders = filter(is_users, spec.submodule_search_locations or ())
            files = [str(file) for folder in folders for file in Path(folder).rglob("*.py")]
            files = files or [spec.origin or ""] * spec.has_location
            return [file_digest(file) for file in sorted(files) if is_users(file)]
    return []
