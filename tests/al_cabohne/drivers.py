"""Ways to play that reach the rare rules, and a model that notes which rules fired.

A driver takes the reference model and a `random.Random`, and returns the text of an action.
`compare` plays one game on both sides; a longer soak calls it with more seeds.
"""

import random
from collections import Counter

import meeplekit as mk
from reference.al_cabohne import TERMINAL, Model
from reference.al_cabohne.components import BOX
from reference.al_cabohne.gifts import card_names
from reference.al_cabohne.harvest import harvest_value
from support import lockstep, play


def by_weight(weight):
    """The driver that draws fairly and picks actions in proportion to `weight(position, words)`."""

    def driver(model, rng):
        weights = model.chance_outcomes() or {
            text: weight(model.position, text.split()) for text in model.legal_actions()
        }
        return rng.choices(list(weights), list(weights.values()))[0]

    return driver


@by_weight
def uniform(position, words):
    return 1


@by_weight
def farmer(position, words):
    """Grows big fields, and buys the third."""
    fields = position.player.fields
    match words:
        case ["buy", *_]:
            return 10
        case ["harvest", bean]:
            return 1 if harvest_value(bean, fields[bean]) == 4 else 1e-3 / fields[bean] ** 4
        case ["plant", bean, *_]:
            return 100 if bean in fields else 0.1
        case ["give", *_]:
            return 0.05
    return 1


@by_weight
def spendthrift(position, words):
    """Empties the hand."""
    return {"plant": 100, "give": 100, "harvest": 5}.get(words[0], 1)


@by_weight
def hoarder(position, words):
    """Keeps cards in the hand for as long as it can."""
    match words:
        case ["plant", _] | ["give", _, _]:
            return 1e-3
        case ["harvest", _]:
            return 1e-4
    return 1


def streaky(model, rng):
    """Stacks the deck so that the same beans keep coming: sales in the set-up, long chains."""
    position = model.position
    likely = [boss.bean for boss in position.bosses] + position.discards[-1:]
    likely += [card.bean for card in position.player.hand[-1:]]
    draws = [f"draw {bean}" for bean in likely]
    draws = [text for text in draws if text in model.chance_outcomes()]
    if draws and rng.random() < 0.85:
        return rng.choice(draws)
    return farmer(model, rng)


DRIVERS = {
    "uniform": uniform,
    "farmer": farmer,
    "spendthrift": spendthrift,
    "hoarder": hoarder,
    "streaky": streaky,
}

VARIANTS = [
    {},
    {"hand_size": 1},
    {"hand_size": 10},
    {"opener_plants": True},
    {"reveal": "cards"},
    {"mafia_gifts": True},
    {"protect_single_cards": True},
    {
        "hand_size": 7,
        "opener_plants": True,
        "reveal": "cards",
        "mafia_gifts": True,
        "protect_single_cards": True,
    },
]
OPTIONS = [{"players": players, **variant} for players in (2, 1) for variant in VARIANTS]
# The other ways to make a new deck and to end.
DECK_RULES = [{"rules": "summary"}, {"new_deck": "turned"}, {"run_out": "last_card"}]


def short_deck(options, rng):
    """Fields for `mk.position` with most cards turned to coins, so that reshuffles come at once.

    From a full box the discards are all but never empty at a reshuffle, and the players all but
    never catch up with the mafia.
    """
    cards = list(Counter(BOX).elements())
    rng.shuffle(cards)
    names = ("al", "don", "joe")[: 4 - options["players"]]
    bosses = {name: {bean: 1} for name, bean in zip(names, rng.sample(list(BOX), 3), strict=False)}
    for (bean,) in bosses.values():
        cards.remove(bean)
    hands = [[cards.pop() for _ in range(rng.randint(0, 5))] for _ in range(options["players"])]
    deck = Counter(cards.pop() for _ in range(rng.randint(0, 14)))
    share = (len(cards) + rng.randint(0, 3)) // (options["players"] + 1)
    return {
        "turn": rng.choice([3, 4]),
        "bosses": bosses,
        "players": [{"hand": hand, "coins": share} for hand in hands],
        "mafia_coins": len(cards) - share * len(hands),
        "discards": [],
        "deck": dict(deck),
    }


