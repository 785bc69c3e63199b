"""Each shape that a rule may draw, as SVG."""

import math
import textwrap
from collections.abc import Iterable, Iterator

from deducer.basics.bits import union
from deducer.basics.board import Board, Cell, Cells, cells_in, first_cell
from deducer.basics.cache import remembered
from deducer.render.geometry import (
    SIDE,
    Point,
    arrowhead,
    candidate,
    corner,
    link,
    middle,
    number,
    outline,
    side,
    towards,
)
from deducer.render.geometry import path as polyline
from deducer.render.picture import Picture, Spot
from deducer.render.svg_ink import (
    BADGE_FILLS,
    BADGES,
    BOLD_LETTER,
    FILLS,
    GRID,
    IDLE,
    INKS,
    LETTER,
    LINES,
    SHADES,
    SMALL,
    TEXT,
    THIN_INK,
    TOKENS,
    WALLS,
    WASH,
    Element,
    ink_of,
    stroke,
    text_at,
)
from deducer.shapes import (
    BARRED,
    HATCHED,
    HUES,
    Area,
    Bridge,
    Cage,
    Edge,
    Jotting,
    Label,
    Line,
    Pencil,
    Segment,
    Shade,
    Shape,
    Split,
    Token,
    series_of,
)

SERIES_STEP = 22
_WITHIN_CIRCLE = 26
_BRIDGE_GAP = 7
_HAIRLINE = 0.04
_TRIAL_INK = f' style="stroke:{BADGE_FILLS["trial"]}"'
_CHEVRONS = {"<": (1, 0), ">": (-1, 0), "^": (0, 1), "v": (0, -1)}


def shape_elements(picture: Picture) -> Iterator[tuple[Shape, Iterable[Element]]]:
    """Small parts, so that a page of many pictures stores each part once."""
    written = {cell for cell, _ in picture.writing()}
    dark = {shade.cell for shade in picture.every(Shade) if shade.tone in ("black", "shaded")}
    circled = {token.cells for token in picture.every(Token) if token.fill == "white"}
    crowded, unfinished = is_crowded(picture), _unfinished(picture.every(Edge))
    for shape in picture.shapes:
        tentative = shape in picture.tentative
        if isinstance(shape, Shade):
            yield shape, _shade(shape, shape.cell in written, tentative)
        elif isinstance(shape, Label):
            usual_style = " light" if shape.cell in dark else ""
            style = " tentative" if tentative else usual_style
            yield shape, _label(shape, picture, style, is_circled=(shape.cell,) in circled)
        elif isinstance(shape, Pencil):
            removed = tuple(value for value in shape.values if Spot(shape.cell.bit, value) in picture.removed)
            entered = next((spot.value for spot in picture.entered if spot.cells == shape.cell.bit), None)
            yield shape, _pencil(shape, bool(shape.cell.bit & picture.pencilled), removed, entered, crowded)
        elif isinstance(shape, Area):
            yield shape, _area(shape, picture.every(Area))
        elif isinstance(shape, Edge) and (shape.style != "joined" or shape.cell.bit & unfinished):
            yield shape, [_edge(shape, tentative)]
        elif isinstance(shape, Segment):
            yield shape, [_segment(shape, tentative)]
        elif isinstance(shape, Bridge):
            yield shape, _bridge(shape, tentative)
        elif isinstance(shape, Split):
            yield shape, _split(shape)
        elif isinstance(shape, Jotting):
            x, y = corner(shape.cell)
            yield shape, [Element(BADGES, text_at((x + 3, y + SIDE - 5), shape.text, 9, "jotting caption halo"))]
        elif isinstance(shape, Cage):
            yield shape, _cage(shape)
        elif isinstance(shape, Line):
            yield shape, _line(shape, picture)
        elif isinstance(shape, Token):
            yield shape, _token(shape, picture.board)


def is_crowded(picture: Picture) -> bool:
    """Whether the corners of cells hold cage totals, jottings or colours' letters."""
    has_letters = any(area.mark not in (HATCHED, BARRED) for area in picture.every(Area))
    return (
        has_letters
        or bool(picture.every(Cage) or picture.every(Jotting))
        or any(map(is_lettered, picture.every(Shade)))
    )


def outside_lines(cell: Cell, text: str, board: Board) -> list[str]:
    """Long text beside the board: a word a line over a column, and a few words a line beside a row."""
    lines = text.splitlines() or [""]
    if 1 <= cell.row <= board.rows:
        return lines
    return [part for line in lines for part in textwrap.wrap(line, 6, max_lines=4, placeholder="~")]


