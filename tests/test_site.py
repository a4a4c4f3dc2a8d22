"""The site builds with no broken link, and its reference explains every public name."""

import importlib
import inspect
import re
import runpy
import tomllib

import meeplekit as mk
from support import ROOT

SITE = ROOT / "scripts" / "site"
SCRIPT = runpy.run_path(str(SITE / "build.py"))
MODULES = SCRIPT["public_modules"]()


def public_names():
    """As the running package has them, and not as the site's generator reads them."""
    game, bots = mk.load_game("al_cabohne"), {"a": "random", "b": "random"}
    # These get their attributes in the constructor.
    samples = {
        type(result): result for result in (mk.arena(game, bots, 2), mk.tournament(game, bots, 2))
    }
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield f"{module.__name__}.{name}"
            if inspect.isclass(kind := getattr(module, name)):
                # A base that is public has its members listed under its own name.
                owners = [
                    kind,
                    *(base for base in kind.__mro__ if base.__module__.startswith("meeplekit._")),
                ]
                members = {key for owner in owners for key in vars(owner)}
                members |= {*inspect.get_annotations(kind), *vars(samples.get(kind, kind))}
                yield from (f"{module.__name__}.{name}.{key}" for key in members if key[0] != "_")


def explained(page):
    """The names whose heading is followed by a paragraph, other than a list of bases."""
    parts = re.split(r'<h\d id="([^"]+)"', page.read_text(encoding="utf-8"))
    return {name for name, text in zip(parts[1::2], parts[2::2], strict=True) if "<p>" in text}


def test_the_reference_explains_every_public_name(tmp_path):
    pages = (SCRIPT["build"](tmp_path) / "reference").glob("*.html")
    names = set(public_names())
    assert {"meeplekit.State.observation", "meeplekit.ArenaResult.win_rates"} < names
    assert not names.difference(*map(explained, pages))


def test_the_index_of_the_reference_lists_each_module():
    listed = re.findall(r"(?m)^\| `(.*?)` \|", (ROOT / "docs" / "reference.md").read_text())
    assert sorted(listed) == MODULES


def test_the_menu_and_the_readme_lead_to_each_page():
    menu = str(tomllib.loads((SITE / "zensical.toml").read_text())["project"]["nav"])
    pages = {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}
    for text in (menu, (ROOT / "README.md").read_text()):
        assert set(re.findall(r"docs/\w+\.md", text)) == pages
