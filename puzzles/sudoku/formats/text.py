"""Plain sudoku text: one line, `.sdm`, `.sdk`, `.ss`, `.sdx`, a pencil-mark grid, Sukaku and a HoDoKu line."""

import re
from collections.abc import Sequence
from math import isqrt

from deducer.errors import PuzzleError
from deducer.fields.pasted_grid import Rows, split_cells
from deducer.formats.base import Format, Reading
from deducer.model.variables import Json
from deducer.puzzle import Puzzle

SIDE, CELLS, DIGITS = 9, 81, "123456789"
_CELL = "[0-9.*_xX-]"
_LINE = re.compile(rf"""\s*["']?({_CELL}{{729}}|{_CELL}{{81}}|[0-6.]{{36}}|[0-4.]{{16}})["']?(?:[\s#,;].*)?""", re.S)
_HODOKU = re.compile(r"\s*:[^:]*:[^:]*:((?:\+?[0-9.]){81}):([0-9 ]*)(?::.*)?", re.S)
_HEADINGS = {"A": "author", "D": "title", "S": "source", "U": "source"}
_FEWEST_GIVENS = 17


def _is_line(line: str) -> bool:
    found = _LINE.fullmatch(line)
    return bool((found and len(found[1]) >= CELLS) or _HODOKU.fullmatch(line))


def _read(text: str, reading: Reading) -> Puzzle | None:
    if reading.genre and reading.genre.name != "sudoku":
        return None
    lines = [line for line in text.split("\n") if line.strip() and not line.lstrip().startswith("#")]
    if len(lines) > 1 and (listed := sum(map(_is_line, lines))):
        raise PuzzleError(f"it lists {max(listed, len(lines))} sudokus; give one line, or rate them all with `rate`")
    cells = _one_line(lines[0], named=bool(reading.genre)) if len(lines) == 1 else _many_lines(lines, reading)
    if not cells:
        return None
    headings = re.findall(r"(?m)^\s*#([ADSU])(.*\S)", text) if len(lines) > 1 else []
    return reading.puzzle({_HEADINGS[letter]: words.strip() for letter, words in headings} | _data(cells))


def _data(cells: Sequence[str]) -> dict[str, Json]:
    """From each cell's candidates. A cell with one is given, and one with none is empty."""
    side = isqrt(len(cells))
    tokens = [cell if len(cell) == 1 else "." for cell in cells]
    grid = "\n".join(" ".join(tokens[start : start + side]) for start in range(0, len(cells), side))
    limits = [
        {"cell": f"r{place // side + 1}c{place % side + 1}", "digits": sorted(map(int, set(cell)))}
        for place, cell in enumerate(cells)
        if len(cell) > 1 and len(set(cell)) < side
    ]
    return {"genre": "sudoku", "grid": grid} | ({"candidates": limits} if limits else {})


def _digits(text: str) -> str:
    return re.sub("[^1-9]", "", text)


def _one_line(line: str, *, named: bool) -> list[str] | None:
    if found := _HODOKU.fullmatch(line):
        cells = list(map(_digits, found[1].replace("+", "")))
        for removed in found[2].split():
            if not re.fullmatch("[1-9]{3}", removed):
                raise PuzzleError(f"expected a removed candidate as digit, row and column, found {removed!r:.20}")
            place = SIDE * (int(removed[1]) - 1) + int(removed[2]) - 1
            cells[place] = (cells[place] or DIGITS).replace(removed[0], "")
        return cells
    if found := _LINE.fullmatch(line):
        if len(found[1]) == CELLS * SIDE:
            return _with_candidates([_digits(found[1][at : at + SIDE]) for at in range(0, CELLS * SIDE, SIDE)])
        if len(found[1]) == CELLS or named:
            return list(map(_digits, found[1]))
        side = isqrt(len(found[1]))
        raise PuzzleError(
            f"it may be a sudoku line cut off at {side**2} cells; if it is {side}x{side}, pass --genre sudoku"
        )
    packed = re.sub(r"[\s,;|/]", "", line)
    if re.fullmatch(f"{_CELL}{{{CELLS}}}", packed):
        return list(map(_digits, packed))
    if re.fullmatch(f"{_CELL}{{20,120}}", packed):
        raise PuzzleError(f"a sudoku line has {CELLS} cells, and this has {len(packed)}")
    if len(packed) == CELLS and len(strays := re.findall(f"(?!{_CELL}).", packed)) < SIDE:
        raise _stray(packed.index(strays[0]), strays[0])
    return None


