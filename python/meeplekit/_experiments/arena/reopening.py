"""A result from a journal alone."""

from __future__ import annotations

from pathlib import Path

from meeplekit._experiments.arena.journal_format import Reader
from meeplekit._experiments.arena.league import TournamentResult
from meeplekit._experiments.arena.match import MAX_BOTS, Match, Start, Starts, tables
from meeplekit._experiments.arena.result import ArenaResult
from meeplekit._native import InvalidInput, State
from meeplekit._support.files import StrPath, naming, refuse_newer


def load_journal(path: StrPath, *, start: Start | None = None) -> ArenaResult | TournamentResult:
    """The result of the games in a journal. It needs no bots, and a run may be adding to the file.

    A journal of version 1 does not hold the positions that its run's `start` gave. Pass that
    function for the games' records, rows and leads; the other statistics need none.
    """
    with naming(path):
        try:
            with Path(path).open("rb") as file:
                return _result(Reader(file), start)
        except InvalidInput:
            raise
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InvalidInput(f"cannot be read: {cause}") from error


def _result(reader: Reader, start: Start | None) -> ArenaResult | TournamentResult:
    if reader.header is None:
        raise InvalidInput("holds no game yet")
    match, is_dealt = _match(reader), reader.header.get("start") is None
    if is_dealt and start is not None:
        raise InvalidInput("is the journal of a run that had no start")
    given, starts = Starts(match, start), dict[int, State | None]()

    def first_position(deal: int, stored: State | None) -> State | None:
        if is_dealt:
            return given.state(deal)
        if stored is not None and (stored.game != match.game or stored.chance != "seeded"):
            raise InvalidInput("start must be a seeded state of the journal's game")
        if stored is not None or deal not in starts:
            starts[deal] = given.state(deal) if stored is None and start else stored
        return None if (known := starts[deal]) is None else known.clone()

    played = list(reader.games(match, first_position).values())
    if not played:
        raise InvalidInput("holds no game yet")
    kind = ArenaResult if reader.header["kind"] == "arena" else TournamentResult
    return kind(match, played, False, starts, resumed=len(played))


def _match(reader: Reader) -> Match:
    """With names alone for its bots."""
    header, game = reader.header or {}, reader.game()
    if type(rules := header.get("rules_version")) is int:
        refuse_newer("rules version", rules, game.rules_version)
    kind, names, challenger = header.get("kind"), tuple(header["names"]), header.get("challenger")
    if kind == "arena" and len(names) == game.num_players():
        seating: tuple[tuple[int, ...], ...] = (tuple(range(len(names))),)
    elif kind == "tournament" and 2 <= len(names) <= MAX_BOTS and challenger in (None, *names):
        place = None if challenger is None else names.index(challenger)
        seating = tables(len(names), max(game.num_players(), 2), place)
    else:
        raise InvalidInput(f"is not of an arena or a tournament that {len(names)} bots can play")
    return Match(game, (), names, reader.seed or 0, seating)
