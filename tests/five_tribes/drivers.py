"""Games of the engine against the reference model, steered towards the rare rules.

`compare(driver, options, seed)` plays one; a soak calls it with as many seeds as it likes.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

import meeplekit as mk
from reference.five_tribes import Model, check_conserved
from reference.five_tribes import components as box
from support import lockstep

EVERY_OPTION = [
    {"players": players, "finish_round": finish_round, "optional_claim": optional_claim}
    for players in (2, 3, 4)
    for finish_round in (True, False)
    for optional_claim in (False, True)
]


class Driver(NamedTuple):
    """`weigh(table, text)` says how much the players like an action. `rigs` alter the deal."""

    weigh: Callable
    rigs: tuple = ()


def liking(weights):
    """Weigh an action by the first key that its text starts with."""

    def weigh(table, text):
        return next((weight for start, weight in weights.items() if text.startswith(start)), 1)

    return weigh


uniform = liking({})
_killer = liking({"land assassin": 30, "land elder": 5, "use iblis": 60, "use": 4, "summon": 5})
hoarder = liking({"land merchant": 30, "bid 0": 30, "buy": 30, "use sloar": 30, "sell": 0.03})
_conjurer = liking({"use": 5, "summon": 20, "land elder": 4, "land builder": 3, "bid 0": 5})


def killer(table, text):
    if text.startswith("kill"):
        if "of player" in text:
            return 15 if "Iblis" in table.turn.pending else 1
        return 1 if table.fired[f"Kandicha's {text.split()[1]}"] else 10
    if "Iblis" in table.mover.djinns:
        if text.startswith("lift"):
            return 30 if table.piles[int(text.split()[1])]["assassin"] else 1
        if " paying " in text and not any(name in text for name in ("iblis", "hagis", "lamia")):
            return 0.05  # Save for the kill.
    return _killer(table, text)


def settler(table, text):
    if text.startswith("land"):
        _, tribe, _, end = text.split()
        pile = table.piles[int(end)]
        return 30 if pile[tribe] == pile.total() and int(end) not in table.owners else 1
    return _conjurer(table, text)


def conjurer(table, text):
    if text.startswith("land elder") and "sacred" in table.tiles[int(text.split()[-1])]:
        return 50
    return _conjurer(table, text)


def spendthrift(table, text):
    if text.startswith("bid"):
        return 100 ** box.SLOTS.index(int(text.split()[1]))
    if text.startswith("land builder"):
        return 0.001
    # Even seats keep goods to fund a forced bid; odd seats are to be caught with nothing.
    shunned = ("land merchant", "buy") if table.seat % 2 else ("sell",)
    return 0.001 if text.startswith(shunned) and table.phase != "bidding" else 1


def piler(table, text):
    """Feed the tallest pile, and lift it only when it is a tower."""
    heights = [pile.total() for pile in table.piles]
    tallest = max(box.GRID, key=lambda tile: (heights[tile], -box.distance(tile, 14)))
    verb, last = text.split()[0], text.split()[-1]
    if verb == "lift":
        gap = box.distance(int(last), tallest)
        if not gap:
            return 1000 if max(heights) >= 10 else 0.001
        return 30 if gap < heights[int(last)] else 1
    if verb == "drop":
        return 0.01 ** box.distance(box.STEPS[table.turn.at][last], tallest)
    if verb == "land":
        if int(last) == table.turn.at:
            return 100
        return {0: 0.01, 1: 30}.get(box.distance(int(last), tallest), 1)
    return 1


def share_out_djinns(table, rng):
    """Hand out all but a few, of which some are discards, and the means to use them."""
    djinns = sorted(table.djinn_deck | table.djinn_row)
    rng.shuffle(djinns)
    table.djinn_row = {djinns.pop()}
    table.djinn_deck = {djinns.pop() for _ in range(rng.randint(0, 4))}
    table.djinn_discards = {djinns.pop() for _ in range(rng.randint(0, 2))}
    for djinn in djinns:
        rng.choice(table.players).djinns.add(djinn)
    for pile in table.piles:
        if rng.random() < 0.5:
            rng.choice(table.players).meeples["elder"] += pile.pop("elder", 0)
    for _ in range(table.deck["fakir"]):
        _deal_card(table, rng, "fakir")


def arm_one_player(table, rng):
    """Put the djinns that work together in the same hands, and give them viziers to kill."""
    team = {"Iblis", "Kandicha", "Bouraq", "Hagis", "Enki", "Lamia"} - table.djinn_row
    table.djinn_deck -= team
    table.djinn_discards -= team
    for player in table.players:
        player.djinns -= team
    rng.choice(table.players).djinns |= team
    for pile in rng.sample(table.piles, 15):
        rng.choice(table.players).meeples["vizier"] += pile.pop("vizier", 0)


def thin_the_deck(table, rng):
    """Leave at most three cards in the pile, and few discards."""
    cards = sorted(table.deck.elements())
    rng.shuffle(cards)
    for card in cards[rng.randint(0, 3) :]:
        if rng.random() < 0.1:
            table.deck[card] -= 1
            table.discards[card] += 1
        else:
            _deal_card(table, rng, card)
    kept = rng.randint(1, len(table.row))
    rng.choice(table.players).known_cards.update(table.row[kept:])
    del table.row[kept:]


def use_up_pieces(table, rng):
    """Leave only a few camels, palms and palaces."""
    free = rng.sample(box.GRID, len(box.GRID))
    for seat, player in enumerate(table.players):
        left = rng.randint(1, 3)
        table.owners |= {free.pop(): seat for _ in range(player.camels - left)}
        player.camels = left
    # Thin piles are the ones that get emptied, and so claimed.
    for tile in free:
        for tribe in rng.sample(list(box.MEEPLES), 2):
            table.bag[tribe] += table.piles[tile].pop(tribe, 0)
    for piece, supply in box.PIECES.items():
        table.pieces[piece] = rng.choices(box.GRID, k=supply - rng.randint(0, 1))


def raise_towers(table, rng):
    """Heap most of the meeples on one to three tiles."""
    towers = rng.sample(box.GRID, rng.randint(1, 3))
    for tile in box.GRID:
        if tile not in towers and rng.random() < 0.7:
            table.piles[rng.choice(towers)].update(table.piles[tile])
            table.piles[tile].clear()


def _deal_card(table, rng, card):
    player = rng.choice(table.players)
    table.deck[card] -= 1
    (player.hidden_cards if rng.random() < 0.2 else player.known_cards)[card] += 1


DRIVERS = {
    "uniform": Driver(uniform),
    "conjurer": Driver(conjurer),
    "spendthrift": Driver(spendthrift),
    "hoarder": Driver(hoarder),
    "piler": Driver(piler),
    "djinns": Driver(conjurer, (share_out_djinns,)),
    "killers": Driver(killer, (share_out_djinns, arm_one_player)),
    "empty decks": Driver(hoarder, (share_out_djinns, thin_the_deck)),
    "last pieces": Driver(settler, (share_out_djinns, use_up_pieces)),
    "towers": Driver(piler, (share_out_djinns, raise_towers)),
}


def rigged_deal(rigs, options, seed):
    """A whole position: a deal, altered by `rigs`."""
    rng = random.Random(seed)
    model = Model(**options)
    while outcomes := model.chance_outcomes():
        model.apply(rng.choices(list(outcomes), outcomes.values())[0])
    for rig in rigs:
        rig(model.table, rng)
    return model.view(None)


def compare(driver, options, seed, start=None):
    """Play a game in lockstep, from the state `start` if there is one.

    Gives a count of each rule that fired, and of "decisions": steps with a choice of actions.
    """
    weigh, rigs = DRIVERS[driver]
    game = mk.load_game("five_tribes", **options)
    if start is None and rigs:
        start = mk.position(game, rigged_deal(rigs, options, seed), seed=0)
    model = Model.from_view(start.view(None), **options) if start else Model(**options)

    def choose(model, texts, rng):
        if len(texts) > 1:
            model.table.note("decisions")
        return rng.choices(texts, [weigh(model.table, text) for text in texts])[0]

    lockstep(game, model, seed, choose, start)
    check_conserved(model.view(None), options)
    return model.table.fired
