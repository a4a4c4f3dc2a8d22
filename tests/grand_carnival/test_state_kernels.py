"""The methods that lead from a live game to the kernels and back."""

import pickle
import random

import numpy as np
import pytest

import meeplekit as mk
from meeplekit import grand_carnival
from meeplekit.grand_carnival import BIG_TOP, LEFT_ENTRANCE, RIGHT_ENTRANCE, cell_index, cell_set
from reference.grand_carnival import grid, guests
from reference.grand_carnival.components import BOX, NUMBERS, SHAPES
from reference.grand_carnival.fairground import SLOTS, Attraction, Fairground
from support import walk

from .tables import AVENUES, after, fairground, seen, table

PLACES = {
    "left entrance": LEFT_ENTRANCE,
    "right entrance": RIGHT_ENTRANCE,
    "big top": BIG_TOP,
    **{cell: grid.cell_number(cell) for cell in grid.CELLS},
}
FOR_GUESTS = ["diagonal_tickets", "walk_on_sites", "diagonal_steps", "pass_guests"]
BUSY = "11sw..wB sGww..sw"


def texts(state, actions):
    return [state.action_to_string(action) for action in actions]


def crowded(rng):
    """A reference fairground with more of everything than play would give it."""
    fair = Fairground(abilities=set(rng.sample(FOR_GUESTS, rng.randint(0, 3))))
    mix = rng.choice(["sw", "sww", "swwww"])
    for slot in rng.sample(SLOTS, rng.randint(12, 16)):
        fair.lay("{}{}/{}{}".format(*rng.choices(mix, k=4)), slot)
    for shape in ["p5", "t4", "v3", "i2", "i2", "i1", "i1", "i1"]:
        if ways := grid.placements(SHAPES[shape], fair.free_sites()):
            cells = frozenset(rng.choice(ways))
            fair.attractions.append(Attraction(shape, cells, rng.randint(0, len(cells))))
    fair.barkers = set(rng.sample(sorted(fair.walkways), rng.randint(0, 5)))
    ground = fair.bare_sites() if "walk_on_sites" in fair.abilities else set()
    fair.guests = set(rng.sample(sorted(ground | fair.vacant_walkways()), rng.randint(1, 8)))
    return fair


def test_fairground_gives_the_board_as_cell_sets():
    mine = fairground(BUSY, {1: 2}, entrances=["right"], big_top=3, numbers_left=[2, 5])
    fair = table(mine, holding=["pass_guests"]).fairground(0)
    assert fair.free_sites == cell_set(["c2", "a1", "g1"])
    assert fair.walkways == cell_set(["d2", "g2", "h2", "b1", "c1", "d1", "h1"])
    assert (fair.guests, fair.barkers) == (cell_set(["b1"]), cell_set(["h2"]))
    (built,) = fair.attractions
    assert (built.shape, built.size, built.tickets) == ("i2", 2, 2)
    assert built.cells == cell_set(["a2", "b2"])
    assert fair.empty_slots == 2**48 - 1 | cell_set(["e2", "f2", "e1", "f1"])
    assert (list(fair.numbers_left), list(fair.entrances), fair.big_top) == ([2, 5], ["right"], 3)
    assert list(fair.abilities) == ["pass_guests"]


def test_a_site_under_a_guest_is_not_free():
    state = table(fairground("gs...... ww......"), holding=["walk_on_sites"])
    assert state.fairground(0).free_sites == cell_set(["b2"])


def test_fairground_is_the_named_players():
    state = table(fairground(), fairground(BUSY))
    assert (state.fairground(0).guests, state.fairground(1).guests) == (0, cell_set(["b1"]))
    with pytest.raises(mk.InvalidInput, match="player"):
        state.fairground(2)


def test_guest_moves_include_entrances_the_big_top_and_tickets():
    built = [{"cells": ["b1", "b2"]}, {"cells": ["d1"]}, {"cells": ["e1"], "tickets": 1}]
    moves = table(fairground(AVENUES, guests=["c8"], attractions=built)).guest_moves(1)
    assert moves.dtype == np.int64
    assert moves.tolist() == [
        [cell_index("c8"), cell_index("c7"), 0],
        [cell_index("c8"), BIG_TOP, 0],
        [LEFT_ENTRANCE, cell_index("c1"), 2],
        [RIGHT_ENTRANCE, cell_index("f1"), 0],
    ]


def test_guest_moves_of_an_empty_board_are_an_empty_table():
    assert table().guest_moves(5).shape == (0, 3)


