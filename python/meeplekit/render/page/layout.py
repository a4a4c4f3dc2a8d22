"""Puts together the page that a replay and a review share."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING

from meeplekit._records.parts import Part
from meeplekit._records.record.result import game_over, shown_names
from meeplekit.render.canvas import INK, escape
from meeplekit.render.page.chart import Dot, Series, draw_chart
from meeplekit.render.page.frames import pack
from meeplekit.render.parts import SEAT_COLOURS
from meeplekit.render.svg import to_svg
from meeplekit.render.words import in_plain_words

if TYPE_CHECKING:
    from meeplekit import Game


@dataclass
class Step:
    """What the page shows of one frame. The strings are markup."""

    frame: Part
    #: The chart's values: each seat's, then any house's.
    values: list[int]
    #: Beside the picture.
    note: str
    #: At the end of its line in the list.
    tag: str = ""
    #: Other actions to draw in the place of the frame's.
    better: list[int] | None = None


@dataclass
class Verdicts:
    """What a review adds beside its steps."""

    dots: list[Dot] = field(default_factory=list)
    #: Markup beside each seat's name, and under it.
    tallies: list[str] = field(default_factory=list)
    grades: list[str] = field(default_factory=list)


def lay_out(
    game: Game,
    names: Sequence[str],
    steps: Sequence[Step],
    verdicts: Verdicts | None = None,
    viewer: int | None = None,
) -> str:
    """The HTML, as `viewer` may know the game. With `verdicts` it is a review, in percentages."""
    is_review, verdicts = verdicts is not None, verdicts or Verdicts()
    shown = [(step.frame.state, step.frame.actions) for step in steps]
    better = {}
    for index, step in enumerate(steps):
        if step.better is not None:
            better[index] = len(shown)
            shown.append((step.frame.state, step.better))
    pictures = [to_svg(state, viewer, highlight=actions, names=names) for state, actions in shown]
    sizes = [re.findall(r'viewBox="0 0 (\d+) (\d+)"', picture)[0] for picture in pictures]
    series = _series(game, names, steps)
    data = {"scores": [line.scores for line in series], "unit": "%" * is_review, "better": better}
    blanks = [""] * len(series)
    script = _asset("page.js")
    return Template(_asset("page.html")).substitute(
        title=escape(f"{game.title}: {', '.join(names)}"),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=_asset("page.css"),
        # One scale for all steps, at which the tallest picture fits the window.
        aspect=f"{min(int(width) / int(height) for width, height in sizes):.3f}",
        last=len(steps) - 1,
        buttons='<button id="mistake" title="Next mistake (M)">Next mistake</button>'
        * bool(verdicts.dots),
        notes="\n".join(f"<div hidden>{step.note}</div>" for step in steps),
        kind="review" if is_review else "replay",
        players="".join(
            map(_score_row, series, verdicts.tallies + blanks, verdicts.grades + blanks)
        ),
        chart=draw_chart(series, is_review, verdicts.dots),
        moves="\n".join(_move(step, names, viewer, is_review) for step in steps),
        # The pictures have escaped their own texts, so only their end tags could end the element.
        data=json.dumps(pack(pictures) | data, separators=(",", ":")).replace("</", "<\\/"),
        script=script,
    )


def told(frame: Part, names: Sequence[str], viewer: int | None = None) -> str:
    """What happens in the frame, or how the game ended, in words."""
    if frame.steps:
        describe = partial(frame.describe, viewer)
        return in_plain_words(frame.state.game, describe, shown_names(names)) or frame.text
    if viewer is not None and frame.state.is_terminal():
        return "Game over."  # who won may rest on cards that were never seen
    if not frame.state.is_terminal():
        return "The record ends here, unfinished."
    return game_over(frame.state, shown_names(names))


def _asset(name: str) -> str:
    return (files("meeplekit.render.page") / name).read_text(encoding="utf-8")


def _series(game: Game, names: Sequence[str], steps: Sequence[Step]) -> list[Series]:
    owners = [(str(seat), name, SEAT_COLOURS[seat]) for seat, name in enumerate(names)]
    if (house := game.house) is not None:
        owners.append((house[0].upper(), house.capitalize(), INK))
    lines = zip(*(step.values for step in steps), strict=True)
    return [Series(*owner, list(line)) for owner, line in zip(owners, lines, strict=True)]


def _badge(mark: str, colour: str) -> str:
    return f'<span class="badge" style="background:{colour}">{mark}</span>'


def _score_row(line: Series, tally: str, grade: str) -> str:
    name = f"<bdi>{escape(line.name)}</bdi>"
    return f"<li>{_badge(line.mark, line.colour)}{name}{tally}<output></output>{grade}</li>"


def _move(step: Step, names: Sequence[str], viewer: int | None, in_words: bool) -> str:
    frame = step.frame
    if not frame.steps:
        return f'<li><button class="result">{escape(told(frame, names, viewer))}</button></li>'
    seat = frame.player
    lead = f'<span class="number">{frame.number}</span>{_badge(str(seat), SEAT_COLOURS[seat])}'
    text = escape(told(frame, names, viewer) if in_words else frame.text)
    return f"<li><button>{lead}<span>{text}</span>{step.tag}</button></li>"
