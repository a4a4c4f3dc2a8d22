"""A bot's games against itself, as arrays to learn from."""

from __future__ import annotations

import io
import json
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meeplekit._native import Game, States, record_self_play
from meeplekit._playing.bots import BotSpec, bot_name, planning_engine_of
from meeplekit._support.checks import checked_count
from meeplekit._support.files import Output, StrPath, check_output, write_bytes
from meeplekit._support.seeds import checked_seed
from meeplekit._support.terminal import progress_bar

# About 2 million rows, whose states and policies take some gigabytes.
_MAX_GAMES = 10_000
_MAX_THREADS = 256
# So that threads seldom wait for each other's last game.
_GAMES_A_THREAD = 16
_FILE_VERSION = 1


class SelfPlayData:
    """The decisions of some games, in order. Each array has a row for each.

    A step with one legal action is no decision. Outcomes are those of the row's game, by seat.
    """

    def __init__(self, bot: str, seed: int, deals: list[int], parts: list[Any]) -> None:
        states, actions, entries, ends = zip(*parts, strict=True)
        rows, scores, returns, house = zip(*(end for part in ends for end in part), strict=True)
        #: The bot's name.
        self.bot = bot
        #: The seed that repeats the run.
        self.seed = seed
        #: The seed of each game's deal, as `new_initial_state` takes it.
        self.seeds = deals
        #: The true states, hidden cards included; their `observations()` are the movers' views.
        self.states: States = States.concatenate(states)
        #: int64: the action that was played.
        self.actions: NDArray[np.int64] = np.concatenate(actions)
        #: int64: the number of the game, from 0.
        self.games: NDArray[np.int64] = np.repeat(np.arange(len(rows), dtype=np.int64), rows)
        #: int32, rows x players: the final scores.
        self.scores: NDArray[np.int32] = np.array(scores, np.int32)[self.games]
        #: float64, rows x players: the shares of the win.
        self.returns: NDArray[np.float64] = np.array(returns, np.float64)[self.games]
        #: int32: the house's final score; None in a game without one.
        self.house_scores: NDArray[np.int32] | None = None
        if house[0] is not None:
            self.house_scores = np.array(house, np.int32)[self.games]
        self._entries = [np.concatenate(column) for column in zip(*entries, strict=True)]

    def __len__(self) -> int:
        return len(self.actions)

    def __repr__(self) -> str:
        games = f"{len(self.seeds)} games of {self.states.game.name}"
        return f"<meeplekit.SelfPlayData: {len(self)} decisions of {self.bot!r} in {games}>"

    @cached_property
    def policies(self) -> NDArray[np.float32]:
        """float32, rows x actions: the bot's policy, a training target. Each row sums to 1.

        An action weighs by the best turn that the bot found with it, as in `SearchResult.policy`.
        A bot searches once a turn, so later steps have only the turns that it weighed then.
        """
        counts, actions, weights = self._entries
        policies = np.zeros((len(self), self.states.game.num_distinct_actions()), np.float32)
        policies[np.repeat(np.arange(len(self)), counts), actions] = weights
        return policies

    def save(self, path: StrPath) -> None:
        """Write the arrays for `numpy.load`, whole or not at all, over no other kind of file.

        In place of the states it has their `observations`, `masks` and `players`. The texts
        `game`, `options` and `bot` and the `seed` say what was played, and `meeplekit_self_play`
        is the format's version.
        """
        check_output(path, Output.DATA)
        game, states, file = self.states.game, self.states, io.BytesIO()
        arrays: dict[str, Any] = {
            "meeplekit_self_play": _FILE_VERSION,
            "game": game.name,
            "options": json.dumps(game.options),
            "bot": self.bot,
            "seed": np.uint64(self.seed),
            "observations": states.observations(),
            "masks": states.masks(),
            "players": states.players,
        }
        for name in ("actions", "policies", "scores", "returns", "games", "house_scores"):
            if (array := getattr(self, name)) is not None:
                arrays[name] = array
        np.savez_compressed(file, **arrays)
        write_bytes(path, file.getvalue())


def self_play(
    game: Game,
    bot: BotSpec = "mcts:simulations=200,temperature=1",
    games: int = 1000,
    seed: int | None = None,
    threads: int = 1,
    *,
    progress: bool | None = None,
) -> SelfPlayData:
    """Play up to 10,000 `games` with one built-in bot in every seat, and keep each decision.

    The bot is "random", "greedy" or "mcts", by name or from `make_bot` with a network or a
    `PointsEvaluator`. With a budget of simulations, the result depends on the `seed` and not on
    `threads`, and more games only add to it. With no seed it takes a random one. `progress` shows
    a bar: by default, in a terminal or a notebook.
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, from load_game, not {type(game).__name__}")
    engine, seed = planning_engine_of(bot), checked_seed(seed)
    games = checked_count("games", games, _MAX_GAMES)
    step = _GAMES_A_THREAD * checked_count("threads", threads, _MAX_THREADS)
    deals, parts = np.random.PCG64(seed).random_raw(games).tolist(), []
    with progress_bar(games, "game", progress) as bar:
        for first in range(0, games, step):
            parts.append(record_self_play(game, engine, deals[first : first + step], threads))
            bar.update(min(step, games - first))
    return SelfPlayData(bot_name(bot), seed, deals, parts)
