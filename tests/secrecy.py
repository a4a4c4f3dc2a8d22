"""What is said of an action must not depend on what the listener cannot see."""

import collections

import meeplekit as mk


def check_nothing_leaks(state, viewer, most_actions=12):
    """Compare what `viewer` is told in worlds that they cannot tell apart."""
    state = state.with_chance("explicit")
    worlds = [state, *(state.resample(viewer, seed) for seed in range(3))]
    told, texts = {}, collections.defaultdict(set)
    for number, world in enumerate(worlds):
        actions = world.legal_actions()
        for action in actions if world.is_chance_node() else actions[-most_actions:]:
            text, seen = world.public_text(action, viewer), world.child(action).key(viewer)
            story = seen, world.effects(action, viewer), world.describe(action, viewer)
            assert told.setdefault(text, story) == story, text
            if len(actions) <= most_actions or world.is_chance_node():
                texts[seen, number].add(text)
            if viewer == world.current_player():
                assert text == world.action_to_string(action)
    # The words say no more than the view after them: a draw has one wording, and a decision has
    # the same ones in every world.
    wordings = {}
    for (seen, _), wording in texts.items():
        assert wordings.setdefault(seen, wording) == wording
        assert len(wording) == 1 or not state.is_chance_node(), wording


def refusals(state):
    """The reason for each id that is not legal."""
    reasons = {}
    for action in set(range(state.game.num_distinct_actions())) - set(state.legal_actions()):
        try:
            state.child(action)
        except mk.IllegalAction as refusal:
            reasons[action] = str(refusal)
    return reasons
