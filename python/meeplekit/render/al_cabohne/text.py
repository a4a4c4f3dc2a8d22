"""Al Cabohne as text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from meeplekit.al_cabohne import Bean, Boss, Counts, Game, PlayerView, View, harvest_value
from meeplekit.render import colour
from meeplekit.render.al_cabohne.counting import cards_for, runs_of, sells_at
from meeplekit.render.colour import Style, Text
from meeplekit.render.parts import counted
from meeplekit.render.rows import labelled

_LABEL = 12
_TOP_RUNS, _NEXT_RUNS = 4, 12
BEAN_STYLES: dict[Bean, Style] = {
    "blue": Style.BLUE,
    "kidney": Style.MAGENTA,
    "fire": Style.RED,
    "puff": Style.CYAN,
    "broad": Style.YELLOW,
    "french": Style.GREEN,
    "runner": Style.BOLD,
}


def draw(view: View, game: Game) -> Text:
    """The table as the view shows it."""
    lines: list[Text | str] = [Text(_heading(view), style=Style.BOLD), ""]
    lines.append(f"Mafia: {counted(view['mafia_coins'], 'coin')}")
    lines += [_row(boss.title(), [_crop(boss, crop)]) for boss, crop in view["bosses"].items()]
    for seat, player in enumerate(view["players"]):
        active = seat == view["active"] and view["phase"] not in ("setup", "deal", "over")
        title = colour.seat(f"Player {seat}", seat) + (" (active)" if active else "")
        lines += ["", title + f": {counted(player['coins'], 'coin')}", *_farm(player)]
    lines += ["", "Cards", _row("table", _piles(view["table"]))]
    lines.append(_row("discards", _stack(reversed(view["discards"]), _TOP_RUNS)))
    if order := view.get("deck_order"):
        lines.append(_row("deck", _stack(order, _NEXT_RUNS)))
    elif "deck" in view:
        lines.append(_row("deck", _piles(view["deck"])))
    else:
        lines.append(_row("unseen", _piles(view["unseen"])))
    return Text("\n").join(lines)


def _heading(view: View) -> str:
    deck = f"deck {view['run_outs'] + 1} of 3 has {counted(view['deck_size'], 'card')}"
    if view["run_outs"] == 3:
        deck = "the last deck has run out"
    return f"Al Cabohne, turn {view['turn']}: {view['phase'].replace('_', ' ')}; {deck}"


def _crop(boss: Boss, crop: Counts) -> Text | str:
    if not crop:
        return "empty"
    [(bean, cards)] = crop.items()
    return _pile(bean, cards) + f" (sells at {sells_at(boss, bean)})"


def _farm(player: PlayerView) -> Iterator[Text]:
    fields = [_field(bean, cards) for bean, cards in player["fields"].items()]
    yield _row("fields", [*fields, *["empty"] * (2 + player["third_field"] - len(fields))])
    if "hand" in player:
        hand = [*map(_bean, player["hand"])]
        if hand:
            hand[0] += " (front)"
        yield _row("hand", hand)
        return
    # The cards of a shuffled deck that has run out are known, but their order is not.
    known = player.get("known_cards")
    unplaced = player["old_cards"][: None if known is None else 1]
    hand = [Text("{", Text(", ").join(_piles(old)), "}") for old in unplaced if old]
    hand += map(_bean, known or [])
    hidden = player["hand_size"] - len(known or []) - sum(sum(old.values()) for old in unplaced)
    yield _row("hand", [*hand, *[f"{hidden} hidden"] * (hidden > 0)])


def _field(bean: Bean, cards: int) -> Text:
    coins = harvest_value(bean, cards)
    more = f"; {coins + 1} at {cards_for(bean, coins + 1)}" if coins < 4 else ""
    return _pile(bean, cards) + f" (pays {coins}{more})"


def _stack(cards: Iterable[Bean], shown: int) -> list[Text | str]:
    """The first few runs from the top, which are all that a turn is likely to reach."""
    runs = runs_of(cards)
    texts = [_pile(*run) for run in runs[:shown]]
    if texts:
        texts[0] += " (top)"
    rest = sum(count for _, count in runs[shown:])
    return [*texts, *[f"{rest} more"] * (rest > 0)]


def _bean(bean: Bean) -> Text:
    return Text(bean, style=BEAN_STYLES[bean])


def _pile(bean: Bean, cards: int) -> Text:
    return f"{cards} " + _bean(bean)


def _piles(counts: Counts) -> list[Text]:
    return [_pile(bean, cards) for bean, cards in counts.items()]


def _row(label: str, items: Sequence[Text | str]) -> Text:
    return Text("\n").join(labelled(f"  {label}".ljust(_LABEL), items))
