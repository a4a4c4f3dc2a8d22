"""`mk.analyse` and `meeplekit analyse`."""

import json
import pickle
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import meeplekit as mk

from .samples import POSITIONS, dealt, last_turn

every_game = pytest.mark.parametrize("name", mk.GAMES)


@every_game
def test_analyse_ranks_whole_turns(run, name):
    state = mk.load_position(POSITIONS[name])
    turns = mk.analyse(state, top=3, simulations=300)
    assert len(turns) == 3
    assert turns[0].value >= turns[1].value >= turns[2].value
    for turn in turns:
        end = state.with_chance("explicit")
        end.apply_actions(map(state.string_to_action, turn.text.split("; ")))
        assert end.is_chance_node() or end.turn_number() > state.turn_number()
        assert 0 <= turn.value <= 1
    arguments = ("analyse", POSITIONS[name], "--top", 3, "--simulations", 300)
    found = json.loads(run(*arguments, "--json").out)["turns"]
    for key in ("text", "actions", "value", "visits", "win_chance", "points", "reply"):
        assert [row[key] for row in found] == [getattr(turn, key) for turn in turns]
    out = run(*arguments, "--svg", "best").out
    assert out.startswith(state.to_text(0))
    told = " ".join(out.split())
    for turn in turns:
        assert f"{turn.text} {turn.win_chance:.0%} to win, with {turn.points[0]:.1f} points" in told
        assert turn.description in told
    assert max(map(len, out.partition("The best turns")[2].splitlines())) <= 80
    pictures = [Path(f"best/turn-{rank}.svg").read_text("utf-8") for rank in (1, 2, 3)]
    assert pictures == [turn.to_svg() for turn in turns]
    assert ElementTree.fromstring(pictures[0]).tag.endswith("svg")


def test_analyse_finds_the_turn_that_wins():
    state = last_turn()
    best = mk.analyse(state, simulations=500)[0]
    assert best.text.startswith("lift 0; land elder on 1")
    assert (best.win_chance, best.win_chances, best.reply) == (1, [1, 0], None)
    state.apply_actions(best.actions)
    assert best.points == pytest.approx(state.scores())


def test_analyse_knows_only_the_view():
    def told(turn):
        return turn.text, turn.value, turn.description, turn.reply, turn.to_svg()

    state = mk.load_position(POSITIONS["al_cabohne"])
    found = [mk.analyse(world, simulations=200) for world in (state, state.resample(0, 5))]
    assert [told(turn) for turn in found[0]] == [told(turn) for turn in found[1]]


def test_as_many_turns_are_listed_as_were_asked_for():
    state = dealt("five_tribes", 11)
    state.apply_action(state.string_to_action("bid 3"))
    assert len({turn.text for turn in mk.analyse(state, top=5, simulations=10)}) == 5


def test_near_copies_of_a_turn_give_way_to_other_ideas():
    turns = mk.analyse(mk.load_position(POSITIONS["five_tribes"]), top=8, simulations=2000)
    landings = Counter(tuple(turn.text.split("; ")[:2]) for turn in turns)
    assert landings.total() == 8 and max(landings.values()) <= 2


def test_the_expected_reply_is_the_one_that_wins():
    # Player 0 is selling, and then player 1 has the last turn: five elders, or two builders.
    fields = {"phase": "sale", "last_round": True, "bid_order": [1, 0, 0], "turn_order": [1]}
    fields |= {"player": 0, "meeples": {"0": "w", "1": "wwww", "28": "b", "29": "b"}}
    fields["tiles"] = {"1": "sacred place 15", "28": "large market", "29": "large market"}
    fields["players"] = [{"gold": 20, "cards": {"fish": 1}}, {"gold": 0}]
    [turn] = mk.analyse(mk.position(mk.load_game("five_tribes"), fields), top=1, simulations=600)
    assert turn.reply.startswith("Player 1 lifts an elder from tile 0")
    assert turn.win_chance < 0.2


