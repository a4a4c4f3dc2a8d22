"""Pictures of positions: checks what is asked for, and hands a scene to the game's drawing."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Iterable
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, SupportsIndex

from meeplekit._native import Game, InvalidInput, State
from meeplekit.render.canvas import Picture
from meeplekit.render.scene import Scene, Step, blamed_on

if TYPE_CHECKING:
    from meeplekit.five_tribes import Sowing


def to_svg(
    state: State,
    player: SupportsIndex | None = None,
    *,
    highlight: Iterable[SupportsIndex | str] | SupportsIndex | str | Sowing | None = None,
    names: Iterable[str] | None = None,
    **marks: object,
) -> str:
    """The picture behind `State.to_svg`: the whole position, or what `player` knows of it.

    `highlight` is drawn over the position from which it is played: an action, a run of them
    within one turn (ids or texts), or a Five Tribes `Sowing`. `names` has a name for each seat.
    The Grand Carnival also takes the kernels' results as `cells` and `path`.
    """
    drawing = _drawing(state.game)
    settings = ["highlight", "names", *inspect.getfullargspec(drawing.draw).kwonlyargs]
    for name in marks:
        if name not in settings:
            raise TypeError(
                f"to_svg has no setting {name!r} for {state.game.name}, only {settings}"
            )
    return draw(scene_of(state, player, highlight, names), **marks).svg


def scene_of(
    state: State,
    player: SupportsIndex | None,
    highlight: Any,
    names: Iterable[str] | None,
    bare: bool = False,
) -> Scene[Any]:
    """What `to_svg` hands to the game's drawing."""
    game, state, drawing = state.game, state.clone(), _drawing(state.game)
    view = state.view(player)
    viewer = None if player is None else operator.index(player)
    whole = viewer is None or view == state.view(None)
    scores, house = (state.scores(), state.house_score()) if whole else (None, None)
    move = highlight if isinstance(highlight, getattr(drawing, "MOVES", ())) else None
    steps = [] if highlight is None or move is not None else _play(state, viewer, highlight)
    seats = _names(names, game.num_players())
    return Scene(game, view, viewer, seats, scores, house, steps, move, bare)


def draw(scene: Scene[Any], **marks: object) -> Picture:
    """The scene in its game's drawing."""
    picture: Picture = _drawing(scene.game).draw(scene, **marks)
    return picture


def _drawing(game: Game) -> ModuleType:
    return import_module(f"meeplekit.render.{game.name}.svg")


def _names(names: Iterable[str] | None, players: int) -> list[str]:
    if names is None:
        return [f"Player {seat}" for seat in range(players)]
    listed = [] if isinstance(names, str) else list(names)
    if len(listed) != players or not all(isinstance(name, str) for name in listed):
        raise InvalidInput(f"names: expected a list of {players} texts, one for each seat")
    return listed


def _play(state: State, viewer: int | None, highlight: Any) -> list[Step[Any]]:
    """Plays the highlighted actions on `state`, which checks them."""
    single = isinstance(highlight, str) or not isinstance(highlight, Iterable)
    turn, steps = state.turn_number(), []
    for index, given in enumerate([highlight] if single else highlight):
        actor = state.current_player()
        if actor >= 0 and state.turn_number() != turn:
            raise InvalidInput(f"highlight[{index}]: the turn is over, and a picture shows one")
        with blamed_on(f"highlight[{index}]"):
            action = state.string_to_action(given) if isinstance(given, str) else given
            after = state.child(action)
        text, effects = state.public_text(action, viewer), state.effects(action, viewer)
        steps.append(Step(text, actor, after.view(viewer), effects))
        state = after
    return steps
