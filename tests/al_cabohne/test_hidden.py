"""`resample` draws from exactly the worlds that a player cannot tell apart.

Those worlds are worked out here from what a player watches happen at the table, with no use of
the view's `old_cards` or `unseen`.
"""

import copy
import math
import random
from collections import Counter
from fractions import Fraction

import pytest

import meeplekit as mk
from reference.al_cabohne import TERMINAL, Model
from reference.al_cabohne.components import BOX
from reference.al_cabohne.deck import undealt_players
from reference.al_cabohne.gifts import card_names
from support import play

from . import drivers
from .positions import draw, own, position

FACE_DOWN = "a card goes to the opponent's hand"


def watched(model, text, observer):
    """What `observer` sees of the action `text`."""
    table = model.position
    actor = undealt_players(table)[0] if table.phase == "deal" else table.player
    if actor is not table.players[observer]:
        match text.split():
            case ["draw", _] if table.phase in ("deal", "draw") and not table.deck_order:
                return FACE_DOWN
            case ["give", nth, bean]:
                return (bean, card_names(actor.hand).index(f"{nth} {bean}"))
    return text


def explanations(model, event, observer):
    """The actions that `observer` would see as `event`, each with its probability."""
    if event == "end turn":
        return {event: 1}  # A player infers nothing from a gift not given.
    counts = model.chance_outcomes()
    return {
        text: Fraction(counts[text], sum(counts.values())) if counts else 1
        for text in model.legal_actions()
        if watched(model, text, observer) == event
    }


def after(worlds, event, observer):
    """Bayes' rule: the (model, weight) pairs that remain once `observer` has seen `event`."""
    result = []
    for model, weight in worlds:
        actions = explanations(model, event, observer)
        for text, probability in actions.items():
            child = copy.deepcopy(model) if len(actions) > 1 else model
            child.apply(text)
            result.append((child, weight * probability))
    return result


def odds_of_hands(worlds, seat):
    total = sum(weight for _, weight in worlds)
    return {
        tuple(card.bean for card in model.position.players[seat].hand): weight / total
        for model, weight in worlds
    }


def assert_resamples_fit(state, observer, odds):
    """`resample` deals the opponent exactly the hands in `odds`, and as often as it says."""
    samples = max(1000, math.ceil(25 / min(odds.values())))
    worlds, counts = {}, Counter()
    for seed in range(samples):
        world = state.resample(observer, seed)
        key = world.key()
        worlds[key] = world
        counts[key] += 1
    hands = {tuple(own(worlds[key], "hand", 1 - observer)): n for key, n in counts.items()}
    assert hands.keys() == odds.keys()
    assert len(hands) == len(worlds)
    chi_squared = sum((hands[h] - samples * p) ** 2 / (samples * p) for h, p in odds.items())
    # Laurent and Massart's bound, which a fair sampler breaks with a chance below exp(-20).
    freedom = len(odds) - 1
    assert chi_squared < freedom + 2 * math.sqrt(20 * freedom) + 2 * 20


def test_a_hand_is_dealt_from_the_unseen_cards_by_their_counts():
    state = position("plant", hand=["puff"], other={"hand": ["fire", "blue"]}, deck={"fire": 2})
    odds = {("fire", "fire"): 1 / 2, ("fire", "blue"): 1 / 4, ("blue", "fire"): 1 / 4}
    assert_resamples_fit(state, 0, odds)


def test_a_reshuffle_gives_away_the_cards_held_but_not_their_order():
    keys = {"deck": {"fire": 1}, "discards": ["puff", "puff", "puff", "kidney"]}
    state = position("draw", hand=["blue"], other={"hand": ["runner"]}, **keys)
    draw(state, "fire", "kidney")
    odds = {
        ("blue", "fire", "puff"): 3 / 8,
        ("fire", "blue", "puff"): 3 / 8,
        ("blue", "fire", "kidney"): 1 / 8,
        ("fire", "blue", "kidney"): 1 / 8,
    }
    assert_resamples_fit(state, 1, odds)
    assert_resamples_fit(state, 0, {("runner",): 1})


def test_cards_from_three_decks_stay_apart():
    hand = ["blue", "fire", "puff", "runner", "blue"]
    old_cards = [{"blue": 1, "fire": 1}, {"puff": 1, "runner": 1}]
    other = {"hand": hand, "old_cards": old_cards}
    state = position("plant", hand=["puff"], other=other, deck={"kidney": 2}, run_outs=2)
    odds = {
        (*first, *second, last): p / 4
        for first in [("blue", "fire"), ("fire", "blue")]
        for second in [("puff", "runner"), ("runner", "puff")]
        for last, p in [("blue", 1 / 3), ("kidney", 2 / 3)]
    }
    assert_resamples_fit(state, 0, odds)


@pytest.mark.parametrize(
    ("gift", "odds"),
    [
        ("give 1st blue", {("fire", "blue"): 1 / 2, ("fire", "puff"): 1 / 2}),
        ("give 2nd blue", {("blue", "fire"): 1 / 2, ("fire", "blue"): 1 / 2}),
    ],
)
def test_the_place_of_a_gift_shows_whether_it_was_an_old_card(gift, odds):
    me = {"old_cards": [{"blue": 1, "fire": 1}]}
    keys = {"bosses": {"al": {}}, "deck": {"puff": 1}, "run_outs": 1}
    state = position("gift", hand=["blue", "fire", "blue"], me=me, **keys)
    play(state, gift)
    assert_resamples_fit(state, 1, odds)


