"""What the rules report: effects, descriptions and public texts."""

import re
from collections import Counter

import pytest

import meeplekit as mk
from five_tribes.samples import steps
from five_tribes.tables import (
    LARGE_MARKET,
    ROW,
    SPARE,
    TRIBES,
    arrive,
    auction,
    empty_the_deck,
    position,
    selling,
)
from meeplekit import five_tribes
from secrecy import check_nothing_leaks
from support import ROOT, play

LETTERS = {tribe: letter for letter, tribe in TRIBES.items()}
#: These say what is asked next, not where anything lies.
PROMPTS = {"phase", "player", "end", "tribe", "collected", "pending", "target", "opponent", "draws"}


def flat(view):
    """A view as counts of (place, thing); only the row and the tracks keep an order."""
    counts, lists = Counter(), {}

    def add(place, value):
        if place[-1] in PROMPTS:
            return
        if place[0] in ("row", "bid_order", "turn_order", "bids", "tiles"):
            lists[place[0]] = list(value)
        elif place[-1] in ("at", "came_from"):
            lists[place[-1]] = value
        elif isinstance(value, dict):
            for key, item in value.items():
                add((*place, key), item)
        elif place in (("players",), ("meeples",)):
            for index, item in enumerate(value):
                add((*place, index), item)
        elif isinstance(value, list | str):
            counts.update((*place, item) for item in value)
        else:
            counts[place] += value

    for key, value in view.items():
        add((key,), value)
    return +counts, lists


