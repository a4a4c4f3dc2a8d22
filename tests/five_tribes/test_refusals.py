"""Each refusal's reason, checked on the reference model's table.

A reason is listed with the actions that it may be given for, and with the fact that it states.
"""

import re
from collections import Counter

import pytest

import meeplekit as mk
from five_tribes.samples import steps
from five_tribes.tables import SPARE, all_djinns_but, arrive, auction, position
from reference.five_tribes import Model, djinns, paths, phases, tiles, tribes
from reference.five_tribes import components as box
from secrecy import refusals
from support import offered, play

NAMES = {djinn.lower(): djinn for djinn in box.DJINNS}
TASKS = {
    "bidding": "bid",
    "landing": "choose where",
    "sowing": "drop",
    "claiming": "claim",
    "builders": "build",
    "assassins": "kill",
    "sale": "sell",
}
#: The first words of the actions that a phase takes.
VERBS = {
    "bidding": "bid sell pass",
    "lifting": "lift pass use",
    "landing": "land",
    "sowing": "drop",
    "claiming": "claim pass",
    "builders": "build use",
    "assassins": "kill pass use",
    "tile action": "place buy summon pass use",
    "sale": "sell end use",
}


class Case:
    """An illegal action on a table."""

    def __init__(self, table, text):
        self.table, self.turn, self.mover = table, table.turn, table.mover
        self.text, self.words = text, text.split()
        self.numbers = [int(number) for number in re.findall(r"\d+", text)]
        self.thing = self.words[1] if self.words[1:] else None
        self.djinn, self.payment = NAMES.get(self.thing), text.partition(" paying ")[2]
        self.fakirs = self.numbers[-1] if " with " in text else 0
        self.tile = self.numbers[-1] if self.numbers else None
        self.ground = None if self.turn.end is None else table.tiles[self.turn.end]

    def is_task(self, task):
        pending, phase = self.turn.pending - {"Iblis"}, self.table.phase
        if pending:
            targets = f"target a tile for {' and '.join(sorted(pending))}"
            return task.startswith("keep" if "Sibittis" in pending else targets)
        if phase == "lifting":
            return task.startswith("pass" if paths.is_dead(self.table) else "lift")
        if phase == "tile action":
            piece = tiles.piece_due(self.table)
            return task.startswith(f"place a {piece}" if piece else "take the tile's")
        return task.startswith(TASKS[phase])

    def is_out_of_step(self):
        verb, pending = self.words[0], self.turn.pending
        if "Iblis" in pending:
            return verb not in ("kill", "pass")
        if pending:
            return verb != ("keep" if "Sibittis" in pending else "target")
        return verb not in VERBS[self.table.phase].split()

    def opponent(self):
        return (self.table.seat + self.numbers[0]) % len(self.table.players)

    def step(self):
        return box.STEPS[self.turn.at].get(self.words[2])

    def can_walk(self):
        return paths.can_land(self.turn.at, None, self.turn.hand.total(), self.tile, 1, 1)

    def has_match(self):
        turn, standing = self.turn, self.table.piles[self.tile][self.thing]
        steps, in_hand = turn.hand.total(), turn.hand[self.thing]
        return paths.can_land(turn.at, None, steps, self.tile, in_hand, standing)

    def still_lands(self):
        turn, here = self.turn, self.step()
        same = self.thing == turn.tribe
        standing = self.table.piles[turn.end][turn.tribe] + (same and here == turn.end)
        steps, in_hand = turn.hand.total() - 1, turn.hand[turn.tribe] - same
        return paths.can_land(here, turn.at, steps, turn.end, in_hand, standing)

    def is_near(self, kind):
        return any(self.table.tiles[tile] == kind for tile in box.AROUND[self.tile])

    def bid_price(self):
        return box.SLOTS[box.SLOTS.index(self.numbers[0]) - self.fakirs]

    def tile_offers(self):
        """The first words of the action that the landing tile has."""
        if self.ground in tiles.PIECE_OF:
            return f"place {tiles.PIECE_OF[self.ground]}"
        return "buy" if self.ground in tiles.MARKETS else "summon"


