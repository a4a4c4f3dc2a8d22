"""A user's bot, packed for a new interpreter.

A forked child has none of its parent's threads, so a library that keeps a pool of them, as PyTorch
does, waits there for ever. A new interpreter knows nothing, though: it must be told where the
user's modules are, and what the program has put in them since they were imported.
"""

from __future__ import annotations

import ast
import enum
import functools
import importlib.util
import io
import pickle
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from meeplekit._experiments.arena.digest import Walk, is_users
from meeplekit._playing.bots import is_shipped

_Modules = dict[str, tuple[str | None, list[str] | None]]
_CACHED = type(functools.cache(int))


@dataclass(frozen=True)
class Parcel:
    """Holds no code of the user's until it is opened."""

    data: bytes
    #: Whether opening it runs none either, so that a forked process may.
    forkable: bool = True
    #: The file and the folders of each of the user's modules.
    modules: _Modules = field(default_factory=dict)
    #: The main script's file and package, if it can be imported.
    script: tuple[str, str | None] | None = None
    #: Whether it counts on the child's imports for something, and so may fail to open.
    doubtful: bool = False

    def open(self) -> Any:
        if not self.forkable:
            sys.meta_path.append(self)
        if self.script is not None and Path(self.script[0]).exists():
            _import_as_main(*self.script)
        thing, variables, left_behind = pickle.loads(self.data)
        for owner, name, value in variables:
            if (found := _owner(owner)) is not None:
                setattr(found, name, value)
        for owner, name, expected in left_behind:
            if (found := _owner(owner)) and Walk().of(getattr(found, name, None)) != expected:
                raise pickle.UnpicklingError(f"{name} cannot be pickled, nor made by an import")
        return thing

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        """As the last of `sys.meta_path`, it finds the modules that were loaded by their paths."""
        if name not in self.modules:
            return None
        file, folders = self.modules[name]
        if file is None:
            return ModuleSpec(name, None, is_package=True)
        return importlib.util.spec_from_file_location(
            name, file, submodule_search_locations=folders
        )


def pack(thing: object, bots: Iterable[object]) -> Parcel:
    """The thing, which holds those bots. Raises whatever pickle does if it cannot be sent."""
    theirs = [bot for bot in bots if not is_shipped(bot)]
    if not theirs:
        return Parcel(pickle.dumps((thing, [], [])))
    walk, script = Walk(), _guarded_script()
    walk.of(theirs)
    try:
        data, doubtful = _dump(thing, walk, _by_value)
    except Exception:
        # Such as a function that uses a pool which its script makes: the child makes its own.
        if script is None:
            raise
        data, doubtful = _dump(thing, walk, pickle.dumps)[0], True
    return Parcel(data, False, _users_modules(), script, doubtful)


def pickles_by_name(thing: object) -> bool:
    try:
        pickle.dumps(thing)
    except Exception:
        return False
    return True


def _dump(thing: object, walk: Walk, dumps: Callable[[object], bytes]) -> tuple[bytes, bool]:
    """With the variables that can go, and digests of any others, which imports must make."""
    variables, left_behind = [], []
    for (owner, name), value in walk.variables.items():
        is_class = isinstance(owner, type)
        if is_class and (issubclass(owner, enum.Enum) or hasattr(value, "__get__")):  # type: ignore[arg-type]
            continue
        # A bare object is a sentinel, of which a copy is no use.
        if type(value) is not object and not isinstance(value, ModuleType):
            place = (owner if is_class else owner.__name__, name)
            try:
                dumps((*place, value))
                variables.append((*place, value))
            except Exception:
                if name not in walk.assigned:
                    left_behind.append((*place, walk.of(value)))
    return dumps((thing, variables, left_behind)), bool(left_behind)


def _owner(owner: str | type) -> object:
    return sys.modules.get(owner) if isinstance(owner, str) else owner


def _by_value(thing: object) -> bytes:
    _Pickler(file := io.BytesIO()).dump(thing)
    return file.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        """cloudpickle would send a script's cached function by its name alone."""
        if type(thing) is _CACHED and thing.__module__ == "__main__":
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


def _cached(function: Callable[..., Any], settings: dict[str, Any]) -> Callable[..., Any]:
    cached: Callable[..., Any] = functools.lru_cache(**settings)(function)
    return cached


def _users_modules() -> _Modules:
    found: _Modules = {}
    for name, module in list(sys.modules.items()):
        file = vars(module).get("__file__") if type(module) is ModuleType else None
        if isinstance(file, str) and is_users(file):
            folders = vars(module).get("__path__")
            found[name] = file, None if folders is None else list(folders)
            while name := name.rpartition(".")[0]:
                found.setdefault(name, (None, None))
    return found


def _import_as_main(file: str, package: str | None) -> None:
    """multiprocessing's own way leaves the functions with other globals than their module's."""
    main = sys.modules["__main__"] = sys.modules["__mp_main__"] = ModuleType("__mp_main__")
    vars(main).update(__file__=file, __package__=package)
    exec(compile(Path(file).read_bytes(), file, "exec"), vars(main))


def _guarded_script() -> tuple[str, str | None] | None:
    """Names the main script if it is now under `if __name__ == "__main__"`.

    Then a child imports it, as under multiprocessing's spawn, and so gets its settings. Any other
    would do all its work again.
    """
    main = sys.modules["__main__"]
    file = vars(main).get("__file__")
    if file is None or not is_users(file):
        return None
    stack = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
    lines = [line for frame, line in stack if frame.f_globals is vars(main)]
    with suppress(OSError, SyntaxError, ValueError, TypeError, IndexError):
        for part in ast.parse(Path(file).read_bytes()).body:
            if (
                isinstance(part, ast.If)
                and ast.unparse(part.test) in ("__name__ == '__main__'", "'__main__' == __name__")
                and part.lineno <= lines[-1] <= (part.end_lineno or 0)
            ):
                return file, main.__package__
    return None
