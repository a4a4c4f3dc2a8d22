"""Five Tribes as a picture: the board, the cards below it, and the players beside it."""

from __future__ import annotations

from collections.abc import Mapping

from meeplekit.five_tribes import PlayerView, Sowing, TurnView, View
from meeplekit.render import parts
from meeplekit.render.canvas import MUTED, PAPER, RULE, WHITE, Canvas, Picture, wrap
from meeplekit.render.five_tribes import board, icons
from meeplekit.render.five_tribes.marks import Marks, find_marks
from meeplekit.render.five_tribes.names import LETTERS, POINTS, SLOTS, TEXTS
from meeplekit.render.five_tribes.scores import hides_cards, open_points
from meeplekit.render.parts import DOT, GAP, PADDING, TIMES
from meeplekit.render.scene import Scene

#: What may be highlighted, besides actions.
MOVES = (Sowing,)

_SIDE = 300
_INSIDE = _SIDE - 2 * PADDING
_CARD_TALL = 72
_CARD, _HIDDEN, _DJINN, _NOTE = "#f3e7cd", "#e2e0dc", "#e4dcf5", "#fbe9f5"


def draw(scene: Scene[View]) -> Picture:
    """The table as the scene shows it."""
    view, marks, canvas = scene.view, find_marks(scene), Canvas()
    canvas.place(board.draw_board(view, marks), 0, 0)
    canvas.place(_rows(view, marks), 0, board.HEIGHT + GAP)
    height = board.HEIGHT + GAP + _CARD_TALL + 56
    meanings = [(icons.MEEPLES[letter], tribe) for tribe, letter in LETTERS.items()]
    meanings += [(icons.BLUE_TILE, "blue tile"), (icons.PALM, "palm"), (icons.PALACE, "palace")]
    parts.legend(canvas, height - 10, meanings)

    tracks, y = _tracks(view)
    canvas.place(tracks, board.WIDTH + GAP, 0)
    share = (height - y) // len(view["players"]) - GAP
    for seat, (player, points) in enumerate(zip(view["players"], open_points(view), strict=True)):
        total = f"{points.pop('total')}{'+' * hides_cards(player)} points"
        holdings, needed = _holdings(player, points)
        tall = max(share, needed)
        panel = parts.seat_panel(scene, seat, _SIDE, tall, seat == view["player"], points=total)
        panel.place(holdings, PADDING, 0)
        canvas.place(panel, board.WIDTH + GAP, y + GAP)
        y += GAP + tall

    status = [f"round {view['round']}{' (the last)' * view['last_round']}", view["phase"]]
    caption = [step.text for step in scene.told()]
    if isinstance(scene.move, Sowing):
        drops = (f"{drop.letter} on {drop.tile}" for drop in marks.drops)
        caption = [f"lift {scene.move.start}", *drops]
    width, bottom = board.WIDTH + GAP + _SIDE, max(height, y)
    texts, tall = (Canvas(), 0) if scene.bare else _djinn_texts(view, width)
    canvas.place(texts, 0, bottom)
    size = width, bottom + tall
    return parts.sheet(scene, scene.game.title, status, canvas, size, caption)


def _rows(view: View, marks: Marks) -> Canvas:
    """The face-up cards and djinns."""
    canvas, top = Canvas(), 20
    hidden = sum(player["hidden_count"] for player in view["players"])
    pile, discards = sum(view["unseen_cards"].values()) - hidden, sum(view["discards"].values())
    parts.label(canvas, 2, 8, f"Cards ({pile} in the pile, {discards} discarded)")
    canvas.spot("cards", 0, 0, 9 * 56 - 4, top + _CARD_TALL)
    for place in range(9):
        x, wide = 56 * place, 52
        if place >= len(view["row"]):
            parts.vacancy(canvas, x, top, wide, _CARD_TALL)
            continue
        card = view["row"][place]
        canvas.spot(f"card {place + 1}", x, top, wide, _CARD_TALL)
        canvas.rect(x, top, wide, _CARD_TALL, rx=6, fill=WHITE, stroke=RULE)
        canvas.text(x + 5, top + 10, str(place + 1), 10, MUTED)
        canvas.icon(icons.CARD_ICONS[card], x + wide / 2, top + 33)
        canvas.text(x + wide / 2, top + 60, card, 11, anchor="middle")
        if place in marks.cards:
            parts.ring(canvas, x, top, wide, _CARD_TALL)
    left = board.WIDTH - 3 * 76 + 4
    pile = len(view["unseen_djinns"]) - view["turn"]["hidden_offer_count"]
    parts.label(canvas, left + 2, 8, f"Djinns ({pile} in the pile)")
    canvas.spot("djinns", left, 0, board.WIDTH - left, top + _CARD_TALL)
    for place in range(3):
        x, wide = left + 76 * place, 72
        if place >= len(view["djinn_row"]):
            parts.vacancy(canvas, x, top, wide, _CARD_TALL)
            continue
        djinn = view["djinn_row"][place]
        canvas.spot(f"djinn {djinn}", x, top, wide, _CARD_TALL)
        canvas.rect(x, top, wide, _CARD_TALL, rx=6, fill=_DJINN, stroke="#b7a8dc")
        canvas.text(x + wide - 6, top + 11, str(POINTS[djinn]), 12, anchor="end", bold=True)
        canvas.icon(icons.LAMP, x + wide / 2, top + 32, 1.3)
        canvas.text(x + wide / 2, top + 60, djinn, 11, anchor="middle")
        if djinn in marks.djinns:
            parts.ring(canvas, x, top, wide, _CARD_TALL)
    return canvas


