"""Turns the command's arguments into a session."""

from __future__ import annotations

import argparse
from pathlib import Path

import meeplekit as mk
from meeplekit._loading import game_with
from meeplekit._records.positions import TypedPosition, read_file
from meeplekit._table.session import Session
from meeplekit._table.session.courses import FOLLOWED_RULES
from meeplekit.cli import arguments
from meeplekit.cli.play.console import warn
from meeplekit.cli.play.seats import resumed_seats, typed_seats


def open_session(options: argparse.Namespace) -> Session:
    path = Path(options.game) if arguments.is_file(options.game) else None
    found = None if path is None else read_file(path, FOLLOWED_RULES if options.follow else None)
    if not isinstance(found, mk.Follower):
        arguments.names_file(options)  # which refuses options beside any other file
    if options.follow or isinstance(found, mk.Follower):
        return _followed(options, found, path)
    if isinstance(found, TypedPosition):
        found = found.sample(options.seed)
    if options.seat is not None:
        raise mk.InvalidInput("--seat goes with --follow; to play, name who sits in each seat")
    if found is None:
        game = arguments.load_game(options, players=len(options.seats) or None)
        record = mk.Record(game.new_initial_state(options.seed))
        return Session.dealt(record, typed_seats(options.seats, game), None)
    if isinstance(found, mk.State):
        seats = typed_seats(options.seats, found.game, max(found.current_player(), 0))
        return Session.dealt(mk.Record(found), seats, None)
    if options.seed is not None:
        raise mk.InvalidInput("a record goes on with its own luck, so it takes no --seed")
    seats = typed_seats(options.seats, found.game) if options.seats else resumed_seats(found)
    return Session.dealt(found, seats, path)


def _followed(
    options: argparse.Namespace,
    found: mk.State | mk.Record | mk.Follower | TypedPosition | None,
    path: Path | None,
) -> Session:
    if options.seats or (options.seed is not None and not isinstance(found, TypedPosition)):
        raise mk.InvalidInput(
            "a followed game is played elsewhere, so it takes no seats and no --seed; "
            "give --players N, and your own seat as --seat N"
        )
    typed = arguments.typed_options(options)
    if isinstance(found, mk.Follower):
        if options.seat not in (None, found.player):
            raise mk.InvalidInput(f"{path} follows seat {found.player}, not {options.seat}")
        follower = _with_options(found, typed)
    elif isinstance(found, TypedPosition):
        seat = _own_seat(options, found.sample(options.seed or 0))
        follower = mk.Follower(found.sample(options.seed or 0, "explicit"), seat)
        if options.seed is None:
            found.require_open_facts(seat)
    else:
        if found is None:
            game = game_with(options.game, {"rules": FOLLOWED_RULES, **typed})
            found = game.new_initial_state(chance="explicit")
        start = found if isinstance(found, mk.State) else found.state
        follower = mk.Follower(start, _own_seat(options, start))
    # Under other options the game goes on in a new file, as it may have lost early steps.
    return Session.followed(follower, path if follower is found else None)


def _own_seat(options: argparse.Namespace, start: mk.State) -> int:
    return max(start.current_player(), 0) if options.seat is None else int(options.seat)


def _with_options(follower: mk.Follower, typed: dict[str, object]) -> mk.Follower:
    kept = follower.game.options
    if "rules" in typed:
        kept = {key: kept[key] for key in ("players", "tricks", "components") if key in kept}
    game = game_with(follower.game.name, kept | typed)
    if game == follower.game:
        return follower
    if (changed := follower._under(game)) is None:
        raise mk.InvalidInput("the position of this game cannot arise under those options")
    if lost := len(follower.seen) - len(changed.seen):
        warn(f"those options do not allow step {lost}, so the new file starts after it")
    return changed
