"""A link that opens a puzzle in Penpa+, with its rules and an answer check. It holds drawings, so any genre has one."""

import base64
import html
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Cell, Cells, cells_in, first_cell
from deducer.basics.words import plain
from deducer.errors import PuzzleError
from deducer.fields.entries import shown
from deducer.fields.sketch import BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT
from deducer.formats.penpa.marks import ARROWS
from deducer.formats.penpa.reading import tags_of
from deducer.formats.penpa.unpacking import HIDDEN
from deducer.model.written import DARK, Spot
from deducer.publishing.sheet import Sheet
from deducer.render.svg_ink import FILLS, INKS, ink_of
from deducer.render.svg_shapes import is_lettered
from deducer.render.walkthrough import one_line
from deducer.shapes import Cage, Edge, Label, Line, Shade, Split, Token, series_of

SITE = "https://swaroopg92.github.io/penpa-edit/"
_VERSION = [3, 2, 3]
"""The release whose way of checking answers the link counts on."""
_CELL_PIXELS = 38
_BLACK_INK, _WHITE_INK = 1, 4
_LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")
_TABLES = ("surface", "number", "numberS", "symbol", "line", "lineE", "wall", "cage", "deletelineE")
_TOOLS = {
    "digits": ("sol_number", "number", ["1", 2]),
    "stars": ("sol_star", "combi", ["star", 3]),
    "bulbs": ("sol_akari", "combi", ["akari", 3]),
    "bridges": ("sol_loopline", "combi", ["hashi", 3]),
    "shading": ("sol_surface", "surface", ["", 1]),
    "lines": ("sol_loopline", "combi", ["linex", 3]),
    "borders": ("sol_loopedge", "combi", ["edgex", 3]),
}
"""For each kind of answer, its check, and the tool that a solver starts with."""
_LIGHTER_SHADE = ["", 8]
_OWN_FILLS = {"shaded": FILLS["grey"], "black": "#000000"}
_SIGN_CODES = {"stars": "1E", "bulbs": "3H"}
_COMPASS = (LEFT, UP + LEFT, UP, UP + RIGHT, RIGHT, DOWN + RIGHT, DOWN, DOWN + LEFT)
_PLANES = {(0, 0): 0, (1, 1): 1, (1, 0): 2, (0, 1): 3}
"""By how many half cells a point lies below, and to the right of, the middle of its cell."""
_SYMBOL_SIZES = {"L": 0.78, "M": 0.57, "S": 0.35, "SS": 0.0}
_SIDES = {
    UP: (TOP_LEFT, TOP_RIGHT, RIGHT),
    DOWN: (BOTTOM_LEFT, BOTTOM_RIGHT, RIGHT),
    LEFT: (TOP_LEFT, BOTTOM_LEFT, DOWN),
    RIGHT: (TOP_RIGHT, BOTTOM_RIGHT, DOWN),
}
"""The corners at which each side of a cell starts and ends, and the way that it runs."""


