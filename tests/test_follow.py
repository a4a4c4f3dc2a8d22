"""`Follower`. rust/games/all/tests/follow.rs follows many more games, from every seat."""

import copy
import json
import pickle
import random
from collections import Counter, defaultdict

import pytest

import meeplekit as mk
from al_cabohne import positions as beans
from five_tribes import tables as tribes
from support import every_variant, random_action

SIBITTIS = {"djinns": ["Sibittis"], "elders": 2}


def followed(game, seed, player, steps=10_000):
    """(the true state, a follower that was told its public texts) after each step."""
    rng, state = random.Random(seed), game.new_initial_state(chance="explicit")
    follower = mk.Follower(state, player)
    while steps and not state.is_terminal():
        action = random_action(state, rng)
        follower.apply(state.public_text(action, player))
        state.apply_action(action)
        steps -= 1
        yield state, follower


def refusal(follower, text):
    """Why the text is refused, which must change nothing."""
    before = follower.to_json(), follower.state
    with pytest.raises(mk.Error) as raised:
        follower.apply(text)
    assert (follower.to_json(), follower.state) == before
    return str(raised.value)


def mover_hand(follower):
    return follower.state.view(None)["players"][0]["hand"]


@pytest.mark.parametrize("game", every_variant())
def test_it_has_the_true_view_after_every_step(game):
    player = game.num_players() - 1
    for state, follower in followed(game, 1, player):
        assert follower.state.view(player) == state.view(player)
    assert (follower.options(), follower.state.chance) == ([], "explicit")
    assert "the game is over" in refusal(follower, "draw ?")
    assert [
        state.public_text(action, player) for state, action in follower.steps()
    ] == follower.seen


def test_it_keeps_no_secret_of_the_state_that_it_starts_from():
    state = mk.load_game("al_cabohne").new_initial_state(seed=3)
    other = state.resample(1, seed=5)
    assert other != state
    assert mk.Follower(state, 1).to_json() == mk.Follower(other, 1).to_json()


@pytest.mark.parametrize("bean", ["blue", "kidney", "fire", "puff", "broad", "french", "runner"])
def test_any_unseen_card_may_be_planted(bean):
    follower = mk.Follower(beans.position("plant", hand=["blue"] * 4), 1)
    assert f"plant {bean}" in follower.options()
    follower.apply(f"plant {bean}")
    assert follower.state.view(1)["players"][0]["fields"] == {bean: 1}


def test_the_last_copy_may_be_in_the_hand_or_in_the_deck_but_not_in_both():
    state = beans.position("plant", hand=["fire", "blue", "blue"], deck={"blue": 4})
    planted, revealed = mk.Follower(state, 1), mk.Follower(state, 1)
    planted.apply("plant fire; reveal")
    assert "the pile holds none" in refusal(planted, "draw fire")
    revealed.apply("plant blue; reveal; draw fire")
    assert mover_hand(revealed) == ["blue", "blue"]
    assert "not the front card" in refusal(mk.Follower(state, 1), "plant puff")


def test_a_gift_that_is_not_made_shows_the_whole_hand():
    state = beans.position("gift", hand=["blue"] * 4, bosses={"al": {}}, other={"hand": ["puff"]})
    follower = mk.Follower(state, 1)
    assert len(follower.options()) > 5
    follower.apply("end turn; draw ?; draw ?")
    # Don Corlebohne grows french beans, and any other card could have gone to Al Cabohne.
    assert mover_hand(follower)[:4] == ["french"] * 4
    rng = random.Random(0)
    while not (follower.state.current_player() == 0 and follower.state.phase() == "plant"):
        follower.apply(rng.choice(follower.options()))
    assert [text for text in follower.options() if "plant" in text] == ["plant french"]
    assert "not the front card" in refusal(follower, "plant blue")


@pytest.mark.parametrize("options", [{}, {"mafia_gifts": True}, {"rules": "summary"}])
def test_it_offers_just_what_some_world_that_fits_the_whole_story_allows(options):
    """With few cards, every such world can be listed."""
    deck = {"blue": 4, "fire": 3, "french": 5}
    hand, bosses = ["french", "french", "fire"], {"al": {}}
    start = beans.position("gift", options, hand=hand, bosses=bosses, deck=deck)
    first = {(world := start.resample(1, seed)).key(): world for seed in range(400)}
    assert len(first) == 3**3
    for seed in range(25):
        rng, follower, worlds = random.Random(seed), mk.Follower(start, 1), first
        while not follower.state.is_terminal():
            after = defaultdict(dict)
            for world in worlds.values():
                for action in world.legal_actions():
                    child = world.child(action)
                    after[world.public_text(action, 1)][child.key()] = child
            assert set(follower.options()) == set(after), follower.seen
            follower.apply(text := rng.choice(follower.options()))
            worlds = after[text]
            assert follower.state.key() in worlds, follower.seen


