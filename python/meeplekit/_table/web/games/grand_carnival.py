"""Clicking The Grand Carnival."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

import meeplekit as mk
from meeplekit._table.web.controls import (
    Choice,
    Controls,
    Effect,
    Spots,
    Switch,
    around,
    centre,
    seats_from,
)
from meeplekit.grand_carnival import DAYS, View, cell_index, cell_name
from meeplekit.render import parts
from meeplekit.render.canvas import ACCENT, Box, Canvas
from meeplekit.render.grand_carnival import icons

_TURNING = ("rotate", "orient")
_PLACING = ("lay", "place")


class GameControls(Controls):
    prompts: ClassVar[Mapping[str, str]] = {
        "number": "Cover a number, or go straight to a tile, an attraction or a guest.",
        "action": "Take a foundation, build an attraction or move a guest.",
        "rotate": "Turn the foundation, and lay it on an empty slot.",
        "lay": "Lay the foundation on an empty slot.",
        "refresh": "Replace the four face-up foundations?",
        "orient": "Turn the attraction, and place it on construction sites.",
        "place": "Place the attraction on construction sites.",
        "walk": "Choose where the guest stops.",
        "barker": "New guests have come. Place a barker on a walkway?",
    }
    labels: ClassVar[Mapping[str, str]] = {
        "move left entrance": "Move the guest at the left entrance",
        "move right entrance": "Move the guest at the right entrance",
        "move": "Move the guest at",
        "to big top": "Walk into the big top",
        "to": "Walk to",
        "barker": "Put a barker on",
        "refresh": "Replace them",
        "keep": "Keep them",
    }
    unseen = ("number", "rotate", "orient", "move", "keep", "no")

    blurb = "Lay out a fairground, build attractions, and walk your guests past them."
    cover = "player 0"
    presets: ClassVar[Mapping[str, str]] = {"": "Standard", "summary": "French summary"}
    switches: ClassVar[Sequence[Switch]] = [
        Switch("tricks", "Play with Tricks of the Trade", None, []),
        Switch("rotate_start", "The start player changes each day"),
        Switch("exact_steps", "A guest must walk the whole number"),
    ]

    def heading(self, view: View) -> tuple[str, str]:
        day = view["round"]
        return f"{DAYS[day - 1]}, day {day} of {len(DAYS)}", "Last day" * (day == len(DAYS))

    def choices(self, state: mk.State, draft: None, spots: Spots) -> Iterator[Choice]:
        if state.phase() in _PLACING:
            yield from _placements(state, [], spots)
        elif state.phase() in _TURNING:
            for action in state.legal_actions():
                yield from _placements(state.child(action), [action], spots)
        else:
            for choice in super().choices(state, draft, spots):
                yield choice
                if state.phase() == "number" and choice.spots:
                    yield from self._after_number(choice, state, spots)

    def _after_number(self, number: Choice, state: mk.State, spots: Spots) -> Iterator[Choice]:
        for choice in super().choices(state.child(number.actions[0]), None, spots):
            choice.actions[:0] = number.actions
            choice.label += f" with {number.label.lower()}"
            yield choice

    def locate(self, choice: Choice, words: list[str], view: View, spots: Spots) -> None:
        mine = f"player {view['player']}"
        match words:
            case ["number", number]:
                choice.spots, choice.button = [f"{mine} number {number}"], True
            case ["take", position]:
                choice.label = "Draw blind" if position == "1" else f"Take tile {position}"
                choice.spots = [f"railyard {position}"]
            case ["build", shape]:
                choice.spots = [f"shape {shape}"]
            case ["move" | "to" | "barker", *place]:
                choice.spots = [" ".join([mine, *place])]

    def notes(self, view: View, spots: Spots) -> dict[str, str]:
        texts = self.game.card_texts
        return {f"trick {trick['name']}": texts[trick["name"]] for trick in view["tricks"]}

    def touched(self, effect: Effect, view: View) -> list[str]:
        match effect:
            case {"kind": "lay", "slot": slot}:
                places = [cell_name(cell_index(slot) + offset) for offset in (0, 1, 8, 9)]
            case {"kind": "build", "cells": cells}:
                places = cells
            case {"kind": "walk", "route": [*_, place]} | {"kind": "barker", "cell": place}:
                places = [place]
            case {"kind": "cover", "number": number}:
                places = [f"number {number}"]
            case _:
                return []
        return [f"player {effect['player']} {place}" for place in places]

    def trail(self, effects: Sequence[Effect]) -> list[str]:
        walks = (effect for effect in effects if effect["kind"] == "walk")
        return [f"player {walk['player']} {place}" for walk in walks for place in walk["route"]]

    def panels(self, view: View, first: int | None, spots: Spots) -> list[Box]:
        mine, *others = (f"player {seat}" for seat in seats_from(first, len(view["players"])))
        return [spots[name] for name in [mine, "shared", *others]]


def _placements(state: mk.State, turning: list[int], spots: Spots) -> list[Choice]:
    """Where the piece in hand can lie as it is now turned, each with its preview."""
    view = state.view(state.current_player())
    tile = view["tile"]
    drawing = tile or view["orientation"]
    squares, icon = icons.squares(drawing), Canvas()
    if tile:
        icons.draw_tile(icon, tile, -18, -18, 18)
    else:
        icons.draw_shape(icon, drawing, 0, 0, 7.5)
    covering: list[tuple[Choice, list[str]]] = []
    for action in state.legal_actions():
        text = state.action_to_string(action)
        first = cell_index(text.split()[-1]) - squares[0][1]
        cells = [cell_name(first + 8 * row + column) for row, column in squares]
        covered = [f"player {view['player']} {cell}" for cell in cells]
        label = f"{text.split()[0].title()} on {', '.join(cells)}"
        choice = Choice(label, [*turning, action], icon=icon, group=drawing)
        choice.preview = _preview(tile, squares, [spots[name] for name in covered])
        covering.append((choice, covered))
    _share_cells(covering, spots)
    return [choice for choice, _ in covering]


def _preview(tile: str | None, squares: list[icons.Square], cells: list[Box]) -> Canvas:
    canvas, whole, size = Canvas(), around(cells), cells[0].width
    if tile:
        icons.draw_tile(canvas, tile, whole.x, whole.y, size)
        parts.ring(canvas, *whole)
    else:
        outline = icons.polyomino(squares, whole.x, whole.y, size, 4)
        icons.draw_piece(canvas, outline, icons.ATTRACTION_COLOURS[len(squares) - 1], ACCENT, 3)
    return canvas


def _share_cells(covering: list[tuple[Choice, list[str]]], spots: Spots) -> None:
    """Each cell selects one of the placements that cover it: the one whose middle is nearest.

    As all have one shape, no two have the same middle cell, and so each can be selected.
    """
    nearest: dict[str, tuple[float, Choice]] = {}
    for choice, covered in covering:
        points = {name: centre(spots[name]) for name in covered}
        middle = min(points.values(), key=lambda at: _spread(at, [*points.values()]))
        for name, point in points.items():
            distance = math.dist(point, middle)
            if name not in nearest or distance < nearest[name][0]:
                nearest[name] = distance, choice
    for name, (_, choice) in nearest.items():
        choice.spots.append(name)


def _spread(point: tuple[float, float], others: list[tuple[float, float]]) -> float:
    return sum((point[0] - x) ** 2 + (point[1] - y) ** 2 for x, y in others)
