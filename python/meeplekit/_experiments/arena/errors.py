"""What stops an arena or a tournament."""

from __future__ import annotations

from typing import TYPE_CHECKING

from meeplekit._experiments.arena.match import Fault, Match
from meeplekit._native import Error, State
from meeplekit._support.terminal import printable

if TYPE_CHECKING:
    from meeplekit._experiments.arena.league import TournamentResult
    from meeplekit._experiments.arena.result import ArenaResult


class ArenaError(Error):
    """The arena could not go on, as after a broken executor or a full disk."""

    #: The games that had finished, if any.
    result: ArenaResult | TournamentResult | None = None


class BotError(ArenaError):
    """A bot raised an exception or played an illegal action."""

    #: The bot's place among the bots.
    bot: int
    #: The seed of the deal.
    seed: int
    #: The actions that lead from the deal to the move.
    actions: list[int]
    #: The state that the bot was given.
    state: State


ArenaError.__module__ = BotError.__module__ = "meeplekit"  # so that pickles name the public API


def bot_error(match: Match, fault: Fault) -> BotError:
    seed = match.deal_seed(fault.index // match.games_a_deal)
    where = f"game {fault.index}, seed {seed}, move {len(fault.actions)}"
    error = BotError(
        printable(f"bot {fault.bot} ({match.names[fault.bot]}) {fault.what} ({where})")
    )
    error.bot, error.seed, error.actions, error.state = fault.bot, seed, fault.actions, fault.state
    if fault.trace and fault.cause is None:
        error.add_note(fault.trace)
    return error
