"""A table of Five Tribes."""

from __future__ import annotations

import itertools
from typing import Any

import meeplekit as mk
from meeplekit._table.web.forms.form import MANY, Form, Palette, Token, pictured, seat_palette
from meeplekit._table.web.forms.games import Entered, counted, listed, seat_title
from meeplekit.five_tribes import CARDS, DJINNS, TILE_KINDS, PlayerView, View
from meeplekit.render.five_tribes import icons
from meeplekit.render.five_tribes.names import COLUMNS, LETTERS, TILES, VALUES, is_blue

_MEEPLES_A_TILE, _ROW, _DJINN_ROW = 3, 9, 3
_PHASES = {"bidding": "bidding", "a turn begins": "lifting"}


def _kind(kind: str) -> Token:
    icon = pictured(icons.BLUE_TILE if is_blue(kind) else icons.RED_TILE)
    icon.text(0, 0, str(VALUES[kind]), 14, "#fff", "middle", bold=True)
    sacred = kind.startswith("sacred")
    return Token(str(VALUES[kind]) if sacred else kind[0], kind, kind, icon)


KINDS = Palette("kind of tile", [*map(_kind, TILE_KINDS)])
MEEPLES = Palette(
    "meeple",
    [Token(key, key, tribe, pictured(icons.MEEPLES[key])) for tribe, key in LETTERS.items()],
    letters=True,
)
GOODS = Palette("card", [Token(card, card, "", pictured(icons.CARD_ICONS[card])) for card in CARDS])
NAMES = Palette("djinn", [Token(djinn, djinn) for djinn in DJINNS])
PLACES = Palette("tile", [Token(str(tile), tile) for tile in range(TILES)], columns=COLUMNS)


def table(form: Form, game: mk.Game, view: View, own: int, opening: bool) -> Entered:
    """Asks for the table, with `view` as what the fields hold at first."""
    form.section("Tiles", "Row by row, as you see them. A number is a sacred place.", COLUMNS)
    kinds = [
        form.tokens(
            f"tile {n}", str(n), KINDS, view["tiles"][n : n + 1], least=1, most=1, spot=f"tile {n}"
        )
        for n in range(TILES)
    ]
    form.section("Meeples", "On each tile, in any order.", COLUMNS)
    least, most = (_MEEPLES_A_TILE, _MEEPLES_A_TILE) if opening else (0, MANY)
    piles = [
        form.tokens(f"meeples {n}", str(n), MEEPLES, pile, least=least, most=most, spot=f"tile {n}")
        for n, pile in enumerate(view["meeples"])
    ]
    form.section("Face up", columns=1)
    fields: dict[str, Any] = {
        "tiles": {str(tile): kind[0] for tile, kind in enumerate(kinds) if kind},
        "meeples": ["".join(pile) for pile in piles],
    }
    for key, label, palette, start, count, spot in [
        ("row", "Cards, the front of the row first", GOODS, view["row"], _ROW, "cards"),
        ("djinn_row", "Djinns", NAMES, view["djinn_row"], _DJINN_ROW, "djinns"),
    ]:
        fields[key] = form.tokens(
            key, label, palette, start, least=count * opening, most=count, spot=spot
        )
    players = game.num_players()
    markers, seats = players * (2 if players == 2 else 1), seat_palette(players)
    form.section("Markers", "" if opening else "In a turn, the mover is last on the bid track.", 1)
    fields["bid_order"] = form.tokens(
        "bid_order",
        "Bid track, the first to bid first",
        seats,
        view["bid_order"],
        most=markers,
        spot="tracks",
    )
    drawn: dict[str, Any] = {"tiles": [kind for [kind] in itertools.takewhile(bool, kinds)]}
    drawn["last_round"] = view["last_round"]  # a board that is half entered may allow no sowing
    if not opening:
        fields |= _progress(form, view, seats, markers)
        fields["players"] = [
            _player(form, player, seat, own) for seat, player in enumerate(view["players"])
        ]
        drawn["players"] = [
            {"tiles": [tile for tile in player["tiles"] if tile < len(drawn["tiles"])]}
            for player in fields["players"]
        ]
    drawn |= {key: fields.get(key, []) for key in ("bid_order", "turn_order", "bids")}
    if len(drawn["bid_order"]) + len(drawn["turn_order"]) < markers:
        form.refuse("bid_order", f"the tracks need all {markers} markers", short=True)
        fields |= dict.fromkeys(["bid_order", "turn_order", "bids", "phase", "turn"])
    return Entered(fields, drawn)


def _progress(form: Form, view: View, seats: Palette, markers: int) -> dict[str, Any]:
    label = "Turn track, the next to play first"
    order = form.tokens("turn_order", label, seats, view["turn_order"], most=markers, spot="tracks")
    fields: dict[str, Any] = {"turn_order": order, "last_round": view["last_round"] or None}
    form.section("The round")
    fields["round"] = form.number("round", "Round", view["round"])
    # A typed position may have started in the middle of a turn.
    begun = {} if view["phase"] in ("setup", *_PHASES.values()) else {view["phase"]: view["phase"]}
    fields["phase"] = form.choice("phase", "Now", _PHASES | begun, view["phase"])
    if fields["phase"] == view["phase"]:
        fields["turn"] = view["turn"]
    if fields["phase"] == "bidding":
        fields["bids"] = [
            form.number(f"bid {place}", f"Bid {place + 1}, of player {seat}", bid)
            for place, (seat, bid) in enumerate(
                zip(order, view["bids"] + [0] * markers, strict=False)
            )
        ]
    form.section("Built and discarded", "Give a tile once for each palm or palace on it.", 1)
    discards = form.tokens("discards", "Discarded cards", GOODS, listed(view["discards"]))
    return fields | {
        "discards": counted(discards),
        "djinn_discards": form.tokens(
            "djinn_discards", "Discarded djinns", NAMES, view["djinn_discards"]
        ),
        "palms": form.tokens("palms", "Palms", PLACES, view["palms"], places="tile"),
        "palaces": form.tokens("palaces", "Palaces", PLACES, view["palaces"], places="tile"),
    }


def _player(form: Form, player: PlayerView, seat: int, own: int) -> dict[str, Any]:
    def tokens(key: str, label: str, palette: Palette, start: list[Any]) -> list[Any]:
        return form.tokens(
            f"{key} {seat}", label, palette, start, spot=f"player {seat}", places="tile"
        )

    form.section(seat_title(seat, own))
    fields: dict[str, Any] = {
        "gold": form.number(f"gold {seat}", "Gold", player["gold"]),
        "viziers": form.number(f"viziers {seat}", "Viziers", player["viziers"]),
        "elders": form.number(f"elders {seat}", "Elders", player["elders"]),
        "tiles": tokens("camels", "Tiles with their camels", PLACES, player["tiles"]),
        "djinns": tokens("djinns", "Djinns", NAMES, player["djinns"]),
        "cards": counted(
            tokens("cards", "Cards that all have seen", GOODS, listed(player["cards"]))
        ),
    }
    if seat == own:
        hidden = listed(player.get("hidden_cards", {}))
        fields["hidden_cards"] = counted(tokens("hidden", "Cards that only you saw", GOODS, hidden))
    else:
        label = "Cards that you did not see"
        fields["hidden_count"] = form.number(f"unseen {seat}", label, player["hidden_count"])
    return fields
