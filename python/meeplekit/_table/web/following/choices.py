"""What can be clicked in a followed game: whatever may come next, in any world that fits."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import meeplekit as mk
from meeplekit._table.session.notation import UNSEEN_DRAW
from meeplekit._table.web.controls import Choice, Controls, Spots
from meeplekit._table.web.forms.games import al_cabohne, five_tribes, grand_carnival
from meeplekit.five_tribes import DJINNS
from meeplekit.render.words import in_plain_words

#: What a draw is asked by, by the kind of its effect.
_QUESTIONS = {
    "lay_tile": "Which tile comes next?",
    "add_meeple": "Which meeple comes from the bag?",
    "add_marker": "Whose marker comes next on the bid track?",
    "reveal_card": "Which card joins the row?",
    "reveal_djinn": "Which djinn is turned up?",
    "draw_card": "Which card is drawn?",
    "draw_djinn": "Which djinn is drawn?",
    "deal_trick": "Which Trick is dealt?",
    "deal_attraction": "Which attraction is dealt?",
    "draw_tile": "Which tile is drawn blind?",
    "turn_up": "Which tile joins the railyard?",
    "reveal": "Which card is turned up?",
    "draw": "Which card is drawn?",
}
_DJINNS = {djinn.lower(): djinn for djinn in DJINNS}
_PALETTES = [
    *(five_tribes.KINDS, five_tribes.MEEPLES, five_tribes.GOODS, al_cabohne.BEANS),
    *(grand_carnival.TILES, *grand_carnival.SHAPES_BY_SIZE.values()),
]
_ICONS = {
    name: token.icon
    for palette in _PALETTES
    for token in palette.tokens
    for name in (token.value, token.label)
}


def draws(follower: mk.Follower) -> tuple[str, list[Choice]]:
    """The question at a chance node, and its answers. A run of unseen draws is one click."""
    ahead, unseen = follower.clone(), 0
    while ahead.options() == [UNSEEN_DRAW]:
        ahead.apply(UNSEEN_DRAW)
        unseen += 1
    if unseen:
        label = f"{unseen} {'card' if unseen == 1 else 'cards'} drawn"
        choice = Choice(label, [], line=";".join([UNSEEN_DRAW] * unseen))
        return "A draw is due that you do not see.", [choice]
    state, choices = follower.state, []
    for text in follower.options():
        name = text.partition(" ")[2]
        label = _DJINNS.get(name, name)
        note = state.game.card_texts.get(label, "")
        choices.append(
            Choice(
                label.replace("_", " "),
                [],
                line=text,
                icon=_ICONS.get(name),
                note=note,
            )
        )
    kinds = (effect["kind"] for effect in state.effects(state.legal_actions()[0]))
    return next(filter(None, map(_QUESTIONS.get, kinds)), "What is drawn?"), choices


def is_keeping(options: Sequence[str]) -> bool:
    """Whether a rival is to keep one of Sibittis's djinns, and show the others."""
    return bool(options) and options[0].startswith("keep ") and " discarding " in options[0]


def keepings(options: Sequence[str], named: Sequence[str]) -> tuple[str, list[Choice]]:
    """A djinn at a time, after those `named` so far, as there are thousands of ways in all."""
    choices: dict[str, Choice] = {}
    for text in options:
        kept, *discarded = (word for word in text.split() if word in _DJINNS)
        if named and (kept != named[0] or not set(named[1:]) <= set(discarded)):
            continue
        left = [djinn for djinn in (kept, *discarded) if djinn not in named]
        for djinn in left if named else [kept]:
            line = text if len(left) == 1 else ""
            choices[djinn] = Choice(_DJINNS[djinn], [], draft=[*named, djinn], line=line)
    question = "Which djinn is discarded?" if named else "Which djinn is kept?"
    return question, [choices[djinn] for djinn in sorted(choices)]


def moves(
    follower: mk.Follower, controls: Controls, draft: Any, spots: Spots, names: Sequence[str]
) -> list[Choice]:
    """The game's own choices, which tell nothing of the guess at a rival's cards."""
    found: dict[tuple[str, str], Choice] = {}
    for world in _worlds(follower):
        for choice in controls.choices(world, draft, spots):
            state, texts = world.clone(), []
            for action in choice.actions:
                texts.append(state.public_text(action, follower.player))
                state.apply_action(action)
            choice.line = ";".join(texts)
            describe = functools.partial(world.describe, choice.actions, follower.player)
            choice.detail = in_plain_words(world.game, describe, names)
            is_rival = world.current_player() != follower.player
            if is_rival and any(" hand " in spot for spot in choice.spots):
                # Their cards all look alike, so each is named instead.
                choice.label, choice.spots = choice.line.capitalize(), []
                choice.icon = _ICONS.get(choice.line.split()[1])
            found.setdefault((choice.line, choice.label), choice)
    places = {text: place for place, text in enumerate(follower.options())}
    return sorted(found.values(), key=lambda choice: places.get(choice.line.split(";")[0], 0))


def _worlds(follower: mk.Follower) -> Iterator[mk.State]:
    """The guess, and as many others as it takes to allow each of the options."""
    world, missing = follower.state, follower.options()
    while True:
        yield world
        allowed = {world.public_text(action, follower.player) for action in world.legal_actions()}
        if not (missing := [text for text in missing if text not in allowed]):
            return
        ahead = follower.clone()
        ahead.apply(missing.pop(0))
        world = ahead.steps()[-1][0]
