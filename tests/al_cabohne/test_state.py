"""Made-up and saved positions, refusals, the observation and the text board."""

import collections
import contextlib
import json
import random

import pytest

import meeplekit as mk
from meeplekit import al_cabohne
from reference.al_cabohne import check_conserved
from support import VARIANTS, play, walk

from .positions import SOLO, position

GAME = mk.load_game("al_cabohne")
SOLO_GAME = mk.load_game("al_cabohne", players=1)


def seat(**keys):
    return {"players": [keys]}


def refusal(state, action):
    with pytest.raises(mk.IllegalAction) as refused:
        state.apply_action(action)
    return str(refused.value)


@pytest.mark.parametrize("game", [GAME, SOLO_GAME])
def test_no_keys_make_a_fresh_deal(game):
    view = mk.position(game, {}, chance="explicit").view(None)
    check_conserved(view, game.options)
    assert (view["phase"], view["turn"], view["active"]) == ("reveal", 1, 0)
    assert [len(player["hand"]) for player in view["players"]] == [5] * game.num_players()
    assert [sum(crop.values()) for crop in view["bosses"].values()] == [1] * len(view["bosses"])
    assert mk.position(game, {}, seed=1) == mk.position(game, {}, seed=1) != mk.position(game, {})


@pytest.mark.parametrize(
    "keys, expected",
    [
        ({"active": 1}, {"turn": 2, "phase": "plant"}),
        ({"turn": 6}, {"active": 1}),
        ({"table": {"puff": 2}}, {"phase": "leftovers"}),
        (seat(fields={"blue": 2}) | {"bosses": {"al": {"blue": 1}}}, {"phase": "tribute"}),
        ({"turn": 2, "bosses": {"don": {"fire": 1}}}, {"bosses": {"al": {}, "don": {"fire": 1}}}),
        ({"phase": "reveal", "table": {"blue": 1, "fire": 1, "puff": 1}}, {"phase": "cultivate"}),
        ({"turn": 2, "coin_cards": {"blue": 7}} | seat(coins=2), {"mafia_coins": 5}),
        ({"turn": 2, "deck_size": 4, "discards": ["fire"]}, {"mafia_coins": 99}),
        ({"phase": "over"}, {"run_outs": 3, "deck": {}}),
    ],
)
def test_what_is_left_out_follows_from_the_rest(keys, expected):
    view = mk.position(GAME, keys).view(None)
    check_conserved(view, GAME.options)
    assert {key: view[key] for key in expected} == expected


def test_the_cards_that_a_small_deck_leaves_are_discards():
    view = mk.position(GAME, {"turn": 2, "deck": {"fire": 3}}).view(None)
    assert view["deck"] == {"fire": 3} and len(view["discards"]) == 116 - 3 - 10 - 2


def test_unnamed_coins_come_before_the_named_ones():
    state = mk.position(GAME, {"turn": 2} | seat(coins=6, last_coins=["fire", "puff"]))
    last_coins = state.view(0)["players"][0]["last_coins"]
    assert len(last_coins) == 4 and last_coins[2:] == ["fire", "puff"]


def test_a_sampled_hand_holds_its_old_cards_in_front():
    keys = {"turn": 9, "run_outs": 1} | seat(hand_size=4, old_cards=[{"puff": 1, "fire": 1}])
    hands = [mk.position(GAME, keys, seed).view(0)["players"][0]["hand"] for seed in range(20)]
    assert {tuple(hand[:2]) for hand in hands} == {("puff", "fire"), ("fire", "puff")}
    assert len({tuple(hand[2:]) for hand in hands}) > 5


def test_names_may_be_typed_in_any_case():
    typed = {"Phase": "Plant Second", "Bosses": {"AL": {" Blue": 2}}} | seat(Hand=["FIRE "])
    clean = {"phase": "plant_second", "bosses": {"al": {"blue": 2}}} | seat(hand=["fire"])
    assert mk.position(GAME, typed) == mk.position(GAME, clean)


