"""What `meeplekit play` shows, and its menu."""

import re

import pytest

import meeplekit as mk
from meeplekit.cli.play.menu import Menu
from meeplekit.cli.play.screens import screen
from support import offered, play

from .samples import POSITIONS, dealt

COLUMNS, ROWS = 80, 24
BIDS = Menu([f"bid {gold}" for gold in (0, 1, 3, 5, 8, 12, 18)])


def shown(state):
    menu = Menu(offered(state))
    below = menu.lines(COLUMNS - 1)
    height = ROWS - 1 - len(below)
    return [*screen(state, state.current_player(), menu, False, height, height), *below]


@pytest.mark.parametrize("name", mk.GAMES)
def test_each_decision_at_a_full_table_fits_a_terminal(name):
    state = dealt(name, players=max(mk.load_game(name).player_counts))
    while not state.is_terminal():
        lines = shown(state)
        assert len(lines) < ROWS and max(map(len, lines)) <= COLUMNS, "\n".join(lines)
        text = " ".join(lines)
        for key, move in Menu(offered(state)).moves.items():
            *shared, last = move.split()
            assert f"{key}) {move}" in text or (
                f"{key}) {last}" in text and " ".join(shared) in text
            )
        if state.phase() in ("lifting", "landing", "sowing", "assassins"):
            assert "|29 " in text
        state.apply_action(state.heuristic_action())


def test_the_log_is_wrapped_between_words(run):
    out = run("play", "five_tribes", "greedy", "human", "--seed", 2, typed=["a"] * 20).out
    assert max(map(len, out.split("The game is saved")[0].splitlines())) <= COLUMNS
    assert re.search(r"^greedy \(0\) lifts .*\n  \S", out, re.MULTILINE)


def test_tiles_and_shapes_are_drawn_as_on_the_board():
    sites = {"board": ["........"] * 6 + ["..ssws..", "..ssww.."]}
    fields = {"players": [sites], "railyard": ["ss/sw", "ws/ww", "sw/sw", "ww/ss"]}
    state = mk.position(dealt("grand_carnival").game, fields | {"attractions": {"v3": 2}})
    text = "\n".join(line.rstrip() for line in shown(state))
    assert (
        "2: + +   3: . +   4: + .   5: . .\n" in text and "+ .      . .      + .      + +\n" in text
    )
    assert "2 |     + + . +     |" in text and "\nv3(2)\n# #\n#\n" in text
    text = "\n".join(shown(play(state, "number 3", "build v3")))
    assert "\na)    b)    c)    d)\n# #   # #   #       #\n#       #   # #   # #\n" in text
    text = "\n".join(shown(play(state, "orient .x/xx")))
    assert "2 |     + * . +     |" in text and re.search(r"board:    \*\n +# #\n", text)


def test_a_djinn_on_offer_says_what_it_does():
    fields = {"phase": "tile action", "tiles": {"0": "sacred place 6"}, "turn": {"end": 0}}
    fields |= {"djinn_row": ["Enki", "Utug", "Boaz"], "players": [{"elders": 2}, {}]}
    state = mk.position(dealt("five_tribes").game, fields)
    text = " ".join(" ".join(shown(state)).split())
    assert all(f"{name}: {state.game.card_texts[name]}" in text for name in fields["djinn_row"])


def test_explain_log_and_board_change_nothing(run):
    typed = ["number 2; move c2; to c3", "explain", "log", "board", "moves"]
    _, out, err = run("play", POSITIONS["grand_carnival"], "human", "human", typed=typed)
    _, moved, explained, log, board, moves, _ = re.split(r"^player \d \(human\)> ", out, flags=re.M)
    assert err == "" and log.split("\n")[1].startswith("Player 0 covers") and log[4:] in moved
    assert re.match(r"explain\n\w+: Needs ", explained)
    assert board.count("a b c d e f g h") == 2 and moves.count("a b c d e f g h") == 1


def test_keys_are_letters_that_no_command_uses():
    keys = Menu(["move"] * 200).moves
    assert len(keys) == 200 and all(key.isalpha() for key in keys) and not {"q", "u"} & keys.keys()
    assert BIDS.lines(79) == [
        "a) bid 0  b) bid 1  c) bid 3  d) bid 5  e) bid 8  f) bid 12  g) bid 18"
    ]
    assert [BIDS.read(line, True) for line in ("d", "D)", "bid 5")] == ["bid 5"] * 3


def test_a_number_is_a_place_in_the_list_unless_a_person_may_mean_otherwise():
    assert BIDS.read("5", by_hand=False) == "bid 8"
    for line in ("5", "4", "12"):
        with pytest.raises(mk.InvalidInput, match="a number alone is ambiguous"):
            BIDS.read(line, by_hand=True)
    assert Menu(["number 1", "number 2"]).read("2", by_hand=True) == "number 2"
    assert Menu(["lay a8", "lay c2"]).read("2", by_hand=True) == "lay c2"


def test_the_verb_may_be_left_out_if_there_is_only_one(run):
    arguments = "play grand_carnival human human --option tricks=[] --save game.txt"
    run(*arguments.split(), typed=["b", "b", "C2"])
    assert mk.Record.load("game.txt").turns()[1].text.startswith("number 2; take 2; lay c2")