def is_long(text: str) -> bool:
    return len(text) > 2 and not text.isdigit()


def is_lettered(shade: Shade) -> bool:
    return shade.tone in HUES and shade.mark.isalnum()


def _unfinished(edges: list[Edge]) -> Cells:
    """The cells of regions that are not yet walled in. In the others, a join goes without saying."""
    cells = union(edge.cell.bit | edge.other.bit for edge in edges if edge.style == "open")
    joins = [edge.cell.bit | edge.other.bit for edge in edges if edge.style == "joined"]
    while more := union(join for join in joins if join & cells) & ~cells:
        cells |= more
    return cells


def _shade(shade: Shade, written: bool, tentative: bool) -> Iterator[Element]:
    """Each tone has a sign too, for those who cannot tell the colours apart."""
    (x, y), (mid_x, mid_y) = corner(shade.cell), middle([shade.cell])
    markup = f'<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{FILLS[shade.tone]}"/>'
    if shade.tone == "water" and not written:
        markup += stroke(f"M{x + 10} {y + 20}q5-6 10 0t10 0", "wave")
    elif shade.tone in ("land", "unshaded") and shade.mark and not written:
        markup += f'<circle cx="{number(mid_x)}" cy="{number(mid_y)}" r="2.6" fill="#4f8036"/>'
    elif shade.tone == "grey" and shade.mark == "x" and not written:
        markup += f'<path d="M{x + 15} {y + 15}l10 10m0-10l-10 10" stroke="{THIN_INK}" stroke-width="1.6"/>'
    yield Element(SHADES, markup)
    if is_lettered(shade):
        yield Element(TEXT, text_at((x + SIDE - 6.5, y + SIDE - 6.5), shade.mark, 7, "note"))
    if tentative:
        wedge = f"M{x} {y + SIDE}v-11l11 11z"
        yield Element(WASH, f'<path d="{wedge}" style="fill:{BADGE_FILLS["trial"]}"/>')


def _area(area: Area, areas: list[Area]) -> Iterator[Element]:
    """Letters stand in a row at the foot of a cell, after those of the areas before."""
    earlier = [it for it in areas[: areas.index(area)] if it.mark != HATCHED]
    for cell in cells_in(area.cells):
        x, y = corner(cell)
        if area.mark == HATCHED:
            upper = "".join(f"M{x} {y + step}l{step} {-step}" for step in range(10, SIDE + 1, 10))
            lower = "".join(f"M{x + step} {y + SIDE}l{SIDE - step} {step - SIDE}" for step in range(10, SIDE, 10))
            yield Element(GRID, stroke(upper + lower, "hatch"))
            continue
        taken = sum(len(it.mark) for it in earlier if it.cells & cell.bit)
        if area.mark != BARRED and not taken:
            yield Element(WASH, stroke(outline(cell.bit), "tint"))
        yield Element(BADGES, text_at((x + 4 + 5.5 * taken, y + SIDE - 8), area.mark, 10, "jotting caption halo"))


def _label(label: Label, picture: Picture, style: str, *, is_circled: bool) -> Iterator[Element]:
    cell, text, board = label.cell, label.text, picture.board
    x, y = middle([cell])
    if label.style == "note":
        yield Element(TEXT, text_at((x - SIDE / 2 + 3, y - SIDE / 2 + 7), text, 9, f"note caption halo{style}"))
        return
    if label.style == "series":
        lines = [
            ((x + across * SERIES_STEP, y + down * SERIES_STEP), it, _fitting(it, 16, SERIES_STEP - 3))
            for down, across, it in series_of(label, board)
        ]
    elif is_circled and len(text) > 1:
        lines = [((x, y), text, _fitting(text, 23, _WITHIN_CIRCLE))]
    elif cell not in board and is_long(text):
        lines = list(_long_outside(cell, text, board))
    elif text.count(",") > 1:  # several numbers go in two rows
        first, second, rest = text.split(",", 2)
        lines = [((x, y - 8), f"{first},{second}", 15), ((x, y + 8), rest, 15)]
    else:
        width = len(text) + sum(not sign.isascii() for sign in text)  # an arrow is as wide as two digits
        lines = [((x, y), text, min(23 if cell in board else 19, (SIDE - 10) / LETTER / max(width, 1)))]
    style, weight = ("entry" + style, "") if label.style == "entry" else (style, ' font-weight="700"')
    yield from (Element(TEXT, text_at(*line, style, weight)) for line in lines)
    if lines and cell not in board and any(mark.cells == cell.bit for mark in picture.marks):
        (left, top), _, size = lines[0]
        (right, bottom), _, _ = lines[-1]
        centre = (left + right) / 2
        wide = right - left + max(size * (LETTER + 0.04) * max(len(line), 1.6) for _, line, size in lines) + 5
        box = f'x="{number(centre - wide / 2)}" y="{number(top - size / 2 - 3)}" width="{number(wide)}"'
        yield Element(WASH, f'<rect class="wash clue" {box} height="{number(bottom - top + size + 6)}" rx="4"/>')
    if label.struck:
        cross = polyline([(x - 11, y + 11), (x + 11, y - 11)])
        yield Element(BADGES, f'<path class="strike" style="stroke-width:2.6" d="{cross}"/>')


