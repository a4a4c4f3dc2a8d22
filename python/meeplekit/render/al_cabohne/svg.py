"""Al Cabohne as a picture: the mafia and the cards in the middle, over each player's farm."""

from __future__ import annotations

from meeplekit.al_cabohne import Bean, Counts, PlayerView, View, harvest_value
from meeplekit.render import parts
from meeplekit.render.al_cabohne import cards
from meeplekit.render.al_cabohne.cards import TALL, WIDE
from meeplekit.render.al_cabohne.counting import cards_for, known_hand, runs_of, sells_at
from meeplekit.render.al_cabohne.marks import Marks, find_marks
from meeplekit.render.canvas import MUTED, Canvas, Picture
from meeplekit.render.parts import GAP, PADDING, PANEL_TOP
from meeplekit.render.scene import Scene

_WIDTH, _MAFIA_WIDTH, _TOP_HEIGHT = 960, 320, 196
_CARDS_TOP = PANEL_TOP + 20
_FIELD_STEP, _HAND_STEP = 100, WIDE + 3
_HAND_LEFT, _HAND_ACROSS = _MAFIA_WIDTH + GAP + PADDING, 10
_COINS_WIDTH = 52
_TOP_RUNS, _NEXT_RUNS = 4, 11


def draw(scene: Scene[View]) -> Picture:
    """The table as the scene shows it."""
    view, marks, canvas = scene.view, find_marks(scene), Canvas()
    canvas.place(_mafia(view, scene.house_score, marks), 0, 0)
    canvas.place(_middle(view, marks), _MAFIA_WIDTH + GAP, 0)
    y = _TOP_HEIGHT + GAP
    for seat, player in enumerate(view["players"]):
        active = seat == view["active"] and view["phase"] not in ("setup", "deal", "over")
        own = marks if active else Marks(list)
        rows = max(1, -(-player["hand_size"] // _HAND_ACROSS))
        tall = _CARDS_TOP + max(TALL + 42, rows * (TALL + 6) + (8 if "hand" in player else 32))
        # The heading keeps to the fields' width, as a phone shows them apart from the hand.
        spare = _WIDTH - _MAFIA_WIDTH + _COINS_WIDTH
        panel = parts.seat_panel(scene, seat, _WIDTH, tall, active, spare)
        panel.spot("farm", 0, 0, _MAFIA_WIDTH, tall)
        _coins(panel, _MAFIA_WIDTH, player["coins"])
        _fields(panel, player, own)
        _hand(panel, player, own, tall)
        canvas.place(panel, 0, y)
        y += tall + GAP
    if order := view.get("deck_order"):
        parts.label(canvas, 2, y + 9, "Next cards")
        runs = [(f"{n} {bean}", cards.COLOURS[bean][1]) for bean, n in runs_of(order)[:_NEXT_RUNS]]
        parts.chips(canvas, 90, y, _WIDTH - 90, runs)
        y += 24
    counts = view["deck"] if "deck" in view else view["unseen"]
    parts.label(canvas, 2, y + 9, "In the deck" if "deck" in view or order else "Unseen")
    _tally(canvas, 90, y, counts)

    deck = "no deck left" if view["run_outs"] == 3 else f"deck {view['run_outs'] + 1} of 3"
    status = [f"turn {view['turn']}", deck, view["phase"].replace("_", " ")]
    caption = [step.text for step in scene.told()]
    return parts.sheet(scene, "Al Cabohne", status, canvas, (_WIDTH, y + 18), caption)


def _tally(canvas: Canvas, x: float, y: float, counts: Counts) -> None:
    items = [(f"{n} {bean}", cards.COLOURS[bean][1]) for bean, n in counts.items()]
    parts.chips(canvas, x, y, _WIDTH - x, items)


def _coins(canvas: Canvas, right: float, coins: int) -> None:
    canvas.icon(parts.COIN, right - 44, 21)
    canvas.text(right - 31, 21, str(coins), 14, bold=True)


def _mafia(view: View, score: int | None, marks: Marks) -> Canvas:
    canvas = Canvas()
    parts.panel(canvas, 0, 0, _MAFIA_WIDTH, _TOP_HEIGHT)
    canvas.spot("mafia", 0, 0, _MAFIA_WIDTH, _TOP_HEIGHT)
    canvas.icon(cards.HAT, PADDING + 12, 21, 0.9)
    canvas.text(PADDING + 30, 21, "Mafia", 14, bold=True)
    _coins(canvas, _MAFIA_WIDTH, view["mafia_coins"])
    if score is not None:
        right = _MAFIA_WIDTH - PADDING - _COINS_WIDTH
        canvas.text(right, 21, parts.counted(score, "point"), 13, anchor="end")
    for place, (boss, crop) in enumerate(view["bosses"].items()):
        x = PADDING + 14 + _FIELD_STEP * place
        canvas.text(x + WIDE / 2, _CARDS_TOP - 12, boss.title(), 11, MUTED, "middle", bold=True)
        canvas.spot(f"boss {boss}", x, _CARDS_TOP, WIDE, TALL)
        for bean, count in crop.items():
            cards.face(canvas, x, _CARDS_TOP, bean, count)
            sale = f"sells at {sells_at(boss, bean)}"
            canvas.text(x + WIDE / 2, _CARDS_TOP + TALL + 19, sale, 11, MUTED, "middle")
        if not crop:
            cards.empty(canvas, x, _CARDS_TOP, "" if marks["boss", boss] else "empty")
        cards.mark(canvas, x, _CARDS_TOP, marks["boss", boss])
    return canvas


def _middle(view: View, marks: Marks) -> Canvas:
    """The deck, the revealed piles, and as much of the discards as a chain is likely to reach."""
    canvas, top, runs = Canvas(), _CARDS_TOP, runs_of(reversed(view["discards"]))
    parts.panel(canvas, 0, 0, _WIDTH - _MAFIA_WIDTH - GAP, _TOP_HEIGHT)
    canvas.text(PADDING, 21, "Cards", 14, bold=True)
    parts.label(canvas, PADDING, top - 12, "Deck")
    canvas.spot("deck", PADDING, top, WIDE, TALL)
    canvas.spot("table", 0, top - 24, 320, TALL + 36)
    canvas.spot("discards", 334, top - 24, 292, TALL + (54 if len(runs) > _TOP_RUNS else 36))
    if view["deck_size"]:
        cards.back(canvas, PADDING, top, str(view["deck_size"]), bool(marks["deck", 0]))
    else:
        cards.empty(canvas, PADDING, top)
    cards.mark(canvas, PADDING, top, marks["deck", 0])

    parts.label(canvas, 104, top - 12, "Table")
    piles = list(view["table"].items())
    for place in range(3):
        x = 104 + 70 * place
        if place < len(piles):
            cards.face(canvas, x, top, *piles[place])
            canvas.spot(f"pile {piles[place][0]}", x, top, WIDE, TALL)
            cards.mark(canvas, x, top, marks["pile", piles[place][0]])
        else:
            cards.empty(canvas, x, top)

    parts.label(canvas, 346, top - 12, f"Discards, top first ({len(view['discards'])})")
    for place, run in enumerate(runs[:_TOP_RUNS]):
        cards.face(canvas, 346 + 68 * place, top, *run)
    if not runs:
        cards.empty(canvas, 346, top)
    if rest := sum(count for _, count in runs[_TOP_RUNS:]):
        canvas.text(346, top + TALL + 19, f"and {rest} more beneath", 11, MUTED)
    return canvas


def _fields(canvas: Canvas, player: PlayerView, marks: Marks) -> None:
    parts.label(canvas, PADDING + 14, _CARDS_TOP - 12, "Fields")
    fields = list(player["fields"].items())
    for place in range(3):
        x = PADDING + 14 + _FIELD_STEP * place
        canvas.spot(f"field {place}", x, _CARDS_TOP, WIDE, TALL)
        if place < len(fields):
            cards.face(canvas, x, _CARDS_TOP, *fields[place])
            _prices(canvas, x + WIDE / 2, _CARDS_TOP + TALL + 15, *fields[place])
        else:
            text = "empty" if place < 2 or player["third_field"] else "for sale"
            cards.empty(canvas, x, _CARDS_TOP, "" if marks["field", place] else text)
        cards.mark(canvas, x, _CARDS_TOP, marks["field", place])


def _prices(canvas: Canvas, x: float, y: float, bean: Bean, count: int) -> None:
    """What the field pays now, and how far it is from paying more."""
    paid = harvest_value(bean, count)
    canvas.text(x, y, f"pays {paid}", 11, anchor="middle", bold=True)
    if paid < 4:
        more = f"{cards_for(bean, paid + 1) - count} more for {paid + 1}"
        canvas.text(x, y + 14, more, 10, MUTED, "middle")


def _hand(canvas: Canvas, player: PlayerView, marks: Marks, height: float) -> None:
    parts.label(canvas, _HAND_LEFT, _CARDS_TOP - 12, f"Hand, front first ({player['hand_size']})")
    for place, bean in enumerate(known_hand(player)):
        row, column = divmod(place, _HAND_ACROSS)
        x, y = _HAND_LEFT + _HAND_STEP * column, _CARDS_TOP + (TALL + 6) * row
        canvas.spot(f"hand {place}", x, y, WIDE, TALL)
        if bean:
            cards.face(canvas, x, y, bean)
            cards.mark(canvas, x, y, marks["hand", place])
        else:
            cards.back(canvas, x, y, "?")
    # The cards of turned decks are drawn face up.
    unplaced = player["old_cards"][: 1 if "known_cards" in player else None]
    if "hand" not in player and any(unplaced):
        parts.label(canvas, _HAND_LEFT, height - 20, "Known to hold")
        known: Counts = {}
        for bean, count in (item for old in unplaced for item in old.items()):
            known[bean] = known.get(bean, 0) + count
        _tally(canvas, _HAND_LEFT + 100, height - 29, known)
