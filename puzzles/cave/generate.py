"""Planting a cave: thin inlets of water wind in from the border."""

from collections.abc import Iterator
from itertools import takewhile

from deducer.basics.board import DIAGONALS, DIRECTIONS, Board, Cell, Cells, around, beside, cells_in, flood, shift
from deducer.fields.grid import Grid
from deducer.fields.rows import filled_cells
from deducer.puzzle import Puzzle
from deducer.rules.shading.sightlines import SIGHT_GRID
from deducer.workbench.recipe import Offer, Plot, Recipe, Solution

SIZES = range(4, 31)
_WATER_PERCENT = (36, 44)
_SYMMETRIC_CLUE_PERCENT = 36


def planted(genre: str, plot: Plot, oasis: Cells = 0) -> Puzzle:
    board = Board(plot.size, plot.size)
    land = _carved(board, plot, oasis)
    grid = Grid.of(plot.size, plot.size, lambda cell: _seen(board, land, cell) if land & cell.bit else None)
    return Puzzle.from_dict({"genre": genre, "grid": str(grid)})


def _carved(board: Board, plot: Plot, oasis: Cells) -> Cells:
    land, dry = board.all & ~oasis, around(oasis) | _symmetric_sites(board, plot, oasis)
    for _ in range(len(board.cells) * plot.chance.randint(*_WATER_PERCENT) // 100):
        plot.clock.check()
        cells = list(_floodable(board, land, dry, board.all & ~land & ~oasis))
        if not cells:
            break
        # Water goes where the land is widest, and seldom thickens other water.
        weights = [(around(cell.bit) & land).bit_count() ** 3 * _seen(board, land, cell) for cell in cells]
        land ^= plot.chance.sample(cells, 1, counts=weights)[0].bit
    return land


def _floodable(board: Board, land: Cells, dry: Cells, sea: Cells) -> Iterator[Cell]:
    for cell in cells_in(land & ~dry & (board.border | beside(sea))):
        rest = land ^ cell.bit
        # Water that meets only at a corner would shut land in.
        corners = (shift(cell.bit, way) & sea for way in DIAGONALS)
        if not any(corner and not beside(corner) & beside(cell.bit) & sea for corner in corners) and (
            rest and flood(rest & -rest, rest) == rest
        ):
            yield cell


def _symmetric_sites(board: Board, plot: Plot, oasis: Cells) -> Cells:
    """Cells kept as land, so that enough clues have an image."""
    sites = 0
    for cell in plot.chance.sample(board.cells, len(board.cells)) if plot.symmetry else ():
        orbit = sum(image.bit for image in plot.symmetry.orbit(cell, plot.size))
        if not orbit & oasis and 100 * sites.bit_count() < _SYMMETRIC_CLUE_PERCENT * len(board.cells):
            sites |= orbit
    return sites


def _seen(board: Board, land: Cells, cell: Cell) -> int:
    return 1 + sum(len(list(takewhile(lambda other: other.bit & land, board.ray(cell, way)))) for way in DIRECTIONS)


def counts(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    """A number for each land cell that has none."""
    board, numbered = puzzle.model.board, puzzle[SIGHT_GRID].numbers()
    land = sum(cell.bit for cell, terrain in filled_cells(board, solution["terrain"]) if terrain == "land")
    return [((str(cell), _seen(board, land, cell)),) for cell in cells_in(land) if cell not in numbered]


RECIPE = Recipe(name="cave", plant=lambda plot: planted("cave", plot), sizes=SIZES, usual_size=10, offers=counts)
