"""The state's face: typed positions, refusals, the ways to the kernels, the pad and the hooks."""

import copy
import functools
import random
import re
from collections import Counter

import numpy as np
import pytest

import meeplekit as mk
from five_tribes.tables import (
    ROW,
    SPARE,
    TILES,
    arrive,
    auction,
    empty_the_deck,
    position,
    seat,
    selling,
    table,
)
from meeplekit import five_tribes
from support import offered, play

GAME = mk.load_game("five_tribes")
POWERS = ["Anun-Nak", "Bouraq", "Echidna", "Enki", "Hagis", "Iblis", "Kandicha", "Kumarbi"]
POWERS += ["Lamia", "Leta", "Sibittis", "Sloar", "Utug"]


def weight(text):
    """Go for kills, and save enough to pay for Iblis."""
    if re.search("land assassin|iblis|hagis|lamia|of player", text):
        return 20
    return 0.2 if text.startswith(("use", "build with")) else 1


@functools.cache
def conjuring():
    """States in which one player has every power and the means to pay, draws included."""
    states, rng = [], random.Random(0)
    for seed in range(8):
        game = mk.load_game("five_tribes", players=2 + seed % 3, optional_claim=seed % 2 == 1)
        rich = {"djinns": POWERS, "elders": 8, "cards": {"fakir": 9}}
        state = mk.position(game, {"players": [rich, {"viziers": 3, "elders": 2}]}, seed)
        state = state.with_chance("explicit")
        while not state.is_terminal():
            states.append(state)
            weights = [weight(text) for text in offered(state)]
            state = state.child(rng.choices(state.legal_actions(), weights)[0])
    return states


def tracks(state):
    return [table(state)[key] for key in ("player", "bid_order", "turn_order")]


# Typed positions


def test_nothing_typed_is_a_fresh_deal():
    view = table(mk.position(GAME, {}, seed=1))
    assert (view["phase"], view["round"], view["bid_order"]) == ("bidding", 1, [0, 1, 0, 1])
    assert [len(pile) for pile in view["meeples"]] == [3] * 30
    assert (len(view["row"]), len(view["djinn_row"]), view["bag"]) == (9, 3, {})
    assert view == table(mk.position(GAME, {}, seed=1)) != table(mk.position(GAME, {}, seed=2))


def test_a_board_may_be_a_list_a_table_or_a_text():
    state = GAME.new_initial_state(seed=3)
    view, text = table(state), state.board.to_text()
    by_tile = dict(enumerate(view["meeples"]))
    for meeples in (by_tile, text, "\ufeff" + text.upper().replace("\n", " \r\n\r\n")):
        assert mk.position(GAME, view | {"meeples": meeples}) == state


@pytest.mark.parametrize("key", ["meeples", "tiles"])
@pytest.mark.parametrize(
    ("widths", "cause"),
    [
        ([5] * 6, "a board has 5 lines of 6 .*s; this has 6 lines"),
        ([7, 5, 6, 6, 6], "line 1: a row has 6 .*s, not 7"),
    ],
)
def test_a_grid_of_another_shape_is_refused(key, widths, cause):
    words = TILES.split() if key == "tiles" else ["w", *"----", "w", *"-" * 24]
    rest = iter(words)
    text = "\n".join(" ".join(next(rest) for _ in range(width)) for width in widths)
    with pytest.raises(mk.InvalidInput, match=f"{key}: {cause}"):
        mk.position(GAME, {key: text})
    on_one_line = table(mk.position(GAME, {key: " ".join(words)}))[key]
    assert on_one_line[5] == {"tiles": "oasis", "meeples": "w"}[key]


def test_tiles_left_out_are_dealt_from_the_rest():
    tiles = table(mk.position(GAME, {"tiles": {"7": "Sacred Place 15", "0": "oasis"}}))["tiles"]
    assert (tiles[0], tiles[7]) == ("oasis", "sacred place 15")
    assert Counter(tiles) == Counter(table(GAME.new_initial_state(seed=0))["tiles"])