@pytest.mark.parametrize(
    "keys, message",
    [
        ({"tabel": {}}, "unknown key 'tabel'; did you mean 'table'"),
        (seat(hand=["fier"]), r"players\[0\].hand\[0\]: unknown name 'fier'; did you mean 'fire'"),
        ({"players": [{}] * 3}, "players: must have 0 to 2 items, not 3"),
        ({"table": {"fire": -1}}, "table.fire: must be 0 to 116, not -1"),
        (seat(hand=["runner"] * 14), "14 runner cards in all, but the box has 13"),
        ({"table": {"blue": 116}, "deck": {"blue": 116}}, "232 blue cards"),
        (seat(fields={"blue": 1, "fire": 1, "puff": 1}), "fields: 3 beans cannot grow in 2"),
        ({"table": dict.fromkeys(al_cabohne.BEANS[:4], 1)}, "table: holds at most 3 piles"),
        ({"phase": "plant", "table": {"fire": 1}}, "table: must be clear in phase plant"),
        ({"bosses": {"joe": {}}}, "bosses: unknown key 'joe'"),
        ({"bosses": {"al": {"blue": 1, "fire": 1}}}, "bosses.al: a boss has one field"),
        ({"bosses": {"al": {"blue": 1}, "don": {"blue": 1}}}, "don: another boss grows blue"),
        ({"bosses": {"don": {"blue": 6}}}, "bosses.don: he sells at 6 blue"),
        ({"turn": 0}, "turn: must be 1 to 255, not 0"),
        ({"phase": "deal", "active": 1}, "active: must be 0, not 1"),
        ({"drawn": 1}, "drawn: must be 0 outside phase draw"),
        ({"phase": "over", "run_outs": 2}, "run_outs: must be 3, not 2"),
        ({"run_outs": 3, "deck": {"fire": 1}}, "run_outs: cannot be 3 while the deck holds"),
        ({"deck": {"fire": 1}, "deck_size": 2}, "deck_size: must be 1"),
        ({"deck": {}, "unseen": {}}, "unseen: includes the deck"),
        ({"deck_size": 110}, "deck_size: too few cards are left for it: 104, where it needs 110"),
        ({"unseen": {"fire": 3}}, r"players\[0\].hand: too few cards"),
        ({"mafia_coins": 116}, "coin_cards: too few cards"),
        ({"mafia_coins": 1, "coin_cards": {"fire": 2}}, "coin_cards: holds 2 cards, but .* 1 coin"),
        ({"deck": {}, "discards": [], "mafia_coins": 0}, "has no place; 104 cards in all"),
        (seat(last_coins=["fire"]) | {"coin_cards": {"blue": 1}}, "fewer fire than last_coins"),
        (seat(coins=1, last_coins=["fire"] * 2), "coins: must be 2 to 116, not 1"),
        (seat(third_field=True, last_coins=["fire"]), "last_coins: must be empty"),
        (seat(hand=["fire"], hand_size=2), "hand_size: must be 1, the length of the hand"),
        (seat(old_cards=[{"fire": 1}]), "old_cards: names more earlier decks than run_outs"),
        (
            seat(hand=["blue", "fire"], old_cards=[{"fire": 1}]) | {"run_outs": 1},
            "old_cards: must be the cards at the front of the hand",
        ),
    ],
)
def test_an_impossible_position_is_refused_by_its_key(keys, message):
    with pytest.raises(mk.InvalidInput, match=message):
        mk.position(GAME, keys)


def test_solo_positions_have_three_fields_and_no_leftovers():
    with pytest.raises(mk.InvalidInput, match="third_field: a solo player has three fields"):
        mk.position(SOLO_GAME, seat(third_field=False))
    with pytest.raises(mk.InvalidInput, match="table: must be clear in phase leftovers of a solo"):
        mk.position(SOLO_GAME, {"table": {"fire": 1}})


def test_one_hand_can_hold_nearly_the_whole_box():
    hand = [
        bean for bean, n in zip(al_cabohne.BEANS, al_cabohne.COPIES, strict=True) for _ in range(n)
    ]
    state = mk.position(
        GAME, {"phase": "gift", "bosses": {}, "players": [{"hand": hand}, {"hand": []}]}
    )
    assert state.legal_actions() == list(GAME.action_layout()["give_card"])
    play(state, "give 13th runner", "give 20th blue")
    assert state.view(0)["players"][0]["hand"] == hand[:19] + hand[20:-1]


@pytest.mark.parametrize("where", ["discards", "hand"])
@pytest.mark.parametrize("change", [-1, 1])
def test_a_saved_state_whose_cards_do_not_add_up_names_the_bean(where, change):
    saved = json.loads(list(walk(GAME, 1))[60].to_json())
    cards = (saved["position"] | saved["position"]["players"][1])[where]
    bean = cards.pop() if change < 0 else cards[-1]
    cards += [bean] * (change > 0)
    copies = al_cabohne.COPIES[al_cabohne.BEANS.index(bean)]
    with pytest.raises(mk.InvalidInput, match=f"{copies + change} {bean} cards .* has {copies}"):
        mk.State.from_json(json.dumps(saved))


