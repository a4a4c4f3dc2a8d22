"""Typed positions, refusals, observations, the text board and what search knows."""

import tomllib

import numpy as np
import pytest

import meeplekit as mk
from meeplekit.grand_carnival import SHAPES, cell_index
from support import offered, play, walk

from .tables import ALL_SITES, AVENUES, after, fairground, table

GAME = mk.load_game("grand_carnival")
CORNER = fairground("ss1wssss sw1wsGBs", tickets={1: 1})
CLAIM = {"name": "walk_on_sites", "claimed_by": [0]}


def position(seed=1, game=GAME, **fields):
    return mk.position(game, fields, seed=seed)


def mine(**fields):
    return {"players": [{**CORNER, **fields}]}


def test_an_empty_position_is_a_fresh_deal():
    view, start = position().view(0), GAME.new_initial_state(seed=1).view(0)
    for key in ["phase", "round", "player", "guest_supply", "barker_supply", "players"]:
        assert view[key] == start[key]
    assert (len(view["tricks"]), len(view["railyard"]), sum(view["pile"].values())) == (3, 4, 80)
    assert sum(view["attractions"].values()) == 25
    assert position(seed=1) == position(seed=1) != position(seed=2)


def test_what_is_left_out_allows_for_what_is_on_the_boards():
    view = position(**mine(big_top=3), railyard=["ss/sw"] * 3 + ["ww/ws"]).view(0)
    assert (view["guest_supply"], view["barker_supply"]) == (30 - 4 - 1 - 3, 4)
    assert view["attractions"]["i2"] == 4
    assert (view["pile"]["ss/sw"], view["pile"]["sw/sw"]) == (6 - 3 - 2, 6 - 1)


def test_a_turned_tile_is_taken_from_the_pattern_that_it_can_have_come_from():
    game = mk.load_game("grand_carnival", components={"foundations": {"sw/ww": 0}})
    board = fairground("sw...... ww......")
    assert sum(position(game=game, players=[board]).view(0)["pile"].values()) == 78 - 4 - 1


@pytest.mark.parametrize(
    ("fields", "player", "numbers"),
    [
        ({"round": 2}, 1, [[1, 2, 3, 4, 5], [1, 2, 3, 4, 5]]),
        ({"player": 1}, 1, [[2, 3, 4, 5], [1, 2, 3, 4, 5]]),
        ({"players": [{"numbers_left": [3]}]}, 0, [[3], [5]]),
        ({"players": [{}, {"numbers_left": [4, 1]}]}, 1, [[5], [1, 4]]),
        ({"players": [{"numbers_left": [2]}, {"numbers_left": [1, 3]}]}, 1, [[2], [1, 3]]),
        ({"phase": "action", "number": 4}, 0, [[1, 2, 3, 5], [1, 2, 3, 4, 5]]),
        ({"phase": "action", "number": 4, "players": [{"numbers_left": []}]}, 0, [[], [5]]),
        ({"phase": "over"}, None, [[], []]),
    ],
)
def test_the_turn_follows_from_the_numbers(fields, player, numbers):
    view = position(**fields).view(0)
    assert (view["player"], [seat["numbers_left"] for seat in view["players"]]) == (player, numbers)


def test_empty_entrances_imply_that_the_guests_have_run_out():
    assert position(**mine(entrances=[])).view(0)["guest_supply"] == 0