def replay(counts, lists, effect):
    """Move the pieces as the effect says. This knows no rule."""
    player = effect.get("player")
    own, hand = ("players", player), ("turn", "hand")

    def move(count, *sources, to):
        for source in sources:
            counts[source] -= count
        for place in to:
            counts[place] += count

    def empty(*prefix):
        for place in [place for place in counts if place[: len(prefix)] == prefix]:
            del counts[place]

    def keeper(tribe, kept):
        return (*own, f"{tribe}s") if kept else ("bag", tribe)

    def show(card, count):
        hidden = (*own, "hidden_cards", card), (*own, "hidden_count"), ("unseen_cards", card)
        move(count, *hidden, to=[(*own, "cards", card)])

    def show_djinn(djinn):
        hidden = ("turn", "hidden_offer", djinn), ("turn", "hidden_offer_count")
        if counts[hidden[0]]:
            move(1, *hidden, ("unseen_djinns", djinn), to=[("turn", "offer", djinn)])

    match effect:
        case {"kind": "bid", "slot": slot, "place": place}:
            lists["turn_order"].insert(place, lists["bid_order"].pop(0))
            lists["bids"].insert(place, slot or 0)
            assert lists["turn_order"][place] == player
            empty("turn")
        case {"kind": "begin_turn"}:
            lists["bid_order"].append(lists["turn_order"].pop(0))
            lists["bids"] = []
            assert lists["bid_order"][-1] == player
        case {"kind": "end_turn"}:
            empty("turn")
        case {"kind": "lift", "tile": tile, "meeples": meeples}:
            for letter in meeples:
                move(1, ("meeples", tile, letter), to=[(*hand, letter)])
            lists["at"] = tile
        case {"kind": "drop", "source": source, "tile": tile, "tribe": tribe, "last": last}:
            assert lists["at"] == source
            move(1, (*hand, LETTERS[tribe]), to=[("meeples", tile, LETTERS[tribe])])
            lists["came_from"], lists["at"] = (None, None) if last else (source, tile)
        case {"kind": "collect", "tile": tile, "tribe": tribe, "count": count, "kept": kept}:
            move(count, ("meeples", tile, LETTERS[tribe]), to=[keeper(tribe, kept)])
        case {"kind": "claim", "tile": tile}:
            move(1, (*own, "camels"), to=[(*own, "tiles", tile)])
        case {"kind": "kill", "tile": None, "opponent": opponent, "tribe": tribe, "kept": kept}:
            move(1, ("players", opponent, f"{tribe}s"), to=[keeper(tribe, kept)])
        case {"kind": "kill", "tile": tile, "tribe": tribe, "kept": kept}:
            move(1, ("meeples", tile, LETTERS[tribe]), to=[keeper(tribe, kept)])
        case {"kind": "place", "piece": piece, "tile": tile}:
            move(1, to=[(f"{piece}s", tile)])
        case {"kind": "take_card", "card": card, "place": place}:
            assert lists["row"].pop(place) == card
            move(1, to=[(*own, "cards", card)])
        case {"kind": "sell", "card": card, "hidden": hidden}:
            show(card, hidden)
            move(1, (*own, "cards", card), to=[("discards", card), ("turn", "sold", card)])
        case {"kind": "pay" | "earn" as kind, "gold": gold}:
            move(gold if kind == "earn" else -gold, to=[(*own, "gold")])
        case {"kind": "spend_elders", "count": count}:
            move(count, (*own, "elders"), to=[("bag", "elder")])
        case {"kind": "spend_fakirs", "count": count, "hidden": hidden}:
            show("fakir", hidden)
            move(count, (*own, "cards", "fakir"), to=[("discards", "fakir")])
        case {"kind": "summon", "djinn": djinn}:
            move(1, ("djinn_row", djinn), to=[(*own, "djinns", djinn)])
        case {"kind": "use", "djinn": djinn}:
            move(1, to=[("turn", "used", djinn)])
            empty("turn", "sold")
        case {"kind": "draw_card", "card": card}:
            move(1, to=[(*own, "hidden_cards", card), (*own, "hidden_count")])
        case {"kind": "draw_djinn", "djinn": djinn}:
            move(1, to=[("turn", "hidden_offer", djinn), ("turn", "hidden_offer_count")])
        case {"kind": "keep", "djinn": kept, "discarded": discarded}:
            for djinn in (kept, *discarded):
                show_djinn(djinn)
                pile = (*own, "djinns") if djinn == kept else ("djinn_discards",)
                move(1, ("turn", "offer", djinn), to=[(*pile, djinn)])
        case {"kind": "show_cards", "cards": cards}:
            for card, count in cards.items():
                show(card, count)
        case {"kind": "show_djinns", "djinns": djinns}:
            for djinn in djinns:
                show_djinn(djinn)
        case {"kind": "lay_tile", "tile": tile, "name": name}:
            assert tile == len(lists["tiles"])
            lists["tiles"].append(name)
        case {"kind": "add_meeple", "tile": tile, "tribe": tribe}:
            move(1, ("bag", tribe), to=[("meeples", tile, LETTERS[tribe])])
        case {"kind": "add_marker"}:
            lists["bid_order"].append(player)
        case {"kind": "reveal_card", "card": card}:
            move(1, ("unseen_cards", card), to=[])
            lists["row"].append(card)
        case {"kind": "reveal_djinn", "djinn": djinn}:
            move(1, ("unseen_djinns", djinn), to=[("djinn_row", djinn)])
        case {"kind": "reshuffle", "pile": pile}:
            discards = {"cards": "discards", "djinns": "djinn_discards"}[pile]
            for place, count in list(counts.items()):
                if place[0] == discards:
                    move(count, place, to=[(f"unseen_{pile}", place[1])])
        case {"kind": "begin_round", "round": number}:
            counts["round",] = number
        case {"kind": "last_round"}:
            move(1, to=[("last_round",)])
        case _:
            assert effect["kind"] in ("pass", "aim", "target", "end_game")
    assert min(counts.values()) >= 0, effect


def test_effects_account_for_every_change_on_the_table():
    seen = Counter()
    for state, action in steps():
        effects = state.effects(action)
        seen[kinds := (state.phase(), *(effect["kind"] for effect in effects))] += 1
        if seen[kinds] <= 4 or any(effect.get("hidden") for effect in effects):
            counts, lists = flat(state.view(None))
            for effect in effects:
                replay(counts, lists, effect)
            assert (+counts, lists) == flat(state.child(action).view(None)), effects


