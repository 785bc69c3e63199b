"""The marks of a Penpa+ link as a sketch. Styles that mean the same become one, and all else is kept by name."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from deducer.basics.board import MAX_SIDE, Board, Cell, cell_at
from deducer.errors import PuzzleError
from deducer.fields.sketch import BORDER, Sketch
from deducer.formats.penpa.unpacking import Document
from deducer.model.variables import Json

_SHADES = {
    1: "black", 2: "green", 3: "grey", 4: "black", 5: "blue", 6: "red", 7: "yellow", 8: "grey", 9: "pink",
    10: "orange", 11: "purple", 12: "brown",
}  # fmt: skip
_FILLS = {1: "white", 2: "black", 3: "grey", 5: "grey", 6: "white", 8: "white", 9: "grey", 10: "white", 13: "white"}
_INKS = {0: "hollow", 2: "green", 3: "grey", 4: "white", 8: "blue", 9: "blue", 10: "red"}
_NUMBER_CIRCLES = {6: "white", 7: "black", 11: "red"}
ARROWS = {"_0": "\u2191", "_1": "\u2190", "_2": "\u2192", "_3": "\u2193"}
_ARROW_KIND, _SEVERAL_KIND, _SMALL_KIND, _MEDIUM_KIND, _CANDIDATES_KIND = "2", "4", "5", "6", "7"
_BOLD_INKS = {2: "black", 21: "black", 4: "black", 3: "green", 5: "grey", 8: "red", 9: "blue"}
_THIN_STYLES = (1, 80)
_CLUE_CELLS = {1: ("black", True), 2: ("black", False), 3: ("grey", True), 4: ("grey", False), 5: ("", True)}
"""The shade of each of the symbols for sums, and whether it has a diagonal."""
_OFFSETS = {0: (0, 0), 1: (1, 1), 2: (1, 0), 3: (0, 1)}
"""For each plane, how many half cells its points lie below, and to the right of, the middle of their cell."""
_READ = ("surface", "symbol", "number", "numberS", "lineE")
_NAMES = {
    "thermo": "thermometer", "nobulbthermo": "thick line", "arrows": "arrow", "direction": "arrow",
    "squareframe": "band", "killercages": "cage", "deletelineE": "erased edge", "wall": "bar", "freeline": "line",
    "freelineE": "line",
}  # fmt: skip
_STAR_LEGEND = r"([0-9]) ?x? ?[\u2605\u2606\u2b50*]\ufe0f?"


class Stray(NamedTuple):
    """A mark that nothing has a use for."""

    name: str
    where: str


class _Number(NamedTuple):
    point: str
    text: str
    look: str


class Marks:
    def __init__(self, document: Document, *, is_ours: bool) -> None:
        self.document = document
        self.strays: list[Stray] = []
        self.frame: list[Stray] = []
        """The lines on the board's outline, which matter only to a loop along borders."""
        self._outside_stars: list[tuple[int, int]] = []
        self._top, self._left, board = self._extent(is_ours=is_ours)
        self.sketch = Sketch(board, f"{document.title}\n{document.rules}", is_ours)
        self.sketch.holes = set(board.cells) - set(map(self.cell, document.cells))
        self._shades()
        self._symbols()
        self._numbers()
        self._corner_numbers()
        self._edges()
        self._legend()
        self._others()

    def _extent(self, *, is_ours: bool) -> tuple[int, int, Board]:
        """The box round the cells in use. Margins go stale as a setter resizes, so only our own are trusted."""
        document = self.document
        places = [document.place(point)[1:] for point in document.cells]
        if not places:
            raise PuzzleError("its grid has no cells")
        if is_ours:
            top, bottom, left, right = document.margins
            places += [(top, left), (document.rows - bottom - 1, document.cols - right - 1)]
        rows, cols = zip(*places, strict=True)
        size = max(rows) - min(rows) + 1, max(cols) - min(cols) + 1
        if max(size) > MAX_SIDE:
            raise PuzzleError(f"the board is {size[0]}x{size[1]}, and the largest allowed is {MAX_SIDE}x{MAX_SIDE}")
        return min(rows), min(cols), Board(*size)

    def _place(self, point: object) -> tuple[int, int, int]:
        plane, row, col = self.document.place(point)
        return plane, row - self._top + 1, col - self._left + 1

    def _on_board(self, row: int, col: int) -> Cell | None:
        board = self.sketch.board
        return cell_at(row, col) if 1 <= row <= board.rows and 1 <= col <= board.cols else None

    def cell(self, point: object) -> Cell | None:
        """The cell of which it is the middle."""
        plane, row, col = self._place(point)
        return None if plane else self._on_board(row, col)

    def _cells_under(self, point: object) -> tuple[Cell, ...]:
        """One, two or four. None if any is off the board."""
        plane, row, col = self._place(point)
        if plane not in _OFFSETS:
            return ()
        down, across = _OFFSETS[plane]
        cells = [self._on_board(r, c) for r in range(row, row + down + 1) for c in range(col, col + across + 1)]
        return tuple(filter(None, cells)) if all(cells) else ()

    def cells_beside(self, start: object, end: object) -> tuple[Cell | None, Cell | None] | None:
        """The cells on the two sides of a line, if it joins two corners that are next to each other."""
        (plane, row, col), last = sorted((self._place(start), self._place(end)))
        if plane == 1 and last == (1, row, col + 1):
            return self._on_board(row, col + 1), self._on_board(row + 1, col + 1)
        if plane == 1 and last == (1, row + 1, col):
            return self._on_board(row + 1, col), self._on_board(row + 1, col + 1)
        return None

    def _where(self, point: object) -> str:
        plane, row, col = self._place(point)
        cell = self._on_board(row, col)
        return f"{'by' if plane else 'at'} {cell}" if cell else "outside the board"

    def _stray(self, name: str, point: object) -> None:
        self.strays.append(Stray(name, self._where(point)))

    def _table(self, name: str) -> Iterator[tuple[str, Json, str]]:
        """Each mark after its point, and then its own colour if it has one."""
        colours = self.document.colours.get(name) or {}
        for point, mark in (self.document.marks.get(name) or {}).items():
            yield point, mark, _tone(colours[point]) if colours.get(point) else ""

    def _shades(self) -> None:
        for point, style, colour in self._table("surface"):
            if isinstance(style, list) and len(style) > 1:
                self._stray("cell of several colours", point)
            elif style:
                self._shade(point, colour or _SHADES.get(style[0] if isinstance(style, list) else style, "odd"))

    def _shade(self, point: str, tone: str) -> None:
        cell = self.cell(point)
        if tone != "white" and not (cell and self.sketch.shades.setdefault(cell, tone) == tone):
            self._stray("shading", point)

    def _symbols(self) -> None:
        for point, (style, kind, *_), colour in self._table("symbol"):
            form, _, size = kind.partition("_")
            cell = self.cell(point)
            if not style or (isinstance(style, list) and not any(style)):
                continue
            if form == "circle" and style in _FILLS:
                self._circle(point, colour or _FILLS[style], is_large=size in ("L", "M"))
            elif kind == "square_LL" and style == 2:
                self._shade(point, colour or "black")
            elif kind == "kakuro" and cell and style in _CLUE_CELLS:
                tone, is_split = _CLUE_CELLS[style]
                if tone:
                    self.sketch.shades[cell] = tone
                if is_split:
                    self.sketch.diagonals.add(cell)
            elif form == "star" and not cell and not self._place(point)[0]:
                self._outside_stars.append(self._place(point)[1:])
            else:
                self._stray(f"{form:.20} symbol", point)

    def _circle(self, point: str, fill: str, *, is_large: bool) -> None:
        cells = self._cells_under(point)
        if not cells:
            kept = None
        elif is_large and len(cells) == 1:
            kept = self.sketch.circles.setdefault(cells[0], fill)
        else:
            kept = self.sketch.dots.setdefault(cells, fill)
        if kept != fill:
            self._stray("circle", point)

    def _numbers(self) -> None:
        """Numbers that all look alike, on the board or off it, are plain, whatever that look is."""
        inside: list[_Number] = []
        outside: list[_Number] = []
        for point, (written, style, kind, *turn), colour in self._table("number"):
            if kind == _CANDIDATES_KIND:
                if any(written):
                    self._stray("pencil mark", point)
                continue
            text, cell = _text(written, kind), self.cell(point)
            is_on_black = cell is not None and self.sketch.shades.get(cell) == "black"
            if style in _NUMBER_CIRCLES and not (is_on_black and _NUMBER_CIRCLES[style] == "black"):
                self._circle(point, _NUMBER_CIRCLES[style], is_large=kind != _SMALL_KIND)
            if not text:
                continue
            ink = _INKS.get(style) or colour or "black"
            if turn and turn[0] not in ("R", "", None):
                self._stray("turned number", point)
            elif ink == "white" and not (cell in self.sketch.shades or self._is_in_black_circle(cell)):
                self._stray("hidden number", point)
            else:
                (inside if cell else outside).append(_Number(point, text, _look(text, kind if cell else "", ink)))
        for numbers in (inside, outside):
            is_alike = len({number.look for number in numbers}) == 1
            for point, text, look in numbers:
                if look and not is_alike:
                    self._stray(f"{look} number", point)
                else:
                    self._put_text(point, text)

    def _is_in_black_circle(self, cell: Cell | None) -> bool:
        return cell is not None and self.sketch.circles.get(cell) == "black"

    def _put_text(self, point: str, text: str) -> None:
        plane, row, col = self._place(point)
        cell = self._on_board(row, col)
        if plane:
            self._stray("number between cells", point)
        elif cell in self.sketch.texts or (row, col) in self.sketch.outside_texts:
            self._stray("second number", point)
        elif cell:
            self.sketch.texts[cell] = text
        else:
            self.sketch.outside_texts[row, col] = text

    def _corner_numbers(self) -> None:
        for point, (written, *_), _ in self._table("numberS"):
            text, (plane, row, col) = _text(written), self._place(point)
            cell = self._on_board(row, col)
            if text and cell and 4 <= plane < 8:
                self.sketch.corner_texts[cell, plane - 4] = text
            elif text:
                self._stray("small number", point)

    def _edges(self) -> None:
        """Bold lines that all have one colour are borders, whatever that colour is."""
        inks: dict[tuple[Cell, Cell], str] = {}
        for key, style, colour in self._table("lineE"):
            start, _, end = key.partition(",")
            if not end:
                self._stray("cross", start)
                continue
            if style in _THIN_STYLES and self.document.has_solid_grid and self.cells_beside(start, end):
                continue  # it only draws the grid again
            for cell, other in self._sides_along(start, end):
                if not cell or not other or {cell, other} & self.sketch.holes:
                    self.frame += [Stray("line on the frame", f"by {it}") for it in (cell, other) if it]
                elif style in _BOLD_INKS:
                    inks[cell, other] = colour or _BOLD_INKS[style]
                else:
                    self.sketch.edges[cell, other] = "thin border" if style in _THIN_STYLES else "dashed border"
        is_alike = len(set(inks.values())) == 1
        for pair, ink in inks.items():
            self.sketch.edges[pair] = BORDER if is_alike or ink == "black" else "coloured border"

    def _sides_along(self, start: str, end: str) -> Iterator[tuple[Cell | None, Cell | None]]:
        """A line that is drawn freely may be several cells long."""
        (plane, row, col), (last_plane, last_row, last_col) = sorted((self._place(start), self._place(end)))
        parted = self._on_board(last_row, last_col)
        if plane != 1 or last_plane != 1:
            self._stray("line", start)
        elif row == last_row:
            yield from ((self._on_board(row, c), self._on_board(row + 1, c)) for c in range(col + 1, last_col + 1))
        elif col == last_col:
            yield from ((self._on_board(r, col), self._on_board(r, col + 1)) for r in range(row + 1, last_row + 1))
        elif parted and (last_row, last_col) == (row + 1, col + 1):
            self.sketch.diagonals.add(parted)
        else:
            self._stray("slanting line", start)

    def _legend(self) -> None:
        """The number of stars, as a number and a star beside the board, or as that many stars."""
        texts, stars = self.sketch.outside_texts, self._outside_stars
        counts = {place: found[1] for place, text in texts.items() if (found := re.fullmatch(_STAR_LEGEND, text))}
        if len(stars) == 1:
            ((row, col),) = stars
            for place in ((row, col - 1), (row, col + 1)):
                if found := re.fullmatch("x? ?([0-9]) ?x?", texts.get(place, "")):
                    counts[place] = found[1]
        if len(counts) == 1 and len(stars) < 2:
            place, number = counts.popitem()
            del texts[place]
            self.sketch.counts["stars"] = int(number)
        elif stars:
            self.sketch.counts["stars"] = len(stars)

    def _others(self) -> None:
        if self.document.has_picture:
            self.strays.append(Stray("picture", "behind the board"))
        for table, marks in self.document.marks.items():
            if table not in _READ and not table.startswith("command_"):
                for mark in filter(None, marks or ()):
                    point = mark.partition(",")[0] if isinstance(mark, str) else mark[0]
                    self._stray(_NAMES.get(table, f"{table:.20}"), point)