def test_a_typed_position_reads_the_same_in_any_letter_case():
    typed = tomllib.loads("""
        Tricks = ["Walk on sites"]
        [[Players]]
        Board = ["........", "........", "........", "........", "........", "........",
                 "SS SW SS SS", "SW SW SW WS"]
        Attractions = [{Cells = ["C1", "C2"], Tickets = 1}]
        Guests = ["F1"]
        Barkers = [" G1"]
    """)
    view = position(**typed).view(0)
    assert view["players"] == position(**mine()).view(0)["players"]
    assert view["tricks"] == [{"name": "walk_on_sites", "claimed_by": [], "closed_to": []}]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (mine(board=["........"] * 7), r"players\[0\]\.board: must have 8 items"),
        (mine(board=["........"] * 7 + ["ssx....."]), r"board\[7\]: must be 8 of s"),
        (mine(board=["........"] * 7 + ["ss......"]), r"board: the slot a2 is partly empty"),
        (mine(attractions=[{"cells": ["c1", "d1"]}]), r"\[0\]\.cells: covers a walkway at d1"),
        (mine(attractions=[{"cells": ["a3"]}]), r"covers an empty slot at a3"),
        (mine(attractions=[{"cells": ["a1"]}] * 2), r"\[1\]\.cells: covers an attraction at a1"),
        (mine(attractions=[{"cells": ["a1", "c1"]}]), r"cells: is disconnected"),
        (mine(attractions=[{"cells": ["h2", "a1"]}]), r"cells: is disconnected"),
        (mine(attractions=[{"cells": ["a1"], "tickets": 2}]), r"tickets: must be 0 to 1, not 2"),
        (mine(attractions=[{"cells": ["a1"], "shape": "i2"}]), r"shape: the cells make .* i1"),
        (mine(guests=["a1"]), r"guests: cannot stand on a construction site at a1"),
        (mine(guests=["g1"]), r"guests: cannot stand on a barker at g1"),
        (mine(guests=["f1", "F1"]), r"guests\[1\]: is given twice"),
        ({**mine(barkers=["a1"]), "tricks": [CLAIM]}, r"barkers: cannot stand on a construction"),
        (mine(big_top=26), r"players: have 31 guests, but the game has 30"),
        ({**mine(), "barker_supply": 5}, r"barker_supply: must be 0 to 4, not 5"),
        ({**mine(entrances=[]), "guest_supply": 2}, r"guest_supply: must be 0 while"),
        ({**mine(), "attractions": {"i2": 5}}, r"attractions: makes 6 attractions of size 2"),
        ({"attractions": {"x5": 2}}, r"attractions: makes 2 .* x5, but the box has 1"),
        ({"players": [{}] * 3}, r"players: must have 0 to 2 items"),
        ({"players": [{"numbers_left": [1]}, {"numbers_left": [1, 2, 3]}]}, r"fit no turn"),
        ({"railyard": ["ss/sw"]}, r"railyard: must have 4 items, not 1"),
        ({"pile": {"ss/sw": 85}}, "pile: makes more tiles than the 84"),
        ({"pile": {"ss/sw": 6}}, r"pile: .* makes 10, but 32 empty slots and the railyard need 36"),
        ({"tricks": ["pass_guests"] * 2}, r"tricks\[1\]: is given twice"),
        ({"tricks": [{**CLAIM, "closed_to": [0]}]}, r"closed_to: holds a seat that is also"),
        ({"tricks": [{"name": "pass_guests", "closed_to": [0]}]}, r"closes only after"),
        ({"tricks": [{**CLAIM, "claimed_by": [2]}]}, r"claimed_by\[0\]: must be 0 to 1"),
        ({"tile": "ss/sw"}, r"tile: does not belong to the phase 'number'"),
        ({"phase": "action"}, r"number: is missing"),
        ({"phase": "lay", "number": 1}, r"tile: is missing"),
        ({"phase": "over", "round": 6}, r"round: must be 7"),
        ({"phase": "deal", "round": 2}, r"phase: in the deal nothing has been played"),
        ({"phase": "deal", "railyard": ["ss/sw"]}, r"drawn in that order"),
        ({"phase": "refresh", "number": 2}, r"number: must be 1 for a refresh"),
        ({"phase": "rotate", "number": 1, "tile": "ss/sw"}, r"needs the ability"),
        ({"phase": "orient", "number": 3, "shape": "t4"}, r"number: is less than the size"),
        ({"phase": "orient", "number": 4, "shape": "t4"}, r"shape: fits nowhere"),
        ({"phase": "place", "number": 2, "orientation": "xx"}, r"orientation: fits nowhere"),
        ({"phase": "walk", "number": 2, "guest": "c4"}, r"guest: no guest is there"),
        ({"phase": "walk", "number": 2, "guest": "left entrance"}, r"guest: cannot move"),
        ({"phase": "barker", "number": 2}, r"a vacant walkway"),
        ({"phase": "draw", "number": 1, "players": [fairground(ALL_SITES)]}, r"an empty slot"),
        (
            {"phase": "action", "number": 1, "attractions": {}, "players": [fairground(ALL_SITES)]},
            r"number: the player has no action at that number",
        ),
        (
            {"phase": "action", "number": 1, "players": [{"numbers_left": [1]}]},
            r"number: is covered, so it cannot be in the numbers_left of player 0",
        ),
    ],
)
def test_an_impossible_position_is_refused_by_key(fields, message):
    with pytest.raises(mk.InvalidInput, match=message):
        position(**fields)


