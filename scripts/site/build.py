"""Builds the manual and the reference as one site. A broken link is an error.

Usage: python scripts/site/build.py [FOLDER], which then has FOLDER/site/index.html.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import meeplekit

ROOT = Path(__file__).resolve().parents[2]
#: The pages and what they link to. They keep their places, so links work as in the repository.
SOURCES = ("README.md", "CHANGELOG.md", "LICENSE", "docs", "examples")
LINKED = re.compile(r"\]\(\.\./(python/[^)#]+)")


def public_modules() -> list[str]:
    """Those with an `__all__`, and no private part in their name."""
    files = sorted((ROOT / "python" / "meeplekit").rglob("*.py"))
    names = (
        ".".join(file.relative_to(ROOT / "python").with_suffix("").parts).removesuffix(".__init__")
        for file in files
        if "\n__all__ = " in file.read_text(encoding="utf-8")
    )
    return sorted(name for name in names if "._" not in name)


def gather(pages: Path) -> None:
    texts = (page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    for name in (*SOURCES, *LINKED.findall("".join(texts))):
        (pages / name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, pages / name)


def write_reference(pages: Path) -> list[str]:
    """A page for each module. Gives their paths."""
    (pages / "reference").mkdir()
    paths = {module: f"reference/{module}.md" for module in public_modules()}
    for module, path in paths.items():
        # Each game's `State` and `Game` would repeat the whole of their bases.
        inherited = "false" if module.rpartition(".")[2] in meeplekit.GAMES else "true"
        options = f"    options:\n      inherited_members: {inherited}\n"
        (pages / path).write_text(f"---\ntitle: {module}\n---\n\n::: {module}\n{options}")
    index = pages / "docs" / "reference.md"
    text = index.read_text(encoding="utf-8")
    for module, path in paths.items():
        text = text.replace(f"| `{module}` |", f"| [`{module}`](../{path}) |")
    index.write_text(text, encoding="utf-8")
    return [*paths.values()]


def build(folder: Path) -> Path:
    pages = folder / "pages"
    shutil.rmtree(pages, ignore_errors=True)
    gather(pages)
    shutil.copy(Path(__file__).with_name("tables.css"), pages)
    reference = ", ".join(f'"{path}"' for path in write_reference(pages))
    settings = Path(__file__).with_name("zensical.toml").read_text(encoding="utf-8")
    settings = settings.replace('"$MODULES"', reference).replace("$ROOT", ROOT.as_posix())
    (folder / "zensical.toml").write_text(settings, encoding="utf-8")
    command = [sys.executable, "-m", "zensical", "build", "--strict", "--clean"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "site"


if __name__ == "__main__":
    site = build(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "target" / "docs")
    print(f"Open {site / 'index.html'}")