def garble(table, rng):
    """Drop or change some entries of a view."""
    numbers = [0, 0, 1, 2, 3, 4, 9, 20, 116, 255]
    for key, value in list(table.items()):
        if rng.random() < 0.3:
            del table[key]
        elif key == "players":
            for player in value:
                garble(player, rng)
        elif rng.random() < 0.9:
            continue
        elif key == "phase":
            table[key] = rng.choice(["setup", "deal", "plant", "reveal", "gift", "draw", "over"])
        elif isinstance(value, bool):
            table[key] = not value
        elif isinstance(value, int):
            table[key] = rng.choice(numbers)
        elif key == "old_cards":
            table[key] = [{rng.choice(al_cabohne.BEANS): rng.choice(numbers)}]
        elif isinstance(value, list):
            table[key] = rng.choices(al_cabohne.BEANS, k=rng.choice(numbers))
        else:
            table[key] = {rng.choice(al_cabohne.BEANS): rng.choice(numbers)}
    return table


@pytest.mark.parametrize("options", VARIANTS["al_cabohne"], ids=str)
def test_a_garbled_view_is_refused_or_playable(options):
    game, rng, accepted = mk.load_game("al_cabohne", **options), random.Random(0), 0
    # The view of a turned deck has more keys that must agree, so it gets more tries.
    states = [*walk(game, 3, "explicit")] * (2 if game.options["new_deck"] == "turned" else 1)
    for seed, state in enumerate(states):
        view = garble(state.view(rng.choice([None, 0])), rng)
        with contextlib.suppress(mk.InvalidInput):
            state = mk.position(game, view, seed, chance="explicit")
            accepted += 1
        check_conserved(state.view(None), game.options)
        assert mk.State.from_json(state.to_json()) == state
        for policy in ("random", "heuristic"):
            assert mk.playouts(state, 1, policy=policy).decisions <= game.max_game_length()
    assert accepted > 50


FULL = {"kidney": 2, "blue": 1}
OPEN_AL = {"al": {}}
GIFTS = {"mafia_gifts": True}