@pytest.mark.parametrize(
    ("players", "fields", "expected"),
    [
        (3, {"player": 1}, [1, [1, 2, 0], []]),
        (3, {"turn_order": [0], "bids": [3]}, [1, [1, 2], [0]]),
        (2, {"phase": "lifting", "player": 1}, [1, [1], [0, 1, 0]]),
        (4, {"phase": "lifting", "bid_order": [3, 1]}, [1, [3, 1], [2, 0]]),
        (4, {"phase": "lifting", "player": 2, "turn_order": [0]}, [2, [3, 1, 2], [0]]),
        (2, {"phase": "lifting", "turn_order": []}, [0, [1, 0, 1, 0], []]),
    ],
)
def test_markers_left_out_follow_in_seat_order(players, fields, expected):
    assert tracks(mk.position(mk.load_game("five_tribes", players=players), fields)) == expected


def test_a_phase_that_would_not_be_asked_is_played():
    state = position(phase="builders", turn={"end": 6, "collected": 3})
    assert (seat(state)["gold"], table(state)["palaces"]) == (50 + 3 * 3, [6])
    assert (state.phase(), state.current_player()) == ("lifting", 1)


def test_a_dead_board_or_a_last_camel_implies_the_last_round():
    assert not table(position())["last_round"]
    assert table(position(meeples={0: "y"}))["last_round"]
    assert table(position({"tiles": list(range(11))}))["last_round"]


def turn(phase, *players, **fields):
    return {"phase": phase, "turn": fields, "players": list(players)}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"meples": []}, "unknown key 'meples'; did you mean 'meeples'"),
        ({"phase": "biding"}, "phase: unknown name 'biding'; did you mean 'bidding'"),
        ({"tiles": ["oasis"]}, "tiles: must have 30 items, not 1"),
        ({"tiles": TILES.replace("15", "12")}, "tiles: the box has only 1 of 'sacred place 12'"),
        ({"tiles": TILES.replace("15", "x")}, "tiles: tile 26: 'x' is none of"),
        ({"meeples": {"-1": "w"}}, "meeples: '-1' is not a tile"),
        ({"meeples": {"3": "wq"}}, "meeples.3: 'q' is not a meeple"),
        ({"meeples": "w w"}, "meeples: must have 30 words, not 2"),
        ({"meeples": {"0": "y" * 9}, "players": [{"viziers": 8}]}, "the box's 16 viziers"),
        ({"palaces": [0] * 11}, "palaces: must have 0 to 10 items"),
        ({"row": ["ivory"] * 3}, "row: the position has more than the box's 2 ivory cards"),
        ({"djinn_row": ["Boaz"], "players": [{"djinns": ["boaz"]}]}, "Boaz is in two places"),
        ({"players": [{}, {}, {}]}, "players: must have 0 to 2 items"),
        ({"players": [{"gold": -1}]}, "players[0].gold: must be 0 to 30000"),
        ({"players": [{"tiles": [4]}, {"tiles": [4]}]}, "players[1].tiles[0]: tile 4 has a camel"),
        ({"players": [{"camels": 3}]}, "camels: is 3, but the rest of the position makes it 11"),
        ({"players": [{"hidden_count": 54}], "row": ROW}, "hidden_count: only 45 cards are unseen"),
        ({"bag": {"elder": 1}}, "bag.elder: is 1, but the rest of the position makes it 0"),
        ({"bid_order": [0, 0, 0]}, "bid_order[2]: player 0 has no more markers"),
        ({"bid_order": [0], "turn_order": [1]}, "is on neither track"),
        ({"bid_order": [], "turn_order": [0, 1, 0, 1]}, "bid_order: must hold the acting player's"),
        ({"player": 1, "bid_order": [0, 1, 0, 1]}, "player: is 1, but the rest"),
        ({"turn_order": [0], "bids": [4]}, "bids[0]: no slot costs 4"),
        ({"turn_order": [0, 1], "bids": [3, 3]}, "bids: must fall from first to last"),
        ({"meeples": {}, "last_round": False}, "last_round: must be true, as no sowing is legal"),
        ({"phase": "clean-up", "last_round": True}, "the last round has no clean-up"),
        ({"phase": "setup", "row": ["fish"]}, "row: cannot be drawn yet"),
        ({"phase": "setup", "players": [{"gold": 3}]}, "in set-up, nothing but the deal"),
        (turn("landing"), "turn.hand: is needed in phase 'landing'"),
        (turn("landing", hand="y", at=0) | {"meeples": {}}, "turn.hand: no legal sowing goes on"),
        (turn("lifting", end=3), "turn.end: does not belong to this step of phase 'lifting'"),
        (turn("builders", end=3), "turn.collected: is needed in phase 'builders'"),
        (turn("claiming", end=3, target=3), "phase: 'claiming' needs the option optional_claim"),
        (turn("sale", sold={"fish": 1}), "turn.sold: the goods sold must be among the discards"),
        (turn("sale", pending=["Enki"]), "turn.pending: Enki is not a paid power of player 0"),
        (turn("sale", {"djinns": ["Leta"]}, pending=["Leta"]), "Leta has nothing to act on"),
        (turn("sale", {"djinns": ["Sloar"]}, pending=["Sloar"]), "turn.draws: is missing"),
    ],
)
def test_an_impossible_position_is_refused_with_its_key(fields, message):
    with pytest.raises(mk.InvalidInput, match=re.escape(message)):
        mk.position(GAME, fields)


