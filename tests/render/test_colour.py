"""Text with styles."""

import textwrap

import meeplekit as mk
from meeplekit.render.colour import Style, Text, seat


def test_an_outer_style_goes_only_to_what_has_none():
    text = Text("a ", Text("red", style=Style.RED), " b", style=Style.FAINT)
    assert list(text.spans) == [("a ", Style.FAINT), ("red", Style.RED), (" b", Style.FAINT)]
    assert ("<" + seat("@1", 1)).ljust(4).ansi() == "<\x1b[1;35m@1\x1b[0m "


def test_wrapping_keeps_each_words_style():
    text = Text(" ").join(["  ab", Text("ab ab", style=Style.RED), "ab-ab", "ab"])
    lines = text.wrap(7, "  ")
    plain = textwrap.wrap(str(text), 7, subsequent_indent="  ", break_on_hyphens=False)
    assert list(map(str, lines)) == plain == ["  ab ab", "  ab", "  ab-ab", "  ab"]
    red = [[part for part, style in line.spans if style] for line in lines]
    assert red == [["ab"], ["ab"], [], []]


def test_five_tribes_colours_its_meeples_and_camels():
    fields = {"meeples": {"0": "yr", "1": "y"}, "players": [{}, {"tiles": [0]}]}
    text = mk.position(mk.load_game("five_tribes"), fields).to_text(colour=True)
    assert "   \x1b[33my\x1b[0m\x1b[31mr\x1b[0m \x1b[1;35m@1\x1b[0m " in text