def _text(written: Json, kind: str = "") -> str:
    """As our own labels have it."""
    text = " ".join(unicodedata.normalize("NFKC", "" if written is None else str(written)).split())
    if kind == _ARROW_KIND and text[-2:] in ARROWS:
        return text[:-2] + ARROWS[text[-2:]]
    return ",".join(text.replace(" ", "")) if kind == _SEVERAL_KIND else text


def _look(text: str, kind: str, ink: str) -> str:
    """What sets a number apart from a plain one. A long one may be small just so that it fits."""
    if ink not in ("black", "white"):
        return ink if ink.isalpha() else "coloured"
    is_small = (kind == _SMALL_KIND and len(text) < 3) or (kind == _MEDIUM_KIND and len(text) < 2)
    return "small" if is_small else ""


def _tone(colour: str) -> str:
    """Black, grey or white, or else the colour as it is written."""
    if re.fullmatch("#[0-9a-fA-F]{6}", colour):
        parts = [float(part) for part in bytes.fromhex(colour[1:])]
    else:
        parts = [float(part) for part in re.findall(r"[0-9]*\.?[0-9]+", colour)] if colour.startswith("rgb") else []
    if parts[3:] == [0]:
        return "white"
    if len(parts) < 3 or max(parts[:3]) - min(parts[:3]) > 24:
        return colour
    return "black" if max(parts[:3]) < 110 else "white" if min(parts[:3]) > 250 else "grey"
