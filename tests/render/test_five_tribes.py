"""Pictures of Five Tribes."""

import random
import re
from collections import Counter

import pytest

import meeplekit as mk
from meeplekit.five_tribes import Sowing
from meeplekit.render.five_tribes.scores import open_points
from render.pictures import icons, ringed, texts, trail
from support import play, walk

GAME = mk.load_game("five_tribes")


def lifting(meeples, **fields):
    return mk.position(GAME, {"phase": "lifting", "meeples": meeples, **fields}, seed=0)


def sown(picture):
    """The tiles that the trail joins, and the letters on its arrows."""
    tiles = [6 * int((y - 52) // 109) + int((x - 16) // 125) for x, y in trail(picture)]
    arrows = [text for text in texts(picture) if re.fullmatch(r"\d+[ywgbr]", text)]
    assert [int(arrow[:-1]) for arrow in arrows] == list(range(1, len(arrows) + 1))
    return tiles, "".join(arrow[-1] for arrow in arrows)


@pytest.mark.parametrize("pile", ["w", "ywg", "ggggg", "yywwb", "yyyyyywww"])
def test_a_sowing_is_drawn_with_its_forced_drops(pile):
    state = lifting({"7": pile, "1": "w", "16": "gy", "29": "wb"})
    moves = [move for move in state.board.sowings() if move.start == 7]
    for move in random.Random(0).sample(moves, min(len(moves), 12)):
        for highlight in (state.sowing_actions(move), move):
            assert sown(state.to_svg(highlight=highlight)) == ([7, *move.path], move.colours)


def test_a_sowing_that_matches_its_own_drop_is_drawn():
    state, move = lifting({"0": "ggggg"}), Sowing(0, [1, 2, 8, 7, 1], "ggggg")
    assert sown(state.to_svg(highlight=state.sowing_actions(move))) == ([0, *move.path], "ggggg")


def test_a_half_made_sowing_shows_the_hand_and_the_landing():
    state = play(lifting({"7": "ywgb", "21": "b", "9": "b"}), "lift 7", "land builder on 9")
    picture = play(state, "drop elder down").to_svg()
    assert sown(picture) == ([7, 13], "")
    assert {"in hand: vizier", "in hand: merchant", "landing: builder"} <= set(texts(picture))
    hand, landing = ringed(picture)
    assert {"13", "hand"} <= hand and {"9", "land"} <= landing
    assert sown(state.to_svg(highlight="drop vizier right"))[0][:3] == [7, 13, 14]


def test_a_kill_and_a_purchase_are_marked():
    row = ["fish", "silk", "ivory"]
    state = lifting({"0": "r", "1": "r", "2": "y"}, tiles={"1": "small market"}, row=row)
    turn = ["lift 0", "land assassin on 1", "kill vizier on 2", "buy card 2"]
    lift, land, kill, card = ringed(state.to_svg(highlight=turn))
    assert {"0", "lift"} <= lift and {"1", "land"} <= land and {"2", "kill y"} <= kill
    assert card == {"2", "silk"}


def test_the_cards_that_merchants_take_and_then_buy_are_marked_where_they_lie():
    row = ["fish", "silk", "ivory", "wheat"]
    state = lifting({"0": "g", "1": "g"}, tiles={"1": "small market"}, row=row)
    marked = ringed(state.to_svg(highlight=["lift 0", "land merchant on 1", "buy card 2"]))
    assert marked[2:] == [{"1", "fish"}, {"2", "silk"}, {"4", "wheat"}]


def test_each_djinn_in_sight_is_explained():
    players = [{"djinns": ["Sibittis"], "elders": 2}, {"djinns": ["Kandicha"]}]
    state = lifting({"0": "w", "1": "w"}, djinn_row=["Boaz"], players=players)
    play(state := state.with_chance("explicit"), "use sibittis paying two elders", "draw utug")

    def explained(player):
        words = " ".join(texts(state.to_svg(player)))
        return [djinn for djinn, text in GAME.card_texts.items() if text in words]

    assert explained(0) == ["Boaz", "Kandicha", "Sibittis", "Utug"]
    assert explained(1) == ["Boaz", "Kandicha", "Sibittis"]


def test_every_piece_is_shown():
    state = lifting(
        {"0": "yyw", "1": "w", "2": "gggggbbbbbbb"},
        tiles={"3": "oasis", "4": "village"},
        palms=[3],
        palaces=[4],
        players=[{"tiles": [5, 6]}, {"tiles": [8]}],
    )
    bare = lifting({"0": "w", "1": "w"})
    shown = Counter(icons(state.to_svg())) - Counter(icons(bare.to_svg()))
    board = {name: count for name, count in shown.items() if not name.startswith("card")}
    board = {name: count for name, count in board.items() if not name.endswith("tile")}
    tall_pile = {"meeple-g": 1, "meeple-b": 1}  # each over its count
    assert board == {"meeple-y": 2, "palm": 1, "palace": 1, "camel": 3, **tall_pile}


def test_hidden_cards_are_for_their_holder():
    state = lifting({"0": "w", "1": "w"}, players=[{"hidden_cards": {"silk": 1}}, {}])
    assert "hidden silk" in texts(state.to_svg(0))
    assert [text for text in texts(state.to_svg(1)) if "hidden" in text] == ["1 hidden card"]


def test_the_open_score_counts_all_but_unseen_cards():
    for state in list(walk(mk.load_game("five_tribes", players=3), 1))[::5]:
        assert open_points(state.view(None)) == state.score_breakdown()
    state = lifting({"0": "w", "1": "w"}, players=[{"hidden_cards": {"silk": 1, "fish": 1}}, {}])
    mine, theirs = ([t for t in texts(state.to_svg(seat)) if "points" in t] for seat in (0, 1))
    assert (mine, theirs) == (["53 points", "50 points"], ["50+ points", "50 points"])
    assert "gold 50 \N{MIDDLE DOT} goods 3" in texts(state.to_svg(0))


def test_the_bid_track_has_each_slot_with_its_marker():
    state = mk.position(GAME, {"bid_order": [0, 1, 1, 0]})
    prices = [state.action_to_string(bid).split()[1] for bid in reversed(state.legal_actions())]
    shown = texts(play(state, "bid 0", "bid 5", "bid 0").to_svg())
    track = shown[shown.index("Bag") + 6 :][:12]
    assert track == [*prices[:4], "1", *prices[4:], "1", "0", "0", "0"]


def test_a_players_caption_leaves_out_the_draws():
    sloar = {"djinns": ["Sloar"], "cards": {"fakir": 1}}
    state = lifting({"0": "w", "1": "w"}, players=[sloar, {}], row=["fish"])
    turn = ["use sloar paying fakir", "draw ivory"]
    assert "ivory" in state.with_chance("explicit").to_svg(highlight=turn)
    assert "ivory" not in state.with_chance("explicit").to_svg(1, highlight=turn)


def test_a_sowing_must_fit_the_board_and_the_game():
    move = Sowing(3, [4], "r")
    with pytest.raises(mk.Error, match="highlight: "):
        lifting({"0": "w", "1": "w"}).to_svg(highlight=move)
    with pytest.raises(TypeError, match=r"highlight.*Sowing"):
        mk.load_game("al_cabohne").new_initial_state(seed=0).to_svg(highlight=move)
