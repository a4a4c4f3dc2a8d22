"""The adapters' packages are optional."""

import importlib
import sys

import pytest

from support import run_python


def test_nothing_is_imported_before_use():
    printed = run_python(
        "import sys, meeplekit.adapters;"
        "print({'gymnasium', 'numpy', 'pettingzoo', 'pyspiel'} & set(sys.modules))"
    )
    assert printed == "set()\n"


@pytest.mark.parametrize(
    ("extra", "module"),
    [
        ("pettingzoo", "pettingzoo"),
        ("pettingzoo", "gymnasium"),
        ("gymnasium", "gymnasium"),
        ("open_spiel", "pyspiel"),
    ],
)
def test_a_missing_extra_names_the_command(extra, module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, f"meeplekit.adapters.{extra}", raising=False)
    package = extra.replace("_", "-")
    with pytest.raises(ImportError, match=rf"meeplekit\[{package}\].*pip install {package}$"):
        importlib.import_module(f"meeplekit.adapters.{extra}")
