"""The manual's examples run, and its outputs, commands, tables and links are true."""

import io
import re
import runpy
import shlex

import pytest

import meeplekit as mk
from meeplekit import cli
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
#: Code, and what it prints if a text block follows at once.
EXAMPLE = re.compile(r"^```python\n(.*?)^```(?:\n\n```text\n(.*?)^```)?", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text())], ids=lambda page: page.stem
)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(), {"__name__": "__main__"}
    for example in EXAMPLE.finditer(text):
        padding = "\n" * text.count("\n", 0, example.start(1))  # for true line numbers
        exec(compile(padding + example[1], str(page), "exec"), names)
        printed = capsys.readouterr().out
        assert example[2] is None or printed == example[2]


def commands(page):
    """The arguments of each `meeplekit` line in the page's shell blocks."""
    blocks = re.findall(r"(?ms)^```sh\n(.*?)^```", page.read_text())
    lines = re.findall(r"(?m)^meeplekit ([^>\n]*)", "".join(blocks))
    return [shlex.split(line, comments=True) for line in lines]


def test_each_command_is_one_that_the_parser_takes():
    lines = [line for page in PAGES for line in commands(page)]
    assert len(lines) > 20
    for arguments in lines:
        assert cli._parse(arguments).command == arguments[0]


def test_the_tutorials_bot_can_be_played_against(tmp_path, monkeypatch, capsys):
    page = ROOT / "docs" / "tutorial.md"
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my_bot.py").write_text(EXAMPLE.findall(page.read_text())[-1][0])
    monkeypatch.setattr("sys.stdin", io.StringIO("a\n" * 12 + "quit\n"))
    play, review = commands(page)
    assert cli.main(play) == 0 and cli.main([*review, "--simulations", "4"]) == 0
    assert {turn.player for turn in mk.Record.load("game.txt").turns()} >= {0, 1}


def test_the_analysis_shown_is_the_one_printed():
    """If this fails, run scripts/print_analysis.py."""
    script = runpy.run_path(str(ROOT / "scripts" / "print_analysis.py"))
    text = script["PAGE"].read_text()
    stale = text.replace("The best turns", "Stale turns")
    assert stale != text == script["refreshed"](stale)


def test_the_games_pages_have_the_same_sections():
    pages = [(ROOT / "docs" / f"{name}.md").read_text() for name in mk.GAMES]
    first, *others = (re.findall(r"(?m)^## (.*)", page) for page in pages)
    assert "Options" in first and others == [first] * len(others)


def section_of(name, heading):
    return (ROOT / "docs" / f"{name}.md").read_text().split(f"## {heading}")[1].split("\n#")[0]


@pytest.mark.parametrize("name", mk.GAMES)
def test_the_options_table_has_each_option(name):
    listed = re.findall(r"(?m)^\| `(\w+)`", section_of(name, "Options"))
    assert sorted(listed) == sorted([*mk.load_game(name).options, "rules"])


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
    rows = re.findall(r"(?m)^\| `(\w+)` \| (\w+)", section_of(name, "Observation"))
    sizes = {"P": 2, "M": 4, "B": 2}  # with two players
    listed = [(key, tuple(int(sizes.get(n, n)) for n in shape.split("x"))) for key, shape in rows]
    layout = mk.load_game(name).observation_layout()
    assert listed == [(key, shape) for key, (_, shape) in layout.items()]


@pytest.mark.parametrize("name", mk.GAMES)
def test_the_effects_table_has_the_keys_of_what_happens(name):
    listed = {
        kind: set(re.findall(r"`(\w+)`", keys))
        for kinds, keys in re.findall(r"(?m)^\| (`.*?) \|(.*?)\|", section_of(name, "Effects"))
        for kind in re.findall(r"`(\w+)`", kinds)
    }
    for seed in range(3):
        for turn in (
            mk.arena(mk.load_game(name, rules="published"), ["random"] * 2, 1, seed)
            .record(0)
            .turns()
        ):
            for effect in turn.effects():
                assert listed[effect.pop("kind")] == set(effect)
