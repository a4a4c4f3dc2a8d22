"""Score pads typed in TOML."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from meeplekit import grand_carnival
from meeplekit._loading import game_with
from meeplekit._native import Game, InvalidInput, suggestion
from meeplekit._records.typed import read_heading
from meeplekit._support.files import StrPath, naming, tidy_text
from meeplekit._support.toml import read_toml, tidied

#: Of the file's own keys. Those of a player are the game's.
VERSION = 1


def load_pad(path: StrPath, overrides: dict[str, object]) -> tuple[Game, list[dict[str, Any]]]:
    """The game that a file names, with `overrides` over its options, and `Game.score_pad` of its
    counts."""
    table = read_toml(path)
    with naming(path):
        name, options, fields = read_heading(table, Path(path).parent, "a score pad", VERSION)
        options |= overrides
        game, players = game_with(name, options), fields.get("players")
        keys = ["version", "game", "options", "players", *filter(None, [game.house])]
        for key in fields:
            if key not in keys:
                raise InvalidInput(f"unknown key {key!r:.60}; {suggestion(key, keys)}")
        if not isinstance(players, list):
            raise InvalidInput("start each player's counts with [[players]], in double brackets")
        if "players" not in options and len(players) in game.player_counts:
            game = game_with(name, options | {"players": len(players)})
        elif "players" in options and len(players) != game.num_players():
            cause = f"the pad has {len(players)}, but the options say {game.num_players()}"
            raise InvalidInput(f"players: {cause}")
        if game.house is not None and game.house not in fields:
            raise InvalidInput(
                f"the {game.house} can beat every player, so add its counts under [{game.house}]"
            )
        house = tidied(fields.get(game.house or ""))
        return game, game.score_pad([_tidied_but_name(player) for player in players], house)


def carnival_counts(view: grand_carnival.View) -> list[dict[str, Any]]:
    """What each player of The Grand Carnival would write on a pad."""
    lines = []
    for seat, player in enumerate(view["players"]):
        board, built = "".join(player["board"]), player["attractions"]
        bare_sites = board.count("s") - sum(len(one["cells"]) for one in built)
        lines.append(
            {
                "attractions": [len(one["cells"]) for one in built if one["tickets"]],
                "tickets": sum(one["tickets"] for one in built),
                "barkers": len(player["barkers"]),
                "big_top": player["big_top"],
                "mallets": bare_sites + board.count(".") // 4,
                "tricks": [card["name"] for card in view["tricks"] if seat in card["claimed_by"]],
            }
        )
    return lines


def _tidied_but_name(player: Any) -> Any:
    line = tidied(player)
    if isinstance(player, dict):
        for key, value in player.items():
            if tidy_text(key).strip().lower() == "name":
                line[tidy_text(key)] = value
    return line