def test_a_turn_that_is_asked_for_is_listed_however_it_ranks():
    best, asked = mk.analyse(last_turn(), top=1, simulations=200, include=["Lift 28"])
    assert (best.win_chance, asked.win_chance) == (1, 0)
    assert asked.text.startswith("lift 28; land builder on 29")
    assert len(mk.analyse(last_turn(), top=1, simulations=200, include=[best.actions])) == 1
    with pytest.raises(mk.InvalidInput, match="goes on past a draw or the end of the turn"):
        mk.analyse(dealt("five_tribes"), include=["bid 3; bid 5"])


def test_a_users_bot_is_rated_beside_the_best(run):
    Path("table.json").write_text(last_turn().to_json())
    Path("last.py").write_text("def last(state):\n    return state.legal_actions()[-1]\n")
    arguments = ("analyse", "table.json", "--top", 1, "--simulations", 200)
    arguments += ("--bot", "last.py:last", "--bot", "greedy")
    best, last = json.loads(run(*arguments, "--json").out)["turns"]
    assert (best["bots"], last["bots"]) == (["greedy"], ["last.py:last"])
    assert last["text"].startswith("lift 29")
    assert "Chosen by last.py:last." in run(*arguments).out


def level(observations, masks):
    return masks.astype(np.float32), np.full((len(masks), 2), 0.25, np.float32)


def test_a_function_or_a_network_may_judge(run):
    state = dealt("five_tribes")
    [turn] = mk.analyse(state, top=1, simulations=50, evaluator=level)
    assert (turn.value, turn.win_chance, turn.points) == (pytest.approx(0.25), None, None)
    Path("table.json").write_text(state.to_json())
    arguments = ("analyse", "table.json", "--simulations", 50)
    assert "values it at 0.250" in run(*arguments, "--evaluator", f"{__name__}:level").out
    mk.Network.default(state.game).save("mine.safetensors")
    assert run(*arguments, "--network", "mine.safetensors") == run(*arguments)


def test_rated_turns_pickle_and_those_of_the_first_release_open():
    [turn] = mk.analyse(last_turn(), top=1, simulations=50)
    assert pickle.loads(pickle.dumps(turn)) == turn
    # As 0.1.0 wrote it: the class by its private name, and five fields.
    fields = {key: getattr(turn, key) for key in ("actions", "text", "value", "visits", "before")}
    stored = b"cmeeplekit._analysis\nRatedTurn\n)\x81" + pickle.dumps(fields, 2)[2:-1] + b"b."
    old = pickle.loads(stored)
    assert (old.text, old.description, old.win_chance) == (turn.text, turn.description, None)


FAILING = """import sys
def leaves(*_):
    sys.exit(3)
number = 3
"""


@pytest.mark.parametrize(
    ("option", "name", "cause"),
    [
        ("--bot", "leaves", "failing.py, line 3)"),
        ("--evaluator", "leaves", "failed: SystemExit: 3"),
        ("--evaluator", "number", "failed: TypeError: 'int' object is not callable"),
    ],
)
def test_a_failure_in_the_users_code_is_named(run, option, name, cause):
    Path("failing.py").write_text(FAILING)
    code, _, err = run("analyse", POSITIONS["al_cabohne"], option, f"failing.py:{name}")
    assert code == 1 and cause in err


def test_a_bot_is_not_asked_for_a_draw(run):
    Path("deal.json").write_text(
        dealt("al_cabohne").game.new_initial_state(chance="explicit").to_json()
    )
    assert "a draw must be settled first" in run("analyse", "deal.json", "--bot", "greedy").err


def test_one_turns_ids_are_not_a_list_of_turns():
    with pytest.raises(mk.InvalidInput, match="include is a list of turns"):
        mk.analyse(dealt("five_tribes"), include=[0])


def test_a_followed_game_is_a_position(run):
    follower = mk.Follower(dealt("al_cabohne"), 0)
    follower.save("table.json")
    assert mk.load_position("table.json").view(0) == dealt("al_cabohne").view(0)
    assert "The best turns for player 0" in run("analyse", "table.json", "--simulations", 20).out