def penpa_link(sheet: Sheet) -> str:
    canvas, board, heading = _Canvas(sheet), sheet.board, sheet.heading
    check, tool, setting = _TOOLS[sheet.sign if sheet.answer.kind == "signs" else sheet.answer.kind]
    if tool == "surface" and _may_shade_a_number(sheet):
        setting = _LIGHTER_SHADE
    top, bottom, left, right = canvas.margins
    centre = canvas.point((board.rows + 1 + bottom - top) / 2, (board.cols + 1 + right - left) / 2)
    size = [board.cols + left + right, board.rows + top + bottom, _CELL_PIXELS]
    head = [
        *("square", *size, 0, 1, 1, (size[0] + 1) * _CELL_PIXELS, (size[1] + 1) * _CELL_PIXELS, centre, centre),
        *(0, 0, 0, 0, f"Title: {_text(heading.title)}", f"Author: {_text(sheet.puzzle.author)}", ""),
        "%2D".join(_text(paragraph).replace("&", "%2E").replace("=", "%2F") for paragraph in sheet.paragraphs),
        *("OFF", _json(bool(sheet.numbers))),  # whether any one of several checks will do
    ]
    cells = [canvas.at([cell]) for cell in board.cells]
    grid = ["2" if sheet.answer.kind in ("borders", "lines", "bridges") else "1", "2", "1"]
    if sheet.picture.is_dotted:
        grid = ["3", "1", "2"]  # no lines, dots, and no frame
    lines = {
        0: ",".join(map(str, head)),
        1: _json(canvas.margins),
        2: "~".join(map(_json, (grid, tool, setting))),
        3: _json(canvas.marks),
        5: _json([cells[0], *(later - earlier for earlier, later in pairwise(cells))]),
        7: _json({} if sheet.numbers else {check: True}),
        10: _json(_VERSION),
        13: _json(1),  # the colours that follow are used
        14: _json(canvas.colours),
        16: _json({"sol_or_number": True, "sol_or_loopedge": True}) if sheet.numbers else "",
        17: _json(tags_of(sheet.puzzle)),
    }
    text = "\n".join(lines.get(number, "") for number in range(max(lines) + 1))
    return f"{SITE}#m=solve&p={_packed(text.replace('z', 'zZ'))}&a={_packed(_json(canvas.solution()))}"


def _may_shade_a_number(sheet: Sheet) -> bool:
    """It could not be read on the usual dark grey."""
    model = sheet.puzzle.model
    settled = {shape.cell for shape in model.draw(shown(model)) if isinstance(shape, Shade)}
    return any(isinstance(it, Label) and it.cell in sheet.board and it.cell not in settled for it in sheet.shapes)


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _packed(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(errors="replace"), 9, wbits=-15)).decode()


def _text(text: str) -> str:
    """Penpa+ shows it as HTML, and splits the line at commas."""
    return html.escape(one_line(plain(text)), quote=False).replace("%", "&#37;").replace(",", "%2C")


def _number(text: str) -> tuple[str, str]:
    """With its kind. Penpa+ has one for a few small digits in a cell, and one for a number beside an arrow."""
    if re.fullmatch(r"[0-9?](,[0-9?]){1,3}", text):
        return text.replace(",", ""), "4"
    for code, arrow in ARROWS.items():
        if text[:-1].isdigit() and text.endswith(arrow):
            return text[:-1] + code, "2"
    return text, _size(text)


def _size(text: str) -> str:
    """Normal, medium or small, so that it keeps clear of the frame."""
    if len(text) < 3 or (len(text) == 3 and text.isdigit()):
        return "1"
    return "6" if len(text) == 3 else "5"


def _margins(sheet: Sheet) -> list[int]:
    """Top, bottom, left and right, in cells."""
    series = (shape for shape in sheet.shapes if isinstance(shape, Label) and shape.style == "series")
    places = [(0, 0), *((down, across) for label in series for down, across, _ in series_of(label, sheet.board))]
    downs, acrosses = zip(*places, strict=True)
    return [1 - min(downs), 1 + max(downs), 1 - min(acrosses), 1 + max(acrosses)]


