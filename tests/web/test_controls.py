"""What can be clicked is just what is legal, and tells no secret."""

import random
from xml.etree import ElementTree

import pytest

import meeplekit as mk
from meeplekit._table.web.controls import centre
from meeplekit._table.web.games.sowing import Trace
from meeplekit._table.web.table import Table
from meeplekit.five_tribes import COLOURS, DJINNS, TRIBES
from meeplekit.render.svg import draw, scene_of
from support import every_variant, play

from .tables import dealt, session_of

PEOPLE = ["human", "human"]
SOWN = {"7": "ywg", "13": "y", "28": "g", "29": "g"}


def decisions(game, seed=0):
    """The decisions of a game, played mostly by the heuristic policy."""
    state, rng = game.new_initial_state(seed), random.Random(seed)
    while not state.is_terminal():
        yield state.clone()
        wise = rng.random() < 0.8
        state.apply_action(
            state.heuristic_action(seed) if wise else rng.choice(state.legal_actions())
        )


def of_each_kind(game):
    """The last decision of a game with each set of verbs."""
    kinds = {}
    for state in decisions(game):
        verbs = frozenset(state.action_to_string(a).split()[0] for a in state.legal_actions())
        kinds[verbs] = state
    return kinds.values()


def shown(state):
    people = ["human"] * state.game.num_players()
    return Table(session_of(state, *people))._show()


def holds(panel, box):
    return all(
        panel[n] <= box[n] and box[n] + box[n + 2] <= panel[n] + panel[n + 2] for n in (0, 1)
    )


@pytest.mark.parametrize("game", every_variant())
def test_each_legal_action_can_be_clicked_even_on_a_phone(game):
    for state in of_each_kind(game):
        page, choices = shown(state)
        for choice in choices:
            state.clone().apply_actions(choice.actions)
            assert choice.spots or not choice.group
        if state.phase() not in ("landing", "sowing"):
            assert {choice.actions[0] for choice in choices} == set(state.legal_actions())
        for name, box in page["spots"].items():
            assert any(holds(panel, box) for panel in page["picture"]["panels"]), name


@pytest.mark.parametrize("name", mk.GAMES)
def test_the_page_is_the_same_whatever_is_hidden_or_still_to_be_drawn(name):
    for state in of_each_kind(mk.load_game(name)):
        other = state.resample(state.current_player(), 1).with_chance("seeded", 99)
        assert shown(other)[0] == shown(state.with_chance("seeded", 98))[0]


def traced(trace):
    """Each whole sowing that clicks can enter, with the actions that play it."""
    for longer in trace.onward().values():
        yield from [(longer.drops, longer.actions())] if longer.actions() else traced(longer)


def test_the_sowings_that_can_be_traced_are_the_legal_ones():
    letters = dict(zip(TRIBES, COLOURS, strict=True))
    lifting = [s for s in decisions(mk.load_game("five_tribes")) if s.phase() == "lifting"]
    sizes = set()
    for state in lifting[2::8]:
        piles = state.view(0)["meeples"]
        by_size = {len(pile): tile for tile, pile in enumerate(piles) if 0 < len(pile) < 6}
        for size, tile in by_size.items():
            if state.string_to_action(f"lift {tile}") not in state.legal_actions():
                continue
            lifted, found = play(state.clone(), f"lift {tile}"), set()
            for drops, actions in traced(Trace.begin(lifted.with_chance("explicit"))):
                colours = "".join(letters[drop.tribe] for drop in drops)
                sowing = mk.five_tribes.Sowing(tile, [drop.tile for drop in drops], colours)
                assert actions == state.sowing_actions(sowing)[1:]
                found.add(sowing)
            sowings = state.board.sowings()
            assert found == set(sowings[sowings.unpack().start == tile])
            sizes.add(size)
    assert sizes >= {1, 2, 3, 4, 5}


def test_a_placement_is_previewed_and_clicked_on_the_cells_that_it_builds_on():
    turned = 0
    for state in decisions(mk.load_game("grand_carnival")):
        if state.phase() == "orient":
            seat = state.current_player()
            choices = shown(state)[1]
            turned += len({choice.group for choice in choices}) > 1
            for choice in choices:
                built = state.child(choice.actions[0]).effects(choice.actions[1])[0]["cells"]
                assert choice.label == f"Place on {', '.join(built)}"
                assert choice.spots and set(choice.spots) <= {f"player {seat} {c}" for c in built}
    assert turned


def test_djinns_and_tricks_explain_themselves():
    game = mk.load_game("five_tribes")
    fields = {"djinn_row": DJINNS[:3], "players": [{}, {"djinns": ["Utug"]}]}
    notes = shown(mk.position(game, fields))[0]["notes"]
    assert notes == {
        **{f"djinn {name}": f"{name}: {game.card_texts[name]}" for name in DJINNS[:3]},
        "player 1 chip Utug": f"Utug: {game.card_texts['Utug']}",
    }
    state = dealt("grand_carnival", tricks=["walk_on_sites"])
    text = state.game.card_texts["walk_on_sites"]
    assert shown(state)[0]["notes"] == {"trick walk_on_sites": text}


@pytest.mark.parametrize(
    "name, fields, line, outlined, trail",
    [
        (
            "five_tribes",
            {"phase": "lifting", "tiles": {"13": "oasis"}, "meeples": SOWN},
            "sow 7 8 14 13 wgy",
            ["tile 7", "tile 13", "tile 8", "tile 14"],
            ["tile 7", "tile 8", "tile 14", "tile 13"],
        ),
        (
            "grand_carnival",
            {"players": [{"board": ["........"] * 6 + ["..ws....", "..ws...."]}]},
            "number 2; move left entrance; to c2",
            ["player 0 number 2", "player 0 c2"],
            ["player 0 left entrance", "player 0 c1", "player 0 c2"],
        ),
    ],
)
def test_the_last_move_is_marked_until_the_next_is_begun(name, fields, line, outlined, trail):
    state = mk.position(mk.load_game(name), fields)
    spots, table = (
        draw(scene_of(state, 0, None, None, bare=True)).spots,
        Table(session_of(state, *PEOPLE)),
    )
    table.play(line)
    page = table.page()
    marks = ElementTree.fromstring(f"<g>{page['picture']['marks']}</g>")
    corners = {(float(one.get("x")) - 2, float(one.get("y")) - 2) for one in marks.iter("rect")}
    assert corners == {spots[name][:2] for name in outlined}
    points = " ".join("{:g},{:g}".format(*centre(spots[name])) for name in trail)
    assert marks.find("polyline").get("points") == points
    table.choose(0)
    table.changed()
    assert "<rect" not in table.page()["picture"]["marks"]
