"""Sowing, collecting and control, played through a game's actions."""

import pytest

from five_tribes.tables import (
    SACRED_PLACE,
    SPARE,
    arrive,
    choices,
    gold,
    piles,
    position,
    seat,
    table,
)
from support import offered, play

OPENING = """
    wyy gwy grw bbg gry wwy
    ggw grw rrr bgy bby rry
    ryy rww bbr bgw bry rwy
    www bgy brw bbr gry bgw
    rwy bgw grw bgg bbw ggy
"""
ASK_TO_CLAIM = {"optional_claim": True}


def lifted(tile, meeples, *players, **fields):
    state = position(*players, meeples=meeples, **fields)
    play(state, f"lift {tile}")
    return state


def finished_sowings(state):
    """The state after each way to finish the sowing under way."""
    if state.phase() not in ("landing", "sowing"):
        return [state]
    return [
        end for action in state.legal_actions() for end in finished_sowings(state.child(action))
    ]


@pytest.mark.parametrize(
    ("meeples", "sowings", "landings"),
    [
        (dict(enumerate(OPENING.split())), 1248, 328),
        ({14: "byw", 13: "y"}, 5, 2),
        ({14: "rrrr"}, 0, 0),
        ({14: "rygb", 16: "r"}, 36, 1),
        ({14: "rrygb", 15: "r"}, 493, 5),
        ({0: "rrrrr"}, 6, 2),
        ({14: "rrygbw"}, 1440, 8),
        ({14: "rrrryygb"}, 102900, 30),
    ],
    ids=["opening", "byw", "rrrr", "rygb", "rrygb", "rrrrr", "rrygbw", "rrrryygb"],
)
def test_the_actions_reach_every_sowing_once(meeples, sowings, landings):
    def count(state):
        if state.phase() not in ("landing", "sowing"):
            return 1
        if state.key() not in known:
            known[state.key()] = sum(count(state.child(action)) for action in state.legal_actions())
        return known[state.key()]

    known = {}
    start = position(meeples=meeples)
    lifts = [start.child(start.string_to_action(text)) for text in choices(start, "lift")]
    assert sum(len(offered(state)) for state in lifts) == landings
    assert sum(map(count, lifts)) == sowings


def test_collecting_a_whole_pile_takes_the_tile_but_lifting_does_not():
    state = lifted(0, {0: "w", 1: "www", **SPARE})
    play(state, "land elder on 1")
    assert (seat(state)["elders"], seat(state)["tiles"], seat(state)["camels"]) == (4, [1], 10)
    assert piles(state) == SPARE


def test_a_loop_may_match_its_own_drop():
    state = lifted(0, {0: "rrrrr"}, {"cards": {"fakir": 1}})
    assert choices(state) == {"land assassin on 1", "land assassin on 6"}
    play(state, "land assassin on 1")
    # The first drop, on tile 1, is forced; the way back to tile 0 is barred.
    assert choices(state) == {"drop assassin down", "drop assassin right"}
    play(state, "drop assassin down", "drop assassin left")
    assert piles(state) == {0: "r", 6: "r", 7: "r"}
    assert table(state)["turn"]["collected"] == 2
    assert seat(state)["tiles"] == [1]


def test_a_step_may_not_turn_back():
    state = lifted(14, {14: "byw", 13: "y"})
    play(state, "land vizier on 13")
    # After a first step left or right, only turning back would reach tile 13 in time.
    assert {text.split()[-1] for text in choices(state)} == {"up", "down"}


def test_a_pile_with_one_adjacent_match_has_four_sowings():
    ends = finished_sowings(lifted(14, {14: "byw", 13: "y"}))
    assert [seat(state)["viziers"] for state in ends] == [2, 2, 2, 2]
    assert len({tuple(piles(state).items()) for state in ends}) == 4


def test_meeples_are_dropped_in_any_order():
    state = lifted(0, {0: "yw", 2: "y"})
    assert choices(state) == {"land vizier on 2"}
    play(state, "land vizier on 2")
    assert piles(state) == {1: "w"}
    assert seat(state)["viziers"] == 2


def test_the_last_meeple_must_find_its_colour():
    assert choices(lifted(7, {7: "y", 1: "w", 6: "yw", 8: "g"})) == {"land vizier on 6"}


