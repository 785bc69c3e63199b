"""Plain sudoku text: lines, grids, tables and pencil marks, as in `.sdm`, `.sdk`, `.ss`, `.sdx`, Sukaku and HoDoKu."""

import re
from collections.abc import Sequence
from contextlib import suppress
from math import isqrt

from deducer.kit import Board, Json, Puzzle, PuzzleError
from deducer.kit.digits import BOX_SHAPES
from deducer.kit.formats import Format, Page, Reading, as_typed, is_words, link_in, pieces

from .grids import Found, grids_on, in_line, page_of

_USUAL_SIDES = (9, 16)
"""Only these are known for sudoku with no genre named."""
_HEADINGS = {"A": "author", "D": "title", "S": "source", "U": "source"}
_FEWEST_GIVENS = 17


def _is_other_kind(text: str, reading: Reading) -> bool:
    is_puzzle_file = re.search(r"""(?m)^[\w "'-]+= *["'\[]""", text)
    return bool(is_puzzle_file or (reading.genre and reading.genre.name != "sudoku"))


def _puzzles(page: Page, reading: Reading) -> list[list[Found]]:
    """Each grid, with the later ones that only show it worked on. None at all, unless it is surely sudoku."""
    puzzles: list[list[Found]] = []
    sides = list(dict.fromkeys([*_USUAL_SIDES, *BOX_SHAPES])) if reading.genre else _USUAL_SIDES
    for grid in grids_on(page, sides):
        # A clipboard holds the givens, perhaps progress, and then the candidates.
        reach = (2, 1) if _is_pencilled(grid) else (1,)
        back = next((n for n in reach if n <= len(puzzles) and _is_worked(puzzles[-n][0], grid)), 0)
        if back and (len(grid.lines) > 1 or grid.lines == puzzles[-1][0].lines):
            puzzles[-back:] = [[*(earlier for puzzle in puzzles[-back:] for earlier in puzzle), grid]]
        elif puzzles and grid.lines == puzzles[-1][0].lines and _is_worked(grid, puzzles[-1][0]):
            puzzles[-1].insert(0, grid)  # the column of solutions came first
        else:
            puzzles.append([grid])
    return puzzles if reading.genre or any(_is_surely_sudoku(first, page.lines) for first, *_ in puzzles) else []


def _split(text: str, reading: Reading) -> list[tuple[int, str]]:
    if _is_other_kind(text, reading):
        return []
    if _first_section(text) != text:
        return [(1, text)]
    puzzles = _puzzles(page_of(text), reading)
    return pieces(text, [[number for grid in puzzle for number in grid.lines] for puzzle in puzzles])


def _first_section(text: str) -> str:
    """In SadMan's longer form, the sections but `[Puzzle]` hold progress and colours."""
    section = re.search(r"(?ms)^ *\[Puzzle\] *$(.*?)(?=^ *\[[A-Z]|\Z)", text)
    return section[1] if section and text.count("[Puzzle]") == 1 else text


def _read(text: str, reading: Reading) -> Puzzle | None:
    link = link_in(text)
    if link:
        grids = in_line(link.rest.replace("#", "/"))
        if len(grids) != 1:
            return None
        reading.notes.append(f"Only the digits in the link to {link.host} were read, as a classic sudoku.")
        return reading.puzzle(_data(grids[0], reading))
    if _is_other_kind(text, reading):
        return None
    givens = _first_section(text)
    page = page_of(givens)
    puzzles = _puzzles(page, reading)
    grids = [first for first, *_ in puzzles if first.cells]
    if not grids:
        _refuse_near_miss(page)
        return None
    if len(grids) > 1:
        raise PuzzleError(f"it lists {len(grids)} sudokus; give one, or rate them all with `rate`")
    for first, *_ in puzzles:
        if not first.cells:
            number = first.lines[0]
            line = page.lines[number].strip()
            raise PuzzleError(f"line {number + 1}: {line!r:.40} is left over, and is not a whole grid")
    grid, *worked = puzzles[0]
    used = {number for found in puzzles[0] for number in found.lines}
    words = [line for number, line in page.words.items() if number not in used]
    reading.pass_over([*words, *grid.beside])
    if worked or givens != text:
        reading.notes.append("Only the givens were read, and not the solution or progress that comes with them.")
    headings = re.findall(r"(?m)^[ \t]*#([ADSU])(.*\S)", text) if len(grid.lines) > 1 else []
    return reading.puzzle({_HEADINGS[letter]: words.strip() for letter, words in headings} | _data(grid, reading))


