"""Bots: the built-in ones, and the user's own."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any, Protocol, SupportsIndex, runtime_checkable

import meeplekit
from meeplekit._migrations import pickles
from meeplekit._native import Engine, InvalidInput, PointsEvaluator, Searcher, State, suggestion
from meeplekit._playing.levels import LEVELS, OVERLOOKING, SEARCHING, OverlookingBot
from meeplekit._support.seeds import checked_seed

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from meeplekit._native import _Evaluator

_DEFAULT_SIMULATIONS = 1000
# "mcts:tune.NAME=VALUE" tries another value for a constant of the search.
_TUNE = "tune."


def _flag(text: str) -> bool:
    return bool(["false", "true"].index(text.lower()))


_WANTED: dict[object, str] = {int: "a whole number", float: "a number", _flag: "true or false"}
_SETTINGS: dict[str, dict[str, Callable[[str], object]]] = {
    "random": {},
    "greedy": {"network": str, "reward": str.lower, "temperature": float},
    "mcts": {
        "simulations": int,
        "seconds": float,
        "threads": int,
        "policy": str.lower,
        "horizon": int,
        "priors": _flag,
        "exploration": float,
        "memory_mb": int,
        "network": str,
        "leaves": int,
        "reward": str.lower,
        "temperature": float,
    },
    **{level: {} for level in LEVELS},
}


@runtime_checkable
class Bot(Protocol):
    """A player. Any object with these two methods is one."""

    def step(self, state: State) -> int:
        """The action for the player to move. The state is left as it is."""

    def restart(self, seed: int | None) -> None:
        """Forget the last game, and take all luck from `seed`."""


BotSpec = str | Bot | Callable[[State], SupportsIndex]


def make_bot(spec: BotSpec, seed: int | None = 0, *, evaluator: _Evaluator | None = None) -> Bot:
    """A bot, restarted with `seed`.

    `spec` is "random", "greedy", "mcts" with any settings of `search`
    ("mcts:simulations=400,threads=2"), a level from "beginner", "easy", "medium" and "hard" to
    "expert", a function from a state to an action, or a bot.
    "greedy" and "mcts" judge positions by `evaluator`, a `Network`, a `PointsEvaluator` or a
    function, or by the file in their setting `network`. With a function, the bot also has
    `step_many(states)`. Their setting `temperature`, in points, has them draw among good turns.
    """
    bot: Bot
    if isinstance(spec, str) and evaluator is None and (kind := _parse(spec)[0]) in OVERLOOKING:
        bot = OverlookingBot(kind)
    elif isinstance(spec, str) and isinstance(evaluator, PointsEvaluator):
        bot = _PointsBot(spec, evaluator)
    elif isinstance(spec, str):
        bot = (_BatchedBot if callable(evaluator) else _BuiltInBot)(spec, evaluator)
    elif evaluator is not None:
        raise InvalidInput('only the bots "greedy" and "mcts", given by name, take an evaluator')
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


def is_built_in(spec: object) -> bool:
    """Whether the bot plays wholly in Rust."""
    return isinstance(spec, str) or type(spec) is _BuiltInBot


def is_shipped(spec: object) -> bool:
    """Whether the bot runs none of a user's code."""
    return is_built_in(spec) or type(spec) is OverlookingBot


def engine_of(spec: BotSpec) -> tuple[Engine, _Evaluator | None]:
    """The engine and the network of a bot that plays wholly in Rust."""
    bot = make_bot(spec) if isinstance(spec, str) else spec
    if type(bot) is not _BuiltInBot:
        raise InvalidInput(
            "bot_actions takes a built-in bot without a Python evaluator; "
            "call step_many or step on any other"
        )
    return bot.engine, bot.evaluator


def planning_engine_of(spec: BotSpec) -> tuple[Engine, _Evaluator | None]:
    """As `engine_of`, for a bot whose policy is wanted. It may judge by a `PointsEvaluator`."""
    bot = make_bot(spec) if isinstance(spec, str) else spec
    if not isinstance(bot, _BuiltInBot) or isinstance(bot, _BatchedBot):
        raise InvalidInput(
            f'self_play takes "random", "greedy" or "mcts", with a network or a PointsEvaluator, '
            f"not {bot_name(spec)!r:.60}; a function of priors and values plays in a Forest"
        )
    return bot.engine, bot.evaluator


