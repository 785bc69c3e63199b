"""What each kind of figure may mean, and the words in which a setter's rules say so."""

from collections.abc import Callable
from typing import NamedTuple

from deducer.basics.board import Cell
from deducer.errors import PuzzleError
from deducer.fields.base import cell_names
from deducer.model.variables import Json

from .figures import Figure, Figures

Path = tuple[Cell, ...]


class Sheet:
    """All the figures, for a meaning that takes in others: a thermometer its bulb, an outside arrow its number."""

    def __init__(self, figures: Figures) -> None:
        self.figures = figures
        self.taken: set[tuple[str, Figure]] = set()

    def take(self, form: str, cell: Cell) -> Figure | None:
        near = (f for kind, figures in self.figures.items() if kind.form == form for f in figures if f.cells == (cell,))
        if figure := next(near, None):
            self.taken.add((form, figure))
        return figure


class Meaning(NamedTuple):
    name: str
    form: str
    words: str
    """A pattern."""
    key: str
    clues: Callable[[list[Figure], Sheet], list[Json]]


def _each(clue: Callable[[str, str], Json] = lambda cells, text: cells) -> Callable[[list[Figure], Sheet], list[Json]]:
    return lambda figures, _: [clue(cell_names(figure.cells), figure.text) for figure in figures]


def _from_circles(figures: list[Figure], sheet: Sheet, *, either_way: bool) -> list[Path]:
    """Each line from its circle. A branch is led back along the line that it leaves."""
    paths: list[Path] = []
    branches = []
    for line, _ in figures:
        ways = (line, line[::-1]) if either_way else (line,)
        if way := next((way for way in ways if sheet.take("circles", way[0])), None):
            paths.append(way)
        else:
            branches.append(line)
    for line in branches:
        if not (stem := next((path for path in paths if line[0] in path), None)):
            raise PuzzleError(f"the one at {line[0]} starts at no circle")
        paths.append(stem[: stem.index(line[0])] + line)
    return paths


def _thermometers(figures: list[Figure], sheet: Sheet) -> list[Json]:
    return list(map(cell_names, _from_circles(figures, sheet, either_way=True)))


def _arrows(figures: list[Figure], sheet: Sheet) -> list[Json]:
    paths = _from_circles(figures, sheet, either_way=False)
    return [{"circle": str(path[0]), "line": cell_names(path[1:])} for path in paths]


def _between_circles(figures: list[Figure], sheet: Sheet) -> list[Json]:
    if bare := [end for line, _ in figures for end in (line[0], line[-1]) if not sheet.take("circles", end)]:
        raise PuzzleError(f"the end at {bare[0]} has no circle")
    return _each()(figures, sheet)


def _zippers(figures: list[Figure], sheet: Sheet) -> list[Json]:
    for line, _ in figures:
        sheet.take("circles", line[len(line) // 2])
    return _each()(figures, sheet)


def _little_killers(figures: list[Figure], sheet: Sheet) -> list[Json]:
    numbers = [(cells[0], way, sheet.take("outside numbers", cells[0])) for cells, way in figures]
    return [
        {"from": str(cell), "direction": way, "sum": number.text if number else ""} for cell, way, number in numbers
    ]


def _sandwiches(figures: list[Figure], sheet: Sheet) -> list[Json]:
    places = ((cells[0], text) for cells, text in figures)
    return [{"line": f"c{cell.col}" if cell.row == 0 else f"r{cell.row}", "sum": text} for cell, text in places]


def _line(name: str, words: str, key: str) -> Meaning:
    return Meaning(name, "lines", words, key, _each())


_CAGE = _each(lambda cells, text: {"cells": cells} | ({"sum": text} if text else {}))
_XV = _each(lambda cells, text: {"cells": cells, "sum": {"X": 10, "V": 5}.get(text.upper(), 0)})
_QUADRUPLE = _each(lambda cells, text: {"cells": cells, "digits": [digit for digit in text if digit not in ", \n"]})
_X_SUM = _each(lambda cell, text: {"from": cell, "sum": text})
_SKYSCRAPER = _each(lambda cell, text: {"from": cell, "count": text})

# Those that take in other figures come first.
MEANINGS = [
    Meaning("thermometer", "lines", "thermo|bulb", "thermometers", _thermometers),
    Meaning("slow thermometer", "lines", "slow|stay the same", "slow_thermometers", _thermometers),
    Meaning("between line", "lines", "between", "between_lines", _between_circles),
    Meaning("double arrow", "lines", "double.arrow", "double_arrows", _between_circles),
    Meaning("zipper", "lines", "zipper|equal distance", "zippers", _zippers),
    Meaning("arrow", "arrows", "arrow", "arrows", _arrows),
    Meaning("little killer", "outside arrows", "diagonal|little killer", "little_killers", _little_killers),
    _line("renban", "renban|consecutive.{0,60}order|set of.{0,30}consecutive", "renbans"),
    _line("whisper", "whisper|differ.{0,30}(at least|or more)", "whispers"),
    _line("region sum line", "region sum|(same|equal) (sum|total)|segment", "region_sum_lines"),
    _line("palindrome", "palindrom|reads? the same", "palindromes"),
    _line("entropic line", "entrop", "entropic_lines"),
    _line("modular line", "modul", "modular_lines"),
    _line("parity line", "parity|alternat", "parity_lines"),
    _line("nabner", "nabner", "nabners"),
    Meaning("diagonal", "diagonals", "diagonal", "diagonals", _each(lambda cells, text: text)),
    Meaning("killer cage", "cages", "cage", "cages", _CAGE),
    Meaning("consecutive", "dots", "consecutive|kropki|differ|1 greater", "white_dots", _each()),
    Meaning("double", "dots", "ratio|double|twice|kropki|half", "black_dots", _each()),
    Meaning("xv", "letters on edges", r"\b(x|v|xv)s?\b", "xv", _XV),
    Meaning("quadruple", "numbers on corners", "quad|surround|four cells", "quadruples", _QUADRUPLE),
    Meaning("odd", "circles", r"\bodd", "odd", _each()),
    Meaning("even", "squares", r"\beven", "even", _each()),
    Meaning(
        "counting circles",
        "circles",
        "counting circle|(how many|number of) circles",
        "counting_circles",
        lambda figures, _: [cell_names([figure.cells[0] for figure in figures])],
    ),
    Meaning("sandwich", "outside numbers", "sandwich", "sandwiches", _sandwiches),
    Meaning("x-sum", "outside numbers", "x.sum|first [xn] ", "x_sums", _X_SUM),
    Meaning("skyscraper", "outside numbers", "skyscraper", "skyscrapers", _SKYSCRAPER),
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
