"""A picture as SVG."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from attrs import evolve

from deducer.basics.board import DOWN, RIGHT, Cells, cells_in, first_cell
from deducer.render.geometry import SIDE, Point, candidate, corner, link, middle, number, outline, side, towards
from deducer.render.geometry import path as polyline
from deducer.render.picture import Mark, Meant, Picture, Spot
from deducer.render.svg_ink import (
    BADGE_FILLS,
    BADGES,
    BOLD_LETTER,
    CHANGES,
    GLOW,
    GRID,
    IDLE,
    MARKS,
    PAPER,
    SHADES,
    SMALL,
    TIES,
    WALLS,
    WASH,
    Element,
    markup_text,
    stroke,
    text_at,
)
from deducer.render.svg_shapes import (
    SERIES_STEP,
    cross_at,
    is_crowded,
    is_lettered,
    is_long,
    outside_lines,
    shape_elements,
)
from deducer.shapes import HATCHED, HUES, Area, Edge, Label, Line, Pencil, Shade, Token

_AXIS, _PAD = 18, 4
_CAPTION_LINE, _CAPTION_LETTER = 16, 6.4
_SIGN = 20
_JOINABLE = re.compile('<path class="(wall|open|joined|change|loop|cross)" d="')
"""Many of these in a row make one path, which keeps a file small."""


class Margins(NamedTuple):
    """The room that outside clues take on each side."""

    top: float
    right: float
    bottom: float
    left: float


@cache
def template(name: str) -> str:
    return (files("deducer.render") / "templates" / name).read_text(encoding="utf-8")


def svg(picture: Picture | Sequence[Picture], title: str = "") -> str:
    """A file's worth: one picture, or several side by side. `title` is what a screen reader says."""
    width = height = 0.0
    groups = []
    explained: set[str] = set()
    pictures = [picture] if isinstance(picture, Picture) else picture
    for part in pictures:
        panel = _Panel(part)
        panel.add_captions(part.captions)
        new_signs = {meaning: sign for meaning, sign in signs(part).items() if meaning not in explained}
        panel.add_key(new_signs)
        explained.update(new_signs)
        groups.append(panel.placed_at(width))
        width += panel.width
        height = max(height, panel.height)
    drawing = "".join(groups)
    used = {name for names in re.findall('class="([^"]*)"', drawing) for name in names.split()} | {"deducer"}
    styles = (rule for rule in template("board.css").splitlines() if used.issuperset(_classes(rule)))
    size = f'width="{number(width)}" height="{number(height)}"'
    title_tag = f"<title>{markup_text(title)}</title>\n" if title else ""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" class="deducer" role="img" '
        f'viewBox="0 0 {number(width)} {number(height)}" {size}>\n{title_tag}'
        f'<style>{"".join(styles)}</style>\n<rect {size} rx="6" fill="#fff"/>\n{drawing}</svg>\n'
    )


class _Panel:
    """One picture of a file. It grows as text is put under the board."""

    def __init__(self, picture: Picture) -> None:
        self.x, self.y, self.width, self.height = view_box(picture)
        self.body = visible(picture)

    def add_captions(self, captions: Sequence[str]) -> None:
        for caption in captions:
            letters_a_line = int(max(self.width, 300) / 6.6)
            for line in textwrap.wrap(caption, letters_a_line):
                self.width = max(self.width, len(line) * _CAPTION_LETTER + 2 * _PAD)
                self.height += _CAPTION_LINE
                self.body.append(text_at((self.x + _PAD, self.y + self.height - 10), line, SMALL, "caption"))

    def add_key(self, meanings: dict[str, str]) -> None:
        """In rows, each as full as it can be."""
        filled = self.width  # so that the first sign starts a row
        for meaning, sign in meanings.items():
            length = _SIGN + len(meaning) * _CAPTION_LETTER + 4 * _PAD
            if filled + length > self.width:
                filled = 0
                self.height += _SIGN + _PAD
            left = self.x + _PAD + filled
            top = self.y + self.height - _SIGN - _PAD
            self.body.append(f'<svg x="{number(left)}" y="{number(top)}" width="{_SIGN}" height="{_SIGN}" {sign}</svg>')
            self.body.append(text_at((left + _SIGN + _PAD, top + _SIGN / 2), meaning, SMALL, "caption"))
            filled += length
            self.width = max(self.width, filled)

    def placed_at(self, left: float) -> str:
        opening = f'<g transform="translate({number(left - self.x)} {number(-self.y)})">'
        return "\n".join([opening, *self.body, "</g>\n"])


