"""Turns the command's arguments into a session."""

from __future__ import annotations

import argparse
from pathlib import Path

import meeplekit as mk
from meeplekit._positions import load_file
from meeplekit._session import Session
from meeplekit._session.courses import Dealt, Followed
from meeplekit.cli import arguments
from meeplekit.cli.play.seats import Seats, recorded_seats, typed_seats


def open_session(options: argparse.Namespace) -> Session:
    path = Path(options.game) if arguments.names_file(options) else None
    found = None if path is None else load_file(path, 0 if options.follow else options.seed)
    if options.follow or isinstance(found, mk.Follower):
        return _followed(options, found, path)
    if options.seat is not None:
        raise mk.InvalidInput("--seat goes with --follow; to play, name who sits in each seat")
    if found is None:
        game = arguments.load_game(options, players=len(options.seats) or None)
        record = mk.Record(game.new_initial_state(options.seed))
        return _dealt(record, typed_seats(options.seats, game), None)
    if isinstance(found, mk.State):
        seats = typed_seats(options.seats, found.game, max(found.current_player(), 0))
        return _dealt(mk.Record(found), seats, None)
    if options.seed is not None:
        raise mk.InvalidInput("a record goes on with its own luck, so it takes no --seed")
    seats = typed_seats(options.seats, found.game) if options.seats else recorded_seats(found.names)
    return _dealt(found, seats, path)


def _dealt(record: mk.Record, seats: Seats, path: Path | None) -> Session:
    session = Session(Dealt(record), seats.names, seats.bots, path)
    record.names = seats.names  # once the session knows what the file holds, so that it is saved
    return session


def _followed(
    options: argparse.Namespace, found: mk.State | mk.Record | mk.Follower | None, path: Path | None
) -> Session:
    if options.browser:
        raise mk.InvalidInput("a game is followed in the terminal; leave out --browser")
    if options.seats or options.seed is not None:
        raise mk.InvalidInput(
            "a followed game is played elsewhere, so it takes no seats and no --seed; "
            "give --players N, and your own seat as --seat N"
        )
    if isinstance(found, mk.Follower):
        follower = found
        if options.seat not in (None, follower.player):
            raise mk.InvalidInput(f"{path} follows seat {follower.player}, not {options.seat}")
    else:
        if found is None:
            found = arguments.load_game(options).new_initial_state(chance="explicit")
        start = found if isinstance(found, mk.State) else found.state
        mover = max(start.current_player(), 0)
        follower = mk.Follower(start, mover if options.seat is None else options.seat)
    names = [f"player {seat}" for seat in range(follower.game.num_players())]
    return Session(Followed(follower), names, {}, path if follower is found else None)