def test_every_step_of_a_power_survives_json_and_has_its_own_view():
    states = conjuring()
    pending = {tuple(table(state)["turn"]["pending"]) for state in states}
    assert {name for names in pending for name in names} == set(POWERS) - {"Echidna", "Kumarbi"}
    views, keys, observations = set(), set(), set()
    for state in states:
        assert mk.State.from_json(state.to_json()) == state
        if not state.is_chance_node():
            assert mk.position(state.game, state.view(1), seed=1).view(1) == state.view(1)
        views.add(repr(state.view(1)))
        keys.add(state.key(1))
        observations.add(state.observation(1).tobytes())
    assert len(views) == len(keys) == len(observations)


def test_a_position_spliced_from_two_is_refused_or_plays_to_the_end():
    rng, accepted = random.Random(1), 0
    turns = [state for state in conjuring() if state.phase() not in ("bidding", "sowing")]
    for _ in range(1500):
        state, other = rng.choice(turns), table(rng.choice(turns))
        fields = table(state)
        for key in ("bag", "unseen_cards", "unseen_djinns", "last_round"):
            del fields[key]
        for _ in range(rng.randint(1, 3)):
            here, there = rng.choice(
                [(fields, other), (fields["turn"], other["turn"])] * 2
                + [(fields["players"][0], other["players"][0])]
            )
            key = rng.choice(sorted(here))
            here[key] = copy.deepcopy(there[key])
        try:
            spliced = mk.position(state.game, fields)
        except mk.InvalidInput:
            continue
        accepted += 1
        assert mk.State.from_json(spliced.to_json()) == spliced
        assert spliced.is_terminal() or spliced.legal_actions()
        mk.playouts(spliced, 1, policy=rng.choice(["random", "heuristic"]))
    assert 400 < accepted < 1300


# Refusals


def lifted(pile, others):
    return play(position(meeples={14: pile, **others, **SPARE}), "lift 14")


def sowing():
    return play(lifted("ywb", {15: "y"}), "land vizier on 15")