def test_it_offers_just_the_sales_that_some_split_of_the_old_cards_allows():
    """Two rivals hide three cards as the pile runs out, and the first draws one more."""
    old = ["ivory", "fish", "ivory"]

    def world(held):
        sloar = {
            "djinns": ["Sloar"],
            "cards": {"fakir": 1},
            "hidden_cards": Counter(old) - Counter([held]),
        }
        discards = tribes.empty_the_deck("fakir", *tribes.ROW, *old)
        return tribes.selling(
            sloar, {"hidden_cards": {held: 1}}, {}, discards=discards, explicit=True
        )

    def compare(follower, worlds):
        after = defaultdict(list)
        for state in worlds:
            for action in state.legal_actions():
                after[state.public_text(action, 2)].append(state.child(action))
        assert set(follower.options()) == set(after), follower.seen
        for text in (text for text in after if text.startswith(("use", "draw ?", "sell"))):
            (twin := follower.clone()).apply(text)
            yield from (twin.seen, *compare(twin, after[text]))

    stories = list(compare(mk.Follower(world("fish"), 2), [world("fish"), world("ivory")]))
    assert any(story[-3:] == ["sell ivory", "sell fish", "sell fish"] for story in stories)


def test_a_gift_is_entered_as_it_was_seen():
    follower = mk.Follower(beans.position("gift", hand=["blue"] * 3, bosses={"al": {}}), 1)
    assert "as in 'give fire from the hand'" in refusal(follower, "give 2nd fire")
    assert "player 0 cannot do that" in refusal(follower, "give french from the hand")
    follower.apply("Give  FIRE from the hand")
    assert follower.state.view(1)["bosses"]["al"] == {"fire": 1}


def test_hidden_cards_turn_out_to_be_what_is_sold_and_no_more():
    follower = mk.Follower(tribes.selling({"hidden_cards": {"fish": 2}}, explicit=True), 1)
    assert "sell ivory" in follower.options()
    # Of the two gold cards one lies in the row.
    assert "player 0" in refusal(follower, "sell gold; sell gold")
    follower.apply("sell ivory; sell ivory")
    assert follower.state.view(1)["discards"] == {"ivory": 2}


def test_hidden_cards_may_all_be_fakirs():
    state = tribes.arrive("bb", tribes.OASIS, {"hidden_cards": {"fish": 5}}, explicit=True)
    follower = mk.Follower(state, 1)
    assert len(follower.options()) == 6
    follower.apply(follower.options()[-1])
    assert follower.state.view(1)["discards"] == {"fakir": 5}


def test_cards_that_were_hidden_when_the_pile_ran_out_are_not_in_the_new_one():
    sloar = {"djinns": ["Sloar"], "cards": {"fakir": 1}, "hidden_cards": {"ivory": 1}}
    discards = tribes.empty_the_deck("fakir", *tribes.ROW, "ivory", "jewels")
    state = tribes.selling(sloar, {"hidden_cards": {"jewels": 1}}, {}, discards=discards)
    follower = mk.Follower(state, 2)
    follower.apply("use sloar paying fakir; draw ?")
    # The card just drawn may be a fish, but the other is the ivory or the jewels.
    follower.clone().apply("sell jewels; sell fish")
    follower.apply("sell fish")
    assert "player 0" in refusal(follower, "sell fish")


