"""What the PettingZoo and Gymnasium environments share."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any, Literal, get_args

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray

from meeplekit._native import Game, InvalidInput, State

Reward = Literal["win", "score", "margin"]
RenderMode = Literal["ansi", "human"]

RENDER_MODES = get_args(RenderMode)


def check_choice(
    name: str, given: object, known: Collection[object], error: type[Exception] = InvalidInput
) -> None:
    """Refuses a setting that is not one of `known`."""
    if given not in known:
        raise error(f"{name} must be one of {', '.join(map(repr, known))}, not {given!r:.60}")


class UnknownRenderMode(InvalidInput, TypeError):
    """Stable-Baselines3 asks for pixels, and does without them only after a `TypeError`."""


def check_settings(reward: object, render_mode: object) -> None:
    """Refuses a bad value for either setting that both environments have."""
    check_choice("reward", reward, get_args(Reward))
    check_choice("render_mode", render_mode, (None, *RENDER_MODES), UnknownRenderMode)


def refuse_settings(game: Game, options: Mapping[str, Any] | None) -> None:
    """Refuses `reset` options that ask for another game. Others pass, as checkers make some up."""
    fixed = {*game.options, "rules", "reward", "scaled", "opponents", "seat", "on_illegal"}
    if asked := sorted(fixed.intersection(options or ())):
        raise InvalidInput(f"reset cannot change {', '.join(asked)}; give that to env(...)")


def observe(state: State, seat: int, scale: NDArray[np.float32] | None) -> NDArray[Any]:
    """What the seat knows: as int16, or times `scale` as float32."""
    counts = state.observation(seat)
    return counts if scale is None else counts * scale


def observation_box(game: Game, scaled: bool, seats: int = 1) -> spaces.Box[Any]:
    """The space of that many observations, end to end."""
    if scaled:
        low, high = game.observation_bounds(scaled=True)
        return spaces.Box(np.tile(low, seats), np.tile(high, seats), dtype=np.float32)
    # Not the true bounds: a saved model loads only into the space that it was trained on.
    [length], limits = game.observation_shape(), np.iinfo(np.int16)
    return spaces.Box(limits.min, limits.max, (seats * length,), np.int16)


def final_rewards(end: State, reward: Reward) -> list[float]:
    """What a finished game pays each seat, as in `VectorEnv`."""
    if reward == "win":
        return end.returns()
    scores, house = end.scores(), end.house_score()
    if reward == "score":
        return [float(score) for score in scores]
    contenders = scores if house is None else [*scores, house]
    return [
        float(score - max(contenders[:seat] + contenders[seat + 1 :]))
        for seat, score in enumerate(scores)
    ]


def render(state: State, viewer: int | None, mode: str | None) -> str | None:
    """The text board as `viewer` sees it: returned for "ansi", printed for "human"."""
    if mode == "ansi":
        return state.to_text(viewer)
    if mode == "human":
        print(state.to_text(viewer))
    else:
        logger.warn("render() draws nothing without a render_mode")
    return None
