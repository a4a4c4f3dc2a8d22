"""The games for OpenSpiel. Importing this module registers "meeplekit_five_tribes" and the rest.

A game's parameters are its options. OpenSpiel has no lists, so names are joined by "+"; and ""
leaves an option at its default.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np

from meeplekit import _native
from meeplekit._loading import load_game
from meeplekit._native import GAMES, InvalidInput
from meeplekit.adapters._extras import needs

with needs("open_spiel"):
    import pyspiel

__all__ = ["Game", "State"]

_LIST_OPTIONS = {"tricks"}


class Game(pyspiel.Game):  # type: ignore[misc]  # OpenSpiel ships no types
    """What `pyspiel.load_game` gives. Its `meeplekit_game` holds the rules."""

    _name: ClassVar[str]
    _type: ClassVar[pyspiel.GameType]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        params = _storable(params or {})
        game = load_game(self._name, **_options(params))
        is_constant_sum = self._type.utility == pyspiel.GameType.Utility.CONSTANT_SUM
        info = pyspiel.GameInfo(
            num_distinct_actions=game.num_distinct_actions(),
            max_chance_outcomes=game.max_chance_outcomes(),
            num_players=game.num_players(),
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0 if is_constant_sum else None,
            max_game_length=game.max_game_length(),
        )
        super().__init__(self._type, info, params)
        #: The meeplekit game that holds the rules.
        self.meeplekit_game = game
        self._start = game.new_initial_state(seed=0, chance="explicit")
        self._dealt = game.new_initial_state(seed=0)

    def new_initial_state(self) -> State:
        """The state before the deal."""
        return State(self, self._start.clone())

    def state_from(self, state: _native.State) -> State:
        """A meeplekit state of this game as an OpenSpiel state, with no history."""
        if state.game != self.meeplekit_game:
            raise InvalidInput(f"the state is not of {self}: its game or options differ")
        return State(self, state.with_chance("explicit", seed=0))

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer | None:
        """The observer of one player's view; None for any other kind."""
        if isinstance(iig_obs_type, dict):  # C++ leaves the type out when it has none
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise InvalidInput(f"the observer has no parameters, but was given {params!r:.60}")
        if iig_obs_type is not None:
            own_secrets = iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
            no_secrets = not self.meeplekit_game.has_secrets
            if not (iig_obs_type.public_info and (own_secrets or no_secrets)):
                return None
        return _Observer(self.meeplekit_game)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickle would skip the constructor, and so lose the rules.
        return _load, (self._type.short_name, self.get_parameters())


class State(pyspiel.State):  # type: ignore[misc]
    """An OpenSpiel state around `meeplekit_state`, whose chance is explicit."""

    def __init__(self, game: Game, state: _native.State) -> None:
        super().__init__(game)
        #: The meeplekit state inside, with explicit chance.
        self.meeplekit_state = state

    def current_player(self) -> int:
        """The seat to move, or OpenSpiel's number for chance or the end."""
        return self.meeplekit_state.current_player()

    def is_terminal(self) -> bool:
        """Whether the game is over."""
        return self.meeplekit_state.is_terminal()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """(action, probability) for each outcome of the pending draw."""
        return self.meeplekit_state.chance_outcomes()

    def returns(self) -> list[float]:
        """Each player's share of the win; 0 until the game is over."""
        return self.meeplekit_state.returns()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> State:
        """A world that `player` cannot tell from this one, with no history."""
        seed = int(sampler() * 2**53)
        return State(self.get_game(), self.meeplekit_state.resample(player, seed))

    def action_to_string(self, *args: int, **kwargs: int) -> str:
        """The text of `action`, or of `player, action`.

        An outcome's id means another thing in each pile. Alone it is read as one of the pending
        draw; with the chance player it may be from the history, so its text names no pile.
        """
        if len(args) + len(kwargs) == 1 and self.is_chance_node():
            return self.meeplekit_state.action_to_string(*args, **kwargs)
        return str(super().action_to_string(*args, **kwargs))

    def string_to_action(self, *args: Any, **kwargs: Any) -> int:
        """The inverse of `action_to_string`, for either text of an outcome."""
        if self.is_chance_node():
            for outcome in self.legal_actions():
                if self.meeplekit_state.action_to_string(outcome) in (*args, *kwargs.values()):
                    return int(outcome)
        return int(super().string_to_action(*args, **kwargs))

    def _legal_actions(self, player: int) -> list[int]:
        return self.meeplekit_state.legal_actions()

    def _apply_action(self, action: int) -> None:
        self.meeplekit_state.apply_action(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _native.CHANCE:
            return f"outcome {action}"
        # A meeplekit state at a draw would read the id as an outcome.
        dealt: _native.State = self.get_game()._dealt
        return dealt.action_to_string(action)

    def __str__(self) -> str:
        return str(self.meeplekit_state)


class _Observer:
    """One player's view: `tensor`, its named parts in `dict`, and JSON as its string."""

    def __init__(self, game: _native.Game) -> None:
        self.tensor = np.zeros(game.observation_shape(), np.float32)
        self.dict = {
            name: self.tensor[part].reshape(shape)
            for name, (part, shape) in game.observation_layout().items()
        }

    def set_from(self, state: State, player: int) -> None:
        state.meeplekit_state.observation(player, out=self.tensor)

    def string_from(self, state: State, player: int) -> str:
        view = state.meeplekit_state.view(player)
        return json.dumps({"player": player, "view": view}, separators=(",", ":"))


def _load(name: str, params: dict[str, Any]) -> Any:
    """Unpickling this function imports this module, which registers the name."""
    return pyspiel.load_game(name, params)


def _storable(params: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters in a form that outlasts the game's string, from which states are copied."""
    stored = {
        key: "+".join(map(str.strip, value.split(","))) if key in _LIST_OPTIONS else value
        for key, value in params.items()
    }
    for key, value in stored.items():
        if not _is_read_back({"name": "game", key: value}):
            raise InvalidInput(
                f"OpenSpiel would misread {key}={value!r:.200} in the game's string; use a value "
                "that is no number and has no comma, equals sign or bracket"
            )
    return stored


def _is_read_back(params: dict[str, Any]) -> bool:
    try:
        text = pyspiel.game_parameters_to_string(params)
        return bool(pyspiel.game_parameters_from_string(text) == params)
    except pyspiel.SpielError:
        return False


def _options(params: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: value.replace("+", ",") if key in _LIST_OPTIONS else value
        for key, value in params.items()
        if value != ""
    }


def _register(name: str) -> None:
    game, kinds = load_game(name), pyspiel.GameType
    game_type = pyspiel.GameType(
        short_name=f"meeplekit_{name}",
        long_name=f"{game.title} (meeplekit)",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION
        if game.has_secrets
        else kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM if game.house else kinds.Utility.CONSTANT_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(game.player_counts),
        min_num_players=min(game.player_counts),
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={
            key: value if isinstance(value, int | str) else ""
            for key, value in game.options.items()
        },
    )
    pyspiel.register_game(game_type, type("Game", (Game,), {"_name": name, "_type": game_type}))


for _name in GAMES:
    _register(_name)
