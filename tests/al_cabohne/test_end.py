"""Reshuffles, the end of the game and who wins."""

import pytest

from support import offered, play

from .positions import SOLO, crop, draw, own, position, seen


def test_the_deck_runs_out_only_when_a_card_is_needed():
    keys = {"deck": {"fire": 2}, "discards": ["blue"], "other": {"hand": ["puff"]}}
    state = position("draw", run_outs=2, **keys)
    draw(state, "fire", "fire")
    assert (seen(state, "deck_size"), seen(state, "run_outs")) == (0, 2)
    assert (state.current_player(), state.phase()) == (1, "plant")


def test_the_third_pile_may_take_the_last_card_without_a_reshuffle():
    state = position("reveal", deck={"fire": 1, "blue": 1, "puff": 1}, discards=["kidney"])
    draw(state, "fire", "blue", "puff")
    assert (seen(state, "run_outs"), seen(state, "discards")) == (0, ["kidney"])


@pytest.mark.parametrize("phase", ["reveal", "draw"])
@pytest.mark.parametrize("run_outs", [0, 1])
def test_the_discards_are_shuffled_and_the_count_rises(phase, run_outs):
    discards = ["blue", "puff", "blue", "blue"]
    state = position(phase, deck={"fire": 1}, discards=discards, run_outs=run_outs)
    draw(state, "fire")
    assert (state.phase(), seen(state, "run_outs")) == (phase, run_outs + 1)
    assert seen(state, "discards") == []
    odds = {state.action_to_string(action): p for action, p in state.chance_outcomes()}
    assert odds == pytest.approx({"draw blue": 0.75, "draw puff": 0.25})


@pytest.mark.parametrize("run_outs", [0, 1])
def test_with_no_discards_the_deck_runs_out_again(run_outs):
    state = position("draw", deck={"fire": 1}, run_outs=run_outs)
    draw(state, "fire")
    assert state.is_terminal()
    assert seen(state, "run_outs") == 3


def test_a_boss_who_sells_the_last_card_refills_the_deck():
    state = position("reveal", deck={"fire": 1}, bosses={"don": {"fire": 5}})
    draw(state, "fire")
    assert (seen(state, "deck"), seen(state, "run_outs")) == ({"fire": 4}, 1)


def test_the_third_run_out_in_the_draw_stops_the_game_at_once():
    state = position("draw", deck={"fire": 1}, discards=["blue"] * 5, run_outs=2)
    draw(state, "fire")
    assert (state.is_terminal(), state.phase()) == (True, "over")
    assert (state.legal_actions(), seen(state, "discards")) == ([], ["blue"] * 5)


def test_the_third_run_out_in_the_reveal_still_chains_cultivates_and_gives():
    keys = {"deck": {"fire": 1, "blue": 1}, "discards": ["puff", "fire", "fire"]}
    state = position("reveal", hand=["kidney"], bosses={"al": {}}, run_outs=2, **keys)
    draw(state, "fire", "blue")
    assert (seen(state, "table"), seen(state, "discards")) == ({"fire": 3, "blue": 1}, ["puff"])
    play(state, "plant fire pile", "start gifts", "give 1st kidney", "end turn")
    assert state.is_terminal()
    assert (state.scores(), crop(state, "al")) == ([1, 0], {"kidney": 1})


def test_the_last_chain_feeds_a_boss_though_no_card_was_revealed():
    state = position("before_reveal", fields={"runner": 2}, deck={}, run_outs=2)
    play(state, "harvest runner")
    assert state.is_terminal()
    assert crop(state, "al") == {"runner": 3}


@pytest.mark.parametrize("phase", ["plant_second", "before_reveal"])
def test_a_boss_may_sell_in_a_last_chain_that_no_card_preceded(phase):
    keys = {"deck": {}, "run_outs": 2, "discards": ["puff"], "bosses": {"don": {"puff": 4}}}
    state = position(phase, fields={"blue": 1}, hand=["fire"], **keys)
    coins = seen(state, "mafia_coins")
    play(state, "reveal")
    assert (crop(state, "don"), seen(state, "mafia_coins")) == ({}, coins + 2)
    assert (seen(state, "discards"), state.phase()) == (["puff"] * 3, "gift")


def test_the_last_piles_must_still_be_planted_in_solo():
    state = position("reveal", SOLO, deck={"fire": 1}, run_outs=2)
    draw(state, "fire")
    assert set(offered(state)) == {"plant fire pile"}


def test_unplanted_piles_and_hands_are_worth_nothing():
    state = position("cultivate", table={"fire": 9}, hand=["blue"] * 10, deck={}, run_outs=3)
    play(state, "end turn")
    assert state.is_terminal()
    assert state.scores() == [0, 0]


def test_players_and_bosses_sell_their_fields_at_the_end():
    state = position(
        "draw",
        fields={"fire": 6, "blue": 4},
        me={"coins": 2},
        other={"fields": {"kidney": 8, "puff": 3}, "coins": 3},
        bosses={"al": {"runner": 4}, "don": {"french": 3}},
        deck={"puff": 1},
        run_outs=2,
    )
    coins = seen(state, "mafia_coins")
    draw(state, "puff")
    assert state.is_terminal()
    assert state.score_breakdown() == [
        {"coins": 2, "fields": 3, "total": 5},
        {"coins": 3, "fields": 4, "total": 7},
    ]
    assert state.mafia_score() == coins + 3
    assert own(state, "fields") == {"fire": 6, "blue": 4}


def finished(coins, mafia, **keys):
    """A game that ends with these coins; every card left over is discarded."""
    options = {"players": len(coins)}
    seats = {"me": {"coins": coins[0]}, "other": {"coins": coins[-1]}}
    state = position("draw", options, run_outs=2, deck={}, mafia_coins=mafia, **seats, **keys)
    assert state.is_terminal()
    return state


@pytest.mark.parametrize(
    ("coins", "mafia", "winners", "returns"),
    [
        pytest.param([9, 8], 8, [0], [1, 0], id="seat 0 wins"),
        pytest.param([8, 9], 8, [1], [0, 1], id="seat 1 wins"),
        pytest.param([8, 7], 9, [], [0, 0], id="the mafia beats everybody"),
        pytest.param([9, 9], 8, [0, 1], [1 / 2, 1 / 2], id="the players tie"),
        pytest.param([8, 9], 9, [1], [0, 1 / 2], id="a player ties with the mafia"),
        pytest.param([9, 9], 9, [0, 1], [1 / 3, 1 / 3], id="all three tie"),
        pytest.param([9], 8, [0], [1], id="solo win"),
        pytest.param([9], 9, [0], [1 / 2], id="solo tie"),
        pytest.param([8], 9, [], [0], id="solo loss"),
    ],
)
def test_the_most_coins_wins(coins, mafia, winners, returns):
    state = finished(coins, mafia)
    assert (state.scores(), state.mafia_score()) == (coins, mafia)
    assert state.winners() == winners
    assert state.returns() == pytest.approx(returns)


def test_a_boss_field_can_win_it_for_the_mafia():
    state = finished([9, 0], 8, bosses={"al": {"runner": 4}})
    assert (state.mafia_score(), state.winners()) == (10, [])


def test_nobody_has_won_before_the_end():
    state = position("plant", hand=["fire"], me={"coins": 9})
    assert (state.scores(), state.winners(), state.returns()) == ([9, 0], [], [0, 0])
