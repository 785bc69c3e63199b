"""Finding the grids of any genre in a text. Each line is a row, a rule of a frame, a comment, a gap or words."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from deducer.basics.characters import as_typed
from deducer.errors import PuzzleError
from deducer.fields.grid import GridField
from deducer.fields.pasted_grid import Rows, frame_rules, is_count, is_square
from deducer.formats.base import Format, Reading
from deducer.puzzle import Puzzle

Band = list[int]
"""Rows with no blank line among them, by the numbers of their lines from 0."""

_WORD = re.compile(r"[^\s,;|]+")
_BLANK_CELL = re.compile(r"[,;\t|] *[,;\t|]")


def is_words(line: str, symbols: str = "") -> bool:
    """A title, a date or a header. The letters in `symbols` are cells, and a row with a fault is still a row."""
    parts = _WORD.findall(line)
    cells = [part for part in parts if len(part) == 1]
    words = [word for word in re.findall(r"[^\W\d_]{2,}", line) if word.lower().strip(symbols.lower())]
    if _BLANK_CELL.match(line) or (_BLANK_CELL.search(line) and any(map(str.isdigit, re.split("[,;\t|] *", line)))):
        return False
    if is_count(parts) and line.lower().strip(f"{symbols.lower()}0123456789 \t,;|"):
        return line[0] not in ",;\t"  # after a blank corner, it is read together with the labels of the rows
    if 2 * len(cells) > len(parts):
        return False
    return bool(re.search(r"\b\d{4}-\d\d-\d\d\b", line)) or len("".join(words)) > line.count(".")


class Page:
    def __init__(self, text: str, is_words: Callable[[str], bool], *, comments: bool = True) -> None:
        self.lines = as_typed(text).split("\n")
        self.comments = {n for n, line in enumerate(self.lines) if comments and line.lstrip().startswith("#")}
        rest = {n: line for n, line in enumerate(self.lines) if n not in self.comments and line.strip(" ")}
        self.words = {n: line.strip(" \t,;|") for n, line in rest.items() if is_words(line)}
        rules = frame_rules([line for n, line in rest.items() if n not in self.words])
        self._rules = {n for n, line in rest.items() if line in rules}
        self._rows = rest.keys() - self.words.keys() - self._rules

    def stretches(self) -> Iterator[list[Band]]:
        """The rows from each line of words to the next."""
        for _, stretch in groupby(range(len(self.lines)), self.words.__contains__):
            between_gaps = groupby(stretch, lambda n: not self.lines[n].strip(" "))
            bands = [[n for n in numbers if n in self._rows] for _, numbers in between_gaps]
            if any(bands):
                yield list(filter(None, bands))

    def text_of(self, rows: Band) -> str:
        """With the rules of the frame between them."""
        rules = self._rules.intersection(range(rows[0], rows[-1]))
        return "\n".join(self.lines[number] for number in sorted([*rows, *rules]))


def pieces(text: str, puzzles: Sequence[Sequence[int]]) -> list[tuple[int, str]]:
    """The first line and the text of each puzzle, from the numbers of its lines. Words go with the grid below them."""
    lines = text.split("\n")
    ends = [numbers[-1] + 1 for numbers in puzzles[:-1]]
    spans = zip(puzzles, [0, *ends], [*ends, len(lines)], strict=False)
    return [(numbers[0] + 1, "\n".join(lines[start:end])) for numbers, start, end in spans if start < end]


def _field(reading: Reading) -> GridField | None:
    grids = [field for field in reading.genre.fields if isinstance(field, GridField)] if reading.genre else []
    return min(grids, key=lambda field: not field.required, default=None)


def _page(text: str, field: GridField) -> Page:
    if not field.words:
        return Page(text, lambda line: is_words(line, field.symbols + field.pattern), comments="#" not in field.symbols)
    # Any word can be a label, so a title is known by having other words than the rows, and another number of them.
    lines = [_WORD.findall(line) for line in as_typed(text).split("\n")]
    lengths = Counter(len(words) for words in reversed(lines) if words)
    usual = max(lengths, key=lengths.__getitem__, default=0)
    labels = {word for words in lines if len(words) == usual for word in words if word.isalpha()}

    def is_title(line: str) -> bool:
        words = _WORD.findall(line)
        return is_words(line) and len(words) != usual and labels.isdisjoint(words)

    return Page(text, is_title, comments=False)


def _grids(page: Page, field: GridField) -> Iterator[Band]:
    """Blank lines part grids that are square or differ in width. Otherwise they may lie inside one."""
    for bands in page.stretches():
        whole = [number for band in bands for number in band]
        if len(bands) == 1 or min(map(len, bands)) == 1 or is_square(field.split(page.text_of(whole))):
            yield whole
            continue
        grids = [field.split(page.text_of(band)) for band in bands]
        if all(map(is_square, grids)) or len({max(map(len, rows), default=0) for rows in grids}) > 1:
            yield from bands
        elif len(set(map(len, bands))) == 1:
            raise PuzzleError(f"it may be one grid or {len(bands)}; remove the blank lines, or give each grid a title")
        else:
            yield whole


def _refuse_if_unsure(rows: Rows, field: GridField, page: Page, grid: Band) -> None:
    if not rows or (field.words and is_square(rows)):
        return
    advice = "remove it, or if it belongs to the grid, write a puzzle file"
    top, left = rows[0], [row[0] for row in rows]
    if is_count(top) or is_count(left) or (is_count(top[1:]) and is_count(left[1:])):
        raise PuzzleError(f"the first {'column' if is_count(left) else 'row'} may be labels or clues; {advice}")
    if is_square(rows):
        return
    # A spreadsheet may add blank rows and a blank column, so those that alone spoil a square may be no cells.
    blank = [number for number in grid if not page.lines[number].strip(" \t,;")]
    side = len(top)
    after_squares = grid[side :: side + 1] if (len(grid) + 1) % (side + 1) == 0 else grid[side:]
    padding = [number for number in blank if {number - 1, number + 1} & page.words.keys()]
    if after_squares and set(after_squares) <= set(blank):
        padding = after_squares
    if padding:
        raise PuzzleError(f"line {padding[0] + 1} may be a gap or a row of empty cells; {advice}")
    if side != len(rows) + 1:
        return
    # It is one row short of a square, or one column over.
    for number in (grid[0] - 1, grid[-1] + 1):
        is_passed_over = number in page.words or number in page.comments
        if is_passed_over and len(re.split("[,;\t]", page.lines[number])) == side:
            raise PuzzleError(f"line {number + 1} may be a title or a row with a faulty cell; {advice}")
    if all(re.search("[,;\t] *$", page.lines[number]) for number in grid):
        raise PuzzleError(f"the separator that ends each line may start a column of empty cells; {advice}")


def _read(text: str, reading: Reading) -> Puzzle | None:
    if not reading.genre:
        return None
    field = _field(reading)
    if not field:
        raise PuzzleError(f"a bare grid cannot hold a {reading.genre} puzzle; write a puzzle file")
    page = _page(text, field)
    grids = list(_grids(page, field))
    if len(grids) > 1:
        raise PuzzleError(f"it lists {len(grids)} grids; give one, or rate them all with `rate`")
    if not grids:
        return reading.puzzle({field.key: text})  # the field names the first fault
    [grid] = grids
    rows = field.split(page.text_of(grid))
    _refuse_if_unsure(rows, field, page, grid)
    header = [page.lines[grid[0]].strip()] if len(rows) == len(grid) - 1 else []
    reading.pass_over([*page.words.values(), *filter(None, header)])
    if any(not page.lines[number].strip(" ") for number in range(grid[0], grid[-1])) and not is_square(rows):
        reading.notes.append(f"It was read as one grid of {len(rows)} rows, across its blank lines.")
    size = {"size": len(rows)} if any(other.key == "size" for other in reading.genre.fields) else {}
    return reading.puzzle({field.key: page.text_of(grid), **size})


def _split(text: str, reading: Reading) -> list[tuple[int, str]]:
    field = _field(reading)
    return pieces(text, list(_grids(_page(text, field), field))) if field else []


BARE_GRID = Format("bare grid", _read, split=_split)
