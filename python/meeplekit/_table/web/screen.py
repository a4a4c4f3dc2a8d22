"""One thing that the page can show, and the requests that it takes."""

from __future__ import annotations

import functools
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import meeplekit as mk
from meeplekit._support.files import tidy_text
from meeplekit._table.session import Session

Json = dict[str, Any]
#: Slow work, which must change nothing. It gives the change to make with its result.
Job = Callable[[], Callable[[], None]]

_Method = TypeVar("_Method", bound=Callable[..., Any])


def command(method: _Method) -> _Method:
    """Lets the page call a method that changes its screen, or gives another to show instead."""
    method.__dict__["changes"] = True
    return method


def query(method: _Method) -> _Method:
    """Lets the page call a method for its answer. For slow work it gives a function to call."""
    method.__dict__["changes"] = False
    return method


@dataclass
class Host:
    """What the screens of one room share."""

    #: How long a bot's turn is dwelt on, against the usual. At 0 it is not played back.
    pace: float
    #: For a job to call when it has progress to show. It raises if the job is no longer wanted.
    report: Callable[[], None]


class Screen:
    """Its methods are called one at a time. One that raises `mk.Error` must change nothing."""

    #: The module in `static` whose `draw` is given each `page`.
    script: ClassVar[str]
    #: The game that is played here, if any. It is saved once more when the command ends.
    session: Session | None = None
    #: Set when it is shown.
    host: Host

    def page(self) -> Json:
        """What it shows, with a `title` and a `status`."""
        raise NotImplementedError

    def document(self) -> str:
        """A whole HTML page, for its script to show in a frame."""
        raise mk.InvalidInput("there is no document to show")

    def work(self) -> Job | None:
        """What to do while it waits for the page. A command meanwhile drops the job's result."""
        return None

    def changed(self) -> None:
        """Called after each change."""


def checked_arguments(method: Callable[..., Any], given: Mapping[str, Any]) -> Json:
    """What a request gave besides its version, if that is just what the method is annotated for."""
    kinds = {"version": int, **_kinds(method.__func__)}  # type: ignore[attr-defined]
    if given.keys() != kinds.keys() or not all(_is(given[key], kinds[key]) for key in kinds):
        wanted = ", ".join(f"{key} ({kind.__name__})" for key, kind in kinds.items())
        raise mk.InvalidInput(f"the request must be a JSON object with just: {wanted}")
    return {key: _tidied(value) for key, value in given.items() if key != "version"}


@functools.cache
def _kinds(function: Callable[..., Any]) -> dict[str, Any]:
    return {key: kind for key, kind in typing.get_type_hints(function).items() if key != "return"}


def _is(value: Any, kind: Any) -> bool:
    """For `Any`, a plain type, and lists and dicts of those."""
    if kind is Any:
        return True
    if type(value) is not (typing.get_origin(kind) or kind):
        return False
    items = value.values() if isinstance(value, dict) else value
    return all(_is(item, inner) for inner in typing.get_args(kind)[-1:] for item in items)


def _tidied(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_tidied, value)]
    if isinstance(value, dict):
        return {tidy_text(key): _tidied(item) for key, item in value.items()}
    return tidy_text(value) if isinstance(value, str) else value
