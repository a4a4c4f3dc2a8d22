"""The order of play: which step is asked, what it offers, and what follows it."""

from itertools import pairwise

from . import deck, gifts, harvest, planting

STEPS = (
    "leftovers",
    "tribute",
    "plant",
    "plant_second",
    "before_reveal",
    "reveal",
    "cultivate",
    "gift",
    "before_draw",
    "draw",
)
NEXT_STEP = dict(pairwise(STEPS))


def is_unfinished(position):
    """Whether the present step still has something to ask or to draw."""
    match position.phase:
        case "setup":
            return position.empty_bosses()
        case "deal":
            return deck.undealt_players(position)
        case "leftovers":
            return position.table
        case "tribute":
            return planting.bosses_owed(position)
        case "plant" | "plant_second":
            return position.player.hand
        case "before_reveal" | "before_draw":
            return harvest.free_actions(position)
        case "reveal":
            return not deck.reveal_is_complete(position)
        case "cultivate":
            return position.table or (position.options.mafia_gifts and position.player.hand)
        case "gift":
            return gifts.gift_may_be_owed(position)
        case "draw":
            return position.drawn < 2


def finish_step(position):
    match position.phase:
        case "setup":
            position.phase = "deal"
        case "deal":
            position.turn = 1
            position.phase = "plant" if position.options.opener_plants else "before_reveal"
        case "reveal":
            deck.chain_discards(position)
            position.phase = "cultivate"
        case "draw":
            position.drawn = 0
            position.turn += 1
            position.active = (position.active + 1) % len(position.players)
            position.phase = "leftovers"
        case step:
            position.phase = NEXT_STEP[step]


def run_on(position):
    """Go on to the next decision, the next card drawn or the end of the game."""
    while position.phase != "over":
        if deck.has_stopped(position):
            position.phase, position.drawn = "over", 0
        elif not is_unfinished(position):
            finish_step(position)
        elif position.phase not in deck.DRAWING_PHASES or deck.supply_card(position):
            return
        elif position.phase == "reveal" and not deck.has_stopped(position):
            finish_step(position)
        else:
            position.phase, position.drawn = "over", 0


def step_actions(position):
    """The present step's own actions, without the harvests and the third field."""
    match position.phase:
        case "leftovers":
            discards = [f"discard {bean} pile" for bean in position.table]
            return planting.pile_plantings(position) + discards
        case "tribute":
            return ["pay tribute"]
        case "plant":
            return planting.front_card_plantings(position)
        case "plant_second":
            return [*planting.front_card_plantings(position), "reveal"]
        case "before_reveal":
            return ["reveal"]
        case "cultivate":
            actions = planting.pile_plantings(position)
            if position.options.mafia_gifts:
                actions += gifts.free_gifts(position)
            if not (position.solo and position.table):
                actions.append("start gifts" if gifts.gift_may_be_owed(position) else "end turn")
            return actions
        case "gift":
            return gifts.owed_gifts(position) or ["end turn"]
        case "before_draw":
            return ["end turn"]


def apply(position, text):
    match text.split():
        case ["draw", bean]:
            deck.draw(position, bean)
        case ["harvest", bean]:
            harvest.harvest(position, bean)
        case ["buy", "third", "field"]:
            harvest.buy_third_field(position)
        case ["plant", bean, "pile"]:
            planting.plant_pile(position, bean)
        case ["discard", bean, "pile"]:
            planting.discard_pile(position, bean)
        case ["pay", "tribute"]:
            planting.pay_tribute(position)
            position.phase = "plant"
        case ["plant", _]:
            planting.plant_front_card(position)
            position.phase = NEXT_STEP[position.phase]
        case ["reveal"]:
            position.phase = "reveal"
        case ["give", bean, "pile", "to", boss]:
            gifts.give_pile(position, bean, boss)
        case ["give", nth, bean]:
            gifts.give_card(position, f"{nth} {bean}")
        case ["start", "gifts"]:
            position.phase = "gift"
        case ["end", "turn"]:
            position.phase = "draw"
        case _:
            raise ValueError(f"no such action: {text!r}")
    run_on(position)
