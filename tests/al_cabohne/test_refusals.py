"""A refusal names a rule that the action really breaks, as the reference model has it."""

import random

import pytest

import meeplekit as mk
from reference.al_cabohne import Model, gifts, planting
from reference.al_cabohne.components import BOX
from support import play

from .drivers import DRIVERS
from .positions import position

# The steps in which each kind of action has its turn, and what the other steps ask for instead.
STEPS = {
    "plant": {"plant", "plant_second"},
    "plant pile": {"leftovers", "cultivate"},
    "discard pile": {"leftovers"},
    "pay": {"tribute"},
    "reveal": {"plant_second", "before_reveal"},
    "start": {"cultivate"},
    "end": {"cultivate", "gift", "before_draw"},
    "give pile": {"cultivate"},
    "give": {"gift"},
}
TASKS = {
    "leftovers": "must first plant or discard the leftover piles",
    "tribute": "must first pay tribute, or harvest to avoid it",
    "plant": "must first plant the front card of their hand",
    "plant_second": "may now plant one more card, or reveal",
    "before_reveal": "has no more hand cards to plant this turn, and is to reveal",
    "cultivate": "is now cultivating the revealed piles",
    "gift": "must give {} a hand card, if one suits him",
    "before_draw": "may now only harvest, buy a field or end the turn",
}


def listed(beans):
    *others, last = [bean for bean in BOX if bean in beans] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def rules(table, text):
    """(name, whether the action breaks it, the reason to give) for each rule that bears on it."""
    player, who, words = table.player, f"player {table.active}", text.split()
    fields, phase = player.fields, table.phase
    kind = f"{words[0]} pile" if "pile" in words else words[0]
    bean = next((word for word in words if word in BOX), None)
    grower, empty = table.boss_growing(bean), [boss.name for boss in table.empty_bosses()]
    task = f"{who} {TASKS[phase].format(*empty, '')}"
    is_free_gift = kind == "give" and phase == "cultivate" and table.options.mafia_gifts
    if kind in STEPS and not is_free_gift:
        yield f"not in {phase}", phase not in STEPS[kind], task
    if "pile" in words:
        yield "no pile", bean not in table.table, f"no {bean} pile is on the table"
    if words[0] == "plant":
        full = f"{who}'s fields grow {listed(fields)}; harvest one first"
        yield "no field", not planting.has_place(player, bean), full
    taken = f"{grower and grower.name} grows {bean}, and no two bosses grow one bean"
    match kind:
        case "harvest":
            yield "no crop", bean not in fields, f"{who} grows no {bean}"
            single = table.options.protect_single_cards and fields[bean] == 1 < max(fields.values())
            yield "protected", single, "a field of one card is protected while another holds more"
        case "buy":
            coins = len(player.coins)
            yield "bought", player.third_field, f"{who} already has three fields"
            yield "too poor", coins < 4, f"it costs 4 coins, and {who} has {coins}"
        case "plant":
            front = [card.bean for card in player.hand[:1]]
            yield "not in front", front != [bean], f"that is not the front card of {who}'s hand"
        case "discard pile":
            yield "no leftover", phase != "leftovers", "only leftovers can be discarded"
        case "give pile":
            needs = "piles go to bosses only with the option mafia_gifts"
            yield "no option", not table.options.mafia_gifts, needs
            boss = next((boss for boss in table.bosses if boss.name == words[-1]), None)
            yield "no joe", boss is None, "joe is only in the solo game"
            if boss:
                yield "other crop", boss.bean not in (None, bean), f"{boss.name} grows {boss.bean}"
                yield "other boss", grower not in (None, boss), taken
        case "give":
            held = " ".join(words[1:]) in gifts.card_names(player.hand)
            yield "not held", not held, f"{who} holds no such card"
            yield "bean taken", phase == "gift" and grower, taken
            yield "no taker", not (grower or empty), f"no boss grows {bean}, and none is empty"
        case "start" | "end" if phase == "cultivate":
            left = f"a solo player may leave no pile, and the table has {listed(table.table)}"
            yield "solo piles", table.solo and table.table, left
            owed = gifts.gift_may_be_owed(table)
            yield (
                "gift due",
                kind == "end" and owed,
                f"{[*empty, ''][0]} is empty; start gifts first",
            )
            yield (
                "no gift due",
                kind == "start" and not owed,
                "no gift is due; end the turn instead",
            )
        case "end" if phase == "gift":
            yield "a card suits", gifts.owed_gifts(table), task


def reasons_at(state, model):
    """Try the actions, and give the names of the rules that the refusals named."""
    named, legal = set(), state.legal_actions()
    for action in range(state.game.num_distinct_actions()):
        text = state.action_to_string(action)
        if "th " in text:
            continue  # Later copies are refused as the third is.
        broken = {why: name for name, breaks, why in rules(model.position, text) if breaks}
        assert bool(broken) != (action in legal), text
        if broken:
            with pytest.raises(mk.IllegalAction) as refusal:
                state.child(action)
            reason = str(refusal.value).removeprefix(f"cannot {text}: ")
            assert reason in broken, f"{text} in {state.phase()}"
            named.add(broken[reason])
    return named


def reasons_given(options, driver, seed):
    """`reasons_at` each decision of a game."""
    game, model, rng = mk.load_game("al_cabohne", **options), Model(**options), random.Random(seed)
    state, named = game.new_initial_state(chance="explicit"), set()
    while not state.is_terminal():
        if not state.is_chance_node():
            named |= reasons_at(state, model)
        text = DRIVERS[driver](model, rng)
        model.apply(text)
        play(state, text)
    return named


def test_each_refusal_names_a_rule_that_is_broken():
    named = reasons_given({}, "farmer", 0) | reasons_given({"rules": "published"}, "farmer", 1)
    named |= reasons_given({"players": 1}, "farmer", 2)
    # A pile of a boss's bean lies on the table only after a gift from the hand.
    rare = position("cultivate", {"mafia_gifts": True}, table={"french": 1}, bosses={"al": {}})
    named |= reasons_at(rare, Model.from_view(rare.view(None), mafia_gifts=True))
    assert named == {f"not in {phase}" for phase in TASKS} | {
        *("no pile", "no field", "no crop", "protected", "bought", "too poor", "not in front"),
        *("no leftover", "no option", "no joe", "other crop", "other boss", "not held"),
        *("bean taken", "no taker", "solo piles", "gift due", "no gift due", "a card suits"),
    }