@pytest.mark.parametrize(
    ("state", "text", "message"),
    [
        (lambda: auction({}, {"gold": 5}, player=1), "bid 8", "bid 8 costs 8 gold; player 1 has 5"),
        (lambda: play(auction(), "bid 3"), "bid 3", "that slot is taken"),
        (auction, "bid 3 with 1 fakir", "player 0 does not own Kumarbi"),
        (auction, "lift 3", "lift 3 is not possible now: player 0 is to bid"),
        (position, "lift 3", "the tile is empty"),
        (position, "pass", "player 0 must lift a pile"),
        (lambda: lifted("y", {15: "y", 0: "y"}), "land vizier on 0", "no path of 1 step from"),
        (lambda: lifted("y", {15: "y"}), "land elder on 15", "no elder is in hand"),
        (sowing, "drop elder left", "the vizier could then not land on tile 15"),
        (lambda: arrive("rr", 7, others={**SPARE, 0: "y"}), "kill merchant on 29", "5 fakirs"),
        (lambda: arrive("yy", 7), "buy cards 1 and 2", "a small market sells one card"),
        (lambda: arrive("ww", 1), "summon boaz paying two elders", "Boaz is not face up"),
        (lambda: selling({"cards": {"fish": 1}}), "sell silk", "player 0 has no silk"),
        (
            lambda: play(selling({"cards": {"silk": 1, "fish": 2}}), "sell fish"),
            "sell silk",
            "a sale goes through the goods in order",
        ),
        (lambda: position({"djinns": ["Enki"]}), "use enki paying elder", "0 elders and 0 fakirs"),
    ],
)
def test_a_refusal_names_the_rule(state, text, message):
    with pytest.raises(mk.IllegalAction, match=re.escape(message)):
        play(state(), text)


# To the kernels and back


def test_the_board_and_the_tiles_are_the_views():
    state = position({}, {"tiles": [26]}, palms=[26, 26, 5], palaces=[26])
    assert state.board.to_text().split() == ["-"] * 28 + ["g", "g"]
    assert state.tiles[26].tolist() == ("sacred place", 15, 1, 2, 1)
    assert state.tiles[5].tolist() == ("oasis", 8, -1, 1, 0)
    assert state.tiles["value"].sum() == state.tiles.value.sum() == 198


@pytest.mark.parametrize("meeples", [{14: "yygbw", 15: "y", 2: "w"}, {0: "yyyywwg", 7: "ywg"}])
def test_sowing_actions_play_each_sowing(meeples):
    state = position(meeples=meeples)
    sowings = state.board.sowings()
    for sowing, counts in zip(sowings, state.board.after(sowings).counts, strict=True):
        played = state.clone()
        played.apply_actions(state.sowing_actions(sowing))
        assert played.phase() not in ("landing", "sowing")
        assert np.array_equal(played.board.counts, counts)


def test_a_sowing_of_another_board_or_moment_is_refused():
    sowing = position(meeples={0: "yw", 2: "y"}).board.sowings()[0]
    for state, cause in [
        (position(meeples={0: "y", 1: "y"}), "tile 0 holds 'y'"),
        (position(meeples={0: "yw", 2: "w"}), "not legal on this board"),
        (auction(meeples={0: "yw", 2: "y"}), "no player is about to lift"),
    ]:
        with pytest.raises(mk.IllegalAction, match=cause):
            state.sowing_actions(sowing)


def test_the_text_board_shows_a_players_own_secrets_only():
    state = selling({"hidden_cards": {"ivory": 1}, "tiles": [26]}, palms=[26, 26])
    assert "hidden cards: ivory" in state.to_text(0)
    assert "hidden cards: 1" in state.to_text(1)
    assert "ivory" not in state.to_text(1)
    assert re.search(r"\|26 sacred 15\|.*\n.*\|   - @0 +\|.*\n.*\|   2 palms", str(state))


def test_the_text_board_fits_a_terminal():
    assert max(map(len, str(position({"djinns": POWERS})).splitlines())) <= 80


# The score pad


