"""Writes SVG, one element to a line.

Pictures carry no style sheet, script or outside reference, so that several can share a page and
any viewer draws them alike.
"""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]
Style = str | float

PAPER, WHITE, RULE, MUTED, INK = "#f7f2e8", "#fff", "#d9cfbd", "#6b6257", "#2b2622"
#: Kept for highlights alone.
ACCENT = "#c4128a"

# To a browser `block-size` is the height. CairoSVG reads `height:auto` as 0, and draws nothing.
_SHRINK_TO_FIT = "max-width:100%;block-size:auto"
# What XML cannot hold, and the line breaks that would split an element.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
# In ems, rounded up from DejaVu Sans, which is as wide as a viewer's sans-serif gets.
_WIDTHS = {
    **dict.fromkeys(map(chr, range(128)), 0.84),
    **dict.fromkeys("abdeghknopquvxy0123456789", 0.63),
    **dict.fromkeys("ABCEFKLPRSTVXYZ", 0.69),
    **dict.fromkeys("csz", 0.54),
    **dict.fromkeys("frt()-", 0.41),
    **dict.fromkeys("ijlIJ .,:;'\N{MIDDLE DOT}", 0.32),
    **dict.fromkeys("mMW@%", 1.0),
}


class Icon(NamedTuple):
    """A small drawing about the origin, written once however often it is used."""

    name: str
    markup: str


class Box(NamedTuple):
    """A rectangle from its top left corner."""

    x: float
    y: float
    width: float
    height: float


class Picture(NamedTuple):
    """A finished SVG document, and where its named things lie."""

    svg: str
    spots: dict[str, Box]

    def inside(self) -> str:
        """Without the outer element, for a page that frames the picture itself."""
        return "".join(self.svg.splitlines()[1:-1])


def printable(text: str) -> str:
    """`text` with a replacement mark for each character that a document cannot hold."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def escape(text: str) -> str:
    """`text` as markup that shows it."""
    return html.escape(printable(text))


def text_width(text: str, size: float, bold: bool = False) -> float:
    """About the most room that `text` takes; the font is the viewer's, so it cannot be known."""
    ems = sum(_WIDTHS.get(letter) or _foreign_width(letter) for letter in text)
    return ems * size * (1.14 if bold else 1)


def _foreign_width(letter: str) -> float:
    return 1.2 if unicodedata.east_asian_width(letter) in "WF" else 0.84


def shorten(text: str, width: float, size: float, bold: bool = False) -> str:
    """`text`, cut with an ellipsis if it is wider than `width`."""
    if text_width(text, size, bold) <= width:
        return text
    room = width - size
    for kept, letter in enumerate(text):
        room -= text_width(letter, size, bold)
        if room < 0:
            return text[:kept] + "\N{HORIZONTAL ELLIPSIS}"
    return text


def wrap(pieces: Iterable[str], width: float, size: float, separator: str = " ") -> list[str]:
    """Lines of whole pieces, each line within `width`."""
    lines: list[str] = []
    for piece in pieces:
        if lines and text_width(lines[-1] + separator + piece, size) <= width:
            lines[-1] += separator + piece
        else:
            lines.append(shorten(piece, width, size))
    return lines


def _attributes(values: dict[str, Style]) -> str:
    written = ""
    for name, value in values.items():
        text = value if isinstance(value, str) else f"{round(value, 2):g}"
        written += f' {name.replace("_", "-")}="{text}"'
    return written


class Canvas:
    """Elements in painting order. Keywords become attributes, with `-` for `_`.

    `owner`, such as "player 0", starts the names of its spots once the canvas is placed.
    """

    def __init__(self, owner: str = "") -> None:
        self.spots: dict[str, Box] = {}
        self._owner = owner
        self._lines: list[str] = []
        self._icons: set[Icon] = set()

    def _add(self, tag: str, **attributes: Style) -> None:
        self._lines.append(f"<{tag}{_attributes(attributes)}/>")

    def rect(self, x: float, y: float, width: float, height: float, **style: Style) -> None:
        """A rectangle from its top left corner."""
        self._add("rect", x=x, y=y, width=width, height=height, **style)

    def circle(self, x: float, y: float, radius: float, **style: Style) -> None:
        """A circle about a point."""
        self._add("circle", cx=x, cy=y, r=radius, **style)

    def path(self, outline: str, **style: Style) -> None:
        """A shape in SVG's path notation."""
        self._add("path", d=outline, **style)

    def line(self, points: Iterable[Point], **style: Style) -> None:
        """A line through the points."""
        through = " ".join(f"{x:g},{y:g}" for x, y in points)
        self._add("polyline", points=through, fill="none", **style)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 12,
        fill: str = INK,
        anchor: str = "start",
        bold: bool = False,
    ) -> None:
        """One line of text, whose middle is at the height `y`."""
        style: dict[str, Style] = {"x": x, "y": y + 0.35 * size, "font_size": size, "fill": fill}
        if anchor != "start":
            style["text_anchor"] = anchor
        if bold:
            style["font_weight"] = "bold"
        self._lines.append(f"<text{_attributes(style)}>{escape(text)}</text>")

    def icon(self, icon: Icon, x: float, y: float, scale: float = 1, **style: Style) -> None:
        """An icon about a point."""
        self._icons.add(icon)
        if scale == 1:
            self._add("use", href=f"#mk-{icon.name}", x=x, y=y, **style)
        else:
            transform = f"translate({x:g} {y:g})scale({scale:g})"
            self._add("use", href=f"#mk-{icon.name}", transform=transform, **style)

    def spot(self, name: str, x: float, y: float, width: float, height: float) -> None:
        """Names a rectangle, so that a page can light it or crop to it. Nothing is drawn."""
        self.spots[name] = Box(x, y, width, height)

    def place(self, other: Canvas, x: float, y: float) -> None:
        """Another canvas, with its origin at a point."""
        self._icons |= other._icons
        for name, box in other.spots.items():
            self.spot(f"{other._owner} {name}".strip(), x + box.x, y + box.y, *box[2:])
        self._lines += [f'<g transform="translate({x:g} {y:g})">', *other._lines, "</g>"]

    def elements(self) -> str:
        """What was drawn, without the icons that it uses."""
        return "".join(self._lines)

    def markup(self) -> str:
        """The elements and their icons, to go inside another picture."""
        return "".join([*self._definitions(), self.elements()])

    def _definitions(self) -> list[str]:
        icons = (f'<g id="mk-{name}">{markup}</g>' for name, markup in sorted(self._icons))
        return ["<defs>", *icons, "</defs>"]

    def document(self, width: float, height: float, title: str) -> str:
        """The whole picture, on its own paper so that it reads on a dark page too."""
        width, height = round(width), round(height)
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
                f'width="{width}" height="{height}" style="{_SHRINK_TO_FIT}" role="img" '
                'font-family="Helvetica,Arial,sans-serif" stroke-linecap="round" '
                f'stroke-linejoin="round" aria-label="{escape(title)}">',
                *self._definitions(),
                f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>',
                *self._lines,
                "</svg>\n",
            ]
        )
