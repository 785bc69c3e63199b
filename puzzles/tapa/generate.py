"""Planting a Tapa: a wall grows from one cell, and every other cell gets its clue."""

from deducer.kit import Board, Cell, Cells, Puzzle, beside, blocks, cells_in
from deducer.kit.fields import filled_cells
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution, with_grid

from .clues import runs

_WALL_PERCENT = 58


def _clue(board: Board, wall: Cells, cell: Cell) -> str:
    return runs([bool(other and wall & other.bit) for other in board.ring(cell)]) or "0"


def planted(planting: PlantingOptions) -> Puzzle:
    board = Board(planting.size, planting.size)
    wall = planting.chance.choice(board.cells).bit
    for _ in range(len(board.cells) * _WALL_PERCENT // 100):
        if cells := [cell for cell in cells_in(beside(wall) & board.all) if not blocks(wall | cell.bit)]:
            wall |= planting.chance.choice(cells).bit
    return with_grid("tapa", planting.size, lambda cell: None if wall & cell.bit else _clue(board, wall, cell))


def clues(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    board = puzzle.model.board
    wall = sum(cell.bit for cell, shade in filled_cells(board, solution["shading"]) if shade == "shaded")
    bare = (cell for cell in cells_in(board.all ^ wall) if str(cell) not in puzzle.clues)
    return [((str(cell), _clue(board, wall, cell)),) for cell in bare]


RECIPE = Recipe(name="tapa", plant=planted, sizes=range(4, 21), usual_size=8, offers=clues)
