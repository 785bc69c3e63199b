"""Finding the sudokus on a page. Each is one line, or a square of rows."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, product, zip_longest
from math import isqrt
from textwrap import wrap
from typing import NamedTuple

from deducer.kit import PuzzleError
from deducer.kit.formats import Band, Page, Rows, is_square, is_words, split_cells

_CELL = "[0-9.*_xX-]"
_RUN = re.compile(
    rf"(?<![\w.*+-])({_CELL}{{729}}|[0-9A-Ga-g.*_xX-]{{256}}|(?:\+?{_CELL}){{81}})(?![\w.*-])"
    r"(?::((?:[1-9]{3} *)*)(?=:|\s*$))?"
)
"""A whole grid, and the candidates that HoDoKu removes from it."""
_BETWEEN_CELLS = re.compile(r"""[\s,;|/"']""")
_SMALL_LINE = re.compile(r"""\s*["']?([0-6.]{36}|[0-4.]{16})["']?(?:\s+#.*)?\s*""")
_TALLEST_BAND = 6
_LONGEST_GRID = 20_000
_HEADER = re.compile(r"[,;\t]{0,3}(?!x)[a-z]+(?:[,;\t][a-z]+){0,2}", re.IGNORECASE)
"""Of a list with a few columns."""
_NUMBERING = re.compile(r" *\(?[0-9]{1,3}[.):]? *")


class Found(NamedTuple):
    """Some lines, by their numbers from 0, and the text of each cell. Rows that make no grid have no cells."""

    lines: Sequence[int]
    cells: Sequence[str] = ()
    """A cell's pencil marks come after a `=`."""
    removed: Sequence[str] = ()
    """Candidates, each as digit, row and column."""
    beside: Sequence[str] = ()
    """What else is on the line."""


def page_of(text: str) -> Page:
    """Less a program's brackets round each row. A sudoku on one line ends a stretch of rows, as words do."""
    return Page(re.sub(r"\],?|\[", "", text), _is_no_row)


def _is_no_row(line: str) -> bool:
    return bool(in_line(line) or _NUMBERING.fullmatch(line) or _HEADER.fullmatch(line) or is_words(line, "abcdefgx"))


def in_line(line: str, number: int = 0) -> list[Found]:
    """The grids that are whole on one line, in any column of it."""
    line = re.sub(r"(?:^|\s)#.*", "", line)
    runs = [run for run in _RUN.finditer(line) if "---" not in run[1] or re.search("[1-9]", run[1])]
    if runs:
        rest = re.sub("^:[^:]*:[^:]*::.*", "", _RUN.sub(":", line).strip())  # HoDoKu's other fields tell of a step
        beside = list(filter(None, (part.strip(" :\"'") for part in re.split("[,;\t|]", rest))))
        return [Found([number], _cut(run[1].replace("+", "")), (run[2] or "").split(), beside) for run in runs]
    groups = list(filter(None, _BETWEEN_CELLS.split(line)))
    packed, sizes = "".join(groups), set(map(len, groups))
    # A short group among long ones is more likely an id, beside a grid that lacks some cells.
    is_whole = re.fullmatch(f"(?=.*[1-9]){_CELL}{{81}}", packed) and (max(sizes) < 27 or min(sizes) >= 9)
    return [Found([number], packed)] if is_whole else []


def _cut(run: str) -> Sequence[str]:
    """Sukaku has nine characters for each cell."""
    return [f"={run[at : at + 9]}" for at in range(0, len(run), 9)] if len(run) == 9**3 else run


def grids_on(page: Page, sides: Sequence[int]) -> list[Found]:
    """In order. Of `sides`, the commoner come first."""
    grids = [grid for number in page.words for grid in in_line(page.lines[number], number)]
    for bands in page.stretches():
        if sum(map(len, bands)) in sides and _square(page, list(chain(*bands)), sides).cells:
            bands = [list(chain(*bands))]
        # A tall band stands alone, so that a grid which lacks a row takes none from the next.
        for is_tall, alike in groupby(bands, lambda band: len(band) > _TALLEST_BAND):
            for rows in alike if is_tall else [list(chain(*alike))]:
                grids += _stacked(page, rows, sides)
    return sorted(grids, key=lambda grid: grid.lines[0])


def _stacked(page: Page, rows: Band, sides: Sequence[int]) -> list[Found]:
    """A spreadsheet's rows with nothing in them are padding, if only the others make whole grids."""
    filled = [number for number in rows if _BETWEEN_CELLS.sub("", page.lines[number])]
    if not filled:
        return []
    blank = set(rows).difference(filled)
    best = [Found(filled)]
    for side, numbers in product([*sides, len(rows), 1], [rows, filled] if blank else [rows]):
        blocks = [numbers[at : at + side] for at in range(0, len(numbers), side)]
        if not any(_square(page, block, sides).cells for block in blocks[:2]):
            continue
        grids = [_square(page, block, sides) for block in blocks if not blank.issuperset(block)]
        if all(grid.cells for grid in grids):
            return grids
        if len(best) == 1:
            best = grids
    return best


def _square(page: Page, rows: Band, sides: Sequence[int]) -> Found:
    text = page.text_of(rows)
    if len(text) > _LONGEST_GRID or (len(rows) < min(sides) and not _SMALL_LINE.fullmatch(text)):
        return Found(rows)
    for square in _cuts(text):
        if is_square(square) and len(square) in sides:
            header = [page.lines[rows[0]].strip()] if len(square) < len(rows) else []
            return Found(rows, list(chain(*square)), beside=header)
    return Found(rows)


def _cuts(text: str) -> Iterator[Rows]:
    """Since a sudoku is square, at most one of these can be right."""
    # Forum posts add signs such as `*` to pencil marks, and `.sdx` puts `u` before a solver's digit.
    marks = list(filter(None, (re.findall(r"[^\s|,;]*[0-9][^\s|,;]*", line) for line in text.split("\n"))))
    if len(marks) == 9 and re.search("[1-9]{2}", text) and "0" not in text:
        yield [["." if mark[0] == "u" else f"={mark}" for mark in row] for row in marks]
    with suppress(PuzzleError):
        rows = split_cells(re.sub("[xX*]", ".", text), zero_is_empty=True)
        yield rows
        if re.search("[,;\t]", text):  # less a spreadsheet's blank columns
            columns = [column for column in zip_longest(*rows, fillvalue=".") if set(column) != {"."}]
            yield [list(row) for row in zip(*columns, strict=True)]
    small = _SMALL_LINE.fullmatch(text)
    if small:
        yield list(map(list, wrap(small[1], isqrt(len(small[1])))))
    elif not re.search("[,;\t]", text):
        yield [list(_BETWEEN_CELLS.sub("", line)) for line in text.split("\n") if re.search(r"\w", line)]
