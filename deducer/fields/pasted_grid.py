"""Splitting a grid into cells, however it was typed or pasted."""

import re
import unicodedata

from deducer.errors import PuzzleError

Rows = list[list[str]]

_EMPTY = frozenset(".-_")
_BOX_DRAWING = {
    code: "+" if " AND " in name else "|" if "VERTICAL" in name else "="
    for code in range(0x2500, 0x2571)
    if (name := unicodedata.name(chr(code)))
}
_LOOKALIKES = _BOX_DRAWING | str.maketrans(
    dict.fromkeys("\u00b7\u2022\u2219\u22c5\u30fb\u25a1", ".")
    | dict.fromkeys("\u2010\u2013\u2014\u2212", "-")
    | {"\u00a6": "|"}
)
_FRAME = re.compile(r"[-+=|*.:'\s]*")
_WORD = re.compile(r"\b(?![a-gx]+(?:\b|[\d_]))[^\W\d_]{2}|^(?!.*[0-9.]).*[^\W\dx_]|\b\d{4}-\d\d-\d\d\b", re.I)
"""A word or a date. The letters A to G may be digits, and an X an empty cell."""
_SIDE_WITH_TWO_DIGIT_CLUES = 10


def visible(text: str) -> str:
    """Without the characters that take no room, such as a zero-width space or a soft hyphen."""
    return text if text.isascii() else "".join(char for char in text if unicodedata.category(char) != "Cf")


def as_typed(text: str) -> str:
    """With the plain form of each character, and a frame of `|`, `=` and `+` for a drawn one."""
    return unicodedata.normalize("NFKC", visible(text)).translate(_LOOKALIKES)


def has_words(line: str) -> bool:
    return bool(_WORD.search(line))


def split_cells(text: str, *, words: bool = False) -> Rows:
    """The rows of a grid, with `.` for each empty cell. They may be ragged: the caller says so."""
    lines = as_typed(text).splitlines()
    rules = frame_rules(lines) if any("|" in line for line in lines) else set()
    is_markdown = [n for n, line in enumerate(filter(str.strip, lines)) if line in rules] == [1]
    lines = [line for line in lines if line not in rules]
    loose = [cells for line in lines if (cells := list(map(_unquoted, re.findall(r"[^\s,;|]+", line))))]
    rows = _from_spreadsheet(lines, loose) or _from_table(lines, loose) or _run_together(loose, words=words) or loose
    rows = [["." if not cell or cell in _EMPTY else cell for cell in row] for row in rows]
    return _without_header(rows) if is_markdown and len(rows) > 2 else rows


def _without_header(rows: Rows) -> Rows:
    """A Markdown table must have a header, so one that is blank or counts the columns may be no row of the grid."""
    width = len(rows[0])
    if len(rows) == width or rows[0] not in (["."] * width, [str(n + 1) for n in range(width)]):
        return rows
    if len(rows) != width + 1:
        raise PuzzleError("the first row may be the table's header or a row of the grid; remove the line under it")
    return rows[1:]


def frame_rules(lines: list[str]) -> set[str]:
    """The lines that run across a frame, and hold no cells."""
    rules = {line for line in lines if _FRAME.fullmatch(line) and re.search(r"---|==|:-|^(?!.*\.).*-", line)}
    if any("-" in line for line in lines if not _FRAME.fullmatch(line)):
        return {line for line in rules if re.search("[+=*:]", line)}  # the dashes are empty cells
    return rules


def _from_table(lines: list[str], loose: Rows) -> Rows | None:
    """Between bars, where an empty cell is left blank. The bars part either the cells, or boxes of spaced cells."""
    lines = [line for line in lines if line.strip()]
    if len({line.count("|") for line in lines}) != 1 or "|" not in lines[0]:
        return None
    columns = list(zip(*(line.split("|") for line in lines), strict=True))
    columns = [fields for n, fields in enumerate(columns) if 0 < n < len(columns) - 1 or "".join(fields).strip()]
    if all(len(field.split()) < 2 and len(field.strip()) < 3 for fields in columns for field in fields):
        rows = [[field.strip() for field in row] for row in zip(*columns, strict=True)]
        return rows if not all(map(all, rows)) and _blanks_are_cells(rows, loose) else None
    if any(len(cell) > 1 or cell in _EMPTY for row in loose for cell in row) or len(set(map(len, loose))) == 1:
        return None
    width = max(len(field) for fields in columns for field in fields)
    boxes = [[f.ljust(width) if n else f.rjust(width) for f in fields] for n, fields in enumerate(columns)]
    if any(field[::2].strip() for fields in boxes for field in fields):
        return None
    return [[cell.strip() for field in row for cell in field[1::2]] for row in zip(*boxes, strict=True)]


def _blanks_are_cells(rows: Rows, loose: Rows) -> bool:
    """Where a sign marks the empty cells, blanks are only padding, unless they fall differently from row to row."""
    if any(cell in _EMPTY or cell == "0" for row in loose for cell in row):
        patterns = {tuple(map(bool, row)) for row in rows if any(row)}
        return len(patterns) > 1 and len(set(map(len, patterns))) == 1
    boxes = (cell for row in loose for cell in row if len(cell) > 1 and set(cell.removesuffix(".0")) & _EMPTY)
    return not any(boxes)  # such as `.3.`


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
    if not _blanks_are_cells(rows, loose):
        return None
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