def open_tiles(case, meeples):
    return djinns._open_tiles(case.table, meeples)


# (actions, reason, fact). The fact is handed the case and the reason's groups. ME is the mover.
REASONS = [
    ("", "is not possible now: ME is to (.*)", lambda c, t: c.is_task(t) and c.is_out_of_step()),
    ("pass", "ME must (.*)", lambda c, task: c.is_task(task) and bool(phases.choices(c.table))),
    ("bid 0", "all three zero slots are taken", lambda c: c.table.bids.count(0) == 3),
    ("bid [^0]", "that slot is taken", lambda c: c.numbers[0] in c.table.bids),
    ("bid .* with", "ME does not own Kumarbi", lambda c: "Kumarbi" not in c.mover.djinns),
    ("bid|build", r"ME has (\d+) fakirs?", lambda c, n: n == c.mover.fakirs() < c.fakirs),
    (
        "bid",
        r"costs (\d+) gold; ME has (\d+)",
        lambda c, price, gold: c.bid_price() == price > gold == c.mover.gold,
    ),
    ("lift", "the tile is empty", lambda c: not c.table.piles[c.tile].total()),
    (
        "lift",
        "no sowing of that pile ends on .*",
        lambda c: c.table.piles[c.tile].total() and c.tile not in paths.liftable(c.table),
    ),
    ("land|drop", r"no (\w+) is in hand", lambda c, it: it == c.thing and not c.turn.hand[it]),
    (
        "land",
        r"no (\w+) would be there to match",
        lambda c, it: it == c.thing and c.can_walk() and not c.has_match(),
    ),
    (
        "land",
        r"no path of (\d+) steps? from tile (\d+) ends there",
        lambda c, n, start: (n, start) == (c.turn.hand.total(), c.turn.at) and not c.can_walk(),
    ),
    ("drop", "that is off the board", lambda c: c.step() is None),
    ("drop", "a step may not go straight back", lambda c: c.step() == c.turn.came_from),
    (
        "drop",
        r"the (\w+) could then not land on tile (\d+)",
        lambda c, *landing: landing == (c.turn.tribe, c.turn.end) and not c.still_lands(),
    ),
    (
        "kill .* on",
        r"no (\w+) is there",
        lambda c, it: it == c.thing and not c.table.piles[c.tile][it],
    ),
    (
        "kill .* on",
        r"the range needs (\d+) fakirs?; ME has (\d+)",
        lambda c, needed, held: (
            box.distance(c.turn.end, c.tile) - c.turn.collected == needed > held == c.mover.fakirs()
        ),
    ),
    (
        "kill",
        r"Iblis's second victim must be on tile (\d+)",
        lambda c, tile: tile == c.turn.target and not c.text.endswith(f" on {tile}"),
    ),
    (
        "kill",
        r"Iblis's second victim must be held by player (\d)",
        lambda c, seat: seat == c.turn.opponent and (" on " in c.text or c.opponent() != seat),
    ),
    (
        "kill .* of",
        r"there are only (\d) players",
        lambda c, n: c.numbers[0] >= n == len(c.table.players),
    ),
    (
        "kill .* of",
        r"player (\d) has no (\w+)",
        lambda c, seat, it: (
            (seat, it) == (c.opponent(), c.thing) and not c.table.players[seat].meeples[it]
        ),
    ),
    (
        "kill .* of",
        r"Boaz protects player (\d)",
        lambda c, seat: seat == c.opponent() and "Boaz" in c.table.players[seat].djinns,
    ),
    (
        "place|buy|summon",
        r"the sowing ended on tile (\d+) \((.*)\)",
        lambda c, *tile: tile == (c.turn.end, c.ground) and not c.text.startswith(c.tile_offers()),
    ),
    ("place palm|use enki", "no palm is left", lambda c: not c.table.pieces_left("palm")),
    ("place palace|use bouraq", "no palace is left", lambda c: not c.table.pieces_left("palace")),
    (
        "buy",
        r"it costs (\d) gold; ME has (\d)",
        lambda c, price, gold: tiles.MARKETS[c.ground][0] == price > gold == c.mover.gold,
    ),
    ("buy cards", "a small market sells one card", lambda c: c.ground == "small market"),
    (
        "buy card ",
        "a large market sells two cards",
        lambda c: c.ground == "large market" and len(c.table.row) > 1,
    ),
    ("buy", r"the row has (\d) cards?", lambda c, n: n == len(c.table.row) < c.numbers[-1]),
    ("summon", "(.*) is not face up", lambda c, it: it == c.djinn and it not in c.table.djinn_row),
    (
        "summon|use",
        r"ME has (\d+) elders? and (\d+) fakirs?",
        lambda c, *held: (
            held == (c.mover.meeples["elder"], c.mover.fakirs())
            and not c.table.can_pay(c.payment, held[1])
        ),
    ),
    ("sell", r"ME has no (\w+)", lambda c, it: it == c.thing and not c.mover.cards()[it]),
    (
        "sell",
        "only a bidder who can pay for no slot may sell",
        lambda c: (
            not c.turn.sold and any(text.startswith("bid") for text in phases.choices(c.table))
        ),
    ),
    (
        "sell",
        "a sale goes through the goods in order: (.*)",
        lambda c, order: order.index(c.thing) < max(map(order.index, c.turn.sold)),
    ),
    ("use", "ME does not own (.*)", lambda c, it: it == c.djinn and it not in c.mover.djinns),
    ("use", "(.*) has been used this turn", lambda c, it: it == c.djinn and it in c.turn.used),
    (
        "use echidna",
        "she serves only while builders are paid",
        lambda c: c.table.phase != "builders",
    ),
    ("use iblis", "he serves only while assassins act", lambda c: c.table.phase != "assassins"),
    (
        "use iblis",
        "no victim would be in range",
        lambda c: not tribes.kills(c.table, c.mover.fakirs() - (c.payment == "fakir")),
    ),
    ("use anun-nak", "the bag is empty", lambda c: not c.table.bag.total()),
    ("use (leta|utug)", "no camel is left", lambda c: not c.mover.camels),
    ("use (anun-nak|leta|utug)", "no tile suits", lambda c: not open_tiles(c, c.djinn == "Utug")),
    (
        "use (hagis|lamia)",
        "no (palace|palm) is being placed",
        lambda c, piece: (
            djinns.RELOCATORS[piece] == c.djinn
            and not c.turn.pending
            and not (c.table.phase == "tile action" and tiles.piece_due(c.table) == piece)
        ),
    ),
    (
        "use sibittis",
        "nothing is left to draw",
        lambda c: not c.table.djinn_deck | c.table.djinn_discards,
    ),
    (
        "keep",
        "Sibittis did not draw (.*)",
        lambda c, it: it == c.djinn and it not in c.turn.offer | c.turn.hidden_offer,
    ),
    (
        "target",
        "it must have no meeple, camel, palm or palace",
        lambda c: c.turn.pending & {"Anun-Nak", "Leta"} and c.tile not in open_tiles(c, False),
    ),
    (
        "target",
        "it must have meeples, and no camel, palm or palace",
        lambda c: c.turn.pending == {"Utug"} and c.tile not in open_tiles(c, True),
    ),
    (
        "target",
        "it must be an? (village|oasis)",
        lambda c, kind: djinns.BUILDERS[min(c.turn.pending)][1] == kind != c.table.tiles[c.tile],
    ),
    (
        "target",
        "it must be a neighbour of an? (village|oasis)",
        lambda c, kind: djinns.BUILDERS[min(c.turn.pending)][1] == kind and not c.is_near(kind),
    ),
    (
        "target",
        "it must be a neighbour of the landing tile",
        lambda c: c.turn.pending < {"Hagis", "Lamia"} and c.tile not in box.AROUND[c.turn.end],
    ),
]


