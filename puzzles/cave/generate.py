"""Planting a cave: thin inlets of water wind in from the border."""

from collections.abc import Iterator
from itertools import takewhile

from deducer.kit import SIGHT_GRID, Board, Cell, Cells, Grid, Puzzle, around, beside, cells_in
from deducer.kit.board import DIAGONALS, DIRECTIONS, shift
from deducer.kit.fields import filled_cells
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution, is_connected

SIZES = range(4, 31)
_WATER_PERCENT = (36, 44)
_SYMMETRIC_CLUE_PERCENT = 36


def planted(genre: str, planting: PlantingOptions, oasis: Cells = 0) -> Puzzle:
    board = Board(planting.size, planting.size)
    land = _carved(board, planting, oasis)
    grid = Grid.of(planting.size, planting.size, lambda cell: _seen(board, land, cell) if land & cell.bit else None)
    return Puzzle.from_dict({"genre": genre, "grid": str(grid)})


def _carved(board: Board, planting: PlantingOptions, oasis: Cells) -> Cells:
    land = board.all & ~oasis
    dry = around(oasis) | _symmetric_sites(board, planting, oasis)
    for _ in range(len(board.cells) * planting.chance.randint(*_WATER_PERCENT) // 100):
        planting.clock.check()
        cells = list(_floodable(board, land, dry, board.all & ~land & ~oasis))
        if not cells:
            break
        # Water goes where the land is widest, and seldom thickens other water.
        weights = [(around(cell.bit) & land).bit_count() ** 3 * _seen(board, land, cell) for cell in cells]
        land ^= planting.chance.sample(cells, 1, counts=weights)[0].bit
    return land


def _floodable(board: Board, land: Cells, dry: Cells, sea: Cells) -> Iterator[Cell]:
    for cell in cells_in(land & ~dry & (board.border | beside(sea))):
        rest = land ^ cell.bit
        # Water that meets only at a corner would shut land in.
        corners = (shift(cell.bit, way) & sea for way in DIAGONALS)
        meets_at_a_corner = any(corner and not beside(corner) & beside(cell.bit) & sea for corner in corners)
        if rest and not meets_at_a_corner and is_connected(rest):
            yield cell


def _symmetric_sites(board: Board, planting: PlantingOptions, oasis: Cells) -> Cells:
    """Cells kept as land, so that enough clues have an image."""
    sites = 0
    if planting.symmetry:
        for cell in planting.chance.sample(board.cells, len(board.cells)):
            orbit = sum(image.bit for image in planting.symmetry.orbit(cell, planting.size))
            if not orbit & oasis and 100 * sites.bit_count() < _SYMMETRIC_CLUE_PERCENT * len(board.cells):
                sites |= orbit
    return sites


def _seen(board: Board, land: Cells, cell: Cell) -> int:
    arms = (takewhile(lambda other: other.bit & land, board.ray(cell, way)) for way in DIRECTIONS)
    return 1 + sum(len(list(arm)) for arm in arms)


def counts(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    """A number for each land cell that has none."""
    board, numbered = puzzle.model.board, puzzle[SIGHT_GRID].numbers()
    land = sum(cell.bit for cell, terrain in filled_cells(board, solution["terrain"]) if terrain == "land")
    return [((str(cell), _seen(board, land, cell)),) for cell in cells_in(land) if cell not in numbered]


RECIPE = Recipe(
    name="cave", plant=lambda planting: planted("cave", planting), sizes=SIZES, usual_size=10, offers=counts
)
