"""Dependencies run one way: no files import each other, and the engine needs no Python of ours."""

import ast
import re
from graphlib import CycleError, TopologicalSorter

import pytest

from support import ROOT

CRATES = sorted(manifest.parent for manifest in (ROOT / "rust").rglob("Cargo.toml"))


def cycle(imports):
    try:
        TopologicalSorter({file: used - {file} for file, used in imports.items()}).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def used_paths(source):
    """(whether it is passed on, path) for each name in each `use`, outside the file's tests."""
    source = re.sub(r"//.*", "", source.partition("#[cfg(test)]")[0])
    for public, tree in re.findall(r"(?m)^ *(pub(?:\(\w+\))? )?use ([^;]+);", source):
        prefixes = [()]
        for path, mark in re.findall(r"([\w:]*)(?: as \w+)?\s*([{},])", f"{tree},"):
            parts = prefixes[-1] + tuple(p for p in path.split("::") if p not in ("", "self"))
            if mark == "{":
                prefixes.append(parts)
            elif path:
                yield bool(public), parts
            if mark == "}":
                prefixes.pop()


def rust_imports(sources):
    """The modules that each module uses, where `sources` has their texts by path."""

    def absolute(module, path):
        while path[0] == "super" and path[1:]:
            module, path = module[:-1], path[1:] if path[1] == "super" else ("self", *path[1:])
        if path[0] in ("crate", "self", "super"):
            return {"crate": (), "self": module, "super": module[:-1]}[path[0]] + path[1:]
        return module + path if module + path[:1] in sources else None

    uses = {
        module: [
            (public, found) for public, at in used_paths(text) if (found := absolute(module, at))
        ]
        for module, text in sources.items()
    }

    def home(path):
        depth = max(at for at in range(len(path) + 1) if path[:at] in sources)
        passed_on = (at for public, at in uses[path[:depth]] if public and at != path)
        return next((home(at) for at in passed_on if at[-1:] == path[depth:][:1]), path[:depth])

    return {module: {home(at) for public, at in uses[module] if not public} for module in sources}


def test_a_circle_would_be_noticed():
    sources = {
        (): "pub use a::A;",
        ("a",): "use crate::{b::{self, B}, c};",
        ("b",): "use std::fmt;",
        ("c",): "use super::b::B;",
    }
    assert cycle(rust_imports(sources)) is None
    assert set(cycle(rust_imports(sources | {("b",): "use crate::A;"}))) == {("a",), ("b",)}


@pytest.mark.parametrize("crate", CRATES, ids=lambda crate: crate.name)
def test_no_rust_files_import_each_other(crate):
    sources = {}
    for file in (crate / "src").rglob("*.rs"):
        parts = file.relative_to(crate / "src").with_suffix("").parts
        sources[tuple(part for part in parts if part not in ("lib", "mod"))] = file.read_text()
    assert cycle(rust_imports(sources)) is None


def test_no_python_files_import_each_other():
    """The package's own `__init__` is left out: it names everything, and imports on first use."""
    files = {
        ".".join(file.relative_to(ROOT / "python").with_suffix("").parts).removesuffix(
            ".__init__"
        ): file
        for file in (ROOT / "python").rglob("*.py")
    }
    imports = {
        module: {
            f"{node.module}.{name.name}" if f"{node.module}.{name.name}" in files else node.module
            for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
            if isinstance(node, ast.ImportFrom)
            for name in node.names
        }
        for module, file in files.items()
        if module != "meeplekit"
    }
    assert len(imports) > 100 and cycle(imports) is None


def test_the_engine_imports_the_package_only_to_draw():
    source = "".join(file.read_text() for file in (ROOT / "rust" / "bindings").rglob("*.rs"))
    assert set(re.findall(r'import\((?:py, )?"(meeplekit[^"]*)"', source)) == {"meeplekit.render"}
