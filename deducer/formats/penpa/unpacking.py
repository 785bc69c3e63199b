"""The parts of a Penpa+ link. Its text is deflated, with a line for each part."""

import base64
import html
import json
import re
import zlib
from collections.abc import Mapping
from itertools import accumulate

from attrs import frozen

from deducer.errors import PuzzleError
from deducer.formats.links import spellings
from deducer.formats.lz_string import damaged
from deducer.model.variables import Json

HIDDEN = 2
"""Penpa+ numbers so many more cells on each side of its grid."""
_LARGEST_TEXT, _LONGEST_SIDE, _LONGEST_WORDS, _MOST_MARKS = 2_000_000, 100, 20_000, 20_000
_SHORT_WORDS = {
    "9": "qa", "Q": "pu_q", "A": "pu_a", "G": "grid", "M": "edit_mode", "S": "surface", "L": "line", "E": "lineE",
    "W": "wall", "C": "cage", "N": "number", "Y": "symbol", "P": "special", "B": "board", "R": "command_redo",
    "U": "command_undo", "8": "command_replay", "1": "numberS", "F": "freeline", "2": "freelineE", "T": "thermo",
    "3": "arrows", "D": "direction", "0": "squareframe", "5": "polygon", "4": "deletelineE", "6": "killercages",
    "7": "nobulbthermo", "_": "__a",
}  # fmt: skip
_AFTER_Z = {letter: f'"{word}"' for letter, word in _SHORT_WORDS.items()} | {"O": "null", "Z": "z"}
_ESCAPES = {"%2C": ",", "%2D": "\n", "%2E": "&", "%2F": "="}


@frozen
class Document:
    rows: int
    cols: int
    margins: tuple[int, ...]
    """Top, bottom, left and right. They are part of the size."""
    cells: list[int]
    """The points of the cells that are in use."""
    has_solid_grid: bool
    has_picture: bool
    has_several_checks: bool
    """Any one of them will do. What they want is not read."""
    title: str
    author: str
    source: str
    rules: str
    tags: list[str]
    marks: Mapping[str, Json]
    """The setter's. The solver's marks are in another layer, which is never read."""
    colours: Mapping[str, Json]
    """The colours that some of the marks have in place of their style's."""
    answer: list[list[Json]]
    """What the answer check wants: shading, lines, borders, walls, numbers and symbols. Or nothing."""

    def place(self, point: object) -> tuple[int, int, int]:
        """A point's plane, and the row and column of its cell, from 0. Planes 4 to 7 are the corners inside a cell."""
        width = self.cols + 2 * HIDDEN
        area, number = width * (self.rows + 2 * HIDDEN), int(str(point).removesuffix("E"))
        if not 0 <= number < 12 * area:
            raise damaged("it has a mark that is nowhere on its grid")
        plane, cell = divmod(number, area)
        if plane >= 4:
            cell, quarter = divmod(number % (4 * area), 4)
            plane = plane // 4 * 4 + quarter
        row, col = divmod(cell, width)
        return plane, row - HIDDEN, col - HIDDEN


def document_in(parts: Mapping[str, str]) -> Document:
    """Parts that are not as Penpa+ writes them raise whatever Python does."""
    text = re.sub("z(.)", lambda match: _AFTER_Z.get(match[1], match[0]), _inflated(parts["p"]))
    if text[:1].isdigit():
        raise PuzzleError("it is in Penpa's oldest layout; open it in Penpa+ and make a new link")
    lines = text.split("\n", 20)
    lines += [""] * (20 - len(lines))
    head = lines[0].split(",", 22)
    cols, rows = _size(head)
    head += [""] * (22 - len(head))
    grid = re.search(r'\["([0-9])","[0-9]","[0-9]"\]', lines[2])
    has_colours = lines[13] in ("1", '"true"') and lines[14]
    has_one_check = "a" in parts and head[20] != "true"
    marks, tags = dict(json.loads(lines[3])), json.loads(lines[17] or "[]")
    if len(tags) + sum(len(table or ()) for table in marks.values()) > _MOST_MARKS:
        raise PuzzleError("it has far more marks than any real puzzle")
    return Document(
        rows,
        cols,
        margins=tuple(int(margin or 0) for margin in json.loads(lines[1])),
        cells=list(accumulate(int(step) for step in json.loads(lines[5]) if step is not None)),
        has_solid_grid=bool(grid and grid[1] == "1"),
        has_picture=bool(head[21] and json.loads(_inflated(head[21])).get("url")),
        has_several_checks="a" in parts and not has_one_check,
        title=_words(head[15].removeprefix("Title:")),
        author=_words(head[16].removeprefix("Author:")),
        source=head[17].strip(),
        rules=_words(head[18]),
        tags=[tag.lower() for tag in tags],
        marks=marks,
        colours=dict(json.loads(lines[14])) if has_colours else {},
        answer=json.loads(_inflated(parts["a"])) if has_one_check else [],
    )


def _size(head: list[str]) -> tuple[int, int]:
    """Columns and rows, of a grid that we can read."""
    # Penpa+ names two kinds of square grid after genres, and starts them off with those genres' lines.
    if not re.fullmatch("square|sudoku|kakuro", head[0]):
        raise PuzzleError(f"its grid is of the kind {head[0]!r:.30}, and only square cells can be read")
    cols, rows = int(head[1]), int(head[2])
    if not 0 < min(cols, rows) <= max(cols, rows) <= _LONGEST_SIDE:
        raise damaged("its grid has a size that Penpa+ does not make")
    if head[4:7] != ["0", "1", "1"]:
        raise PuzzleError("its grid is rotated or reflected; turn it back in Penpa+ and make a new link")
    return cols, rows


def _inflated(payload: str) -> str:
    for spelling in spellings(payload.strip().rstrip(".,=")):
        inflater = zlib.decompressobj(wbits=-15)
        try:
            data = inflater.decompress(base64.b64decode(spelling + "=="), _LARGEST_TEXT)
        except (ValueError, zlib.error):
            continue
        if len(data) == _LARGEST_TEXT:
            raise PuzzleError("the link unpacks to over 2 MB, and no puzzle is that large")
        if inflater.eof:
            return data.decode()
    raise damaged("its Penpa+ data does not unpack")


def _words(text: str) -> str:
    """Penpa+ shows them as HTML."""
    if len(text) > _LONGEST_WORDS:
        raise PuzzleError("its text is far longer than any real puzzle's")
    text = re.sub("%2[C-F]", lambda match: _ESCAPES[match[0]], text)
    text = re.sub(r"(?i)<br\s*/?>|</p>|</li>", "\n", text)
    return html.unescape(re.sub("</?[a-zA-Z][^<>]*>", "", text)).strip()