@pytest.mark.parametrize("exact_steps", [False, True])
def test_guest_moves_match_the_reference_on_crowded_boards(exact_steps):
    rng = random.Random(5)
    walks = guests.Walks(BOX["board"], exact_steps)
    for _ in range(100):
        fair, number = crowded(rng), rng.choice(NUMBERS)
        options = {"exact_steps": exact_steps}
        state = table(fair.view(), holding=sorted(fair.abilities), options=options)
        expected = sorted(
            [PLACES[start], PLACES[end], len(guests.ticket_takers(fair, end))]
            for start in fair.guests | fair.waiting
            for end in walks.ends(fair, start, number)
        )
        assert state.guest_moves(number).tolist() == expected, (fair, number)


def test_guest_actions_play_every_row_of_guest_moves():
    rng = random.Random(6)
    for _ in range(10):
        fair = crowded(rng)
        state = table(fair.view(), holding=sorted(fair.abilities))
        before = state.fairground(0)
        for start, end, tickets in state.guest_moves(2):
            moved = state.clone()
            moved.apply_actions(state.guest_actions(2, start, end))
            now = moved.fairground(0)
            assert now.guests == (before.guests ^ 1 << int(start) ^ 1 << int(end)) % 2**64
            assert now.big_top == (end == BIG_TOP)
            assert sum(built.tickets for built in now.attractions) == fair.tickets() + tickets


def test_placement_actions_play_every_placement():
    state = table(fairground("ssswwsss sswwssss ssssssws wsssssss"))
    free = state.fairground(0).free_sites
    for shape in SHAPES:
        state = table(state.view(0)["players"][0], attractions={shape: 1})
        ways = grand_carnival.placements(shape, free)
        assert len(ways) > 0
        for cells in ways:
            built = state.clone()
            built.apply_actions(state.placement_actions(5, cells))
            assert [(a.shape, a.cells) for a in built.fairground(0).attractions] == [(shape, cells)]
            assert (built.current_player(), seen(built, "numbers_left")) == (1, [1, 2, 3, 4])


def test_the_actions_leave_out_a_number_already_covered():
    state = table(fairground(AVENUES))
    covered = after(state, "number 3")
    domino, move = cell_set(["a1", "a2"]), (LEFT_ENTRANCE, cell_index("c2"))
    building, walking = ["build i2", "orient x/x", "place a2"], ["move left entrance", "to c2"]
    assert texts(state, state.placement_actions(3, domino)) == ["number 3", *building]
    assert texts(state, covered.placement_actions(3, domino)) == building
    assert texts(state, state.guest_actions(3, *move)) == ["number 3", *walking]
    assert texts(state, covered.guest_actions(3, *move)) == walking
    assert covered.guest_moves(3).tolist() == state.guest_moves(3).tolist()


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("placement_actions", (2, cell_set(["b4", "c4"])), "covers a walkway at c4"),
        ("placement_actions", (2, cell_set(["a1", "b2"])), "shape|connected"),
        ("placement_actions", (2, cell_set(["h2", "a1"])), "shape|connected"),
        ("placement_actions", (2, 0), "shape|cell"),
        ("placement_actions", (1, cell_set(["a1", "a2"])), "needs the number 2"),
        ("placement_actions", (3, cell_set(["a1"])), "3"),
        ("guest_actions", (2, LEFT_ENTRANCE, cell_index("c3")), "c3"),
        ("guest_actions", (2, cell_index("c1"), cell_index("c2")), "c1"),
        ("guest_actions", (2, BIG_TOP, cell_index("c8")), "start|big top"),
        ("guest_actions", (2, LEFT_ENTRANCE, RIGHT_ENTRANCE), "end|entrance"),
        ("guest_moves", (0,), "number"),
        ("guest_moves", (6,), "number"),
    ],
)
def test_a_move_that_cannot_be_played_is_refused_with_its_cause(method, arguments, cause):
    state = table(fairground(AVENUES, numbers_left=[1, 2]))
    with pytest.raises(mk.Error, match=cause):
        getattr(state, method)(*arguments)


@pytest.mark.parametrize("played", [["number 1"], ["number 2", "build i1"]])
def test_the_actions_are_refused_once_the_turn_has_gone_another_way(played):
    state = after(table(fairground(AVENUES)), *played)
    with pytest.raises(mk.Error):
        state.placement_actions(2, cell_set(["a1"]))
    with pytest.raises(mk.Error):
        state.guest_actions(2, LEFT_ENTRANCE, cell_index("c1"))


def test_a_fairground_and_its_attractions_pickle():
    game = mk.load_game("grand_carnival", players=3)
    for state in list(walk(game, seed=4))[::9]:
        ground = state.fairground(1)
        assert pickle.loads(pickle.dumps((ground, ground.attractions))) == (
            ground,
            ground.attractions,
        )
    assert any(built.tickets for built in ground.attractions)
    rebuild, (words, attractions) = ground.__reduce__()
    with pytest.raises(mk.InvalidInput, match="damaged"):
        rebuild(words, attractions * 2)
