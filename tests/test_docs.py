"""The manual's examples run, and its tables and links are true."""

import re

import pytest

import meeplekit as mk
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text())], ids=lambda page: page.stem
)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(), {"__name__": "__main__"}
    for example in EXAMPLE.finditer(text):
        padding = "\n" * text.count("\n", 0, example.start(1))  # for true line numbers
        exec(compile(padding + example[1], str(page), "exec"), names)


def sections(page):
    headings = re.findall(r"^#+ (.*)", page.read_text().lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.DOTALL)
    for file, section in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", prose):
        target = page.parent / file if file else page
        assert target.exists() and (not section or section in sections(target)), (file, section)


@pytest.mark.parametrize("name", mk.GAMES)
def test_the_observation_table_is_the_layout(name):
    section = (
        (ROOT / "docs" / f"{name}.md").read_text().split("## Observation")[1].split("\n## ")[0]
    )
    listed = re.findall(r"^\| `(\w+)`", section, re.MULTILINE)
    assert listed == list(mk.load_game(name).observation_layout())
