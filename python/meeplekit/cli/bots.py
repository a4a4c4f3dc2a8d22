"""A user's own bot on the command line: `my_bot.py:Name` or `package.module:name`.

This runs the user's code, so it is for what they typed, and never for a name read from a file.
"""

from __future__ import annotations

import copy
import functools
import importlib
import importlib.machinery
import importlib.util
import inspect
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import meeplekit as mk
from meeplekit._native import suggestion
from meeplekit._playing.levels import LEVELS
from meeplekit._support.blame import blaming
from meeplekit._support.terminal import printable

HELP = (
    f"a level ({', '.join(LEVELS)}), random, greedy, mcts with settings, "
    "or your own: my_bot.py:Name or package.module:name"
)

_DOTTED = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_CODE = re.compile(
    r"(?!(?:random|greedy|mcts|human)\s*:)"
    rf"(?:[^=]*\.py(?::.*)?|.*\.py:{_DOTTED}|{_DOTTED}:{_DOTTED})",
    re.IGNORECASE | re.DOTALL,
)

# The files that have been run, so that each is run once in a process.
_FILES: dict[Path, ModuleType] = {}


def names_code(text: str) -> bool:
    """Whether the argument points to a user's code. It loads nothing."""
    return _CODE.fullmatch(text.strip()) is not None


def load_bot(text: str) -> str | mk.Bot:
    """What `make_bot` and the arena take: a user's bot, or else the text as it is."""
    return UserBot(text.strip(), Path.cwd()) if names_code(text) else text


def load_object(text: str, folder: Path | None = None) -> Any:
    """Whatever the text names, such as an evaluator. Paths start from `folder`, or from here."""
    return _load(text, folder)[1]


def _load(text: str, folder: Path | None) -> tuple[ModuleType, Any]:
    source, _, name = text.strip().rpartition(":")
    if not source or not re.fullmatch(_DOTTED, name):
        raise _refusal(text, "give a file or a module, and a name in it, as in my_bot.py:Name")
    folder = folder or Path.cwd()
    is_file = source.lower().endswith(".py")
    path = (folder / Path(source).expanduser()).resolve()
    if is_file and not path.is_file():
        raise _refusal(text, f"there is no file {path}")
    with blaming(f"{text}: importing {source} raised"):
        module = _run_file(path) if is_file else _import(source, folder)
    try:
        return module, functools.reduce(getattr, name.split("."), module)
    except AttributeError:
        public = [key for key in vars(module) if not key.startswith("_")]
        hint = f"; {suggestion(name, public)}" if public else ""
        raise _refusal(text, f"{source} has no {name!r}{hint}") from None


class UserBot:
    """The bot that `name` points to: a bot, a function of a state, or a class or a function that
    makes one from no arguments. It pickles as that pointer, so each worker loads its own.
    """

    def __init__(self, name: str, folder: Path, source: bytes | None = None) -> None:
        self.name, self._folder = name, folder
        module, found = _load(name, folder)
        file = Path(getattr(module, "__file__", None) or "")
        self._source = file.read_bytes().replace(b"\r\n", b"\n") if file.is_file() else b""
        if source not in (None, self._source):
            raise _refusal(name, "the file has changed since the run began")
        with blaming(f"{name}: making the bot raised"):
            self._bot = mk.make_bot(found() if _is_factory(found) else found)

    def step(self, state: mk.State) -> int:
        return self._bot.step(state)

    def restart(self, seed: int | None) -> None:
        self._bot.restart(seed)

    @property
    def step_many(self) -> Any:
        """There only if the user's bot has it."""
        return self._bot.step_many  # type: ignore[attr-defined]

    def made_of(self) -> bytes:
        """What a journal knows it by. Its module's variables stay here, as it pickles by name."""
        from meeplekit._experiments.arena.digest import Walk

        return Walk().of((self._source, self._bot))

    def __reduce__(self) -> tuple[Any, ...]:
        return UserBot, (self.name, self._folder, self._source)

    def __deepcopy__(self, memo: dict[int, Any]) -> UserBot:
        twin = object.__new__(UserBot)
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin


def _is_factory(found: Any) -> bool:
    is_function = inspect.isfunction(found)
    return inspect.isclass(found) or (is_function and not inspect.signature(found).parameters)


def _import(name: str, folder: Path) -> ModuleType:
    _search_first(folder)  # as `python -m` would
    return importlib.import_module(name)


def _run_file(path: Path) -> ModuleType:
    if path not in _FILES:
        _search_first(path.parent)  # as `python my_bot.py` would
        _forget_namesakes(path.parent)
        name = path.stem if path.stem not in sys.modules else f"{path.stem}_{len(_FILES)}"
        loader = importlib.machinery.SourceFileLoader(name, str(path))
        spec = importlib.util.spec_from_file_location(name, path, loader=loader)
        assert spec is not None
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
        _FILES[path] = module
    return _FILES[path]


def _search_first(folder: Path) -> None:
    sys.path[:] = [str(folder), *(entry for entry in sys.path if entry != str(folder))]
    importlib.invalidate_caches()


def _forget_namesakes(folder: Path) -> None:
    """So that old/bot.py and new/bot.py each import the modules that lie beside them."""
    others = {path.parent for path in _FILES} - {folder}
    # Only these are looked at, as a program may have thousands of modules.
    beside = {path.stem for path in folder.iterdir() if path.suffix == ".py" or path.is_dir()}
    for name, module in list(sys.modules.items()):
        if (top := name.partition(".")[0]) not in beside:
            continue
        file = Path(getattr(module, "__file__", None) or "")
        if any(file == at / f"{top}.py" or at / top in file.parents for at in others):
            del sys.modules[name]


def _refusal(text: str, cause: str) -> mk.InvalidInput:
    return mk.InvalidInput(printable(f"{text}: {cause}"))
