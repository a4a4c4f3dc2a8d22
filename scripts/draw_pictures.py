"""Redraws the manual's pictures. Each shows the last move of the record that lies beside it."""

from pathlib import Path

import meeplekit as mk
from meeplekit.render.page.frames import split_frames

IMAGES = Path(__file__).parent.parent / "docs" / "images"
# Al Cabohne is drawn as one player sees it, to show a hidden hand.
VIEWERS = {"al_cabohne": 0}


def draw(name: str) -> str:
    """The picture of one game."""
    record = mk.Record.load(IMAGES / f"{name}.txt")
    *_, move, _ = split_frames(record)
    return move.state.to_svg(VIEWERS.get(name), highlight=move.actions, names=record.names)


if __name__ == "__main__":
    for name in mk.GAMES:
        (IMAGES / f"{name}.svg").write_text(draw(name), encoding="utf-8", newline="\n")
