"""Effects account for every change in a view, and are told in words."""

import copy
import random
from collections import Counter

import pytest

import meeplekit as mk
from reference.al_cabohne import Model
from support import play

from .drivers import DRIVERS, short_deck
from .positions import position


def add(counts, bean, cards):
    counts[bean] = counts.get(bean, 0) + cards
    if not counts[bean]:
        del counts[bean]


def sell(view, effect):
    bean, cards, coins = effect["bean"], effect["cards"], effect["coins"]
    add(view["coin_cards"], bean, coins)
    view["discards"] += [bean] * (cards - coins)


def take_from_hand(seat, place, deck):
    bean = seat["hand"].pop(place)
    seat["hand_size"] -= 1
    if deck <= len(seat["old_cards"]):
        add(seat["old_cards"][deck - 1], bean, -1)
    return bean


def replay(view, effect):
    """Do to the whole position's view what the effect says, knowing no rule."""
    seat = view["players"][effect.get("player", 0)]
    bean, cards = effect.get("bean"), effect.get("cards", 1)
    target = view["bosses"].get(effect.get("boss"), view["table"])
    match effect["kind"]:
        case "draw" | "reveal" as kind:
            add(view["deck"], bean, -1)
            view["deck_size"] -= 1
            del view.get("deck_order", [])[:1]
            if kind == "reveal":
                add(target, bean, 1)
            else:
                seat["hand"].append(bean)
                seat["hand_size"] += 1
        case "chain":
            assert [view["discards"].pop() for _ in range(cards)] == [bean] * cards
            add(target, bean, cards)
        case "plant":
            deck = next((n for n, old in enumerate(seat["old_cards"], 1) if old), 3)
            assert take_from_hand(seat, 0, deck) == bean
            add(seat["fields"], bean, 1)
        case "plant_pile":
            add(view["table"], bean, -cards)
            add(seat["fields"], bean, cards)
        case "discard_pile":
            add(view["table"], bean, -cards)
            view["discards"] += [bean] * cards
        case "tribute":
            add(seat["fields"], bean, -1)
            add(target, bean, 1)
        case "give_pile":
            add(view["table"], bean, -cards)
            add(target, bean, cards)
        case "give_card":
            assert take_from_hand(seat, effect["place"], effect["deck"]) == bean
            add(target, bean, 1)
        case "harvest":
            add(seat["fields"], bean, -cards)
            sell(view, effect)
            seat["coins"] += effect["coins"]
            if not seat["third_field"]:
                seat["last_coins"] = (seat["last_coins"] + [bean] * effect["coins"])[-4:]
        case "sale":
            add(target, bean, -cards)
            sell(view, effect)
            view["mafia_coins"] += effect["coins"]
        case "buy_field":
            seat.update(third_field=True, last_coins=[], coins=seat["coins"] - len(effect["beans"]))
            view["discards"] += effect["beans"]
            for coin in effect["beans"]:
                add(view["coin_cards"], coin, -1)
        case "run_out":
            view["run_outs"] = effect["run_outs"]
            for holder in view["players"] if effect["run_outs"] < 3 else []:
                old = sum(sum(counts.values()) for counts in holder["old_cards"])
                holder["old_cards"].append(dict(Counter(holder["hand"][old:])))
        case "new_deck":
            view.update(deck=dict(Counter(view["discards"])), deck_size=cards)
            if effect["turned"]:
                view["deck_order"] = view["discards"]
            view["discards"] = []
        case "turn":
            view.update(turn=effect["turn"], active=effect["player"])
        case "game_over":
            view["phase"] = "over"


def pieces(view):
    """A view less the step of the turn, and less `known_cards`, which repeats part of a hand."""
    seats = [{**seat, "known_cards": None} for seat in view["players"]]
    return {**view, "players": seats, "phase": view["phase"] == "over", "drawn": None}