def test_the_manual_lists_each_kind_with_its_keys():
    page = (ROOT / "docs" / "five_tribes.md").read_text().split("## Effects")[1].split("\n## ")[0]
    listed = {
        (kind, *re.findall(r"`(\w+)`", keys))
        for kinds, keys in re.findall(r"^\| (`.*?) \|(.*?)\|", page, re.MULTILINE)
        for kind in re.findall(r"`(\w+)`", kinds)
    }
    effects = [effect for state, action in steps() for effect in state.effects(action)]
    assert listed == {(effect["kind"], *list(effect)[1:]) for effect in effects}


def test_nothing_leaks_while_cards_are_hidden():
    secretive = [state for state, _ in steps() if state.resample(1, seed=0) != state]
    by_step = {(s.phase(), s.is_chance_node(), *s.view(1)["turn"]["pending"]): s for s in secretive}
    assert ("lifting", False, "Sibittis") in by_step
    for state in [*by_step.values(), *secretive[::60]]:
        check_nothing_leaks(state, 1)


def told(state, *texts, **settings):
    played, actions = state.clone(), []
    for text in texts:
        actions.append(played.string_to_action(text))
        played.apply_action(actions[-1])
    return state.describe(actions, **settings)


def test_a_description_gives_the_whole_path_and_the_cards_with_their_price():
    state = position(meeples={6: "ywb", LARGE_MARKET: "y", **SPARE})
    turn = ["lift 6", "land vizier on 9", "drop elder right", "buy cards 2 and 5", "end turn"]
    assert told(state, *turn) == (
        "Player 0 lifts a vizier, an elder and a builder from tile 6; drops an elder on tile 7, "
        "a builder on tile 8 and a vizier on tile 9; collects 2 viziers; puts a camel on tile 9; "
        "buys wheat and silk for 6 gold; ends the turn."
    )
    assert told(state, *turn[:2]).endswith("from tile 6; will land a vizier on tile 9.")


def test_marid_pays_once_the_path_is_told():
    state = position({}, {"djinns": ["Marid"], "tiles": [7, 8]}, meeples={6: "bb", 8: "b", **SPARE})
    assert told(state, "lift 6", "land builder on 8", names=["Ana", "de Wit"]) == (
        "Ana lifts 2 builders from tile 6; drops a builder on tile 7 and a builder on tile 8. "
        "de Wit earns 4 gold from Marid. "
        "Ana collects 2 builders; builds for 6 gold; places a palm on tile 8; ends the turn."
    )


FAKIRS = {"cards": {"fakir": 2}}


@pytest.mark.parametrize(
    ("state", "texts", "words"),
    [
        (auction, ["bid 3", "bid 0"], "Player 0 bids 3 gold. Player 1 bids 0 gold."),
        (
            lambda: auction({"djinns": ["Kumarbi"], **FAKIRS}),
            ["bid 8 with 2 fakirs"],
            "Player 0 bids 8 gold, paying 3 gold and 2 fakirs.",
        ),
        (
            lambda: arrive("bb", 7, FAKIRS),
            ["build with 2 fakirs"],
            "Player 0 builds with 2 fakirs for 16 gold.",
        ),
        (
            lambda: arrive("rr", 7, FAKIRS, others={**SPARE, 10: "w"}),
            ["kill elder on 10", "pass"],
            "Player 0 kills an elder on tile 10 with 1 fakir; puts a camel on tile 10; "
            "leaves the tile's action; ends the turn.",
        ),
        (
            lambda: arrive("rr", 7, {"djinns": ["Kandicha"]}, {"viziers": 1}),
            ["kill vizier of player +1"],
            "Player 0 captures a vizier held by player 1.",
        ),
        (
            lambda: arrive("ww", 1, FAKIRS),
            ["summon jafaar paying elder and fakir"],
            "Player 0 summons Jafaar for 1 elder and 1 fakir; ends the turn.",
        ),
        (
            lambda: selling({"cards": {"silk": 1, "fish": 1, "wheat": 2}}),
            ["sell silk", "sell fish", "sell wheat"],
            "Player 0 sells silk, fish and wheat for 7 gold.",
        ),
        (
            lambda: position({"djinns": ["Enki"], **FAKIRS}),
            ["use enki paying fakir", "target 8"],
            "Player 0 uses Enki for 1 fakir; places a palm on tile 8.",
        ),
        (
            lambda: position(meeples={}, turn_order=[]),
            ["pass"],
            "Player 0 has no pile to sow; ends the turn. "
            "The game ends, with 50 for player 0 and 50 for player 1.",
        ),
    ],
)
def test_descriptions(state, texts, words):
    assert told(state(), *texts) == words


