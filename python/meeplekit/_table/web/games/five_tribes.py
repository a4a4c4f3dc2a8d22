"""Clicking Five Tribes."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

import meeplekit as mk
from meeplekit._table.session.courses import Step
from meeplekit._table.web.controls import (
    Beat,
    Choice,
    Controls,
    Effect,
    Spots,
    Switch,
    centre,
    seats_from,
)
from meeplekit._table.web.games import sowing
from meeplekit._table.web.games.large_tiles import draw_large_tiles
from meeplekit._table.web.games.sowing import Drop, Trace
from meeplekit.five_tribes import DJINNS, View
from meeplekit.render import parts
from meeplekit.render.canvas import ACCENT, Box, Canvas, Icon
from meeplekit.render.five_tribes import icons
from meeplekit.render.five_tribes.names import LETTERS
from meeplekit.render.five_tribes.scores import hides_cards, open_points
from meeplekit.render.scene import Scene

_DJINNS = {djinn.lower(): djinn for djinn in DJINNS}


class GameControls(Controls):
    prompts: ClassVar[Mapping[str, str]] = {
        "bidding": "Bid gold for a place in the turn order.",
        "lifting": "Pick up the meeples of a tile.",
        "claiming": "The tile is empty: put a camel on it?",
        "builders": "Your builders earn gold. Each fakir counts as one more.",
        "assassins": "Choose your assassins' victim.",
        "tile action": "Take the action of the tile where you landed.",
        "sale": "Sell goods, or end your turn.",
    }
    labels: ClassVar[Mapping[str, str]] = {
        "lift": "Pick up the meeples of tile",
        "target": "Choose tile",
        "claim": "Place a camel",
    }
    unseen = ("end", "pass")

    blurb = "Sow meeples across a sultanate, to win its tiles, goods and djinns."
    cover = "board"
    presets: ClassVar[Mapping[str, str]] = {"": "Standard", "summary": "French summary"}
    switches: ClassVar[Sequence[Switch]] = [
        Switch("finish_round", "The last round is played out"),
        Switch("optional_claim", "An emptied tile may be declined"),
        Switch("match_own_drops", "The last meeple may match one dropped in the same move"),
    ]

    def heading(self, view: View) -> tuple[str, str]:
        return f"Round {view['round']}", "Last round" * view["last_round"]

    def scores(self, state: mk.State, scene: Scene[View]) -> list[str]:
        seats = zip(open_points(scene.view), scene.view["players"], strict=True)
        return [f"{points['total']}{'+' * hides_cards(player)}" for points, player in seats]

    def beats(self, steps: Sequence[Step]) -> Iterator[Beat]:
        """A sowing goes a meeple at a time, whichever actions drop them."""
        sown = [index for index, step in enumerate(steps) if step.before.phase() in sowing.PHASES]
        if not sown:
            yield from super().beats(steps)
            return
        first, last = sown[0], sown[-1]
        if first:
            yield from super().beats(steps[:first])
        effects = [
            one for before, action in steps[first : last + 1] for one in before.effects(action)
        ]
        drops = [Drop(one["tile"], one["tribe"]) for one in effects if one["kind"] == "drop"]
        start = Trace.begin(steps[first].before).start
        for count, (tile, tribe) in enumerate(drops[:-1], 1):
            words = f"drops {'an' if tribe[0] in 'ae' else 'a'} {tribe} on tile {tile}."
            yield Beat(first, first, Trace(start, drops[:count], []), words)
        # The sowing's end is a beat of its own, with whatever it brings at once.
        rest = last + 1
        while rest < len(steps) and (
            steps[rest].before.is_chance_node() or self._is_unseen(steps[rest])
        ):
            rest += 1
        yield Beat(first, rest)
        if rest < len(steps):
            yield from (
                Beat(rest + one.since, rest + one.until) for one in super().beats(steps[rest:])
            )

    def prompt(self, state: mk.State, draft: Trace | None) -> str:
        turn = state.view(state.current_player())["turn"]
        if state.phase() in sowing.PHASES:
            left = len(turn["hand"]) - (len(draft.drops) if draft else 0)
            if left == 1:
                return "Drop the last meeple on a tile that has its colour."
            return f"Drop a meeple on a neighbouring tile: {left} to go."
        if turn["pending"]:
            djinn = turn["pending"][-1]
            return f"{djinn}: {self.game.card_texts[djinn]}"
        return super().prompt(state, draft)

    def choices(self, state: mk.State, draft: Trace | None, spots: Spots) -> Iterator[Choice]:
        if state.phase() not in sowing.PHASES:
            yield from super().choices(state, draft, spots)
            return
        for (tile, tribe), trace in (draft or Trace.begin(state)).onward().items():
            icon = _icon(icons.MEEPLES[LETTERS[tribe]])
            label = f"Drop {tribe} on tile {tile}"
            yield Choice(label, trace.actions(), trace, [f"tile {tile}"], icon=icon)

    def locate(self, choice: Choice, words: list[str], view: View, spots: Spots) -> None:
        mover = view["player"] or 0
        match words:
            case ["bid", price, *_]:
                choice.spots, choice.button = [f"slot {price}"], True
            case ["lift" | "target", tile]:
                choice.spots = [f"tile {tile}"]
            case ["kill", tribe, "on", tile]:
                choice.spots, choice.icon = [f"tile {tile}"], _icon(icons.MEEPLES[LETTERS[tribe]])
            case ["kill", tribe, "of", "player", later]:
                victim = (mover + int(later)) % len(view["players"])
                choice.label = f"Kill {tribe} of player {victim}"
                choice.icon = _icon(icons.MEEPLES[LETTERS[tribe]])
            case ["buy", _, *places]:
                cards = [view["row"][int(place) - 1] for place in places[::2]]
                choice.label = f"Buy {' and '.join(cards)}"
                choice.spots = [f"card {place}" for place in places[::2]]
                choice.caption, choice.preview = "buy", Canvas()
                for name in choice.spots:
                    parts.ring(choice.preview, *spots[name])
            case ["summon" | "use" | "keep" as verb, name, *price]:
                djinn = _DJINNS[name]
                choice.label = " ".join([verb.title(), djinn, *price])
                choice.icon = _icon(icons.LAMP)
                choice.note = f"{djinn}: {self.game.card_texts[djinn]}"
                if verb == "summon":
                    choice.spots, choice.caption = [f"djinn {djinn}"], verb
            case ["sell", card]:
                choice.icon = _icon(icons.CARD_ICONS[card])
            case ["place", piece]:
                choice.icon = _icon(icons.PALM if piece == "palm" else icons.PALACE)

    def drafted(self, view: View, draft: Trace | None) -> View:
        if draft is None:
            return view
        view = copy.deepcopy(view)
        turn = view["turn"]
        for tile, tribe in draft.drops:
            turn["hand"] = turn["hand"].replace(LETTERS[tribe], "", 1)
            turn["came_from"], turn["at"] = turn["at"], tile
            view["meeples"][tile] += LETTERS[tribe]
        return view

    def draw_draft(self, canvas: Canvas, draft: Trace, spots: Spots) -> None:
        tiles = [draft.start, *(drop.tile for drop in draft.drops)]
        points = [centre(spots[f"tile {tile}"]) for tile in tiles]
        canvas.line(points[:-1], stroke=ACCENT, stroke_width=12, opacity=0.3)

    def enlarge(self, canvas: Canvas, view: View, spots: Spots) -> None:
        draw_large_tiles(canvas, view, spots)

    def notes(self, view: View, spots: Spots) -> dict[str, str]:
        texts = self.game.card_texts
        named = ((spot, spot.rpartition(" ")[2]) for spot in spots)
        return {spot: f"{name}: {texts[name]}" for spot, name in named if name in texts}

    def touched(self, effect: Effect, view: View) -> list[str]:
        return [] if effect.get("tile") is None else [f"tile {effect['tile']}"]

    def trail(self, effects: Sequence[Effect]) -> list[str]:
        drops = [effect for effect in effects if effect["kind"] == "drop"]
        tiles = [drop["source"] for drop in drops[:1]] + [drop["tile"] for drop in drops]
        return [f"tile {tile}" for tile in tiles]

    def panels(self, view: View, first: int | None, spots: Spots) -> list[Box]:
        boxes = [spots[name] for name in ("board", "cards", "djinns", "tracks")]
        for seat in seats_from(first, len(view["players"])):
            # A panel is stretched to the board's height, so it is cut off under its contents.
            filled = spots[f"player {seat} holdings"].height
            boxes.append(spots[f"player {seat}"]._replace(height=filled))
        return boxes


def _icon(icon: Icon) -> Canvas:
    canvas = Canvas()
    canvas.icon(icon, 0, 0, 1.4)
    return canvas