def test_a_position_may_not_bring_a_trick_that_the_options_leave_out():
    game = mk.load_game("grand_carnival", tricks=["pass_guests"])
    with pytest.raises(mk.InvalidInput, match="the game's option tricks does not name"):
        position(game=game, tricks=["walk_on_sites"])


@pytest.mark.parametrize(
    ("played", "text", "reason"),
    [
        ([], "number 1", "is already covered this round"),
        ([], "pass", "is only for a player with no action at any unused number"),
        ([], "take 1", "is out of turn: player 0 must now cover a number"),
        (["number 2"], "take 3", "needs the number 3 or higher, not 2"),
        (["number 2"], "build v3", "needs the number 3 or higher, not 2"),
        (["number 5"], "build i3", "needs one on offer, and there is none"),
        (["number 5"], "build x5", "fits nowhere on the free construction sites"),
        (["number 2"], "move d1", "finds no guest there"),
        (["number 2"], "move f1", "leads nowhere: that guest has no move of 1 to 3 steps"),
        (["number 2", "take 2"], "lay a2", "needs an empty slot, but a2 has a tile"),
        (["number 2", "build i2"], "orient xxx", "is not an orientation of the i2 in hand"),
        (["number 2", "build i2", "orient xx"], "place h2", "puts xx over the edge of the board"),
        (["number 2", "build i2", "orient xx"], "place b2", "covers an attraction at c2"),
        (["number 2", "build i2", "orient x/x"], "place f2", "covers a guest at f1"),
    ],
)
def test_a_refusal_says_why(played, text, reason):
    offer = {"i2": 1, "v3": 1, "x5": 1}
    state = after(table({**CORNER, "numbers_left": [2, 5]}, attractions=offer), *played)
    before = state.clone()
    with pytest.raises(mk.IllegalAction) as refusal:
        play(state, text)
    assert (str(refusal.value), state) == (f"{text} {reason}", before)


@pytest.mark.parametrize(
    ("end", "reason"),
    [
        ("c3", "goes nowhere: a guest must end on another cell"),
        ("b3", "ends on a construction site at b3"),
        ("c5", "is out of reach: no open path of 1 step leads there from c3"),
        ("big top", "is out of reach: no open path of 1 step leads there from c3"),
    ],
)
def test_a_refused_walk_says_why(end, reason):
    state = after(table(fairground(AVENUES, guests=["c3"])), "number 1", "move c3")
    with pytest.raises(mk.IllegalAction, match=f"^to {end} {reason}$"):
        play(state, f"to {end}")


def test_the_order_of_building_leaves_no_trace():
    built = [{"cells": ["a1", "a2"]}, {"cells": ["b2"], "tickets": 1}, {"cells": ["c1", "c2"]}]
    one, other = (position(**mine(attractions=order)) for order in (built, built[::-1]))
    assert (one, one.key()) == (other, other.key())


