"""Planting a Twin Rooms: a Latin square is cut into regions whose repeated digits can all be pointed at."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice, product

from deducer.kit import Board, Cell, Cells, Grid, Puzzle, beside, cells_in
from deducer.kit.bits import mask_of, span, union
from deducer.kit.board import first_cell
from deducer.kit.fields import filled_cells
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution
from deducer.kit.solving import covers, latin_square, solutions_of

from ..chaos_construction.generate import SIZES, digits_and_walls, numbered, walls
from . import SIDES
from .stretched import stretched, with_few_givens

_DIVISIONS_COMPARED = 30
_ENOUGH_TWINS = 9
_LARGEST_PURE = 6
"""Up to this size, it pays to wait for a planting that its outside clues alone make unique."""
_SQUARES_TRIED = 60

Digits = Mapping[Cell, int]


def _plant(planting: PlantingOptions) -> Puzzle | None:
    if planting.size > _LARGEST_PURE and not planting.symmetry:
        return _plant_large(planting)
    for _ in range(_SQUARES_TRIED):
        digits = latin_square(planting)
        for twins, areas in _divisions(digits, mask_of(_targets(digits, planting.size).values()), planting):
            pure = _pure(digits, twins, planting)
            if pure and (planting.symmetry or len(solutions_of(pure, planting.clock, 2)) == 1):
                return _filled(pure, digits, areas)
    return None


def _plant_large(planting: PlantingOptions) -> Puzzle | None:
    found = stretched(planting)
    if not found:
        return None
    digits, areas, twins = found
    pure = _pure(digits, twins, planting)
    if pure and planting.needs_easy_steps:
        return _filled(pure, digits, areas)
    return pure and with_few_givens(pure, digits, numbered(areas), planting)


def _filled(pure: Puzzle, digits: Digits, areas: list[Cells]) -> Puzzle:
    grid = Grid.of(len(areas), len(areas), digits.get)
    return pure.with_keys(grid=str(grid), walls=list(walls(numbered(areas))))


def _divisions(digits: Digits, pointable: Cells, planting: PlantingOptions) -> Iterator[tuple[Cells, list[Cells]]]:
    """Sets of many twins, each with the one division that was found for it, which will then need no walls."""
    regions = dict(_regions(digits, pointable, planting))
    # As an item, a twin digit is negative, so that it is not taken for a cell.
    pieces = {area: {*cells_in(area), *(-digits[cell] for cell in cells_in(twins))} for area, twins in regions.items()}
    found: dict[Cells, list[list[Cells]]] = defaultdict(list)
    for areas in islice(covers(digits, pieces, planting), _DIVISIONS_COMPARED):
        found[union(regions[area] for area in areas)].append(areas)
    enough = min(_ENOUGH_TWINS, planting.size + (1 if planting.symmetry else 3))
    for twins in sorted(found, key=int.bit_count, reverse=True):
        areas, *other_divisions = found[twins]
        if not other_divisions and twins.bit_count() >= enough:
            yield twins, areas


def _targets(digits: Digits, size: int) -> dict[Cell, Cell]:
    """For each place outside the grid, the cell that a clue there would point at."""
    board = Board(size, size)
    targets = {}
    for side, number in product(SIDES, range(1, size + 1)):
        spot = side.outside(number, size)
        line = board.ray(spot, side.direction)
        first_digit = digits[line[0]]
        targets[spot] = line[first_digit - 1]
    return targets


def _regions(digits: Digits, pointable: Cells, planting: PlantingOptions) -> Iterator[tuple[Cells, Cells]]:
    """Each region that the rules allow, with its twins. One that is a whole row or column would be dull."""
    board = Board(planting.size, planting.size)
    alike = {digit: mask_of(cell for cell in digits if digits[cell] == digit) for digit in set(digits.values())}
    lines = {mask_of(line(number + 1)) for line in (board.row, board.column) for number in range(planting.size)}

    def grown(area: Cells, twins: Cells, allowed: Cells) -> Iterator[tuple[Cells, Cells]]:
        if area.bit_count() == planting.size:
            if area not in lines:
                yield area, twins
            return
        while front := beside(area) & allowed:
            cell = first_cell(front)
            allowed ^= cell.bit
            same = (area | cell.bit) & alike[digits[cell]]
            if same == cell.bit:
                yield from grown(area | cell.bit, twins, allowed)
            elif not same & ~pointable and not twins & ~same:
                yield from grown(area | cell.bit, same, allowed)

    for cell in board.cells:
        planting.clock.check()
        later_cells = board.all & ~span(0, cell)
        yield from grown(cell.bit, 0, later_cells)


def _spots(twins: Cells, targets: Mapping[Cell, Cell], planting: PlantingOptions) -> list[Cell]:
    """Places for clues that have the symmetry, and point at each twin once."""
    orbits = {}
    for spot in targets:
        orbit = planting.symmetry.orbit(spot, planting.size)
        its_targets = [targets[each] for each in orbit]
        if (mask_of(its_targets) & twins).bit_count() == len(orbit):
            orbits[orbit] = its_targets
    return [spot for orbit in next(covers(cells_in(twins), orbits, planting), []) for spot in orbit]


def _pure(digits: Digits, twins: Cells, planting: PlantingOptions) -> Puzzle | None:
    """With outside clues alone. None if they cannot have the symmetry."""
    size, targets = planting.size, _targets(digits, planting.size)
    clues = {spot: digits[targets[spot]] for spot in _spots(twins, targets, planting)}
    if not clues:
        return None
    sides = {side: [clues.get(side.outside(number + 1, size)) for number in range(size)] for side in SIDES}
    keys = {side.key: side.write(tuple(entries)) for side, entries in sides.items() if any(entries)}
    return Puzzle.from_dict({"genre": "twin-rooms", "size": size, **keys})


def _offers(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    size, digits = puzzle.model.board.rows, dict(filled_cells(puzzle.model.board, solution["digits"]))
    targets = _targets(digits, size)
    numbers: list[Offer] = [
        ((side.name(number), digits[targets[side.outside(number, size)]]),)
        for side in SIDES
        for number, entry in enumerate(puzzle[side], 1)
        if entry == "?"
    ]
    return numbers + digits_and_walls(puzzle, solution)


def _rank(name: str) -> int:
    """Walls go first and then givens, as the published puzzles have neither."""
    if name.startswith("wall"):
        return 0
    is_outside_clue = " " in name
    return 2 if is_outside_clue else 1


RECIPE = Recipe(name="twin-rooms", plant=_plant, sizes=SIZES, usual_size=6, offers=_offers, rank=_rank)
