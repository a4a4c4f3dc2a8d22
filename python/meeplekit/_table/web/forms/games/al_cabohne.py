"""A table of Al Cabohne."""

from __future__ import annotations

from collections import Counter
from typing import Any

import meeplekit as mk
from meeplekit._table.web.forms.form import MANY, Form, Palette, Token, pictured, seat_choices
from meeplekit._table.web.forms.games import Entered, counted, listed, seat_title
from meeplekit.al_cabohne import PRINTED_NAMES, Bean, View
from meeplekit.render.al_cabohne.cards import BEAN, COLOURS

_PHASES = {"a turn begins": "leftovers", "the piles have been revealed": "cultivate"}
_FIELD_PRICE = 4

BEANS = Palette(
    "bean",
    [
        Token(bean, bean, printed, pictured(BEAN, fill=colour), alias=printed)
        for (bean, (colour, _)), printed in zip(COLOURS.items(), PRINTED_NAMES, strict=True)
    ],
)


def table(form: Form, game: mk.Game, view: View, own: int, opening: bool) -> Entered:
    """Asks for the table, with `view` as what the fields hold at first."""
    form.section("The bosses' fields", "A word for each card, or a count and a word: 3 fire.")
    bosses = {
        boss: counted(
            form.tokens(boss, boss.title(), BEANS, listed(crop), least=opening, spot=f"boss {boss}")
        )
        for boss, crop in view["bosses"].items()
    }
    form.section("Your hand", "Player 0 has the first turn." * opening, 1)
    dealt = game.options["hand_size"]
    hand = form.tokens(
        "hand",
        "The front card first",
        BEANS,
        next(player["hand"] for player in view["players"] if "hand" in player),
        least=dealt * opening,
        most=dealt if opening else MANY,
    )
    players: list[dict[str, Any]] = [{"hand_size": dealt} for _ in view["players"]]
    players[own] = {"hand": hand, "hand_size": len(hand)}
    fields = {"bosses": bosses, "players": players}
    return Entered(fields if opening else fields | _progress(form, game, view, own, players), {})


def _progress(
    form: Form, game: mk.Game, view: View, own: int, players: list[dict[str, Any]]
) -> dict[str, Any]:
    """Every card outside the deck and the rival's hand is asked for, so that none is guessed."""
    form.section("The turn")
    fields: dict[str, Any] = {"turn": view["turn"] or None}
    fields["active"] = form.choice("active", "Whose", seat_choices(len(players)), view["active"])
    # A typed position may have started in the middle of a turn.
    known = ("setup", "deal", *_PHASES.values())
    begun = {} if view["phase"] in known else {view["phase"].replace("_", " "): view["phase"]}
    fields["phase"] = form.choice("phase", "Now", _PHASES | begun, view["phase"])
    fields["drawn"] = view["drawn"] if fields["phase"] == view["phase"] else 0
    decks = {"the first": 0, "the second": 1, "the third": 2, "none is left": 3}
    fields["run_outs"] = form.choice("run_outs", "Deck", decks, view["run_outs"])
    if fields["run_outs"] and game.options["new_deck"] == "turned":
        form.refuse("run_outs", "the order of a turned deck must be given in a typed position")

    form.section("Cards", "Turn the coins over: their beans tell what the deck still holds.", 1)
    piles = form.tokens("table", "Piles on the table", BEANS, listed(view["table"]), spot="table")
    fields["table"] = counted(piles)
    fields["discards"] = form.tokens(
        "discards", "Discards, from the bottom to the top", BEANS, view["discards"], spot="discards"
    )
    *purses, rest = _purses(view)
    coins = form.tokens("mafia coins", "The mafia's coins", BEANS, rest, spot="mafia")
    fields["mafia_coins"] = len(coins)
    for seat, (player, start) in enumerate(zip(players, view["players"], strict=True)):
        form.section(seat_title(seat, own))
        spot = f"player {seat} farm"
        planted = form.tokens(f"fields {seat}", "Fields", BEANS, listed(start["fields"]), spot=spot)
        purse = form.tokens(f"coins {seat}", "Coins, the latest last", BEANS, purses[seat])
        third = len(players) == 1 or form.flag(f"third {seat}", "Third field", start["third_field"])
        player |= {"fields": counted(planted), "third_field": third, "coins": len(purse)}
        player["last_coins"] = [] if third else purse[-_FIELD_PRICE:]
        if seat != own:
            held = start["hand_size"] if view["turn"] else player["hand_size"]
            player["hand_size"] = form.number(f"hand size {seat}", "Cards in hand", held)
        same_hand = all(player.get(key) == start.get(key) for key in ("hand", "hand_size"))
        if same_hand and fields["run_outs"] == view["run_outs"]:
            player["old_cards"] = start["old_cards"]
        coins += purse
    return fields | {"coin_cards": counted(coins)}


def _purses(view: View) -> list[list[Bean]]:
    """Each seat's coins, then the mafia's. Any split of all but the latest will do."""
    latest = Counter(bean for player in view["players"] for bean in player["last_coins"])
    pool, purses = listed(Counter(view["coin_cards"]) - latest), []
    for player in view["players"]:
        earlier = player["coins"] - len(player["last_coins"])
        purses.append(pool[:earlier] + player["last_coins"])
        del pool[:earlier]
    return [*purses, pool]
