"""The 8x8 grid: cells, shapes and walks.

A cell is a (row, column) pair from the top left, and a set of cells is a Python set, so that
nothing here shares a bit trick with the engine. `placements`, `reachable` and `guest_paths` are
also the benchmarks' plain-Python baseline.
"""

from functools import cache

SIDE = 8
CELLS = [(row, column) for row in range(SIDE) for column in range(SIDE)]
ORTHOGONAL = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def cell_name(cell):
    """(4, 2) is "c4"."""
    row, column = cell
    return "abcdefgh"[column] + str(SIDE - row)


def cell_named(name):
    """The inverse of `cell_name`."""
    return SIDE - int(name[1]), "abcdefgh".index(name[0])


def cell_names(cells):
    """The names of some cells, in reading order."""
    return [cell_name(cell) for cell in sorted(cells)]


def cell_number(cell):
    """The engine's number for a cell."""
    row, column = cell
    return SIDE * row + column


def to_bits(cells):
    """The engine's cell set for some cells."""
    return sum(1 << cell_number(cell) for cell in cells)


def from_bits(bits):
    """The cells of one of the engine's cell sets."""
    return {cell for cell in CELLS if bits >> cell_number(cell) & 1}


@cache
def neighbours(cell, diagonal=False):
    """The cells of the board next to this one."""
    row, column = cell
    directions = ORTHOGONAL + DIAGONAL if diagonal else ORTHOGONAL
    beside = [(row + down, column + right) for down, right in directions]
    return tuple((r, c) for r, c in beside if 0 <= r < SIDE and 0 <= c < SIDE)


def normalised(cells):
    """The same figure, pushed into the top left corner."""
    top = min(row for row, _ in cells)
    left = min(column for _, column in cells)
    return tuple(sorted((row - top, column - left) for row, column in cells))


def figure_of(drawing):
    """The cells of a drawing such as "##./.##" or "xx./.xx"."""
    lines = enumerate(drawing.split("/"))
    return normalised([(r, c) for r, line in lines for c, mark in enumerate(line) if mark != "."])


@cache
def drawing_of(figure):
    """A normalised figure as the game's actions draw it: "xx./.xx"."""
    rows = range(max(row for row, _ in figure) + 1)
    columns = range(max(column for _, column in figure) + 1)
    return "/".join("".join("x" if (r, c) in figure else "." for c in columns) for r in rows)


@cache
def orientations(drawing):
    """The distinct figures that turning and flipping a shape gives, in the engine's order."""
    found = set()
    figure = figure_of(drawing)
    for _ in range(4):
        figure = normalised([(column, -row) for row, column in figure])
        found.add(figure)
        found.add(normalised([(row, -column) for row, column in figure]))
    return sorted(found, key=to_bits)


def fits(figure, free):
    """Yield each way to slide one orientation onto free cells, by its first cell."""
    first_row, first_column = figure[0]
    offsets = [(row - first_row, column - first_column) for row, column in figure]
    for row, column in sorted(free):
        cells = [(row + down, column + right) for down, right in offsets]
        if free.issuperset(cells):
            yield cells


def placements(drawing, free):
    """Each way to lay a shape on free cells, turned or flipped, once."""
    return [cells for figure in orientations(drawing) for cells in fits(figure, free)]


def reachable(start, open_cells, steps, diagonal=False):
    """The open cells within `steps` steps, the start left out."""
    seen = frontier = {start}
    for _ in range(steps):
        beside = {cell for here in frontier for cell in neighbours(here, diagonal)}
        frontier = (beside & open_cells) - seen
        seen = seen | frontier
    return seen - {start}


def guest_paths(start, open_cells, steps):
    """Each path of 1 to `steps` steps that revisits no cell, as the cells stepped on."""
    paths = []

    def extend(here, path):
        for cell in neighbours(here):
            if cell in open_cells and cell != start and cell not in path:
                longer = (*path, cell)
                paths.append(longer)
                if len(longer) < steps:
                    extend(cell, longer)

    if steps > 0:
        extend(start, ())
    return paths
