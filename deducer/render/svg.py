"""A picture as SVG."""

import math
import re
import textwrap
from collections.abc import Iterator
from functools import cache
from html import escape
from importlib.resources import files
from typing import NamedTuple

from deducer.bits import mask_of
from deducer.board import DOWN, RIGHT, Board, Cell, Cells, cells_in, first_cell
from deducer.render.geometry import SIDE, Point, arrowhead, candidate, corner, middle, number, outline, side, towards
from deducer.render.geometry import path as polyline
from deducer.render.picture import Mark, Picture, Spot
from deducer.shapes import HUES, Cage, Edge, Label, Line, Pencil, Shade, Token, Tone
from deducer.words import plain

FILLS: dict[Tone, str] = {
    "land": "#d9edc4",
    "water": "#5b9bd8",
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
_INKS: dict[Tone, str] = FILLS | {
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
_THIN_INK = "#7d8696"
_BADGES = {"trial": "#862ecc", "broken": "#d11a2a"}

PAPER, SHADES, WASH, LINES, GRID, GLOW, WALLS, TOKENS, MARKS, TIES, IDLE, TEXT, BADGES = range(13)
"""The layers, from the bottom. `IDLE` holds the candidates that do not matter, which only a page offers."""

_AXIS, _PAD, _LETTER = 18, 4, 0.58
_SMALL = 12
_HAIRLINE = 0.04
_CHEVRONS = {"<": (1, 0), ">": (-1, 0), "^": (0, 1), "v": (0, -1)}
_CAPTION_LINE = 16


class Element(NamedTuple):
    layer: int
    markup: str


class Margins(NamedTuple):
    """The room that outside clues take on each side."""

    top: float
    right: float
    bottom: float
    left: float


@cache
def template(name: str) -> str:
    return (files("deducer.render") / "templates" / name).read_text(encoding="utf-8")


def markup_text(text: str) -> str:
    """A user's text, safe in XML and HTML."""
    return escape(re.sub("[\ufffe\uffff]", "\ufffd", plain(text)))


def svg(picture: Picture, title: str = "") -> str:
    """A file's worth. `title` is what a screen reader says."""
    x, y, width, height = view_box(picture)
    lines = [line for text in picture.captions for line in textwrap.wrap(text, int(max(width, 300) / 6.6))]
    if lines:
        width = max(width, max(map(len, lines)) * 6.4 + 2 * _PAD)
    body = visible(picture)
    for line in lines:
        height += _CAPTION_LINE
        body.append(_text((x + _PAD, y + height - 10), line, _SMALL, "caption"))
    drawing = "\n".join(body)
    used = {name for names in re.findall('class="([^"]*)"', drawing) for name in names.split()} | {"deducer"}
    styles = (rule for rule in template("board.css").splitlines() if used.issuperset(_classes(rule)))
    box = " ".join(map(number, (x, y, width, height)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="deducer" role="img" viewBox="{box}" '
        f'width="{number(width)}" height="{number(height)}">\n'
        + (f"<title>{markup_text(title)}</title>\n" if title else "")
        + f"<style>{''.join(styles)}</style>\n"
        f'<rect x="{number(x)}" y="{number(y)}" width="100%" height="100%" rx="6" fill="#fff"/>\n{drawing}\n</svg>\n'
    )


def view_box(picture: Picture) -> tuple[float, float, float, float]:
    top, right, bottom, left = _margins(picture)
    x, y = -left - _AXIS - _PAD, -top - _AXIS - _PAD
    return x, y, picture.board.cols * SIDE + right + 2 * _PAD - x, picture.board.rows * SIDE + bottom + 2 * _PAD - y


def visible(picture: Picture) -> list[str]:
    """The markup of a still picture, from the bottom up."""
    return [part.markup for part in sorted(elements(picture), key=lambda part: part.layer) if part.layer != IDLE]


def elements(picture: Picture) -> Iterator[Element]:
    """Small parts, so that a page of many pictures stores each part once."""
    yield from _board(picture)
    written = {cell for cell, _ in picture.writing()}
    dark = {shade.cell for shade in picture.every(Shade) if shade.tone == "black"}
    shaded = mask_of(shade.cell for shade in picture.every(Shade))
    crowded = bool(picture.every(Cage)) or any(shade.mark and shade.tone in HUES for shade in picture.every(Shade))
    for shape in picture.shapes:
        tentative = " tentative" * (shape in picture.tentative)
        if isinstance(shape, Shade):
            yield from _shade(shape, shape.cell in written, bool(tentative))
        elif isinstance(shape, Label):
            yield from _label(shape, picture.board, tentative or " light" * (shape.cell in dark))
        elif isinstance(shape, Pencil):
            yield from _pencil(shape, picture, crowded)
        elif isinstance(shape, Edge):
            yield _edge(shape, bool(tentative))
        elif isinstance(shape, Cage):
            yield from _cage(shape)
        elif isinstance(shape, Line):
            yield _line(shape, picture)
        elif isinstance(shape, Token):
            yield from _token(shape, picture.board)
    for mark in picture.marks:
        yield from _mark(mark, shaded)
    yield from _ties(picture, crowded)


def _classes(rule: str) -> list[str]:
    return re.findall(r"\.([a-z]+)", rule.partition("{")[0])


def _path(shape: str, style: str) -> str:
    return f'<path class="{style}" d="{shape}"/>'


def _text(at: Point, text: str, size: float, style: str = "", more: str = "") -> str:
    """Centred on a point by hand, since not every viewer knows `dominant-baseline`."""
    place = f'x="{number(at[0])}" y="{number(at[1] + 0.35 * size)}" font-size="{number(size)}"'
    style = f' class="{style.strip()}"' if style.strip() else ""
    return f"<text {place}{style}{more}>{markup_text(text)}</text>"


def _outside_lines(cell: Cell, text: str, board: Board) -> list[str]:
    """Long text beside the board: a word a line over a column, and a few words a line beside a row."""
    lines = text.splitlines() or [""]
    if 1 <= cell.row <= board.rows:
        return lines
    return [part for line in lines for part in textwrap.wrap(line, 6, max_lines=4, placeholder="~")]


def _is_long(text: str) -> bool:
    return len(text) > 2 and not text.isdigit()


def _margins(picture: Picture) -> Margins:
    board, room = picture.board, [0.0] * 4
    reaching = [(cell, "") for line in picture.every(Line) for cell in line.cells]
    for cell, text in [*picture.writing(), *reaching]:
        lines = _outside_lines(cell, text, board) if _is_long(text) else [""]
        wide = max(SIDE - _PAD, max(map(len, lines), default=0) * _SMALL * (_LETTER + 0.04) + 10)
        high = max(SIDE - _PAD, len(lines) * (_SMALL + 1) + 8)
        beyond = (cell.row < 1, cell.col > board.cols, cell.row > board.rows, cell.col < 1)
        room = [max(old, new * out) for old, new, out in zip(room, (high, wide, high, wide), beyond, strict=True)]
    return Margins(*room)


def _board(picture: Picture) -> Iterator[Element]:
    board, margins = picture.board, _margins(picture)
    columns = (_text(((n - 0.5) * SIDE, -margins.top - 11), str(n), 10, "axis") for n in range(1, board.cols + 1))
    rows = (_text((-margins.left - 11, (n - 0.5) * SIDE), str(n), 10, "axis") for n in range(1, board.rows + 1))
    yield Element(PAPER, "".join([*columns, *rows]))
    drawn = {(edge.cell, edge.other) for edge in picture.every(Edge) if edge.style == "open"}
    pairs = [(cell, cell.step(way)) for cell in board.cells for way in (RIGHT, DOWN) if cell + way in board]
    if drawn or any(edge.style == "joined" for edge in picture.every(Edge)):
        # Where borders are to be found, a plain line would look like one.
        yield Element(GRID, f'<path class="grid" opacity=".35" d="{"".join(side(*pair) for pair in pairs)}"/>')
    elif board.outside:
        yield Element(GRID, _path("".join(side(*pair) for pair in pairs), "grid"))
    else:
        across = "".join(f"M0 {row * SIDE}h{board.cols * SIDE}" for row in range(1, board.rows))
        down = "".join(f"M{col * SIDE} 0v{board.rows * SIDE}" for col in range(1, board.cols))
        yield Element(GRID, _path(across + down, "grid"))
    yield Element(WALLS, _path(outline(board.all), "wall"))


def _shade(shade: Shade, written: bool, tentative: bool) -> Iterator[Element]:
    """Each tone has a sign too, for those who cannot tell the colours apart."""
    (x, y), (mid_x, mid_y) = corner(shade.cell), middle([shade.cell])
    markup = f'<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{FILLS[shade.tone]}"/>'
    if shade.tone == "water" and not written:
        markup += _path(f"M{x + 10} {y + 20}q5-6 10 0t10 0", "wave")
    elif shade.tone == "land" and not written:
        markup += f'<circle cx="{number(mid_x)}" cy="{number(mid_y)}" r="2.6" fill="#4f8036"/>'
    yield Element(SHADES, markup)
    if shade.mark and shade.tone in HUES:
        yield Element(TEXT, _text((x + SIDE - 5, y + SIDE - 5.5), shade.mark, 7, "note"))
    if tentative:
        wedge = f"M{x} {y + SIDE}v-11l11 11z"
        yield Element(WASH, f'<path d="{wedge}" style="fill:{_BADGES["trial"]}"/>')


def _label(label: Label, board: Board, style: str) -> Iterator[Element]:
    cell, text = label.cell, label.text
    x, y = middle([cell])
    if label.style == "note":
        yield Element(TEXT, _text((x - SIDE / 2 + 3, y - SIDE / 2 + 7), text, 9, f"note caption halo{style}"))
        return
    if cell not in board and _is_long(text):
        lines = _outside_lines(cell, text, board)
        for index, line in enumerate(lines):
            shift = (max(map(len, lines)) * _SMALL * (_LETTER + 0.04) + 10 - SIDE) / 2
            across = shift * ((cell.col > board.cols) - (cell.col < 1))
            first = 12 - len(lines) * 13 if cell.row < 1 else -8 if cell.row > board.rows else -6.5 * (len(lines) - 1)
            at = x + across, y + first + (index + (cell.row < 1) * 0.8) * 13
            size = _SMALL if 1 <= cell.row <= board.rows else min(_SMALL, (SIDE - 3) / (_LETTER + 0.06) / len(line))
            yield Element(TEXT, _text(at, line, size, style, ' font-weight="700"'))
    else:
        size = min(23 if cell in board else 19, (SIDE - 10) / _LETTER / max(len(text), 1))
        weight = ' font-weight="700"' * (label.style == "clue")
        yield Element(TEXT, _text((x, y), text, size, "entry" * (label.style == "entry") + style, weight))
    if label.struck:
        cross = polyline([(x - 11, y + 11), (x + 11, y - 11)])
        yield Element(BADGES, f'<path class="strike" style="stroke-width:2.6" d="{cross}"/>')


def _pencil(pencil: Pencil, picture: Picture, crowded: bool) -> Iterator[Element]:
    layer = TEXT if pencil.cell.bit & picture.pencilled else IDLE
    for value in pencil.values:
        (x, y), room = candidate(pencil.cell, value, pencil.size, crowded)
        size = min(room * (0.95 if value < 10 else 0.78), 12)
        if Spot(pencil.cell.bit, value) in picture.removed:
            stroke = _path(polyline([(x - size / 2.4, y + size / 2.4), (x + size / 2.4, y - size / 2.4)]), "strike")
            yield Element(TEXT, _text((x, y), str(value), size, "removed") + stroke)
        else:
            yield Element(layer, _text((x, y), str(value), size, "pencil"))


def _edge(edge: Edge, tentative: bool) -> Element:
    ink = f' style="stroke:{_BADGES["trial"]}"' * tentative
    if edge.style == "joined":
        centre = middle((edge.cell, edge.other))
        shape = polyline(towards(centre, middle([cell]), 4) for cell in (edge.cell, edge.other))
    else:
        shape = side(edge.cell, edge.other)
    return Element(GRID if edge.style == "open" else WALLS, f'<path class="{edge.style}"{ink} d="{shape}"/>')


def _cage(cage: Cage) -> Iterator[Element]:
    yield Element(WALLS, _path(outline(cage.cells, 3.5), "cage"))
    if cage.label:
        x, y = corner(first_cell(cage.cells))
        yield Element(BADGES, _text((x + 2, y + 6), cage.label, 9, "caption halo", ' font-weight="700"'))


def _line(line: Line, picture: Picture) -> Element:
    points = [middle([cell]) for cell in line.cells]
    width = line.width * SIDE
    ink = _THIN_INK if line.tone == "grey" and line.width < 0.1 else _INKS[line.tone]
    if len(points) > 1 and line.cells[0] not in picture.board:
        # It points into the board from an outside clue, and covers neither the clue nor a cell.
        reach = math.dist(*points[:2]) / 2
        points = [towards(points[0], points[1], 15), towards(points[0], points[1], reach - 2)]
    elif len(points) > 1 and line.width <= _HAIRLINE and not line.arrowhead:
        for end, inner in ((0, 1), (-1, -2)):
            points[end] = towards(points[end], points[inner], -math.dist(points[end], points[inner]) / 2)
    shape = polyline(points if len(points) > 1 else points * 2)
    if line.arrowhead and len(points) > 1:
        shape += arrowhead(points, min(9, math.dist(*points[-2:]) / 2))
    return Element(LINES, f'<path d="{shape}" stroke="{ink}" stroke-width="{number(width)}"/>')


def _token(token: Token, board: Board) -> Iterator[Element]:
    (x, y), half = middle(token.cells), token.size * SIDE / 2
    within = len(token.cells) == 1
    rimmed = token.fill in (None, "white", "black") or not within
    paint = f'fill="{_INKS[token.fill] if token.fill else "none"}"'
    paint += f' stroke="{_THIN_INK if within else FILLS["black"]}" stroke-width="{1.8 if within else 1.2}"' * rimmed
    layer = LINES if within else TOKENS
    if token.form == "circle":
        yield Element(layer, f'<circle cx="{number(x)}" cy="{number(y)}" r="{number(half)}" {paint}/>')
    elif token.form != "none":
        turned = [(x, y - half), (x + half, y), (x, y + half), (x - half, y)]
        square = [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
        points = polyline(turned if token.form == "diamond" else square)[1:]
        yield Element(layer, f'<polygon points="{points}" {paint}/>')
    elif token.text in _CHEVRONS and not within:
        back_x, back_y = _CHEVRONS[token.text]
        barbs = arrowhead([(x + back_x, y + back_y), (x - 3 * back_x, y - 3 * back_y)], 7.5)
        yield Element(layer, _path(barbs, "rim") + f'<path d="{barbs}" stroke="{FILLS["black"]}" stroke-width="1.6"/>')
        return
    words = token.text.split()
    lines = [" ".join(words[:2]), " ".join(words[2:])] if len(words) > 2 else [token.text] * bool(token.text)
    for index, line in enumerate(lines):
        size = min(19, 2 * half * 0.95 / len(lines) ** 1.3, 2 * half * 1.05 / _LETTER / (len(line) + 0.6))
        style = "light" if token.fill == "black" else "halo" * (token.form == "none" and not within)
        at = x, y + (index - (len(lines) - 1) / 2) * size
        yield Element(TEXT, _text(at, line, size, style, ' font-weight="700"'))


def _mark(mark: Mark, shaded: Cells) -> Iterator[Element]:
    """The roles differ in their line as well as their colour: thin, dotted, thick, dashed, or with a badge."""
    cells, role = cells_in(mark.cells), mark.role
    if mark.edge:
        yield Element(GLOW, _path(side(cells[0], cells[1], trim=6), f"glow {role}"))
    elif role == "basis":
        # A wash would turn a shaded cell's colour into another.
        if mark.cells & ~shaded:
            yield Element(WASH, _path(outline(mark.cells & ~shaded), "wash"))
        if mark.cells & shaded:
            yield Element(WASH, _path(outline(mark.cells, 2.5), "frame"))
        yield Element(MARKS, _path(outline(mark.cells, 2.5), role))
    elif role in ("clue", "broken"):
        yield Element(MARKS, _path(outline(mark.cells, 2), role))
    else:
        for cell in cells:
            box = outline(cell.bit, 2)
            yield Element(MARKS, _path(box, "rim") * (role == "trial") + _path(box, role))
    if note := mark.note or "!" * (role == "broken"):
        x, y = middle(cells) if mark.edge else corner(cells[0])
        at = (x, y) if mark.edge else (x + (3 if role == "broken" else SIDE - 3), y + 3)
        disc = f'<circle cx="{number(at[0])}" cy="{number(at[1])}" r="6.5" fill="{_BADGES[role]}" stroke="#fff"/>'
        yield Element(BADGES, disc + _text(at, note, 9, "light", ' font-weight="700"'))


def _ties(picture: Picture, crowded: bool) -> Iterator[Element]:
    sizes = {pencil.cell: pencil.size for pencil in picture.every(Pencil)}

    def place(spot: Spot) -> Point:
        cells = cells_in(spot.cells)
        return candidate(cells[0], spot.value, sizes[cells[0]], crowded)[0] if spot.value else middle(cells)

    for tie in picture.ties:
        if not tie.start.cells or not tie.end.cells:
            continue
        start, end = place(tie.start), place(tie.end)
        # A slight bow keeps links along one line apart, and clear of the candidates between.
        bow = (start[0] + end[0]) / 2 + (end[1] - start[1]) / 9, (start[1] + end[1]) / 2 - (end[0] - start[0]) / 9
        points = polyline([towards(start, bow, 5)]) + "Q" + polyline([bow, towards(end, bow, 5)])[1:]
        yield Element(TIES, _path(points, "tie" if tie.strong else "tie weak"))
        for x, y in (start, end):
            yield Element(TIES, f'<circle class="tie" cx="{number(x)}" cy="{number(y)}" r="5" fill="#d3f3f8"/>')