def test_how_the_same_cells_are_divided_is_part_of_the_position():
    across, down = [["a1", "b1"], ["a2", "b2"]], [["a1", "a2"], ["b1", "b2"]]
    one, other = (
        table(fairground(ALL_SITES, attractions=[{"cells": cells} for cells in pair]))
        for pair in (across, down)
    )
    assert one.key() != other.key()
    assert not np.array_equal(one.observation(0), other.observation(0))


def observed(state, player):
    observation = state.observation(player)
    return {
        name: observation[where].reshape(shape).tolist()
        for name, (where, shape) in state.game.observation_layout().items()
    }


def test_the_observation_says_what_the_manual_does():
    state = position(
        round=3,
        players=[{**CORNER, "entrances": ["right"], "big_top": 2, "numbers_left": [2, 3]}],
        tricks=["pass_guests", {**CLAIM, "closed_to": [1]}],
        railyard=["ss/sw", "sw/ww", "ww/ws", "ss/sw"],
        discards={"ws/ww": 2},
        attractions={"i1": 3, "v3": 1},
    )
    seen = observed(play(state, "number 3", "build v3", "orient xx/x."), 1)
    planes = [set(np.flatnonzero(plane)) for plane in seen["boards"][1]]
    cells = ["a2 b2 e2 f2 g2 h2 a1 e1 h1", "d2 b1 d1 f1 g1", "c2 c1", "", "c2", "c2", "f1", "g1"]
    assert planes == [set(map(cell_index, names.split())) for names in cells]
    assert not np.any(seen.pop("boards")[0])
    assert sum(seen.pop("pile")) == sum(state.view(0)["pile"].values())

    def one_hot(length, index):
        return [int(place == index) for place in range(length)]

    assert seen == {
        "entrances": [[1, 1], [0, 1]],
        "big_top": [0, 2],
        "numbers_left": [[0, 0, 0, 1, 1], [0, 1, 0, 0, 0]],
        "ticketed": [[0, 0, 0, 0, 0], [0, 1, 0, 0, 0]],
        "claims": [[[0, 0, 0], [1, 0, 0]], [[1, 0, 0], [0, 0, 0]]],
        "tricks": [one_hot(14, 1), one_hot(14, 5), [0] * 14],
        "railyard": [[1, 1, 1, 0, 1], [1, 0, 0, 0, 1], [0, 0, 0, 1, 1], [1, 1, 1, 0, 1]],
        "discards": [0, 0, 2] + [0] * 13,
        "attractions": [3] + [0] * 20,
        "supply": [24, 4],
        "round": [3],
        "start_player": [0, 1],
        "player": [0, 1],
        "phase": one_hot(13, 9),
        "number": one_hot(5, 2),
        "tile": [0] * 4,
        "shape": one_hot(21, list(SHAPES).index("v3")),
        "orientation": [[1, 1, 0, 0, 0], [1, 0, 0, 0, 0]] + [[0] * 5] * 3,
        "guest": [0] * 66,
    }


def test_the_observation_shows_the_tile_or_the_guest_in_hand():
    start = table(fairground("sswsswss sswsswss"), railyard=["ws/ss"] * 4)
    assert observed(after(start, "number 2", "take 2"), 0)["tile"] == [0, 1, 1, 1]
    guest = observed(after(start, "number 2", "move right entrance"), 0)["guest"]
    assert guest == [0] * 65 + [1]


def test_the_text_board_shows_the_whole_table():
    state = position(
        round=3,
        players=[{**CORNER, "entrances": ["right"], "big_top": 2, "numbers_left": [2, 3]}],
        tricks=[{**CLAIM, "closed_to": [1]}],
        railyard=["ss/sw", "sw/ww", "ww/ws", "ss/sw"],
        attractions={"i1": 3, "v3": 1},
    )
    text = str(play(state, "number 3", "build v3"))
    assert text.split("\nPlayer 1")[0].splitlines() == [
        "The Grand Carnival, Tuesday, round 3 of 7: orient (number 3, v3)",
        "",
        "Railyard  1: 76 face down, 2: ss/sw, 3: sw/ww, 4: ww/ws, 5: ss/sw",
        "On offer  3 x i1",
        "Supply    guests 24, barkers 4, discarded tiles 0",
        "Tricks    walk_on_sites (held by 0, closed to 1): Needs 3 tickets on one",
        "          attraction. Guests may walk and stop on bare construction sites.",
        "",
        "Player 0 (to move)",
        "  +-^-^-^-^-^-^-^-^-+",
        "8 |                 |   numbers  2",
        "7 |                 |   big top  2",
        "6 |                 |   tickets  1",
        "5 |                 |   built    A 1/2",
        "4 |                 |",
        "3 |                 |",
        "2 | + + A . + + + + |",
        "1 | + . A . + @ ! + |",
        "  +-----^-----@-----+",
        "    a b c d e f g h",
    ]


