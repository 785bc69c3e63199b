"""What each kind of figure may mean, and the words in which a setter's rules say so."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from deducer.kit import Cell, Json, PuzzleError, cell_names, cells_in
from deducer.kit.board import components

from .figures import LOWER_FIRST, Figure, Figures
from .fpuzzles_rules import Entry, add_numbered_room
from .strokes import Path, cells_of, cut, joined, merged, trees

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Sheet:
    """All the figures, for a meaning that takes in others: a thermometer its bulb, an outside arrow its number."""

    def __init__(self, figures: Figures, text: str, size: int, box_of: Callable[[Cell], object]) -> None:
        self.figures, self.text, self.size, self.box_of = figures, text, size, box_of
        self.taken: set[tuple[str, Figure]] = set()

    def take(self, form: str, *cells: Cell) -> Figure | None:
        """A figure that is on just these cells, or a pill that has the cell."""
        every = (figure for kind, figures in self.figures.items() if kind.form == form for figure in figures)
        near = (f for f in every if {*cells} == {*f.cells} or (form == "pills" and cells[0] in f.cells))
        figure = next(near, None)
        if figure:
            self.taken.add((form, figure))
        return figure

    def numbers(self, *patterns: str) -> list[int]:
        """Those that the text has at the `#` of a pattern, from the highest."""
        number = rf"\b([0-9]{{1,2}}|{'|'.join(_NUMBERS)})\b"
        words = (word for pattern in patterns for word in re.findall(pattern.replace("#", number), self.text))
        return sorted({int(word) if word.isdigit() else _NUMBERS.index(word) + 2 for word in words}, reverse=True)


Readings = Callable[[list[Figure], Sheet], Iterable[Entry]]
Clues = Callable[[list[Figure], Sheet], list[Json]]


class Meaning(NamedTuple):
    name: str
    form: str
    words: str
    """A pattern."""
    readings: Readings
    """The keys that the figures may stand for, the likeliest first."""


def _as(key: str, *ways: Clues) -> Readings:
    return lambda figures, sheet: ({key: clues(figures, sheet)} for clues in ways)


def _each(clue: Callable[[str, str], Json] = lambda cells, text: cells) -> Clues:
    return lambda figures, _: [clue(cell_names(figure.cells), figure.text) for figure in figures]


def _valued(name: str) -> Clues:
    return _each(lambda cells, text: {"cells": cells} | ({name: text} if text else {}))


def _pieces(figures: list[Figure]) -> list[Path]:
    return [figure.cells for figure in figures]


def _lines(figures: list[Figure], sheet: Sheet) -> list[Json]:
    return list(map(cell_names, joined(_pieces(figures))))


def _trees(figures: list[Figure], sheet: Sheet) -> list[Json]:
    """For a rule that takes no notice of order."""
    return [cell_names(cells_of(tree)) for tree in trees(_pieces(figures))]


def _whispers(figures: list[Figure], sheet: Sheet) -> Iterator[Entry]:
    usual, lines = (sheet.size + 1) // 2, _lines(figures, sheet)
    for gap in sheet.numbers("at least #", "# or (?:more|greater)", "minimum (?:difference )?of #") or [usual]:
        yield {"whispers": lines if gap == usual else [{"line": line, "difference": gap} for line in lines]}


def _sum_lines(figures: list[Figure], sheet: Sheet) -> Iterator[Entry]:
    for total in sheet.numbers("(?:sum|add|total)[a-z ]{0,12} #", "#.(?:sum.)?line"):
        yield {"sum_lines": [{"line": line, "sum": total} for line in _lines(figures, sheet)]}


def _region_sums(figures: list[Figure], sheet: Sheet) -> Iterator[Entry]:
    """A line with branches is no `region_sum_lines`, but its stretches are still groups with one sum."""
    lines = joined(_pieces(figures))
    branched = trees(lines)
    if len(branched) < len(lines):
        yield {"equal_sums": [_stretches(tree, sheet) for tree in branched]}
    yield from _as("region_sum_lines", _lines, _each())(figures, sheet)


def _stretches(tree: list[Path], sheet: Sheet) -> list[str]:
    steps = {step for line in tree for step in pairwise(line) if sheet.box_of(step[0]) == sheet.box_of(step[1])}
    groups = merged(zip(cells_of(tree)), lambda one, other: {one + other, other + one} & steps)
    return [cell_names(cells_of(group)) for group in groups]


def _from_bulbs(lines: list[Path], is_bulb: Callable[[Cell], object], *, either_way: bool) -> list[Path]:
    """Each line from its bulb. A branch, or a further piece, is led back along the line that it leaves."""
    paths: list[Path] = []
    while lines:
        directions = (1, -1) if either_way else (1,)
        ways = [(line, line[::direction]) for line in lines for direction in directions]
        rooted = ((line, way) for line, way in ways if is_bulb(way[0]))
        led = ((line, stem[: stem.index(way[0])] + way) for line, way in ways for stem in paths if way[0] in stem)
        found = next(rooted, None) or next(led, None)
        if not found:
            raise PuzzleError(f"the one at {lines[0][0]} starts at no circle")
        used, path = found
        lines = [line for line in lines if line != used]
        paths.append(path)
    return paths


def _thermometers(figures: list[Figure], sheet: Sheet) -> list[Json]:
    def is_bulb(cell: Cell) -> Figure | None:
        return sheet.take("circles", cell)

    parts = [part for line in joined(_pieces(figures)) for part in cut(line, is_bulb)]
    return list(map(cell_names, _from_bulbs(parts, is_bulb, either_way=True)))


def _arrows(figures: list[Figure], sheet: Sheet) -> list[Json]:
    def bulb(cell: Cell) -> Path:
        figure = sheet.take("pills", cell) or sheet.take("circles", cell)
        return figure.cells if figure else ()

    paths = _from_bulbs(_pieces(figures), bulb, either_way=False)
    return [{"circle": cell_names(bulb(path[0])), "line": cell_names(path[1:])} for path in paths]


def _between(form: str) -> Clues:
    def clues(figures: list[Figure], sheet: Sheet) -> list[Json]:
        parts = [part for line in _pieces(figures) for part in cut(line, lambda cell: sheet.take(form, cell))]
        whole = [part for part in parts if sheet.take(form, part[0]) and sheet.take(form, part[-1])]
        rest = joined(part for part in parts if part not in whole)
        whole += [part for line in rest for part in cut(line, lambda cell: sheet.take(form, cell))]
        bare = [end for line in whole for end in (line[0], line[-1]) if not sheet.take(form, end)]
        if bare:
            raise PuzzleError(f"the end at {bare[0]} has no {form[:-1]}")
        return list(map(cell_names, whole))

    return clues


def _zippers(figures: list[Figure], sheet: Sheet) -> list[Json]:
    for line in joined(_pieces(figures)):
        for form in ("circles", "diamonds", "dots", "diamonds on edges"):
            sheet.take(form, line[len(line) // 2], line[(len(line) - 1) // 2])
    return _lines(figures, sheet)


def _little_killers(figures: list[Figure], sheet: Sheet) -> list[Json]:
    numbers = [(cells[0], way, sheet.take("outside numbers", cells[0])) for cells, way in figures]
    return [
        {"from": str(cell), "direction": way, "sum": number.text if number else ""} for cell, way, number in numbers
    ]


def _sandwiches(figures: list[Figure], sheet: Sheet) -> list[Json]:
    places = ((cells[0], text) for cells, text in figures)
    return [
        {"line": f"r{cell.row}" if 0 < cell.row <= sheet.size else f"c{cell.col}", "sum": text} for cell, text in places
    ]


def _numbered_rooms(figures: list[Figure], sheet: Sheet) -> Iterator[Entry]:
    sides: Entry = {}
    for cells, text in figures:
        add_numbered_room(sides, str(cells[0]), text, sheet.size)
    yield sides


def _quadruples(figures: list[Figure], sheet: Sheet) -> list[Json]:
    digits: dict[Path, list[str]] = defaultdict(list)
    for cells, text in figures:
        sheet.take("circles on corners", *cells)
        digits[cells] += re.findall(r"[^,\s]", text)
    return [{"cells": cell_names(cells), "digits": listed} for cells, listed in digits.items()]


def _inequalities(figures: list[Figure], sheet: Sheet) -> list[Json]:
    return [cell_names(cells[::-1] if sign in LOWER_FIRST else cells) for cells, sign in figures]


def _on_squares(figures: list[Figure], sheet: Sheet) -> list[Json]:
    cells = cells_of(_pieces(figures))
    for cell in cells:
        sheet.take("squares", cell)
    return list(map(str, cells))


def _areas(figures: list[Figure], sheet: Sheet) -> list[Json]:
    return [cell_names(cells_in(area)) for area in components(sum(cell.bit for cell in cells_of(_pieces(figures))))]


def _all(figures: list[Figure], sheet: Sheet) -> list[Json]:
    return [cell_names(cells_of(_pieces(figures)))]


def _clones(figures: list[Figure], sheet: Sheet) -> list[Json]:
    return [{"cells": cells, "copy": copy} for cells, copy in pairwise(_areas(figures, sheet))]


def _line(name: str, words: str, key: str, *ways: Clues) -> Meaning:
    return Meaning(name, "lines", words, _as(key, *(ways or (_lines, _each()))))


def _mark(name: str, form: str, words: str, key: str, *ways: Clues) -> Meaning:
    return Meaning(name, form, words, _as(key, *(ways or (_each(),))))


_XV = _each(lambda cells, text: {"cells": cells, "sum": {"X": 10, "V": 5}.get(text.upper(), 0)})
_X_SUM = _each(lambda cell, text: {"from": cell, "sum": text})
_SKYSCRAPER = _each(lambda cell, text: {"from": cell, "count": text})
_RANK = _each(lambda cell, text: {"from": cell, "rank": text})
_LOWER, _HIGHER = "minimum|(less|lower|smaller) than", "maximum|fortress|(greater|higher|larger|bigger) than"

# Those that take in other figures come first.
MEANINGS = [
    _line("thermometer", "thermo|bulb", "thermometers", _thermometers),
    _line("slow thermometer", "slow|stay the same", "slow_thermometers", _thermometers),
    _line("between line", "between", "between_lines", _between("circles")),
    _line("double arrow", "double.arrow|sum.{0,60}circles at", "double_arrows", _between("circles")),
    _line("lockout line", "lock.?out", "lockout_lines", _between("diamonds")),
    _line("zipper", "zipper|equal distance|equidistant", "zippers", _zippers),
    _mark("arrow", "arrows", "arrow", "arrows", _arrows),
    _mark("little killer", "outside arrows", "diagonal|little killer", "little_killers", _little_killers),
    _line("renban", "renban|consecutive.{0,60}order|set of.{0,30}consecutive", "renbans", _trees, _each()),
    Meaning("whisper", "lines", "whisper|differ.{0,30}(at least|or more|or greater)", _whispers),
    Meaning("region sum line", "lines", "region.sum|(same|equal) (sum|total)|segment", _region_sums),
    Meaning("sum line", "lines", "(ten|10|sum).line|(divided|split|broken).{0,60}(sum|add)", _sum_lines),
    _line("palindrome", "palindrom|reads? the same", "palindromes"),
    _line("entropic line", "entrop|low digit.{0,80}high digit", "entropic_lines"),
    _line("modular line", r"modul|\bmod\b", "modular_lines"),
    _line("parity line", "parity|alternat|odd and.{0,6}even|even and.{0,6}odd", "parity_lines"),
    _line("nabner", "nabner", "nabners", _trees, _each()),
    _mark("diagonal", "diagonals", "diagonal", "diagonals", _each(lambda cells, text: text)),
    _mark("killer cage", "cages", "cage|killer", "cages", _valued("sum")),
    _mark("consecutive", "dots", "consecutive|kropki|differ|1 greater", "white_dots", _valued("difference")),
    _mark("double", "dots", "ratio|double|twice|kropki|half", "black_dots", _valued("ratio")),
    _mark("xv", "letters on edges", r"\b(x|v|xv)s?\b", "xv", _XV),
    _mark(
        "inequality", "signs on edges", f"inequalit|points (at|to)|{_LOWER}|{_HIGHER}", "inequalities", _inequalities
    ),
    _mark("quadruple", "numbers on corners", "quad|surround|(four|4) cells", "quadruples", _quadruples),
    Meaning("minimum", "inward chevrons", _LOWER, _as("minimum", _on_squares)),
    Meaning("maximum", "outward chevrons", _HIGHER, _as("maximum", _on_squares)),
    _mark("minimum", "squares", _LOWER, "minimum"),
    _mark("maximum", "squares", _HIGHER, "maximum"),
    _mark("odd", "circles", r"\bodd", "odd"),
    _mark("counting circles", "circles", "counting circle|(many|number of) circles", "counting_circles", _all),
    _mark("even", "squares", r"\beven", "even"),
    _mark("extra region", "squares", "extra.region|windoku", "extra_regions", _all, _areas),
    _mark("clone", "squares", "clone", "clones", _clones),
    _mark("column indexer", "squares", "index|indicates the column", "column_indexers"),
    _mark("row indexer", "squares", "index|indicates the row", "row_indexers"),
    _mark("sandwich", "outside numbers", "sandwich|between (the )?1 and", "sandwiches", _sandwiches),
    _mark("x-sum", "outside numbers", "x.sum|first [xn] ", "x_sums", _X_SUM),
    _mark("skyscraper", "outside numbers", "skyscraper", "skyscrapers", _SKYSCRAPER),
    _mark("full rank", "outside numbers", "rank", "full_ranks", _RANK),
    Meaning("numbered room", "outside numbers", "numbered.room|[nx].?th (cell|position)", _numbered_rooms),
]

_ALL_GIVEN = r"(?<!not )\ball (possible |such )?{}.{{0,20}} are (given|shown|marked)"
TOLD = {
    "anti_knight": "knight",
    "anti_king": r"\bking'?s? move|anti.?king",
    "disjoint_groups": "disjoint|same position",
    "non_consecutive": r"non.?consecutive (sudoku|rule)|cells? (can|may|must) ?not .{0,20}consecutive|"
    + _ALL_GIVEN.format("(white )?dots"),
    "all_black_dots": _ALL_GIVEN.format("(black )?dots"),
    "all_xv": _ALL_GIVEN.format("(x|v)"),
}
"""Rules that have no drawing, with the words that may tell of them."""