def signs(picture: Picture) -> dict[str, str]:
    """For the key: what each sign means, and the sign itself, as the rest of an `svg` tag and its content."""
    found = {}
    for meaning, shapes in picture.meanings().items():
        shape = shapes[0]
        if isinstance(shape, Shade) and shape.tone in (*HUES, "white") and not is_lettered(shape):
            continue  # the colour only tells neighbours apart, and the meaning is that of a terminal's mark
        if isinstance(shape, Area):
            cells = [picture.board.cells[0]]
            shape = evolve(shape, cells=cells[0].bit)
        else:
            cells = list(shape.cells) if isinstance(shape, Token) else [shape.cell]
        x, y = middle(cells)
        ((_, parts),) = shape_elements(Picture(picture.board, (shape,)))
        drawing = "".join(part.markup for part in parts)
        found[_in_key(meaning, shapes)] = (
            f'viewBox="{number(x - SIDE / 2)} {number(y - SIDE / 2)} {SIDE} {SIDE}">{drawing}'
        )
    return found


def _in_key(meaning: str, shapes: Sequence[Meant]) -> str:
    """A letter is too small to read in the key's sign."""
    letters = {it.mark for it in shapes if (isinstance(it, Shade) and is_lettered(it)) or isinstance(it, Area)}
    return f"{letters.pop()}: {meaning}" if len(letters) == 1 and HATCHED not in letters else meaning


def view_box(picture: Picture) -> tuple[float, float, float, float]:
    top, right, bottom, left = _margins(picture)
    x, y = -left - _AXIS - _PAD, -top - _AXIS - _PAD
    return x, y, picture.board.cols * SIDE + right + 2 * _PAD - x, picture.board.rows * SIDE + bottom + 2 * _PAD - y


def visible(picture: Picture) -> list[str]:
    """The markup of a still picture, from the bottom up."""
    parts = (part.markup for part in sorted(elements(picture), key=lambda part: part.layer) if part.layer != IDLE)
    markup: list[str] = []
    for start, run in groupby(parts, _joinable_start):
        if start:
            outlines = (part.removeprefix(start).removesuffix('"/>') for part in run)
            markup.append(start + "".join(outlines) + '"/>')
        else:
            markup += run
    return markup


def _joinable_start(markup: str) -> str:
    found = _JOINABLE.match(markup)
    return found[0] if found else ""


def elements(picture: Picture) -> Iterator[Element]:
    yield from grid(picture)
    yield from (element for _, parts in shape_elements(picture) for element in parts)
    yield from pointers(picture)


def pointers(picture: Picture) -> Iterator[Element]:
    """The marks and the links."""
    # Of many edges that break a rule, one has the sign, so that it hides no step's number.
    numbered = {mark.cells for mark in picture.marks if mark.note}
    broken_edges = [mark for mark in picture.marks if mark.role == "broken" and mark.edge]
    signed = sorted(broken_edges, key=lambda mark: mark.cells in numbered)[:1]
    for mark in picture.marks:
        if mark.outlined:
            yield from _outline(mark, picture.shaded)
        if mark.note or (mark.role == "broken" and (not mark.edge or mark in signed)):
            yield _badge(mark, mark.note or "!")
    if picture.ties:
        yield from _links(picture)


def _classes(rule: str) -> list[str]:
    return re.findall(r"\.([a-z]+)", rule.partition("{")[0])


def _margins(picture: Picture) -> Margins:
    board = picture.board
    top = right = bottom = left = 0.0
    reaching = [(cell, "") for line in picture.every(Line) for cell in line.cells]
    series = {it.cell: len(it.text.split()) for it in picture.every(Label) if it.style == "series"}
    for cell, text in [*picture.writing(), *reaching]:
        lines = outside_lines(cell, text, board) if is_long(text) else [""]
        wide = max(SIDE - _PAD, max(map(len, lines), default=0) * SMALL * BOLD_LETTER + 10)
        high = max(SIDE - _PAD, len(lines) * (SMALL + 1) + 8)
        if cell in series:
            wide = high = SIDE - _PAD + (series[cell] - 1) * SERIES_STEP
        if cell.row < 1:
            top = max(top, high)
        if cell.row > board.rows:
            bottom = max(bottom, high)
        if cell.col < 1:
            left = max(left, wide)
        if cell.col > board.cols:
            right = max(right, wide)
    return Margins(top, right, bottom, left)