def test_the_evaluation_of_a_half_made_turn_is_that_of_one_way_to_go_on():
    checked = set()
    for state in walk(GAME, 1, chance="explicit"):
        if state.phase() in ("deal", "number", "draw", "refresh", "refill", "over"):
            continue
        assert state.evaluate() in [state.child(a).evaluate() for a in state.legal_actions()]
        checked.add(state.phase())
    assert checked >= {"action", "lay", "orient", "place", "walk"}


def test_the_evaluation_rises_with_a_score_value():
    games = [
        mk.load_game("grand_carnival", components={"scoring": {"variety": points}})
        for points in (0, 22, 44, 100)
    ]
    none, usual, double, rich = (position(game=game).evaluate()[0] for game in games)
    assert none < usual < double < rich


def test_the_evaluation_follows_the_score_values():
    rich = mk.load_game("grand_carnival", components={"scoring": {"variety": 100}})
    assert position(game=rich).evaluate()[0] > position().evaluate()[0] + 30


def test_the_evaluation_foretells_the_greedy_players_score():
    played = mk.arena(GAME, ["greedy", "greedy"], games=8, seed=1).scores.mean()
    assert played > 45
    assert GAME.new_initial_state(seed=1).evaluate()[0] == pytest.approx(played, abs=10)


def test_the_policy_plays_far_better_than_chance():
    state = GAME.new_initial_state(seed=1)
    assert mk.playouts(state, 50).scores.mean() < 0
    assert mk.playouts(state, 50, policy="heuristic").scores.mean() > 30


def test_every_id_has_the_text_that_the_manual_gives():
    state, blocks = GAME.new_initial_state(seed=1), GAME.action_layout()
    ends = {
        name: [state.action_to_string(ids[at]) for at in (0, -1)] for name, ids in blocks.items()
    }
    assert [ids.start for ids in blocks.values()] == [
        0, 5, 6, 11, 32, 98, 114, 130, 132, 223, 287, 352
    ]  # fmt: skip
    assert ends == {
        "number": ["number 1", "number 5"],
        "pass": ["pass", "pass"],
        "take": ["take 1", "take 5"],
        "build": ["build i1", "build z5"],
        "move": ["move a8", "move right entrance"],
        "rotate": ["rotate ww/ww", "rotate ss/ss"],
        "lay": ["lay a8", "lay g2"],
        "refresh": ["refresh", "keep"],
        "orient": ["orient x", "orient xx./.x./.xx"],
        "place": ["place a8", "place h1"],
        "to": ["to a8", "to big top"],
        "barker": ["barker a8", "no barker"],
    }
    assert offered(state) == [f"number {n}" for n in range(1, 6)]


def test_only_a_mix_that_is_your_own_limits_the_copies_of_a_tile():
    fields = {"railyard": ["ww/ww"] * 4, "discards": {"ss/sw": 7}}
    view = mk.position(mk.load_game("grand_carnival"), fields).view(0)
    assert view.items() >= fields.items() and sum(view["pile"].values()) == 84 - 11
    with pytest.raises(mk.InvalidInput, match="railyard: makes more of the tile ww/ww than the 0"):
        mk.position(mk.load_game("grand_carnival", components={"stand_ins": []}), fields)
