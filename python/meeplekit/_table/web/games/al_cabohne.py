"""Clicking Al Cabohne."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar

import meeplekit as mk
from meeplekit._table.web.controls import (
    Choice,
    Controls,
    Effect,
    Spots,
    Switch,
    around,
    seats_from,
    starting,
)
from meeplekit.al_cabohne import View
from meeplekit.render.canvas import Box
from meeplekit.render.scene import Scene

_STRIP_WIDTH = 365


class GameControls(Controls):
    prompts: ClassVar[Mapping[str, str]] = {
        "leftovers": "Plant or discard each pile that was left on the table.",
        "tribute": "A boss grows one of your beans. Harvest it first, or pay him a card.",
        "plant": "Plant your front card. Harvest a field first if it has no place.",
        "plant_second": "Plant your next card too, or reveal.",
        "before_reveal": "Harvest if you like, then reveal.",
        "cultivate": "Plant the piles that you want. Harvest to make room.",
        "gift": "A boss has an empty field: give him a card from your hand.",
        "before_draw": "Harvest if you like, then end your turn and draw.",
    }
    labels: ClassVar[Mapping[str, str]] = {"start gifts": "Stop planting", "reveal": "Reveal cards"}
    unseen = ("start", "end")
    inset = -3

    blurb = "Grow and sell beans, alone or in a duel, while the mafia takes its cut."
    cover = "player 0 farm"
    presets: ClassVar[Mapping[str, str]] = {
        "": "Standard",
        "published": "As printed",
        "summary": "French summary",
    }
    switches: ClassVar[Sequence[Switch]] = [
        Switch("opener_plants", "The first turn starts with planting"),
        Switch("reveal", "A reveal stops at three cards, not three piles", "cards", "piles"),
        Switch("mafia_gifts", "Cards may be given to the bosses freely"),
        Switch("protect_single_cards", "A lone bean is harvested only if no field has more"),
        Switch("new_deck", "The discards are turned over, not shuffled", "turned", "shuffled"),
        Switch("run_out", "A deck runs out with its last card", "last_card", "needed"),
    ]

    def heading(self, view: View) -> tuple[str, str]:
        deck = view["run_outs"] + 1
        if deck > 3:
            return f"Turn {view['turn']}", "Last turn"
        warning = f"Last deck: {view['deck_size']} left" if deck == 3 else ""
        return f"Turn {view['turn']}" + f", deck {deck} of 3" * (deck < 3), warning

    def scores(self, state: mk.State, scene: Scene[View]) -> list[str]:
        """Coins and fields lie open, and a hand counts for nothing."""
        return [str(score) for score in (*state.scores(), state.house_score())]

    def locate(self, choice: Choice, words: list[str], view: View, spots: Spots) -> None:
        mine, player = f"player {view['active']}", view["players"][view["active"]]
        choice.caption = words[0]
        match words:
            case ["harvest", bean]:
                choice.spots = [f"{mine} field {[*map(str, player['fields'])].index(bean)}"]
            case ["buy", *_]:
                choice.spots = [f"{mine} field 2"]
            case ["plant", _]:
                choice.spots = [f"{mine} hand 0"]
            case [_, bean, "pile", *_]:
                choice.spots = [f"pile {bean}"]
            case ["give", ordinal, bean]:
                copies = [place for place, card in enumerate(player["hand"]) if card == bean]
                choice.spots = [f"{mine} hand {copies[int(ordinal[:-2]) - 1]}"]
            case ["reveal"]:
                choice.spots, choice.button = ["deck"], True

    def touched(self, effect: Effect, view: View) -> list[str]:
        if effect.get("boss"):
            return [f"boss {effect['boss']}"]
        if effect["kind"] == "buy_field":
            return [f"player {effect['player']} field 2"]
        if effect["kind"] in ("plant", "plant_pile"):
            fields = [*view["players"][effect["player"]]["fields"]]
            if effect["bean"] in fields:
                return [f"player {effect['player']} field {fields.index(effect['bean'])}"]
        return [f"pile {effect['bean']}"] if effect["kind"] == "reveal" else []

    def panels(self, view: View, first: int | None, spots: Spots) -> list[Box]:
        boxes = [spots["mafia"], spots["table"]]
        for seat in seats_from(first, len(view["players"])):
            boxes.append(spots[f"player {seat} farm"])
            boxes += _strips(starting(f"player {seat} hand ", spots))
            boxes += _strips(starting(f"player {seat} chip ", spots))
        return [*boxes, spots["discards"], *_strips(starting("chip ", spots))]


def _strips(things: list[Box]) -> list[Box]:
    """Rows of cards or counts, cut into lengths that fit a phone."""
    strips: list[Box] = []
    for box in things:
        if strips and strips[-1].y == box.y and around([strips[-1], box]).width <= _STRIP_WIDTH:
            box = around([strips.pop(), box])
        strips.append(box)
    return strips
