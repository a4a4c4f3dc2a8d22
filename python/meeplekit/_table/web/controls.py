"""What a game adds to its picture so that it can be played by clicking.

Things are found by the names that the drawing gives them with `Canvas.spot`. What is legal always
comes from the engine.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

import meeplekit as mk
from meeplekit._table.session.courses import Step
from meeplekit.render.canvas import Box, Canvas
from meeplekit.render.scene import Scene
from meeplekit.render.words import plain

Spots = Mapping[str, Box]
Effect = Mapping[str, Any]


@dataclass
class Choice:
    """One thing that the player to move can do."""

    label: str
    #: What it plays. With none, it leads to `draft`: a move half entered, as the game keeps it.
    actions: list[int]
    draft: Any = None
    #: Where to click. Choices that share a spot open a menu there.
    spots: list[str] = field(default_factory=list)
    #: Whether it has a button though it has spots.
    button: bool = False
    #: A word or two, written on its spots.
    caption: str = ""
    #: What its button explains, besides what it plays.
    note: str = ""
    #: A drawing about the origin, 40 wide.
    icon: Canvas | None = None
    #: The way in which a piece is turned. One group is offered at a time, by its `icon`.
    group: str = ""
    #: Drawn over the picture while it is pointed at.
    preview: Canvas | None = None
    #: In a followed game, where ids rest on guesses: what it enters, and the same in words.
    line: str = ""
    detail: str = ""


class Beat(NamedTuple):
    """A moment of a bot's turn, as it is played back."""

    #: It shows the position after so many of the turn's steps, and tells of those `since` on.
    since: int
    until: int
    #: Or else it shows a half-made move there, and has its own words for what the bot does.
    draft: Any = None
    words: str = ""


class Switch(NamedTuple):
    """A rule that the lobby offers to turn on and off."""

    option: str
    label: str
    on: object = True
    off: object = False


class Controls:
    """The defaults, which offer a button for each legal action."""

    #: What the player is asked, by phase.
    prompts: ClassVar[Mapping[str, str]] = {}
    #: A player's words for the actions that start with these.
    labels: ClassVar[Mapping[str, str]] = {}
    #: The verbs of actions with nothing to see. They are played back with their neighbours.
    unseen: ClassVar[Sequence[str]] = ()
    #: How far inside a spot the outline of the last move runs.
    inset: ClassVar[int] = 2

    #: For the lobby: the game in a sentence, the spot to show of it, the names of its presets
    #: ("" is the defaults), and its rules.
    blurb: ClassVar[str] = ""
    cover: ClassVar[str] = "sheet"
    presets: ClassVar[Mapping[str, str]] = {"": "Standard"}
    switches: ClassVar[Sequence[Switch]] = ()

    def __init__(self, game: mk.Game) -> None:
        self.game = game

    def prompt(self, state: mk.State, draft: Any) -> str:
        return self.prompts.get(state.phase(), "Choose a move.")

    def choices(self, state: mk.State, draft: Any, spots: Spots) -> Iterator[Choice]:
        """All that the player to move can do. `state` has explicit chance: it knows no draw."""
        view = state.view(state.current_player())
        for action in state.legal_actions():
            text = state.action_to_string(action)
            verb, space, rest = text.partition(" ")
            label = self.labels.get(text) or self.labels.get(verb, verb.title()) + space + rest
            choice = Choice(plain(self.game, label), [action])
            self.locate(choice, text.split(), view, spots)
            yield choice

    def locate(self, choice: Choice, words: list[str], view: Any, spots: Spots) -> None:
        """Give the choice of the action with those words its place in the picture."""

    def heading(self, view: Any) -> tuple[str, str]:
        """How far the game has come, and any warning that it is about to end."""
        return "", ""

    def scores(self, state: mk.State, scene: Scene[Any]) -> list[str]:
        """Each seat's points, and then any house's, as far as the viewer can count them."""
        return [str(score) for score in scene.scores or ()]

    def beats(self, steps: Sequence[Step]) -> Iterator[Beat]:
        """A turn in pieces: each decision, with the draws that follow it."""
        seen = [
            index
            for index, step in enumerate(steps)
            if not step.before.is_chance_node() and not self._is_unseen(step)
        ]
        cuts = [0]
        for index in seen[1:]:
            while self._is_unseen(steps[index - 1]):
                index -= 1
            cuts.append(index)
        yield from map(Beat, cuts, [*cuts[1:], len(steps)])

    def _is_unseen(self, step: Step) -> bool:
        return step.before.action_to_string(step.action).split()[0] in self.unseen

    def drafted(self, view: Any, draft: Any) -> Any:
        """The view to draw while a move is half entered."""
        return view

    def draw_draft(self, canvas: Canvas, draft: Any, spots: Spots) -> None:
        """Add to the picture of a move that is half entered."""

    def enlarge(self, canvas: Canvas, view: Any, spots: Spots) -> None:
        """Draw over whatever would be too small on a phone."""

    def notes(self, view: Any, spots: Spots) -> dict[str, str]:
        """What the things at these spots mean."""
        return {}

    def touched(self, effect: Effect, view: Any) -> list[str]:
        """The spots at which to mark an effect of the last move, in the later `view`."""
        return []

    def trail(self, effects: Sequence[Effect]) -> list[str]:
        """The spots that the last move passed through."""
        return []

    def panels(self, view: Any, first: int | None, spots: Spots) -> list[Box]:
        """The parts of the picture, as a narrow screen should stack them, that seat's first."""
        return [spots["sheet"]]


def centre(box: Box) -> tuple[float, float]:
    return box.x + box.width / 2, box.y + box.height / 2


def around(boxes: Sequence[Box]) -> Box:
    """The least rectangle that holds them all."""
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right = max(box.x + box.width for box in boxes)
    return Box(left, top, right - left, max(box.y + box.height for box in boxes) - top)


def starting(prefix: str, spots: Spots) -> list[Box]:
    return [box for name, box in spots.items() if name.startswith(prefix)]


def seats_from(first: int | None, players: int) -> list[int]:
    return [((first or 0) + step) % players for step in range(players)]
