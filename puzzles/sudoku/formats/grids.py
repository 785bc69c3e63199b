"""Finding the sudokus in a text. Each is one line, or a square of rows. Every other line is words, or a fault."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from deducer.errors import PuzzleError
from deducer.fields.pasted_grid import Rows, as_typed, frame_rules, has_words, split_cells

_CELL = "[0-9.*_xX-]"
_RUN = re.compile(
    rf"(?<![\w.*+-])({_CELL}{{729}}|[0-9A-Ga-g.*_xX-]{{256}}|(?:\+?{_CELL}){{81}})(?![\w.*-])"
    r"(?::((?:[1-9]{3} *)*)(?=:|\s*$))?"
)
"""A whole grid, and the candidates that HoDoKu removes from it."""
_BETWEEN_CELLS = re.compile(r"""[\s,;|/"']""")


class Found(NamedTuple):
    """Some lines, by their numbers from 0, and the text of each cell. Rows that make no grid have no cells."""

    lines: Sequence[int]
    cells: Sequence[str] = ()
    """A cell's pencil marks come after a `=`."""
    removed: Sequence[str] = ()
    """Candidates, each as digit, row and column."""
    beside: Sequence[str] = ()
    """What else is on the line."""


def typed_lines(text: str) -> list[str]:
    """The lines, less comments and a program's brackets round a row. A rule of a frame is made a lone space."""
    lines = [re.sub(r"^\s*#.*|\],?|\[", "", line).rstrip(" ") for line in as_typed(text).split("\n")]
    rules = frame_rules([line for line in set(lines) if not _is_words(line)])
    rules |= {
        line for line in set(lines) if line.count("-") not in (9, 16) and frame_rules([line])
    }  # even among dashes
    return [" " if line in rules else line for line in lines]


def in_line(line: str, number: int = 0) -> list[Found]:
    """The grids that are whole on one line, in any column of it."""
    line = re.sub(r"(?:^|\s)#.*", "", line)
    runs = [run for run in _RUN.finditer(line) if "---" not in run[1] or re.search("[1-9]", run[1])]
    if runs:
        rest = re.sub("^:[^:]*:[^:]*::.*", "", _RUN.sub(":", line).strip())  # HoDoKu's other fields tell of a step
        beside = [field for part in re.split("[,;\t|]", rest) if (field := part.strip(" :\"'"))]
        return [Found([number], _cut(run[1].replace("+", "")), (run[2] or "").split(), beside) for run in runs]
    groups = list(filter(None, _BETWEEN_CELLS.split(line)))
    packed, sizes = "".join(groups), set(map(len, groups))
    # A short group among long ones is more likely an id, beside a grid that lacks some cells.
    is_whole = re.fullmatch(f"(?=.*[1-9]){_CELL}{{81}}", packed) and (max(sizes) < 27 or min(sizes) >= 9)
    return [Found([number], packed)] if is_whole else []


def _cut(run: str) -> Sequence[str]:
    """Sukaku has nine characters for each cell."""
    return [f"={run[at : at + 9]}" for at in range(0, len(run), 9)] if len(run) == 9**3 else run


def grids_in(lines: Sequence[str], sides: Sequence[int]) -> Iterator[Found]:
    """In order. Of `sides`, the commoner come first."""
    rows: list[int] = []
    for number, line in enumerate([*lines, "the end"]):
        whole = in_line(line, number)
        if whole or _is_words(line):
            yield from _squares(lines, rows, sides)
            yield from whole
            rows = []
        elif line.strip(" "):
            rows.append(number)


def _is_words(line: str) -> bool:
    cells = re.findall(r"(?<![^\s,;|])[0-9.](?![^\s,;|])", line)
    if len(cells) > 1 and max(len(cells), len(re.findall("[,;|\t]", line))) > 7:
        return False  # a row, with a fault in one cell
    return has_words(line) or bool(re.fullmatch(r" *\(?[0-9]{1,3}[.):]? *", line))


def _squares(lines: Sequence[str], rows: list[int], sides: Sequence[int]) -> Iterator[Found]:
    filled = [number for number in rows if _BETWEEN_CELLS.sub("", lines[number])]
    # A row with nothing in it is a spreadsheet's padding, if the rest make whole grids.
    if len(filled) in sides or (len(filled) % sides[0] == 0 and _evenly_spaced(filled)):
        rows = filled
    sides = sorted(sides, key=lambda side: side != len(rows))
    while rows and filled and rows[0] <= filled[-1]:
        squares = (Found(rows[:side], _square(lines, rows[:side])) for side in sides if side <= len(rows))
        found = next((square for square in squares if square.cells), None) or _short(lines, rows)
        yield found
        rows = rows[len(found.lines) :]


def _evenly_spaced(numbers: Sequence[int]) -> bool:
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return len({len(list(run)) for _, run in runs}) == 1


def _short(lines: Sequence[str], rows: Sequence[int]) -> Found:
    """A 4x4 or 6x6 on one line, or else the rows that make no grid, up to the next that does."""
    if small := re.fullmatch(r"""\s*["']?([0-6.]{36}|[0-4.]{16})["']?(?:\s+#.*)?\s*""", lines[rows[0]]):
        return Found(rows[:1], small[1])
    starts = (n for n in range(7, len(rows)) if _is_after_gap(lines, rows, n))
    return Found(rows[: next((n for n in starts if _square(lines, rows[n : n + 9])), len(rows))])


def _is_after_gap(lines: Sequence[str], rows: Sequence[int], index: int) -> bool:
    return "" in lines[rows[index - 1] : rows[index]]


def _square(lines: Sequence[str], rows: Sequence[int]) -> list[str]:
    """The cells of some rows, by the first way of cutting them that gives a square."""
    ends = [0, *(n for n in range(1, len(rows)) if _is_after_gap(lines, rows, n)), len(rows)]
    is_uneven = len({end - start for start, end in pairwise(ends)}) > 1
    if is_uneven and re.search("[0-9.]", "".join(lines[rows[-1] + 1 : rows[-1] + 2])):
        return []  # it starts in one grid and ends inside the next
    squares = (cut for cut in _cuts([lines[number] for number in rows]) if _is_square(cut, len(rows)))
    return [cell for row in next(squares, []) for cell in row]


def _is_square(rows: Rows, side: int) -> bool:
    return {len(rows), *map(len, rows)} == {side}


def _cuts(lines: Sequence[str]) -> Iterator[Rows]:
    # Forum posts add signs such as `*` to pencil marks, and `.sdx` puts `u` before a solver's digit.
    marks = [[word for word in re.split(r"[\s|,;]", line) if re.search("[0-9.]", word)] for line in lines]
    every = [mark for row in marks for mark in row]
    pencilled = len(lines) == 9 and any(re.search("[1-9]{2}", mark) for mark in every)
    if pencilled and all(re.fullmatch(r"\D*[1-9]+\D*", mark) for mark in every):
        yield [["." if mark[0] == "u" else f"={mark}" for mark in row] for row in marks]
    with suppress(PuzzleError):
        yield (rows := split_cells(re.sub("[xX*]", ".", "\n".join(lines))))
        if re.search("[,;\t]", lines[0]):  # less a spreadsheet's blank columns
            columns = [column for column in zip_longest(*rows, fillvalue=".") if set(column) != {"."}]
            yield [list(row) for row in zip(*columns, strict=True)]
    if not any(re.search("[,;\t]", line) for line in lines):
        yield [list(_BETWEEN_CELLS.sub("", line)) for line in lines]
