"""Bots: the built-in ones, and the user's own."""

from __future__ import annotations

import difflib
import random
from collections.abc import Callable, Collection
from typing import Any, Protocol, SupportsIndex, runtime_checkable

from meeplekit._native import InvalidInput, Searcher, State, greedy_turn
from meeplekit._seeds import checked_seed

_DEFAULT_SIMULATIONS = 1000


def _flag(text: str) -> bool:
    return bool(["false", "true"].index(text))


_WANTED: dict[object, str] = {int: "a whole number", float: "a number", _flag: "true or false"}
_MCTS_SETTINGS: dict[str, Callable[[str], object]] = {
    "simulations": int,
    "seconds": float,
    "threads": int,
    "policy": str,
    "horizon": int,
    "priors": _flag,
    "exploration": float,
    "memory_mb": int,
}


@runtime_checkable
class Bot(Protocol):
    """A player. Any object with these two methods is one."""

    def step(self, state: State) -> int:
        """The action for the player to move. The state is left as it is."""

    def restart(self, seed: int | None) -> None:
        """Forget the last game, and take all luck from `seed`."""


BotSpec = str | Bot | Callable[[State], SupportsIndex]


def make_bot(spec: BotSpec, seed: int | None = 0) -> Bot:
    """A bot, restarted with `seed`.

    `spec` is "random", "greedy", "mcts" with any settings of `search`
    ("mcts:simulations=400,threads=2"), a function from a state to an action, or a bot.
    """
    if isinstance(spec, str):
        bot = _parse(spec)
    elif isinstance(spec, type):
        raise InvalidInput(f"the class {spec.__name__} is not a bot; pass an instance of it")
    elif isinstance(spec, Bot):
        bot = spec
    elif callable(spec):
        bot = _FunctionBot(spec)
    else:
        raise InvalidInput(
            f"a bot is a name, a function, or an object with step and restart, not {spec!r:.60}"
        )
    bot.restart(checked_seed(seed))
    return bot


def bot_name(spec: BotSpec) -> str:
    """What a table calls the bot."""
    if isinstance(spec, str):
        return spec
    return str(getattr(spec, "name", None) or getattr(spec, "__name__", type(spec).__name__))


def _parse(spec: str) -> Bot:
    kind, _, rest = (part.strip() for part in spec.lower().partition(":"))
    kinds = {"random": _RandomBot, "greedy": _GreedyBot, "mcts": _MctsBot}
    _check_known("bot", kind, kinds)
    settings: dict[str, Any] = {}
    for item in filter(str.strip, rest.split(",")):
        key, _, value = (part.strip() for part in item.partition("="))
        if kind != "mcts":
            raise InvalidInput(f"the bot {kind!r} has no settings, but was given {key!r:.60}")
        _check_known("mcts setting", key, _MCTS_SETTINGS)
        if key in settings:
            raise InvalidInput(f"the mcts setting {key} is given twice")
        try:
            settings[key] = _MCTS_SETTINGS[key](value)
        except ValueError:
            wanted = _WANTED[_MCTS_SETTINGS[key]]
            raise InvalidInput(f"{key} must be {wanted}, not {value!r:.60}") from None
    return kinds[kind](spec, settings)


def _check_known(what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        [nearest] = difflib.get_close_matches(name[:60], known, n=1, cutoff=0)
        raise InvalidInput(
            f"unknown {what} {name!r:.60}; did you mean {nearest!r}? (valid: {', '.join(known)})"
        )


class _FunctionBot:
    def __init__(self, function: Callable[[State], Any]) -> None:
        self.name = bot_name(function)
        self._function = function

    def step(self, state: State) -> int:
        action: int = self._function(state)
        return action

    def restart(self, seed: int | None) -> None:
        """A function has no memory of ours to reset."""


class _BuiltInBot:
    def __init__(self, name: str, settings: dict[str, Any]) -> None:
        self.name = name
        self._settings = settings

    def __repr__(self) -> str:
        return f"<meeplekit bot {self.name}>"

    def restart(self, seed: int | None = None) -> None:
        self._rng = random.Random(checked_seed(seed))

    def step(self, state: State) -> int:
        if state.current_player() < 0:
            cause = "the game is over" if state.is_terminal() else "a draw must be settled first"
            raise InvalidInput(f"no player is to move: {cause}")
        legal = state.legal_actions()
        return legal[0] if len(legal) == 1 else self._choose(state, legal)

    def _choose(self, state: State, legal: list[int]) -> int:
        raise NotImplementedError


class _RandomBot(_BuiltInBot):
    def _choose(self, state: State, legal: list[int]) -> int:
        return self._rng.choice(legal)


class _GreedyBot(_BuiltInBot):
    """Plans the best whole turn once, and follows the plan while the game does."""

    def restart(self, seed: int | None = None) -> None:
        super().restart(seed)
        self._plan: dict[int, int] = {}

    def _choose(self, state: State, legal: list[int]) -> int:
        player = state.current_player()
        if state.key(player) not in self._plan:
            self._plan, ahead = {}, state.with_chance("explicit")
            for action in greedy_turn(state, self._rng.getrandbits(64)):
                self._plan[ahead.key(player)] = action
                ahead.apply_action(action)
        return self._plan[state.key(player)]


class _MctsBot(_BuiltInBot):
    """Keeps its tree through a turn, and stops searching once its choice is sure."""

    def __init__(self, name: str, settings: dict[str, Any]) -> None:
        if "seconds" not in settings:
            settings = {"simulations": _DEFAULT_SIMULATIONS, **settings}
        Searcher(**settings)  # refuses a bad setting now, rather than in mid-game
        super().__init__(name, {**settings, "until_decided": True})

    def restart(self, seed: int | None = None) -> None:
        super().restart(seed)
        self._searchers: dict[int, Searcher] = {}

    def _choose(self, state: State, legal: list[int]) -> int:
        turn = state.turn_number()
        if turn not in self._searchers:
            self._searchers = {turn: Searcher(seed=self._rng.getrandbits(64), **self._settings)}
        return self._searchers[turn].search(state).action

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_searchers": {}}  # a tree is only a cache
