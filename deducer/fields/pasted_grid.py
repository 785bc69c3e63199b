"""Splitting a grid of any genre into cells, however it was typed or pasted."""

import csv
import re
from collections.abc import Sequence
from string import ascii_lowercase

from deducer.basics.characters import as_typed
from deducer.errors import PuzzleError

Rows = list[list[str]]

_LONGEST_ROW = 5000
_EMPTY = re.compile(r"\.+|-+|_+|")
_SEVERAL_CELLS = re.compile(r"(?![0-9]+\.0$|-+$|_+$).*(?:[._-].|.[._-]|\|).*|0[0-9]{2,}")
"""Such as `.3.`, `030` or `. 3`, but not a spreadsheet's `3.0` or a wide `--`."""
_RULE = re.compile(r"(?=.*(?:---|==))[-+=\s]*")
_RULE_AMONG_BARS = re.compile(r"(?=.*(?:---|==|:-))[-+=|*.:'\s]*|(?=.*-)[-+|\s]*")


def split_cells(text: str, *, words: bool = False, zero_is_empty: bool = False) -> Rows:
    """The rows of a grid, with `.` for each empty cell. They may be ragged: the caller says so."""
    lines = [line for line in as_typed(text).splitlines() if line.strip(" ")]
    if any(len(line) > _LONGEST_ROW for line in lines):
        raise PuzzleError(f"a row is over {_LONGEST_ROW} characters long, and no board is that wide")
    rules = frame_rules(lines)
    is_markdown = "|" in text and [number for number, line in enumerate(lines) if line in rules] == [1]
    lines = [line for line in lines if line not in rules]
    rows = _in_boxes(lines) or _separated(lines, words, zero_is_empty) or _spaced(lines, words)
    if rows and not rows[0][0] and is_count(rows[0][1:]) and is_count([row[0] for row in rows[1:]]):
        rows = [row[1:] for row in rows[1:]]  # a spreadsheet's own row and column numbers
    elif is_markdown and len(rows) > 2 and not is_square(rows) and (not any(rows[0]) or is_count(rows[0])):
        rows = rows[1:]
        if not is_square(rows):
            raise PuzzleError("the first row may be the table's header or a row of the grid; remove the line under it")
    return [["." if _EMPTY.fullmatch(cell) else cell for cell in row] for row in rows]


def is_square(rows: Rows) -> bool:
    return {len(row) for row in rows} == {len(rows)}


def is_count(cells: Sequence[str]) -> bool:
    """As the labels of rows or columns are: 1 2 3, 0 1 2, r1 r2 r3 or A B C."""
    labels = [re.sub("^[rc](?=[0-9])", "", cell.lower()) for cell in cells]
    numbers = [str(number) for number in range(len(cells) + 1)]
    return len(cells) > 2 and labels in (numbers[1:], numbers[:-1], list(ascii_lowercase[: len(cells)]))


def frame_rules(lines: Sequence[str]) -> set[str]:
    """The lines that run across a frame, and hold no cells."""
    rule = _RULE_AMONG_BARS if any("|" in line for line in lines) else _RULE
    drawn = {line for line in lines if rule.fullmatch(line)}
    cells = [cell for line in lines if line not in drawn for cell in re.findall(r"[^\s|]+", line)]
    if not any("-" in cell for cell in cells):
        return drawn if cells else set()
    # Dashes are the empty cells, so a rule needs a joint, or more dashes together than a row has.
    too_long = "-" * (max(map(len, cells)) + 2)
    return {line for line in drawn if re.search("[+=:]", line) or too_long in line}


