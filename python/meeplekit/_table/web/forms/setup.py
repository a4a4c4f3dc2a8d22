"""A real table, at the start or in mid-game, as the first position of a follower."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

import meeplekit as mk
from meeplekit._table.session.correction import is_dealing
from meeplekit._table.session.courses import FOLLOWED_RULES
from meeplekit._table.web.forms.form import Form, seat_choices
from meeplekit._table.web.forms.games import Entered
from meeplekit._table.web.games import controls_for
from meeplekit.render import svg
from meeplekit.render.canvas import Picture

#: The values of some boxes, each by the words that offer it.
Boxes = Mapping[str, Mapping[str, Any]]

_STAGES = {"at the start": True, "in mid-game": False}


class SetUp:
    """The form with those `texts` in it. Its other fields show `start`, as `seat` knows it.

    A game that is `under_way` keeps its number of players.
    """

    def __init__(
        self,
        start: mk.State,
        seat: int,
        texts: Mapping[str, str],
        boxes: Boxes,
        under_way: bool = False,
    ) -> None:
        self.form = form = Form(texts)
        questions = import_module(f"{__package__}.games.{start.game.name}")
        form.section("The game", "Players count from 0, and in seat order.")
        players = start.game.num_players()
        if not under_way:
            counts = {str(count): count for count in start.game.player_counts}
            players = form.choice("players", "Players", counts, players)
        self.seat = form.choice("seat", "You are", seat_choices(players), seat)
        opening = form.choice("stage", "The table is", _STAGES, _is_opening(start, seat, questions))
        self.game = _ask_rules(form, start.game, players, boxes)
        if players != start.game.num_players() or (is_dealing(start) and not under_way):
            start = self.game.new_initial_state(chance="explicit")
        view = start.view(seat if seat < players else 0)
        self._entered: Entered = questions.table(form, self.game, view, self.seat, opening)

        #: Why the box cannot hold what has been entered so far.
        self.cause: str | None = None
        self._state: mk.State | None = None
        try:
            self._state = mk.position(self.game, self._entered.fields, 0, "explicit")
        except mk.Error as refusal:
            self.cause = _in_words(str(refusal))

    def follower(self) -> mk.Follower:
        """Refuses a table that is unfinished or impossible, so that nothing open is made up."""
        if fault := self.form.first_fault():
            raise mk.InvalidInput(fault)
        if self._state is None:
            raise mk.InvalidInput(self.cause)
        return mk.Follower(self._state, self.seat)

    def picture(self) -> Picture:
        """What has been entered, whether or not it can be played."""
        state = self._state or self.game.new_initial_state(chance="explicit")
        scene = svg.scene_of(state, self.seat, None, None, bare=True)
        scene = dataclasses.replace(scene, scores=None, house_score=None)
        view = scene.view if self._state else _overlaid(scene.view, self._entered.fields)
        view = _overlaid(view, self._entered.drawn)
        try:
            return svg.draw(dataclasses.replace(scene, view=view))
        except mk.InvalidInput:  # a drawing that adds up points refuses impossible holdings
            view["players"] = scene.view["players"]
            return svg.draw(dataclasses.replace(scene, view=view))


def _ask_rules(form: Form, game: mk.Game, players: int, boxes: Boxes) -> mk.Game:
    printed, usual = (
        mk.load_game(game.name, rules=FOLLOWED_RULES, players=count)
        for count in (players, game.num_players())
    )
    # What follows from the number of players goes on doing so.
    start = printed.options | {
        key: value for key, value in game.options.items() if value != usual.options[key]
    }
    options: dict[str, Any] = {}
    if own := start.get("components"):
        known = {"stand-ins": printed.options["components"], **boxes}
        known |= {} if own in known.values() else {"as given": own}
        options["components"] = form.choice("box", "Your box's values", known, own)
    form.section("Rules", "A step that only another rule allows is refused with its name.", 1, True)
    for key, label, on, off in controls_for(game).switches:
        if key != "tricks":  # those in play are asked for with the table
            options[key] = form.choice(key, f"{label} ({key})", {"no": off, "yes": on}, start[key])
    if "hand_size" in start:
        options["hand_size"] = form.number("hand_size", "Cards dealt", start["hand_size"])
    try:
        return mk.load_game(game.name, players=players, **options)
    except mk.Error as refusal:
        form.refuse("hand_size" if "hand_size" in start else "box", str(refusal))
        return printed


def _is_opening(start: mk.State, seat: int, questions: ModuleType) -> bool:
    """Whether the shorter form says all of it."""
    if is_dealing(start):
        return True
    form = Form({})
    fields = questions.table(form, start.game, start.view(seat), seat, True).fields
    try:
        opening = mk.position(start.game, fields, 0, "explicit")
    except mk.Error:
        return False
    return form.first_fault() is None and opening.view(seat) == start.view(seat)


def _overlaid(view: Mapping[str, Any], fields: Mapping[str, Any]) -> dict[str, Any]:
    given = {key: value for key, value in fields.items() if value is not None}
    if "players" in given:
        given["players"] = [*map(_overlaid, view["players"], given["players"])]
    return {**view, **given}


def _in_words(refusal: str) -> str:
    """The engine names a place by its keys, such as players[1].attractions[0].cells."""
    keys = re.match(r"[\w.\[\]]+: ", refusal)
    if keys is None:
        return refusal[:1].upper() + refusal[1:]
    place = re.sub(r"^players\[(\d)\]", r"player \1", keys[0])
    place = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", place)
    return place.replace(".", ", ").replace("_", " ").capitalize() + refusal[keys.end() :]