def test_a_rival_sells_no_more_old_cards_than_they_hid(tmp_path):
    """The new pile has no ivory and no jewels, and each rival hid one of the two."""
    cards = {"fakir": 1, "ivory": 1, "jewels": 1}
    sloar = {"djinns": ["Sloar"], "cards": {"fakir": 1}, "hidden_cards": {"ivory": 1}}
    row = [card if card not in ("ivory", "jewels") else "fakir" for card in tribes.ROW]
    discards = tribes.empty_the_deck(*cards, "ivory", "jewels", *row)
    own = {"cards": {"ivory": 1, "jewels": 1}}
    state = tribes.selling(sloar, {"hidden_cards": {"jewels": 1}}, own, discards=discards, row=row)
    follower = mk.Follower(state, 2)
    follower.apply("use sloar paying fakir; draw ?")
    follower.clone().apply("sell jewels; sell fish")
    follower.apply("sell ivory")
    assert "sell jewels" not in follower.options() and "sell fish" in follower.options()

    # 0.2.0 took that sale, so its files may hold it. They hold no card that is in plain sight.
    follower.save(path := tmp_path / "followed.json")
    saved = json.loads(path.read_text())
    path.write_text(json.dumps(saved | {"seen": [*saved["seen"], "sell jewels"]}))
    assert mk.Follower.load(path).seen == [*follower.seen, "sell jewels"]
    path.write_text(json.dumps(saved | {"seen": [*saved["seen"], "sell ivory"]}))
    with pytest.raises(mk.InvalidInput, match="sell ivory"):
        mk.Follower.load(path)


@pytest.mark.parametrize(
    ("name", "option", "value"),
    [
        ("five_tribes", "optional_claim", True),
        ("five_tribes", "players", 3),
        ("grand_carnival", "rotate_start", False),
        ("al_cabohne", "hand_size", 6),
        ("al_cabohne", "opener_plants", True),
        ("al_cabohne", "reveal", "cards"),
        ("al_cabohne", "mafia_gifts", True),
    ],
)
def test_the_first_step_that_shows_another_option_is_refused_with_it(name, option, value):
    state = mk.load_game(name, **{option: value}).new_initial_state(chance="explicit")
    follower, rng = (
        mk.Follower(mk.load_game(name).new_initial_state(chance="explicit"), 1),
        random.Random(1),
    )
    while (text := state.public_text(action := random_action(state, rng), 1)) in follower.options():
        follower.apply(text)
        state.apply_action(action)
    assert f" {option}={str(value).lower()} " in refusal(follower, text)


def test_a_refusal_names_the_stand_in_that_a_real_box_may_not_share():
    mine = {"board": ["........"] * 6 + ["wwww...."] * 2}
    follower = mk.Follower(mk.position(mk.load_game("grand_carnival"), {"players": [mine]}), 0)
    follower.apply("number 1; move left entrance")
    assert "components.board.entrances=[b1,g1] would" in refusal(follower, "to b1")
    assert "option" not in refusal(follower, "to h8")


def test_any_tile_can_be_drawn_while_the_mix_is_a_stand_in():
    game, rng = mk.load_game("grand_carnival", players=4), random.Random(0)
    follower, (_, most) = (
        mk.Follower(game.new_initial_state(chance="explicit"), 0),
        game.observation_bounds(),
    )
    while options := follower.options():
        wanted = [text for text in options if text in ("draw ww/ww", "take 1", "refresh")]
        follower.apply(rng.choice(wanted or options))
        state = follower.state
        assert mk.State.from_json(state.to_json()) == state
        assert (state.observation(0) <= most).all()
    assert (
        sum(text.startswith("draw") for text in follower.seen)
        == follower.seen.count("draw ww/ww")
        > 60
    )
    assert mk.Follower.from_json(follower.to_json()).state == state

    known = mk.load_game("grand_carnival", components={"stand_ins": []})
    follower = mk.Follower(mk.position(known, {"phase": "draw", "number": 1}, chance="explicit"), 0)
    assert "the pile holds none" in refusal(follower, "draw ww/ww")


@pytest.mark.parametrize(
    ("name", "typed", "text"),
    [
        ("grand_carnival", "Trick Diagonal Tickets", "trick diagonal_tickets"),
        ("grand_carnival", "trick walk-on-sites", "trick walk_on_sites"),
        ("al_cabohne", "draw Blauebohne", "draw blue"),
        ("al_cabohne", "draw runner bean", "draw runner"),
        ("five_tribes", "draw sacred_place_12", "draw sacred place 12"),
    ],
)
def test_names_are_read_as_people_type_them(name, typed, text):
    state = mk.load_game(name).new_initial_state(chance="explicit")
    follower = mk.Follower(state, 0)
    follower.apply(typed)
    assert follower.seen == [text] == [state.action_to_string(state.string_to_action(typed))]


@pytest.mark.parametrize("typed", ["bid 1 2", "bid -3", "bid \ud800"])
def test_no_other_number_is_read_into_a_slip(typed):
    state = mk.load_game("five_tribes").new_initial_state(0)
    refusal(mk.Follower(state, 0), typed)
    for read in (state.string_to_action, mk.Follower.from_json, mk.State.from_json):
        with pytest.raises(mk.InvalidInput):
            read(typed)


