"""One seat of a game as a Gymnasium environment. Importing this module registers them."""

from __future__ import annotations

import dataclasses
import operator
from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, get_args

import numpy as np
from numpy.typing import NDArray

from meeplekit._loading import load_game
from meeplekit._migrations import pickles
from meeplekit._native import GAMES, IllegalAction, InvalidInput, State
from meeplekit._playing.bots import Bot, BotSpec, make_bot
from meeplekit._support.seeds import checked_seed
from meeplekit.adapters._extras import needs

with needs("gymnasium"):
    import gymnasium

from meeplekit.adapters import _farama
from meeplekit.adapters._farama import RenderMode, Reward

__all__ = ["Env", "env"]

_OnIllegal = Literal["ignore", "random", "raise"]

# An agent that repeats one ignored action would otherwise never finish its episode.
_MAX_IGNORED = 1000


class Env(gymnasium.Env[NDArray[Any], SupportsIndex]):
    """The agent plays `seat` (None: a random one each game), and bots play the others.

    `opponents` is anything that `make_bot` takes, or a list with one for each other seat, in seat
    order. The agent is paid its `reward` when the game ends. `on_illegal` says what an action
    outside the mask does: nothing ("ignore"), a "random" legal one instead, or "raise".
    Observations are float32 with typical values from 0 to 1; with `scaled=False`, int16 counts.
    """

    #: The render modes, as Gymnasium asks.
    metadata = {"render_modes": list(_farama.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        name: str,
        *,
        opponents: BotSpec | Sequence[BotSpec] = "random",
        seat: int | None = 0,
        reward: Reward = "win",
        on_illegal: _OnIllegal = "ignore",
        render_mode: RenderMode | None = None,
        scaled: bool = True,
        **options: object,
    ) -> None:
        _farama.check_settings(reward, render_mode)
        _farama.check_choice("on_illegal", on_illegal, get_args(_OnIllegal))
        #: The game, with its options.
        self.game = load_game(name, **options)
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(self.game.num_distinct_actions())
        self.observation_space = _farama.observation_box(self.game, scaled)
        self._scale = self.game.observation_scale() if scaled else None
        players = self.game.num_players()
        self._fixed_seat = None if seat is None else operator.index(seat)
        _farama.check_choice("seat", self._fixed_seat, (*range(players), None))
        #: The agent's seat in the current game.
        self.seat = self._fixed_seat or 0
        self._bots = _make_bots(opponents, players - 1)
        self._reward, self._on_illegal = reward, on_illegal
        self._state: State | None = None
        self._ignored = 0

    @property
    def game_state(self) -> State:
        """A copy of the game in progress, secrets included."""
        return self._playing().clone()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Deals `new_initial_state(seed)`, or else the next game of the last seed's series.

        The first game with no seed is a random one. `options` cannot change the rules.
        """
        _farama.refuse_settings(self.game, options)
        seed = None if seed is None else checked_seed(seed)
        super().reset(seed=seed)
        self._state, self._ignored = None, 0
        state = self.game.new_initial_state(seed=self._new_seed() if seed is None else seed)
        if self._fixed_seat is None:
            self.seat = int(self.np_random.integers(self.game.num_players()))
        for bot in self._bots:
            bot.restart(self._new_seed())
        return self._move_to(state)

    def step(self, action: SupportsIndex) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """Plays the action, then the bots' until the agent is to move or the game is over."""
        state, refusal = self._playing(), {}
        if state.is_terminal():
            raise IllegalAction("the game is over; call reset()")
        try:
            state = state.child(action)
            self._ignored = 0
        except IllegalAction as reason:
            is_an_id = 0 <= operator.index(action) < self.game.num_distinct_actions()
            if self._on_illegal == "raise" or not is_an_id:
                raise
            refusal = {"illegal_action": str(reason)}
            if self._on_illegal == "random":
                state = state.child(self.np_random.choice(state.legal_actions()))
            else:
                self._ignored += 1
        observation, info = self._move_to(state)
        over = state.is_terminal()
        reward = _farama.final_rewards(state, self._reward)[self.seat] if over else 0.0
        return observation, reward, over, self._ignored >= _MAX_IGNORED, info | refusal

    def action_masks(self) -> NDArray[np.bool_]:
        """The agent's legal actions, under the name that maskable PPO looks for."""
        return self._playing().legal_actions_mask().astype(np.bool_)

    def render(self) -> Any:
        """The text board as the agent sees it."""
        return _farama.render(self._playing(), self.seat, self.render_mode)

    def __repr__(self) -> str:
        return f"<{__name__}.Env {self.game.name}, players={self.game.num_players()}>"

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(pickles.environment(saved))

    def _playing(self) -> State:
        if self._state is None:
            raise gymnasium.error.ResetNeeded("no game has been dealt; call reset() first")
        return self._state

    def _new_seed(self) -> int:
        return int(self.np_random.bit_generator.random_raw())

    def _move_to(self, state: State) -> tuple[NDArray[Any], dict[str, Any]]:
        """Lets the bots play on in `state`, and keeps it unless one of them fails."""
        while not state.is_terminal() and (seat := state.current_player()) != self.seat:
            bot = self._bots[seat - (seat > self.seat)]
            action = bot.step(state.resample(seat, self._new_seed()))
            try:
                state.apply_action(action)
            except IllegalAction as reason:
                raise IllegalAction(f"the opponent in seat {seat}: {reason}") from None
        self._state = state
        if self.render_mode == "human":
            self.render()
        info: dict[str, Any] = {"action_mask": state.legal_actions_mask()}
        if state.is_terminal():
            info["score"] = state.scores()[self.seat]
        return _farama.observe(state, self.seat, self._scale), info


def env(name: str, **options: Any) -> Env:
    """The game of that name. `options` are those of `load_game`, and the settings of `Env`."""
    made = Env(name, **options)
    spec = gymnasium.spec(_id(made.game.name))
    made.spec = dataclasses.replace(spec, kwargs={**spec.kwargs, **options})
    return made


def _make_bots(opponents: BotSpec | Sequence[BotSpec], seats: int) -> list[Bot]:
    if isinstance(opponents, str) or not isinstance(opponents, Sequence):
        return [make_bot(opponents) for _ in range(seats)]
    if len(opponents) != seats:
        raise InvalidInput(
            f"opponents must list one bot for each other seat: {seats}, not {len(opponents)}"
        )
    return [make_bot(opponent) for opponent in opponents]


def _id(title: str) -> str:
    return f"meeplekit/{title.title().replace('_', '')}-v1"


def _register(title: str, **kwargs: object) -> None:
    gymnasium.register(
        _id(title),
        f"{__name__}:Env",
        # Without the default wrappers, which would hide `action_masks`.
        order_enforce=False,
        disable_env_checker=True,
        kwargs=kwargs,
    )


for _name in GAMES:
    _register(_name, name=_name)
_register("al_cabohne_solo", name="al_cabohne", players=1)
