"""What each kind of figure may mean, as keys of a puzzle. `phrases.toml` has the words for each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile, pairwise
from typing import NamedTuple

from deducer.kit import Cell, Json, PuzzleError, cell_names, cells_in
from deducer.kit.board import cell_at, components

from ..fpuzzles_rules import Entry, add_numbered_room
from .figures import LOWER_FIRST, Figure, Figures, Kind, slope_of
from .sheet import Sheet
from .statements import Statement
from .strokes import Path, cells_of, cut, from_bulbs, joined, merged, trees

Readings = Callable[[list[Figure], Sheet], Iterable[Entry]]
Clues = Callable[[list[Figure], Sheet], list[Json]]


class Meaning(NamedTuple):
    name: str
    form: str
    key: str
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
    for gap in sheet.numbers or [usual]:
        yield {"whispers": lines if gap == usual else [{"line": line, "difference": gap} for line in lines]}


def _sum_lines(figures: list[Figure], sheet: Sheet) -> Iterator[Entry]:
    for total in sheet.numbers:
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


def _thermometers(figures: list[Figure], sheet: Sheet) -> list[Json]:
    """Where there are bulbs of its own colour, another circle on it is no bulb, unless it has no other."""
    colour, pieces = sheet.kind.colour, _pieces(figures)
    own = sheet.marked("circles", [colour])
    bare = cells_of(piece for tree in trees(pieces) if own.isdisjoint(cells_of(tree)) for piece in tree)

    def is_bulb(cell: Cell) -> object:
        return (cell in own or cell in bare) and sheet.take("circles", cell, colour=colour)

    parts = [part for line in pieces for part in cut(line, is_bulb)]
    return list(map(cell_names, from_bulbs(parts, is_bulb, either_way=True)))


def _arrows(figures: list[Figure], sheet: Sheet) -> list[Json]:
    def bulb(cell: Cell) -> Path:
        figure = sheet.take("pills", cell) or sheet.take("circles", cell, colour="white")
        return figure.cells if figure else ()

    paths = from_bulbs(_pieces(figures), bulb, either_way=False)
    shafts = ((bulb(path[0]), path) for path in paths)
    return [
        {"circle": cell_names(circle), "line": cell_names(list(dropwhile(circle.__contains__, path)))}
        for circle, path in shafts
    ]


def _from_tips(figures: list[Figure], sheet: Sheet) -> list[Json]:
    shafts = (arrow["line"].split() for arrow in _arrows(figures, sheet))
    return [" ".join(reversed(shaft)) for shaft in shafts if len(shaft) > 1]


def _indexers(line: str) -> Clues:
    """The shading must be on the rows or columns that the text names, if it names any."""

    def clues(figures: list[Figure], sheet: Sheet) -> list[Json]:
        cells = cells_of(_pieces(figures))
        places = sorted({cell.row if line == "row" else cell.col for cell in cells})
        if sheet.numbers and (places != sheet.numbers or len(cells) != len(places) * sheet.size):
            raise PuzzleError(f"the text names other {line}s")
        return list(map(str, cells))

    return clues


def _cages(figures: list[Figure], sheet: Sheet) -> Iterator[Entry]:
    """The text may give one sum for them all."""
    total = "".join(map(str, sheet.numbers))
    if not total or all(figure.text in ("", total) for figure in figures):
        yield {"cages": _valued("sum")([figure._replace(text=figure.text or total) for figure in figures], sheet)}


def _diagonals(figures: list[Figure], sheet: Sheet) -> list[Json]:
    """Those that are drawn from centre to centre."""
    slopes = [slope_of(line, sheet.size) for line in joined(_pieces(figures))]
    if not all(slopes):
        raise PuzzleError("a line is no long diagonal")
    return list(dict.fromkeys(slopes))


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


def _uncut(figures: list[Figure], sheet: Sheet) -> list[Json]:
    """A line between circles may run through the circle of an arrow."""
    if not all(sheet.take("circles", line[end]) for line in _pieces(figures) for end in (0, -1)):
        return _between("circles")(figures, sheet)
    return _each()(figures, sheet)


def _zippers(figures: list[Figure], sheet: Sheet) -> list[Json]:
    for line in joined(_pieces(figures)):
        for form in ("circles", "diamonds", "dots", "diamonds on edges"):
            sheet.take(form, line[len(line) // 2], line[(len(line) - 1) // 2])
    return _lines(figures, sheet)


def _little_killers(figures: list[Figure], sheet: Sheet) -> list[Json]:
    numbers = [(cells[0], way, sheet.take("outside numbers", cells[0])) for cells, way, _ in figures]
    return [
        {"from": str(cell), "direction": way, "sum": number.text if number else ""} for cell, way, number in numbers
    ]


def _sandwiches(figures: list[Figure], sheet: Sheet) -> list[Json]:
    places = ((cells[0], text) for cells, text, _ in figures)
    return [
        {"line": f"r{cell.row}" if 0 < cell.row <= sheet.size else f"c{cell.col}", "sum": text} for cell, text in places
    ]


def _numbered_rooms(figures: list[Figure], sheet: Sheet) -> Iterator[Entry]:
    sides: Entry = {}
    for cells, text, _ in figures:
        add_numbered_room(sides, str(cells[0]), text, sheet.size)
    yield sides


def _quadruples(figures: list[Figure], sheet: Sheet) -> list[Json]:
    digits: dict[Path, list[str]] = defaultdict(list)
    for cells, text, _ in figures:
        sheet.take("circles on corners", *cells)
        digits[cells] += re.findall(r"[^,\s]", text)
    return [{"cells": cell_names(cells), "digits": listed} for cells, listed in digits.items()]


def _inequalities(figures: list[Figure], sheet: Sheet) -> list[Json]:
    return [cell_names(cells[::-1] if sign in LOWER_FIRST else cells) for cells, sign, _ in figures]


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


def _line(name: str, key: str, *ways: Clues) -> Meaning:
    return Meaning(name, "lines", key, _as(key, *(ways or (_lines, _each()))))


def _mark(name: str, form: str, key: str, *ways: Clues) -> Meaning:
    return Meaning(name, form, key, _as(key, *(ways or (_each(),))))


_XV = _each(lambda cells, text: {"cells": cells, "sum": {"X": 10, "V": 5}.get(text.upper(), 0)})
_X_SUM = _each(lambda cell, text: {"from": cell, "sum": text})
_SKYSCRAPER = _each(lambda cell, text: {"from": cell, "count": text})
_RANK = _each(lambda cell, text: {"from": cell, "rank": text})

# Those that take in other figures come first.
MEANINGS = [
    _line("thermometer", "thermometers", _thermometers),
    _line("slow thermometer", "slow_thermometers", _thermometers),
    _line("between line", "between_lines", _between("circles"), _uncut),
    _line("double arrow", "double_arrows", _between("circles")),
    _line("lockout line", "lockout_lines", _between("diamonds")),
    _line("zipper", "zippers", _zippers),
    _mark("arrow", "arrows", "arrows", _arrows),
    _mark("thermometer from the tip", "arrows", "thermometers", _from_tips),
    _mark("little killer", "outside arrows", "little_killers", _little_killers),
    _line("renban", "renbans", _trees, _lines, _each()),
    Meaning("whisper", "lines", "whispers", _whispers),
    Meaning("region sum line", "lines", "region_sum_lines", _region_sums),
    Meaning("sum line", "lines", "sum_lines", _sum_lines),
    _line("palindrome", "palindromes"),
    _line("entropic line", "entropic_lines"),
    _line("modular line", "modular_lines"),
    _line("parity line", "parity_lines"),
    _line("nabner", "nabners", _trees, _lines, _each()),
    _line("extra region", "extra_regions", _trees, _lines, _each()),
    _line("diagonal", "diagonals", _diagonals),
    _mark("diagonal", "diagonals", "diagonals", _each(lambda cells, text: text)),
    Meaning("killer cage", "cages", "cages", _cages),
    _mark("consecutive", "dots", "white_dots", _valued("difference")),
    _mark("double", "dots", "black_dots", _valued("ratio")),
    _mark("xv", "letters on edges", "xv", _XV),
    _mark("inequality", "signs on edges", "inequalities", _inequalities),
    _mark("quadruple", "numbers on corners", "quadruples", _quadruples),
    _mark("minimum", "inward chevrons", "minimum", _on_squares),
    _mark("maximum", "outward chevrons", "maximum", _on_squares),
    _mark("minimum", "squares", "minimum"),
    _mark("maximum", "squares", "maximum"),
    _mark("odd", "circles", "odd"),
    _mark("counting circles", "circles", "counting_circles", _all),
    _mark("even", "squares", "even"),
    _mark("extra region", "squares", "extra_regions", _all, _areas),
    _mark("clone", "squares", "clones", _clones),
    _mark("column indexer", "squares", "column_indexers", _indexers("column")),
    _mark("row indexer", "squares", "row_indexers", _indexers("row")),
    _mark("column indexer", "named columns", "column_indexers"),
    _mark("row indexer", "named rows", "row_indexers"),
    _mark("sandwich", "outside numbers", "sandwiches", _sandwiches),
    _mark("x-sum", "outside numbers", "x_sums", _X_SUM),
    _mark("skyscraper", "outside numbers", "skyscrapers", _SKYSCRAPER),
    _mark("full rank", "outside numbers", "full_ranks", _RANK),
    Meaning("numbered room", "outside numbers", "top", _numbered_rooms),
]
KEYS = {meaning.name: meaning.key for meaning in MEANINGS}
UNDRAWN = (
    "anti_knight",
    "anti_king",
    "disjoint_groups",
    "non_consecutive",
    "all_black_dots",
    "all_xv",
    "all_x",
    "all_v",
)
"""The keys of the rules that have no drawing."""


def named_lines(statements: list[Statement], figures: Figures, data: Entry, size: int) -> Figures:
    """The rows and columns that a text makes indexers of, where no shading or key does."""
    if any(kind.form == "squares" and len(figures[kind]) >= size for kind in figures):
        return {}
    found: Figures = {}
    for line, order in (("column", -1), ("row", 1)):
        places = {n for statement in statements if f"{line} indexer" in statement.names for n in statement.numbers}
        if places and max(places) <= size and f"{line}_indexers" not in data:
            cells = (cell_at(*(place, along)[::order]) for place in sorted(places) for along in range(1, size + 1))
            found[Kind(f"named {line}s", "", "rules")] = [Figure((cell,)) for cell in cells]
    return found
