"""What the page is sent. Pictures and words are made for the viewer alone."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

import meeplekit as mk
from meeplekit._records.record.result import game_over
from meeplekit._table.session import Entry, Session
from meeplekit._table.web.controls import Choice, Controls, Spots, centre
from meeplekit._table.web.screen import Json
from meeplekit.render import svg
from meeplekit.render.canvas import WHITE, Canvas, Picture, Style
from meeplekit.render.parts import SEAT_COLOURS
from meeplekit.render.scene import Scene

_DOTTED: dict[str, Style] = {"rx": 6, "fill": "none", "stroke_width": 3, "stroke_dasharray": "1 6"}


def display(session: Session, controls: Controls, draft: Any) -> tuple[Json, list[Choice]]:
    """The whole page, and the choices that it offers."""
    state, names = session.state.with_chance("explicit"), session.labels
    mover, over = state.current_player(), state.is_terminal()
    page: Json = {
        "title": state.game.title,
        "seats": [{"name": name, "colour": SEAT_COLOURS[seat]} for seat, name in enumerate(names)],
        "mover": None if over else mover,
        "file": None if session.saver.path is None else str(session.saver.path),
        "notices": session.notices[-1:],
    }
    if session.awaited() is not None:
        return page | {"status": "hand-over", "prompt": f"Hand over to {names[mover]}."}, []

    viewer = None if over else session.viewer
    scene = svg.scene_of(state, viewer, None, names)
    scene = dataclasses.replace(scene, view=controls.drafted(scene.view, draft))
    picture, large, marks, log = svg.draw(scene), Canvas(), Canvas(), session.log()
    controls.enlarge(large, scene.view, picture.spots)
    for entry in _latest(log, state, viewer):
        _mark(marks, entry, scene, controls, picture.spots)
    if draft is not None:
        controls.draw_draft(marks, draft, picture.spots)

    choices: list[Choice] = []
    if over:
        page |= {"status": "over", "prompt": game_over(state, names), "result": _result(state)}
    elif session.bot_to_move():
        page |= {"status": "thinking", "prompt": f"{names[mover]} is thinking."}
    else:
        page |= {"status": "turn", "prompt": controls.prompt(state, draft)}
        choices = list(controls.choices(state, draft, picture.spots))
    notes = controls.notes(scene.view, picture.spots)
    used = [*notes, *(name for choice in choices for name in choice.spots)]
    return page | {
        "picture": _picture(picture, scene, controls)
        | {"large": large.markup(), "marks": marks.markup()},
        "spots": {name: picture.spots[name] for name in used},
        "notes": notes,
        "choices": [_choice(choice, state, names) for choice in choices],
        "log": [
            {"number": entry.number, "seat": entry.seat, "text": session.describe(entry, names)}
            for entry in log
            if entry.seat != mk.CHANCE
        ],
        "undo": draft is not None or session.can_undo(),
    }, choices


def turn_picture(
    session: Session, controls: Controls, before: mk.State, actions: Sequence[int]
) -> Json:
    """A turn, drawn on the position that it starts from."""
    scene = svg.scene_of(before.with_chance("explicit"), session.viewer, actions, session.labels)
    return _picture(svg.draw(scene), scene, controls)


def hint(session: Session, controls: Controls, turn: mk.RatedTurn) -> Json:
    return {
        "line": turn.text,
        "text": turn.describe(session.labels),
        "chance": turn.win_chance,
        "picture": turn_picture(session, controls, turn.before, turn.actions),
    }


def _picture(picture: Picture, scene: Scene[Any], controls: Controls) -> Json:
    return {
        # Without the outer element, as the page frames the picture itself.
        "markup": "".join(picture.svg.splitlines()[1:-1]),
        "sheet": picture.spots["sheet"],
        "panels": controls.panels(scene.view, scene.viewer, picture.spots),
    }


def _choice(choice: Choice, state: mk.State, names: Sequence[str]) -> Json:
    return {
        "label": choice.label,
        "detail": state.describe(choice.actions, state.current_player(), names),
        "note": choice.note,
        "spots": choice.spots,
        "button": choice.button or not choice.spots,
        "caption": choice.caption,
        "group": choice.group,
        "icon": choice.icon and choice.icon.markup(),
        "preview": choice.preview and choice.preview.markup(),
    }


def _latest(log: Sequence[Entry], state: mk.State, viewer: int | None) -> list[Entry]:
    """The turns to mark: all since the viewer's own, or else the last, unless it is under way."""
    turns = [entry for entry in log if entry.seat != mk.CHANCE]
    mine = [index for index, entry in enumerate(turns) if entry.seat == viewer]
    if viewer is not None and (later := turns[max(mine, default=-1) + 1 :]):
        return later
    return [
        entry
        for entry in turns[-1:]
        if (entry.seat, entry.steps[0].before.turn_number())
        != (state.current_player(), state.turn_number())
    ]


def _mark(
    canvas: Canvas, entry: Entry, scene: Scene[Any], controls: Controls, spots: Spots
) -> None:
    """Outlines what a turn touched, in its player's colour."""
    effects = [
        one for step in entry.steps for one in step.before.effects(step.action, scene.viewer)
    ]
    colour = SEAT_COLOURS[entry.seat]
    touched = (name for effect in effects for name in controls.touched(effect, scene.view))
    for x, y, width, height in (spots[name] for name in dict.fromkeys(touched) if name in spots):
        canvas.rect(x + 2, y + 2, width - 4, height - 4, stroke=colour, **_DOTTED)
    if points := [centre(spots[name]) for name in controls.trail(effects)]:
        canvas.line(points, stroke=colour, stroke_width=6, opacity=0.3)
        canvas.circle(*points[0], 5, fill=colour, stroke=WHITE, opacity=0.7)


def _result(state: mk.State) -> Json:
    house = state.house_score()
    return {
        "points": state.score_breakdown(),
        "house": None if house is None else {"name": state.game.house, "total": house},
    }