def test_the_solo_player_has_nothing_to_guess():
    state = mk.load_game("al_cabohne", players=1).new_initial_state(seed=3)
    assert state.resample(0, seed=1) == state


def small_game(options):
    """A model before the deal, with a short deck of three beans and Don owed a card."""
    model = Model(**options)
    table = model.position
    table.phase = "deal"
    table.bosses[0].bean, table.bosses[0].cards = "runner", 1
    table.deck = Counter(blue=4, fire=3, puff=3)
    table.discards = ["blue", "fire", "puff", "fire", "blue", "puff", "fire", "kidney"]
    in_play = table.deck + Counter([*table.discards, "runner"])
    table.mafia_coins = list((Counter(BOX) - in_play).elements())
    return model


def ages_held(model, seat):
    """How many reshuffles ago each card of a hand was drawn."""
    table = model.position
    return [min(table.run_outs, 2) - card.deck for card in table.players[seat].hand]


def game_that_reaches(ages, seat, options):
    """The actions of a small game in which `seat` comes to hold cards of these ages."""
    for seed in range(1000):
        rng = random.Random(seed)
        model, texts, reached = small_game(options), [], False
        while model.current_player() != TERMINAL:
            texts.append((drivers.uniform if rng.random() < 0.3 else drivers.hoarder)(model, rng))
            model.apply(texts[-1])
            reached |= ages_held(model, seat) == ages
        if reached:
            return texts
    pytest.fail(f"no small game reaches {ages}")


@pytest.mark.parametrize("observer", [0, 1])
@pytest.mark.parametrize(
    ("ages", "options"),
    [
        ([1, 1, 0, 0], {"mafia_gifts": True}),
        ([2, 1, 1, 0], {}),
        ([2, 2, 1, 1], {"mafia_gifts": True}),
        ([1, 1, 0, 0], {"rules": "summary", "mafia_gifts": True}),
        ([2, 2, 1, 1], {"new_deck": "turned"}),
        ([1, 1, 0, 0], {"run_out": "last_card"}),
    ],
    ids=str,
)
def test_resample_matches_exact_enumeration_through_small_games(ages, options, observer):
    options = {"hand_size": 3, "reveal": "cards", **options}
    game = mk.load_game("al_cabohne", **options)
    model, worlds = small_game(options), [(small_game(options), Fraction(1))]
    state, last_odds = None, None
    for text in game_that_reaches(ages, 1 - observer, options):
        worlds = after(worlds, watched(model, text, observer), observer)
        model.apply(text)
        if model.position.phase == "deal":
            continue
        if state is None:
            state = mk.position(game, model.view(None), chance="explicit")
        else:
            play(state, text)

        odds = odds_of_hands(worlds, 1 - observer)
        if odds != last_odds or state.is_terminal():
            assert_resamples_fit(state, observer, odds)
            # The view tells no more than the player could work out.
            view = state.view(observer)
            assert all(world.view(observer) == view for world, _ in worlds)
        last_odds = odds


def assert_could_have_happened(world, history, held, observer, options):
    """Replay the game, with the opponent drawing `world`'s hand in place of the cards `held`."""
    swapped = dict(zip(held, own(world, "hand", 1 - observer), strict=True))
    model = Model(**options)
    for step, (text, event) in enumerate(history):
        possible = explanations(model, event, observer)
        if step in swapped:
            text = f"draw {swapped[step]}"
        elif event != FACE_DOWN:
            (text,) = possible  # The cards ahead of a gift may differ, and so may its name.
        assert text in possible
        model.apply(text)
    assert model.view(None) == world.view(None)


@pytest.mark.parametrize("observer", [0, 1])
@pytest.mark.parametrize(
    ("driver", "options"),
    [
        ("uniform", {}),
        ("hoarder", {"hand_size": 10}),
        ("farmer", {"mafia_gifts": True}),
        ("hoarder", {"hand_size": 10, "rules": "summary"}),
    ],
)
def test_every_resampled_world_could_have_come_from_what_the_player_saw(driver, options, observer):
    rng = random.Random(observer)
    state = mk.load_game("al_cabohne", **options).new_initial_state(chance="explicit")
    model = Model(**options)
    history = []
    held = []  # The steps at which the opponent drew the cards now in the hand.
    others = 0
    while not state.is_terminal():
        text = drivers.DRIVERS[driver](model, rng)
        event = watched(model, text, observer)
        if event == FACE_DOWN:
            held.append(len(history))
        elif (
            text.startswith("draw")
            and model.position.phase == "draw"
            and model.position.active != observer
        ):
            held.append(len(history))  # From a turned deck, in the open.
        elif isinstance(event, tuple):
            held.pop(event[1])
        elif model.current_player() == 1 - observer and text in {f"plant {bean}" for bean in BOX}:
            held.pop(0)
        history.append((text, event))
        run_outs = model.position.run_outs
        model.apply(text)
        play(state, text)

        world = state.resample(observer, seed=len(history))
        assert world.view(observer) == state.view(observer)
        if len(history) % 29 == 10 or model.position.run_outs > run_outs:
            assert_could_have_happened(world, history, held, observer, options)
            others += world != state
    assert others >= 3