def test_a_description_names_the_cards_that_the_seed_reveals():
    state = selling({"cards": {"fish": 1}}, turn_order=[], row=ROW[:7])
    *_, first, second = play(state.clone(), "end turn").view(None)["row"]
    assert told(state, "end turn") == (
        f"Player 0 ends the turn. The row of cards gains {first} and {second}. Round 2 begins."
    )


def test_only_the_drawer_is_told_sloars_card():
    sloar = {"djinns": ["Sloar"], "cards": {"fakir": 1}}
    state = position(sloar, discards=empty_the_deck(*ROW, "fakir", "ivory", "silk"), explicit=True)
    turn = ["use sloar paying fakir", "draw silk"]
    assert told(state, *turn, player=0) == "Player 0 uses Sloar for 1 fakir; draws silk."
    assert told(state, *turn, player=1) == "Player 0 uses Sloar for 1 fakir; draws 1 hidden card."
    silk = play(state, turn[0]).string_to_action(turn[1])
    assert [state.public_text(silk, seat) for seat in (None, 0, 1)] == [turn[1], turn[1], "draw ?"]
    assert state.effects(silk, 1) == [{"kind": "draw_card", "player": 0, "card": None}]


def test_a_final_score_that_counts_a_hidden_card_is_for_its_holder():
    state = selling({"hidden_cards": {"silk": 1}}, turn_order=[], last_round=True)
    end = state.string_to_action("end turn")
    scores = [state.effects(end, seat)[-1]["scores"] for seat in (None, 0, 1)]
    assert scores == [[51, 50], [51, 50], [None, 50]]
    assert state.describe(end, 1) == "Player 0 ends the turn. The game ends."


def test_keeping_a_djinn_shows_the_others():
    state = position({"djinns": ["Sibittis"], "elders": 2}, explicit=True)
    play(state, "use sibittis paying two elders", "draw utug", "draw boaz", "draw leta")
    keep = state.string_to_action("keep leta")
    assert state.public_text(keep, 0) == "keep leta"
    assert state.public_text(keep, 1) == "keep leta discarding boaz and utug"
    assert state.describe(keep, 1) == "Player 0 keeps Leta, discarding Boaz and Utug."


def test_bad_arguments_are_refused_with_the_cause():
    state = auction()
    for call in (state.effects, state.describe, lambda action: state.public_text(action, 0)):
        with pytest.raises(mk.IllegalAction, match="lift 0 is not possible now"):
            call(state.string_to_action("lift 0"))
    with pytest.raises(mk.IllegalAction, match=r"actions\[1\]: .*that slot is taken"):
        state.describe([2, 2])
    with pytest.raises(mk.InvalidInput, match="player must be 0 to 1, not 2"):
        state.effects(0, 2)
    with pytest.raises(mk.InvalidInput, match="names: expected a list of 2"):
        state.describe(0, names=["Ana"])
    assert state == auction()


def test_each_djinn_has_its_text_in_the_api_and_the_manual():
    texts, page = auction().game.card_texts, (ROOT / "docs" / "five_tribes.md").read_text()
    assert texts == dict(zip(five_tribes.DJINNS, five_tribes.DJINN_TEXTS, strict=True))
    for djinn, points in zip(five_tribes.DJINNS, five_tribes.DJINN_POINTS, strict=True):
        assert f"| {djinn} | {points} | {texts[djinn]} |" in page