def test_replaying_the_effects_gives_the_next_view():
    kinds = set()
    for seed, (driver, options) in enumerate(
        [
            ("farmer", {}),
            ("streaky", {"players": 1}),
            ("hoarder", {"rules": "summary", "hand_size": 10}),
            ("uniform", {"rules": "published"}),
            *[("short", {"players": 2, "rules": "summary"}), ("short", {"players": 2})] * 10,
        ]
    ):
        rng, game = random.Random(seed), mk.load_game("al_cabohne", **options)
        state = game.new_initial_state(chance="explicit")
        if driver == "short":
            state = mk.position(game, short_deck(options, rng), seed, chance="explicit")
        model = Model.from_view(state.view(None), **options)
        while not state.is_terminal():
            text, view = DRIVERS.get(driver, DRIVERS["uniform"])(model, rng), state.view(None)
            for effect in state.effects(state.string_to_action(text)):
                replay(view, copy.deepcopy(effect))
                kinds.add(effect["kind"])
            model.apply(text)
            assert pieces(view) == pieces(play(state, text).view(None)), f"seed {seed}: {text}"
    assert len(kinds) == 16


def told(state, *texts, player=None):
    ahead, actions = state.clone(), []
    for text in texts:
        actions.append(ahead.string_to_action(text))
        ahead.apply_action(actions[-1])
    return state.describe(actions, player)


def test_a_description_gives_the_cards_revealed_and_the_mafias_sales():
    bosses = {"al": {"blue": 7}, "don": {"fire": 2}}
    state = position("tribute", fields={"blue": 3, "fire": 1}, bosses=bosses, discards=[])
    draws = [f"draw {bean}" for bean in ("fire", "blue", "puff", "puff", "kidney")]
    assert told(state, "pay tribute", "reveal", *draws, "plant blue pile", "harvest blue") == (
        "Player 0 pays a tribute of 1 blue to Al. Al sells 8 blue for 3 coins. "
        "Player 0 pays a tribute of 1 fire to Don. "
        "The deck reveals 1 fire for Don, 1 blue, 2 puff and 1 kidney. The discards add 5 blue. "
        "Player 0 plants 6 blue from the table; harvests 8 blue for 3 coins."
    )


def test_a_description_hides_the_opponents_draws():
    state = position("gift", hand=["fire", "fire"], bosses={"al": {}})
    turn, gift = (
        ("give 2nd fire", "draw blue", "draw puff"),
        "Player 0 gives Al 1 fire from the hand",
    )
    assert told(state, *turn, player=0) == f"{gift}; draws blue and puff."
    assert told(state, *turn, player=1) == f"{gift}; draws 2 cards."


@pytest.mark.parametrize(
    ("options", "text", "public", "place"),
    [
        ({}, "give 1st fire", "give fire from deck 1", None),
        ({}, "give 2nd fire", "give fire from deck 2", None),
        ({}, "give 3rd fire", "give fire from the hand", None),
        ({"new_deck": "turned"}, "give 1st fire", "give fire from deck 1", None),
        ({"new_deck": "turned"}, "give 2nd fire", "give 2nd fire", 2),
        ({"new_deck": "turned"}, "give 3rd fire", "give 3rd fire", 3),
    ],
)
def test_what_the_opponent_sees_of_a_gift(options, text, public, place):
    me = {"old_cards": [{"blue": 1, "fire": 1}, {"fire": 1}]}
    state = position(
        "gift", options, hand=["blue", "fire", "fire", "fire"], me=me, bosses={"al": {}}, run_outs=2
    )
    gift = state.string_to_action(text)
    assert [state.public_text(gift, player) for player in (0, 1)] == [text, public]
    assert state.effects(gift, 1)[0]["place"] == place


@pytest.mark.parametrize(
    ("new_deck", "public", "bean"), [("shuffled", "draw ?", None), ("turned", "draw fire", "fire")]
)
def test_what_the_opponent_sees_of_a_draw(new_deck, public, bean):
    state = position("draw", {"new_deck": new_deck}, deck={"fire": 3}, run_outs=1)
    fire = state.string_to_action("draw fire")
    assert [state.public_text(fire, player) for player in (0, 1)] == ["draw fire", public]
    assert state.effects(fire, 1) == [{"kind": "draw", "player": 0, "bean": bean}]
