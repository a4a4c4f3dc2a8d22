"""The score pad."""

import pytest

import meeplekit as mk
from meeplekit import grand_carnival
from meeplekit._records.pads import carnival_counts

#: A box that is said to have the shipped values.
BOX = mk.load_game("grand_carnival", components={"stand_ins": []})


def test_a_pad_scores_each_category():
    mine = {"attractions": [1, 1, 1, 1, 2, 3, 4, 5], "tickets": 15, "barkers": 2, "big_top": 3}
    assert grand_carnival.score([{"name": "Zoë", **mine, "mallets": 7}], BOX) == [
        {
            "name": "Zoë",
            "sets": 8,
            "variety": 22,
            "tickets": 12,
            "barkers": 6,
            "big_top": 12,
            "mallets": -7,
            "total": 53,
        }
    ]


def test_a_pad_resizes_an_attraction_for_the_holder_of_that_trick():
    mine = {"attractions": [1, 2, 3, 4, 4], "tickets": 5}
    lines = grand_carnival.score([mine, mine | {"tricks": ["resize attraction"]}], BOX)
    assert [line["total"] for line in lines] == [0, 22]


def test_a_pad_takes_the_values_of_your_box():
    game = mk.load_game("grand_carnival", components={"scoring": {"barker": 5}})
    assert grand_carnival.score([{"barkers": 2}], game)[0]["total"] == 10


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_pad_agrees_with_the_game(players):
    options = {"tricks": ["resize_attraction"], "components": {"stand_ins": []}}
    game = mk.load_game("grand_carnival", players=players, **options)
    state, bot = game.new_initial_state(seed=players), mk.make_bot("greedy", seed=0)
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    lines = [
        {
            "attractions": [built.size for built in ground.attractions if built.tickets],
            "tickets": sum(built.tickets for built in ground.attractions),
            "barkers": ground.barkers.bit_count(),
            "big_top": ground.big_top,
            "mallets": ground.free_sites.bit_count() + ground.empty_slots.bit_count() // 4,
            "tricks": ground.abilities,
        }
        for ground in map(state.fairground, range(players))
    ]
    assert grand_carnival.score(lines, game) == state.score_breakdown()
    assert grand_carnival.score(carnival_counts(state.view(None)), game) == state.score_breakdown()


@pytest.mark.parametrize(
    ("counts", "unknown", "needs"),
    [
        ({"attractions": [1, 1, 2, 3, 4, 5]}, [], []),
        ({"attractions": [2, 2, 2]}, ["sets"], ["sets"]),
        ({"attractions": [2, 2, 2, 2]}, ["sets"], ["sets", "further"]),
        ({"attractions": [2, 2, 3], "tricks": ["resize_attraction"]}, ["sets"], ["sets"]),
        # Either a set of three 2s, or all five sizes.
        (
            {"attractions": [1, 2, 2, 4, 5], "tricks": ["resize_attraction"]},
            ["sets", "variety"],
            ["sets"],
        ),
        ({"barkers": 1, "big_top": 1}, ["barkers", "big_top"], ["barker", "big_top"]),
    ],
)
def test_no_points_and_no_win_rest_on_a_stand_in(counts, unknown, needs):
    pad = [counts | {"tickets": len(counts.get("attractions", []))}, {"mallets": 1}]
    line, other = mk.load_game("grand_carnival").score_pad(pad)
    assert [key for key, n in line["points"].items() if n is None] == unknown + ["total"] * bool(
        needs
    )
    assert line["needs"] == [f"scoring.{key}" for key in needs]
    assert [line["wins"], other["wins"]] == ([None, None] if needs else [True, False])
    assert grand_carnival.score(pad) == [line["points"], other["points"]]
    assert other["points"]["total"] == -1


@pytest.mark.parametrize(
    ("players", "message"),
    [
        ([], "players: must have 1 to 4 items"),
        ([{"gold": 1}], "unknown key 'gold'"),
        ([{"mallets": -3}], r"players\[0\].mallets: must be 0 to 64, not -3"),
        ([{"attractions": [6]}], r"attractions\[0\]: must be 1 to 5, not 6"),
        ([{"attractions": [1, 3], "tickets": 5}], "tickets: must be 2 to 4, not 5"),
        ([{"attractions": [1, 3]}], "tickets: must be 2 to 4, not 0"),
        ([{"attractions": [5], "tickets": 1, "mallets": 60}], "65 cells, but a board has 64"),
        ([{"barkers": 3}] * 2, r"players\[1\].barkers: makes 6 barkers, but 2 players have 5"),
        ([{"barkers": 9}], "makes 9 barkers, but 4 players have 8"),
        ([{"big_top": 16}] * 2, "makes 32 guests"),
        ([{"attractions": [2] * 3, "tickets": 3}] * 2, "6 attractions of size 2, but 2 players"),
        ([{"tricks": ["juggling"]}], "unknown name 'juggling'"),
    ],
)
def test_an_impossible_count_is_refused(players, message):
    with pytest.raises(mk.InvalidInput, match=message):
        grand_carnival.score(players)
