"""Effects account for every change in the view, and are told in words."""

import itertools
import random
from collections import Counter

import pytest

import meeplekit as mk
from meeplekit import grand_carnival
from meeplekit.grand_carnival import cell_index
from reference.grand_carnival import Model
from support import offered, play, random_action

from .comparison import SETTINGS
from .drivers import DRIVERS
from .tables import AVENUES, fairground, table


def add(counts, name, more):
    counts[name] = counts.get(name, 0) + more
    if not counts[name]:
        del counts[name]


def replay(view, effect, deck):
    """Do to the view what the effect says, knowing no rule."""
    seat, tile = view["players"][effect.get("player", 0)], effect.get("tile")
    match effect["kind"]:
        case "deal_trick":
            view["tricks"].append({"name": effect["trick"], "claimed_by": [], "closed_to": []})
            view["tricks"].sort(key=lambda trick: deck.index(trick["name"]))
        case "deal_attraction":
            add(view["attractions"], effect["shape"], 1)
        case "turn_up":
            add(view["pile"], tile, -1)
            view["railyard"].append(tile)
            assert effect["position"] == len(view["railyard"]) + 1
        case "reshuffle":
            view.update(pile=view["discards"], discards={})
            assert effect["tiles"] == sum(view["pile"].values())
        case "cover" | "pass":
            seat["numbers_left"].remove(effect["number"])
            view["number"] = effect["number"]
        case "take_tile" if tile:
            view["tile"] = view["railyard"].pop(effect["position"] - 2)
            assert view["tile"] == tile
        case "draw_tile":
            add(view["pile"], tile, -1)
            view["tile"] = tile
        case "rotate":
            view["tile"] = tile
        case "lay":
            top, left = divmod(cell_index(effect["slot"]), 8)
            for row, cells in enumerate(tile.split("/"), top):
                seat["board"][row] = (
                    seat["board"][row][:left] + cells + seat["board"][row][left + 2 :]
                )
            view["tile"] = None
        case "refresh":
            view.update(
                railyard=[], discards=dict(Counter(view["discards"]) + Counter(effect["tiles"]))
            )
        case "take_attraction":
            add(view["attractions"], effect["shape"], -1)
            view["shape"] = effect["shape"]
        case "orient":
            view["orientation"] = effect["orientation"]
        case "build":
            seat["attractions"].append(
                {"shape": effect["shape"], "cells": effect["cells"], "tickets": 0}
            )
            seat["attractions"].sort(key=lambda built: cell_index(built["cells"][0]))
            view.update(shape=None, orientation=None)
        case "choose_guest":
            view["guest"] = effect["guest"]
        case "walk":
            start, *_, end = effect["route"]
            seat["entrances" if " " in start else "guests"].remove(start.split()[0])
            if end == "big top":
                seat["big_top"] += 1
            else:
                seat["guests"] = sorted([*seat["guests"], end], key=cell_index)
            view["guest"] = None
        case "ticket":
            [built] = [built for built in seat["attractions"] if built["cells"] == effect["cells"]]
            built["tickets"] += 1
            assert (built["shape"], built["tickets"]) == (effect["shape"], effect["tickets"])
        case "arrive":
            seat["entrances"] = effect["entrances"]
            view["guest_supply"] -= len(effect["entrances"])
        case "barker":
            seat["barkers"] = sorted([*seat["barkers"], effect["cell"]], key=cell_index)
            view["barker_supply"] -= 1
        case "claim" | "miss" as kind:
            [trick] = [trick for trick in view["tricks"] if trick["name"] == effect["trick"]]
            key = "claimed_by" if kind == "claim" else "closed_to"
            trick[key] = sorted([*trick[key], effect["player"]])
        case "end_turn":
            view.update(number=None, player=(effect["player"] + 1) % len(view["players"]))
        case "round":
            view.update(round=effect["round"], player=effect["player"])
            assert effect["day"] == grand_carnival.DAYS[effect["round"] - 1]
            for each in view["players"]:
                each["numbers_left"] = [1, 2, 3, 4, 5]
        case "game_over":
            view["player"] = None


def test_replaying_the_effects_gives_the_next_view():
    kinds = set()
    for setting, driver, players in [
        ("default", "uniform", 4),
        ("scarce", "gambler", 4),
        ("trading", "ticket_seller", 2),
        ("guest_tricks", "crowd", 3),
    ]:
        options, rng = {"players": players, **SETTINGS[setting]}, random.Random(0)
        game, model = mk.load_game("grand_carnival", **options), Model(**options)
        state, deck = game.new_initial_state(chance="explicit"), list(game.card_texts)
        while not state.is_terminal():
            if state.is_chance_node():
                text = state.action_to_string(random_action(state, rng))
            else:
                text = DRIVERS[driver](model, offered(state), rng)
            view = state.view(None)
            for effect in state.effects(state.string_to_action(text)):
                replay(view, effect, deck)
                kinds.add(effect["kind"])
            model.apply(text)
            assert view | {"phase": model.phase} == play(state, text).view(None), text
    assert len(kinds) == 26


