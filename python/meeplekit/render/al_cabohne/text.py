"""Al Cabohne as text."""

from __future__ import annotations

import itertools
import textwrap
from collections.abc import Iterator

from meeplekit.al_cabohne import (
    BOSS_PRICES,
    BOSSES,
    Bean,
    Boss,
    Counts,
    Game,
    PlayerView,
    View,
    harvest_value,
)

_WIDTH = 80
_LABEL = 12
_TOP_RUNS = 4
# Stands for a space at which a line must not break.
_TIE = "\N{NO-BREAK SPACE}"


def draw(view: View, game: Game) -> str:
    """The table as the view shows it."""
    lines = [_heading(view), "", f"Mafia: {_counted(view['mafia_coins'], 'coin')}"]
    lines += [_row(boss.title(), [_crop(boss, crop)]) for boss, crop in view["bosses"].items()]
    for seat, player in enumerate(view["players"]):
        active = seat == view["active"] and view["phase"] not in ("setup", "deal", "over")
        mark = " (active)" if active else ""
        lines += ["", f"Player {seat}{mark}: {_counted(player['coins'], 'coin')}", *_farm(player)]
    lines += ["", "Cards", _row("table", _piles(view["table"])), _row("discards", _top(view))]
    if "deck" in view:
        lines.append(_row("deck", _piles(view["deck"])))
    else:
        lines.append(_row("unseen", _piles(view["unseen"])))
    return "\n".join(lines)


def _heading(view: View) -> str:
    deck = f"deck {view['run_outs'] + 1} of 3 has {_counted(view['deck_size'], 'card')}"
    if view["run_outs"] == 3:
        deck = "the last deck has run out"
    return f"Al Cabohne, turn {view['turn']}: {view['phase'].replace('_', ' ')}; {deck}"


def _crop(boss: Boss, crop: Counts) -> str:
    if not crop:
        return "empty"
    [(bean, cards)] = crop.items()
    return f"{cards} {bean} (sells at {_cards_for(bean, BOSS_PRICES[BOSSES.index(boss)])})"


def _farm(player: PlayerView) -> Iterator[str]:
    fields = [_field(bean, cards) for bean, cards in player["fields"].items()]
    yield _row("fields", fields + ["empty"] * (2 + player["third_field"] - len(fields)))
    if "hand" in player:
        hand: list[str] = [*player["hand"]]
        if hand:
            hand[0] += " (front)"
        yield _row("hand", hand)
        return
    # Known cards lie in front, but their order is hidden.
    hand = [f"{{{', '.join(_piles(old))}}}" for old in player["old_cards"] if old]
    hidden = player["hand_size"] - sum(sum(old.values()) for old in player["old_cards"])
    yield _row("hand", hand + [f"{hidden} hidden"] * (hidden > 0))


def _field(bean: Bean, cards: int) -> str:
    coins = harvest_value(bean, cards)
    more = f"; {coins + 1} at {_cards_for(bean, coins + 1)}" if coins < 4 else ""
    return f"{cards} {bean} (pays {coins}{more})"


def _cards_for(bean: Bean, coins: int) -> int:
    return next(cards for cards in itertools.count() if harvest_value(bean, cards) >= coins)


def _top(view: View) -> list[str]:
    """The first few runs of the discard pile, which are all that a chain is likely to reach."""
    runs = [(bean, len([*run])) for bean, run in itertools.groupby(reversed(view["discards"]))]
    texts = [f"{cards} {bean}" for bean, cards in runs[:_TOP_RUNS]]
    if texts:
        texts[0] += " (top)"
    rest = sum(cards for _, cards in runs[_TOP_RUNS:])
    return texts + [f"{rest} more"] * (rest > 0)


def _piles(counts: Counts) -> list[str]:
    return [f"{cards} {bean}" for bean, cards in counts.items()]


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _row(label: str, items: list[str]) -> str:
    text = ", ".join(item.replace(" ", _TIE) for item in items) or "none"
    first, rest = f"  {label}".ljust(_LABEL), " " * _LABEL
    text = textwrap.fill(text, _WIDTH, initial_indent=first, subsequent_indent=rest)
    return text.replace(_TIE, " ")
