"""The colours, layers and small parts that SVG pictures are made of."""

import re
from html import escape
from typing import NamedTuple

from deducer.basics.words import plain
from deducer.render.geometry import Point, number
from deducer.shapes import Line, Tone

FILLS: dict[Tone, str] = {
    "land": "#d9edc4",
    "water": "#5b9bd8",
    "shaded": "#4a5160",
    "unshaded": "#e6f2d9",
    "grey": "#dcdfe5",
    "black": "#1b1f27",
    "white": "#ffffff",
    "red": "#ffc2bd",
    "green": "#bfe8bd",
    "blue": "#bbdafc",
    "yellow": "#fbefa6",
    "purple": "#ddcbf7",
    "orange": "#ffd6a5",
    "teal": "#a8ebe0",
    "pink": "#fccde5",
}
INKS: dict[Tone, str] = FILLS | {
    "grey": "#c9ced6",
    "red": "#f59089",
    "green": "#8fdc99",
    "blue": "#9cc9f8",
    "yellow": "#f2d750",
    "purple": "#d8b8f6",
    "orange": "#fbb268",
    "teal": "#63d3c3",
    "pink": "#f7a1cb",
}
THIN_INK = "#7d8696"
BADGE_FILLS = {"trial": "#862ecc", "broken": "#d11a2a"}

PAPER, SHADES, WASH, LINES, GRID, GLOW, WALLS, TOKENS, MARKS, CHANGES, TIES, IDLE, TEXT, BADGES = range(14)
"""The layers, from the bottom. `IDLE` holds the candidates that do not matter, which only a page offers."""

SMALL = 12
LETTER = 0.58
"""The width of a character, as a share of its size."""
BOLD_LETTER = 0.76
"""The same for a bold one in a wide font, such as that of a PNG."""


class Element(NamedTuple):
    layer: int
    markup: str


def ink_of(line: Line) -> str:
    """A thin line needs a darker grey to be seen."""
    return THIN_INK if line.tone == "grey" and line.width < 0.1 else INKS[line.tone]


def markup_text(text: str) -> str:
    """A user's text, safe in XML and HTML."""
    return escape(re.sub("[\ufffe\uffff]", "\ufffd", plain(text)))


def stroke(shape: str, style: str) -> str:
    return f'<path class="{style}" d="{shape}"/>'


def text_at(at: Point, text: str, size: float, style: str = "", more: str = "") -> str:
    """Centred on a point by hand, since not every viewer knows `dominant-baseline`."""
    place = f'x="{number(at[0])}" y="{number(at[1] + 0.35 * size)}" font-size="{number(size)}"'
    style = f' class="{style.strip()}"' if style.strip() else ""
    return f"<text {place}{style}{more}>{markup_text(text)}</text>"
