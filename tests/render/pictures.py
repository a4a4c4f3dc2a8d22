"""What the tests of pictures share."""

import itertools
import random
from xml.etree import ElementTree

import meeplekit as mk
from meeplekit.render.canvas import ACCENT
from support import random_action

SVG = "{http://www.w3.org/2000/svg}"
MARKUP = '</script><img id="intruder" src=x onerror="document.title=1"><!-- $title &amp; ]]>'


def elements(picture, tag):
    """(x, y, element) for each element drawn, with the origin that its groups give it."""

    def visit(parent, x, y):
        for element in parent:
            if element.tag == SVG + "g":
                across, down = element.get("transform")[len("translate(") : -1].split()
                yield from visit(element, x + float(across), y + float(down))
            elif element.tag == SVG + tag:
                yield x, y, element

    return list(visit(ElementTree.fromstring(picture), 0, 0))


def texts(picture):
    """Every text shown."""
    return [element.text for _, _, element in elements(picture, "text")]


def icons(picture):
    """The name of each icon shown."""
    return [element.get("href").removeprefix("#mk-") for _, _, element in elements(picture, "use")]


def rings(picture):
    """(left, top, right, bottom) of each highlighted rectangle."""
    found = []
    for x, y, element in elements(picture, "rect"):
        if element.get("stroke") == ACCENT and element.get("fill") == "none":
            left, top = x + float(element.get("x")), y + float(element.get("y"))
            right, bottom = left + float(element.get("width")), top + float(element.get("height"))
            found.append((left, top, right, bottom))
    return found


def ringed(picture):
    """For each highlighted rectangle, the set of texts inside it."""
    placed = [
        (x + float(element.get("x")), y + float(element.get("y")), element.text)
        for x, y, element in elements(picture, "text")
    ]
    return [
        {text for x, y, text in placed if left <= x <= right and top <= y <= bottom}
        for left, top, right, bottom in rings(picture)
    ]


def trail(picture):
    """The points of the highlighted path, in the picture's coordinates."""
    [(x, y, line)] = [
        found for found in elements(picture, "polyline") if ACCENT in found[2].attrib.values()
    ]
    points = (point.split(",") for point in line.get("points").split())
    return [(x + float(across), y + float(down)) for across, down in points]


def random_record(game, seed, names=None, actions=None):
    """A record of random play: to the end, or for that many actions."""
    record, rng = mk.Record(game.new_initial_state(seed=seed), names), random.Random(seed)
    for _ in itertools.islice(itertools.count(), actions):
        if record.state.is_terminal():
            break
        record.apply_action(random_action(record.state, rng))
    return record
