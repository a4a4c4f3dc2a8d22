"""The screen on which a game is set up, or a saved one opened."""

from __future__ import annotations

import functools
import re
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import meeplekit as mk
from meeplekit._loading import game_with
from meeplekit._playing.levels import LEVELS
from meeplekit._records.record.result import game_over
from meeplekit._support.files import Output
from meeplekit._table.session import Session
from meeplekit._table.session.seats import DEFAULT_BOT, Seats, person, recorded_seats
from meeplekit._table.web import folder
from meeplekit._table.web.following.set_up import BoxScreen
from meeplekit._table.web.following.table import FollowedTable, new_table
from meeplekit._table.web.games import controls_for
from meeplekit._table.web.screen import Json, Screen, command, query
from meeplekit._table.web.table import Table
from meeplekit.render import svg
from meeplekit.render.parts import SEAT_COLOURS

#: How many saved games are listed at a time, as each is replayed.
LISTED = 8

_GAME_FILES = (".txt", ".json")
_COVER_ACTIONS = 150
_LOOKS_LIKE_A_BOT = re.compile(r"[\w.]+:\S.*|.*\.py(:.*)?")


class Lobby(Screen):
    script = "lobby"

    def page(self) -> Json:
        return {
            "title": "meeplekit",
            "status": "lobby",
            "games": [
                _offer(name) | {"boxes": [box.name for box in folder.boxes(name)]}
                for name in mk.GAMES
            ],
            "levels": LEVELS,
            "level": DEFAULT_BOT,
            "colours": SEAT_COLOURS,
        }

    @query
    def saved(self, skip: int) -> Callable[[], Json]:
        """Some of the folder's games, the newest first, and whether there are more."""

        def listed() -> Json:
            games = enumerate(filter(_is_game, folder.listing(*_GAME_FILES)))
            paths = [*islice((path for place, path in games if place >= skip), LISTED + 1)]
            return {"games": [*map(_summary, paths[:LISTED])], "more": len(paths) > LISTED}

        return listed

    @command
    def start(self, game: str, rules: dict[str, Any], seats: list[dict[str, str]]) -> Screen:
        """Each seat is {"level": LEVEL} or {"name": NAME}."""
        state = _game(game, rules, len(seats)).new_initial_state()
        return Table(Session.dealt(mk.Record(state), Seats.of([*map(_seat, seats)])))

    @command
    def follow(self, game: str, rules: dict[str, Any], players: int) -> Screen:
        return new_table(_game(game, rules, players))

    @command
    def box(self) -> Screen:
        return BoxScreen(self)

    @command
    def resume(self, file: str) -> Screen:
        return _table(folder.file_named(file, *_GAME_FILES))

    @command
    def review(self, file: str) -> Screen:
        return _table(folder.file_named(file, *_GAME_FILES)).review()


def _game(name: str, rules: Json, players: int) -> mk.Game:
    """`rules` may have a `preset`, a `box`, which is a file, and any switch as true or false."""
    switches = {switch.option: switch for switch in controls_for(game_with(name, {})).switches}
    options: dict[str, object] = {"players": players}
    for key, value in rules.items():
        if key == "preset" and isinstance(value, str):
            options["rules"] = value or None
        elif key == "box" and isinstance(value, str):
            options["components"] = folder.file_named(value, ".toml")
        elif key in switches and isinstance(value, bool):
            options[key] = switches[key].on if value else switches[key].off
        else:
            raise mk.InvalidInput(f"the lobby has no rule {key!r:.60} with that value")
    return game_with(name, options)


def _seat(asked: dict[str, str]) -> tuple[str, mk.Bot | None]:
    if asked.keys() == {"name"}:
        return person(asked["name"].strip())
    if asked.keys() == {"level"} and asked["level"] in LEVELS:
        return asked["level"], mk.make_bot(asked["level"])
    raise mk.InvalidInput(f"a seat has a name, or one of the levels {', '.join(LEVELS)}")


def _load(path: Path) -> mk.Record | mk.Follower:
    return (mk.Follower if _kind(path) is Output.FOLLOWER else mk.Record).load(path)


def _table(path: Path) -> Table:
    if isinstance(record := _load(path), mk.Follower):
        return FollowedTable(Session.followed(record, path))
    seats = recorded_seats(record, open_files=False)
    session = Session.dealt(record, seats, path)
    for seat, name in enumerate(seats.names):
        if seat not in seats.bots and _LOOKS_LIKE_A_BOT.fullmatch(name):
            session.notices.append(
                f"Seat {seat} goes to a person: the lobby loads no code and no network, "
                f"so {name!r:.80} plays only if it is named on the command line."
            )
    return Table(session)


@functools.cache
def _offer(name: str) -> Json:
    game = mk.load_game(name)
    controls, state = controls_for(game), game.new_initial_state(seed=7)
    for _ in range(_COVER_ACTIONS):
        if not (after := state.child(state.heuristic_action())).is_terminal():
            state = after
    picture = svg.draw(svg.scene_of(state, 0, None, None, bare=True))

    def turned_on(preset: str) -> list[str]:
        options = game_with(name, {"rules": preset or None}).options
        return [one.option for one in controls.switches if options[one.option] == one.on]

    return {
        "name": name,
        "title": game.title,
        "blurb": controls.blurb,
        "cover": {"markup": picture.inside(), "box": picture.spots[controls.cover]},
        "counts": game.player_counts,
        "players": game.num_players(),
        "presets": [
            {"name": preset, "label": label, "on": turned_on(preset)}
            for preset, label in controls.presets.items()
        ],
        "switches": {switch.option: switch.label for switch in controls.switches},
        "standIns": bool(getattr(game, "stand_ins", None)),
    }


def _kind(path: Path) -> Output | None:
    with suppress(OSError):
        return Output.of_file(path)
    return None


def _is_game(path: Path) -> bool:
    return _kind(path) in (Output.RECORD, Output.FOLLOWER)


def _summary(path: Path) -> Json:
    summary: Json = {"file": path.name}
    try:
        summary["time"] = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        record = _load(path)
    except (mk.Error, OSError) as error:
        return summary | {"fault": str(error)}
    state = record.state
    stage, over = controls_for(record.game).heading(state.view(0))[0], state.is_terminal()
    if isinstance(record, mk.Follower):
        # Its winner may rest on a guess.
        names, result = [f"a real table, as player {record.player}"], "Game over."
    else:
        names = recorded_seats(record, open_files=False).labels()
        result = game_over(state, names)
    return summary | {
        "title": record.game.title,
        "names": names,
        "over": over,
        "stage": result if over else stage,
    }
