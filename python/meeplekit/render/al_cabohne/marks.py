"""What a highlighted turn of Al Cabohne touches."""

from __future__ import annotations

from collections import defaultdict

from meeplekit.al_cabohne import View
from meeplekit.render.scene import Scene

#: The words on each marked place: ("hand", index), ("field", index), ("pile", bean),
#: ("boss", name) or ("deck", 0). Hand and fields are the active player's.
Marks = defaultdict[tuple[str, int | str], list[str]]


def find_marks(scene: Scene[View]) -> Marks:
    """The marks of the highlight, up to its first draw: the picture has no later cards."""
    marks: Marks = defaultdict(list)
    seat = scene.view["active"]
    player = scene.view["players"][seat]
    hand = list(enumerate(player.get("hand", [])))
    fields: list[str | None] = [*player["fields"]]
    fields += [None] * (3 - len(fields))

    def plant(bean: str) -> None:
        field = fields.index(bean if bean in fields else None)
        fields[field] = bean
        if marks["field", field][-1:] != [f"+{bean}"]:
            marks["field", field].append(f"+{bean}")

    for step in scene.steps:
        match step.text.split():
            case ["harvest", bean]:
                marks["field", fields.index(bean)].append("harvest")
                fields[fields.index(bean)] = None
            case ["buy", *_]:
                marks["field", 2].append("buy")
            case ["plant", bean]:
                plant(bean)
                if hand:
                    marks["hand", hand.pop(0)[0]].append("plant")
            case ["plant", bean, "pile"]:
                plant(bean)
                marks["pile", bean].append("plant")
            case ["discard", bean, "pile"]:
                marks["pile", bean].append("discard")
            case ["give", bean, "pile", "to", boss]:
                marks["pile", bean].append("give")
                marks["boss", boss].append(f"+{bean}")
            case ["give", ordinal, bean]:
                if hand:
                    card = [card for card in hand if card[1] == bean][int(ordinal[:-2]) - 1]
                    hand.remove(card)
                    marks["hand", card[0]].append("give")
                for boss, crop in step.before["bosses"].items():
                    if crop != step.after["bosses"][boss]:
                        marks["boss", boss].append(f"+{bean}")
            case ["pay", "tribute"]:
                left = step.after["players"][seat]["fields"]
                for boss, crop in step.before["bosses"].items():
                    for paid in crop.keys() & fields:
                        marks["boss", boss].append(f"+{paid}")
                        marks["field", fields.index(paid)].append("tribute")
                fields = [bean if bean in left else None for bean in fields]
            case ["reveal" | "end" | "draw" as word, *_]:
                marks["deck", 0].append("reveal" if word == "reveal" else "draw")
        if marks["deck", 0] or step.after["deck_size"] != step.before["deck_size"]:
            break
    return marks