def _fitting(text: str, size: float, room: float) -> float:
    return min(size, room / BOLD_LETTER / len(text))


def _long_outside(cell: Cell, text: str, board: Board) -> Iterator[tuple[Point, str, float]]:
    """Each line with its middle and its size, set away from the board."""
    x, y = middle([cell])
    lines = outside_lines(cell, text, board)
    shift = (max(map(len, lines), default=0) * SMALL * BOLD_LETTER + 10 - SIDE) / 2
    if cell.col < 1:
        x -= shift
    elif cell.col > board.cols:
        x += shift
    if cell.row < 1:
        y += 22.4 - len(lines) * 13  # the last line is next to the board
    elif cell.row > board.rows:
        y -= 8
    else:
        y -= 6.5 * (len(lines) - 1)
    for index, line in enumerate(lines):
        size = SMALL if 1 <= cell.row <= board.rows else min(SMALL, (SIDE - 3) / (LETTER + 0.06) / len(line))
        yield (x, y + index * 13), line, size


@remembered
def _pencil(
    pencil: Pencil, matters: bool, removed: tuple[int, ...], entered: int | None, crowded: bool
) -> tuple[Element, ...]:
    parts = []
    for value in pencil.values:
        (x, y), room = candidate(pencil.cell, value, pencil.size, crowded)
        size = min(room * (0.95 if value < 10 else 0.78), 12)
        if value == entered:
            ring = f'<circle class="entered" cx="{number(x)}" cy="{number(y)}" r="{number(0.68 * size)}"/>'
            parts.append(Element(TEXT, ring + text_at((x, y), str(value), size, "tentative", ' font-weight="700"')))
        elif value in removed:
            slash = stroke(polyline([(x - size / 2.4, y + size / 2.4), (x + size / 2.4, y - size / 2.4)]), "strike")
            parts.append(Element(TEXT, text_at((x, y), str(value), size, "removed") + slash))
        else:
            parts.append(Element(TEXT if matters else IDLE, text_at((x, y), str(value), size, "pencil")))
    return tuple(parts)


@remembered
def _edge(edge: Edge, tentative: bool) -> Element:
    ink = _TRIAL_INK if tentative else ""
    if edge.style == "joined":
        centre = middle((edge.cell, edge.other))
        shape = polyline(towards(centre, middle([cell]), 4) for cell in (edge.cell, edge.other))
    else:
        shape = side(edge.cell, edge.other)
    return Element(GRID if edge.style == "open" else WALLS, f'<path class="{edge.style}"{ink} d="{shape}"/>')


@remembered
def _segment(segment: Segment, tentative: bool) -> Element:
    ink = _TRIAL_INK if tentative else ""
    cells = segment.cell, segment.other
    if segment.is_on:
        shape = side(*cells) if segment.on_borders else link(*cells)
        return Element(WALLS, f'<path class="loop"{ink} d="{shape}"/>')
    x, y = middle(cells)
    return Element(WALLS, f'<path class="cross"{ink} d="{polyline([(x - 3, y - 3)])}l6 6m0-6l-6 6"/>')


def cross_at(point: Point) -> str:
    x, y = point
    return stroke(polyline([(x - 3, y - 3)]) + "l6 6m0-6l-6 6", "cross")