MAZE = "wwww.... Gsww.... w11sww.. wwwsGw.. wswwws.. wsssBs.. wwGwww.. sswssw.."


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    "tricks", [[], ["diagonal_steps"], ["walk_on_sites"], ["pass_guests", "diagonal_steps"]]
)
def test_each_legal_move_has_a_shortest_route_that_keeps_the_rules(tricks, exact):
    state = table(fairground(MAZE), holding=tricks, options={"exact_steps": exact})
    ground, diagonal = state.fairground(0), "diagonal_steps" in tricks
    passable = ground.walkways | ground.free_sites * ("walk_on_sites" in tricks)
    passable &= ~ground.barkers & ~(ground.guests * ("pass_guests" not in tricks))
    for start, end, _ in state.guest_moves(4).tolist():
        walking, (*choices, last) = state.clone(), state.guest_actions(4, start, end)
        walking.apply_actions(choices)
        route = walking.effects(last)[0]["route"]
        assert (f"move {route[0]}", f"to {route[-1]}") == (
            state.action_to_string(choices[1]),
            state.action_to_string(last),
        )
        assert len(set(route)) == len(route) and (4 if exact else 1) <= len(route) - 1 <= 5
        if not exact and max(start, end) < 64:
            assert (
                not grand_carnival.reachable(start, passable, len(route) - 2, diagonal) >> end & 1
            )
        for here, there in itertools.pairwise(route):
            if there == "big top":
                assert here.endswith("8")
            elif here.endswith("entrance"):
                assert there == {"left": "c1", "right": "f1"}[here.split()[0]]
                assert passable >> cell_index(there) & 1
            else:
                assert (
                    grand_carnival.reachable(cell_index(here), passable, 1, diagonal)
                    >> cell_index(there)
                    & 1
                )


def told(state, *texts):
    state = state.with_chance("explicit")
    ahead, actions = state.clone(), []
    for text in texts:
        actions.append(ahead.string_to_action(text))
        ahead.apply_action(actions[-1])
    return state.describe(actions)


def test_a_walk_is_told_with_its_whole_way_and_its_tickets():
    state = table(fairground("s1w2swss s1wsswss sswsswss sswsswss", entrances=["left"]))
    assert told(state, "number 4", "move left entrance", "to c4", "barker f4") == (
        "Player 0 covers the 4; walks a guest from the left entrance by c1, c2 and c3 to c4; "
        "gains 2 tickets, for the i2 at b4 and the i1 at d4; admits 2 new guests; "
        "puts a barker on f4."
    )


def test_tiles_and_attractions_are_told():
    state = table(fairground("sswsswss sswsswss"), railyard=["ss/sw"] * 4)
    assert told(state, "number 3", "take 2", "lay a8", "draw ww/ws") == (
        "Player 0 covers the 3; takes ss/sw from position 2; lays ss/sw on a8. "
        "The railyard gains ww/ws."
    )
    assert told(state, "number 1", "take 1", "draw sw/sw", "lay a8", "keep") == (
        "Player 0 covers the 1; draws sw/sw blind; lays sw/sw on a8; keeps the railyard."
    )
    assert told(state, "number 2", "build i2") == "Player 0 covers the 2; takes the attraction i2."
    assert told(state, "number 2", "build i2", "orient x/x", "place a2") == (
        "Player 0 covers the 2; builds i2 on a2 and a1."
    )


def test_a_new_round_is_told_by_its_day():
    state = table(fairground(AVENUES, numbers_left=[]), fairground(AVENUES, numbers_left=[1]))
    assert told(state, "number 1", "build i1", "place a1").endswith("on a1. Wednesday begins.")


def test_each_trick_has_its_text_even_one_of_your_own():
    card = {"requirement": "foundations", "at_least": 1, "ability": "diagonal_steps"}
    game = mk.load_game("grand_carnival", components={"tricks": {"early": card}})
    assert game.card_texts["early"] == "Needs 1 foundation tile. Guests may step diagonally."
    assert game.card_texts["walk_on_sites"] == (
        "Needs 3 tickets on one attraction. Guests may walk and stop on bare construction sites."
    )
    assert len(set(game.card_texts.values())) == 7