@pytest.mark.parametrize(
    "state, text, reason",
    [
        (
            position("plant", fields=FULL, hand=["fire"]),
            "plant fire",
            "grow blue and kidney; harvest",
        ),
        (position("plant", hand=["fire"]), "plant puff", "not the front card"),
        (position("plant", hand=["fire"]), "reveal", "must first plant the front card"),
        (position("plant", hand=["fire"]), "harvest puff", "player 0 grows no puff"),
        (position("plant", hand=["fire"], me={"coins": 3}), "buy third field", "4 coins, .* has 3"),
        (position("plant", SOLO, hand=["fire"]), "buy third field", "already has three fields"),
        (position("before_reveal", fields=FULL, hand=["blue"]), "plant blue", "no more hand cards"),
        (
            position("before_draw", {"protect_single_cards": True}, fields=FULL),
            "harvest blue",
            "protected",
        ),
        (position("tribute", fields={"runner": 1}), "reveal", "must first pay tribute"),
        (position("leftovers", table={"fire": 1}), "discard puff pile", "no puff pile is on"),
        (position("cultivate", table={"fire": 1}), "discard fire pile", "only leftovers"),
        (position("cultivate", table={"fire": 1}), "start gifts", "no gift is due"),
        (position("cultivate", table={"fire": 1}), "give fire pile to al", "option mafia_gifts"),
        (position("cultivate", SOLO, table={"fire": 1}), "end turn", "may leave no pile"),
        (
            position("cultivate", table={"fire": 1}, hand=["puff"], bosses=OPEN_AL),
            "end turn",
            "al is empty",
        ),
        (
            position("cultivate", GIFTS, table={"fire": 1}),
            "give fire pile to don",
            "don grows french",
        ),
        (position("cultivate", GIFTS, table={"fire": 1}), "give fire pile to joe", "solo game"),
        (position("cultivate", GIFTS, hand=["fire"]), "give 1st fire", "no boss grows fire"),
        (position("gift", hand=["french"], bosses=OPEN_AL), "give 1st french", "don grows french"),
        (position("gift", hand=["fire"], bosses=OPEN_AL), "give 2nd fire", "holds no such card"),
        (position("gift", hand=["fire"], bosses=OPEN_AL), "end turn", "must give al a hand card"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_says_why(state, text, reason):
    with pytest.raises(mk.IllegalAction, match=f"^cannot {text}: .*{reason}"):
        play(state, text)


@pytest.mark.parametrize("options", [{}, GIFTS | {"protect_single_cards": True}], ids=str)
def test_a_refusal_is_the_same_whatever_the_hidden_cards(options):
    game = mk.load_game("al_cabohne", **options)
    by_phase = collections.defaultdict(list)
    for state in list(walk(game, 5))[:-1]:
        by_phase[state.phase()].append(state)
    actions = set(range(game.num_distinct_actions()))
    for state in (state for states in by_phase.values() for state in states[:3]):
        # Neither hand may show: the one who reads the message could be either player.
        for world in (state.resample(0, 1), state.resample(1, 1)):
            for action in actions - {*state.legal_actions(), *world.legal_actions()}:
                assert refusal(world, action) == refusal(state, action)


@pytest.mark.parametrize(
    "arguments, message",
    [
        (("fier", 3), "bean: unknown name 'fier'; did you mean 'fire'"),
        (("fire", -1), "cards must be 0 to 18, not -1"),
        (("runner", 14), "cards must be 0 to 13, not 14"),
    ],
)
def test_harvest_value_refuses_a_field_that_cannot_be(arguments, message):
    with pytest.raises(mk.InvalidInput, match=message):
        al_cabohne.harvest_value(*arguments)


TABLE = {
    "phase": "cultivate",
    "turn": 20,
    "run_outs": 1,
    "players": [
        {"fields": {"fire": 4}, "last_coins": ["blue", "puff"], "hand": ["puff", "blue", "puff"]},
        {"hand": ["runner", "kidney", "fire"], "old_cards": [{"kidney": 1, "runner": 1}]},
    ],
    "bosses": {"al": {"blue": 3}},
    "table": {"broad": 2},
    "discards": ["blue", "french", "french"],
    "coin_cards": {"blue": 4, "puff": 1},
}


def test_the_observation_of_a_known_table():
    observation = mk.position(GAME, TABLE).observation(1)
    seen = {
        name: observation[part].reshape(shape).tolist()
        for name, (part, shape) in GAME.observation_layout().items()
    }
    none = [0] * 7
    assert seen == {
        "phase": [0] * 8 + [1] + [0] * 4,
        "seat": [1],
        "own_turn": [1],
        "turn": [20],
        "drawn": [0],
        "run_outs": [1],
        "deck_size": [93],
        "mafia_coins": [3],
        "fields": [none, [0, 0, 4, 0, 0, 0, 0]],
        "third_field": [0, 0],
        "coins": [0, 2],
        "last_coins": [[0, 0, 0, 0], [4, 1, 0, 0]],
        "hand_size": [3, 3],
        "old_cards": [[[0, 1, 0, 0, 0, 0, 1], none], [none, none]],
        "bosses": [[3, 0, 0, 0, 0, 0, 0], none],
        "table": [0, 0, 0, 0, 2, 0, 0],
        "coin_cards": [4, 0, 0, 1, 0, 0, 0],
        "unseen": [12, 18, 13, 15, 14, 12, 12],
        "hand_counts": [0, 1, 1, 0, 0, 0, 1],
        "next_cards": [[0, 0, 0, 0, 0, 0, 1], [0, 1, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0, 0], none],
        "discard_counts": [1, 0, 0, 0, 0, 2, 0],
        "top_discards": [0, 0, 0, 0, 0, 2, 0],
        "hand": [7, 2, 3] + [0] * 113,
        "discards": [6, 6, 1] + [0] * 113,
    }


def test_the_text_board_of_a_known_table():
    assert mk.position(GAME, TABLE).to_text(0).splitlines() == [
        "Al Cabohne, turn 20: cultivate; deck 2 of 3 has 93 cards",
        "",
        "Mafia: 3 coins",
        "  Al        3 blue (sells at 8)",
        "  Don       empty",
        "",
        "Player 0: 2 coins",
        "  fields    4 fire (pays 1; 2 at 6), empty",
        "  hand      puff (front), blue, puff",
        "",
        "Player 1 (active): 0 coins",
        "  fields    empty, empty",
        "  hand      {1 kidney, 1 runner}, 1 hidden",
        "",
        "Cards",
        "  table     2 broad",
        "  discards  2 french (top), 1 blue",
        "  unseen    11 blue, 18 kidney, 14 fire, 13 puff, 14 broad, 12 french, 12 runner",
    ]
