"""What a run of training is asked to do, and the command that says so."""

from __future__ import annotations

import json
import math
import shlex
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from meeplekit._loading import load_game
from meeplekit._native import Game, InvalidInput, Network
from meeplekit._support.checks import checked_count, checked_number

MINUTES = 10
BATCH = 64
MAX_BATCH = 4096


@dataclass(frozen=True)
class Settings:
    """With the game, the start and the seed, they decide the result."""

    minutes: float | None
    games: int | None
    batch: int
    #: The shares `guided` and `varied`.
    mix: tuple[float, float]
    layers: tuple[int, int] | None

    @classmethod
    def checked(
        cls,
        minutes: float | None,
        games: int | None,
        batch: int,
        guided: float,
        varied: float,
        layers: Sequence[int] | None,
    ) -> Settings:
        if minutes is not None and not 0 < checked_number("minutes", minutes) < math.inf:
            raise InvalidInput(f"minutes must be a number above 0, not {minutes}")
        if minutes is None and games is None:
            minutes = MINUTES
        return cls(
            None if minutes is None else float(minutes),
            None if games is None else checked_count("games", games, 10**12),
            checked_count("batch", batch, MAX_BATCH),
            (_share("guided", guided), _share("varied", varied)),
            None if layers is None else _sizes(layers),
        )

    def command(self, game: Game, start: Network | None, seed: int) -> str:
        """The command that trains in this way, given `--start`, whose options it would inherit."""
        players = game.num_players()
        words = ["meeplekit", "train", game.name, "--players", str(players)]
        usual = load_game(game.name, players=players).options
        inherited = {} if start is None else trained_options(start)
        for name, value in game.options.items():
            if value != usual[name] or name in inherited:
                text = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
                words += ["--option", f"{name}={text}"]
        words += ["--games", str(self.games)] if self.games else []
        words += ["--minutes", f"{self.minutes:g}"] if self.minutes else []
        words += ["--batch", str(self.batch)] if self.batch != BATCH else []
        words += ["--layers", *map(str, self.layers)] if self.layers else []
        for flag, share in zip(("--guided", "--varied"), self.mix, strict=True):
            words += [flag, str(share)] if share else []
        return shlex.join([*words, "--seed", str(seed)])


def _share(name: str, value: float) -> float:
    if not 0 <= checked_number(name, value) <= 1:
        raise InvalidInput(f"{name} must be 0 to 1, not {value}")
    return float(value)


def _sizes(layers: Sequence[int]) -> tuple[int, int]:
    """The engine has the limits."""
    if isinstance(layers, str) or not hasattr(layers, "__len__"):
        raise TypeError(f"layers must be two sizes, such as (256, 32), not {type(layers).__name__}")
    if len(layers) != 2:
        raise InvalidInput(f"layers must be two sizes, such as (256, 32), not {len(layers)}")
    first, second = (checked_count("layers", size, 10**9) for size in layers)
    return first, second


def trained_options(network: Network) -> dict[str, str]:
    """The value of each `--option` in the command that last trained it, as it stands there."""
    try:
        words = shlex.split(network.command.rpartition("\n")[2])
    except ValueError:
        return {}
    if words[:2] != ["meeplekit", "train"]:
        return {}
    options = (word.partition("=") for flag, word in pairwise(words) if flag == "--option")
    return {name: value for name, _, value in options}


class Budget:
    """A run's minutes and games, as they are spent. `spent` are the minutes before it resumed."""

    def __init__(self, settings: Settings, spent: float) -> None:
        self.games, self.minutes = settings.games, settings.minutes
        self._began = time.monotonic() - 60 * spent

    def elapsed(self) -> float:
        """In minutes."""
        return (time.monotonic() - self._began) / 60

    def part(self, played: int) -> float:
        """How much is spent, from 0 to 1."""
        of_games = played / self.games if self.games else 0
        return min(1, max(of_games, self.elapsed() / self.minutes if self.minutes else 0))

    def is_spent(self, played: int) -> bool:
        return played > 0 and self.part(played) == 1

    def schedule(self, played: int) -> float:
        """As `part`, but blind to the clock if there is a count of games, so that a run repeats."""
        return played / self.games if self.games else self.part(played)
