"""Planting a chaos construction: regions trade cells until they are well mixed, and then the digits are filled in."""

from collections.abc import Iterator

from deducer.basics.board import Board, Cell, beside, cells_in, components
from deducer.fields.base import cell_names
from deducer.fields.grid import Grid
from deducer.fields.rows import filled_cells
from deducer.puzzle import Puzzle
from deducer.rules.regions.division import WALLS
from deducer.workbench.cover import latin_square
from deducer.workbench.recipe import Offer, PlantingOptions, Recipe, Solution, missing_digits

from . import SIZE

SIZES = range(SIZE.low, SIZE.high + 1)
_TRADES_A_CELL = 60


def _plant(planting: PlantingOptions) -> Puzzle | None:
    regions = _mixed(planting)
    if not (digits := latin_square(planting, regions)):
        return None
    grid = Grid.of(planting.size, planting.size, digits.get)
    return Puzzle.from_dict(
        {"genre": "chaos-construction", "size": planting.size, "grid": str(grid), "walls": list(walls(regions))}
    )


def _mixed(planting: PlantingOptions) -> dict[Cell, int]:
    board = Board(planting.size, planting.size)
    areas = [sum(cell.bit for cell in board.row(row + 1)) for row in range(planting.size)]
    for _ in range(_TRADES_A_CELL * len(board.cells)):
        one, other = planting.chance.sample(range(planting.size), 2)
        if given := cells_in(areas[one] & beside(areas[other])):
            taken = cells_in(areas[other] & beside(areas[one]))
            trade = planting.chance.choice(given).bit | planting.chance.choice(taken).bit
            if all(next(components(area)) == area for area in (areas[one] ^ trade, areas[other] ^ trade)):
                areas[one] ^= trade
                areas[other] ^= trade
    return {cell: number for number, area in enumerate(areas) for cell in cells_in(area)}


def walls(regions: dict[Cell, int]) -> Iterator[str]:
    """Every border between regions, as a file gives it."""
    for cell in sorted(regions):
        for other in cells_in(beside(cell.bit)):
            if cell < other and other in regions and regions[other] != regions[cell]:
                yield cell_names([cell, other])


def digits_and_walls(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    drawn = WALLS.write(puzzle[WALLS])
    borders = walls(dict(filled_cells(puzzle.model.board, solution["regions"])))
    return [*missing_digits(puzzle, solution), *(((WALLS.key, wall),) for wall in borders if wall not in drawn)]


RECIPE = Recipe(name="chaos-construction", plant=_plant, sizes=SIZES, usual_size=6, offers=digits_and_walls)
