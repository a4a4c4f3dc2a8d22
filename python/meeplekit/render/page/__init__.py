"""A game's record as one web page, which needs no other file and no network."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING

from meeplekit.render.canvas import INK, escape
from meeplekit.render.page.chart import Series, draw_chart
from meeplekit.render.page.frames import Frame, pack, split_frames
from meeplekit.render.parts import SEAT_COLOURS
from meeplekit.render.svg import to_svg

if TYPE_CHECKING:
    from meeplekit import Record, State

__all__ = ["replay_page"]


def replay_page(record: Record) -> str:
    """HTML that steps through a record by keys or a slider, with a chart of the scores.

    Each step shows the whole position, hidden cards included, with the next move highlighted.
    """
    frames, names = split_frames(record), record.names
    pictures = [to_svg(frame.state, highlight=frame.actions, names=names) for frame in frames]
    sizes = [re.findall(r'viewBox="0 0 (\d+) (\d+)"', picture)[0] for picture in pictures]
    series = _series(frames, names)
    data = {**pack(pictures), "scores": [line.scores for line in series]}
    script = _asset("page.js")
    return Template(_asset("page.html")).substitute(
        title=escape(f"{record.game.name.replace('_', ' ').title()}: {', '.join(names)}"),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=_asset("page.css"),
        # One scale for all steps, at which the tallest picture fits the window.
        aspect=f"{min(int(width) / int(height) for width, height in sizes):.3f}",
        last=len(frames) - 1,
        players="".join(map(_score_row, series)),
        chart=draw_chart(series),
        moves="\n".join(_move(frame, names) for frame in frames),
        # The pictures have escaped their own texts, so only their end tags could end the element.
        data=json.dumps(data, separators=(",", ":")).replace("</", "<\\/"),
        script=script,
    )


def _asset(name: str) -> str:
    return (files(__name__) / name).read_text(encoding="utf-8")


def _series(frames: list[Frame], names: tuple[str, ...]) -> list[Series]:
    by_seat = zip(*(frame.state.scores() for frame in frames), strict=True)
    series = [
        Series(str(seat), names[seat], SEAT_COLOURS[seat], list(scores))
        for seat, scores in enumerate(by_seat)
    ]
    if frames[0].state.house_score() is not None:
        scores = [frame.state.house_score() or 0 for frame in frames]
        series.append(Series("M", "Mafia", INK, scores))
    return series


def _badge(mark: str, colour: str) -> str:
    return f'<span class="badge" style="background:{colour}">{mark}</span>'


def _score_row(line: Series) -> str:
    name = f"<bdi>{escape(line.name)}</bdi>"
    return f"<li>{_badge(line.mark, line.colour)}{name}<output></output></li>"


def _move(frame: Frame, names: tuple[str, ...]) -> str:
    if not frame.actions:
        return f'<li><button class="result">{escape(_result(frame.state, names))}</button></li>'
    seat = frame.state.current_player()
    number = f'<span class="number">{frame.number}</span>'
    text = f"<span>{escape(frame.text)}</span>"
    return f"<li><button>{number}{_badge(str(seat), SEAT_COLOURS[seat])}{text}</button></li>"


def _result(state: State, names: tuple[str, ...]) -> str:
    if not state.is_terminal():
        return "The record ends here, unfinished."
    winners = [names[seat] for seat in state.winners()]
    house = state.house_score()
    if house is not None and house >= max(state.scores()):
        winners.append("the mafia")
    return f"Game over: {' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}."
