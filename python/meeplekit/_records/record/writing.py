"""Writes a record's text. `docs/files.md` describes the format."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from meeplekit._native import CHANCE, State
from meeplekit._records.record.comments import END, HEADER_END, MOVES_END, Comment, Line, annotated
from meeplekit._records.record.luck import Luck
from meeplekit._records.record.turns import SEPARATOR, Turn

FORMAT = "meeplekit record"
#: Rises when the format changes; every older one must still be read.
VERSION = 2
# Version 2 adds the line `bot N`. A record without one stays at 1, so that older releases read it.
_WITHOUT_BOTS = 1

_DEAL_WIDTH = 92


def default_name(seat: int) -> str:
    return f"player {seat}"


def write(
    start: State,
    luck: Luck | None,
    names: Sequence[str],
    bots: Collection[int],
    turns: Sequence[Turn],
    comments: Sequence[Comment] = (),
) -> str:
    """The text of a record whose turns lead on from the explicit state `start`."""
    header = _header(start, luck, names, bots)
    lines = [Line(text, plain_label(text.partition(":")[0])) for text in header]
    lines.append(Line("", HEADER_END))
    played = 0
    for turn in turns:
        if turn.player == CHANCE:
            label, rows = "deal", list(_deal(turn))
        else:
            label, rows = f"{turn.number}. player {turn.player}", [turn.text]
        for row in rows:
            steps = range(played, played := played + row.count(SEPARATOR) + 1)
            lines.append(Line(f"{label}: {row}", steps))
        if turn.player == CHANCE:
            lines.append(Line(""))
    lines.append(Line("", MOVES_END))
    end = turns[-1].after if turns else start
    if end.is_terminal():
        lines.append(Line(f"scores: {json.dumps(end.scores())}", "scores"))
    lines.append(Line("", END))
    return "\n".join(annotated(lines, comments)).rstrip("\n") + "\n"


def plain_label(label: str) -> str:
    """In lower case, with single spaces between its words."""
    return " ".join(label.lower().replace("_", " ").split())


def _header(
    start: State, luck: Luck | None, names: Sequence[str], bots: Collection[int]
) -> Iterator[str]:
    game = start.game
    yield f"{FORMAT} {VERSION if bots else _WITHOUT_BOTS}"
    yield f"game: {game.name}"
    yield f"rules version: {game.rules_version}"
    yield from _entries("option", game.options)
    for seat, name in enumerate(names):
        if name != default_name(seat):
            yield f"{'bot' if seat in bots else 'name'} {seat}: {_quoted(name)}"
    if start != game.new_initial_state(chance="explicit"):
        yield from _entries("start", start.view(None))
    if luck is not None:
        yield f"seed: {luck.seed}"
        if luck.draws and any(luck.draws):
            yield f"earlier draws: {json.dumps(luck.draws)}"


def _entries(label: str, table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if label == "option" and isinstance(value, dict) and value:
            yield from (f"{label} {key}.{part}: {json.dumps(item)}" for part, item in value.items())
        else:
            yield f"{label} {key}: {json.dumps(value)}"


def _deal(turn: Turn) -> Iterator[str]:
    """A deal can be over a hundred draws, so it alone takes several lines."""
    line, *draws = turn.text.split(SEPARATOR)
    for draw in draws:
        if len(line + SEPARATOR + draw) > _DEAL_WIDTH:
            yield line
            line = draw
        else:
            line += SEPARATOR + draw
    yield line


def _quoted(name: str) -> str:
    """A JSON string that escapes only what an editor would hide or spoil."""
    return json.dumps(name, ensure_ascii=not name.isprintable())
