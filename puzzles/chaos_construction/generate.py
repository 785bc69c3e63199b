"""Planting a chaos construction: regions trade cells until they are well mixed, and then the digits are filled in."""

from collections.abc import Callable, Iterator

from deducer.kit import Board, Cell, Cells, Grid, Puzzle, beside, cell_names, cells_in
from deducer.kit.fields import filled_cells
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution, is_connected, latin_square, missing_digits
from deducer.kit.regions import WALLS

from . import SIZE

SIZES = range(SIZE.low, SIZE.high + 1)
_TRADES_A_CELL = 60


def _plant(planting: PlantingOptions) -> Puzzle | None:
    regions = _mixed(planting)
    digits = latin_square(planting, regions)
    if not digits:
        return None
    grid = Grid.of(planting.size, planting.size, digits.get)
    return Puzzle.from_dict(
        {"genre": "chaos-construction", "size": planting.size, "grid": str(grid), "walls": list(walls(regions))}
    )


def _mixed(planting: PlantingOptions) -> dict[Cell, int]:
    board = Board(planting.size, planting.size)
    rows = [sum(cell.bit for cell in board.row(row + 1)) for row in range(planting.size)]
    return numbered(traded(rows, planting, _TRADES_A_CELL))


def traded(
    areas: list[Cells], planting: PlantingOptions, trades_a_cell: int, worth: Callable[[Cells], int] = lambda area: 0
) -> list[Cells]:
    """Mixed by trading cells. Each point of worth that a trade loses makes it a third as likely."""
    chance = planting.chance
    for _ in range(trades_a_cell * planting.size**2):
        one, other = chance.sample(range(planting.size), 2)
        if not areas[one] & beside(areas[other]):
            continue
        given = chance.choice(cells_in(areas[one] & beside(areas[other])))
        taken = chance.choice(cells_in(areas[other] & beside(areas[one])))
        trade = given.bit | taken.bit
        pair = areas[one] ^ trade, areas[other] ^ trade
        if all(map(is_connected, pair)):
            loss = worth(areas[one]) + worth(areas[other]) - sum(map(worth, pair))
            if loss <= 0 or chance.randrange(3**loss) == 0:
                areas[one], areas[other] = pair
    return areas


def numbered(areas: list[Cells]) -> dict[Cell, int]:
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
