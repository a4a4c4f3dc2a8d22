"""What the page is sent. Pictures and words are made for the viewer alone."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import Any

import meeplekit as mk
from meeplekit._records.record.result import game_over
from meeplekit._table.session import Entry, Session
from meeplekit._table.web.controls import Beat, Choice, Controls, Spots, centre
from meeplekit._table.web.screen import Json
from meeplekit.render import svg
from meeplekit.render.canvas import WHITE, Canvas, Picture, Style
from meeplekit.render.parts import SEAT_COLOURS
from meeplekit.render.scene import Scene
from meeplekit.render.words import in_plain_words

#: From a draft and the spots: what the person is asked, and their choices.
Offer = Callable[[Any, Spots], tuple[str, list[Choice]]]

_SOLID: dict[str, Style] = {"rx": 6, "fill": "none", "stroke_width": 4}
_DOTTED: dict[str, Style] = _SOLID | {"stroke_width": 3, "stroke_dasharray": "1 6"}


def display(
    session: Session, controls: Controls, offer: Offer, draft: Any, beat: Beat | None
) -> tuple[Json, list[Choice]]:
    """The whole page, and the choices that it offers. A `beat` counts from the first step."""
    state, names, steps = (
        session.state.with_chance("explicit"),
        session.labels,
        session.course.steps,
    )
    mover, over = state.current_player(), state.is_terminal() and beat is None
    if beat is not None:
        mover, draft = steps[beat.since].before.current_player(), beat.draft
        state = steps[beat.until].before if beat.until < len(steps) else state
    page: Json = {
        "game": state.game.name,
        "title": state.game.title,
        "seats": [{"name": name, "colour": SEAT_COLOURS[seat]} for seat, name in enumerate(names)],
        "mover": None if mover < 0 else mover,
        "file": None if session.saver.path is None else str(session.saver.path),
        "notices": session.notices[-1:],
    }
    if beat is None and session.awaited() is not None:
        return page | {"status": "hand-over", "prompt": f"Hand over to {names[mover]}."}, []

    viewer = None if over and not session.following else session.viewer
    scene = svg.scene_of(state, viewer, None, names, bare=True)
    scene = dataclasses.replace(scene, view=controls.drafted(scene.view, draft))
    picture, large, marks = svg.draw(scene), Canvas(), Canvas()
    log = session.log(until=beat and beat.until)
    controls.enlarge(large, scene.view, picture.spots)
    latest = _latest(log, state, viewer) if beat is None else session.log(beat.since, beat.until)
    for entry in latest:
        _mark(marks, entry, scene, controls, picture.spots, _SOLID if beat else _DOTTED)
    if draft is not None:
        controls.draw_draft(marks, draft, picture.spots)

    choices: list[Choice] = []
    if beat is not None:
        words = f"{names[mover]} {beat.words}" if beat.words else _told(session, latest[0])
        page |= {"status": "playing", "prompt": words}
    elif over:
        page |= {"status": "over", "prompt": game_over(state, names), "result": _result(state)}
    elif session.bot_to_move():
        page |= {"status": "thinking", "prompt": f"{names[mover]} is thinking."}
    else:
        prompt, choices = offer(draft, picture.spots)
        page |= {"status": "turn", "prompt": prompt}
    notes = controls.notes(scene.view, picture.spots)
    used = [*notes, *(name for choice in choices for name in choice.spots)]
    first = mover if beat else session.viewer
    if session.following and not over:  # whoever's turn is being entered
        first = max(0, log[-1].seat if mover < 0 and log else mover)
    stage, warning = controls.heading(scene.view)
    return page | {
        "stage": stage,
        "warning": "" if over else warning,
        "scores": controls.scores(state, scene),
        "house": state.game.house,
        "picture": _picture(picture, scene, controls, first)
        | {"large": large.markup(), "marks": marks.markup()},
        "spots": {name: picture.spots[name] for name in used},
        "notes": notes,
        "choices": [_choice(choice, state, names) for choice in choices],
        "log": [
            {"number": entry.number, "seat": entry.seat, "text": _told(session, entry)}
            for entry in log
            if entry.seat != mk.CHANCE
        ],
        "undo": session.can_undo() or (draft is not None and beat is None),
    }, choices


def turn_picture(
    session: Session, controls: Controls, before: mk.State, actions: Sequence[int]
) -> Json:
    """A turn, drawn on the position that it starts from."""
    before = before.with_chance("explicit")
    scene = svg.scene_of(before, session.viewer, actions, session.labels, bare=True)
    return _picture(svg.draw(scene), scene, controls, max(0, before.current_player()))


def hint(session: Session, controls: Controls, turn: mk.RatedTurn) -> Json:
    return {
        "line": turn.text,
        "text": in_plain_words(controls.game, turn.describe, session.labels),
        "chance": turn.win_chance,
        "picture": turn_picture(session, controls, turn.before, turn.actions),
    }


def _told(session: Session, entry: Entry) -> str:
    describe = functools.partial(session.describe, entry)
    return in_plain_words(entry.steps[0].before.game, describe, session.labels)


def _picture(picture: Picture, scene: Scene[Any], controls: Controls, first: int | None) -> Json:
    return {
        "markup": picture.inside(),
        "sheet": picture.spots["sheet"],
        "panels": controls.panels(scene.view, first, picture.spots),
    }


def _choice(choice: Choice, state: mk.State, names: Sequence[str]) -> Json:
    detail = choice.detail
    if choice.actions and not choice.line:
        describe = functools.partial(state.describe, choice.actions, state.current_player())
        detail = in_plain_words(state.game, describe, names)
    return {
        "label": choice.label,
        "detail": detail,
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
    canvas: Canvas,
    entry: Entry,
    scene: Scene[Any],
    controls: Controls,
    spots: Spots,
    outline: dict[str, Style],
) -> None:
    """Outlines what a turn touched, in its player's colour."""
    effects = [
        one for step in entry.steps for one in step.before.effects(step.action, scene.viewer)
    ]
    colour, inset = SEAT_COLOURS[entry.seat], controls.inset
    touched = (name for effect in effects for name in controls.touched(effect, scene.view))
    for x, y, width, height in (spots[name] for name in dict.fromkeys(touched) if name in spots):
        canvas.rect(
            x + inset, y + inset, width - 2 * inset, height - 2 * inset, stroke=colour, **outline
        )
    if points := [centre(spots[name]) for name in controls.trail(effects)]:
        canvas.line(points, stroke=colour, stroke_width=6, opacity=0.3)
        canvas.circle(*points[0], 5, fill=colour, stroke=WHITE, opacity=0.7)


def _result(state: mk.State) -> Json:
    house = state.house_score()
    return {
        "points": state.score_breakdown(),
        "house": None if house is None else {"name": state.game.house, "total": house},
    }