def _separated(lines: list[str], words: bool, zero_is_empty: bool) -> Rows | None:
    """A field for each cell. None if there is no separator, or it only parts boxes or indents the rows."""
    filled = [line for line in lines if line.strip()] or lines
    separator = max(",;|\t", key=lambda mark: sorted(line.count(mark) for line in filled))
    if not any(separator in line for line in lines):
        return None
    records = (f"{line}\n" for line in lines if line.strip() or separator in line)
    try:
        fields = list(csv.reader(records, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise PuzzleError(f"it is not a table: {error}") from None
    rows = [[re.sub(r"^([0-9]+)\.0$", r"\1", field.strip()) for field in row] for row in fields]
    if len(rows[-1]) < len(rows[0]) and not lines[-1].strip():
        rows.pop()  # the indent of the closing quotes
    if separator == "|":
        rows = _inside_bars(rows)
    cells = [cell for row in rows for cell in row if cell]
    spaced = [len(cell.split()) > 1 for cell in cells]
    patterns = {tuple(map(bool, row)) for row in rows if any(row)}
    is_boxed = all(spaced) and len(patterns) == 1 and all(map(any, rows))
    if any(map(_SEVERAL_CELLS.fullmatch, cells)) or (any(spaced) and (words or is_boxed)):
        return None
    # Where a sign marks the empty cells, blanks are only padding, unless they fall differently from row to row.
    has_sign = any(_EMPTY.fullmatch(cell) or (zero_is_empty and cell == "0") for cell in cells)
    if has_sign and (len(patterns) == 1 or len(set(map(len, patterns))) > 1):
        return [list(filter(None, row)) for row in rows if any(row)]
    return [row for row in rows if row]


def _inside_bars(rows: Rows) -> Rows:
    start = 0 if any(row[0].strip() for row in rows) else 1
    end = None if any(row[-1].strip() for row in rows) else -1
    return [row[start:end] for row in rows]


def _in_boxes(lines: list[str]) -> Rows | None:
    """A square in a frame, with blanks for empty cells: every second character between the bars is a cell."""
    if not lines or not all("|" in line for line in lines):
        return None
    boxes = _inside_bars([line.split("|") for line in lines])
    width = max((len(box) for row in boxes for box in row), default=0)
    boxes = [[box.ljust(width) if number else box.rjust(width) for number, box in enumerate(row)] for row in boxes]
    rows = [[cell.strip() for box in row for cell in box[1::2]] for row in boxes]
    is_aligned = not any(box[::2].strip() for row in boxes for box in row)
    return rows if is_aligned and is_square(rows) else None


def _spaced(lines: list[str], words: bool) -> Rows:
    """A word for each cell, or else a character for each, with spaces at most between boxes."""
    commas_part_cells = not any("." in line.split() for line in lines)  # unlike that of `. 1,2 .`
    word = re.compile(r'[^\s|,;"]+' if commas_part_cells else r'[^\s|,;"]+(?:,[0-9?]+)*')
    rows = list(filter(None, map(word.findall, lines)))
    cells = [cell for row in rows for cell in row]
    characters = [list("".join(row)) for row in rows]
    widths = [len(row) for row in characters]
    is_even, is_mixed = len(set(widths)) == 1, any(map(_SEVERAL_CELLS.fullmatch, filter(_has_clue, cells)))
    if 2 * sum(len(cell) > 1 for cell in cells) <= len(cells):
        return rows
    if len(cells) > len(rows):
        wide_blank = next((cell for cell in cells if re.match("[0._-].", cell)), None)
        if words or is_square(rows) or not (is_mixed or (wide_blank and is_even)):
            return rows
        if not is_mixed and not is_square(characters):
            raise PuzzleError(f"{wide_blank!r:.20} may be one cell or several; write one '.' for each empty cell")
    elif not is_even and not is_mixed and max(widths) <= 2:
        return rows  # one column of numbers
    # Rows of one length show that each digit is a cell. A lone long row has nothing to show it.
    is_unsure = not is_even or (len(rows) == 1 and widths[0] > 9)
    for number, row in enumerate(map("".join, characters), 1):
        pair = re.search("[1-4][0-9]", row)
        if is_unsure and pair:
            raise PuzzleError(f"{pair[0]} may be one cell or two. A number over 9 needs spaces round it", row=number)
    return characters


def _has_clue(cell: str) -> bool:
    return not _EMPTY.fullmatch(cell)