def grid(picture: Picture) -> Iterator[Element]:
    board, margins = picture.board, _margins(picture)
    places = [((n - 0.5) * SIDE, -margins.top - 11, n) for n in range(1, board.cols + 1)]
    places += [(-margins.left - 11, (n - 0.5) * SIDE, n) for n in range(1, board.rows + 1)]
    numbers = "".join(f'<text x="{number(x)}" y="{number(y + 3.5)}">{n}</text>' for x, y, n in places)
    yield Element(PAPER, f'<g class="axis" font-size="10">{numbers}</g>')
    drawn = {(edge.cell, edge.other) for edge in picture.every(Edge) if edge.style == "open"}
    pairs = [(cell, cell.step(way)) for cell in board.cells for way in (RIGHT, DOWN) if cell + way in board]
    if picture.is_dotted:
        corners = {corner(cell.step(way)) for cell in board.cells for way in (0, RIGHT, DOWN, DOWN + RIGHT)}
        yield Element(GRID, stroke("".join(f"M{x} {y}h0" for x, y in sorted(corners)), "dots"))
        return
    if drawn or any(edge.style == "joined" for edge in picture.every(Edge)):
        # Where borders are to be found, a plain line would look like one.
        yield Element(GRID, f'<path class="grid" opacity=".5" d="{"".join(side(*pair) for pair in pairs)}"/>')
    elif board.outside:
        yield Element(GRID, stroke("".join(side(*pair) for pair in pairs), "grid"))
    else:
        across = "".join(f"M0 {row * SIDE}h{board.cols * SIDE}" for row in range(1, board.rows))
        down = "".join(f"M{col * SIDE} 0v{board.rows * SIDE}" for col in range(1, board.cols))
        yield Element(GRID, stroke(across + down, "grid"))
    yield Element(WALLS, stroke(outline(board.all), "wall"))


def _outline(mark: Mark, shaded: Cells) -> Iterator[Element]:
    """The roles differ in their line as well as their colour: thin, dotted, thick, dashed, or with a badge."""
    cells, role = cells_in(mark.cells), mark.role
    if mark.is_link:
        if not mark.absent or role != "basis":  # what shuts a way is on the board already
            shape = link(cells[0], cells[1], trim=SIDE / 2)
            yield Element(SHADES, stroke(shape, f"glow {'' if mark.absent else 'spot '}{role}"))
        if mark.absent and role != "basis":
            yield Element(GLOW, cross_at(middle(cells)))
    elif mark.absent:
        x, y = middle(cells)
        yield Element(GLOW, stroke(polyline([(x, y)]) + "h0", f"glow spot {role}"))
        yield Element(GLOW, cross_at((x, y)))
    elif mark.edge:
        yield Element(GLOW, stroke((link if mark.across else side)(cells[0], cells[1], trim=6), f"glow {role}"))
    elif role == "basis":
        # A wash would turn a shaded cell's colour into another.
        if mark.cells & ~shaded:
            yield Element(WASH, stroke(outline(mark.cells & ~shaded), "wash"))
        if mark.cells & shaded:
            yield Element(WASH, stroke(outline(mark.cells, 2.5), "frame"))
        yield Element(MARKS, stroke(outline(mark.cells, 2.5), role))
    elif role in ("clue", "broken"):
        if role == "broken" and mark.cells & ~shaded:
            yield Element(WASH, stroke(outline(mark.cells & ~shaded), "alarm"))
        yield Element(MARKS, stroke(outline(mark.cells, 2), role))
    else:
        for cell in cells:
            box = outline(cell.bit, 2)
            rim = stroke(box, "rim") if role == "trial" else ""
            yield Element(CHANGES, rim + stroke(box, role))


def _badge(mark: Mark, note: str) -> Element:
    cells = cells_in(mark.cells)
    if mark.edge:
        x, y = middle(cells)
    else:
        x, y = corner(cells[0])
        x += 1 if mark.role == "broken" else SIDE - 1  # clear of the candidates
        y += 1
    disc = f'<circle cx="{number(x)}" cy="{number(y)}" r="6.5" fill="{BADGE_FILLS[mark.role]}" stroke="#fff"/>'
    return Element(BADGES, disc + text_at((x, y), note, 9, "light", ' font-weight="700"'))


def _links(picture: Picture) -> Iterator[Element]:
    crowded = is_crowded(picture)
    sizes = {pencil.cell: pencil.size for pencil in picture.every(Pencil)}

    def place(spot: Spot) -> Point:
        if not spot.value:
            return middle(cells_in(spot.cells))
        cell = first_cell(spot.cells)
        point, _ = candidate(cell, spot.value, sizes[cell], crowded)
        return point

    for tie in picture.ties:
        if not tie.start.cells or not tie.end.cells:
            continue
        start, end = place(tie.start), place(tie.end)
        # A slight bow keeps links along one line apart, and clear of the candidates between.
        (start_x, start_y), (end_x, end_y) = start, end
        bow = (start_x + end_x) / 2 + (end_y - start_y) / 9, (start_y + end_y) / 2 - (end_x - start_x) / 9
        points = polyline([towards(start, bow, 5)]) + "Q" + polyline([bow, towards(end, bow, 5)]).removeprefix("M")
        yield Element(TIES, stroke(points, "tie" if tie.strong else "tie weak"))
        for x, y in (start, end):
            yield Element(TIES, f'<circle class="tie" cx="{number(x)}" cy="{number(y)}" r="5" fill="#d3f3f8"/>')