@pytest.mark.parametrize(
    ("players", "message"),
    [
        ({}, "players: must be a list, not a table"),
        ([], "players: must have 1 to 4 items, not 0"),
        ([{"vizier": 1}], "players[0]: unknown key 'vizier'; did you mean 'viziers'"),
        ([{}, {"gold": -1}], "players[1].gold: must be 0 to 30000, not -1"),
        ([{"elders": 2.5}], "players[0].elders: must be a whole number"),
        ([{"tiles": [8, 7]}], "players[0].tiles[1]: no tile is worth 7"),
        ([{"goods": {"fakir": 1}}], "players[0].goods: unknown key 'fakir'"),
        ([{"goods": {"fish": 7}}], "players[0].goods.fish: must be 0 to 6, not 7"),
        ([{"djinns": ["Jafar"]}], "did you mean 'Jafaar'"),
        ([{"djinns": ["Boaz", "boaz"]}], "players[0].djinns[1]: Boaz is given twice"),
        ([{"djinns": ["Boaz"]}] * 2, "players[1].djinns: Boaz is another player's"),
        (
            [{"palaces": 6}] * 2,
            "players[1].palaces: makes 12 among the players, and the box has 10",
        ),
        ([{"goods": {"ivory": 1}}] * 3, "players[2].goods.ivory: makes 3 among the players"),
        ([{"tiles": [15]}] * 2, "players[1].tiles[0]: makes 2 tiles worth 15 among the players"),
        ([{"tiles": [6] * 12}], "players[0].tiles: must have 0 to 11 items, not 12"),
    ],
)
def test_a_bad_score_pad_is_refused_with_its_key(players, message):
    with pytest.raises(mk.InvalidInput, match=re.escape(message)):
        five_tribes.score(players)


def test_the_score_pad_hands_back_a_name():
    named, nameless = five_tribes.score([{"name": "Zoë", "gold": 3}, {}])
    assert (named["name"], named["total"], "name" in nameless) == ("Zoë", 3, False)


# Resampling


def assert_share(count, samples, chance):
    assert abs(count - samples * chance) < 4 * (samples * chance * (1 - chance)) ** 0.5


def test_hidden_cards_are_resampled_from_what_the_viewer_has_not_seen():
    unseen = ["ivory", "silk", "fish", "fish", "fakir"]
    hands = [{"hidden_cards": {"ivory": 1}}, {"hidden_cards": {"fish": 2}, "cards": {"silk": 1}}]
    state = position(*hands, discards=empty_the_deck(*ROW, *unseen, "silk"))
    worlds = [state.resample(0, seed) for seed in range(3000)]
    assert all(seat(world)["hidden_cards"] == {"ivory": 1} for world in worlds[:50])
    dealt = Counter(tuple(seat(world, 1)["hidden_cards"]) for world in worlds)
    # Two out of silk, fish, fish and fakir, in six ways.
    ways = {("silk", "fish"): 2, ("silk", "fakir"): 1, ("fish",): 1, ("fish", "fakir"): 2}
    assert dealt.keys() == ways.keys()
    for hand, count in dealt.items():
        assert_share(count, 3000, ways[hand] / 6)


def test_sibittis_offer_is_resampled_from_the_unseen_djinns():
    state = play(position({"djinns": ["Sibittis"], "elders": 2}), "use sibittis paying two elders")
    offers = [table(state.resample(1, seed))["turn"]["hidden_offer"] for seed in range(1500)]
    drawn = Counter(djinn for offer in offers for djinn in offer)
    assert sorted(drawn) == table(state)["unseen_djinns"]
    for count in drawn.values():
        assert_share(count, 1500, 3 / 18)


# Knowledge


def test_the_heuristic_policy_plays_at_a_tournaments_level():
    state = mk.load_game("five_tribes", players=4).new_initial_state(seed=1)
    assert mk.playouts(state, 100, policy="heuristic").scores.mean() > 130
    assert mk.playouts(state, 100, policy="random").scores.mean() < 100


def test_the_evaluation_counts_a_landing_before_it_is_sown():
    state = play(position(meeples={14: "yw", 26: "yy", 2: "wg", **SPARE}), "lift 14")
    wins, wastes = (play(state.clone(), text) for text in ["land vizier on 26", "land elder on 2"])
    (own, rival), (own_wasted, rival_wasted) = wins.evaluate(), wastes.evaluate()
    assert own - rival > own_wasted - rival_wasted + 10


def test_the_evaluation_prefers_a_growing_set_to_its_sale():
    state = mk.position(GAME, turn("sale", {"cards": {"ivory": 1, "silk": 1, "fish": 1}}))
    sold = play(state.clone(), "sell ivory", "sell silk", "sell fish")
    kept = play(state, "end turn")
    assert kept.scores() == sold.scores()
    assert kept.evaluate()[0] > sold.evaluate()[0]
