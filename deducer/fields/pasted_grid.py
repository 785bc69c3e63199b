"""Splitting a grid into cells, however it was typed or pasted."""

import re
import unicodedata

from deducer.errors import PuzzleError

Rows = list[list[str]]

_EMPTY = frozenset(".-_")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u00b7\u2022", ".")
    | dict.fromkeys("\u2010\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\ufeff\u200e\u200f", "")
)
_FRAME = re.compile(r"[-+=|*.:'\s]*")
_SIDE_WITH_TWO_DIGIT_CLUES = 10


def split_cells(text: str, *, words: bool = False) -> Rows:
    """The rows of a grid, with `.` for each empty cell. They may be ragged: the caller says so."""
    lines = _without_frame(unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).splitlines())
    loose = [cells for line in lines if (cells := list(map(_unquoted, re.findall(r"[^\s,;|]+", line))))]
    rows = _from_spreadsheet(lines, loose) or _run_together(loose, words=words) or loose
    return [["." if not cell or cell in _EMPTY else cell for cell in row] for row in rows]


def _without_frame(lines: list[str]) -> list[str]:
    rules = [line for line in lines if _FRAME.fullmatch(line) and re.search("---|===", line)]
    if not any("|" in line for line in lines):
        return lines
    if any("-" in line for line in lines if not _FRAME.fullmatch(line)):
        rules = [line for line in rules if re.search("[+=*]", line)]  # the dashes are empty cells
    return [line for line in lines if line not in set(rules)] if len(rules) < 100 else lines


def _unquoted(cell: str) -> str:
    return cell.strip().strip('"').strip()


def _from_spreadsheet(lines: list[str], loose: Rows) -> Rows | None:
    """Cells between tabs, commas or semicolons, where a blank field is an empty cell."""
    separator = next((mark for mark in ",;\t" if any(mark in line for line in lines)), None)
    if not separator:
        return None
    rows = [list(map(_unquoted, line.split(separator))) for line in lines if separator in line or line.strip()]
    if any(len(cell.split()) > 1 for row in rows for cell in row):
        return None
    if len(rows) > 1 and len(rows[-1]) < len(rows[0]) and not any(rows[-1]):
        rows.pop()  # the indent of the closing quotes
    marks_empty_cells = any(cell in _EMPTY or cell == "0" for row in loose for cell in row)
    if marks_empty_cells:
        # Blanks are then only padding, unless they fall differently from row to row.
        patterns = {tuple(map(bool, row)) for row in rows if any(row)}
        if len(patterns) == 1 or len(set(map(len, patterns))) > 1:
            return None
    elif any(len(cell) > 2 and set(cell.removesuffix(".0")) & _EMPTY for row in loose for cell in row):
        return None  # the fields are boxes, such as `.3.`
    return [[re.sub(r"^([0-9]+)\.0$", r"\1", cell) for cell in row] for row in rows]


def _run_together(rows: Rows, *, words: bool) -> Rows | None:
    """A character for each cell, with spaces at most between boxes."""
    cells = [cell for row in rows for cell in row]
    if not cells or 2 * sum(len(cell) > 1 for cell in cells) <= len(cells):
        return None
    unspaced = len(cells) == len(rows)
    mixed = any(len(cell) > 1 and (cell[0] == "0" or set(cell) & _EMPTY) for cell in cells)
    if not unspaced and (words or not mixed):
        return None
    lines = ["".join(row) for row in rows]
    even = len(set(map(len, lines))) == 1
    if not even and not mixed and max(map(len, lines)) <= 2:
        return None  # one column of numbers
    # Rows of one length show that each digit is a cell. A lone long row has nothing to show it.
    if len(lines) == 1 and len(lines[0]) >= _SIDE_WITH_TWO_DIGIT_CLUES and (pair := re.search("[1-4][0-9]", lines[0])):
        raise PuzzleError(f"{pair[0]} may be one cell or two; put spaces between the cells", row=1)
    if not even and any(re.search("[1-4][0-9]", line) for line in lines):
        usual = max(map(len, lines), key=[len(line) for line in lines].count) if len(lines) < 100 else len(lines[0])
        number, line = next((number, line) for number, line in enumerate(lines, 1) if len(line) != usual)
        message = (
            f"row {number} has {len(line)} characters; expected {usual}. A number over 9 needs spaces between cells"
        )
        raise PuzzleError(message, row=number)
    return [list(line) for line in lines]