def _refuse_near_miss(page: Page) -> None:
    """A lone line that is nearly a sudoku. Other faults are named by the reader of bare grids."""
    lines = [line for number, line in enumerate(page.lines) if number not in page.comments]
    lines = [line for line in lines if len(re.findall("[0-9.]", line)) > (20 if is_words(line) else 0)]
    if len(lines) != 1:
        return
    packed = re.sub(r"[\s,;|/]", "", lines[0])
    if re.fullmatch("[0-6.]{36}|[0-4.]{16}", packed):
        side = isqrt(len(packed))
        raise PuzzleError(f"it may be a sudoku line that is cut off; if it is {side}x{side}, pass --genre sudoku")
    if len(packed) == 81 and len(re.findall("[^0-9.*_xX-]", packed)) < 9:
        _candidates(Found([0], packed))
    run = re.search("[0-9.*_xX-]{20,}", lines[0]) or re.fullmatch("[0-9.*_xX-]{20,120}", packed)
    if run:
        raise PuzzleError(f"a sudoku line has 81 cells, and this has {len(run[0])}")


def _counts_from_zero(grid: Found) -> bool:
    """A 16x16 in hexadecimal, whose empty cells have a sign of their own."""
    signs = {cell.upper() for cell in grid.cells}
    return len(grid.cells) == 16**2 and "0" in signs and bool(signs & set(".-_*X")) and not signs & {"G", "16"}


def _candidates(grid: Found) -> list[set[int]]:
    side, shift = isqrt(len(grid.cells)), _counts_from_zero(grid)
    digits = range(1, side + 1)
    meanings: dict[str, Sequence[int]] = dict.fromkeys(".-_*X0", digits)
    for digit in digits:
        meanings |= dict.fromkeys([str(digit - shift), "0123456789ABCDEFG"[digit - shift]], (digit,))
    cells = []
    for place, cell in enumerate(grid.cells):
        if cell[0] != "=" and cell.upper() not in meanings:
            raise PuzzleError(f"{Board(side, side).cells[place]}: expected a digit or '.', found {cell!r:.20}")
        cells.append(set(map(int, re.findall("[1-9]", cell)) if cell[0] == "=" else meanings[cell.upper()]))
    for digit, row, col in (map(int, removed) for removed in grid.removed):
        cells[side * (row - 1) + col - 1].discard(digit)
    return cells


def _data(grid: Found, reading: Reading) -> dict[str, Json]:
    """A cell with one candidate is given."""
    cells, side = _candidates(grid), isqrt(len(grid.cells))
    if _counts_from_zero(grid):
        reading.notes.append("The digits 0 to F were read as 1 to 16.")
    tokens = [str(*cell) if len(cell) == 1 else "." for cell in cells]
    rows = "\n".join(" ".join(tokens[start : start + side]) for start in range(0, len(cells), side))
    limits = [
        {"cell": str(cell), "digits": sorted(digits)}
        for cell, digits in zip(Board(side, side).cells, cells, strict=True)
        if len(digits) not in (1, side)
    ]
    return {"genre": "sudoku", "grid": rows} | ({"candidates": limits} if limits else {})


def _is_pencilled(grid: Found) -> bool:
    return any(cell[0] == "=" for cell in grid.cells)


def _is_worked(start: Found, later: Found) -> bool:
    """The later grid is the solution of the first, or its pencil marks."""
    with suppress(PuzzleError):
        if start.cells and len(start.cells) == len(later.cells) and not _is_pencilled(start):
            before, after = _candidates(start), _candidates(later)
            is_finished = _is_pencilled(later) or all(len(cell) == 1 for cell in after)
            return is_finished and before != after and all(map(set.issuperset, before, after))
    return False


def _is_surely_sudoku(grid: Found, lines: Sequence[str]) -> bool:
    """A spaced grid of digits might be of another genre, but hardly with so many and none twice in a house."""
    side, row = isqrt(len(grid.cells)), lines[grid.lines[0]].strip()
    if side < 9:
        return False
    if len(grid.lines) == 1 or _is_pencilled(grid) or (side == 9 and re.search(r"\||^\S{3} ?\S{3} ?\S{3}$", row)):
        return True
    box = isqrt(side)
    givens = [(*divmod(place, side), cell) for place, cell in enumerate(grid.cells) if cell not in ".0"]
    houses = {(*house, digit) for r, c, digit in givens for house in (("r", r), ("c", c), (r // box, c // box))}
    return len(givens) >= _FEWEST_GIVENS and len(houses) == 3 * len(givens)


SUDOKU_TEXT = Format("sudoku", _read, is_line=lambda line: in_line(as_typed(line)), split=_split)
