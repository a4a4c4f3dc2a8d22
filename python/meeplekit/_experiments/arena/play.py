"""Plays games: in Rust, one by one, or side by side for bots that have `step_many`."""

from __future__ import annotations

import copy
import math
import operator
import traceback
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from time import perf_counter
from typing import Any

import cloudpickle

from meeplekit._experiments.arena.clock import Sealed, TimedBot
from meeplekit._experiments.arena.match import Fault, Job, Match, Outcome, Played, has_memory
from meeplekit._experiments.arena.process import Overtime, RemoteError, Stopped
from meeplekit._native import IllegalAction, State, play_games
from meeplekit._playing.bots import BotSpec, engine_of, is_built_in, make_bot
from meeplekit._support.seeds import derive

# The most that the copies of a bot may take, where games are played side by side.
_COPIES_BYTES = 256 << 20


def games_side_by_side(bots: Sequence[BotSpec], batch: int) -> int:
    """Up to `batch`, if some bot has `step_many` and the others can be copied for each game."""
    if not any(hasattr(bot, "step_many") for bot in bots):
        return 1
    copied = [bot for bot in bots if has_memory(bot) and not hasattr(bot, "step_many")]
    try:
        size = len(cloudpickle.dumps([getattr(bot, "__dict__", bot) for bot in copied]))
    except Exception:
        return 1
    return max(1, min(batch, _COPIES_BYTES // size))


class Referee:
    """Plays jobs of one match, asking before each move whether they are still wanted."""

    def __init__(self, match: Match, stopped: Callable[[], bool] = bool) -> None:
        self._match, self._stopped = match, stopped
        self._batched = {
            id(bot)
            for bot in match.bots
            if hasattr(bot, "step_many") and (match.batch > 1 or not hasattr(bot, "step"))
        }
        timed = match.move_seconds is not None
        self._in_rust = {at for at, bot in enumerate(match.bots) if is_built_in(bot) and not timed}
        self._timed: dict[tuple[int, int], TimedBot] = {}

    def outcomes(self, job: Job) -> Iterator[list[Outcome]]:
        """The games as they end. A fault comes last."""
        match, size = self._match, self._match.batch
        if len(self._in_rust) == len(match.bots):
            yield self._whole_games(job, job.indices)
            return
        others = []
        for index in job.indices:
            if self._in_rust.issuperset(match.lineup(index)):
                yield self._whole_games(job, [index])
            else:
                others.append(index)
        try:
            for first in range(0, len(others), size):
                games = [_Game(match, job, index) for index in others[first : first + size]]
                for played in self._side_by_side(games):
                    yield [played]
        except _Spoiled as spoiled:
            yield [spoiled.fault]

    def play(self, job: Job) -> list[Outcome]:
        """All of `outcomes`, fit to be sent to another process."""
        found = (outcome for some in self.outcomes(job) for outcome in some)
        return [replace(at, cause=None) if isinstance(at, Fault) else at for at in found]

    def close(self) -> None:
        for bot in self._timed.values():
            bot.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Referee, (self._match,)  # the ids of its bots mean nothing in another process

    def _whole_games(self, job: Job, indices: Sequence[int]) -> list[Outcome]:
        """Games between built-in bots, just as `_side_by_side` would play them."""
        match = self._match
        deals = [index // match.games_a_deal for index in indices]
        seeds = {deal: match.deal_seed(deal) for deal in set(deals)}
        starts = job.starts or {at: match.game.new_initial_state(seeds[at]) for at in seeds}
        games = play_games(
            [starts[deal] for deal in deals],
            [engine_of(bot) if is_built_in(bot) else None for bot in match.bots],
            [bot for index in indices for bot in match.lineup(index)],
            match.bot_seeds(indices),
        )
        # To save memory, games share their few kinds of returns, and each array is cut to fit.
        shared = dict[tuple[float, ...], tuple[float, ...]]().setdefault
        return [
            Played(index, seeds[deal], scores, shared(won, won), times, house, array("H", ids)[:])
            for index, deal, (scores, won, times, house, ids) in zip(
                indices, deals, games, strict=True
            )
        ]

    def _side_by_side(self, games: list[_Game]) -> Iterator[Played]:
        restarted: set[int] = set()
        for game in games:
            self._seat_bots(game, restarted, copies=len(games) > 1)
        while games:
            waiting: dict[int, list[_Game]] = {}
            for game in games:
                while (bot := game.mover()) is not None and id(bot) not in self._batched:
                    if self._stopped():
                        raise Stopped
                    game.step(bot)
                if bot is None:
                    yield game.played()
                else:
                    waiting.setdefault(id(bot), []).append(game)
            for group in waiting.values():
                if self._stopped():
                    raise Stopped
                _step_many(group)
            games = [game for group in waiting.values() for game in group]

    def _seat_bots(self, game: _Game, restarted: set[int], copies: bool) -> None:
        """An object is restarted once for a game, or for a batch, however many seats it has."""
        match, seated = self._match, dict[int, Any]()
        seeds = match.bot_seeds([game.index])
        for place in range(match.players):
            game.seat = seat = (place + game.index) % match.players
            spec: Any = match.bots[game.lineup[seat]]
            bot, sealed = spec, isinstance(spec, Sealed)
            try:
                if id(spec) in self._batched:
                    if id(spec) not in restarted and has_memory(spec):
                        spec.restart(match.batch_seed(game.index, game.lineup[seat]))
                    restarted.add(id(spec))
                elif id(spec) in seated and (spec.has_memory if sealed else has_memory(spec)):
                    bot = seated[id(spec)]
                else:
                    if sealed and match.move_seconds is not None:
                        bot = self._timed_bot(game, spec, match.move_seconds)
                    elif is_built_in(spec):
                        bot = copy.copy(spec)
                    elif copies and has_memory(spec):
                        bot = copy.deepcopy(spec)
                    bot = seated[id(spec)] = make_bot(bot, seeds[seat])
            except Overtime:
                game.forfeit = seat
                return
            except BaseException as error:
                raise game.spoiled_by(error) from None
            game.bots[seat] = bot

    def _timed_bot(self, game: _Game, bot: Sealed, seconds: float) -> TimedBot:
        number = game.lineup[game.seat]
        key = (number, game.lineup[: game.seat].count(number))
        if key not in self._timed:
            self._timed[key] = TimedBot(bot, seconds)
        return self._timed[key]


class _Spoiled(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class _Game:
    """A game in progress. Its bots only ever see resampled states."""

    def __init__(self, match: Match, job: Job, index: int) -> None:
        deal = index // match.games_a_deal
        self.index, self.lineup, self._seed = index, match.lineup(index), match.deal_seed(deal)
        start = job.starts.get(deal)
        self._state = match.game.new_initial_state(self._seed) if start is None else start.clone()
        self._worlds, self._actions = derive(match.seed, "worlds", index), array("H")
        self._move_seconds = match.move_seconds or math.inf
        self.bots: list[Any] = [None] * match.players
        self.seconds = [0.0] * match.players
        #: The seat whose bot is being asked.
        self.seat = 0
        self.forfeit: int | None = None

    def mover(self) -> Any:
        """The bot to move; None once the game is over."""
        self.seat = self._state.current_player()
        return self.bots[self.seat] if self.seat >= 0 and self.forfeit is None else None

    def world(self) -> State:
        return self._state.resample(self.seat, self._worlds ^ len(self._actions))

    def step(self, bot: Any) -> None:
        world, start = self.world(), perf_counter()
        try:
            action = bot.step(world)
        except Overtime:
            self.forfeit = self.seat
            return
        except BaseException as error:
            raise self.spoiled_by(error) from None
        finally:
            self.seconds[self.seat] += (taken := perf_counter() - start)
        if taken > self._move_seconds and not isinstance(bot, TimedBot):
            self.forfeit = self.seat
        else:
            self.apply(action)

    def apply(self, action: Any) -> None:
        try:
            self._state.apply_action(action)
        except (IllegalAction, TypeError) as refusal:
            raise self.spoiled(f"played {action!r:.60}, which is illegal: {refusal}") from None
        self._actions.append(operator.index(action))

    def played(self) -> Played:
        parts = (self.index, self._seed, self.seconds, self._actions, self.forfeit)
        return Played.ending(self._state, *parts)

    def spoiled(self, what: str, trace: str = "", cause: BaseException | None = None) -> _Spoiled:
        bot, actions = self.lineup[self.seat], self._actions.tolist()
        return _Spoiled(Fault(self.index, bot, what, actions, self.world(), trace, cause))

    def spoiled_by(self, error: BaseException) -> BaseException:
        """What to raise for the error of a bot, which may even be `SystemExit`."""
        if isinstance(error, KeyboardInterrupt | Stopped):
            return error
        if isinstance(error, RemoteError):
            return self.spoiled(f"{'raised' if error.trace else 'failed:'} {error}", error.trace)
        return self.spoiled(f"raised {error!r}", traceback.format_exc(), error)


def _step_many(games: list[_Game]) -> None:
    """One move in each of the games, which all wait for the same bot."""
    first, worlds = games[0], [game.world() for game in games]
    start = perf_counter()
    try:
        answer = first.bots[first.seat].step_many(worlds)
    except BaseException as error:
        raise first.spoiled_by(error) from None
    share = (perf_counter() - start) / len(games)
    try:
        actions = list(answer.tolist() if hasattr(answer, "tolist") else answer)
    except TypeError:
        actions = []
    if len(actions) != len(games):
        wanted = f"step_many needs one action for each of {len(games)} states"
        raise first.spoiled(f"gave {answer!r:.60}, where {wanted}")
    for game, action in zip(games, actions, strict=True):
        game.seconds[game.seat] += share
        game.apply(action)
