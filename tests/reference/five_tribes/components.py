"""What is in the box, and the geometry of the grid."""

WIDTH, HEIGHT = 6, 5
GRID = range(WIDTH * HEIGHT)

# Kind: (copies, victory points, blue)
TILES = {
    "village": (5, 5, True),
    "sacred place 6": (4, 6, True),
    "sacred place 10": (1, 10, True),
    "sacred place 12": (1, 12, True),
    "sacred place 15": (1, 15, True),
    "oasis": (6, 8, False),
    "small market": (8, 6, False),
    "large market": (4, 4, False),
}

MEEPLES = {"vizier": 16, "elder": 20, "merchant": 18, "builder": 18, "assassin": 18}
LETTERS = {"vizier": "y", "elder": "w", "merchant": "g", "builder": "b", "assassin": "r"}
KEPT_TRIBES = ("vizier", "elder")

GOODS = {
    "ivory": 2,
    "jewels": 2,
    "gold": 2,
    "papyrus": 4,
    "silk": 4,
    "spice": 4,
    "fish": 6,
    "wheat": 6,
    "pottery": 6,
}
CARDS = {**GOODS, "fakir": 18}
SET_VALUES = (0, 1, 3, 7, 13, 21, 30, 40, 50, 60)

DJINNS = {
    "Al-Amin": 5,
    "Anun-Nak": 8,
    "Ba'al": 6,
    "Boaz": 6,
    "Bouraq": 6,
    "Echidna": 4,
    "Enki": 8,
    "Hagis": 10,
    "Haurvatat": 8,
    "Iblis": 8,
    "Jafaar": 6,
    "Kandicha": 6,
    "Kumarbi": 6,
    "Lamia": 10,
    "Leta": 4,
    "Marid": 6,
    "Monkir": 6,
    "Nekir": 6,
    "Shamhat": 6,
    "Sibittis": 4,
    "Sloar": 8,
    "Utug": 4,
}

# Payment: (elders, fakirs)
PAYMENTS = {"elder": (1, 0), "fakir": (0, 1), "two elders": (2, 0), "elder and fakir": (1, 1)}
CHEAP = ("elder", "fakir")
DEAR = ("two elders", "elder and fakir")
POWER_COSTS = {
    "Anun-Nak": CHEAP,
    "Bouraq": CHEAP,
    "Echidna": DEAR,
    "Enki": CHEAP,
    "Hagis": CHEAP,
    "Iblis": CHEAP,
    "Lamia": CHEAP,
    "Leta": DEAR,
    "Sibittis": DEAR,
    "Sloar": ("fakir",),
    "Utug": DEAR,
}

PIECES = {"palm": 12, "palace": 10}
SLOTS = (0, 1, 3, 5, 8, 12, 18)
ZERO_SLOTS = 3
STARTING_GOLD = 50
ROW_LENGTH = 9
DJINN_ROW_LENGTH = 3


def camels_each(players):
    return 11 if players == 2 else 8


def markers_each(players):
    return 2 if players == 2 else 1


def _gaps(a, b):
    return abs(a // WIDTH - b // WIDTH), abs(a % WIDTH - b % WIDTH)


def distance(a, b):
    """Orthogonal steps between two tiles."""
    return sum(_gaps(a, b))


_DIRECTIONS = {"up": -WIDTH, "left": -1, "right": 1, "down": WIDTH}

# For each tile: {direction: the tile that way}
STEPS = [
    {
        direction: tile + offset
        for direction, offset in _DIRECTIONS.items()
        if tile + offset in GRID and distance(tile, tile + offset) == 1
    }
    for tile in GRID
]

# For each tile: the tiles that touch it, diagonals included
AROUND = [[other for other in GRID if max(_gaps(tile, other)) == 1] for tile in GRID]
