"""A Griffe extension: the engine's types are in its stubs, and its docstrings in the binary."""

import inspect
from functools import reduce
from typing import Any

import griffe

import meeplekit

#: Results whose constructors take the arena's own types.
NOT_FOR_USERS = ("ArenaResult", "TournamentResult")


class EngineDocstrings(griffe.Extension):
    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        _complete(pkg["_native"])
        for name in NOT_FOR_USERS:
            result = pkg[name].final_target
            for kind in (result, *result.mro()):
                kind.members.pop("__init__", None)


def _complete(stub: griffe.Module | griffe.Class) -> None:
    # Griffe lists overloads under their implementation, which a stub does not have.
    for name, overloads in stub.overloads.items():
        if overloads and name not in stub.members:
            last = overloads[-1]
            function = griffe.Function(name, parameters=last.parameters, returns=last.returns)
            function.overloads = overloads
            stub.set_member(name, function)
    if "__new__" in stub.members:
        stub.set_member(
            "__init__", griffe.Function("__init__", parameters=stub["__new__"].parameters)
        )
    for name, member in stub.members.items():
        if member.is_alias or name.startswith("_"):
            continue
        # A constant's `__doc__` is its type's.
        if not member.is_attribute or "property" in member.labels:
            built = reduce(
                lambda owner, key: getattr(owner, key, None), member.path.split(".")[1:], meeplekit
            )
            if built is not None and built.__doc__:
                member.docstring = griffe.Docstring(inspect.cleandoc(built.__doc__), parent=member)
        if member.is_module or member.is_class:
            _complete(member)
