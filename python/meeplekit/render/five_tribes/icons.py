"""The pieces and cards of Five Tribes."""

from __future__ import annotations

from meeplekit.render.canvas import INK, WHITE, Icon

#: For each tribe's letter, its colour and one that can be read on it.
TRIBE_COLOURS = {
    "y": ("#f6cf35", INK),
    "w": (WHITE, INK),
    "g": ("#2c8545", WHITE),
    "b": ("#2563c4", WHITE),
    "r": ("#cc3328", WHITE),
}
_FIGURE = "M-3-5.5a4.6 4.6 0 1 1 6 0Q8-4 9.5 11H-9.5Q-8-4-3-5.5z"
MEEPLES = {
    letter: Icon(
        f"meeple-{letter}",
        f'<path d="{_FIGURE}" fill="{fill}" stroke="{INK}"/><text y="7" font-size="11" '
        f'font-weight="bold" text-anchor="middle" fill="{ink}">{letter}</text>',
    )
    for letter, (fill, ink) in TRIBE_COLOURS.items()
}

PALM = Icon(
    "palm",
    '<path d="M1 9Q2 2 0-3" fill="none" stroke="#7a5227" stroke-width="2.5"/><path fill="#23783c" '
    'd="M0-3Q-6-5-9 2Q-10-7-2-6Q-4-9-7-9Q-2-12 0-7Q2-12 7-9Q4-9 2-6Q10-7 9 2Q6-5 0-3z"/>',
)
PALACE = Icon(
    "palace",
    '<path d="M-8 9V-4l1.5-3L-5-4V1h1C-8-4-2-6 0-10C2-6 8-4 4 1h1V-4l1.5-3L8-4V9H2V5Q0 2-2 5V9z" '
    'fill="#e9b949" stroke="#6e4f0c"/>',
)
#: It takes the fill of whatever uses it.
CAMEL = Icon(
    "camel",
    '<path d="M-10 9V-1Q-9-7-6-7Q-4-7-3-3Q-2-7 0-7Q2-7 4-2Q6-2 6-8Q7-10 9-9L12-7V-5H9Q9 2 4 3V9H2L1'
    ' 3H-7L-8 9z"/>',
)
LAMP = Icon(
    "lamp",
    '<path d="M-13-5L-5-1Q0-5 6-1Q6 5 1 6L4 9H-4L-1 6Q-8 5-13-5zM0-4V-6M6 0C14-5 13 5 5 3" '
    'fill="#e9b949" stroke="#6e4f0c"/>',
)
BLUE_TILE = Icon("blue-tile", '<circle r="10" fill="#2a5d9c"/>')
RED_TILE = Icon("red-tile", '<rect x="-9" y="-9" width="18" height="18" rx="2" fill="#a8432a"/>')

_CARD_SHAPES = {
    "ivory": ("#fffaf0", "M-12 6Q4 6 11-12Q12 12-10 13z"),
    "jewels": ("#63c5da", "M-7-9H7L13-2L0 12L-13-2zM-13-2H13M-4-2L0 12L4-2"),
    "gold": ("#efc443", "M-14 9L-11 0H-2L0 9zM0 9L2 0H11L14 9zM-7 0L-4-9H4L7 0z"),
    "papyrus": ("#ecd9a6", "M-8-11H11Q8-9 8-6V11H-11Q-8 9-8 6zM-4-5H4M-4 0H4M-4 5H2"),
    "silk": ("#c79be0", "M-12-7Q-6-13 0-7T12-7V7Q6 13 0 7T-12 7zM-12 0Q-6-6 0 0T12 0"),
    "spice": ("#e0762f", "M-10 2L0-11L10 2zM-13 2H13Q11 11 0 11T-13 2z"),
    "fish": ("#8fb8d8", "M-14 0Q-4-13 7-2L13-7V7L7 2Q-4 13-14 0zM-8-1h.1"),
    "wheat": (
        "#e3bd5a",
        "M0 13V-4M0-4Q-5-9 0-14Q5-9 0-4M0 2Q-8 1-8-6Q0-5 0 2Q0-5 8-6Q8 1 0 2"
        "M0 9Q-8 8-8 1Q0 2 0 9Q0 2 8 1Q8 8 0 9",
    ),
    "pottery": ("#c47a52", "M-6-12H6L4-7C13-2 11 7 5 12H-5C-11 7-13-2-4-7zM-9 1H9"),
    "fakir": ("#b9b2a6", "M-3-3a5 5 0 1 1 6 0Q7-1 7 6Q14 8 12 12H-12Q-14 8-7 6Q-7-1-3-3z"),
}
CARD_ICONS = {
    card: Icon(f"card-{card}", f'<path d="{outline}" fill="{fill}" stroke="{INK}"/>')
    for card, (fill, outline) in _CARD_SHAPES.items()
}
