"""A refusal names a rule that the action really breaks, as the reference model has it."""

import random

import pytest

import meeplekit as mk
from reference.grand_carnival import Model
from reference.grand_carnival.components import SHAPES, SIZE
from reference.grand_carnival.fairground import quarter_turns
from reference.grand_carnival.grid import cell_name, cell_named, drawing_of, fits, orientations
from reference.grand_carnival.guests import BIG_TOP, place_name, place_named
from support import offered, play, random_action

from .comparison import SETTINGS
from .drivers import DRIVERS

# The first words of each step's actions, and what it asks for instead of any other.
STEPS = {
    "number": ("number pass", "cover a number"),
    "action": ("take build move", "take a tile, build an attraction or move a guest"),
    "rotate": ("rotate", "rotate the tile"),
    "lay": ("lay", "lay the tile"),
    "refresh": ("refresh keep", "refresh the railyard or keep it"),
    "orient": ("orient", "orient the attraction"),
    "place": ("place", "place the attraction"),
    "walk": ("to", "say where the guest goes to"),
    "barker": ("barker no", "place a barker or no barker"),
}
NOWHERE = "fits nowhere on the free construction sites"


def contents(fair, cell):
    built = {cell for attraction in fair.attractions for cell in attraction.cells}
    things = {"a guest": fair.guests, "a barker": fair.barkers, "an attraction": built}
    things |= {"a walkway": fair.walkways, "a construction site": fair.sites}
    thing = next((thing for thing, cells in things.items() if cell in cells), "an empty slot")
    return f"{thing} at {cell_name(cell)}"


def steps(model):
    fewest = model.number if model.walks.exact_steps else 1
    most = model.number + len(model.fair.barkers)
    return f"{fewest} to {most} steps" if fewest < most else f"{most} step{'s' * (most > 1)}"


def rules(model, text):
    """(name, whether the action breaks it, the reason to give) for each rule that bears on it."""
    fair, number, (verb, _, rest) = model.fair, model.number, text.partition(" ")
    verbs, task = STEPS[model.phase]
    if verb == "rotate":
        why = "needs the ability turn_foundations: a tile is laid as it comes"
        yield "no ability", "turn_foundations" not in fair.abilities, why
    if verb not in verbs.split():
        yield f"not in {model.phase}", True, f"is out of turn: player {model.seat} must now {task}"
        return
    match verb:
        case "pass":
            can_act = any(any(model._actions_at(n)) for n in fair.numbers_left)
            yield "can act", can_act, "is only for a player with no action at any unused number"
        case "number":
            yield "covered", int(rest) not in fair.numbers_left, "is already covered this round"
            why = "has no action: no slot is empty, no attraction fits and no guest can move"
            yield "no action", not any(model._actions_at(int(rest))), why
        case "take":
            yield "board full", not fair.empty_slots(), "needs an empty slot"
            yield "too far", int(rest) > number, f"needs the number {rest} or higher, not {number}"
        case "build":
            size = SIZE[rest]
            yield "too big", size > number, f"needs the number {size} or higher, not {number}"
            yield "sold out", not model.on_offer[rest], "needs one on offer, and there is none"
            yield "no room", not model._fitting(rest), NOWHERE
        case "move":
            start = place_named(rest)
            yield "no guest", start not in fair.guests | fair.waiting, "finds no guest there"
            why = f"leads nowhere: that guest has no move of {steps(model)}"
            yield "stuck", not model.walks.ends(fair, start, number), why
        case "rotate":
            why = f"is not a turn of the tile in hand: {model.tile} does not become {rest}"
            yield "other tile", rest not in quarter_turns(model.tile), why
        case "lay":
            why = f"needs an empty slot, but {rest} has a tile"
            yield "slot taken", cell_named(rest) not in fair.empty_slots(), why
        case "orient":
            figure = {drawing_of(each): each for each in orientations(SHAPES[model.shape])}.get(
                rest
            )
            yield "other shape", not figure, f"is not an orientation of the {model.shape} in hand"
            yield "no room this way", figure and not any(fits(figure, fair.free_sites())), NOWHERE
        case "place":
            (row, column), (top, left) = cell_named(rest), min(model.figure)
            cells = [(row + down - top, column + across - left) for down, across in model.figure]
            inside = [cell for cell in cells if min(cell) >= 0 and max(cell) < 8]
            yield (
                "edge",
                inside != cells,
                f"puts {drawing_of(model.figure)} over the edge of the board",
            )
            for cell in inside:
                yield "covers", cell not in fair.free_sites(), f"covers {contents(fair, cell)}"
        case "to":
            end, start = place_named(rest), model.guest
            yield "stays", end == start, "goes nowhere: a guest must end on another cell"
            sites = fair.free_sites() if "walk_on_sites" in fair.abilities else set()
            if end not in {BIG_TOP, *fair.vacant_walkways(), *sites}:
                yield "no place", True, f"ends on {contents(fair, end)}"
            else:
                way = f"no open path of {steps(model)} leads there from {place_name(start)}"
                why = f"is out of reach: {way}"
                yield "out of reach", end not in model.walks.ends(fair, start, number), why
        case "barker":
            why = f"needs a vacant walkway, not {contents(fair, cell_named(rest))}"
            yield "not vacant", cell_named(rest) not in fair.vacant_walkways(), why


def reasons_given(setting, driver, seed):
    """Try some actions throughout a game, and give the names of the rules that refusals named."""
    options, rng, named = SETTINGS[setting], random.Random(seed), set()
    game, model = mk.load_game("grand_carnival", **options), Model(**options)
    state, blocks = game.new_initial_state(chance="explicit"), game.action_layout().values()
    while not state.is_terminal():
        if state.is_chance_node():
            choice = state.action_to_string(random_action(state, rng))
        else:
            choice, legal = DRIVERS[driver](model, offered(state), rng), state.legal_actions()
            # One of each block, and more of those that have their turn.
            counts = [24 if set(block) & set(legal) else 1 for block in blocks]
            for block, count in zip(blocks, counts, strict=True):
                for action in rng.sample(block, min(count, len(block))):
                    named |= reason_given(state, model, action)
        model.apply(choice)
        play(state, choice)
    return named


def reason_given(state, model, action):
    text = state.action_to_string(action)
    broken = {why: name for name, breaks, why in rules(model, text) if breaks}
    if not broken:
        assert action in state.legal_actions(), text
        return set()
    with pytest.raises(mk.IllegalAction) as refusal:
        state.child(action)
    reason = str(refusal.value).removeprefix(f"{text} ")
    assert reason in broken, f"{text} in {state.phase()}"
    return {broken[reason]}


def test_each_refusal_names_a_rule_that_is_broken():
    named = reasons_given("summary", "uniform", 0) | reasons_given("trading", "gambler", 1)
    named |= reasons_given("roaming", "crowd", 2)
    assert named == {f"not in {phase}" for phase in STEPS} | {
        *("can act", "covered", "no action", "board full", "too far", "too big", "sold out"),
        *("no room", "no guest", "stuck", "no ability", "other tile", "slot taken", "other shape"),
        *("no room this way", "edge", "covers", "stays", "no place", "out of reach", "not vacant"),
    }