def situations():
    """One state for each mix of step, actions on offer and tile; and some rare ones."""
    found = {}
    for state, _ in steps():
        if not state.is_chance_node():
            view = state.view(None)
            turn, verbs = view["turn"], {text.split()[0] for text in offered(state)}
            ground = turn["end"] is not None and view["tiles"][turn["end"]][:8]
            begun = turn["came_from"] is None, turn["target"] is None, bool(turn["sold"])
            found[view["phase"], ground, begun, *turn["pending"], *sorted(verbs)] = state
    iblis = {"djinns": ["Iblis"], "elders": 1}
    yield from found.values()
    yield arrive("rr", 7, iblis, {"djinns": ["Boaz"], "viziers": 1})
    second_kill = "use iblis paying elder", "kill elder of player +1"
    yield play(arrive("rr", 7, iblis, {"elders": 2}), *second_kill)
    yield position({"djinns": ["Sibittis"], "elders": 2}, {"djinns": all_djinns_but("Sibittis")})
    piles = ["yyyy"] * 4 + ["wwww"] * 5 + ["gggggg", "bbbbbb", "rrrrrr"] * 3
    yield position({"djinns": ["Anun-Nak"], "cards": {"fakir": 1}}, meeples=dict(enumerate(piles)))
    yield arrive("yy", 7, {"gold": 2, "djinns": ["Sloar"], "cards": {"fakir": 1}}, others=SPARE)
    yield arrive("yy", 7, row=["fish"])
    yield auction({"gold": 4, "cards": {"fish": 1}})
    yield play(auction(), "bid 0", "bid 0", "bid 0")
    yield arrive("rr", 0, {"djinns": ["Iblis"], "cards": {"fakir": 1}}, others={**SPARE, 3: "w"})
    yield play(arrive("rr", 7, iblis, others={**SPARE, 8: "yw"}), second_kill[0], "kill elder on 8")
    for pair in (["Enki", "Lamia"], ["Bouraq", "Hagis"]):
        uses = [f"use {djinn.lower()} paying elder" for djinn in pair]
        yield play(position({"djinns": pair, "elders": 2}), *uses)
    builder = {"djinns": ["Bouraq", "Enki", "Leta", "Sloar"], "elders": 2, "cards": {"fakir": 1}}
    spent = {"palms": [0] * 12, "palaces": [0] * 10}
    yield arrive("yy", 8, builder | {"tiles": list(range(11, 22))}, **spent)


def test_each_refusal_states_the_rule_that_forbids_the_action():
    given = Counter()
    for state in situations():
        table = Model.from_view(state.view(None), **state.game.options).table
        me = f"player {table.seat}"
        reasons = [(re.compile(row[1].replace("ME", me)), row) for row in REASONS]
        for action, refusal in refusals(state).items():
            text = state.action_to_string(action)
            reason = refusal.removeprefix(f"{text} ").removeprefix("is not allowed: ")
            for pattern, (actions, _, fact) in reasons:
                if (found := pattern.fullmatch(reason)) and re.match(actions, text):
                    stated = [int(part) if part.isdigit() else part for part in found.groups()]
                    assert fact(Case(table, text), *stated), f"{refusal}\n{state}"
                    given[fact] += 1
                    break
            else:
                pytest.fail(f"no rule is known for: {refusal}")
    unmet = [reason for _, reason, fact in REASONS if not given[fact]]
    assert not unmet, "\n".join(unmet)


def test_a_landing_out_of_reach_is_not_blamed_on_its_meeples():
    state = play(position(meeples={14: "y", 15: "y"}), "lift 14")
    with pytest.raises(mk.IllegalAction, match="no path of 1 step from tile 14 ends there"):
        play(state, "land vizier on 0")