def _with_candidates(cells: list[str]) -> list[str]:
    if "" in cells:
        row, col = divmod(cells.index(""), SIDE)
        raise PuzzleError(f"r{row + 1}c{col + 1} has no candidate")
    return cells


def _many_lines(lines: list[str], reading: Reading) -> list[str] | None:
    sections = re.split(r"(?m)^\s*\[(\w[\w ]*)\]\s*$", "\n".join(lines))
    if "Puzzle" in sections:
        lines = sections[sections.index("Puzzle") + 1].strip("\n").split("\n")
    framed = any("|" in line for line in lines)
    body = [line for line in lines if re.search("[1-9]", line) or "---" not in line or not framed]
    # A clipboard may hold the givens, then progress and candidates. The givens are the puzzle.
    first = body[:SIDE] if framed and len(body) in (2 * SIDE, 3 * SIDE) else body
    if len(first) == SIDE and all(re.fullmatch(rf"(?:\|?\s?{_CELL}{{3}}\s?){{3}}\|?", line.strip()) for line in first):
        return [_digits(cell) for line in first for cell in re.findall(_CELL, line)]
    if marks := _pencil_marks(body):
        return marks
    rows = _without_padding(split_cells("\n".join(lines if first is body else first)))
    if len(rows) != SIDE or {*map(len, rows)} != {SIDE}:
        return None
    cells = ["" if cell in tuple(".0*xX") else cell for row in rows for cell in row]
    if not (framed or reading.genre or _could_only_be_sudoku(cells)):
        return None
    for place, cell in enumerate(cells):
        if cell not in ("", *DIGITS):
            raise _stray(place, cell)
    return cells


def _without_padding(rows: Rows) -> Rows:
    """A spreadsheet's blank rows and columns, where just nine of them are filled and so there is no doubt."""
    for _ in range(2):
        filled = [row for row in rows if set(row) != {"."}]
        rows = filled if len(filled) == SIDE else rows
        if len(set(map(len, rows))) > 1:
            break
        rows = [list(column) for column in zip(*rows, strict=True)]
    return rows


def _stray(place: int, token: str) -> PuzzleError:
    row, col = divmod(place, SIDE)
    return PuzzleError(f"r{row + 1}c{col + 1}: expected a digit or '.', found {token!r:.20}")


def _pencil_marks(lines: list[str]) -> list[str] | None:
    """Forum posts add signs such as `*` to cells, and `.sdx` puts `u` before a solver's digit."""
    marks = [mark for line in lines for mark in line.replace("|", " ").split() if re.search("[0-9.,;]", mark)]
    if len(lines) != SIDE or len(marks) != CELLS or not all(re.fullmatch(r"\D*[1-9]+\D*", mark) for mark in marks):
        return None
    cells = ["" if mark.startswith("u") else _digits(mark) for mark in marks]
    return cells if max(map(len, cells)) > 1 else None


def _could_only_be_sudoku(cells: Sequence[str]) -> bool:
    """A spaced grid of digits might be of another genre, but hardly with so many and none twice in a house."""
    givens = [(*divmod(place, SIDE), digit) for place, digit in enumerate(cells) if digit]
    houses = {(*house, digit) for r, c, digit in givens for house in (("r", r), ("c", c), (r // 3, c // 3))}
    return len(givens) >= _FEWEST_GIVENS and len(houses) == 3 * len(givens)


SUDOKU_TEXT = Format("sudoku", _read, is_line=_is_line)
