"""Results show themselves: as a table in a terminal, and as the same table in a notebook."""

import pickle
import re
from xml.etree import ElementTree

import numpy as np
import pytest

import meeplekit as mk
from meeplekit.adapters import gymnasium, pettingzoo
from meeplekit.render.results import ROWS, Table

GAME = mk.load_game("grand_carnival")
STATE = GAME.new_initial_state(seed=7)
STATES = mk.States(GAME.new_initial_state(seed) for seed in range(12))


def cells(result):
    """The rows under the headings."""
    return [re.split(r"\s{2,}", line.strip()) for line in repr(result).splitlines()[2:]]


def results(state):
    states = mk.States([state] * 3)
    yield from (state.best_turns(12), states.best_turns(1), states[:0].best_turns(1))
    yield from (states.children(), states[:0].children())
    yield from (mk.playouts(state, 5), mk.playouts(state, 0), states.playouts(2))
    yield mk.search(state, 5)
    yield mk.Forest(states).search(4)
    yield mk.VectorEnv(state.game, 3).reset()


@pytest.mark.parametrize("name", mk.GAMES)
def test_a_notebook_and_a_copy_show_what_a_terminal_does(name):
    for result in results(mk.load_game(name).new_initial_state(seed=7)):
        page = ElementTree.fromstring(f"<div>{result._repr_html_()}</div>")
        assert " ".join(page.itertext()).split() == repr(result).split()
        assert str(result) == repr(pickle.loads(pickle.dumps(result)))
        assert str(result).startswith(type(result).__name__)


def test_a_search_lists_its_choice_first():
    result = mk.search(STATE, 20)
    at, rows = result.actions.tolist().index(result.action), cells(result)
    figures = [f"{result.policy[at]:.1%}", f"{result.values[at]:.3f}", str(result.visits[at])]
    assert rows[0] == [str(result.action), *figures, STATE.action_to_string(result.action)]
    line = repr(result).splitlines()[0].split(": ")[1]
    assert [*map(STATE.string_to_action, line.split("; "))] == result.line
    assert sorted(int(row[0]) for row in rows) == STATE.legal_actions()


def test_turns_are_written_as_in_a_record():
    turns = STATES.best_turns(2)
    *rows, rest = cells(turns)
    assert len(rows) == ROWS and rest == ["... and 14 more"]
    for (_, parent, value, text), (actions, _), expected in zip(
        rows, turns, turns.values, strict=False
    ):
        assert [*map(STATES[int(parent)].string_to_action, text.split("; "))] == actions
        assert float(value) == pytest.approx(expected, abs=0.006)


def test_children_show_the_odds_of_a_draw():
    state = mk.load_game("al_cabohne").new_initial_state(chance="explicit")
    assert cells(mk.States([state]).children())[0] == ["0", "0", "0", f"{20 / 116:.3}", "setup"]


def test_playouts_are_summed_up_by_seat_or_by_state():
    scores, returns = np.array([[10, 4], [20, 30]], np.int32), np.eye(2)
    assert cells(mk.Playouts(scores, returns, 9)) == [
        ["0", "50.0%", "15.0", "10", "20"],
        ["1", "50.0%", "17.0", "4", "30"],
    ]
    assert cells(mk.Playouts(scores[None], returns[None], 9)) == [
        ["0", "50.0%", "50.0%", "15.0", "17.0"]
    ]


def test_a_search_of_many_shows_each_action_or_that_nobody_moves():
    end = mk.arena(GAME, ["random", "random"], 1).record(0).state
    found = mk.Forest([STATE, end]).search(8)
    action = found.actions[0]
    first, second = cells(found)
    assert first[:3] == ["0", str(action), f"{found.policy[0, action]:.1%}"]
    assert second == ["1", "none"]


def test_a_batch_lists_its_arrays_whatever_they_are():
    batch = mk.VectorEnv(GAME, 3, scaled=True).reset()
    assert cells(batch)[0] == ["observations", "float32", f"(3, {GAME.observation_shape()[0]})"]
    batch.done[1] = True
    assert "3 games, of which 1 just ended" in repr(batch)
    assert cells(mk.Batch(*[None] * 6))[0] == ["observations", "object", "()"]


def test_text_stays_text():
    odd = "<script>\x1b[2J&"
    table = Table(odd, {odd: "<"}, [[odd]], 1)
    assert "<script>" not in table.html() and table.html().count("&lt;script&gt;") == 3
    assert "\x1b" not in table.text()


def test_the_rest_say_what_they_are_in_a_line():
    def evaluator(observations, masks):
        seen.append(repr(forest))
        return masks, np.zeros((len(masks), 2))

    forest, seen = mk.Forest([STATE], evaluator), []
    forest.search(2)
    assert seen[0] == "<meeplekit.Forest, searching>"
    assert repr(forest) == "<meeplekit.Forest grand_carnival, 1 trees>"
    assert repr(mk.VectorEnv(GAME, 3, 5)) == "<meeplekit.VectorEnv grand_carnival, 3 games, seed 5>"
    for adapter in (gymnasium, pettingzoo):
        assert repr(adapter.env("al_cabohne")) == f"<{adapter.__name__}.Env al_cabohne, players=2>"


@pytest.mark.parametrize("module", [mk, *(getattr(mk, name) for name in mk.GAMES)], ids=str)
def test_no_class_prints_as_a_bare_object(module):
    classes = [kind for name in module.__all__ if isinstance(kind := getattr(module, name), type)]
    assert [kind for kind in classes if kind.__repr__ is object.__repr__] in ([], [mk.Bot])