@pytest.mark.parametrize("other", [10, 6, 3], ids=["diagonal", "round the edge", "two away"])
def test_a_lone_meeple_takes_one_orthogonal_step(other):
    assert choices(position(meeples={5: "y", other: "y"})) == {"pass"}


def test_the_end_lies_at_a_distance_of_the_same_parity():
    state = lifted(0, {0: "yyy", 1: "y", 2: "y", 3: "y", 4: "y", 5: "y"})
    assert choices(state) == {"land vizier on 1", "land vizier on 3"}


@pytest.mark.parametrize(("height", "legal"), [(4, False), (6, False), (8, True)])
def test_ending_on_the_start_needs_eight_meeples(height, legal):
    state = lifted(14, {14: "y" * height, 16: "y"})
    assert ("land vizier on 14" in choices(state)) == legal


def test_a_lone_colour_cannot_match_itself():
    assert choices(position(meeples={14: "ywgbr"})) == {"pass"}


def test_a_tile_gets_a_meeple_on_every_visit():
    state = lifted(0, {0: "yyyyyw", 2: "w"})
    play(state, "land elder on 2")
    assert {0: "y", 1: "yy", 6: "y", 7: "y"} in [piles(end) for end in finished_sowings(state)]


def test_owned_tiles_can_be_lifted_and_crossed():
    state = lifted(0, {0: "yw", 2: "y"}, {}, {"tiles": [0, 1]})
    play(state, "land vizier on 2")
    assert (seat(state, 0)["tiles"], seat(state, 1)["tiles"]) == ([2], [0, 1])
    assert gold(state) == [50, 50]


def test_moving_is_compulsory():
    assert choices(position({"cards": {"fish": 1}})) == {"lift 28", "lift 29"}


def test_other_colours_stay_and_prevent_control():
    state = arrive("yyyb", SACRED_PLACE)
    assert (seat(state)["viziers"], seat(state)["tiles"]) == (3, [])
    assert piles(state) == {SACRED_PLACE: "b", **SPARE}


def test_ownership_never_changes():
    state = arrive("yy", SACRED_PLACE, {}, {"tiles": [SACRED_PLACE]})
    assert (seat(state, 0)["tiles"], seat(state, 1)["tiles"]) == ([], [SACRED_PLACE])


def test_ones_own_tile_takes_no_second_camel():
    assert seat(arrive("yy", SACRED_PLACE, {"tiles": [SACRED_PLACE]}))["camels"] == 10


def test_palms_and_palaces_do_not_prevent_control():
    state = arrive("yy", SACRED_PLACE, palms=[SACRED_PLACE], palaces=[SACRED_PLACE])
    assert seat(state)["tiles"] == [SACRED_PLACE]


@pytest.mark.parametrize(("answer", "tiles"), [("claim", [SACRED_PLACE]), ("pass", [])])
def test_optional_claim_asks_before_the_tribes_action(answer, tiles):
    state = arrive("gg", SACRED_PLACE, options=ASK_TO_CLAIM)
    assert (choices(state), seat(state)["cards"]) == ({"claim", "pass"}, {})
    play(state, answer)
    assert seat(state)["tiles"] == tiles
    assert seat(state)["cards"] == {"fish": 1, "wheat": 1}


@pytest.mark.parametrize(("answer", "tiles"), [("claim", [0]), ("pass", [])])
def test_optional_claim_asks_again_after_a_kill(answer, tiles):
    state = arrive("rr", SACRED_PLACE, others={0: "y", **SPARE}, options=ASK_TO_CLAIM)
    play(state, "pass", "kill vizier on 0", answer)
    assert seat(state)["tiles"] == tiles
    assert (state.phase(), state.current_player()) == ("lifting", 1)


def test_optional_claim_does_not_ask_about_a_tile_that_cannot_be_taken():
    assert arrive("yyb", SACRED_PLACE, options=ASK_TO_CLAIM).current_player() == 1
    owner = {"tiles": [SACRED_PLACE]}
    assert arrive("yy", SACRED_PLACE, {}, owner, options=ASK_TO_CLAIM).current_player() == 1
