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
    hand = list(range(player["hand_size"]))
    fields: list[str | None] = [*player["fields"]]
    fields += [None] * (3 - len(fields))

    def plant(bean: str) -> None:
        field = fields.index(bean if bean in fields else None)
        fields[field] = bean
        if marks["field", field][-1:] != [f"+{bean}"]:
            marks["field", field].append(f"+{bean}")

    def take_from_hand(place: int | None, word: str) -> None:
        if place is not None and hand:
            marks["hand", hand.pop(place)].append(word)

    for step in scene.steps:
        for effect in step.effects:
            match effect:
                case {"kind": "harvest", "bean": bean}:
                    marks["field", fields.index(bean)].append("harvest")
                case {"kind": "buy_field"}:
                    marks["field", 2].append("buy")
                case {"kind": "plant", "bean": bean}:
                    plant(bean)
                    take_from_hand(0, "plant")
                case {"kind": "plant_pile", "bean": bean}:
                    plant(bean)
                    marks["pile", bean].append("plant")
                case {"kind": "discard_pile", "bean": bean}:
                    marks["pile", bean].append("discard")
                case {"kind": "give_pile", "bean": bean, "boss": boss}:
                    marks["pile", bean].append("give")
                    marks["boss", boss].append(f"+{bean}")
                case {"kind": "give_card", "bean": bean, "boss": boss, "place": place}:
                    take_from_hand(place, "give")
                    marks["boss", boss].append(f"+{bean}")
                    if place is None:
                        # The later marks could no longer tell which card is which.
                        hand.clear()
                case {"kind": "tribute", "bean": bean, "boss": boss}:
                    marks["field", fields.index(bean)].append("tribute")
                    marks["boss", boss].append(f"+{bean}")
                case {"kind": "sale", "boss": boss}:
                    marks["boss", boss].append("sells")
                case {"kind": "reveal" | "draw" as kind} if effect is step.effects[0]:
                    marks["deck", 0].append(kind)
                    return marks
                case _:
                    return marks
        if not step.effects and step.after["phase"] in ("reveal", "draw"):
            marks["deck", 0].append(step.after["phase"])
            break
        planted = step.after["players"][seat]["fields"]
        fields = [bean if bean in planted else None for bean in fields]
    return marks