def compare(options, driver, seed, short=False):
    """Play a game on the engine and the model in lockstep, from the box or from a `short_deck`.

    Gives the rules that fired, with the players' actions counted under "decision".
    """
    game = mk.load_game("al_cabohne", **options)
    if short:
        fields = short_deck(options, random.Random(seed))
        start = mk.position(game, fields, seed=seed, chance="explicit")
        model = WatchedModel.from_view(start.view(None), **options)
    else:
        start = game.new_initial_state(chance="explicit")
        model = WatchedModel(**options)

    def choose(model, _, rng):
        return driver(model, rng)

    texts = lockstep(game, model, seed, choose=choose, start=start, draw=choose)
    end = play(start, *texts)
    assert end.mafia_score() == model.mafia_score(), f"seed {seed}"
    assert end.returns() == model.returns(), f"seed {seed}"
    return model.fired


class WatchedModel(Model):
    """A model that counts, in `fired`, the rules that its game has used."""

    def __init__(self, **options):
        super().__init__(**options)
        self.fired = Counter()

    def apply(self, text):
        position = self.position
        phase, run_outs, discards = position.phase, position.run_outs, len(position.discards)
        growing = [boss for boss in position.bosses if boss.bean]
        rules = list(self.rules_chosen(text.split()))
        super().apply(text)

        rules += [f"{boss.name} sells" for boss in growing if not boss.bean]
        rules += [f"sale in {phase}" for boss in growing if not boss.bean]
        if position.run_outs > run_outs + 1:
            rules.append("no discards to shuffle")
        elif run_outs < position.run_outs < 3:
            rules.append(f"reshuffle in {position.phase}")
        elif phase == "reveal" and len(position.discards) < discards:
            rules.append("discard chain")
        if position.run_outs == 3 and position.phase == "cultivate":
            rules.append("end in the reveal")
        if self.current_player() == TERMINAL:
            rules += self.rules_of_the_end(phase)
        self.fired.update(rules)

    def rules_chosen(self, words):
        position = self.position
        hand, fields = position.player.hand, position.player.fields
        if words[0] != "draw":
            yield "decision"
        if position.phase == "draw" and not hand:
            yield "empty hand"
        match words:
            case ["harvest", bean]:
                yield f"harvest in {position.phase}"
                yield f"harvest for {harvest_value(bean, fields[bean])}"
                if any(f"harvest {other}" not in self.legal_actions() for other in fields):
                    yield "single card protected"
            case ["buy", *_]:
                yield "third field"
            case ["pay", "tribute"]:
                owed = [fields[boss.bean] for boss in position.bosses if boss.bean in fields]
                yield f"tribute to {len(owed)}"
                if 1 in owed:
                    yield "tribute of a last card"
            case ["give", _, "pile", *_]:
                yield "free gift of a pile"
            case ["give", nth, bean]:
                yield "owed gift" if position.phase == "gift" else "free gift of a card"
                if nth != "1st":
                    yield "gift of a later copy"
                if hand[card_names(hand).index(f"{nth} {bean}")].deck < position.run_outs < 3:
                    yield "gift of an old card"
            case ["end", "turn"] if position.phase == "gift":
                yield "no card suits"
            case ["plant", _] if hand[0].deck == 0 and position.run_outs == 2:
                yield "card held through two reshuffles"

    def rules_of_the_end(self, phase):
        if phase == "draw":
            yield "end in the draw"
        if self.position.table:
            yield "piles lost"
        yield {0: "mafia wins", 1: "players win"}.get(sum(self.returns()), "tie with the mafia")