@pytest.mark.parametrize("name", mk.GAMES)
def test_every_step_is_told_in_words(name):
    *_, (_, follower) = followed(mk.load_game(name), 3, 0)
    told = {state.describe([action], 0) for state, action in follower.steps()}
    assert "" not in told
    assert name != "al_cabohne" or "Player 0 chooses to start gifts." in told


@pytest.mark.parametrize("others", ["leta and utug", "Utug and Léta"])
def test_sibittis_shows_her_offer_when_one_is_kept(others):
    follower = mk.Follower(tribes.position(SIBITTIS), 1)
    follower.apply("use sibittis paying two elders; draw ?; draw?; draw ?")
    assert "as in 'keep boaz discarding " in refusal(follower, "keep boaz")
    assert "cannot do that" in refusal(follower, "keep boaz discarding jafaar and leta")
    follower.apply(f"keep boaz discarding {others}")
    view = follower.state.view(1)
    assert view["djinn_discards"] == ["Leta", "Utug"]
    assert view["players"][0]["djinns"] == ["Boaz", "Sibittis"]


@pytest.mark.parametrize(
    ("steps", "text", "cause"),
    [
        (0, "draw ?", "player 1 sees this draw, so name it"),
        (0, "draw fier", "did you mean 'draw fire'?"),
        (0, "reveal", "not the draw that is due"),
        (0, " ; ", "names no action"),
        (0, "draw fire; draw \x1b[2J", "'draw \\u{1b}[2j'"),
        (2, "draw fire", "player 1 does not see; enter 'draw ?'"),
        (12, "draw ?", "no draw is due; player 0 is to move"),
        (12, "dance", "no such action"),
        (12, "buy third field", "it costs 4 coins, and player 0 has 0"),
    ],
)
def test_a_refusal_names_the_cause(steps, text, cause):
    game = mk.load_game("al_cabohne", opener_plants=True)
    follower = mk.Follower(game.new_initial_state(chance="explicit"), 1)
    for step in ["draw blue", "draw puff", *["draw ?"] * 5, *["draw fire"] * 5][:steps]:
        follower.apply(step)
    assert cause in refusal(follower, text)


def test_a_card_of_a_turned_deck_need_not_be_named():
    game = mk.load_game("al_cabohne", new_deck="turned")
    for state, follower in followed(game, 0, 1):
        if state.is_chance_node() and state.view(1)["run_outs"]:
            [outcome] = state.legal_actions()
            follower.apply("draw ?")
            assert follower.seen[-1] == state.action_to_string(outcome)
            return
    pytest.fail("the deck never ran out")


@pytest.mark.parametrize("name", mk.GAMES)
def test_it_is_saved_resumed_and_taken_back(name, tmp_path):
    game = mk.load_game(name)
    *_, (_, early) = followed(game, 2, 0, 150)
    *_, (_, follower) = followed(game, 2, 0, 190)
    follower.save(tmp_path / "game.json")
    twins = [mk.Follower.load(tmp_path / "game.json"), pickle.loads(pickle.dumps(follower))]
    for twin in [*twins, follower.clone(), copy.deepcopy(follower)]:
        assert (twin.game, twin.player, twin.state) == (game, 0, follower.state)
        assert twin == follower != early
        twin.undo(40)
        assert (twin, twin.state) == (early, early.state)
    assert len(follower.seen) == 190
    with pytest.raises(mk.InvalidInput, match="count must be 0 to 190"):
        follower.undo(191)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"version": 2}, "version: 2 is from a newer meeplekit"),
        ({"format": "meeplekit state"}, "not a saved follower"),
        ({"player": 2}, "player: "),
        ({"start": None}, "start: "),
        ({"seen": ["draw blue", "reveal"]}, "seen[1]: 'reveal': not the draw that is due"),
    ],
)
def test_a_damaged_file_is_refused_with_its_place(damage, cause, tmp_path):
    saved = json.loads(mk.Follower(beans.before_setup(), 0).to_json())
    (path := tmp_path / "game.json").write_text(json.dumps(saved | damage))
    with pytest.raises(mk.InvalidInput) as raised:
        mk.Follower.load(path)
    assert str(raised.value).startswith(f"{path}: {cause}")