def _bridge(bridge: Bridge, tentative: bool) -> Iterator[Element]:
    """It lies under the circles at its ends."""
    ink = _TRIAL_INK if tentative else ""
    start, end = middle([bridge.cell]), middle([bridge.other])
    along_x, along_y = towards((0, 0), (end[0] - start[0], end[1] - start[1]), 1)
    for place in range(bridge.links):
        aside = (place - (bridge.links - 1) / 2) * _BRIDGE_GAP
        shape = polyline((x - along_y * aside, y + along_x * aside) for x, y in (start, end))
        yield Element(WASH, f'<path class="bridge"{ink} d="{shape}"/>')
    if bridge.at_most is None:
        return
    centre = middle((bridge.cell, bridge.other))
    if not bridge.links:  # so that the note is not taken for that of a way across
        yield Element(WASH, stroke(polyline([start, end]), "cage"))
    if bridge.at_most:
        yield Element(TEXT, text_at(centre, f"\u2264{bridge.at_most}", 11, "jotting halo"))
    else:
        yield Element(WALLS, cross_at(centre))


def _split(split: Split) -> Iterator[Element]:
    x, y = corner(split.cell)
    yield Element(SHADES, f'<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{FILLS["black"]}"/>')
    yield Element(TOKENS, f'<path d="M{x + 1} {y + 1}l{SIDE - 2} {SIDE - 2}" stroke="#fff" stroke-width="1.2"/>')
    for at, text in (((x + 12, y + 29), split.down), ((x + 28, y + 12), split.across)):
        if text:
            yield Element(TEXT, text_at(at, text, 14, "light", ' font-weight="700"'))


def _cage(cage: Cage) -> Iterator[Element]:
    yield Element(WALLS, stroke(outline(cage.cells, 3.5), "cage"))
    if cage.label:
        x, y = corner(first_cell(cage.cells))
        width = number(len(cage.label) * 9 * BOLD_LETTER + 2)
        # It opens a gap in the outline, and keeps clear of a wall.
        yield Element(TOKENS, f'<rect x="{x + 1.5}" y="{y + 1.5}" width="{width}" height="10.5" fill="#fff"/>')
        yield Element(BADGES, text_at((x + 2.8, y + 6.8), cage.label, 9, "caption", ' font-weight="700"'))


def _line(line: Line, picture: Picture) -> Iterator[Element]:
    points = [middle([cell]) for cell in line.cells]
    width = line.width * SIDE
    ink = ink_of(line)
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
    yield Element(LINES, f'<path d="{shape}" stroke="{ink}" stroke-width="{number(width)}"/>')
    if line.tone in HUES and line.width > _HAIRLINE and len(points) > 1:
        # The colour's initial, for those who cannot tell one line from another by colour.
        yield Element(TOKENS, text_at(towards(points[0], points[1], 14), line.tone[0].upper(), 7.5, "note"))


def _token(token: Token, board: Board) -> Iterator[Element]:
    x, y = middle(token.cells)
    half = token.size * SIDE / 2
    within = len(token.cells) == 1
    rimmed = token.fill in (None, "white", "black") or not within
    paint = f'fill="{INKS[token.fill] if token.fill else "none"}"'
    if rimmed:
        paint += f' stroke="{THIN_INK if within else FILLS["black"]}" stroke-width="{1.8 if within else 1.2}"'
    layer = LINES if within else TOKENS
    if token.form == "circle":
        yield Element(layer, f'<circle cx="{number(x)}" cy="{number(y)}" r="{number(half)}" {paint}/>')
    elif token.form != "none":
        turned = [(x, y - half), (x + half, y), (x, y + half), (x - half, y)]
        square = [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
        points = polyline(turned if token.form == "diamond" else square).removeprefix("M")
        yield Element(layer, f'<polygon points="{points}" {paint}/>')
    elif token.text in _CHEVRONS and not within:
        back_x, back_y = _CHEVRONS[token.text]
        barbs = arrowhead([(x + back_x, y + back_y), (x - 3 * back_x, y - 3 * back_y)], 7.5)
        yield Element(layer, stroke(barbs, "rim") + f'<path d="{barbs}" stroke="{FILLS["black"]}" stroke-width="1.6"/>')
        return
    if not token.text:
        return
    words = token.text.split()
    lines = [" ".join(words[:2]), " ".join(words[2:])] if len(words) > 2 else [token.text]
    style = ""
    if token.fill == "black":
        style = "light"
    elif token.form == "none" and not within:
        style = "halo"
    for index, line in enumerate(lines):
        size = min(19, 2 * half * 0.95 / len(lines) ** 1.3, 2 * half * 1.05 / LETTER / (len(line) + 0.6))
        at = x, y + (index - (len(lines) - 1) / 2) * size
        yield Element(TEXT, text_at(at, line, size, style, ' font-weight="700"'))