def _parse(spec: str) -> tuple[str, dict[str, Any]]:
    kind, _, rest = spec.partition(":")
    kind = kind.strip().lower()
    _check_known("bot", kind, _SETTINGS)
    readers, settings = _SETTINGS[kind], {}
    for item in filter(str.strip, rest.split(",")):
        key, _, value = item.partition("=")
        key, value = key.strip().lower(), value.strip()
        if not readers:
            raise InvalidInput(f"the bot {kind!r} has no settings, but was given {key!r:.60}")
        if kind != "mcts" or not key.startswith(_TUNE):
            _check_known(f"{kind} setting", key, readers)
        if key in settings:
            raise InvalidInput(f"the {kind} setting {key} is given twice")
        read = readers.get(key, float)
        try:
            settings[key] = read(value)
        except ValueError:
            raise InvalidInput(f"{key} must be {_WANTED[read]}, not {value!r:.60}") from None
    return kind, settings


def _check_known(what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise InvalidInput(f"unknown {what} {name!r:.60}; {suggestion(name, list(known))}")


class _FunctionBot:
    def __init__(self, function: Callable[[State], Any]) -> None:
        self.name = bot_name(function)
        self._function = function

    def __repr__(self) -> str:
        return f"<meeplekit bot {self.name}>"

    def step(self, state: State) -> int:
        action: int = self._function(state)
        return action

    def restart(self, seed: int | None) -> None:
        """A function has no memory of ours to reset."""


class _BuiltInBot:
    def __init__(self, name: str, evaluator: _Evaluator | None = None) -> None:
        kind, settings = _parse(name)
        if evaluator is not None and kind not in ("greedy", "mcts"):
            raise InvalidInput(f"the bot {kind!r} takes no evaluator")
        if "network" in settings:
            if evaluator is not None:
                raise InvalidInput("give the setting network or an evaluator, not both")
            evaluator = meeplekit.Network.load(settings["network"])
        self.name, self.evaluator = name, evaluator
        self._set_up(kind, settings, (0, 0))

    def _set_up(self, kind: str, settings: dict[str, Any], luck: tuple[int, int]) -> None:
        if kind in SEARCHING:
            kind, settings = _parse(SEARCHING[kind])
        settings.pop("network", None)
        self._manner = settings.get("reward", "win"), settings.pop("temperature", 0.0)
        self._kind: str | Searcher = kind
        if kind == "mcts":
            if "seconds" not in settings:
                settings.setdefault("simulations", _DEFAULT_SIMULATIONS)
            tuned = [key for key in settings if key.startswith(_TUNE)]
            tuning = {key.removeprefix(_TUNE): settings.pop(key) for key in tuned}
            self._kind = Searcher(
                **settings, until_decided=True, evaluator=self.evaluator, tuning=tuning
            )
        self.engine = Engine(self._kind, luck, self.evaluator, *self._manner)

    def __repr__(self) -> str:
        return f"<meeplekit bot {self.name}>"

    def restart(self, seed: int | None = None) -> None:
        self.engine = Engine(self._kind, (checked_seed(seed), 0), self.evaluator, *self._manner)

    def step(self, state: State) -> int:
        return self.engine.step(state, self.evaluator)

    def made_of(self) -> tuple[object, ...]:
        """What a journal knows it by. Every release plays at random alike."""
        if self._kind == "random":
            return ("random",)
        return self.name, self.evaluator, meeplekit.__version__

    def __getstate__(self) -> dict[str, Any]:
        # Plans and trees are only caches.
        return {"name": self.name, "evaluator": self.evaluator, "luck": self.engine.luck}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        saved = pickles.built_in_bot(saved)
        self.name, self.evaluator = saved["name"], saved["evaluator"]
        kind, settings = _parse(self.name)
        self.evaluator, settings = pickles.bot_settings(self.evaluator, settings)
        self._set_up(kind, settings, saved["luck"])


class _PointsBot(_BuiltInBot):
    """A bot that calls a user's code, and so does not play wholly in Rust."""


class _BatchedBot(_BuiltInBot):
    """A bot whose evaluator is a function, which is cheap only when it gets many leaves at once."""

    def step(self, state: State) -> int:
        return int(self.step_many([state])[0])

    def step_many(self, states: Iterable[State]) -> NDArray[np.int64]:
        """The action that `step` gives for each state."""
        return self.engine.step_many(states, self.evaluator)