def _djinn_texts(view: View, width: float) -> tuple[Canvas, float]:
    """What each djinn in sight does, and the height that it takes."""
    turn, canvas, y, left = view["turn"], Canvas(), GAP, 96
    djinns = turn["offer"] + turn.get("hidden_offer", []) + view["djinn_row"]
    djinns += [djinn for player in view["players"] for djinn in player["djinns"]]
    for djinn in djinns:
        canvas.text(2, y + 8, f"{djinn} ({POINTS[djinn]})", 11, bold=True)
        for line in wrap(TEXTS[djinn].split(), width - left, 11):
            canvas.text(left, y + 8, line, 11, MUTED)
            y += 16
    return canvas, y if djinns else 0


def _tracks(view: View) -> tuple[Canvas, float]:
    """The markers, the bag and the half-made turn; and the height of them all."""
    inside = Canvas()
    for y, heading, seats in [
        (20, "Bid order", view["bid_order"]),
        (46, "Turn order", view["turn_order"]),
    ]:
        parts.label(inside, 0, y, heading)
        for place, seat in enumerate(seats):
            parts.badge(inside, 90 + 39 * place, y, seat)
    parts.label(inside, 0, 74, "Bag")
    for place, (tribe, letter) in enumerate(LETTERS.items()):
        inside.icon(icons.MEEPLES[letter], 90 + 39 * place, 74, 0.85)
        inside.text(101 + 39 * place, 75, str(view["bag"].get(tribe, 0)), 11)
    notes = [(note, _NOTE) for note in _turn(view["turn"])]
    top = _bid_track(inside, view, 92) if view["phase"] == "bidding" else 91
    height = top + 3 + parts.chips(inside, 0, top, _INSIDE, notes) + 4 * bool(notes)
    canvas = Canvas()
    parts.panel(canvas, 0, 0, _SIDE, height)
    canvas.spot("tracks", 0, 0, _SIDE, height)
    canvas.place(inside, PADDING, 0)
    return canvas, height


def _bid_track(canvas: Canvas, view: View, top: float) -> float:
    """Each slot with its price and any marker. Gives the height at which it ends."""
    markers, step = [*zip(view["bids"], view["turn_order"], strict=True)], _INSIDE / len(SLOTS)
    for place, price in enumerate(SLOTS):
        x, wide = round(step * place), round(step) - 4
        canvas.rect(x, top, wide, 44, rx=6, fill=PAPER, stroke=RULE)
        canvas.text(x + wide / 2, top + 10, str(price), 11, anchor="middle", bold=True)
        if markers and markers[0][0] == price:
            parts.badge(canvas, x + wide / 2, top + 30, markers.pop(0)[1])
        else:
            canvas.icon(parts.COIN, x + wide / 2, top + 30, opacity=0.35)
            canvas.spot(f"slot {price}", x, top, wide, 44)
    return top + 50


def _turn(turn: TurnView) -> list[str]:
    hand = {tribe: turn["hand"].count(letter) for tribe, letter in LETTERS.items()}
    notes = [f"in hand: {meeples}" for meeples in _counts(hand)]
    if tribe := turn["tribe"]:
        collected = parts.counted(turn["collected"], tribe)
        notes.append(f"collected {collected}" if turn["collected"] else f"landing: {tribe}")
    notes += [f"used {djinn}" for djinn in turn["used"] if djinn not in turn["pending"]]
    notes += [f"using {djinn}" for djinn in turn["pending"]]
    if turn["opponent"] is not None:
        notes.append(f"target: player {turn['opponent']}")
    if turn["draws"]:
        notes.append(f"{turn['draws']} to draw")
    notes += [f"sold {goods}" for goods in _counts(turn["sold"])]
    notes += [f"drew {djinn}" for djinn in turn["offer"] + turn.get("hidden_offer", [])]
    if turn["hidden_offer_count"] and "hidden_offer" not in turn:
        notes.append(f"drew {parts.counted(turn['hidden_offer_count'], 'hidden djinn')}")
    return notes


def _counts(counts: Mapping[str, int]) -> list[str]:
    return [f"{name} {TIMES}{n}" if n > 1 else name for name, n in counts.items() if n]


def _holdings(player: PlayerView, points: Mapping[str, int]) -> tuple[Canvas, float]:
    """What goes in a player's panel, and the height that the panel needs."""
    canvas = Canvas()
    for x, icon, count in [
        (10, parts.COIN, player["gold"]),
        (90, icons.MEEPLES["y"], player["viziers"]),
        (156, icons.MEEPLES["w"], player["elders"]),
        (224, icons.CAMEL, player["camels"]),
    ]:
        canvas.icon(icon, x, 51, fill=MUTED)
        canvas.text(x + 15, 52, str(count), 14, bold=True)
    items = [(cards, _CARD) for cards in _counts(player["cards"])]
    if "hidden_cards" in player:
        items += [(f"hidden {cards}", _HIDDEN) for cards in _counts(player["hidden_cards"])]
    elif player["hidden_count"]:
        items.append((parts.counted(player["hidden_count"], "hidden card"), _HIDDEN))
    items += [(djinn, _DJINN) for djinn in player["djinns"]]
    y = 70 + parts.chips(canvas, 0, 70, _INSIDE, items)
    sources = [f"{source} {count}" for source, count in points.items() if count]
    for line in wrap(sources, _INSIDE, 10, DOT):
        canvas.text(0, y + 8, line, 10, MUTED)
        y += 14
    canvas.spot("holdings", 0, 0, _INSIDE, y + 6)
    return canvas, y + 6