class _Canvas:
    """The shapes as Penpa+ marks, on a grid with margins for outside clues. Each mark stands at numbered points."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.board = sheet, sheet.board
        self.margins = _margins(sheet)
        top, bottom, left, right = self.margins
        self.width = left + self.board.cols + right + 2 * HIDDEN
        self.area = self.width * (top + self.board.rows + bottom + 2 * HIDDEN)
        self._origin = (HIDDEN + top - 1) * self.width + HIDDEN + left - 1
        self.marks: dict[str, Any] = {key: [] for key in _LISTS} | {key: {} for key in _TABLES}
        self.colours: dict[str, Any] = {key: [] for key in _LISTS} | {key: {} for key in _TABLES}
        self._corner_texts: dict[int, list[str]] = defaultdict(list)
        self._black = {shape.cell for shape in sheet.shapes if isinstance(shape, Shade) and shape.tone == "black"}
        if sheet.answer.kind == "shading":
            model = sheet.puzzle.model
            for shape in model.draw(shown(model)):
                if isinstance(shape, Shade) and shape.tone in DARK:
                    self._shade(Shade(shape.cell, "shaded"))  # so that the check passes whether or not the solver does
        for shape in sheet.shapes:
            if isinstance(shape, Shade):
                self._shade(shape)
            elif isinstance(shape, Label):
                self._label(shape)
            elif isinstance(shape, Edge):
                self.marks["lineE"][self._side(shape.cell, shape.other)] = 2
            elif isinstance(shape, Split):
                self._split(shape)
            elif isinstance(shape, Cage):
                self._cage(shape)
            elif isinstance(shape, Line):
                self._line(shape)
            elif isinstance(shape, Token):
                self._token(shape)
        self.marks["numberS"] |= {point: [" ".join(texts), 1] for point, texts in self._corner_texts.items()}

    def point(self, row: float, col: float) -> int:
        """The nearest middle of a cell, corner or middle of a side. They are numbered in four planes."""
        cell_row, is_below = divmod(round(2 * row), 2)
        cell_col, is_right = divmod(round(2 * col), 2)
        return _PLANES[is_below, is_right] * self.area + self._origin + cell_row * self.width + cell_col

    def at(self, cells: Sequence[Cell]) -> int:
        return self.point(sum(cell.row for cell in cells) / len(cells), sum(cell.col for cell in cells) / len(cells))

    def solution(self) -> list[list[str]]:
        """As Penpa+ lists what a solver has drawn: shading, lines, borders, walls, numbers and symbols.

        Where numbers will do in place of borders, it is just those two lists.
        """
        kind, marks = self.sheet.answer
        dark = {point for point, style in self.marks["surface"].items() if style == 1}
        if kind == "digits":
            found = self._entered(marks)
        elif kind == "signs":
            found = [f"{self.at(spot)},{_SIGN_CODES[self.sheet.sign]}" for spot in marks]
        elif kind == "shading":
            found = [str(self.at(spot)) for spot in marks if self.at(spot) not in dark]
        elif kind in ("lines", "bridges"):
            found = [f"{self.at(spot[:1])},{self.at(spot[1:])},{links or 1}" for spot, links in marks.items()]
            kind = "lines"
        else:
            sides = (self._side(*spot) for spot in marks)
            found = [f"{side},1" for side in sides if side not in self.marks["lineE"]]
        if self.sheet.numbers:
            return [sorted(self._entered(self.sheet.numbers)), sorted(found)]
        lists = "shading", "lines", "borders", "walls", "digits", "signs"
        return [sorted(found) if name == kind else [] for name in lists]

    def _entered(self, numbers: dict[Spot, str]) -> list[str]:
        printed = self.marks["number"].items()
        given = {int(key.rstrip("E")) for key, (_, ink, size) in printed if (ink, size) == (_BLACK_INK, "1")}
        return [f"{self.at(spot)},{number}" for spot, number in numbers.items() if self.at(spot) not in given]

    def _side(self, cell: Cell, other: Cell) -> str:
        row, col = (cell.row + other.row) / 2, (cell.col + other.col) / 2
        down, across = (0.5, 0) if cell.row == other.row else (0, 0.5)
        return f"{self.point(row - down, col - across)},{self.point(row + down, col + across)}"

    def _corner(self, cell: Cell, corner: int) -> int:
        return 4 * (self.area + self.at([cell])) + corner

    def _put(self, table: str, point: int, mark: list[object], colour: str = "") -> None:
        """A point holds a mark of each kind, and a second under its number with an E."""
        key = next((key for key in (str(point), f"{point}E") if key not in self.marks[table]), None)
        if key is None:
            raise PuzzleError("Penpa+ cannot draw three marks in one place")
        self.marks[table][key] = mark
        if colour:
            self.colours[table][key] = colour

    def _shade(self, shade: Shade) -> None:
        point = self.at([shade.cell])
        self.marks["surface"][point] = 1 if shade.tone in DARK else 2  # only the first counts as shaded
        self.colours["surface"][point] = _OWN_FILLS.get(shade.tone, FILLS[shade.tone])
        if is_lettered(shade):
            self._corner_texts[self._corner(shade.cell, BOTTOM_RIGHT)].append(shade.mark)

    def _label(self, label: Label) -> None:
        if label.style == "note":
            self._corner_texts[self._corner(label.cell, TOP_LEFT)].append(label.text)
        elif label.style == "series":
            for down, across, text in series_of(label, self.board):
                self._put("number", self.point(label.cell.row + down, label.cell.col + across), [text, _BLACK_INK, "1"])
        else:
            ink = _WHITE_INK if label.cell in self._black else _BLACK_INK
            text, kind = _number(label.text) if label.cell in self.board else (label.text, _size(label.text))
            self._put("number", self.at([label.cell]), [text, ink, kind])

    def _split(self, split: Split) -> None:
        self._put("symbol", self.at([split.cell]), [1, "kakuro", 2])
        for corner, text in ((BOTTOM_LEFT, split.down), (TOP_RIGHT, split.across)):
            if text:
                self.marks["numberS"][self._corner(split.cell, corner)] = [text, _WHITE_INK]

    def _cage(self, cage: Cage) -> None:
        self.marks["cage"] |= dict.fromkeys(self._outline(cage.cells), 10)
        if cage.label:
            self._corner_texts[self._corner(first_cell(cage.cells), TOP_LEFT)].insert(0, f" {cage.label}")

    def _outline(self, cells: Cells) -> Iterator[str]:
        """Along each outer side, and across to the next cell unless the cage lies all round that corner."""
        inside = set(cells_in(cells))
        for cell in sorted(inside):
            for way, (start, end, along) in _SIDES.items():
                if cell + way not in inside:
                    yield f"{self._corner(cell, start)},{self._corner(cell, end)}"
                if cell + along in inside and not {cell + way, cell + way + along} <= inside:
                    yield f"{self._corner(cell, end)},{self._corner(cell.step(along), start)}"

    def _line(self, line: Line) -> None:
        cells = line.cells
        ink = ink_of(line)
        points = [self.at([cell]) for cell in cells]
        if cells[0] not in self.board and len(cells) > 1 and cells[1] - cells[0] in _COMPASS:
            self._put("symbol", points[0], [[int(way == cells[1] - cells[0]) for way in _COMPASS], "arrow_eight", 2])
        elif line.arrowhead or line.width >= 0.15:
            plain_kind = "squareframe" if line.width > 0.75 else "nobulbthermo"
            kind = "direction" if line.arrowhead else plain_kind
            self.marks[kind].append(points)
            self.colours[kind].append(ink)
        else:
            if line.width <= 0.04 and len(cells) > 1:  # it runs right through its end cells
                ends = ((cells[0], cells[1]), (cells[-1], cells[-2]))
                first, last = (self.point(1.5 * a.row - b.row / 2, 1.5 * a.col - b.col / 2) for a, b in ends)
                points = [first, *points, last]
            for pair in pairwise(points):
                key = f"{min(pair)},{max(pair)}"
                self.marks["line"][key] = 5 if line.width > 0.04 else 80
                self.colours["line"][key] = ink

    def _token(self, token: Token) -> None:
        point, is_inside = self.at(token.cells), len(token.cells) == 1
        if token.form != "none":
            size = next(name for name, least in _SYMBOL_SIZES.items() if token.size >= least)
            size = "S" if token.text and size == "SS" else size
            style = {None: 13, "white": 1, "black": 2}.get(token.fill, 3 if is_inside else 1)
            colour = INKS[token.fill] if token.fill and token.fill not in ("white", "black") else ""
            self._put("symbol", point, [style, f"{token.form}_{size}", 1 if style == 3 else 2], colour)
        if token.text and is_inside and self.sheet.answer.kind == "digits":  # the middle is for the solver's digit
            self._corner_texts[self._corner(token.cells[0], TOP_RIGHT)].append(token.text)
        elif token.text:
            style = _WHITE_INK if token.fill == "black" else 5 if token.form == "none" else 1
            is_small = len(token.text) > 2 or (token.form != "none" and token.size < 0.4)
            self._put("number", point, [token.text, style, "5" if is_small else "6"])
