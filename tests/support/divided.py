"""Every Latin square and every division of a 4x4 board, found without the package, for tests to hold it against."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations, product

from deducer.basics.bits import mask_of
from deducer.basics.board import cell_at
from deducer.model.state import State
from deducer.rules.digits.layer import Digits
from deducer.rules.regions.division import Division

SIZE = 4
CELLS = [cell_at(row, col) for row, col in product(range(1, SIZE + 1), repeat=2)]
LINES = {
    (side, number): [cell for cell in CELLS if getattr(cell, axis) == number][::way]
    for side, axis, way in (("top", "col", 1), ("bottom", "col", -1), ("left", "row", 1), ("right", "row", -1))
    for number in range(1, SIZE + 1)
}


def is_connected(cells):
    found, rest = [cells[0]], set(cells[1:])
    for cell in found:
        found += (near := [other for other in rest if cell.distance(other) == 1])
        rest -= set(near)
    return not rest


@cache
def squares():
    grids = [[]]
    for _ in range(SIZE):
        rows = list(permutations(range(1, SIZE + 1)))
        grids = [[*grid, row] for grid in grids for row in rows if all(all(map(int.__ne__, row, old)) for old in grid)]
    return [{cell: grid[cell.row - 1][cell.col - 1] for cell in CELLS} for grid in grids]


@cache
def divisions(cells=tuple(CELLS)):
    if not cells:
        return [[]]
    regions = [region for rest in combinations(cells[1:], SIZE - 1) if is_connected(region := (cells[0], *rest))]
    return [[region, *rest] for region in regions for rest in divisions(tuple(c for c in cells if c not in region))]


def twins_of(square, division):
    """The twin cells, or None if the twin rules are broken."""
    repeats = [[n for n, copies in Counter(map(square.get, region)).items() if copies > 1] for region in division]
    digits = [digit for found in repeats for digit in found]
    if len(set(digits)) < len(digits) or any(found[1:] for found in repeats):
        return None
    return {cell for region, found in zip(division, repeats, strict=True) for cell in region if square[cell] in found}


def target(square, line):
    return LINES[line][square[LINES[line][0]] - 1]


def sides(clues):
    """The keys of a puzzle file."""
    numbers = range(1, SIZE + 1)
    return {side: " ".join(str(clues.get((side, n), ".")) for n in numbers) for side, _ in clues}


def filled(model, square=None, division=None):
    """A state with these digits and regions."""
    facts = [model.layer(Digits)[cell].is_(digit) for cell, digit in (square or {}).items()]
    if division:
        regions = next(answer for answer in model.answers if isinstance(answer, Division))
        areas = list(map(mask_of, division))
        facts += [var.is_(any(pair & area == pair for area in areas)) for pair, var in regions.pairs.items()]
    return State.blank(model).knowing(facts)
